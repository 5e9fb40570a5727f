use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// Ethereum's 254-bit curve, which arkworks and gnark call BN254.
///
/// It is weaker today than it was designed to be, and is not for long-lived secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AltBn128 {}

#[rustfmt::skip]
impl Parameters for AltBn128 {
    barreto_naehrig!(254);

    const NAME: &'static str = "ALTBN128";
    const Z: Int = Int::from_hex("0x44e992b44a6909f1");
    const B: i32 = 3;
    const XI: Small = Small { re: 9, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x1284b71c2865a7dfe8b99fdd76e68b605c521e08292f2176d60b35dadcc9e470"),
        Int::from_hex("0x246996f3b4fae7e6a6327cfe12150b8e747992778eeec7e5ca5cf05f80f362ac"),
    ];
    const ORDER: &'static str =
        "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
    const PRIMITIVE_ROOT: u64 = 5;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x1"),
        Self::Fp::from_hex("0x2"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
            "0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
        ),
        Self::Fp2::from_hex(
            "0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
            "0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: 1,
        root: Self::Fp::from_hex("0x16789af3a83522eb353c98fc6b36d713d5d8d1cc5dffffffa"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 1,
        root: Self::Fp2::from_hex(
            "0x29fd332ab7260112b801fa95b21af64e2e6da55f90a3e510fcbe57377b5ca1ec",
            "0x303d1eff1426764bf8408aee24ba0b865e76f77b1267a846b1e9154d01565034",
        ),
    };
}
