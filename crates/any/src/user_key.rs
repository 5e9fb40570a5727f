//! The key that decrypts, or signs.

use crate::erased::User;
use crate::generator::Generator;
use crate::rand_core::TryCryptoRng;
use crate::registry::decoder;
use crate::{
    Error, Kind, PublicKey, Recipient, Result, Signer, Suite, TableSize, Terms, Zeroizing,
};

pub(crate) const ONLY_ENCRYPTS: Error =
    Error::Inapplicable("this key is for encryption; signatures need one of the scheme cha-cheon");

/// The key that decrypts, or signs. It carries its authority's public key, is wiped on drop, and is never printed.
#[derive(Debug)]
pub struct UserKey(pub(crate) Box<dyn User>);

impl UserKey {
    /// Decryption in every form: files, streams, ranges, channels, rewrapping and the KEM.
    pub fn recipient(&self) -> Recipient<'_> {
        self.0.recipient()
    }

    /// Signs files. It fails unless the scheme [signs](crate::Scheme::signs), and the key's name has at most 255 bytes.
    pub fn signer(&self) -> Result<Signer> {
        self.0.signer().ok_or(ONLY_ENCRYPTS)?
    }

    /// Shorthand for [`Recipient::decrypt`].
    pub fn decrypt(&self, ciphertext: &[u8], aad: &[u8]) -> Result<Vec<u8>> {
        self.recipient().decrypt(ciphertext, aad)
    }

    /// Derives a key for some of this key's attributes, without the authority. A scheme that cannot
    /// gives [`Error::NoDelegation`].
    pub fn delegate<R: TryCryptoRng + ?Sized>(
        &self,
        terms: &Terms,
        mut rng: &mut R,
    ) -> Result<Self> {
        self.0.delegate(terms, &mut Generator(&mut rng)).map(Self)
    }

    /// As [`PublicKey::prepare`], for decrypting ciphertexts that hold terms like `expected`.
    pub fn prepare(&mut self, size: TableSize, expected: &[Terms]) -> Result<()> {
        let suite = self.suite();
        for terms in expected {
            terms.expect(suite.ciphertext_holds(), suite)?;
        }
        self.0.prepare(size, expected)
    }

    /// Makes this key refuse ciphertexts with more than `rows` rows, before any arithmetic. Anyone can
    /// write a ciphertext, and its rows set what it costs to open. An identity has none.
    ///
    /// The limit starts at 4,096, which it cannot exceed. Stored and delegated keys do not keep it.
    pub fn set_max_rows(&mut self, rows: usize) {
        self.0.set_max_rows(rows);
    }

    /// As [`fe_ntt::UserKey::set_max_points`]. Other schemes ignore it, since their rows cost alike.
    pub fn set_max_points(&mut self, points: usize) {
        self.0.set_max_points(points);
    }

    /// Fails unless the authority whose public key it carries issued it for its [`terms`](Self::terms).
    pub fn check<R: TryCryptoRng + ?Sized>(&self, mut rng: &mut R) -> Result<()> {
        self.0.check(&mut Generator(&mut rng))
    }

    /// What the key was issued for.
    pub fn terms(&self) -> Terms {
        self.0.terms()
    }

    /// The public key of the authority that issued it.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key())
    }

    /// The scheme and curve.
    pub fn suite(&self) -> Suite {
        self.0.suite()
    }

    /// The stored form. It is not encrypted.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.0.to_bytes()
    }

    /// Reads the stored form, binary or armoured, and checks its checksum and its group elements.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        (decoder(bytes, Kind::UserKey)?.user_key)(bytes).map(Self)
    }
}

impl Clone for UserKey {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}
