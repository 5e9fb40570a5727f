//! An element of any group of any curve.

use std::fmt;

use once_cell::race::OnceBox;

use super::sets::{Boxed, Set, Value};
use super::{Failure, Group, Pairing, Result, mixed};
use crate::Zeroizing;

/// A scalar, a point or an element of GT.
///
/// Every group can be written with [`add`](Self::add), [`negate`](Self::negate) and [`times`](Self::times), or with
/// [`multiply`](Self::multiply), [`invert`](Self::invert) and [`power`](Self::power). The two differ only for scalars.
pub struct Element {
    pairing: Pairing,
    group: Group,
    value: Boxed,
    /// A point's affine form costs an inversion, so its first pairing keeps it. This cell has no lock for `fork` to copy.
    affine: OnceBox<Boxed>,
}

/// Multiples of one element, which speed up multiplying it by many scalars. Type A's GT keeps none.
pub struct Table {
    pairing: Pairing,
    group: Group,
    multiples: Boxed,
}

impl Element {
    pub(super) fn new(pairing: Pairing, group: Group, value: Boxed) -> Self {
        Self {
            pairing,
            group,
            value,
            affine: OnceBox::new(),
        }
    }

    /// The value, which must be of this curve and group.
    pub(super) fn within(&self, pairing: Pairing, group: Group) -> Result<&Value> {
        if self.pairing != pairing {
            Err(mixed(self.pairing, pairing))
        } else if self.group != pairing.own(group) {
            let found = self.group;
            Err(Failure::argument(format!(
                "this takes an element of {group}, not of {found}"
            )))
        } else {
            Ok(&*self.value)
        }
    }

    /// The affine form of a point, which must be of this curve, and of G1 or G2 as `group` says.
    pub(super) fn affine(&self, pairing: Pairing, group: Group) -> Result<&Value> {
        let point = self.within(pairing, group)?;
        let convert = pairing.0.to_affine[usize::from(group == Group::G2)];
        Ok(&**self.affine.get_or_init(|| Box::new(convert(point))))
    }

    fn set(&self) -> &'static dyn Set {
        self.pairing.set(self.group)
    }

    fn with(&self, value: Boxed) -> Self {
        Self::new(self.pairing, self.group, value)
    }

    /// Its curve.
    pub fn pairing(&self) -> Pairing {
        self.pairing
    }

    /// Its group.
    pub fn group(&self) -> Group {
        self.group
    }

    /// The group's operation, or the sum of scalars.
    pub fn add(&self, other: &Self) -> Result<Self> {
        let other = other.within(self.pairing, self.group)?;
        Ok(self.with(self.set().add(&*self.value, other)))
    }

    /// The reverse of [`add`](Self::add).
    pub fn subtract(&self, other: &Self) -> Result<Self> {
        self.add(&other.negate())
    }

    /// What adds to this to give the identity.
    pub fn negate(&self) -> Self {
        self.with(self.set().negate(&*self.value))
    }

    /// This added to itself.
    pub fn double(&self) -> Self {
        self.with(self.set().double(&*self.value))
    }

    /// This added to itself `scalar` times.
    pub fn times(&self, scalar: &Self) -> Result<Self> {
        let scalar = scalar.within(self.pairing, Group::Scalars)?;
        Ok(self.with(self.set().times(&*self.value, scalar)))
    }

    /// The group's operation, or the product of scalars.
    pub fn multiply(&self, other: &Self) -> Result<Self> {
        match self.group {
            Group::Scalars => self.times(other),
            _ => self.add(other),
        }
    }

    /// The reverse of [`multiply`](Self::multiply).
    pub fn divide(&self, other: &Self) -> Result<Self> {
        self.multiply(&other.invert()?)
    }

    /// The inverse under [`multiply`](Self::multiply), which the scalar zero lacks.
    pub fn invert(&self) -> Result<Self> {
        let inverse = self.set().invert(&*self.value).map(|it| self.with(it));
        inverse.ok_or_else(|| Failure::argument("zero has no inverse"))
    }

    /// This multiplied by itself `scalar` times, where that is taken as an integer from 0 to r - 1.
    pub fn power(&self, scalar: &Self) -> Result<Self> {
        let scalar = scalar.within(self.pairing, Group::Scalars)?;
        Ok(self.with(self.set().power(&*self.value, scalar)))
    }

    /// Whether this is zero among the scalars, or the neutral element of a group.
    pub fn is_identity(&self) -> bool {
        *self == self.pairing.identity(self.group)
    }

    /// The encoding of the curve's own crate, with scalars big-endian. Only points have two forms; on Type A
    /// they are PBC's.
    pub fn to_bytes(&self, compressed: bool) -> Zeroizing<Vec<u8>> {
        self.set().encode(&*self.value, compressed)
    }

    /// A table of its multiples, unless it is a scalar.
    pub fn table(&self) -> Result<Table> {
        let multiples = self.set().table(&*self.value);
        Ok(Table {
            pairing: self.pairing,
            group: self.group,
            multiples: multiples.ok_or_else(|| Failure::argument("a scalar has no table"))?,
        })
    }
}

impl Table {
    /// [`Element::times`], of the element that the table was made for.
    pub fn times(&self, scalar: &Element) -> Result<Element> {
        let scalar = scalar.within(self.pairing, Group::Scalars)?;
        let multiple = self
            .pairing
            .set(self.group)
            .multiple(&*self.multiples, scalar);
        Ok(Element::new(self.pairing, self.group, multiple))
    }

    /// Its curve.
    pub fn pairing(&self) -> Pairing {
        self.pairing
    }
}

/// Elements of different curves or groups differ.
impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        let other = other.within(self.pairing, self.group);
        other.is_ok_and(|other| self.set().equals(&*self.value, other))
    }
}

impl Eq for Element {}

/// It shows no value, since that may be secret.
impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Element({} on {})", self.group, self.pairing.name())
    }
}
