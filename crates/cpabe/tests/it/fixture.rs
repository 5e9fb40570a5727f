//! Seeded keys.

use std::sync::LazyLock;

use chacha20::ChaCha20Rng;
use cpabe::{Attributes, Bn254, MasterKey, Policy, Scheme, UserKey};
use rand_core::SeedableRng;

pub static MASTER: LazyLock<MasterKey<Bn254>> =
    LazyLock::new(|| MasterKey::generate(Scheme::Waters, &mut rng(0)).unwrap());

pub static FABEO: LazyLock<MasterKey<Bn254>> =
    LazyLock::new(|| MasterKey::generate(Scheme::Fabeo, &mut rng(0)).unwrap());

pub fn both() -> [&'static MasterKey<Bn254>; 2] {
    [&MASTER, &FABEO]
}

pub fn rng(seed: u64) -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(seed)
}

pub fn policy(text: &str) -> Policy {
    text.parse().unwrap()
}

/// From a list separated by spaces.
pub fn attributes(list: &str) -> Attributes {
    Attributes::parse(list.split_whitespace()).unwrap()
}

/// Each list gets its own randomness.
pub fn rng_for(list: &str) -> ChaCha20Rng {
    rng(list.bytes().fold(1, |seed: u64, byte| {
        seed.wrapping_mul(257) ^ u64::from(byte)
    }))
}

pub fn key_from(master: &MasterKey<Bn254>, list: &str) -> UserKey<Bn254> {
    master.issue(&attributes(list), &mut rng_for(list)).unwrap()
}

pub fn key(list: &str) -> UserKey<Bn254> {
    key_from(&MASTER, list)
}

pub fn encrypt(text: &str, plaintext: &[u8]) -> Vec<u8> {
    MASTER
        .public_key()
        .encrypt(&policy(text), plaintext, b"", &mut rng(1))
        .unwrap()
}

pub fn encapsulate(text: &str) -> (cpabe::SharedSecret, Vec<u8>) {
    MASTER
        .public_key()
        .encapsulate(&policy(text), b"", &mut rng(1))
        .unwrap()
}
