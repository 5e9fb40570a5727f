//! The Rust side of `ratio.py`. For each line `CURVE CALLS` that it reads, it prints the nanoseconds of so many pairings.

use std::hint::black_box;
use std::io::stdin;
use std::time::Instant;

use bn_pairing::group::{Curve, Group};
use bn_pairing::pairing::Engine;
use bn_pairing::{Bls12_381, Bn254, Bn462};

/// The points are affine already, as those of the bindings are after their first pairing.
fn time<E: Engine>(calls: u32) -> u128 {
    let p = E::G1::generator().double().to_affine();
    let q = E::G2::generator().double().to_affine();
    let pair = || black_box(E::pairing(black_box(&p), black_box(&q)));
    pair();
    let start = Instant::now();
    for _ in 0..calls {
        pair();
    }
    start.elapsed().as_nanos()
}

fn main() {
    for line in stdin().lines().map_while(Result::ok) {
        let (curve, calls) = line.split_once(' ').expect("a line has two words");
        let time = match curve {
            "bn254" => time::<Bn254>,
            "bls12-381" => time::<Bls12_381>,
            "bn462" => time::<Bn462>,
            _ => panic!("no curve is called {curve}"),
        };
        println!("{}", time(calls.parse().expect("the second is a number")));
    }
}
