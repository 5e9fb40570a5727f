//! The target group.

use core::fmt;
use core::marker::PhantomData;

use bn_curve::internal::{
    Job, Ladder, Lattice, Parameters, Second, Subgroup, multiply, random_element,
};
use bn_field::internal::{
    Bytes, Coordinate, Element, Fp12, MAX_BYTES, Scalar as Fr, ScalarModulus, StoredTower,
    as_arrays,
};
use bn_field::{
    by_encoding, equality, fold, negation, operator, scalar_first, scalar_multiplication,
};
use group::prime::PrimeGroup;
use group::{CurveAffine, Group, GroupEncoding};
use pairing::Engine;
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::Zeroize;

use crate::Bn;
use crate::powers::{OnPowers, TracePower};

/// An element of the target group, written additively as `group` asks: `+` multiplies in Fp12 and
/// `*` raises to a power. All its operators are constant-time.
#[derive(Clone, Copy)]
pub struct Gt<C: Parameters>(pub(crate) Fp12<C::Fp2>);

impl<C: Parameters> Gt<C> {
    /// Decodes any element of Fp12, and tells whether the encoding is canonical.
    fn decode(bytes: &[u8]) -> (Self, Choice) {
        let mut canonical = Choice::from(1);
        let mut element = Self::identity();
        for (coefficient, bytes) in element.0.0.iter_mut().zip(bytes.chunks(C::Fp2::LENGTH)) {
            let (value, valid) = C::Fp2::read(bytes);
            (*coefficient, canonical) = (value, canonical & valid);
        }
        (element, canonical)
    }

    /// Whether the element is in GT, as every one is unless it came from `from_bytes_unchecked`.
    ///
    /// It must be nonzero, cyclotomic (f^(p^4) f = f^(p^2)) and of order r (f^p = f^(t - 1), for the
    /// curve's trace t).
    pub fn is_in_subgroup(&self) -> Choice {
        let f = &self.0;
        let image = f.frobenius_squared();
        let cyclotomic = image.frobenius_squared().mul(f).equals(&image);
        let of_order_r = Self(f.frobenius()).ct_eq(&C::Fp2::run(TracePower(self)));
        !f.equals(&Fp12([C::Fp2::ZERO; 6])) & cyclotomic & of_order_r
    }
}

impl<C: Parameters> Group for Gt<C> {
    type Scalar = C::Fr;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        random_element(rng)
    }

    fn identity() -> Self {
        Self(Fp12::ONE)
    }

    /// The pairing of the generators of G1 and G2, which each call computes.
    fn generator() -> Self {
        Bn::<C>::pairing(&CurveAffine::generator(), &CurveAffine::generator())
    }

    fn is_identity(&self) -> Choice {
        self.ct_eq(&Self::identity())
    }

    #[inline]
    fn double(&self) -> Self {
        Self(self.0.cyclotomic_square())
    }
}

/// Twelve big-endian integers: entry 6i + 2j + k is the coefficient of w^i v^j u^k.
/// `from_bytes_unchecked` leaves out the membership test.
impl<C: Parameters> GroupEncoding for Gt<C> {
    type Repr = Bytes<C::Fp, { 12 * MAX_BYTES }>;

    fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
        let (element, canonical) = Self::decode(bytes.as_ref());
        CtOption::new(element, canonical & element.is_in_subgroup())
    }

    fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
        let (element, canonical) = Self::decode(bytes.as_ref());
        CtOption::new(element, canonical)
    }

    fn to_bytes(&self) -> Self::Repr {
        let mut bytes = Self::Repr::default();
        for (coefficient, bytes) in self
            .0
            .0
            .iter()
            .zip(bytes.as_mut().chunks_mut(C::Fp2::LENGTH))
        {
            coefficient.write(bytes);
        }
        bytes
    }
}

impl<C: Parameters> PrimeGroup for Gt<C> {}

/// For BLS12-381 alone, whose `to_repr` is little-endian. `group::Wnaf` is not constant-time.
#[cfg(feature = "alloc")]
impl group::WnafGroup for Gt<bn_curve::Bls12_381> {
    fn recommended_wnaf_for_num_scalars(count: usize) -> usize {
        bn_curve::G1::<bn_curve::Bls12_381>::recommended_wnaf_for_num_scalars(count)
    }
}

impl<C: Parameters> Ladder for Gt<C> {
    type Entry = Self;

    const LATTICE: &'static Lattice = Second::<C, Bn<C>>::LATTICE;
    const BLANK: Self = Self(Fp12::ONE);

    /// Not a member of the group, since the generator costs a pairing. Any dense value will do.
    fn stand_in() -> Self {
        let [x, y] = Second::<C, Bn<C>>::GENERATOR;
        Self(Fp12([x, y, x, y, x, y]))
    }

    fn run<J: Job<Self>>(job: J) -> J::Output {
        C::Fp2::run(OnPowers::<C, J>(job, PhantomData))
    }

    fn to_entries(elements: &[Self], entries: &mut [Self]) {
        entries.copy_from_slice(elements);
    }

    fn entry_endomorphism(entry: &Self) -> Self {
        Self(entry.0.frobenius())
    }

    fn entry(table: &[Self], index: u32, negate: Choice) -> Self {
        let mut found = Fp12(C::Fp2::lookup(as_arrays(table, |entry| &entry.0.0), index));
        found.conjugate_if(negate);
        Self(found)
    }
}

impl<C: Parameters> Default for Gt<C> {
    fn default() -> Self {
        Self::identity()
    }
}

/// Leaves the identity.
impl<C: Parameters> Zeroize for Gt<C> {
    fn zeroize(&mut self) {
        self.0.wipe();
    }
}

impl<C: Parameters> ConditionallySelectable for Gt<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(a.0.select(&b.0, choice))
    }
}

impl<C: Parameters> fmt::Debug for Gt<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Gt").field(&self.to_bytes()).finish()
    }
}

equality!([C: Parameters] |a: Gt<C>, b| a.0.equals(&b.0));
negation!([C: Parameters] |a: Gt<C>| Gt(a.0.conjugate()));
operator!([C: Parameters] Add::add, assign AddAssign::add_assign, |a: Gt<C>, b: Gt<C>| Gt(a.0.mul(&b.0)));
operator!([C: Parameters] Sub::sub, assign SubAssign::sub_assign, |a: Gt<C>, b: Gt<C>| a + -b);
scalar_multiplication!([C: Parameters] assign |a: Gt<C>, k: C::Fr| multiply(a, k));
fold!([C: Parameters] Sum::sum for Gt<C>, Self::identity(), +);
scalar_first!([M: ScalarModulus, const N: usize, const W: usize, C: Parameters<Fr = Fr<M, N, W>>]
    Fr<M, N, W>, Gt<C> => Gt<C>);
by_encoding!([C: Parameters] Gt<C>, "an element of GT", Self::to_bytes, Self::from_bytes);
