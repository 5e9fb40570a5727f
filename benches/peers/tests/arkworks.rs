//! AltBn128 against arkworks.

use ark_ec::pairing::Pairing;
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field as _, PrimeField as _};
use bn_pairing::ethereum::{encode_g1, encode_g2};
use bn_pairing::ff::{Field, PrimeField};
use bn_pairing::group::{Curve as _, CurveAffine, GroupEncoding};
use bn_pairing::pairing::Engine;
use bn_pairing::rand_core::SeedableRng;
use bn_pairing::{AltBn128 as E, Curve, Method};
use chacha20::ChaCha8Rng;

type G1Affine = <E as Engine>::G1Affine;
type G2Affine = <E as Engine>::G2Affine;

#[test]
fn arkworks_agrees_on_random_input() {
    let integers = |values: &[ark_bn254::Fq]| -> Vec<u8> {
        values
            .iter()
            .flat_map(|value| value.into_bigint().to_bytes_be())
            .collect()
    };
    let rng = &mut ChaCha8Rng::seed_from_u64(2013);
    for _ in 0..3 {
        let [a, b] = [(); 2].map(|()| <E as Engine>::Fr::random(rng));
        let (p, q) = (
            (G1Affine::generator() * a).to_affine(),
            (G2Affine::generator() * b).to_affine(),
        );
        let [a, b] = [a, b].map(|k| ark_bn254::Fr::from_be_bytes_mod_order(k.to_repr().as_ref()));
        let their_p = (ark_bn254::G1Affine::generator() * a).into_affine();
        let their_q = (ark_bn254::G2Affine::generator() * b).into_affine();
        assert_eq!(encode_g1(&p)[..], integers(&[their_p.x, their_p.y]));
        assert_eq!(
            encode_g2(&q)[..],
            integers(&[their_q.x.c1, their_q.x.c0, their_q.y.c1, their_q.y.c0])
        );

        let ours = E::final_exponentiation_fuentes_castaneda(&E::miller_product(
            Method::Fastest,
            &[(p, q)],
            &[],
        ));
        let theirs: Vec<_> = ark_bn254::Bn254::pairing(their_p, their_q)
            .0
            .to_base_prime_field_elements()
            .collect();
        assert_eq!(ours.to_bytes().as_ref(), integers(&theirs));
    }
}
