//! Encryption and decryption through the caller's callbacks.

use std::ffi::{c_char, c_int, c_void};
use std::io::{BufRead, ErrorKind, Seek, SeekFrom, Write};
use std::mem::MaybeUninit;

use neonpair_any::SysRng;
use neonpair_any::bindings::{Failure, Slot, Status, text};

use super::arguments::{array, create, given, string};
use super::bytes::Bytes;
use super::callbacks::{Sink, Source};
use super::keys::{PublicKey, UserKey};
use super::report::call;

/// Takes all `len` bytes of `data` and returns 0, or returns anything else to fail.
pub type WriteFn =
    Option<unsafe extern "C-unwind" fn(context: *mut c_void, data: *const u8, len: usize) -> c_int>;

/// Puts up to `capacity` bytes in `buffer`, stores their number in `*len` and returns 0, or returns
/// anything else to fail. A number of 0 means the end of the input.
pub type ReadFn = Option<
    unsafe extern "C-unwind" fn(
        context: *mut c_void,
        buffer: *mut u8,
        capacity: usize,
        len: *mut usize,
    ) -> c_int,
>;

/// Moves in the input as `lseek` does, stores the new position in `*position` and returns 0, or returns
/// anything else to fail. `whence` is SEEK_SET (0), SEEK_CUR (1) or SEEK_END (2).
pub type SeekFn = Option<
    unsafe extern "C-unwind" fn(
        context: *mut c_void,
        offset: i64,
        whence: c_int,
        position: *mut u64,
    ) -> c_int,
>;

/// A file that is being encrypted.
pub struct Encryptor(pub(super) Slot<neonpair_any::Encryptor<Sink>>);

/// A file that is being decrypted.
pub struct Decryptor(pub(super) Slot<neonpair_any::Decryptor<Source>>);

/// Starts an encrypted file, and passes its header to `write`. The rest follows in pieces of about
/// 64 KiB. `write` and `context` must stay valid until the encryptor is freed; the key need not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_encryptor_new(
    key: Option<&PublicKey>,
    policy: *const c_char,
    aad: *const u8,
    aad_len: usize,
    write: WriteFn,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut Encryptor>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (policy, aad) = unsafe { (string(policy, "policy")?, array(aad, aad_len, "aad")?) };
        let sink = Sink(given(write, "write")?, context);
        let sender = given(key, "key")?.0.sender(&text::policy(policy)?)?;
        let stream = sender.encryptor(sink, aad, &mut SysRng)?;
        Ok(Encryptor(Slot::new(stream)))
    })
}

/// Encrypts more plaintext. After any failure the file cannot be finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_encryptor_write(
    encryptor: *mut Encryptor,
    data: *const u8,
    len: usize,
) -> Status {
    // SAFETY: the header's rule for pointers.
    let encryptor = unsafe { encryptor.as_ref() };
    call(|| {
        given(encryptor, "encryptor")?.0.step(|stream| {
            // SAFETY: the header's rule for pointers.
            Ok(stream.write_all(unsafe { array(data, len, "data") }?)?)
        })
    })
}

/// Writes the end of the file, without which it does not open. The encryptor must still be freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_encryptor_finish(encryptor: *mut Encryptor) -> Status {
    // SAFETY: the header's rule for pointers.
    let encryptor = unsafe { encryptor.as_ref() };
    call(|| {
        given(encryptor, "encryptor")?.0.take()?.finish()?;
        Ok(())
    })
}

/// Wipes and frees the encryptor. It writes nothing, so an unfinished file is abandoned.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_encryptor_free(encryptor: Option<Box<Encryptor>>) {
    drop(encryptor);
}

/// Reads the header of a file, binary or armoured, and fails unless `key` opens it. `read` and
/// `context` must stay valid until the decryptor is freed; the key need not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_decryptor_new(
    key: Option<&UserKey>,
    aad: *const u8,
    aad_len: usize,
    read: ReadFn,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut Decryptor>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let aad = unsafe { array(aad, aad_len, "aad") }?;
        let source = Source::new(read, None, context)?;
        let stream = given(key, "key")?.0.recipient().decryptor(source, aad)?;
        Ok(Decryptor(Slot::new(stream)))
    })
}

/// Puts up to `capacity` bytes of verified plaintext in `buffer`, and their number in `*len`.
///
/// The plaintext is complete only when a call succeeds with a number of 0, so `capacity` cannot be
/// 0. After any failure, every later call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_decryptor_read(
    decryptor: *mut Decryptor,
    buffer: *mut u8,
    capacity: usize,
    len: Option<&mut MaybeUninit<usize>>,
) -> Status {
    let len = len.map(|len| len.write(0));
    // SAFETY: the header's rule for pointers.
    let decryptor = unsafe { decryptor.as_ref() };
    call(|| {
        given(decryptor, "decryptor")?.0.step(|stream| {
            let len = given(len, "len")?;
            if buffer.is_null() || capacity == 0 {
                return Err(Failure::argument("`buffer` is null or has no room"));
            }
            let verified = stream.fill_buf()?;
            *len = verified.len().min(capacity);
            // SAFETY: by the header's rule for pointers, `buffer` has room for `capacity` bytes.
            unsafe { buffer.copy_from(verified.as_ptr(), *len) };
            stream.consume(*len);
            Ok(())
        })
    })
}

/// Moves in the plaintext, and stores the new position. `offset` and `whence` are those of
/// `neonpair_seek_fn`, so 0 and SEEK_END give the length. Reading past the end gives nothing.
///
/// It needs a binary file, a `seek` callback and a recipient with no verifier. The first seek verifies
/// the last chunk; after that, only the chunks that are read are verified. After any failure, every
/// later call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_decryptor_seek(
    decryptor: *mut Decryptor,
    offset: i64,
    whence: c_int,
    out: Option<&mut MaybeUninit<u64>>,
) -> Status {
    // SAFETY: the header's rule for pointers.
    let decryptor = unsafe { decryptor.as_ref() };
    let out = out.map(|out| out.write(0));
    let nowhere = || Failure::argument("`offset` and `whence` lead to no position");
    call(|| {
        given(decryptor, "decryptor")?.0.step(|stream| {
            let out = given(out, "out")?;
            let place = match whence {
                0 => SeekFrom::Start(offset.try_into().map_err(|_| nowhere())?),
                1 => SeekFrom::Current(offset),
                2 => SeekFrom::End(offset),
                _ => return Err(nowhere()),
            };
            *out = stream.seek(place).map_err(|error| match error.kind() {
                ErrorKind::InvalidInput => nowhere(),
                _ => error.into(),
            })?;
            Ok(())
        })
    })
}

/// The name of the file's signer, which may hold any bytes. It gives `NEONPAIR_STATUS_STATE`, and
/// harms nothing, unless the recipient has a verifier and the last chunk has been read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_decryptor_signer(
    decryptor: *mut Decryptor,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    // SAFETY: the header's rule for pointers.
    let decryptor = unsafe { decryptor.as_ref() };
    create(out, || {
        let slot = &given(decryptor, "decryptor")?.0;
        let name = slot.step(|stream| Ok::<_, Failure>(stream.signer().map(<[u8]>::to_vec)))?;
        let unknown = "the signer is known only with a verifier, at the end of the file";
        name.map(Bytes::new)
            .ok_or_else(|| Failure::new(Status::State, unknown))
    })
}

/// Wipes and frees the decryptor.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_decryptor_free(decryptor: Option<Box<Decryptor>>) {
    drop(decryptor);
}
