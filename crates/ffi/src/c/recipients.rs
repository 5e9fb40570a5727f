//! Every way of decrypting.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use neonpair_any::bindings::{OwnedRecipient, Slot, Status};

use super::arguments::{array, create, create_two, given, handles};
use super::bytes::Bytes;
use super::callbacks::Source;
use super::channels::Channel;
use super::keys::UserKey;
use super::signatures::Verifier;
use super::streams::{Decryptor, ReadFn, SeekFn};

/// One or more user keys. It remembers the capsules that files share, so keep one for a whole batch.
pub struct Recipient(pub(super) OwnedRecipient);

/// A recipient that tries each key in turn, and never pools their attributes.
///
/// `verifier` may be NULL. With one, the recipient refuses all but files with a signature that it
/// accepts. That verdict comes with the last chunk, when a stream has released the earlier ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_new(
    keys: *const Option<&UserKey>,
    count: usize,
    verifier: Option<&Verifier>,
    out: Option<&mut MaybeUninit<*mut Recipient>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let keys = unsafe { handles(keys, count, "keys") }?;
        let keys = keys.iter().map(|it| it.0.clone()).collect();
        let verifier = verifier.map(|it| it.0.clone());
        Ok(Recipient(OwnedRecipient::new(keys, verifier)?))
    })
}

/// As `neonpair_decrypt`, with the recipient's keys and any verifier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_decrypt(
    recipient: Option<&Recipient>,
    ciphertext: *const u8,
    ciphertext_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (ciphertext, aad) = unsafe {
            (
                array(ciphertext, ciphertext_len, "ciphertext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let recipient = given(recipient, "recipient")?.0.get();
        Ok(Bytes::new(recipient.decrypt(ciphertext, aad)?))
    })
}

/// The same for a recipient with a verifier, which also gives the signer's name. It may hold any bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_decrypt_signed(
    recipient: Option<&Recipient>,
    ciphertext: *const u8,
    ciphertext_len: usize,
    aad: *const u8,
    aad_len: usize,
    plaintext: Option<&mut MaybeUninit<*mut Bytes>>,
    signer: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create_two((plaintext, "plaintext"), (signer, "signer"), || {
        // SAFETY: the header's rule for pointers.
        let (ciphertext, aad) = unsafe {
            (
                array(ciphertext, ciphertext_len, "ciphertext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let recipient = given(recipient, "recipient")?.0.get();
        let (plaintext, signer) = recipient.decrypt_signed(ciphertext, aad)?;
        Ok((Bytes::new(plaintext), Bytes::new(signer)))
    })
}

/// As `neonpair_decryptor_new`. `seek` may be NULL; `neonpair_decryptor_seek` needs it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_decryptor(
    recipient: Option<&Recipient>,
    aad: *const u8,
    aad_len: usize,
    read: ReadFn,
    seek: SeekFn,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut Decryptor>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let aad = unsafe { array(aad, aad_len, "aad") }?;
        let source = Source::new(read, seek, context)?;
        let recipient = given(recipient, "recipient")?.0.get();
        Ok(Decryptor(Slot::new(recipient.decryptor(source, aad)?)))
    })
}

/// Recovers the secret in a capsule from `neonpair_sender_encapsulate`. An altered capsule is an error.
/// Wrong associated data is not: it gives an unrelated secret.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_decapsulate(
    recipient: Option<&Recipient>,
    capsule: *const u8,
    capsule_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (capsule, aad) = unsafe {
            (
                array(capsule, capsule_len, "capsule")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let recipient = given(recipient, "recipient")?.0.get();
        let secret = recipient.decapsulate(capsule, aad)?;
        Ok(Bytes::new(secret.as_bytes().to_vec()))
    })
}

/// Recovers the channel in a capsule from `neonpair_sender_channel`, binary or armoured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_recipient_channel(
    recipient: Option<&Recipient>,
    capsule: *const u8,
    capsule_len: usize,
    out: Option<&mut MaybeUninit<*mut Channel>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let capsule = unsafe { array(capsule, capsule_len, "capsule") }?;
        let recipient = given(recipient, "recipient")?.0.get();
        Ok(Channel(recipient.channel(capsule)?))
    })
}

/// Wipes and frees the recipient.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_recipient_free(recipient: Option<Box<Recipient>>) {
    drop(recipient);
}
