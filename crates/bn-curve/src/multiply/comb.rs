//! Fixed-base multiplication by signed combs.
//!
//! The method is that of Hamburg, "Fast and compact elliptic-curve cryptography" (2012), applied to
//! the parts of a split scalar. A table is four combs. One (in G1, two) is built by doubling and
//! adding, and the rest are its images under the endomorphism.

use alloc::vec;
use alloc::vec::Vec;

use subtle::{Choice, ConditionallySelectable};
use zeroize::{Zeroize, Zeroizing};

use super::interface::Table;
use super::{Job, Ladder, PARTS, Steps, locate, signed_sums};

/// How many group elements a [`FixedBase`](super::FixedBase) stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableSize {
    teeth: usize,
}

impl TableSize {
    /// 32 elements.
    pub const SMALL: Self = Self { teeth: 4 };
    /// 64 elements.
    pub const MEDIUM: Self = Self { teeth: 5 };
    /// 128 elements. Every lookup reads a quarter of the table, so larger ones gain little.
    pub const LARGE: Self = Self { teeth: 6 };

    /// A table of `elements` elements, if that is a power of two from 8 to 512.
    pub const fn new(elements: usize) -> Option<Self> {
        if elements.is_power_of_two() && 8 <= elements && elements <= 512 {
            Some(Self {
                teeth: (elements / PARTS).ilog2() as usize + 1,
            })
        } else {
            None
        }
    }

    /// The number of elements.
    pub const fn elements(self) -> usize {
        PARTS << (self.teeth - 1)
    }
}

impl Default for TableSize {
    fn default() -> Self {
        Self::MEDIUM
    }
}

/// The four combs of one base.
#[derive(Clone)]
pub struct Combs<G: Ladder> {
    entries: Vec<G::Entry>,
    size: TableSize,
    base: G,
}

impl<G: Ladder> Combs<G> {
    /// How many combs share one part of the scalar.
    const COMBS: usize = PARTS / G::LATTICE.dimension;

    /// The distance in bits from one tooth to the next.
    fn spacing(size: TableSize) -> usize {
        G::LATTICE.digits.div_ceil(Self::COMBS * size.teeth)
    }
}

/// The signed sums of the combs that are built by doubling and adding.
struct Sums<'a, G>(&'a G, TableSize);

impl<G: Ladder> Job<G> for Sums<'_, G> {
    type Output = Zeroizing<Vec<G>>;

    fn run<W: Steps<Group = G>>(self) -> Zeroizing<Vec<G>> {
        let (base, size) = (W::of(self.0), self.1);
        let mut teeth = Zeroizing::new(vec![base; Combs::<G>::COMBS * size.teeth]);
        for i in 1..teeth.len() {
            teeth[i] = teeth[i - 1].doubled(Combs::<G>::spacing(size));
        }
        let comb_length = size.elements() / PARTS;
        let mut sums = Zeroizing::new(vec![base; Combs::<G>::COMBS * comb_length]);
        for (teeth, sums) in teeth.chunks(size.teeth).zip(sums.chunks_mut(comb_length)) {
            signed_sums(teeth, sums);
        }
        Zeroizing::new(sums.iter().map(W::stored).collect())
    }
}

/// The product of a table's base, unless that is the identity, and a scalar.
struct Product<'a, G: Ladder>(&'a Combs<G>, &'a G::Scalar);

impl<G: Ladder> Job<G> for Product<'_, G> {
    type Output = G;

    fn run<W: Steps<Group = G>>(self) -> G {
        let (Self(Combs { entries, size, .. }, scalar), combs) = (self, Combs::<G>::COMBS);
        let (teeth, spacing) = (size.teeth, Combs::<G>::spacing(*size));
        let signs = G::LATTICE.signs(scalar, combs * teeth * spacing);
        let add = |sum: Option<&W>, comb: usize, column: usize| {
            let (part, first_tooth) = (&signs[comb / combs], comb % combs * teeth);
            let (index, negate) = locate(teeth, |tooth| {
                part.bits((first_tooth + tooth) * spacing + column, 1)
            });
            let length = entries.len() / PARTS;
            let comb = &entries[comb * length..][..length];
            W::plus_entry(sum, &G::entry(comb, index, Choice::from(negate as u8)))
        };
        let add_rest = |first: &W, column: usize| {
            // Written out, since a fold would copy the sum at each step.
            const { assert!(PARTS == 4) };
            let next = |sum: &W, comb| add(Some(sum), comb, column);
            next(&next(&next(first, 1), 2), 3)
        };
        let mut sum = add_rest(&add(None, 0, spacing - 1), spacing - 1);
        for column in (0..spacing - 1).rev() {
            sum = add_rest(&add(Some(&sum.twice()), 0, column), column);
        }
        sum.stored()
    }
}

impl<G: Ladder> Table<G> for Combs<G> {
    fn new(base: &G, size: TableSize) -> Self {
        let start = G::conditional_select(base, &G::stand_in(), base.is_identity());
        // Each sum is a nonzero multiple of the start, far below r, so none is the identity.
        let sums = G::run(Sums(&start, size));
        let mut entries = vec![G::BLANK; size.elements()];
        G::to_entries(&sums, &mut entries[..sums.len()]);
        for i in sums.len()..entries.len() {
            entries[i] = G::entry_endomorphism(&entries[i - sums.len()]);
        }
        Self {
            entries,
            size,
            base: *base,
        }
    }

    fn mul(&self, scalar: &G::Scalar) -> G {
        let sum = G::run(Product(self, scalar));
        ConditionallySelectable::conditional_select(&sum, &G::identity(), self.base.is_identity())
    }

    fn base(&self) -> &G {
        &self.base
    }

    fn memory(&self) -> usize {
        size_of_val(&self.entries[..])
    }
}

impl<G: Ladder> Drop for Combs<G> {
    fn drop(&mut self) {
        self.entries.iter_mut().zeroize();
        self.base.zeroize();
    }
}
