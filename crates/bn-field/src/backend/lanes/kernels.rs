//! Arithmetic on eight numbers at once, written once for the registers and their model.
//!
//! A number is `L` unsigned limbs of 52 bits, in Montgomery form with R = 2^(52 L) >= 16p. IFMA reads
//! only 52 bits of a factor, so every result is carried, and lies in [0, 2p).
//!
//! Nothing here uses closures or iterator adapters on vectors: they would not inherit the caller's
//! target features.
#![allow(clippy::needless_range_loop)]

use core::marker::PhantomData;

use super::vector::{Vector, WIDTH, Words};
use crate::element::Small;
use crate::int::Int;
use crate::modulus::Modulus;

/// The `D` coefficients of eight elements.
pub(super) type Limbs<const L: usize, const D: usize> = [[Words; L]; D];

const MAX_LIMBS: usize = 13;

/// Repeats the body for each index below `$count`, so that the columns stay in registers.
///
/// An `outer` one is a loop in debug builds, which then compile much faster.
macro_rules! unrolled {
    (outer $index:ident < $count:ident, $body:block) => {
        #[cfg(debug_assertions)]
        for $index in 0..$count $body
        #[cfg(not(debug_assertions))]
        unrolled!($index < $count, $body);
    };
    ($index:ident < $count:ident, $body:block) => {
        unrolled!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12);
    };
    (@ $index:ident, $count:ident, $body:block, $($value:literal)*) => {$(
        if const { $value < $count } {
            let $index: usize = $value;
            $body
        }
    )*};
}

/// The limbs of a non-negative integer.
pub(super) const fn to_limbs<const L: usize>(words: &[u64]) -> [u64; L] {
    let mut limbs = [0; L];
    let mut i = 0;
    while i < L {
        let (word, offset) = (WIDTH * i / 64, WIDTH * i % 64);
        if word < words.len() {
            limbs[i] = words[word] >> offset;
        }
        if offset > 64 - WIDTH && word + 1 < words.len() {
            limbs[i] |= words[word + 1] << (64 - offset);
        }
        limbs[i] &= (1 << WIDTH) - 1;
        i += 1;
    }
    limbs
}

/// A modulus as the kernels take it.
pub(super) struct Constants<const L: usize> {
    p: [u64; L],
    two_p: [u64; L],
    /// -1/p mod 2^64.
    negated_inverse: u64,
    nonresidue: i32,
    /// The top 30 bits of p, and 2^52 over them.
    divisor: u64,
    reciprocal: u64,
    /// How far above the second limb from the top those bits start.
    offset: usize,
}

impl<const L: usize> Constants<L> {
    pub const fn new<M: Modulus>() -> Self {
        assert!(M::BITS + 4 <= WIDTH * L);
        let divisor = M::P.bits(M::BITS - 30, 30) as u64;
        Self {
            p: to_limbs(&M::P.0),
            two_p: to_limbs(&M::P.add(&M::P).0),
            negated_inverse: M::RING.negated_inverse,
            nonresidue: M::NONRESIDUE,
            divisor,
            reciprocal: (1 << WIDTH) / divisor,
            offset: M::BITS - 30 - WIDTH * (L - 2),
        }
    }
}

pub(super) struct Kernels<V, const L: usize>(PhantomData<V>);

impl<V: Vector, const L: usize> Kernels<V, L> {
    #[inline(always)]
    fn load(limbs: &[Words; L]) -> [V; L] {
        let mut number = [V::splat(0); L];
        unrolled!(j < L, { number[j] = V::load(&limbs[j]) });
        number
    }

    #[inline(always)]
    fn store(number: [V; L]) -> [Words; L] {
        let mut limbs = [Words([0; 8]); L];
        unrolled!(j < L, { limbs[j] = number[j].store() });
        limbs
    }

    /// Carries signed limbs. The top one keeps the number's sign.
    #[inline(always)]
    fn carry(mut number: [V; L]) -> [V; L] {
        unrolled!(j < L, {
            if j + 1 < L {
                number[j + 1] = number[j + 1].add(number[j].shr(WIDTH));
                number[j] = number[j].low_bits();
            }
        });
        number
    }

    /// Of `high` and `high` - 2p, for `high` in [0, 4p) and not yet carried, the one in [0, 2p).
    #[inline(always)]
    fn fold(m: &Constants<L>, high: [V; L]) -> [V; L] {
        let mut low = high;
        unrolled!(j < L, { low[j] = high[j].sub(V::splat(m.two_p[j])) });
        let (mut low, high) = (Self::carry(low), Self::carry(high));
        let negative = low[L - 1].is_negative();
        unrolled!(j < L, { low[j] = low[j].select(high[j], negative) });
        low
    }

    /// `a` + `b` in the lanes where `subtract` is clear, and `a` - `b` elsewhere.
    #[inline(always)]
    pub fn add_or_sub<const D: usize>(
        m: &Constants<L>,
        a: &Limbs<L, D>,
        b: &Limbs<L, D>,
        subtract: u8,
    ) -> Limbs<L, D> {
        let mut result = *a;
        for d in 0..D {
            let (mut sum, b) = (Self::load(&a[d]), Self::load(&b[d]));
            unrolled!(j < L, {
                sum[j] = sum[j].add(b[j].select(V::splat(m.two_p[j]).sub(b[j]), subtract))
            });
            result[d] = Self::store(Self::fold(m, sum));
        }
        result
    }

    #[inline(always)]
    fn add_multiple(sum: &mut [V; L], a: &[Words; L], factor: i32) {
        let factor = V::splat(i64::from(factor) as u64);
        unrolled!(j < L, { sum[j] = sum[j].add(V::load(&a[j]).mul(factor)) });
    }

    /// Takes from `sum`, which is within ±1000p, the multiple of p that leaves about [p/2, 3p/2].
    ///
    /// The quotient comes from the bits of `sum` that face the top 30 of p.
    #[inline(always)]
    fn reduce_small(m: &Constants<L>, mut sum: [V; L]) -> [V; L] {
        const BIAS: u64 = 1024;
        let upper = sum[L - 1]
            .shl(WIDTH.saturating_sub(m.offset))
            .shr(m.offset.saturating_sub(WIDTH));
        let top = upper.add(sum[L - 2].shr(m.offset.min(63)));
        let top = top.add(V::splat(BIAS * m.divisor - m.divisor / 2));
        let quotient = V::splat(BIAS.wrapping_neg()).add_high_product(top, V::splat(m.reciprocal));
        unrolled!(j < L, {
            sum[j] = sum[j].sub(quotient.mul(V::splat(m.p[j])))
        });
        Self::carry(sum)
    }

    /// The sum of the values times their coefficients, whose sizes add up to at most 500.
    #[inline(always)]
    pub fn combine<const D: usize>(
        m: &Constants<L>,
        terms: &[(&Limbs<L, D>, Small)],
    ) -> Limbs<L, D> {
        let mut result = [[Words([0; 8]); L]; D];
        for d in 0..D {
            let mut sum = [V::splat(0); L];
            for &(value, Small { re, im }) in terms {
                Self::add_multiple(&mut sum, &value[d], re);
                if im != 0 {
                    Self::add_multiple(&mut sum, &value[D - 1 - d], [m.nonresidue * im, im][d]);
                }
            }
            result[d] = Self::store(Self::reduce_small(m, sum));
        }
        result
    }

    #[inline(always)]
    fn accumulate(columns: &mut [V; 2 * MAX_LIMBS], a: &[Words; L], b: &[V; L]) {
        unrolled!(outer i < L, {
            let limb = V::load(&a[i]);
            unrolled!(j < L, {
                columns[i + j] = columns[i + j].add_low_product(limb, b[j])
            });
            unrolled!(j < L, {
                columns[i + j + 1] = columns[i + j + 1].add_high_product(limb, b[j])
            });
        });
    }

    /// The columns over R, mod p, for a sum of `products` products of numbers up to 2p.
    ///
    /// That is below p + 4 `products` p^2 / R, which is below 4p for up to 12 products, and for up to
    /// 14 on every supported modulus.
    #[inline(always)]
    fn reduce(m: &Constants<L>, mut columns: [V; 2 * MAX_LIMBS], products: usize) -> [V; L] {
        let zero = V::splat(0);
        unrolled!(outer i < L, {
            let digit = zero.add_low_product(columns[i], V::splat(m.negated_inverse));
            unrolled!(j < L, {
                columns[i + j] = columns[i + j].add_low_product(digit, V::splat(m.p[j]))
            });
            unrolled!(j < L, {
                columns[i + j + 1] = columns[i + j + 1].add_high_product(digit, V::splat(m.p[j]))
            });
            columns[i + 1] = columns[i + 1].add(columns[i].shr(WIDTH));
        });
        let mut high = [zero; L];
        unrolled!(j < L, { high[j] = columns[L + j] });
        let below_2p = 4 * products as u64 * (m.p[L - 1] + 1) <= 1 << WIDTH;
        if below_2p {
            Self::carry(high)
        } else {
            Self::fold(m, high)
        }
    }

    /// u^2 `b`, in [0, 2p].
    #[inline(always)]
    fn times_nonresidue(m: &Constants<L>, b: &[Words; L]) -> [V; L] {
        let mut result = [V::splat(0); L];
        if m.nonresidue == -1 {
            unrolled!(j < L, {
                result[j] = V::splat(m.two_p[j]).sub(V::load(&b[j]))
            });
            return Self::carry(result);
        }
        Self::add_multiple(&mut result, b, m.nonresidue);
        Self::reduce_small(m, result)
    }

    /// The sum of the products over R: in Fp2 if `complex`, otherwise coefficient by coefficient.
    #[inline(always)]
    pub fn dot<const D: usize>(
        m: &Constants<L>,
        terms: &[[&Limbs<L, D>; 2]],
        complex: bool,
    ) -> Limbs<L, D> {
        let mut result = [[Words([0; 8]); L]; D];
        let parts = if D == 2 && complex { 2 } else { 1 };
        for d in 0..D {
            let mut columns = [V::splat(0); 2 * MAX_LIMBS];
            for [a, b] in terms {
                for part in 0..parts {
                    // In Fp2, a0 b0 + a1 (u^2 b1) and a0 b1 + a1 b0.
                    let (a, b) = match (parts, part, d) {
                        (1, ..) => (&a[d], Self::load(&b[d])),
                        (_, 0, _) => (&a[0], Self::load(&b[d])),
                        (_, _, 0) => (&a[D - 1], Self::times_nonresidue(m, &b[D - 1])),
                        _ => (&a[D - 1], Self::load(&b[0])),
                    };
                    Self::accumulate(&mut columns, a, &b);
                }
            }
            result[d] = Self::store(Self::reduce(m, columns, parts * terms.len()));
        }
        result
    }

    /// The lanes in which every coefficient is 0 or p.
    #[inline(always)]
    pub fn is_zero<const D: usize>(m: &Constants<L>, a: &Limbs<L, D>) -> u8 {
        let mut all = !0;
        for coefficient in a {
            let (mut zero, mut p) = (!0, !0);
            for j in 0..L {
                zero &= V::load(&coefficient[j]).equals(V::splat(0));
                p &= V::load(&coefficient[j]).equals(V::splat(m.p[j]));
            }
            all &= zero | p;
        }
        all
    }

    #[inline(always)]
    pub fn select<const D: usize>(a: &Limbs<L, D>, b: &Limbs<L, D>, take_b: u8) -> Limbs<L, D> {
        let mut result = *a;
        for d in 0..D {
            unrolled!(j < L, {
                result[d][j] = V::load(&a[d][j]).select(V::load(&b[d][j]), take_b).store()
            });
        }
        result
    }

    #[inline(always)]
    pub fn permute<const D: usize>(
        a: &Limbs<L, D>,
        b: &Limbs<L, D>,
        sources: &[u64; 8],
    ) -> Limbs<L, D> {
        let (mut result, sources) = (*a, V::load(&Words(*sources)));
        for d in 0..D {
            unrolled!(j < L, {
                result[d][j] = V::load(&a[d][j])
                    .permute(V::load(&b[d][j]), sources)
                    .store()
            });
        }
        result
    }

    /// The same limbs in every lane.
    #[inline(always)]
    pub fn splat<const D: usize>(limbs: &[[u64; L]; D]) -> Limbs<L, D> {
        let mut result = [[Words([0; 8]); L]; D];
        for d in 0..D {
            unrolled!(j < L, { result[d][j] = V::splat(limbs[d][j]).store() });
        }
        result
    }
}

/// The integer with these limbs.
pub(super) fn from_limbs(limbs: impl Iterator<Item = u64>) -> Int {
    let mut value = Int::ZERO;
    for (i, limb) in limbs.enumerate() {
        let wide = u128::from(limb) << (WIDTH * i % 64);
        value.0[WIDTH * i / 64] |= wide as u64;
        value.0[WIDTH * i / 64 + 1] |= (wide >> 64) as u64;
    }
    value
}
