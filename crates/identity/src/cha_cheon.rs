//! Identity-based signatures, from Cha and Cheon, "An identity-based signature from gap
//! Diffie-Hellman groups" (2003).
//!
//! A [`UserKey`] [signs](UserKey::sign), and anyone with the authority's [`PublicKey`]
//! [verifies](PublicKey::verify) against the signer's identity. Each has a `prepare` method that
//! trades memory for speed.

use alloc::sync::Arc;
use alloc::vec::Vec;

use abe_envelope::scheme::{
    Authority, Entropy, FixedTiming, Sign, Verify, declassify, encode_elements,
};
use ff::Field;
use group::{Curve as _, CurveAffine, GroupEncoding};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::scheme::{Named, hash_to_point, hash_to_scalar};
use crate::signature::{decode_points, require};
use crate::{Bn462, ChaCheon, Curve, Error, PublicKey, SignatureError, Signer, UserKey, Verifier};

/// The tags of the two hashes. Files have their own, so no signature on a message passes for one on a file.
struct Tags {
    nonce: &'static str,
    challenge: &'static str,
}

const MESSAGES: Tags = Tags {
    nonce: "ibs-nonce",
    challenge: "ibs-h",
};

const FILES: Tags = Tags {
    nonce: "ibs-file-nonce",
    challenge: "ibs-file-h",
};

/// A signature: the points U and V of G1, neither of them the identity.
#[derive(Clone, Copy, Debug)]
pub struct Signature<E: Curve = Bn462>([E::G1Affine; 2]);

impl<E: Curve> Signature<E> {
    /// The two points, compressed.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode_elements(&self.0).to_vec()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and nothing else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SignatureError> {
        decode_points(bytes).map(Self)
    }
}

impl<E: Curve> PartialEq for Signature<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<E: Curve> Eq for Signature<E> {}

impl<E: Curve> UserKey<ChaCheon, E> {
    /// Signs a message.
    ///
    /// The nonce is a hash of the key, the message and fresh random bytes, so a generator that
    /// repeats itself does not reveal the key.
    pub fn sign<R: TryCryptoRng + ?Sized>(
        &self,
        message: &[u8],
        mut rng: &mut R,
    ) -> Result<Signature<E>, Error> {
        let mut fresh = Zeroizing::new([0; 32]);
        Entropy::fill(&mut rng, &mut *fresh)?;
        self.sign_with(&MESSAGES, message, &fresh)
    }

    /// The key as something that signs files, with any tables that it has. Its identity must have at most 255 bytes.
    pub fn signer(&self) -> Result<Signer, Error>
    where
        Self: Clone,
    {
        Signer::new(ForFiles(self.clone()))
    }

    /// Speeds up signing by keeping tables of multiples. No result changes. Clones share the
    /// tables; stored keys omit them.
    pub fn prepare(&mut self) {
        let _timing = FixedTiming::new();
        let secret = Zeroizing::new(self.secret.to_curve());
        self.tables = Some(Arc::new([E::table(&self.base), E::table(&secret)]));
    }

    /// U = k F and V = (k + h) d.
    fn sign_with(
        &self,
        tags: &Tags,
        message: &[u8],
        fresh: &[u8; 32],
    ) -> Result<Signature<E>, Error> {
        let _timing = FixedTiming::new();
        let (public, identity) = (self.public_key(), self.identity());
        let (key, secret) = (public.point.to_bytes(), self.secret_bytes());
        let parts = [&secret[..], fresh, key.as_ref(), identity, message];
        let nonce = hash_to_scalar::<E>(tags.nonce, &parts);

        let bases = Zeroizing::new([self.base, self.secret.to_curve()]);
        let multiple = |base: usize, scalar: &E::Fr| {
            let point = Zeroizing::new(match &self.tables {
                Some(tables) => E::multiple(&tables[base], scalar),
                None => bases[base] * scalar,
            });
            point.to_affine()
        };
        let u = multiple(0, &nonce);
        let challenge = public.challenge(tags, identity, &u, message);
        let v = multiple(1, &Zeroizing::new(challenge + *nonce));
        if declassify(u.is_identity() | v.is_identity() | challenge.is_zero()) {
            return Err(Error::Random("it led to a scalar of zero".into()));
        }
        Ok(Signature([u, v]))
    }
}

impl<E: Curve> PublicKey<ChaCheon, E> {
    /// Checks that `message` was signed with this authority's key for `identity`.
    pub fn verify(
        &self,
        identity: &[u8],
        message: &[u8],
        signature: &Signature<E>,
    ) -> Result<(), SignatureError> {
        self.verify_with(&MESSAGES, identity, message, signature)
    }

    /// The key as something that tells who signed a file, with any lines that it has.
    pub fn verifier(&self) -> Verifier {
        Verifier::new(ForFiles(self.clone()))
    }

    fn verify_with(
        &self,
        tags: &Tags,
        identity: &[u8],
        message: &[u8],
        signature: &Signature<E>,
    ) -> Result<(), SignatureError> {
        let [u, v] = &signature.0;
        let challenge = self.challenge(tags, identity, u, message);
        require(!challenge.is_zero(), SignatureError::Invalid)?;
        let base = hash_to_point::<E>(ChaCheon::TAG, identity) * challenge + u;
        require(self.is_multiple(v, &base), SignatureError::Invalid)
    }

    /// h. The paper hashes only U and the message; the key and the identity tie it to one signer.
    fn challenge(&self, tags: &Tags, identity: &[u8], u: &E::G1Affine, message: &[u8]) -> E::Fr {
        let (key, u) = (self.point.to_bytes(), u.to_bytes());
        *hash_to_scalar::<E>(
            tags.challenge,
            &[key.as_ref(), identity, u.as_ref(), message],
        )
    }
}

struct ForFiles<K>(K);

impl<E: Curve> Sign for ForFiles<UserKey<ChaCheon, E>> {
    fn authority(&self) -> Authority {
        self.0.public_key().authority
    }

    fn name(&self) -> &[u8] {
        self.0.identity()
    }

    fn sign(&self, message: &[u8], fresh: &[u8; 32]) -> Result<Vec<u8>, Error> {
        // Encoding the points is field arithmetic too, and only readers may learn them.
        let _timing = FixedTiming::new();
        Ok(self.0.sign_with(&FILES, message, fresh)?.to_bytes())
    }
}

impl<E: Curve> Verify for ForFiles<PublicKey<ChaCheon, E>> {
    fn authority(&self) -> Authority {
        self.0.authority
    }

    fn verify(&self, name: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let verify = |it| self.0.verify_with(&FILES, name, message, &it);
        Signature::from_bytes(signature).and_then(verify).is_ok()
    }
}
