//! What the schemes ask of a pairing, and how the curves of `bn-pairing` and Type A provide it.

use bn_curve::internal::Parameters;
use bn_pairing::{Bn, FixedBase, TableSize};
use ff::PrimeField;
use group::GroupEncoding;
use pairing::MultiMillerLoop;
use subtle::{ConditionallySelectable, CtOption};
use zeroize::{Zeroize, ZeroizeOnDrop};

/// A pairing that the schemes run on: any curve of `bn-pairing` or, with the `type-a` feature,
/// `TypeA`.
///
/// [`Bn462`](crate::Bn462) is the default, and Type A is not for new systems. `SECURITY.md` in the
/// repository gives every curve's strength.
pub trait Curve: Operations {}

impl<E: Operations> Curve for E {}

/// The bytes of a scalar.
type Repr<F> = <F as PrimeField>::Repr;

/// No other crate can name this trait, which seals [`Curve`].
pub trait Operations:
    MultiMillerLoop<
        Fr: Zeroize,
        G1: Zeroize,
        G2: Zeroize,
        Gt: Zeroize + GroupEncoding,
        G1Affine: Zeroize + ConditionallySelectable + Default,
        G2Affine: Zeroize + ConditionallySelectable + Default,
    > + Copy
{
    /// Multiples of a point of G1.
    #[doc(hidden)]
    type Table: Send + Sync + ZeroizeOnDrop;

    /// The name in stored keys and in hash-to-curve suites.
    #[doc(hidden)]
    const CURVE_NAME: &'static str;

    /// The name of the map in hash-to-curve suites.
    #[doc(hidden)]
    const CURVE_MAP: &'static str;

    #[doc(hidden)]
    fn hash(tag: &[u8], message: &[u8]) -> Self::G1;

    /// A big-endian integer of any length, mod the order of the groups.
    #[doc(hidden)]
    fn reduce(bytes: &[u8]) -> Self::Fr;

    /// The stored form, which is big-endian.
    #[doc(hidden)]
    fn write_scalar(scalar: &Self::Fr) -> Repr<Self::Fr>;

    #[doc(hidden)]
    fn read_scalar(bytes: Repr<Self::Fr>) -> CtOption<Self::Fr>;

    #[doc(hidden)]
    fn product(
        plain: &[(Self::G1Affine, Self::G2Affine)],
        prepared: &[(&Self::G1Affine, &Self::G2Prepared)],
    ) -> Self::Gt;

    #[doc(hidden)]
    fn table(base: &Self::G1) -> Self::Table;

    #[doc(hidden)]
    fn multiple(table: &Self::Table, scalar: &Self::Fr) -> Self::G1;
}

impl<C: Parameters> Operations for Bn<C> {
    type Table = FixedBase<Self::G1>;

    const CURVE_NAME: &'static str = <Self as bn_pairing::Curve>::NAME;
    const CURVE_MAP: &'static str = <Self as bn_pairing::Curve>::MAP;

    fn hash(tag: &[u8], message: &[u8]) -> Self::G1 {
        <Self as bn_pairing::Curve>::hash_to_g1(tag, message)
    }

    fn reduce(bytes: &[u8]) -> Self::Fr {
        <Self as bn_pairing::Curve>::scalar_from_wide(bytes)
    }

    fn write_scalar(scalar: &Self::Fr) -> Repr<Self::Fr> {
        <Self as bn_pairing::Curve>::scalar_to_be_bytes(scalar)
    }

    fn read_scalar(bytes: Repr<Self::Fr>) -> CtOption<Self::Fr> {
        <Self as bn_pairing::Curve>::scalar_from_be_bytes(bytes)
    }

    fn product(
        plain: &[(Self::G1Affine, Self::G2Affine)],
        prepared: &[(&Self::G1Affine, &Self::G2Prepared)],
    ) -> Self::Gt {
        <Self as bn_pairing::Curve>::pairing_product(plain, prepared)
    }

    fn table(base: &Self::G1) -> Self::Table {
        FixedBase::new(base, TableSize::LARGE)
    }

    fn multiple(table: &Self::Table, scalar: &Self::Fr) -> Self::G1 {
        table.mul(scalar)
    }
}

#[cfg(feature = "type-a")]
mod type_a {
    use type_a_pairing::{Affine, FixedBase, Gt, Jacobian, Prepared, Scalar, TypeA};

    use super::{CtOption, PrimeField, Repr};

    impl super::Operations for TypeA {
        type Table = FixedBase;

        const CURVE_NAME: &'static str = "TYPEA";
        const CURVE_MAP: &'static str = "SVDW";

        fn hash(tag: &[u8], message: &[u8]) -> Jacobian {
            Jacobian::hash(tag, message)
        }

        fn reduce(bytes: &[u8]) -> Scalar {
            Self::scalar_from_wide(bytes)
        }

        fn write_scalar(scalar: &Scalar) -> Repr<Scalar> {
            scalar.to_repr()
        }

        fn read_scalar(bytes: Repr<Scalar>) -> CtOption<Scalar> {
            Scalar::from_repr(bytes)
        }

        fn product(plain: &[(Affine, Affine)], prepared: &[(&Affine, &Prepared)]) -> Gt {
            Self::pairing_product(plain, prepared)
        }

        fn table(base: &Jacobian) -> FixedBase {
            FixedBase::new(base)
        }

        fn multiple(table: &FixedBase, scalar: &Scalar) -> Jacobian {
            table.mul(scalar)
        }
    }
}
