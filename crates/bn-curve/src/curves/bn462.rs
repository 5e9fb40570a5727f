use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 462-bit curve with z = 2^114 + 2^101 - 2^14 - 1, from the IRTF draft "Pairing-Friendly
/// Curves".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn462 {}

#[rustfmt::skip]
impl Parameters for Bn462 {
    barreto_naehrig!(462);

    const NAME: &'static str = "BN462";
    const Z: Int = Int::from_hex("0x4001fffffffffffffffffffffbfff");
    const B: i32 = 5;
    const XI: Small = Small { re: 2, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x16ff4348cbb40bcfdb5a8cc1172708592ed03a9a87e11c792504d547c0562173310cc78d90d45d1d93fa1180fc7d89659dbdee4be3ff2575d1a"),
        Int::from_hex("0x23c37f80940e90ea882008e6b68325b27493ca001e85f7b00d8e4b1dbadb14a1a7a84ff0d00f94f4bd630a20902388657beb62204ae0955ff85b"),
    ];
    const ORDER: &'static str =
        "0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908ee1c201f7fffffffff6ff66fc7bf717f7c0000000002401b007e010800d";
    const PRIMITIVE_ROOT: u64 = 5;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x4806c036008ffffffffffffff27f03fa5ff700000000000000d80b402ac035fffffffffffffb7fdbff93ff8");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbec3cf4b2e689db1bbb4e69a416a0b1e79239c0372e5cd70113c98d91f36b6980d"),
        Self::Fp::from_hex("0x118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c659650426e6af77df11b8ae40eb80f475432c66600622ecaa8a5734d36fb03de"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c913820408208f9ad2699bad92e0032ae1f0aa6a8b48807695468e3d934ae1e4df",
            "0x1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176884058b18134dd86bae555b783718f50af8b59bf7e850e9b73108ba6aa8cd283",
        ),
        Self::Fp2::from_hex(
            "0xa0650439da22c1979517427a20809eca035634706e23c3fa7a6bb42fe810f1399a1f41c9ddae32e03695a140e7b11d7c3376e5b68df0db7154e",
            "0x73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f1ab370fd725cc647692444a04ef87387aa68d53743493b9eba14cc552ca2a93a",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: 1,
        root: Self::Fp::from_hex("0x2022d6e16fc353652a2ee5d8d272d61db8ec4c2340607707de37fa0ade2dd4f40e41d053be9f45688c08021ba328fb147eb39ea8b651ab88f36a"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 1,
        root: Self::Fp2::from_hex(
            "0x20865137ecb67a28be639f647f6ce7413a1bb73d7b47ac27b967aebb9d3134aa66262399f46b8f5d5de25c77b58db75ec8db84ebc04a01ba961e",
            "0x230d0c2a489069634018cde477145bb719b68ae96889edebd3f2cdc46cf2a7cf14895fde572f1f063855ca2c6893bfdcbc17d680448ff0486034",
        ),
    };
}
