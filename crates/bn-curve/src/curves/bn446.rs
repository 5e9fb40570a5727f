use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 446-bit curve with z = 2^110 + 2^36 + 1 of Pereira and others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn446 {}

#[rustfmt::skip]
impl Parameters for Bn446 {
    barreto_naehrig!(446);

    const NAME: &'static str = "BN446";
    const Z: Int = Int::from_hex("0x4000000000000000001000000001");
    const B: i32 = 257;
    const XI: Small = Small { re: 16, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x13630eb9ca0eed2c5c711737e6eb88e77a1acca5e647937e9e6dd40801c7b65ee67d609bb66203063f647ab97fe23019f742648b486de0b1"),
        Int::from_hex("0x20bd51875d5294785c004edf52617ca2c8f3f08b24e30bb670783fe3c75b21560e0696c734bcefdff557c73e2468505212e5af9c0e7ed62b"),
    ];
    const ORDER: &'static str =
        "0x2400000000000000002400000002d00000000d800000021c00000017a0000000870000000ad400000054c000000156000000126000000061";
    const PRIMITIVE_ROOT: u64 = 7;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x4800000000000000003600000004800000000d800000024000000019e00000004800000006300000002e");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x2400000000000000002400000002d00000000d800000021c0000001800000000870000000b0400000057c00000015c000000132000000066"),
        Self::Fp::from_hex("0x10"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x1dfcebae017ec74d18bfcf2cabb36b7b53b64ad3de65b2e1f7991a38adb90be52ff2ac01b15eddaaeb92de6338a40f24a5052a3bba1f755d",
            "0x4cc6e0e84fc2fe13ffcb9b6f716ae188d1532b57754ca4fbd9058e3b7c6419933e76d470ba8365e21dab35662cd74c0a381020df944cdd2",
        ),
        Self::Fp2::from_hex(
            "0x13043ee14f4be8fbf314d15d49acd7928dd6d12cf903d5485f8eda2b343a2f8e43a61d9ff1fc74788dba03b064498b143171a0885ad9ec37",
            "0x91f93beb46071dedf410dc5a7662dd8b4bbc8be5d3a8662009a4c2c0577f82a2337d208379f21c65f90fe1d90482cc48dec83bfb8ad8e45",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: 1,
        root: Self::Fp::from_hex("0x6c4ca772691e43e69ae02c175ad83be1b7632a38ffb803bbf6ddbc67c1ba9ecdee051d54dd4ec19af10098287a77b8e10a89b2b29660632"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 1,
        root: Self::Fp2::from_hex(
            "0xa1375ac03af8219c47f899412bc3c97a503745b2a9fccf0e1eae13eda622cb9b3976dd16654ddb87d95f9822f368c2dba99dcdb816157c2",
            "0x1beed29f1ff4340062e75e29809095c9f0497ec617429ef5757692d619cc6a26138c5ac64df9a0c8846d29383c19d6568cff593910b8ae7b",
        ),
    };
}
