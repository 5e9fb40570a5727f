//! Channels, and bounded sets of them.

use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use neonpair_any::bindings::Status;
use neonpair_any::{ChannelId, SysRng};

use super::arguments::{array, create, given};
use super::bytes::Bytes;
use super::recipients::Recipient;
use super::report::call;

/// The key of many small messages, which open in any order. Whoever can read a channel can write to it.
pub struct Channel(pub(super) neonpair_any::Channel);

/// A bounded set of channels. It opens whatever any key has admitted, and threads may share it.
pub struct Channels(RwLock<neonpair_any::Channels>);

impl Channels {
    /// A panic can at worst have lost a channel, so the set stays usable.
    fn write(&self) -> RwLockWriteGuard<'_, neonpair_any::Channels> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn id_bytes(id: ChannelId) -> Bytes {
    Bytes::new(id.as_bytes().to_vec())
}

/// Encrypts a message, which is 49 bytes longer than its plaintext. Opening needs the same `aad`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channel_seal(
    channel: Option<&Channel>,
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
        let channel = &given(channel, "channel")?.0;
        Ok(Bytes::new(channel.seal(plaintext, aad, &mut SysRng)?))
    })
}

/// Verifies and decrypts a message. One of another channel gives `NEONPAIR_STATUS_UNKNOWN_CHANNEL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channel_open(
    channel: Option<&Channel>,
    message: *const u8,
    message_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (message, aad) = unsafe {
            (
                array(message, message_len, "message")?,
                array(aad, aad_len, "aad")?,
            )
        };
        Ok(Bytes::new(given(channel, "channel")?.0.open(message, aad)?))
    })
}

/// The 16 bytes by which its messages name the channel. They are no secret; store the capsule under them.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_channel_id(
    channel: Option<&Channel>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(id_bytes(given(channel, "channel")?.0.id())))
}

/// The id of the channel in a capsule. This needs no key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channel_id_of_capsule(
    capsule: *const u8,
    capsule_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let capsule = unsafe { array(capsule, capsule_len, "capsule") }?;
        Ok(id_bytes(ChannelId::of_capsule(capsule)?))
    })
}

/// The id that a message claims. This needs no key, and authenticates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channel_id_of_message(
    message: *const u8,
    message_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let message = unsafe { array(message, message_len, "message") }?;
        Ok(id_bytes(ChannelId::of_message(message)?))
    })
}

/// Frees the channel. Its key is wiped once no set has it either.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_channel_free(channel: Option<Box<Channel>>) {
    drop(channel);
}

/// An empty set for up to `capacity` channels, and at least one. When it is full, a new channel replaces
/// one that has opened nothing lately.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_channels_new(
    capacity: usize,
    out: Option<&mut MaybeUninit<*mut Channels>>,
) -> Status {
    create(out, || {
        Ok(Channels(neonpair_any::Channels::new(capacity).into()))
    })
}

/// Recovers the channel in a capsule and keeps it, while other calls on the set wait. A capsule that is
/// already there costs one hash, and one that fails changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channels_admit(
    channels: Option<&Channels>,
    recipient: Option<&Recipient>,
    capsule: *const u8,
    capsule_len: usize,
) -> Status {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let capsule = unsafe { array(capsule, capsule_len, "capsule") }?;
        let recipient = given(recipient, "recipient")?.0.get();
        given(channels, "channels")?
            .write()
            .admit(recipient, capsule)?;
        Ok(())
    })
}

/// Keeps a channel, which is still yours to free. After `neonpair_recipient_channel`, this admits one
/// without making other threads wait for the arithmetic.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_channels_insert(
    channels: Option<&Channels>,
    channel: Option<&Channel>,
) -> Status {
    call(|| {
        let channel = given(channel, "channel")?.0.clone();
        given(channels, "channels")?.write().insert(channel);
        Ok(())
    })
}

/// As `neonpair_channel_open`, with the channel that the message names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_channels_open(
    channels: Option<&Channels>,
    message: *const u8,
    message_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (message, aad) = unsafe {
            (
                array(message, message_len, "message")?,
                array(aad, aad_len, "aad")?,
            )
        };
        let set = given(channels, "channels")?.0.read();
        let set = set.unwrap_or_else(PoisonError::into_inner);
        Ok(Bytes::new(set.open(message, aad)?))
    })
}

/// Wipes and frees the set.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_channels_free(channels: Option<Box<Channels>>) {
    drop(channels);
}
