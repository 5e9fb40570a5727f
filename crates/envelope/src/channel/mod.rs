//! Channels: one capsule, and then any number of small messages.
//!
//! ```text
//! k, capsule = Encaps(address)          of a kind of its own, so that it passes for no other capsule
//! id         = X(16, "channel-id", capsule)
//! message    = 0x02 || id || n || XChaCha20-Poly1305(k, n || 0^8, plaintext, aad)
//! ```
//!
//! n is 16 random bytes, so threads, forks and restarts need no counter. XChaCha20 derives a key from k
//! and n, which gives each message its own.

mod cache;
mod id;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bn_curve::internal::FixedTiming;
pub use cache::Channels;
use chacha20poly1305::{AeadInOut, KeyInit, XChaCha20Poly1305, XNonce};
pub use id::ChannelId;
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::capsule::Capsule;
use crate::derive::Key;
use crate::file::reserve;
use crate::kem::{self, Encrypt};
use crate::payload::TAG_LEN;
use crate::prefix::MAGIC;
use crate::random::Entropy;
use crate::{Error, Kind, identify};

const VERSION: u8 = Kind::Channel.version();
const NONCE_LEN: usize = 16;

/// The key of a stream of small messages, which open in any order and from any thread. Clones share the
/// key, which is wiped when the last is dropped.
///
/// - Whoever can read a channel can also write to it, and anyone can start one.
/// - Its messages are linkable, and their lengths show.
/// - Replays, losses and reordering are yours to detect. Put a time or a counter in each message.
/// - A new policy, or a revocation, needs a new channel.
/// - Start a new one after 2^48 messages, which keeps the chance of a repeated nonce below 2^-32.
#[derive(Clone)]
pub struct Channel {
    id: ChannelId,
    cipher: Arc<XChaCha20Poly1305>,
}

pub(crate) fn create(
    scheme: &dyn Encrypt,
    rng: &mut dyn Entropy,
) -> Result<(Channel, Vec<u8>), Error> {
    let (key, capsule) = kem::seal(scheme, Kind::Channel, &[], rng)?;
    Ok((Channel::new(&key, &capsule)?, capsule.encode()?))
}

/// The parts of a message.
struct Message<'a> {
    id: ChannelId,
    nonce: &'a [u8; NONCE_LEN],
    /// The ciphertext and its tag.
    sealed: &'a [u8],
}

impl<'a> Message<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        match bytes.split_first().ok_or(Error::Truncated)? {
            (&VERSION, rest) => {
                let (id, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
                let (nonce, sealed) = rest.split_first_chunk().ok_or(Error::Truncated)?;
                if sealed.len() < TAG_LEN {
                    return Err(Error::Truncated);
                }
                Ok(Self {
                    id: ChannelId::from(*id),
                    nonce,
                    sealed,
                })
            }
            // Later versions stay below the tab, so that no text is taken for one.
            (&found, _) if (VERSION..b'\t').contains(&found) => Err(Error::LaterVersion { found }),
            _ if bytes.starts_with(MAGIC) => Err(Error::NotAMessage(Some(identify(bytes)?.0))),
            _ => Err(Error::NotAMessage(None)),
        }
    }
}

fn extended(nonce: &[u8; NONCE_LEN]) -> XNonce {
    let mut extended = XNonce::default();
    extended[..NONCE_LEN].copy_from_slice(nonce);
    extended
}

impl Channel {
    /// How much longer a message is than its plaintext: 49 bytes.
    pub const OVERHEAD: usize = 1 + size_of::<ChannelId>() + NONCE_LEN + TAG_LEN;

    pub(crate) fn new(key: &Key, capsule: &Capsule) -> Result<Self, Error> {
        Ok(Self {
            id: ChannelId::hash(capsule)?,
            cipher: Arc::new(XChaCha20Poly1305::new((&**key).into())),
        })
    }

    /// The name that each of its messages carries.
    pub fn id(&self) -> ChannelId {
        self.id
    }

    /// Encrypts a message. The associated data, `aad`, is neither stored nor hidden, and
    /// [`open`](Self::open) must be given the same bytes. Use it for a topic or a row's key.
    pub fn seal<R: TryCryptoRng + ?Sized>(
        &self,
        plaintext: &[u8],
        aad: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        let mut nonce = [0; NONCE_LEN];
        rng.fill(&mut nonce)?;
        self.seal_with(&nonce, plaintext, aad)
    }

    fn seal_with(
        &self,
        nonce: &[u8; NONCE_LEN],
        plaintext: &[u8],
        aad: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let _timing = FixedTiming::new();
        let mut message = Vec::new();
        reserve(&mut message, (plaintext.len() + Self::OVERHEAD) as u64)?;
        for part in [&[VERSION][..], self.id.as_bytes(), nonce, plaintext] {
            message.extend_from_slice(part);
        }
        let body = &mut message[Self::OVERHEAD - TAG_LEN..];
        let Ok(tag) = self
            .cipher
            .encrypt_inout_detached(&extended(nonce), aad, body.into())
        else {
            drop(Zeroizing::new(message));
            return Err(Error::TooLarge("the plaintext"));
        };
        message.extend_from_slice(&tag);
        Ok(message)
    }

    /// Verifies and decrypts a message. The result is yours to wipe.
    ///
    /// A message of another channel gives [`Error::UnknownChannel`], with that channel's id.
    pub fn open(&self, message: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        let _timing = FixedTiming::new();
        let Message { id, nonce, sealed } = Message::parse(message)?;
        if id != self.id {
            return Err(Error::UnknownChannel(id));
        }
        let mut plaintext = Vec::new();
        reserve(&mut plaintext, sealed.len() as u64)?;
        plaintext.extend_from_slice(sealed);
        match self
            .cipher
            .decrypt_in_place(&extended(nonce), aad, &mut plaintext)
        {
            Ok(()) => Ok(plaintext),
            Err(_) => Err(Error::Message),
        }
    }
}

impl ZeroizeOnDrop for Channel {}

impl fmt::Debug for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Channel({}, ..)", self.id)
    }
}
