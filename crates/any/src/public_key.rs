//! The key that encrypts, or verifies.

use crate::erased::Public;
use crate::rand_core::TryCryptoRng;
use crate::registry::decoder;
use crate::{Definition, Fingerprint, Kind, Result, Sender, Suite, TableSize, Terms, Verifier};

/// An authority's public key. Get it from a source that you trust: whoever made it can read what it
/// encrypts.
#[derive(Debug)]
pub struct PublicKey(pub(crate) Box<dyn Public>);

impl PublicKey {
    /// Encryption in every form: files, streams, channels, rewrapping and the KEM. `terms` are what the
    /// scheme's [ciphertexts hold](Suite::ciphertext_holds). It fails for any that the authority cannot
    /// encrypt under.
    pub fn sender(&self, terms: &Terms) -> Result<Sender<'_>> {
        self.0.sender(terms)
    }

    /// Checks signatures on files. It fails unless the scheme [signs](crate::Scheme::signs).
    pub fn verifier(&self) -> Result<Verifier> {
        self.0.verifier().ok_or(crate::user_key::ONLY_ENCRYPTS)
    }

    /// Shorthand for [`Sender::encrypt`].
    pub fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        terms: &Terms,
        plaintext: &[u8],
        aad: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        self.sender(terms)?.encrypt(plaintext, aad, rng)
    }

    /// Speeds up encryption under terms like `expected`, by keeping tables. Other terms still work, and
    /// no result changes.
    ///
    /// It replaces any earlier preparation. Clones share the tables; stored keys omit them. If it
    /// fails, nothing has changed.
    pub fn prepare(&mut self, size: TableSize, expected: &[Terms]) -> Result<()> {
        let suite = self.suite();
        for terms in expected {
            terms.expect(suite.ciphertext_holds(), suite)?;
        }
        self.0.prepare(size, expected)
    }

    /// The universe or schema that the authority was set up with, if its scheme needs one.
    pub fn definition(&self) -> Option<Definition> {
        let universe = self.0.universe().cloned().map(Definition::Universe);
        universe.or_else(|| self.0.schema().cloned().map(Definition::Schema))
    }

    /// The scheme and curve.
    pub fn suite(&self) -> Suite {
        self.0.suite()
    }

    /// The hash by which ciphertexts name this key.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint()
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Reads the stored form, binary or armoured, and checks its checksum and its group elements.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        (decoder(bytes, Kind::PublicKey)?.public_key)(bytes).map(Self)
    }
}

impl Clone for PublicKey {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

/// Preparation makes no difference.
impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

impl Eq for PublicKey {}
