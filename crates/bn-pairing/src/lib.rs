#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod affine;
pub mod aliases;
#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "alloc")]
mod curve;
mod engine;
pub mod ethereum;
mod final_exponentiation;
mod gt;
mod lines;
mod miller;
mod powers;
#[cfg(feature = "alloc")]
mod product;
mod spread;
#[cfg(feature = "alloc")]
mod stored;

#[cfg(feature = "alloc")]
pub use batch::Method;
pub use bn_curve::DecodeMany;
#[doc(hidden)]
pub use bn_curve::threads;
#[cfg(feature = "alloc")]
pub use bn_curve::{FixedBase, Multiply, TableSize};
pub use bn_field::backend_name;
#[cfg(feature = "alloc")]
pub use curve::Curve;
pub use engine::Bn;
pub use gt::Gt;
#[cfg(feature = "alloc")]
pub use product::{G2Prepared, MillerValue};
pub use {ff, group, pairing, rand_core, subtle, zeroize};

/// The pairing on the 254-bit curve Fp254BNb, which is not Ethereum's. It is not for long-lived
/// secrets: choose [`Bn462`] unless speed matters more.
pub type Bn254 = Bn<bn_curve::Bn254>;

/// The pairing on the IRTF's 462-bit curve, which is the default in this project.
pub type Bn462 = Bn<bn_curve::Bn462>;

/// The pairing on Fp254BNa, the 254-bit curve of Kawahara's paper. It is as weak as [`Bn254`].
pub type Bn254a = Bn<bn_curve::Bn254a>;

/// The pairing on Ethereum's 254-bit curve. It is as weak as [`Bn254`]. See also [`ethereum`].
pub type AltBn128 = Bn<bn_curve::AltBn128>;

/// The pairing on the 256-bit curve of Naehrig, Niederhagen and Schwabe. It is as weak as [`Bn254`].
pub type Bn256 = Bn<bn_curve::Bn256>;

/// The pairing on a 446-bit curve.
pub type Bn446 = Bn<bn_curve::Bn446>;

/// The pairing on a 638-bit curve.
pub type Bn638 = Bn<bn_curve::Bn638>;

/// The pairing on BLS12-381. Its values, encodings and hashes
/// are those of blst. Unlike on the BN curves, a scalar's `to_repr` is little-endian.
pub type Bls12_381 = Bn<bn_curve::Bls12_381>;
