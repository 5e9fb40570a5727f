//! Miller loops for a layout that spreads one computation across lanes.
//!
//! The formulas are those of [`lines`](crate::lines). A step takes its independent products at once:
//! a doubling in two rounds, and an addition in four.

use core::marker::PhantomData;

use bn_curve::internal::{Equation, Parameters, Twist, twisted_frobenius};
use bn_field::internal::{Element, Form, MixTerm, Quadratic, Small, Spread};
use group::CurveAffine;
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroize;

use crate::engine::{P, Q};
use crate::lines::Step;

const PLUS: Small = Small::ONE;
const MINUS: Small = Small::MINUS_ONE;
/// Fills a row that has fewer terms than others.
const NONE: (u64, Small) = (0, Small::real(0));

/// The running point T, and the point Q that is added to it.
pub(crate) struct SpreadWalk<C: Parameters, L: Spread<C::Fp2>> {
    /// X, Y, Z, X, Y.
    t: L::Wide,
    /// x, y.
    q: L::Wide,
    /// What the three coefficients of each line are multiplied by, in lanes that would be idle.
    factors: L::Wide,
    curve: PhantomData<C>,
}

impl<C: Parameters, L: Spread<C::Fp2>> SpreadWalk<C, L> {
    /// The generator stands in for the identity, whose lines are masked anyway. The identity's
    /// walk would be nearly all zeros, and Zen 5 runs the same instructions 0.5% faster on those.
    #[inline(never)]
    pub fn new(q: &Q<C>, factors: &[C::Fp2; 3]) -> Self {
        let q = Q::<C>::conditional_select(q, &Q::<C>::generator(), q.is_identity());
        let q = L::Wide::gather(q.coordinates(), |value| value);
        let start = if C::Z_IS_NEGATIVE { Self::minus(&q) } else { q };
        Self {
            t: L::permute(&start, &Element::ONE, &[0, 1, 8, 0, 1, 0, 0, 0]),
            q,
            factors: L::Wide::gather(factors, |value| value),
            curve: PhantomData,
        }
    }

    fn minus(q: &L::Wide) -> L::Wide {
        L::mix(
            q,
            q,
            const { &MixTerm::table(&[[(0, PLUS)], [(1, MINUS)]]) },
        )
    }

    /// Shows `receive` the line times the factors, in the first three lanes.
    #[inline(always)]
    pub fn take(&mut self, step: Step, receive: impl FnOnce(&L::Wide)) {
        let (last, point) = match step {
            Step::Double => (&self.tangent(), const { &Self::point(Small::real(-3)) }),
            _ => (&self.add(step), const { &Self::point(MINUS) }),
        };
        Self::assign(&mut self.t, last, point);
        receive(last);
    }

    /// On its own, so that the result is written in place.
    #[inline(never)]
    fn assign(t: &mut L::Wide, last: &L::Wide, point: &[MixTerm; 2]) {
        *t = L::mix(last, last, point);
    }

    #[inline(never)]
    fn add(&mut self, step: Step) -> L::Wide {
        let addend = match step {
            Step::Subtract => Self::minus(&self.q),
            Step::AddImage => self.next_image(),
            _ => self.q,
        };
        self.chord(&addend)
    }

    /// Returns psi(Q), and makes Q its negative.
    #[inline(never)]
    fn next_image(&mut self) -> L::Wide {
        let [x, y] = &twisted_frobenius(&self.q, &self.q);
        let image = L::permute(x, y, &[0, 9, 0, 0, 0, 0, 0, 0]);
        self.q = Self::minus(&image);
        image
    }

    /// T, from a step's last products. After the line come X, two terms of Y, of which the second
    /// takes `factor`, and Z.
    const fn point(factor: Small) -> [MixTerm; 2] {
        let (x, y) = ([(3, PLUS), NONE], [(4, PLUS), (5, factor)]);
        MixTerm::table(&[x, y, [(6, PLUS), NONE], x, y])
    }

    #[inline(never)]
    fn tangent(&self) -> L::Wide {
        let t = &self.t;
        // X^2, Y^2, Z^2, XY, YZ
        let products = &t.mul(&L::permute(t, t, &[0, 1, 2, 1, 2, 0, 0, 0]));
        let large = Twist::<C, L::Wide>::large_factor(products);
        let terms = const {
            let (b, yy, zz) = (Twist::<C, L::Wide>::B, (1, PLUS), 8 + 2);
            &MixTerm::table(&[
                [(4, Small::real(2)), NONE],
                [(0, Small::real(3)), NONE],
                [yy, (zz, b.times(-3))],
                [yy, (zz, b.times(-9))],
                [yy, (zz, b.times(9))],
                [NONE, (zz, b.times(6))],
                [(1, Small::real(4)), NONE],
                [(3, Small::real(2)), NONE],
            ])
        };
        // The line; Y^2 - 9bZ^2, Y^2 + 9bZ^2, 6bZ^2, 4Y^2 and 2XY
        let left = &L::mix(products, large.as_ref().unwrap_or(products), terms);
        left.mul(&L::permute(left, &self.factors, &[8, 9, 10, 7, 4, 5, 0, 0]))
    }

    #[inline(never)]
    fn chord(&self, q: &L::Wide) -> L::Wide {
        let t = &self.t;
        let terms = const {
            &MixTerm::table(&[
                [(0, PLUS), (8, MINUS)],
                [(1, PLUS), (9, MINUS)],
                [(0, PLUS), NONE],
                [(1, PLUS), NONE],
                [(2, PLUS), NONE],
            ])
        };
        // run, rise, X, Y, Z
        let u = &L::mix(t, &q.mul(&L::permute(t, t, &[2; 8])), terms);
        // run^2, rise^2, rise x2, run y2
        let v = &Self::products(u, [0, 1, 1, 0], [u, q], [0, 1, 8, 9]);
        // run^3, g = X run^2, Z rise^2
        let w = &Self::products(u, [0, 2, 4, 0], [v, v], [0, 0, 1, 0]);
        // The line; run, rise, Y and Z
        let left = const {
            let (run, rise) = ([(0, PLUS), NONE], [(1, PLUS), NONE]);
            let (y, z) = ([(3, PLUS), NONE], [(4, PLUS), NONE]);
            &MixTerm::table(&[run, rise, [(10, PLUS), (11, MINUS)], run, rise, y, z])
        };
        // The factors; h, g - h, and run^3 twice
        let right = const {
            &MixTerm::table(&[
                [(8, PLUS), NONE, NONE],
                [(9, PLUS), NONE, NONE],
                [(10, PLUS), NONE, NONE],
                [(0, PLUS), (1, Small::real(-2)), (2, PLUS)],
                [(0, MINUS), (1, Small::real(3)), (2, MINUS)],
                [(0, PLUS), NONE, NONE],
                [(0, PLUS), NONE, NONE],
            ])
        };
        L::mix(u, v, left).mul(&L::mix(w, &self.factors, right))
    }

    /// The products of the lanes `left` of `a` with the sources `right` in `b` and `c`.
    #[inline(never)]
    fn products(a: &L::Wide, left: [u64; 4], [b, c]: [&L::Wide; 2], right: [u64; 4]) -> L::Wide {
        let [left, right] = &[left, right].map(|four| core::array::from_fn(|i| four[i % 4]));
        L::permute(a, a, left).mul(&L::permute(b, c, right))
    }
}

impl<C: Parameters, L: Spread<C::Fp2>> Drop for SpreadWalk<C, L> {
    fn drop(&mut self) {
        self.t.zeroize();
        self.q.zeroize();
        self.factors.zeroize();
    }
}

/// One pairing of a product. If `trivial`, its lines are masked to 1 or w^3.
pub(crate) struct SpreadPair<C: Parameters, L: Spread<C::Fp2>> {
    walk: SpreadWalk<C, L>,
    trivial: Choice,
}

impl<C: Parameters, L: Spread<C::Fp2>> SpreadPair<C, L> {
    pub fn new((p, q): &(P<C>, Q<C>)) -> Self {
        let [x, y] = p.coordinates();
        let real = |value| Quadratic::new(value, &Element::ZERO);
        Self {
            walk: SpreadWalk::new(q, &[real(y), real(&x.neg()), Element::ONE]),
            trivial: p.is_identity() | q.is_identity(),
        }
    }

    /// Takes a step, and multiplies `f` by the value of its line.
    #[inline(never)]
    pub fn take(&mut self, step: Step, f: &mut L) {
        let one = &L::permute(&Element::ZERO, &Element::ONE, &[8, 0, 0, 0, 0, 0, 0, 0]);
        self.walk.take(step, |line| {
            *f = f.mul_sparse_lanes(&line.select(one, self.trivial.into()));
        });
    }
}
