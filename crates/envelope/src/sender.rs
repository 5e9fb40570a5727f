//! Every way of encrypting, once for all schemes.

use alloc::sync::Arc;
use alloc::{vec, vec::Vec};
use core::fmt;

use rand_core::TryCryptoRng;

use crate::capsule::Capsule;
use crate::derive::Key;
use crate::kem::{self, Encrypt};
use crate::random::Entropy;
use crate::{Channel, Error, Kind, SharedSecret, Signer, Unlocked, channel, file, rewrap};

/// A public key together with what its ciphertexts will hold: a policy, attributes or an identity.
/// A public key's `sender` makes one. It serves any number of messages, from any thread.
///
/// Most methods take associated data, `aad`. It is neither stored nor hidden, and decryption must be
/// given the same bytes. Pass `b""` for none. Neither the address nor the length of a message is hidden.
///
/// Files have format version 1, unless [`also`](Self::also), [`shared`](Self::shared) or
/// [`signed_by`](Self::signed_by) is used. Clones cost little.
#[derive(Clone)]
pub struct Sender<'a> {
    /// At least one.
    pub(crate) audiences: Vec<Audience<'a>>,
    pub(crate) signer: Option<Signer>,
}

/// One set of readers.
#[derive(Clone)]
pub(crate) struct Audience<'a> {
    pub(crate) scheme: Arc<dyn Encrypt + 'a>,
    /// A capsule for all files, and its secret.
    shared: Option<Arc<(Key, Capsule)>>,
}

impl Audience<'_> {
    /// The capsule for one more file, and its secret.
    pub(crate) fn capsule(
        &self,
        kind: Kind,
        rng: &mut dyn Entropy,
    ) -> Result<(Key, Capsule), Error> {
        match self.shared.as_deref() {
            Some(shared) => Ok(shared.clone()),
            None => kem::seal(&*self.scheme, kind, &[], rng),
        }
    }
}

impl<'a> Sender<'a> {
    #[doc(hidden)]
    pub fn new(scheme: impl Encrypt + 'a) -> Self {
        let audience = Audience {
            scheme: Arc::new(scheme),
            shared: None,
        };
        Self {
            audiences: vec![audience],
            signer: None,
        }
    }

    /// Lets the readers of `other`, of any authority, scheme and curve, open the same files. A file can have
    /// 16 such sets of readers, and is as weak as the weakest. If both senders sign, this one does.
    #[must_use]
    pub fn also(mut self, other: Self) -> Self {
        self.audiences.extend(other.audiences);
        self.signer = self.signer.or(other.signer);
        self
    }

    /// Does the arithmetic now, once, so that all later files repeat one capsule for each set of readers.
    /// They then cost little more than their cipher to write, and for one [`Recipient`](crate::Recipient) to read.
    ///
    /// Each file still has a key of its own, stands alone, and can be rewrapped without exposing another.
    /// Anyone can see that they came from one batch, and this sender holds a secret that opens them all.
    pub fn shared<R: TryCryptoRng + ?Sized>(mut self, mut rng: &mut R) -> Result<Self, Error> {
        for audience in &mut self.audiences {
            audience.shared = Some(Arc::new(audience.capsule(Kind::Stanza, &mut rng)?));
        }
        Ok(self)
    }

    /// Signs each file inside its encryption, so that only readers learn who wrote it. The signature covers
    /// the contents and the associated data, but not the readers, so it survives rewrapping.
    #[must_use]
    pub fn signed_by(mut self, signer: Signer) -> Self {
        self.signer = Some(signer);
        self
    }

    /// The kind of a file's capsules. That of version 1 serves only a lone capsule, for one `plain` file.
    pub(crate) fn capsule_kind(&self, plain: bool) -> Kind {
        match &self.audiences[..] {
            [only] if plain && only.shared.is_none() => Kind::Ciphertext,
            _ => Kind::Stanza,
        }
    }

    /// The scheme for a capsule that is not in a file.
    fn lone_scheme(&self) -> Result<&dyn Encrypt, Error> {
        match &self.audiences[..] {
            [only] if self.signer.is_none() => Ok(&*only.scheme),
            _ => Err(Error::Inapplicable(
                "only a file can have a signature or several sets of readers",
            )),
        }
    }

    /// Encrypts a whole message.
    pub fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        plaintext: &[u8],
        aad: &[u8],
        mut rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        file::encrypt(self, plaintext, aad, &mut rng)
    }

    /// The exact length of what [`encrypt`](Self::encrypt) gives for so many bytes of plaintext. It
    /// does no arithmetic on the curve.
    pub fn ciphertext_len(&self, plaintext_len: u64) -> Result<u64, Error> {
        file::file_len(self, plaintext_len)
    }

    /// Starts encrypting to `output`, in the format of [`encrypt`](Self::encrypt). Write the
    /// plaintext to the result, then call its [`finish`](crate::Encryptor::finish).
    #[cfg(feature = "std")]
    pub fn encryptor<W: std::io::Write, R: TryCryptoRng + ?Sized>(
        &self,
        output: W,
        aad: &[u8],
        mut rng: &mut R,
    ) -> Result<crate::Encryptor<W>, Error> {
        crate::Encryptor::new(self, output, aad, &mut rng)
    }

    /// As [`encryptor`](Self::encryptor), for tokio.
    ///
    /// This call does all the arithmetic on the curve, and no writing. It takes milliseconds or
    /// more, so make it in `spawn_blocking`.
    #[cfg(feature = "tokio")]
    pub fn async_encryptor<W, R: TryCryptoRng + ?Sized>(
        &self,
        output: W,
        aad: &[u8],
        mut rng: &mut R,
    ) -> Result<crate::AsyncEncryptor<W>, Error> {
        crate::AsyncEncryptor::new(self, output, aad, &mut rng)
    }

    /// Readdresses a file from [`Recipient::unlock`](crate::Recipient::unlock), of any scheme or
    /// curve. The payload is verified and copied, and keeps its associated data and any signature. Of
    /// several sets of readers, this replaces the one that was unlocked, and [keeps](Unlocked::retain) the others.
    ///
    /// This is not revocation. The file's key stays the same, so an old copy of the header, with any
    /// key that satisfied it, opens the new file. [`Unlocked::refresh`] prevents that.
    pub fn rewrap<R: TryCryptoRng + ?Sized>(
        &self,
        file: Unlocked<'_>,
        mut rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        rewrap::rewrap(self, file, &mut rng)
    }

    /// As [`rewrap`](Self::rewrap), writing to `output` a chunk at a time. After an error, what
    /// was written does not decrypt, unless only the final flush failed.
    #[cfg(feature = "std")]
    pub fn rewrap_stream<R: TryCryptoRng + ?Sized>(
        &self,
        file: Unlocked<'_>,
        mut output: impl std::io::Write,
        mut rng: &mut R,
    ) -> Result<(), Error> {
        rewrap::rewrap_stream(self, file, &mut output, &mut rng)
    }

    /// The bare KEM: a fresh secret, and a capsule from which
    /// [`Recipient::decapsulate`](crate::Recipient::decapsulate) recovers it.
    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        aad: &[u8],
        mut rng: &mut R,
    ) -> Result<(SharedSecret, Vec<u8>), Error> {
        kem::encapsulate(self.lone_scheme()?, aad, &mut rng)
    }

    /// A fresh channel for many small messages, and the capsule from which
    /// [`Recipient::channel`](crate::Recipient::channel) recovers it. Publish the capsule once.
    pub fn channel<R: TryCryptoRng + ?Sized>(
        &self,
        mut rng: &mut R,
    ) -> Result<(Channel, Vec<u8>), Error> {
        channel::create(self.lone_scheme()?, &mut rng)
    }
}

impl fmt::Debug for Sender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.audiences[0].scheme.authority().describe("Sender", f)
    }
}
