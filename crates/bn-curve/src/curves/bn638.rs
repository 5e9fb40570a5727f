use bn_field::internal::{Int, Small};

use super::{Parameters, barreto_naehrig};
use crate::hash::Svdw;

/// The 638-bit curve with z = 2^158 - 2^128 - 2^68 + 1 of Pereira and others.
/// Its G2 generator is the cofactor times (-u, 4).
///
/// A 473-bit factor of r - 1 is composite and unfactored, so its scalars' `MULTIPLICATIVE_GENERATOR`
/// is known to be a non-residue, but not proved to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bn638 {}

#[rustfmt::skip]
impl Parameters for Bn638 {
    barreto_naehrig!(638);

    const NAME: &'static str = "BN638";
    const Z: Int = Int::from_hex("0x3ffffffefffffffffffffff00000000000000001");
    const B: i32 = 257;
    const XI: Small = Small { re: 16, im: 1 };
    const GAMMA: [Int; 2] = [
        Int::from_hex("0x1b8d8e7bdc5d1353e7f793eb9db5bb7042f6b65fd79e7293c195a9d89d60b883bd2b96cc76cb3c151b12645a8930a47066c1294c7331e74a99d2379fdaaa190f16019b23d5bca9a59cdce5d0bc7e9928"),
        Int::from_hex("0x4ca2b200094c0cc57520baa31abc520c97f04515a835383a285c2d2c8bc1b444d87e49f0f8fe51be483fbea9bdf8a32ab30ac8fd1eef23f6ebe2cdb362978260c19329d72019d5300c441d09acb398e"),
    ];
    const ORDER: &'static str =
        "0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55600086550021e555fffff54ffff4eac000000049800154d9ffffffffffffeda00000000000000061";
    const PRIMITIVE_ROOT: u64 = 7;
    const BETA: Self::Fp =
        Self::Fp::from_hex("0x47fffffca000000d7fffffb8000001affffffca480000d5bffffca47fffffdbffffee90000000018c000479cfffffffffffff9d0000000000000002e");
    const G1: [Self::Fp; 2] = [
        Self::Fp::from_hex("0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55c00086520021e55bfffff51ffff4eb800000004c80015acdffffffffffffece00000000000000066"),
        Self::Fp::from_hex("0x10"),
    ];
    const G2: [Self::Fp2; 2] = [
        Self::Fp2::from_hex(
            "0x2201fed9d8627e8fad306efb617288ab41672c53bbf777a43722f29a26b2509963ef4aedf86b6e85511a05c740770be27521e27afb70da2ddf4bebe704fda7cfde1e83ccf58056fe8c846115cf4ca1ac",
            "0xc1af6b74ee9107aa2095e446290088997ef7fb47521bd7f015006cedc1bfba192d00b0fdffb03e5376318850ab18c043ddb3a5068a3cba90f5da93a3e797b16a16bc658d89e75d1f1ff396c24b7d701",
        ),
        Self::Fp2::from_hex(
            "0xe7332a1e4ba6d21ceb40068b08632a3aaa51bb8d1112237bca990ff255ce2c88da3bbce18d3906c590524f8c8057b747b90409e1eb5033e403b880d79e5a0df7a8c425d6fc648ed7ad0c02368f2650f",
            "0x1b5351a603f7f1c2b7513b77b2bd756d666ad29567b73c75af083677751157bf2a188149e7c1e7a443e9bb4b35902cc490f2e524e29e9561ce21ae17f47f5a9cf03b184750152534875ec9bccc1698e1",
        ),
    ];
    const G1_MAP: Self::G1Map = Svdw {
        z: -1,
        root: Self::Fp::from_hex("0x8ffffff94000001affffff700000035ffffff94900001ab7ffff948ffffffb7ffffdd2000000003180008f39fffffffffffff3a0000000000000005d0"),
    };
    const G2_MAP: Self::G2Map = Svdw {
        z: 2,
        root: Self::Fp2::from_hex(
            "0x4ff00d560038d2f49ded8022f37d9b0d0cf34a33191e230fa50d861be4b8e99296efe003d056bc039e9ddb02780eb3e2c076e102d9f763a343d041f1846ea38648f3c867c4f158c080b83c402f9b692",
            "0xffba48472ad16b7844156c0805eb20f20e2f0026586e06ae99f1acc655b5da4301ecee71ab479c6b058faa7506c3472f2190242033baa378e5bbd74ba1c21050f89fd30e59febb7a433b84d20ba6a7a",
        ),
    };
}
