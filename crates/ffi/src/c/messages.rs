//! Encryption and decryption in memory.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use neonpair_any::SysRng;
use neonpair_any::bindings::{Status, text};

use super::arguments::{array, create, given, string};
use super::bytes::Bytes;
use super::keys::{PublicKey, UserKey};

/// Encrypts for the keys that satisfy `policy`. The result is a file that the command can open.
///
/// `aad` is associated data, which may be empty. It is not stored, and decryption needs the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_encrypt(
    key: Option<&PublicKey>,
    policy: *const c_char,
    plaintext: *const u8,
    plaintext_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (policy, plaintext, aad) = unsafe {
            (
                string(policy, "policy")?,
                array(plaintext, plaintext_len, "plaintext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let key = &given(key, "key")?.0;
        let file = key.encrypt(&text::policy(policy)?, plaintext, aad, &mut SysRng)?;
        Ok(Bytes::new(file))
    })
}

/// Decrypts a whole file, binary or armoured. Success does not show who wrote it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_decrypt(
    key: Option<&UserKey>,
    ciphertext: *const u8,
    ciphertext_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (file, aad) = unsafe {
            (
                array(ciphertext, ciphertext_len, "ciphertext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        Ok(Bytes::new(given(key, "key")?.0.decrypt(file, aad)?))
    })
}
