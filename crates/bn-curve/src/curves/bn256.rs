use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 256-bit curve with z = 1868033^3 of Naehrig, Niederhagen and Schwabe.
///
/// It is weaker today than it was designed to be, and is not for long-lived secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn256 {}

#[rustfmt::skip]
impl Parameters for Bn256 {
    barreto_naehrig!(256);

    const NAME: &'static str = "BN256";
    const Z: Int = Int::from_hex("0x5a76ae9aec588301");
    const B: i32 = 3;
    const XI: Small = Small { re: 3, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x2c367d29da983b5c9f280982fcfb8572049bf5d107a03af04b691f508d4c26a8"),
        Int::from_hex("0x132ab1f7691f80c23a669513f62d3830d78a8c6771ca7f4955aa3f973812f5ec"),
    ];
    const ORDER: &'static str =
        "0x8fb501e34aa387f9aa6fecb86184dc212e8d8e12f82b39241a2ef45b57ac7261";
    const PRIMITIVE_ROOT: u64 = 7;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0xcb5601bf83f4fcf8877db38fb92fa161b9ff3815a6c2a92e");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x1"),
        Self::Fp::from_hex("0x8fb501e34aa387f9aa6fecb86184dc21ee5b88d120b5b59e185cac6c5e089665"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x8f25386f72c9462b81597d65ae2092c4b97792155dcdaad32b8a6dd41792534c",
            "0x2ecca446ff6f3d4d03c76e9b5c752f28bc37b364cb05ac4a37eb32e1c3245970",
        ),
        Self::Fp2::from_hex(
            "0x274e5747e8cafacc3716cc8699db79b22f0e4ff3c23e898f694420a3be3087a5",
            "0x2db10ef5233b0fe3962b9ee6a4bbc2b5bde01a54f3513d42df972e128f31bf12",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: 1,
        root: Self::Fp::from_hex("0x32d5806fe0fd3f3e21df6ce3ee4be8586e7fce0569b0aa4ba"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 1,
        root: Self::Fp2::from_hex(
            "0x69afe44b3322ebfa2fef1d732f6594bacc137ef754eeb0a23b8227fa7c8dab0c",
            "0x1c67e7c72553e696ef32eb6442a22ebd1d87a361f9c5ee4674a08a7918dfac98",
        ),
    };
}
