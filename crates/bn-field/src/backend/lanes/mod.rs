//! The `ifma` back end: eight independent elements in the lanes of AVX-512 registers.
//!
//! It is not a stored form. A whole operation converts its inputs, runs the generic formulas on
//! [`Lanes`], and converts its results. Every value is in [0, 2p), so weights do not matter.

mod dispatch;
mod kernels;
#[cfg(test)]
mod tests;
mod vector;

use core::array::from_fn;
use core::marker::PhantomData;

pub(crate) use dispatch::has_kernels;
pub(super) use dispatch::ifma_runs;
pub use dispatch::{LaneMode, lanes_are_on, set_lane_mode};
use subtle::Choice;
use zeroize::Zeroize;

use self::kernels::{Constants, Limbs, from_limbs, to_limbs};
use self::vector::{WIDTH, Words};
use super::{Value, mask, mask_if_equal};
use crate::element::{Element, Quadratic, Small, batch_invert};
use crate::int::Int;
use crate::modulus::Modulus;

pub const LANES: usize = 8;

/// The number of 52-bit limbs. It takes the place of the limb width among the parameters of a
/// `Value`, whose full words have no use for one.
pub const fn limb_width(bits: usize) -> usize {
    (bits + 4).div_ceil(WIDTH)
}

/// An element that can go into lanes.
pub trait Spread: Element<Mask = Choice> {
    /// Bit i of its mask stands for lane i.
    type Lanes: Shuffle<Mask = LaneMask>;

    fn gather(values: [&Self; LANES]) -> Self::Lanes;

    fn scatter(lanes: &Self::Lanes) -> [Self; LANES];

    /// `self` in every lane, times a fixed nonzero element of Fp, which spares a product.
    fn splat_scaled(&self) -> Self::Lanes;

    fn splat(&self) -> Self::Lanes {
        Self::gather([self; LANES])
    }
}

/// What only lanes can do.
pub trait Shuffle: Element {
    /// Lane i is lane `sources[i]` of `self` followed by `other`. The sources are public.
    fn permute(&self, other: &Self, sources: &[u64; LANES]) -> Self;

    /// The power p: the conjugate in Fp2, and the element itself in Fp.
    fn frobenius(&self) -> Self;
}

#[derive(Clone, Copy, Debug)]
pub struct LaneMask(pub u8);

impl From<Choice> for LaneMask {
    fn from(choice: Choice) -> Self {
        Self(mask(choice) as u8)
    }
}

impl core::ops::Not for LaneMask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

crate::operator!([] BitAnd::bitand, |a: LaneMask, b: LaneMask| -> LaneMask { LaneMask(a.0 & b.0) });
crate::operator!([] BitOr::bitor, |a: LaneMask, b: LaneMask| -> LaneMask { LaneMask(a.0 | b.0) });

/// Eight elements of Fp (`D` = 1) or Fp2 (`D` = 2), whose stored form has `N` words.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<M, const N: usize, const L: usize, const D: usize>(Limbs<L, D>, PhantomData<M>);

impl<M: Modulus, const N: usize, const L: usize, const D: usize> Lanes<M, N, L, D> {
    const CONSTANTS: &'static Constants<L> = &Constants::new::<M>();
    const R: Int = Int::ONE.shl_div_vartime(WIDTH * L, &M::P).1;

    /// From coefficients in [0, p), at compile time.
    pub const fn constant(coefficients: &[Int; D]) -> Self {
        let mut limbs = [[Words([0; LANES]); L]; D];
        let mut d = 0;
        while d < D {
            let number = to_limbs::<L>(&M::RING.mul(&coefficients[d], &Lanes::<M, N, L, 1>::R).0);
            let mut i = 0;
            while i < L {
                limbs[d][i] = Words([number[i]; LANES]);
                i += 1;
            }
            d += 1;
        }
        Self(limbs, PhantomData)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wrap(limbs: Limbs<L, D>) -> Self {
        Self(limbs, PhantomData)
    }

    /// The product coefficient by coefficient.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_coefficients(&self, other: &Self) -> Self {
        Self::wrap(dispatch::dot(
            Self::CONSTANTS,
            &[[&self.0, &other.0]],
            false,
        ))
    }

    /// The stored form's R over this one's, and its inverse.
    const RATIOS: [Int; 2] = {
        let (words, limbs) = (64 * N, WIDTH * L);
        let exponent = Int::new(words.abs_diff(limbs) as i64);
        let (up, down) = (
            M::RING.pow(&Int::new(2), &exponent),
            M::RING.pow(&M::RING.half(), &exponent),
        );
        if words > limbs {
            [up, down]
        } else {
            [down, up]
        }
    };
}

impl<M: Modulus, const N: usize, const L: usize, const D: usize> Spread for Value<M, N, L, D> {
    type Lanes = Lanes<M, N, L, D>;

    fn gather(values: [&Self; LANES]) -> Self::Lanes {
        let mut raw = Self::Lanes::ZERO;
        for (lane, value) in values.iter().enumerate() {
            for (limbs, words) in raw.0.iter_mut().zip(value.words()) {
                for (limb, part) in limbs.iter_mut().zip(to_limbs::<L>(words)) {
                    limb.0[lane] = part;
                }
            }
        }
        raw.mul_coefficients(const { &Lanes::constant(&[Lanes::<M, N, L, 1>::RATIOS[1]; D]) })
    }

    fn scatter(lanes: &Self::Lanes) -> [Self; LANES] {
        let raw = &lanes
            .mul_coefficients(const { &Lanes::constant(&[Lanes::<M, N, L, 1>::RATIOS[0]; D]) });
        from_fn(|lane| {
            Self::from_words(from_fn(|d| {
                let value = from_limbs(raw.0[d].iter().map(|limb| limb.0[lane]))
                    .sub(&M::P)
                    .lift(&M::P);
                from_fn(|i| value.0[i])
            }))
        })
    }

    #[inline]
    fn splat_scaled(&self) -> Self::Lanes {
        Lanes::wrap(dispatch::splat(
            &self.words().each_ref().map(|words| to_limbs(words)),
        ))
    }
}

impl<M: Modulus, const N: usize, const L: usize, const D: usize> Shuffle for Lanes<M, N, L, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn permute(&self, other: &Self, sources: &[u64; LANES]) -> Self {
        Self::wrap(dispatch::permute(&self.0, &other.0, sources))
    }

    fn frobenius(&self) -> Self {
        let mut image = self.neg();
        image.0[0] = self.0[0];
        image
    }
}

impl<M, const N: usize, const L: usize, const D: usize> Zeroize for Lanes<M, N, L, D> {
    fn zeroize(&mut self) {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .for_each(|words| words.0.zeroize());
    }
}

impl<M: Modulus, const N: usize, const L: usize, const D: usize> Element for Lanes<M, N, L, D> {
    type Mask = LaneMask;

    const ZERO: Self = Self([[Words([0; LANES]); L]; D], PhantomData);
    const ONE: Self = {
        let mut coefficients = [Int::ZERO; D];
        coefficients[0] = Int::ONE;
        Self::constant(&coefficients)
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_lazy(&self, other: &Self) -> Self {
        Self::wrap(dispatch::add_or_sub(Self::CONSTANTS, &self.0, &other.0, 0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_lazy(&self, other: &Self) -> Self {
        Self::wrap(dispatch::add_or_sub(Self::CONSTANTS, &self.0, &other.0, !0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&self, other: &Self) -> Self {
        self.add_lazy(other)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neg(&self) -> Self {
        self.neg_if(LaneMask(!0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neg_if(&self, negate: LaneMask) -> Self {
        Self::wrap(dispatch::add_or_sub(
            Self::CONSTANTS,
            const { &Self::ZERO.0 },
            &self.0,
            negate.0,
        ))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn combine<const T: usize>(terms: [(&Self, Small); T]) -> Self {
        Self::wrap(dispatch::combine(
            Self::CONSTANTS,
            &terms.map(|(value, factor)| (&value.0, factor)),
        ))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dot<const T: usize>(terms: [[&Self; 2]; T]) -> Self {
        Self::wrap(dispatch::dot(
            Self::CONSTANTS,
            &terms.map(|[a, b]| [&a.0, &b.0]),
            true,
        ))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(&self) -> Self {
        self.mul(self)
    }

    /// The lanes share one inversion, which is not done in lanes.
    fn invert(&self) -> Self {
        let mut values = Value::scatter(self);
        batch_invert(&mut values, &mut [Value::ZERO; LANES]);
        Value::gather(values.each_ref()).select(&Self::ZERO, self.is_zero())
    }

    fn is_zero(&self) -> LaneMask {
        LaneMask(dispatch::is_zero(Self::CONSTANTS, &self.0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(&self, other: &Self, take_other: LaneMask) -> Self {
        Self::wrap(dispatch::select(&self.0, &other.0, take_other.0))
    }

    fn lookup<const K: usize>(table: &[[Self; K]], index: u32) -> [Self; K] {
        from_fn(|part| {
            (0..)
                .zip(table)
                .fold(Self::ZERO, |found, (position, entry)| {
                    found.select(&entry[part], LaneMask(mask_if_equal(position, index) as u8))
                })
        })
    }
}

impl<M: Modulus, const N: usize, const L: usize> Quadratic for Lanes<M, N, L, 2> {
    type Base = Lanes<M, N, L, 1>;

    const NONRESIDUE: i32 = M::NONRESIDUE;

    fn new(re: &Self::Base, im: &Self::Base) -> Self {
        Self::wrap([re.0[0], im.0[0]])
    }

    fn parts(&self) -> [Self::Base; 2] {
        self.0.map(|part| Lanes::wrap([part]))
    }

    fn conjugate(&self) -> Self {
        self.frobenius()
    }

    fn scale(&self, factor: &Self::Base) -> Self {
        self.mul_coefficients(&Self::new(factor, factor))
    }

    fn mul_parts(&self, other: &Self) -> Self {
        self.mul_coefficients(other)
    }
}
