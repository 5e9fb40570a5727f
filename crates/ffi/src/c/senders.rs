//! Every way of encrypting.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use neonpair_any::SysRng;
use neonpair_any::bindings::{OwnedSender, Slot, Status, text};

use super::arguments::{array, create, create_two, given, store};
use super::bytes::Bytes;
use super::callbacks::Sink;
use super::channels::Channel;
use super::keys::PublicKey;
use super::signatures::Signer;
use super::streams::{Encryptor, WriteFn};

/// A public key together with the readers that it encrypts for. It serves any number of messages.
pub struct Sender(pub(super) OwnedSender);

/// A sender in any scheme that encrypts. `terms` are what its files hold: attributes, as a list with
/// commas, in "fabeo-kp", a name of any bytes in "bf-ibe", and otherwise a policy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sender_new(
    key: Option<&PublicKey>,
    terms: *const u8,
    terms_len: usize,
    out: Option<&mut MaybeUninit<*mut Sender>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let terms = unsafe { array(terms, terms_len, "terms") }?;
        let key = &given(key, "key")?.0;
        let terms = text::terms(key.suite().ciphertext_holds(), terms)?;
        Ok(Sender(OwnedSender::new(key.clone(), &terms)?))
    })
}

/// A sender whose files also open for the readers of `other`, of any authority, scheme and curve. A file
/// can have 16 such sets of readers, and is as weak as the weakest. If both senders sign, `sender` does.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_also(
    sender: Option<&Sender>,
    other: Option<&Sender>,
    out: Option<&mut MaybeUninit<*mut Sender>>,
) -> Status {
    create(out, || {
        let other = &given(other, "other")?.0;
        Ok(Sender(given(sender, "sender")?.0.also(other)?))
    })
}

/// A sender that does the arithmetic now, once, so that all its files repeat one capsule. Anyone can see
/// that they came from one batch, and this sender holds a secret that opens them all.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_shared(
    sender: Option<&Sender>,
    out: Option<&mut MaybeUninit<*mut Sender>>,
) -> Status {
    create(out, || Ok(Sender(given(sender, "sender")?.0.shared()?)))
}

/// A sender that signs each file inside its encryption, so that only readers learn who wrote it.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_signed_by(
    sender: Option<&Sender>,
    signer: Option<&Signer>,
    out: Option<&mut MaybeUninit<*mut Sender>>,
) -> Status {
    create(out, || {
        let signer = given(signer, "signer")?.0.clone();
        Ok(Sender(given(sender, "sender")?.0.signed_by(signer)?))
    })
}

/// As `neonpair_encrypt`, for the sender's readers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sender_encrypt(
    sender: Option<&Sender>,
    plaintext: *const u8,
    plaintext_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (plaintext, aad) = unsafe {
            (
                array(plaintext, plaintext_len, "plaintext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let sender = given(sender, "sender")?.0.get();
        Ok(Bytes::new(sender.encrypt(plaintext, aad, &mut SysRng)?))
    })
}

/// The exact length of the sender's file for so many bytes of plaintext.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_ciphertext_len(
    sender: Option<&Sender>,
    plaintext_len: u64,
    out: Option<&mut MaybeUninit<u64>>,
) -> Status {
    store(out, || {
        let sender = given(sender, "sender")?.0.get();
        Ok(sender.ciphertext_len(plaintext_len)?)
    })
}

/// As `neonpair_encryptor_new`, for the sender's readers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sender_encryptor(
    sender: Option<&Sender>,
    aad: *const u8,
    aad_len: usize,
    write: WriteFn,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<*mut Encryptor>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let aad = unsafe { array(aad, aad_len, "aad") }?;
        let sink = Sink(given(write, "write")?, context);
        let sender = given(sender, "sender")?.0.get();
        let stream = sender.encryptor(sink, aad, &mut SysRng)?;
        Ok(Encryptor(Slot::new(stream)))
    })
}

/// The bare KEM: a fresh secret of 32 bytes, and a capsule from which `neonpair_recipient_decapsulate`
/// recovers it. The sender must have one set of readers, and no signer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sender_encapsulate(
    sender: Option<&Sender>,
    aad: *const u8,
    aad_len: usize,
    secret: Option<&mut MaybeUninit<*mut Bytes>>,
    capsule: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create_two((secret, "secret"), (capsule, "capsule"), || {
        // SAFETY: the header's rule for pointers.
        let aad = unsafe { array(aad, aad_len, "aad") }?;
        let sender = given(sender, "sender")?.0.get();
        let (secret, capsule) = sender.encapsulate(aad, &mut SysRng)?;
        Ok((Bytes::new(secret.as_bytes().to_vec()), Bytes::new(capsule)))
    })
}

/// A fresh channel, and the capsule to publish once, from which `neonpair_recipient_channel` recovers
/// it. The sender must have one set of readers, and no signer.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_channel(
    sender: Option<&Sender>,
    channel: Option<&mut MaybeUninit<*mut Channel>>,
    capsule: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create_two((channel, "channel"), (capsule, "capsule"), || {
        let (channel, capsule) = given(sender, "sender")?.0.get().channel(&mut SysRng)?;
        Ok((Channel(channel), Bytes::new(capsule)))
    })
}

/// Frees the sender. Its secrets are wiped once no other sender has them.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_sender_free(sender: Option<Box<Sender>>) {
    drop(sender);
}
