//! Signatures on files: inside the encryption, or detached.
//!
//! Either kind signs a SHA-512 hash of the contents, so a file of any length takes constant memory.

mod detached;
mod trailer;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::panic::AssertUnwindSafe;

pub(crate) use detached::claim_in;
pub(crate) use trailer::{Role, TRAILER_LEN, Trailer};

use crate::authority::Authority;
use crate::{Error, Fingerprint};

/// The most bytes in the name of a file's signer.
pub const MAX_SIGNER_LEN: usize = 255;

/// An identity-based scheme's signing, under tags that nothing but files use.
pub trait Sign: Send + Sync {
    /// The authority that issued the key.
    fn authority(&self) -> Authority;

    /// The identity that it signs for.
    fn name(&self) -> &[u8];

    /// A signature of at most 200 bytes. `fresh` is random.
    fn sign(&self, message: &[u8], fresh: &[u8; 32]) -> Result<Vec<u8>, Error>;
}

/// The counterpart of [`Sign`].
pub trait Verify: Send + Sync {
    /// The public key's authority.
    fn authority(&self) -> Authority;

    /// Whether `signature` is well formed, and is that of `name` on `message`.
    fn verify(&self, name: &[u8], message: &[u8], signature: &[u8]) -> bool;
}

/// A key that signs files. A signing key's `signer` makes one, and clones share it.
///
/// Pass it to [`Sender::signed_by`](crate::Sender::signed_by), or make a detached signature with [`sign`](Self::sign).
// Keys do not change, so a panic leaves none half changed.
pub struct Signer(AssertUnwindSafe<Arc<dyn Sign>>);

impl Signer {
    #[doc(hidden)]
    pub fn new(key: impl Sign + 'static) -> Result<Self, Error> {
        if key.name().len() > MAX_SIGNER_LEN {
            return Err(Error::TooLarge("a signer's name of over 255 bytes"));
        }
        Ok(Self(AssertUnwindSafe(Arc::new(key))))
    }
}

/// A signing authority's public key, which tells who signed a file. That key's `verifier` makes one.
///
/// Pass it to [`Recipient::signed_by`](crate::Recipient::signed_by), or check a detached signature with
/// [`verify`](Self::verify). It accepts every name that the authority has issued, so look at the name, or
/// use [`only`](Self::only).
pub struct Verifier {
    key: AssertUnwindSafe<Arc<dyn Verify>>,
    only: Option<Vec<u8>>,
}

/// What a signature says of itself.
pub(crate) struct Claim<'a> {
    pub(crate) authority: Fingerprint,
    pub(crate) name: &'a [u8],
    signature: &'a [u8],
}

impl Verifier {
    #[doc(hidden)]
    pub fn new(key: impl Verify + 'static) -> Self {
        let key: Arc<dyn Verify> = Arc::new(key);
        Self {
            key: AssertUnwindSafe(key),
            only: None,
        }
    }

    /// Refuses every signer but this one, with [`Error::OtherSigner`].
    #[must_use]
    pub fn only(mut self, name: &[u8]) -> Self {
        self.only = Some(name.into());
        self
    }

    /// The signer's name, if the claim is true and is one that is wanted.
    fn check(&self, claim: &Claim<'_>, message: &[u8]) -> Result<Vec<u8>, Error> {
        if claim.authority != self.key.authority().fingerprint {
            Err(Error::ForeignSignature(claim.authority))
        } else if !self.key.verify(claim.name, message, claim.signature) {
            Err(Error::BadSignature)
        } else if self.only.as_deref().is_some_and(|it| it != claim.name) {
            Err(Error::OtherSigner)
        } else {
            Ok(claim.name.into())
        }
    }
}

impl Clone for Signer {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl Clone for Verifier {
    fn clone(&self) -> Self {
        Self {
            key: AssertUnwindSafe(self.key.clone()),
            only: self.only.clone(),
        }
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.authority().describe("Signer", f)
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.authority().describe("Verifier", f)
    }
}
