//! The rows of Tan, Wong and Ng, "An optimized pairing-based cryptography library for Android":
//! group operations on Type A (Table 3) and Cha-Cheon signatures (Table 4).

use std::ops::Add;

use bn_field::internal::ScalarField;
use chacha20::ChaCha8Rng;
use ff::{Field, PrimeField};
use group::{Curve as _, Group};
use pairing::Engine;
use pairing_identity::bls::SigningKey;
use pairing_identity::{BonehFranklin, ChaCheon, Curve, MasterKey};
use rand_core::SeedableRng;
use type_a_pairing::{Affine, FixedBase, Jacobian, Prepared, Scalar, TypeA};

use crate::{Bench, public_rng};

const VALID: &str = "the workload is valid";
const IDENTITY: &[u8] = b"user@example.com";
const MESSAGE: &[u8] = &[0x5a; 32];

/// The paper's baselines: double and add (Algorithm 1), with a window of `width` bits.
fn double_and_add_vartime<P: Copy + Default + Add<Output = P>>(
    base: P,
    scalar: &Scalar,
    width: usize,
    double: impl Fn(&P) -> P,
) -> P {
    let mut multiples = vec![P::default(), base];
    for i in 2..1 << width {
        multiples.push(multiples[i - 1] + base);
    }
    let scalar = scalar.to_int();
    let windows = (0..Scalar::NUM_BITS as usize).step_by(width).rev();
    windows.fold(P::default(), |sum, position| {
        let sum = (0..width).fold(sum, |sum, _| double(&sum));
        match scalar.bits(position, width) {
            0 => sum,
            digit => sum + multiples[digit as usize],
        }
    })
}

/// Tables 3 and 4.
pub(crate) fn measure(bench: &mut Bench<'_>) {
    let points @ [base, _] = &[(); 2].map(|()| Jacobian::random(&mut bench.rng));
    let affine @ [p, q] = &points.map(Affine::from);
    let (secret, public) = (
        &Scalar::random(&mut bench.rng),
        &Scalar::random(&mut public_rng()),
    );

    bench.run("negation", p, |p| -p);
    bench.run("Jacobian addition", points, |[a, b]| a + b);
    bench.run("Jacobian doubling", base, Jacobian::double);
    bench.run("affine addition", affine, |[a, b]| a + b);
    bench.run("affine doubling", p, |p| p + p);
    for (name, width) in [("double and add", 1), ("5-bit window", 5)] {
        let in_affine = |k: &Scalar| double_and_add_vartime(*p, k, width, |p| p + p);
        let in_jacobian = |k: &Scalar| double_and_add_vartime(*base, k, width, Jacobian::double);
        assert_eq!(
            [in_affine(public), in_jacobian(public).to_affine()],
            [(p * public).into(); 2]
        );
        bench.run(&format!("{name}, affine"), public, in_affine);
        bench.run(&format!("{name}, Jacobian"), public, in_jacobian);
    }
    bench.run("multiplication", secret, |k| base * k);
    let table = FixedBase::new(base);
    bench.run("table", base, FixedBase::new);
    bench.run("fixed base", secret, |k| table.mul(k));
    bench.run("pairing", affine, |[p, q]| TypeA::pairing(p, q));
    bench.run("lines", q, |q| Prepared::from(*q));
    bench.run("pairing, prepared", &Prepared::from(*q), |q| {
        TypeA::pairing_product(&[], &[(p, q)])
    });

    cha_cheon::<TypeA>(bench, false);
    cha_cheon::<TypeA>(bench, true);
}

/// A column of Table 4. As in the paper, setup pays for the lines and extraction for the tables.
fn cha_cheon<E: Curve>(bench: &mut Bench<'_>, prepared: bool) {
    let state = if prepared { "prepared" } else { "unprepared" };
    let row = |what: &str| format!("Cha-Cheon {what}, {state}");
    let rng = &mut ChaCha8Rng::from_rng(&mut bench.rng);
    let mut setup = || {
        let master = MasterKey::<ChaCheon, E>::generate(rng).expect(VALID);
        let mut public = master.public_key().clone();
        prepared.then(|| public.prepare());
        (master, public)
    };
    let (master, public) = setup();
    let extract = |identity: &[u8]| {
        let mut key = master.issue(identity).expect(VALID);
        prepared.then(|| key.prepare());
        key
    };
    let key = extract(IDENTITY);

    bench.run(&row("setup"), &(), |()| setup());
    bench.run(&row("extract"), IDENTITY, extract);
    let signature = key.sign(MESSAGE, rng).expect(VALID);
    bench.run(&row("sign"), &key, |key| {
        key.sign(MESSAGE, rng).expect(VALID)
    });
    bench.run(&row("verify"), &signature, |signature| {
        public.verify(IDENTITY, MESSAGE, signature).expect(VALID);
    });
}

/// The three schemes of `pairing-identity`, for comparison on a curve that is fit for use.
pub(crate) fn signatures<E: Curve>(bench: &mut Bench<'_>) {
    cha_cheon::<E>(bench, true);
    let rng = &mut ChaCha8Rng::from_rng(&mut bench.rng);

    let signer = SigningKey::<E>::generate(rng).expect(VALID);
    bench.run("BLS sign", &signer, |signer| signer.sign(MESSAGE));
    bench.run("BLS verify", &signer.sign(MESSAGE), |signature| {
        signer.public_key().verify(MESSAGE, signature).expect(VALID);
    });

    let master = MasterKey::<BonehFranklin, E>::generate(rng).expect(VALID);
    let key = master.issue(IDENTITY).expect(VALID);
    let mut encrypt = |message: &[u8]| {
        key.public_key()
            .encrypt(IDENTITY, message, &[], rng)
            .expect(VALID)
    };
    let file = encrypt(MESSAGE);
    bench.run("Boneh-Franklin encrypt", MESSAGE, encrypt);
    bench.run("Boneh-Franklin decrypt", &file, |file| {
        key.decrypt(file, &[]).expect(VALID)
    });
}
