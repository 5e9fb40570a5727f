//! Every way of decrypting, once for all schemes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::capsule::Capsule;
use crate::derive::Key;
use crate::kem::Decrypt;
use crate::keyring::Keyring;
use crate::{Channel, Error, Kind, SharedSecret, Unlocked, Verifier, file};

/// A user key of any scheme, as something that decrypts. The key's `recipient` makes one, at almost
/// no cost. It serves any number of messages, from any thread.
///
/// With `std`, it remembers the secrets of the last 256 capsules that files may [share](crate::Sender::shared),
/// and wipes them on drop. So keep one recipient for a whole batch.
///
/// Unless you use [`signed_by`](Self::signed_by), decrypting tells you nothing about the sender: anyone can
/// encrypt, and anyone who can open a file can replace its contents.
pub struct Recipient<'a> {
    pub(crate) keyring: Keyring<'a>,
    pub(crate) verifier: Option<Verifier>,
}

impl<'a> Recipient<'a> {
    #[doc(hidden)]
    pub fn new(key: impl Decrypt + 'a) -> Self {
        Self {
            keyring: Keyring::new(Box::new(key)),
            verifier: None,
        }
    }

    /// Also tries the keys of `other`, after this one's. Their attributes are never pooled. If both
    /// recipients ask for a signature, this one's verifier serves.
    #[must_use]
    pub fn or(mut self, other: Self) -> Self {
        self.keyring.keys.extend(other.keyring.keys);
        self.verifier = self.verifier.or(other.verifier);
        self
    }

    /// Refuses all but files with a signature that `verifier` accepts. Unsigned ones must go too, since any
    /// reader can encrypt the contents again.
    ///
    /// The verdict comes with the last chunk. A stream has released the earlier ones by then, and cannot seek.
    #[must_use]
    pub fn signed_by(mut self, verifier: Verifier) -> Self {
        self.verifier = Some(verifier);
        self
    }

    /// Decrypts a whole message, binary or armoured, given the associated data that it was encrypted with.
    ///
    /// Nothing is returned unless every byte verifies. The result is yours to wipe.
    pub fn decrypt(&self, ciphertext: &[u8], aad: &[u8]) -> Result<Vec<u8>, Error> {
        file::decrypt(self, ciphertext, aad).map(|(plaintext, _)| plaintext)
    }

    /// As [`decrypt`](Self::decrypt), after [`signed_by`](Self::signed_by): the plaintext, and then the signer's name.
    pub fn decrypt_signed(
        &self,
        ciphertext: &[u8],
        aad: &[u8],
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        if self.verifier.is_none() {
            return Err(Error::Inapplicable("naming a signer needs a verifier"));
        }
        let (plaintext, signer) = file::decrypt(self, ciphertext, aad)?;
        Ok((plaintext, signer.ok_or(Error::Unsigned)?))
    }

    /// Reads and verifies the header of an encrypted file. Read the plaintext from the result, up
    /// to its end: only then is it known to be complete. If `input` can seek, so can the result.
    #[cfg(feature = "std")]
    pub fn decryptor<R: std::io::Read>(
        &self,
        input: R,
        aad: &[u8],
    ) -> Result<crate::Decryptor<R>, Error> {
        crate::Decryptor::new(self, input, aad)
    }

    /// As [`decryptor`](Self::decryptor), for tokio, after [`AsyncHeader::read`](crate::AsyncHeader::read).
    ///
    /// This call does all the arithmetic on the curve, and no reading. It takes milliseconds or
    /// more, so make it in `spawn_blocking`.
    #[cfg(feature = "tokio")]
    pub fn async_decryptor<R>(
        &self,
        header: crate::AsyncHeader<R>,
        aad: &[u8],
    ) -> Result<crate::AsyncDecryptor<R>, Error> {
        header.open(self, aad)
    }

    /// The first step of rewrapping: opens and verifies the header of an encrypted file. Pass the
    /// result to [`Sender::rewrap`](crate::Sender::rewrap).
    pub fn unlock<'b>(&self, ciphertext: &'b [u8], aad: &[u8]) -> Result<Unlocked<'b>, Error> {
        Unlocked::new(self, Box::new(ciphertext), aad)
    }

    /// As [`unlock`](Self::unlock), for a file that is read as it is rewrapped.
    #[cfg(feature = "std")]
    pub fn unlock_stream<'b>(
        &self,
        input: impl std::io::Read + 'b,
        aad: &[u8],
    ) -> Result<Unlocked<'b>, Error> {
        Unlocked::new(self, Box::new(crate::stream::Input(input)), aad)
    }

    /// Recovers the secret in a capsule from [`Sender::encapsulate`](crate::Sender::encapsulate).
    ///
    /// An altered capsule is an error. Wrong associated data is not: it gives an unrelated secret.
    pub fn decapsulate(&self, capsule: &[u8], aad: &[u8]) -> Result<SharedSecret, Error> {
        let capsule = &Capsule::read_whole(capsule, Kind::Capsule)?;
        self.secret(capsule, aad).map(SharedSecret)
    }

    /// Recovers the channel in a capsule from [`Sender::channel`](crate::Sender::channel), binary or
    /// armoured. [`Channels`](crate::Channels) keeps many.
    pub fn channel(&self, capsule: &[u8]) -> Result<Channel, Error> {
        let capsule = &Capsule::read_whole(capsule, Kind::Channel)?;
        Channel::new(&self.secret(capsule, &[])?, capsule)
    }

    /// The secret of a capsule that is not in a file, and so is never signed.
    fn secret(&self, capsule: &Capsule, aad: &[u8]) -> Result<Key, Error> {
        if self.verifier.is_some() {
            return Err(Error::Unsigned);
        }
        Ok(self.keyring.open(&[capsule], aad)?.1)
    }
}

impl fmt::Debug for Recipient<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.keyring.keys[0].authority().describe("Recipient", f)
    }
}
