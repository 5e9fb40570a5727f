//! What a C caller does around each call.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use neonpair::c::*;

pub type Out<'a, T> = Option<&'a mut MaybeUninit<*mut T>>;

/// The handle that a call makes, or its status. A failure must overwrite `out` with null.
pub fn made<T>(call: impl FnOnce(Out<T>) -> Status) -> Result<Box<T>, Status> {
    let mut out = MaybeUninit::new(ptr::dangling_mut());
    let status = call(Some(&mut out));
    // SAFETY: it was initialised above.
    let handle = unsafe { out.assume_init() };
    assert_eq!(handle.is_null(), status != Status::Ok);
    match status {
        // SAFETY: a handle is a box, and this is its only owner.
        Status::Ok => Ok(unsafe { Box::from_raw(handle) }),
        _ => Err(status),
    }
}

pub fn last_error() -> String {
    // SAFETY: the message is a C string, valid until this thread's next failure.
    let message = unsafe { CStr::from_ptr(neonpair_last_error()) };
    message.to_str().unwrap().into()
}

/// The keys of a new authority, for the attribute `a`.
pub fn keys() -> (Box<PublicKey>, Box<UserKey>) {
    let (scheme, curve, list) = (c"fabeo".as_ptr(), c"BN254".as_ptr(), [c"a".as_ptr()]);
    // SAFETY: the strings are literals.
    let master = made(|out| unsafe { neonpair_setup(scheme, curve, ptr::null(), out) }).unwrap();
    // SAFETY: the list holds one literal.
    let user = made(|out| unsafe { neonpair_keygen(Some(&master), list.as_ptr(), 1, out) });
    let public = made(|out| neonpair_master_key_public(Some(&master), out));
    (public.unwrap(), user.unwrap())
}

pub fn decrypt(key: &UserKey, file: &[u8], aad: &[u8]) -> Result<usize, Status> {
    // SAFETY: the pointers and lengths are those of slices.
    let plaintext = made(|out| unsafe {
        neonpair_decrypt(
            Some(key),
            file.as_ptr(),
            file.len(),
            aad.as_ptr(),
            aad.len(),
            out,
        )
    })?;
    Ok(neonpair_bytes_len(Some(&plaintext)))
}

/// A file of the workspace, by its path in `crates/`.
pub fn stored(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A copy of the bytes that a call makes.
pub fn bytes(call: impl FnOnce(Out<Bytes>) -> Status) -> Vec<u8> {
    let handle = made(call).unwrap();
    let handle = Some(&*handle);
    // SAFETY: the handle outlives the slice.
    unsafe { slice::from_raw_parts(neonpair_bytes_data(handle), neonpair_bytes_len(handle)) }.into()
}

pub fn pairing(curve: &CStr) -> Box<Pairing> {
    // SAFETY: the name is a C string.
    made(|out| unsafe { neonpair_pairing_new(curve.as_ptr(), out) }).unwrap()
}

pub fn generator(pairing: &Pairing, group: Group) -> Box<Element> {
    made(|out| neonpair_element_generator(Some(pairing), group, out)).unwrap()
}

/// A sender and a recipient of a new authority.
pub fn ends() -> (Box<Sender>, Box<Recipient>) {
    let (public, user) = keys();
    // SAFETY: the policy is one byte, and the list one key.
    unsafe {
        let sender = made(|out| neonpair_sender_new(Some(&public), b"a".as_ptr(), 1, out));
        let recipient = made(|out| neonpair_recipient_new(&Some(&*user), 1, None, out));
        (sender.unwrap(), recipient.unwrap())
    }
}
