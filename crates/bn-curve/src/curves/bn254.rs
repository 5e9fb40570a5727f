use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 254-bit curve with z = -(2^62 + 2^55 + 1), also known as Fp254BNb. It is not Ethereum's,
/// though others use the name BN254 for that curve, in hash-to-curve suites too.
///
/// It is weaker today than it was designed to be, and is not for long-lived secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn254 {}

#[rustfmt::skip]
impl Parameters for Bn254 {
    barreto_naehrig!(254);

    const NAME: &'static str = "BN254";
    const Z: Int = Int::from_hex("-0x4080000000000001");
    const B: i32 = 2;
    const XI: Small = Small { re: 1, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x1b377619212e7c8cb6499b50a846953f850974924d3f77c2e17de6c06f2a6de9"),
        Int::from_hex("0x9ebee691ed1837503eab22f57b96ac8dc178b6db2c08850c582193f90d5922a"),
    ];
    const ORDER: &'static str =
        "0x2523648240000001ba344d8000000007ff9f800000000010a10000000000000d";
    const PRIMITIVE_ROOT: u64 = 2;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x25236482400000017080eb4000000006181800000000000cd98000000000000b");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x2523648240000001ba344d80000000086121000000000013a700000000000012"),
        Self::Fp::from_hex("0x1"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x61a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b",
            "0x516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3",
        ),
        Self::Fp2::from_hex(
            "0x21897a06baf93439a90e096698c822329bd0ae6bdbe09bd19f0e07891cd2b9a",
            "0xebb2b0e7c8b15268f6d4456f5f38d37b09006ffd739c9578a2d1aec6b3ace9b",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: -1,
        root: Self::Fp::from_hex("0x252364824000000126cd890000000003cf0f0000000000060c00000000000004"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: -1,
        root: Self::Fp2::from_hex(
            "0x151b7782da03b932fb6e2a362ae83524721cdccd02a983f5e6e8a3943c1fa2a2",
            "0x151b7782da03b932fb6e2a362ae83524721cdccd02a983f5e6e8a3943c1fa2a2",
        ),
    };
}
