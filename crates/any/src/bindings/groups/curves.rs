//! Each curve's groups and pairing. They are one static, so that they are compiled here.

use std::marker::PhantomData;

use bn_curve::internal::Parameters;
use bn_pairing::group::{Curve as Points, CurveAffine, GroupEncoding, UncompressedEncoding};
use bn_pairing::pairing::Engine as Groups;
use bn_pairing::{Bn, Curve as _, FixedBase, Multiply, TableSize};
use type_a_pairing::{self as type_a, TypeA};

use super::sets::{Boxed, Kind, Members, Scalar, Scalars, Set, Value, boxed, fitted, moved, open};
use crate::Zeroizing;

pub(super) struct Curve {
    pub(super) name: &'static str,
    pub(super) is_symmetric: bool,
    /// By the number of each group.
    pub(super) sets: [&'static dyn Set; 4],
    pub(super) reduce: fn(&[u8]) -> Boxed,
    /// For G1 and G2. `prepare` and `product` take the results.
    pub(super) to_affine: [fn(&Value) -> Boxed; 2],
    pub(super) prepare: fn(&Value) -> Boxed,
    pub(super) product: fn(&[(&Value, Right<'_>)]) -> Boxed,
}

pub(super) enum Right<'a> {
    Point(&'a Value),
    Lines(&'a Value),
}

/// Short runs of the tests keep the curves that the schemes compile anyway.
pub(super) static CURVES: &[Curve] = &[
    curve::<bn_pairing::Bn462>("bn462"),
    curve::<bn_pairing::Bls12_381>("bls12-381"),
    curve::<bn_pairing::Bn254>("bn254"),
    #[cfg(not(short_tests))]
    curve::<bn_pairing::Bn254a>("bn254a"),
    #[cfg(not(short_tests))]
    curve::<bn_pairing::AltBn128>("alt-bn128"),
    #[cfg(not(short_tests))]
    curve::<bn_pairing::Bn256>("bn256"),
    #[cfg(not(short_tests))]
    curve::<bn_pairing::Bn446>("bn446"),
    #[cfg(not(short_tests))]
    curve::<bn_pairing::Bn638>("bn638"),
    curve::<TypeA>("type-a"),
];

const fn curve<E: Engine>(name: &'static str) -> Curve {
    Curve {
        name,
        is_symmetric: E::IS_SYMMETRIC,
        sets: [
            &Scalars::<E>(PhantomData),
            &Members::<E::First>(PhantomData),
            &Members::<E::Second>(PhantomData),
            &Members::<E::Target>(PhantomData),
        ],
        reduce: |bytes| boxed(E::reduce(bytes)),
        to_affine: [
            |point| boxed(open::<E::G1>(point).to_affine()),
            |point| boxed(open::<E::G2>(point).to_affine()),
        ],
        prepare: |point| Box::new(E::G2Prepared::from(*open::<E::G2Affine>(point))),
        product: product::<E>,
    }
}

fn product<E: Engine>(pairs: &[(&Value, Right<'_>)]) -> Boxed {
    let (mut plain, mut prepared) = (Zeroizing::new(Vec::with_capacity(pairs.len())), Vec::new());
    for (first, second) in pairs {
        let first = open::<E::G1Affine>(*first);
        match *second {
            Right::Point(point) => plain.push((*first, *open::<E::G2Affine>(point))),
            Right::Lines(lines) => {
                prepared.push((first, lines.downcast_ref().expect("its curve made them")))
            }
        }
    }
    boxed(E::product(&plain, &prepared))
}

pub(super) trait Engine: pairing_identity::Curve<G2Prepared: Send + Sync + 'static> {
    const IS_SYMMETRIC: bool;
    type First: Kind<Member = Self::G1>;
    type Second: Kind<Member = Self::G2>;
    type Target: Kind<Member = Self::Gt>;

    fn hash_scalar(tag: &[u8], message: &[u8]) -> Self::Fr;
}

impl<C: Parameters> Engine for Bn<C> {
    const IS_SYMMETRIC: bool = false;
    type First = Of<Self, 1>;
    type Second = Of<Self, 2>;
    type Target = Of<Self, 3>;

    fn hash_scalar(tag: &[u8], message: &[u8]) -> Self::Fr {
        Self::hash_to_scalar(tag, message)
    }
}

impl Engine for TypeA {
    const IS_SYMMETRIC: bool = true;
    type First = Of<Self, 1>;
    type Second = Of<Self, 1>;
    type Target = Of<Self, 3>;

    fn hash_scalar(tag: &[u8], message: &[u8]) -> Self::Fr {
        Self::hash_to_scalar(tag, message)
    }
}

/// The group with this number.
pub(super) struct Of<E, const GROUP: u8>(PhantomData<E>);

/// The methods of a [`Kind`] of points that do with bytes.
macro_rules! points {
    ($hash:expr) => {
        fn hash(tag: &[u8], message: &[u8]) -> Option<Self::Member> {
            Some($hash(tag, message))
        }

        fn decode(bytes: &[u8]) -> Option<Self::Member> {
            let affine: <Self::Member as Points>::Affine = match fitted(bytes) {
                Some(repr) => GroupEncoding::from_bytes(&repr),
                None => UncompressedEncoding::from_uncompressed(&fitted(bytes)?),
            }
            .into_option()?;
            Some(affine.to_curve())
        }

        fn encode(point: &Self::Member, compressed: bool) -> Zeroizing<Vec<u8>> {
            match Zeroizing::new(point.to_affine()) {
                affine if compressed => moved(affine.to_bytes()),
                affine => moved(affine.to_uncompressed()),
            }
        }
    };
}

/// The same for GT.
macro_rules! target {
    () => {
        fn hash(_: &[u8], _: &[u8]) -> Option<Self::Member> {
            None
        }

        fn decode(bytes: &[u8]) -> Option<Self::Member> {
            Self::Member::from_bytes(&fitted(bytes)?).into_option()
        }

        fn encode(member: &Self::Member, _: bool) -> Zeroizing<Vec<u8>> {
            moved(member.to_bytes())
        }
    };
}

macro_rules! with_combs {
    ($($number:literal $member:ident: $bytes:item)*) => {$(
        impl<C: Parameters> Kind for Of<Bn<C>, $number> {
            type Member = <Bn<C> as Groups>::$member;
            type Table = FixedBase<Self::Member>;

            $bytes

            fn table(base: &Self::Member) -> Self::Table {
                FixedBase::new(base, TableSize::LARGE)
            }

            fn multiple(table: &Self::Table, scalar: &Scalar<Self>) -> Self::Member {
                table.mul(scalar)
            }

            fn sum(terms: &[(Self::Member, Scalar<Self>)], is_public: bool) -> Self::Member {
                if is_public {
                    return Multiply::sum_of_products_vartime(terms);
                }
                terms.chunks(JOINT_TERMS).map(Multiply::sum_of_products).sum()
            }
        }
    )*};
}

/// The secret terms that share their doublings. Each has a table, so more would only take memory.
const JOINT_TERMS: usize = 16;

with_combs! {
    1 G1: points!(Bn::<C>::hash_to_g1);
    2 G2: points!(Bn::<C>::hash_to_g2);
    3 Gt: target!();
}

impl Kind for Of<TypeA, 1> {
    type Member = type_a::Jacobian;
    type Table = type_a::FixedBase;

    points!(type_a::Jacobian::hash);

    fn table(base: &Self::Member) -> Self::Table {
        type_a::FixedBase::new(base)
    }

    fn multiple(table: &Self::Table, scalar: &Scalar<Self>) -> Self::Member {
        table.mul(scalar)
    }
}

impl Kind for Of<TypeA, 3> {
    type Member = type_a::Gt;
    type Table = Zeroizing<type_a::Gt>;

    target!();

    fn table(base: &Self::Member) -> Self::Table {
        Zeroizing::new(*base)
    }

    fn multiple(table: &Self::Table, scalar: &Scalar<Self>) -> Self::Member {
        **table * scalar
    }
}
