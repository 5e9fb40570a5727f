//! Bare Cha-Cheon signatures on messages, on the curves that the encryption schemes use.

use getrandom::SysRng;
use pairing_identity::cha_cheon::Signature;
use pairing_identity::{self as library, ChaCheon, Curve, Kind, Zeroizing, identify};

use crate::curve::on_curve;
use crate::{CurveName, Error, Result};

/// The key that issues signing keys.
pub trait Issuer: Send + Sync {
    /// The key to publish.
    fn verifier(&self) -> Box<dyn Verifier>;
    /// Issues the key of an identity.
    fn issue(&self, identity: &[u8]) -> Result<Box<dyn Signer>>;
    /// The stored form.
    fn to_bytes(&self) -> Zeroizing<Vec<u8>>;
}

/// The key of one identity.
pub trait Signer: Send + Sync {
    /// The public key of the authority that issued it.
    fn verifier(&self) -> Box<dyn Verifier>;
    /// The identity that it signs for.
    fn identity(&self) -> &[u8];
    /// A signature, in its stored form.
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>>;
    /// The stored form.
    fn to_bytes(&self) -> Zeroizing<Vec<u8>>;
}

/// An authority's public key.
pub trait Verifier: Send + Sync {
    /// Whether `signature` is well formed, and is that of `identity` on `message`.
    fn verify(&self, identity: &[u8], message: &[u8], signature: &[u8]) -> bool;
    /// The stored form.
    fn to_bytes(&self) -> Vec<u8>;
}

/// Boxes a key that is made in the same way on each curve, which the expression calls `$engine`.
macro_rules! boxed {
    ($curve:expr, $engine:ident => $key:expr) => {
        Ok(on_curve!($curve, $engine => Box::new($key)))
    };
}

/// Sets up a new authority.
pub fn generate(curve: CurveName) -> Result<Box<dyn Issuer>> {
    boxed!(curve, E => library::MasterKey::<ChaCheon, E>::generate(&mut SysRng)?)
}

/// Reads and checks a master key, binary or armoured.
pub fn issuer(stored: &[u8]) -> Result<Box<dyn Issuer>> {
    let curve = curve_of(stored, Kind::MasterKey)?;
    boxed!(curve, E => library::MasterKey::<ChaCheon, E>::from_bytes(stored)?)
}

/// Reads and checks a user key, binary or armoured.
pub fn signer(stored: &[u8]) -> Result<Box<dyn Signer>> {
    let curve = curve_of(stored, Kind::UserKey)?;
    boxed!(curve, E => library::UserKey::<ChaCheon, E>::from_bytes(stored)?)
}

/// Reads and checks a public key, binary or armoured.
pub fn verifier(stored: &[u8]) -> Result<Box<dyn Verifier>> {
    let curve = curve_of(stored, Kind::PublicKey)?;
    boxed!(curve, E => library::PublicKey::<ChaCheon, E>::from_bytes(stored)?)
}

fn curve_of(stored: &[u8], kind: Kind) -> Result<CurveName> {
    let (found, suite) = identify(stored)?;
    found.expect(kind)?;
    CurveName::stored_as(suite.curve()).ok_or(Error::Unsupported(suite))
}

impl<E: Curve> Issuer for library::MasterKey<ChaCheon, E> {
    fn verifier(&self) -> Box<dyn Verifier> {
        Box::new(self.public_key().clone())
    }

    fn issue(&self, identity: &[u8]) -> Result<Box<dyn Signer>> {
        Ok(Box::new(self.issue(identity)?))
    }

    fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.to_bytes()
    }
}

impl<E: Curve> Signer for library::UserKey<ChaCheon, E> {
    fn verifier(&self) -> Box<dyn Verifier> {
        Box::new(self.public_key().clone())
    }

    fn identity(&self) -> &[u8] {
        self.identity()
    }

    fn sign(&self, message: &[u8]) -> Result<Vec<u8>> {
        Ok(self.sign(message, &mut SysRng)?.to_bytes())
    }

    fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.to_bytes()
    }
}

impl<E: Curve> Verifier for library::PublicKey<ChaCheon, E> {
    fn verify(&self, identity: &[u8], message: &[u8], signature: &[u8]) -> bool {
        Signature::from_bytes(signature).is_ok_and(|it| self.verify(identity, message, &it).is_ok())
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }
}
