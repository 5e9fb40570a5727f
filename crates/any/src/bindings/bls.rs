//! Standard BLS signatures as plain bytes, in the ciphersuite of Ethereum's consensus layer: BLS12-381, keys
//! in G1, and proofs of possession.
//!
//! A signature or proof that is malformed or wrong gives [`Status::Signature`], and a bad key [`Status::Damaged`].

use pairing_identity::SignatureError;
use pairing_identity::standard_bls::{self, KeyError, Proof, ProofOfPossession};

use super::{Failure, Result, Status};
use crate::{SysRng, Zeroizing};

type SigningKey = standard_bls::SigningKey<ProofOfPossession>;
type PublicKey = standard_bls::PublicKey<ProofOfPossession>;
type Signature = standard_bls::Signature<ProofOfPossession>;

/// A signing key, which is wiped on drop.
pub struct Key(SigningKey);

impl Key {
    /// A new key.
    pub fn generate() -> Result<Self> {
        Ok(Self(SigningKey::generate(&mut SysRng)?))
    }

    /// Reads the 32 bytes of the secret.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(SigningKey::from_bytes(bytes)?))
    }

    /// The secret.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.0.to_bytes().to_vec().into()
    }

    /// The 48 bytes to publish.
    pub fn public_key(&self) -> Vec<u8> {
        self.0.public_key().to_bytes()
    }

    /// The 96 bytes of a signature.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message).to_bytes()
    }

    /// The 96 bytes to publish with the key, if its signatures will be aggregated.
    pub fn prove_possession(&self) -> Vec<u8> {
        self.0.prove_possession().to_bytes()
    }
}

/// Fails unless the key's holder signed the message.
pub fn verify(public_key: &[u8], message: &[u8], signature: &[u8]) -> Result<()> {
    Ok(PublicKey::from_bytes(public_key)?.verify(message, &Signature::from_bytes(signature)?)?)
}

/// Combines signatures, and verifies none.
pub fn aggregate(signatures: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    let read = signatures
        .iter()
        .map(|it| Ok(Signature::from_bytes(it.as_ref())?));
    Ok(Signature::aggregate(&read.collect::<Result<Vec<_>>>()?)?.to_bytes())
}

/// A public key whose proof of possession has been checked. Only such keys verify an aggregate.
pub struct ProvenKey(standard_bls::ProvenKey);

impl ProvenKey {
    /// Checks the proof.
    pub fn new(public_key: &[u8], proof: &[u8]) -> Result<Self> {
        let key = PublicKey::from_bytes(public_key)?;
        Ok(Self(key.verify_possession(&Proof::from_bytes(proof)?)?))
    }
}

/// Fails unless each key signed the message beside it. Those with one message share a pairing.
pub fn verify_aggregate(signed: &[(&ProvenKey, &[u8])], signature: &[u8]) -> Result<()> {
    let signed = Vec::from_iter(signed.iter().map(|&(key, message)| (&key.0, message)));
    Ok(Signature::from_bytes(signature)?.aggregate_verify(&signed)?)
}

impl From<KeyError> for Failure {
    fn from(error: KeyError) -> Self {
        Self::new(Status::Damaged, error)
    }
}

impl From<SignatureError> for Failure {
    fn from(error: SignatureError) -> Self {
        Self::new(Status::Signature, error)
    }
}
