use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 254-bit curve with z = 2^62 - 2^54 + 2^44 of Beuchat and others, also known as Fp254BNa.
///
/// It is weaker today than it was designed to be, and is not for long-lived secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn254a {}

#[rustfmt::skip]
impl Parameters for Bn254a {
    barreto_naehrig!(254);

    const NAME: &'static str = "BN254A";
    const Z: Int = Int::from_hex("0x3fc0100000000000");
    const B: i32 = 5;
    const NONRESIDUE: i32 = -5;
    const XI: Small = Small { re: 0, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0xbf9d59617679d84765b517ae4e5f4229a8932f9b1b3e4ff3cae11335a6abeb2"),
        Int::from_hex("0x0"),
    ];
    const ORDER: &'static str =
        "0x2370fb049d410fbe4e761a9886e502411dc1af70120000017e80600000000001";
    const PRIMITIVE_ROOT: u64 = 5;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x47290d4c437281211dc1af70120000023dc0900000000001");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x1"),
        Self::Fp::from_hex("0xd45589b158faaf6ab0e4ad38d998e9982e7ff63964ee1460342a592677cccb0"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x19b0bea4afe4c330da93cc3533da38a9f430b471c6f8a536e81962ed967909b5",
            "0xa1cf585585a61c6e9880b1f2a5c539f7d906fff238fa6341e1de1a2e45c3f72",
        ),
        Self::Fp2::from_hex(
            "0x17abd366ebbd65333e49c711a80a0cf6d24adf1b9b3990eedcc91731384d2627",
            "0xee97d6de9902a27d00e952232a78700863bc9aa9be960c32f5bf9fd0a32d345",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: 1,
        root: Self::Fp::from_hex("0x184c5744a94f64f1516e5b82e4000b6f1c327b358cf2664d3a9827b16172027a"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 1,
        root: Self::Fp2::from_hex(
            "0x1e41f21323c32e22828f806b6426e5bac37316c297ac7a03d98c64f0cd037bba",
            "0x18b75aeb2b63f395df0c63e14d3dd283197029a581fbf1f9b2c85e4e10f7719e",
        ),
    };
}
