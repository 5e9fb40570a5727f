//! Scalar multiplication, written once for G1, G2 and GT.

#[cfg(feature = "alloc")]
mod comb;
#[cfg(feature = "alloc")]
mod interface;
#[cfg(feature = "alloc")]
mod joint;
mod ladder;
mod lattice;
#[cfg(feature = "alloc")]
mod wnaf;

use bn_field::internal::ScalarField;
#[cfg(feature = "alloc")]
pub use comb::TableSize;
use ff::Field;
use group::Group;
#[cfg(feature = "alloc")]
pub use interface::{FixedBase, Multiply};
pub use ladder::{Digits, ENTRIES, multiply};
use lattice::PARTS;
pub use lattice::{Basis, Lattice};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable};
#[cfg(feature = "alloc")]
pub(crate) use wnaf::{parts_vartime, short_vartime};
use zeroize::{Zeroize, Zeroizing};

use crate::curves::Parameters;

/// Elements of a group in the form that a [`Job`] runs in: one for each lane. No operand is copied.
#[doc(hidden)]
pub trait Steps: Copy + Zeroize {
    /// The stored type.
    type Group: Ladder;

    /// How many independent elements this holds.
    const LANES: usize;

    /// Converts the `part` of each item. Spare lanes repeat the last.
    fn gather<'a, T>(items: &'a [T], part: impl Fn(&'a T) -> &'a Self::Group) -> Self;

    /// Writes each lane to its element.
    fn scatter(&self, elements: &mut [Self::Group]);

    /// The double.
    fn twice(&self) -> Self;

    /// The multiple by 2^`count`.
    fn doubled(&self, count: usize) -> Self {
        repeat(self, count, Self::twice)
    }

    /// The sum.
    fn plus(&self, other: &Self) -> Self;

    /// The negative.
    fn negated(&self) -> Self;

    /// Multiplies by the eigenvalue of the group's lattice.
    fn endomorphism(&self) -> Self;

    /// Multiplies by the square of that eigenvalue.
    fn endomorphism_twice(&self) -> Self {
        self.endomorphism().endomorphism()
    }

    /// Each lane's signed entry of `table`.
    fn lookup(table: &[Self], digits: Digits) -> Self;

    /// `entry`, plus `sum` if there is one.
    fn plus_entry(sum: Option<&Self>, entry: &<Self::Group as Ladder>::Entry) -> Self;

    /// The ladder's sum for `digits`, with `stride` doublings a step. The caller has shown that no
    /// addition meets the identity, or equal or opposite elements, unless the table is all identities.
    fn climb_without_exceptions(table: &[Self; ENTRIES], digits: &[Digits], stride: usize) -> Self {
        ladder::climb(Self::lookup(table, digits[0]), table, &digits[1..], stride)
    }

    /// The sum of the products by public scalars, by Pippenger's buckets, if the group has those.
    fn sum_in_buckets_vartime(
        _terms: &[(Self::Group, <Self::Group as Group>::Scalar)],
    ) -> Option<Self> {
        None
    }

    /// `element` in every lane.
    fn of(element: &Self::Group) -> Self {
        Self::gather(core::slice::from_ref(element), |element| element)
    }

    /// The element in the first lane.
    fn stored(&self) -> Self::Group {
        let mut element = [Self::Group::identity()];
        self.scatter(&mut element);
        element[0]
    }

    /// The multiple by the curve's z.
    #[inline(always)]
    fn times_z<C: Parameters>(&self) -> Self {
        self.times_digits(C::Z_DIGITS.digits(), C::Z_IS_NEGATIVE)
    }

    /// The multiple by public signed bits, or with `negate` its negative, by doubling and adding.
    /// The last of the `digits` is the most significant, and is 1.
    #[inline(never)]
    fn times_digits(&self, digits: &[i8], negate: bool) -> Self {
        let opposite = &self.negated();
        let (base, negated) = if negate {
            (opposite, self)
        } else {
            (self, opposite)
        };
        // A plain loop, since the frames of a fold would each hold copies.
        let mut sum = *base;
        let mut doublings = 0;
        for &digit in digits.iter().rev().skip(1) {
            doublings += 1;
            if digit != 0 {
                sum = sum
                    .doubled(doublings)
                    .plus(if digit == 1 { base } else { negated });
                doublings = 0;
            }
        }
        sum.doubled(doublings)
    }
}

/// Work on elements of `G` that is long enough to repay converting them.
#[doc(hidden)]
pub trait Job<G> {
    /// Its result.
    type Output;

    /// Does the work in the form `W`.
    fn run<W: Steps<Group = G>>(self) -> Self::Output;
}

/// What the multiplication algorithms ask of a group.
#[doc(hidden)]
pub trait Ladder: Group<Scalar: ScalarField> + ConditionallySelectable + Zeroize {
    /// An element other than the identity, in the form that is cheapest to add.
    #[doc(hidden)]
    type Entry: Copy + Send + Sync + Zeroize;

    /// How scalars split along the endomorphism.
    #[doc(hidden)]
    const LATTICE: &'static Lattice;
    /// A filler for entries not yet written.
    #[doc(hidden)]
    const BLANK: Self::Entry;

    /// What to work on in the identity's place, when the result is masked anyway. The identity is
    /// nearly all zeros, and Zen 5 runs the same instructions slightly faster on those.
    #[doc(hidden)]
    fn stand_in() -> Self {
        Self::generator()
    }

    /// Runs `job` in the fastest form that has one lane.
    #[doc(hidden)]
    fn run<J: Job<Self>>(job: J) -> J::Output;

    /// Runs `job` in the fastest form for `count` independent elements.
    #[doc(hidden)]
    fn run_batch<J: Job<Self>>(_count: usize, job: J) -> J::Output {
        Self::run(job)
    }

    /// How many elements `run_batch` takes at once.
    #[doc(hidden)]
    fn lanes() -> usize {
        1
    }

    /// The sum of the products by public scalars, if they are so many that the group has a faster way
    /// than interleaving them.
    #[doc(hidden)]
    fn long_sum_vartime(_terms: &[(Self, Self::Scalar)]) -> Option<Self> {
        None
    }

    /// Converts elements to entries.
    #[doc(hidden)]
    fn to_entries(elements: &[Self], entries: &mut [Self::Entry]);

    /// The endomorphism on an entry.
    #[doc(hidden)]
    fn entry_endomorphism(entry: &Self::Entry) -> Self::Entry;

    /// ±`table[index]`, for a secret index and sign.
    #[doc(hidden)]
    fn entry(table: &[Self::Entry], index: u32, negate: Choice) -> Self::Entry;
}

/// Applies `step` so many times. It takes two at once, since a result that replaces its own input is
/// copied.
#[inline(always)]
pub(crate) fn repeat<T: Copy>(start: &T, count: usize, step: impl Fn(&T) -> T) -> T {
    let mut value = if count % 2 == 1 { step(start) } else { *start };
    for _ in 0..count / 2 {
        value = step(&step(&value));
    }
    value
}

/// Lends `work` a table of copies of `filler`, and then wipes it. One of eight lanes can take 40 KiB,
/// so a large one is on the heap.
#[inline(always)]
pub(crate) fn with_table<T: Copy + Zeroize, const K: usize, R>(
    filler: &T,
    work: impl FnOnce(&mut [T; K]) -> R,
) -> R {
    #[cfg(feature = "alloc")]
    if const { size_of::<T>() > 2 << 10 } {
        let mut table = Zeroizing::new(alloc::vec![*filler; K]);
        return work(table.first_chunk_mut().expect("it has K elements"));
    }
    work(&mut Zeroizing::new([*filler; K]))
}

/// Fills `table` with the last of `teeth` plus or minus each of the others: entry i has a plus for
/// tooth j where bit j of i is set.
fn signed_sums<G: Steps>(teeth: &[G], table: &mut [G]) {
    let (others, last) = teeth.split_at(teeth.len() - 1);
    table[0] = others
        .iter()
        .fold(last[0], |sum, tooth| sum.plus(&tooth.negated()));
    for (j, tooth) in others.iter().enumerate() {
        let twice = tooth.twice();
        for i in 0..1 << j {
            table[i + (1 << j)] = table[i].plus(&twice);
        }
    }
}

/// The entry of a `signed_sums` table that gives a plus to the teeth whose bits are set, and 1 if it
/// must be negated for that.
#[inline(always)]
fn locate(teeth: usize, bit: impl Fn(usize) -> u32) -> (u32, u32) {
    let negate = bit(teeth - 1) ^ 1;
    let index = (0..teeth - 1).fold(0, |index, tooth| index | (bit(tooth) ^ negate) << tooth);
    (index, negate)
}

/// A random multiple of the generator, which is never the identity.
pub fn random_element<G: Ladder, R: TryRng + ?Sized>(rng: &mut R) -> Result<G, R::Error> {
    let mut scalar = Zeroizing::new(G::Scalar::try_random(rng)?);
    let is_zero = scalar.is_zero();
    scalar.conditional_assign(&G::Scalar::ONE, is_zero);
    Ok(G::mul_by_generator(&scalar))
}
