//! Who signs files, who checks them, and detached signatures.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use neonpair_any::SysRng;
use neonpair_any::bindings::Status;

use super::arguments::{array, create, given};
use super::bytes::Bytes;
use super::callbacks::Source;
use super::keys::{PublicKey, UserKey};
use super::streams::ReadFn;

/// A key that signs files, inside their encryption or apart from them.
pub struct Signer(pub(super) neonpair_any::Signer);

/// A signing authority's public key, which tells who signed a file.
pub struct Verifier(pub(super) neonpair_any::Verifier);

/// A signer, from a "cha-cheon" key whose name has at most 255 bytes.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_signer_new(
    key: Option<&UserKey>,
    out: Option<&mut MaybeUninit<*mut Signer>>,
) -> Status {
    create(out, || Ok(Signer(given(key, "key")?.0.signer()?)))
}

/// A detached signature. It shows the signer's name, and lets anyone test a guess of the contents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_signer_sign(
    signer: Option<&Signer>,
    contents: *const u8,
    contents_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let contents = unsafe { array(contents, contents_len, "contents") }?;
        let signer = &given(signer, "signer")?.0;
        Ok(Bytes::new(signer.sign(contents, &mut SysRng)?))
    })
}

/// As `neonpair_signer_sign`, for all that `read` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_signer_sign_stream(
    signer: Option<&Signer>,
    read: ReadFn,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        let contents = Source::new(read, None, context)?;
        let signer = &given(signer, "signer")?.0;
        Ok(Bytes::new(signer.sign_stream(contents, &mut SysRng)?))
    })
}

/// Frees the signer. It is wiped once no sender or encryptor has it either.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_signer_free(signer: Option<Box<Signer>>) {
    drop(signer);
}

/// A verifier, from a "cha-cheon" public key. It accepts every name that the authority has issued, so
/// look at the name, or use `neonpair_verifier_only`.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_verifier_new(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut Verifier>>,
) -> Status {
    create(out, || Ok(Verifier(given(key, "key")?.0.verifier()?)))
}

/// A verifier that refuses every signer but `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_verifier_only(
    verifier: Option<&Verifier>,
    name: *const u8,
    name_len: usize,
    out: Option<&mut MaybeUninit<*mut Verifier>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { array(name, name_len, "name") }?;
        Ok(Verifier(given(verifier, "verifier")?.0.clone().only(name)))
    })
}

/// Checks a detached signature, binary or armoured, and gives the signer's name. It may hold any bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_verifier_verify(
    verifier: Option<&Verifier>,
    contents: *const u8,
    contents_len: usize,
    signature: *const u8,
    signature_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (contents, signature) = unsafe {
            (
                array(contents, contents_len, "contents")?,
                array(signature, signature_len, "signature")?,
            )
        };
        let verifier = &given(verifier, "verifier")?.0;
        Ok(Bytes::new(verifier.verify(contents, signature)?))
    })
}

/// As `neonpair_verifier_verify`, for all that `read` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_verifier_verify_stream(
    verifier: Option<&Verifier>,
    read: ReadFn,
    context: *mut c_void,
    signature: *const u8,
    signature_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let signature = unsafe { array(signature, signature_len, "signature") }?;
        let contents = Source::new(read, None, context)?;
        let verifier = &given(verifier, "verifier")?.0;
        Ok(Bytes::new(verifier.verify_stream(contents, signature)?))
    })
}

/// Frees the verifier.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_verifier_free(verifier: Option<Box<Verifier>>) {
    drop(verifier);
}
