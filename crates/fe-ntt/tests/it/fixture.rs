//! Seeded keys, and ways to take stored ones apart.

use std::fmt::Debug;
use std::sync::LazyLock;

use abe_envelope::scheme::{decode_key, encode_key};
use chacha20::ChaCha20Rng;
use fe_ntt::policy::ErrorKind;
use fe_ntt::{Attributes, Bn254, Error, MasterKey, Policy, UserKey, identify};
use rand_core::SeedableRng;

pub const G1_LEN: usize = 33;
pub const G2_LEN: usize = 65;

pub const SCHEMA: &str = r#"[attributes]
"a" = { type = "flag", uses = 2 }
"b" = { type = "flag", uses = 1 }
"n" = { type = "integer", min = -2, max = 3, uses = 2 }
"s" = { type = "set", max = 3, values = ["w", "x", "y", "z"], uses = 2 }
"t" = { type = "text", open = true, uses = 2 }
"#;

pub static MASTER: LazyLock<MasterKey<Bn254>> = LazyLock::new(|| authority(SCHEMA));

pub fn authority(schema: &str) -> MasterKey<Bn254> {
    MasterKey::generate(&schema.parse().unwrap(), &mut rng(0)).unwrap()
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

pub fn issue(master: &MasterKey<Bn254>, list: &str, seed: u64) -> UserKey<Bn254> {
    master.issue(&attributes(list), &mut rng(seed)).unwrap()
}

pub fn encrypt(master: &MasterKey<Bn254>, text: &str) -> Vec<u8> {
    let public = master.public_key();
    public
        .encrypt(&policy(text), b"text", b"", &mut rng(1))
        .unwrap()
}

pub fn fields<const N: usize>(key: &[u8]) -> [Vec<u8>; N] {
    let (kind, suite) = identify(key).unwrap();
    decode_key(key, kind, suite).unwrap().map(Vec::from)
}

/// The stored `key` with its fields changed, and a checksum to match.
pub fn edited<const N: usize>(key: &[u8], edit: impl FnOnce(&mut [Vec<u8>; N])) -> Vec<u8> {
    let (kind, suite) = identify(key).unwrap();
    let mut fields = fields(key);
    edit(&mut fields);
    encode_key(kind, suite, &fields.each_ref().map(Vec::as_slice)).to_vec()
}

pub fn kind_of<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    match result {
        Err(Error::Policy(error) | Error::StoredPolicy(error)) => error.kind(),
        other => panic!("{other:?}"),
    }
}
