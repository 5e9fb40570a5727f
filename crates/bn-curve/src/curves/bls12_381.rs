use bn_field::internal::{Int, NonSquare, Small, TwistType};

use super::{Parameters, fields};
use crate::encoding::Flagged;
use crate::families::Bls12;
use crate::hash::Sswu;

/// The Barreto-Lynn-Scott curve with z = -0xd201000000010000, a 381-bit p and a 255-bit r. Its
/// encodings and hashes are those of blst, Zcash and Ethereum's consensus layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bls12_381 {}

#[rustfmt::skip]
impl Parameters for Bls12_381 {
    type Family = Bls12;
    type Encoding = Flagged;
    type G1Map = Sswu<Self::Fp, 5>;
    type G2Map = Sswu<Self::Fp2, 1>;
    fields!(381, 255);

    const NAME: &'static str = "BLS12381";
    const Z: Int = Int::from_hex("-0xd201000000010000");
    const B: i32 = 4;
    const XI: Small = Small { re: 1, im: 1 };
    const TWIST: TwistType = TwistType::Multiplicative;
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8"),
        Int::from_hex("0xfc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3"),
    ];
    const ORDER: &'static str =
        "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
    const PRIMITIVE_ROOT: u64 = 7;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
        Self::Fp::from_hex("0x8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
            "0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
        ),
        Self::Fp2::from_hex(
            "0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
            "0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
        ),
    ];
    const G1_MAP: Self::G1Map = Sswu {
        a: Self::Fp::from_hex("0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d"),
        b: Self::Fp::from_hex("0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0"),
        z: NonSquare {
            value: Self::Fp::from_hex("0xb"),
            root: Self::Fp::from_hex("0x4610e003bd3ac94dfa9246c390d7a78942602029175a4ca366d601f33f3946e3ed39794735c38315d874bc1d70637c3"),
        },
        kernel: [
            Self::Fp::from_hex("0x10ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea18773405f325612742f0c5d90634bcf4"),
            Self::Fp::from_hex("0xd7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e319851fb5e5a8b43b9c1a46880f54bf2b2f7c"),
            Self::Fp::from_hex("0x105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f638560b8bb416af02a4724385ed0fc8e"),
            Self::Fp::from_hex("0x140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560c9a8f1cd5f8ed4297c37464fb8bfe4a7"),
            Self::Fp::from_hex("0x1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d122d1ceca1ac0e9123e753fde16e97c3d7"),
        ],
        scale: 11,
    };
    const G2_MAP: Self::G2Map = Sswu {
        a: Self::Fp2::from_hex("0x0", "0xf0"),
        b: Self::Fp2::from_hex("0x3f4", "0x3f4"),
        // -2 - u
        z: NonSquare {
            value: Self::Fp2::from_hex(
                "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa9",
                "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa",
            ),
            root: Self::Fp2::from_hex(
                "0x186417302d5a65347a88b0f999ab2b504614aa5e2eebdeb1a014c40bceb7d2306c12a6d436befcf94d39c9db7b263cd4",
                "0x0",
            ),
        },
        // -6 + 6u
        kernel: [Self::Fp2::from_hex(
            "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa5",
            "0x6",
        )],
        scale: -3,
    };
}
