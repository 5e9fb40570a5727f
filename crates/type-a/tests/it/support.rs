use chacha20::ChaCha8Rng;
use num_bigint::BigUint;
use rand_core::SeedableRng;
use serde_json::Value;
use type_a_pairing::group::{Curve, CurveAffine, Group};
use type_a_pairing::{Affine, Jacobian, PbcElement, Scalar};

/// Points and pairings from a slow, independent implementation in Python.
pub fn reference() -> Value {
    serde_json::from_str(include_str!("vectors/type_a.json")).unwrap()
}

/// Hashes, and points of the curve outside the group, from the same implementation.
pub fn more_reference() -> Value {
    serde_json::from_str(include_str!("vectors/hashes_and_cosets.json")).unwrap()
}

pub fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(512)
}

pub fn random_points<const N: usize>() -> [Affine; N] {
    let rng = &mut seeded();
    [(); N].map(|()| Jacobian::random(rng).to_affine())
}

pub fn widened(number: &BigUint, length: usize) -> Vec<u8> {
    let mut bytes = number.to_bytes_le();
    bytes.resize(length, 0);
    bytes.reverse();
    bytes
}

fn number(hex: &Value) -> BigUint {
    BigUint::parse_bytes(&hex.as_str().unwrap().as_bytes()[2..], 16).unwrap()
}

/// The two numbers of a point or of an element of Fp2, in 64 bytes each.
pub fn stored(value: &Value) -> Vec<u8> {
    let parts = match value {
        Value::Array(parts) => [&parts[0], &parts[1]],
        point => [&point["x"], &point["y"]],
    };
    parts.map(|part| widened(&number(part), 64)).concat()
}

pub fn element<T: PbcElement>(value: &Value) -> T {
    T::from_pbc_bytes(&stored(value)).unwrap()
}

pub fn scalar(value: &Value) -> Scalar {
    Scalar::from_pbc_bytes(&widened(&number(value), 20)).unwrap()
}

/// p, as the sum of the two y that go with one x.
pub fn characteristic() -> BigUint {
    [Affine::generator(), -Affine::generator()]
        .map(|point| BigUint::from_bytes_be(&point.to_pbc_bytes()[64..]))
        .iter()
        .sum()
}
