use abe_envelope::scheme::{decode_key, encode_key};
use chacha20::ChaCha8Rng;
use group::GroupEncoding;
use pairing_identity::{Curve, IdentityBased, MasterKey, identify};
use rand_core::{SeedableRng, TryCryptoRng, TryRng};

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn authority<S: IdentityBased, E: Curve>(seed: u64) -> MasterKey<S, E> {
    MasterKey::generate(&mut seeded(seed)).unwrap()
}

/// A generator that gives one byte for ever, or fails if it has none.
pub struct Stuck(pub Option<u8>);

impl TryRng for Stuck {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        let byte = self.0.ok_or(std::fmt::Error)?;
        Ok(u64::from_be_bytes([byte; 8]))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.try_next_u64().map(|word| bytes.fill(word as u8))
    }
}

impl TryCryptoRng for Stuck {}

pub fn encoded(point: impl GroupEncoding) -> Vec<u8> {
    point.to_bytes().as_ref().to_vec()
}

pub fn decoded<G: GroupEncoding>(bytes: &[u8]) -> G {
    let mut repr = G::Repr::default();
    repr.as_mut().copy_from_slice(bytes);
    G::from_bytes(&repr).unwrap()
}

/// The fields of a stored key.
pub fn fields<const N: usize>(key: &[u8]) -> [&[u8]; N] {
    let (kind, suite) = identify(key).unwrap();
    decode_key(key, kind, suite).unwrap()
}

/// A stored key like `key`, with other fields and a sound checksum.
pub fn with_fields(key: &[u8], fields: &[&[u8]]) -> Vec<u8> {
    let (kind, suite) = identify(key).unwrap();
    encode_key(kind, suite, fields).to_vec()
}
