//! Square roots, in constant time.

#[cfg(all(target_arch = "x86_64", not(bn_backend = "u32")))]
use crate::backend::lanes::{LANES, Spread, has_kernels, lanes_are_on};
use crate::backend::{Fp, Fp2};
use crate::element::{Element, Quadratic, Small};
use crate::int::Int;
use crate::modulus::Modulus;
use crate::prime::Prime;

/// `base`^`exponent` for a public, positive exponent, by sliding windows of five bits.
fn pow<F: Element>(base: &F, exponent: &Int, mul: impl Fn(&F, &F) -> F) -> F {
    const WINDOW: usize = 5;
    let square = mul(base, base);
    let mut odd_powers = [*base; 1 << (WINDOW - 1)];
    for i in 1..odd_powers.len() {
        odd_powers[i] = mul(&odd_powers[i - 1], &square);
    }
    // Takes the window at the top of the `remaining` bits, less its trailing zeros.
    let window = |remaining: usize| {
        let length = WINDOW.min(remaining);
        let bits = exponent.bits(remaining - length, length) as usize;
        let zeros = bits.trailing_zeros() as usize;
        (&odd_powers[bits >> (zeros + 1)], length - zeros)
    };
    let mut remaining = exponent.bit_length_vartime();
    let (first, length) = window(remaining);
    let mut power = *first;
    remaining -= length;
    while remaining > 0 {
        if exponent.bits(remaining - 1, 1) == 0 {
            power = mul(&power, &power);
            remaining -= 1;
        } else {
            let (factor, length) = window(remaining);
            for _ in 0..length {
                power = mul(&power, &power);
            }
            power = mul(&power, factor);
            remaining -= length;
        }
    }
    power
}

/// (q - 1)/2 for the odd part q of p - 1, which is (p - 3)/4 if p is 3 mod 4.
const fn exponent<M: Modulus>() -> Int {
    M::P.shr(M::TWO_ADICITY + 1)
}

/// y with x y^2 = 1 if `x` is a square, and with x y^2 = 1/u^2 if not; zero for zero.
///
/// For u^2 = -1 this is one power. Otherwise Tonelli and Shanks' corrections follow, each made or
/// not by mask.
pub(crate) fn inverse_root<M: Modulus, const N: usize, const W: usize>(
    x: &Fp<M, N, W>,
) -> Fp<M, N, W> {
    let mut y = pow(x, const { &exponent::<M>() }, Fp::mul);
    if const { M::NONRESIDUE == -1 } {
        return y;
    }
    let is_one_after = |value: &Fp<M, N, W>, squarings: usize| {
        (0..squarings)
            .fold(*value, |value, _| value.square())
            .equals(&Fp::ONE)
    };
    // The same power of u^2, and a root of unity of order 2^S.
    let shift = const {
        // The compiler evaluates this even after the return above, and a power takes it long.
        match M::NONRESIDUE {
            -1 => Fp::ONE,
            u_squared => Fp::constant(&[M::RING.pow(&M::RING.small(u_squared), &exponent::<M>())]),
        }
    };
    let mut root = shift.square().times(Small::real(M::NONRESIDUE));

    // The error x y^2 is a 2^S-th root of unity, and a primitive one if x is no square.
    let mut error = y.square().mul(x);
    let no_square = !is_one_after(&error, M::TWO_ADICITY - 1);
    y = y.select(&y.mul(&shift), no_square);
    error = error.select(&error.mul(&root), no_square);
    for squarings in (0..M::TWO_ADICITY - 1).rev() {
        let correct = !is_one_after(&error, squarings);
        y = y.select(&y.mul(&root), correct);
        root = root.square();
        error = error.select(&error.mul(&root), correct);
    }
    y
}

pub(crate) fn sqrt<M: Modulus, const N: usize, const W: usize>(x: &Fp<M, N, W>) -> Fp<M, N, W> {
    inverse_root(x).mul(x)
}

/// Applies `root` to all values but a remainder of one, in lanes, and returns that remainder. Lanes
/// are used only if a root is one power.
#[cfg(all(target_arch = "x86_64", not(bn_backend = "u32")))]
fn in_lanes<M: Modulus, const L: usize, F: Spread>(
    values: &mut [F],
    root: impl Fn(&F::Lanes) -> F::Lanes,
) -> &mut [F] {
    if const { M::NONRESIDUE != -1 || !has_kernels(L) } || !lanes_are_on() {
        return values;
    }
    let (many, rest) = values.split_at_mut(values.len() - usize::from(values.len() % LANES == 1));
    for values in many.chunks_mut(LANES) {
        let lanes = F::gather(core::array::from_fn(|lane| {
            &values[lane.min(values.len() - 1)]
        }));
        values.copy_from_slice(&F::scatter(&root(&lanes))[..values.len()]);
    }
    rest
}

pub(crate) fn sqrt_each<M: Modulus, const N: usize, const W: usize>(values: &mut [Fp<M, N, W>]) {
    let exponent = const { &exponent::<M>() };
    #[cfg(all(target_arch = "x86_64", not(bn_backend = "u32")))]
    let values = in_lanes::<M, W, _>(values, |x| pow(x, exponent, Element::mul).mul(x));
    for values in values.chunks_mut(2) {
        match values {
            // Two roots share their power in the two lanes of Fp2, if that is all there is to do.
            [first, second] if M::NONRESIDUE == -1 => {
                let pair = Fp2::new(first, second);
                [*first, *second] = pow(&pair, exponent, Fp2::mul_parts)
                    .mul_parts(&pair)
                    .parts();
            }
            _ => values.iter_mut().for_each(|value| *value = sqrt(value)),
        }
    }
}

pub(crate) fn sqrt_each_complex<M: Modulus, const N: usize, const W: usize>(
    values: &mut [Fp2<M, N, W>],
) {
    #[cfg(all(target_arch = "x86_64", not(bn_backend = "u32")))]
    let values = in_lanes::<M, W, _>(values, |x| {
        sqrt_complex(x, &Fp::<M, N, W>::HALF.splat(), |x| {
            pow(x, const { &exponent::<M>() }, Element::mul)
        })
    });
    for value in values {
        *value = sqrt_complex(value, &Fp::HALF, inverse_root);
    }
}

/// The complex method. With t = (re + sqrt(norm))/2, the root is sqrt(t) + u im / (2 sqrt(t)). If t
/// is no square, then t/u^2 is the square of the imaginary part instead.
pub(crate) fn sqrt_complex<F: Quadratic>(
    x: &F,
    half: &F::Base,
    inverse_root: impl Fn(&F::Base) -> F::Base,
) -> F {
    let ([re, im], norm) = (x.parts(), x.norm());
    let t = re.add_lazy(&inverse_root(&norm).mul(&norm)).mul(half);
    // t is zero only if im is, and then the other root of the norm gives t = re.
    let t = t.select(&re, t.is_zero());
    let reciprocal = inverse_root(&t);
    let [root, other] = F::Base::mul2([&reciprocal, &t], [&reciprocal, &im.mul(half)]);
    let swapped = F::new(&other.times(Small::real(F::NONRESIDUE)), &root);
    swapped.select(&F::new(&root, &other), root.square().equals(&t))
}
