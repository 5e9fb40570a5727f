//! Scalars, G1, G2 and GT on a curve that is chosen at run time, with tables and pairings.
//!
//! Everything is immutable, and is wiped on drop. Mixing curves or groups gives [`Status::Argument`](super::Status).
//! Only `_vartime` functions take a time that depends on the values, but a verdict such as equality shows.

mod curves;
mod element;
mod sets;

use std::fmt;

use curves::{CURVES, Curve, Right};
pub use element::{Element, Table};
use sets::Boxed;

use super::{Failure, Result, Status};

/// One of the four sets of a pairing. The numbers are those of the bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    /// The integers mod r, the order of the other three.
    Scalars = 0,
    /// The pairing's first argument.
    G1 = 1,
    /// Its second. On Type A this is another name for G1.
    G2 = 2,
    /// Its result.
    Gt = 3,
}

impl Group {
    /// The group with this number.
    pub fn numbered(number: i64) -> Result<Self> {
        let all = [Self::Scalars, Self::G1, Self::G2, Self::Gt];
        let found = all.into_iter().find(|&it| it as i64 == number);
        found.ok_or_else(|| Failure::argument(format!("no group has the number {number}")))
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["the scalars", "G1", "G2", "GT"][*self as usize])
    }
}

/// A curve and its pairing.
#[derive(Clone, Copy)]
pub struct Pairing(&'static Curve);

/// The lines of a point of G2, which speed up every pairing with it.
pub struct Prepared {
    pairing: Pairing,
    lines: Boxed,
}

/// The second argument of a pairing.
#[derive(Clone, Copy)]
pub enum Second<'a> {
    /// A point of G2.
    Point(&'a Element),
    /// Its lines.
    Prepared(&'a Prepared),
}

impl Pairing {
    /// Every curve.
    pub fn all() -> impl Iterator<Item = Self> {
        CURVES.iter().map(Self)
    }

    /// The curve with this name, whatever its letter case, hyphens and underscores.
    pub fn named(name: &str) -> Result<Self> {
        let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
        Self::all()
            .find(|it| plain(it.name()) == plain(name))
            .ok_or_else(|| {
                let names = Vec::from_iter(Self::all().map(Self::name)).join(", ");
                Failure::argument(format!("no curve is called {name:?}; there are {names}"))
            })
    }

    /// Its name, such as `bn462`, `bls12-381` or `type-a`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether G1 and G2 are one group.
    pub fn is_symmetric(self) -> bool {
        self.0.is_symmetric
    }

    /// r, big-endian.
    pub fn order(self) -> Vec<u8> {
        let minus_one = self.generator(Group::Scalars).negate();
        let mut order = minus_one.to_bytes(true).to_vec();
        *order.last_mut().expect("a scalar has bytes") |= 1;
        order
    }

    /// Zero among the scalars, and otherwise the neutral element.
    pub fn identity(self, group: Group) -> Element {
        self.element(group, self.set(group).identity())
    }

    /// One among the scalars, and otherwise the standard generator.
    pub fn generator(self, group: Group) -> Element {
        self.element(group, self.set(group).generator())
    }

    /// A uniformly random element.
    pub fn random(self, group: Group) -> Result<Element> {
        let drawn = self
            .set(group)
            .random()
            .map_err(|it| crate::Error::Random(it.to_string()));
        Ok(self.element(group, drawn?))
    }

    /// The scalar for an integer of any size, from its sign and its big-endian magnitude.
    pub fn scalar(self, is_negative: bool, magnitude: &[u8]) -> Element {
        let scalar = self.element(Group::Scalars, (self.0.reduce)(magnitude));
        if is_negative { scalar.negate() } else { scalar }
    }

    /// RFC 9380's hash to a scalar or a point. `tag` names the protocol and the use, and must not be empty.
    pub fn hash(self, group: Group, tag: &[u8], message: &[u8]) -> Result<Element> {
        if tag.is_empty() {
            return Err(Failure::argument("a hash needs a tag that is not empty"));
        }
        let hashed = self.set(group).hash(tag, message);
        let hashed = hashed.ok_or_else(|| Failure::argument("there is no hash to GT"))?;
        Ok(self.element(group, hashed))
    }

    /// Reads either form of [`Element::to_bytes`], and checks that the element is canonical and in its group.
    pub fn decode(self, group: Group, bytes: &[u8]) -> Result<Element> {
        let decoded = self.set(group).decode(bytes).ok_or_else(|| {
            let (len, name) = (bytes.len(), self.name());
            let message = format!("these {len} bytes are not an element of {group} on {name}");
            Failure::new(Status::Damaged, message)
        });
        Ok(self.element(group, decoded?))
    }

    /// The sum of each element of `group` times its scalar. In GT, that is a product of powers.
    pub fn sum_of_products(self, group: Group, terms: &[(&Element, &Element)]) -> Result<Element> {
        self.sum(group, terms, false)
    }

    /// The same, faster, for public values.
    pub fn sum_of_products_vartime(
        self,
        group: Group,
        terms: &[(&Element, &Element)],
    ) -> Result<Element> {
        self.sum(group, terms, true)
    }

    fn sum(self, group: Group, terms: &[(&Element, &Element)], is_public: bool) -> Result<Element> {
        let mut values = Vec::with_capacity(terms.len());
        for (element, scalar) in terms {
            values.push((
                element.within(self, group)?,
                scalar.within(self, Group::Scalars)?,
            ));
        }
        Ok(self.element(group, self.set(group).sum(&values, is_public)))
    }

    /// The lines of a point of G2.
    pub fn prepare(self, point: &Element) -> Result<Prepared> {
        Ok(Prepared {
            pairing: self,
            lines: (self.0.prepare)(point.affine(self, Group::G2)?),
        })
    }

    /// e(`first`, `second`).
    pub fn pair(self, first: &Element, second: Second<'_>) -> Result<Element> {
        self.product(&[(first, second)])
    }

    /// The product of the pairings of all the pairs, with one final exponentiation.
    pub fn product(self, pairs: &[(&Element, Second<'_>)]) -> Result<Element> {
        let mut values = Vec::with_capacity(pairs.len());
        for &(first, second) in pairs {
            let second = match second {
                Second::Point(point) => Right::Point(point.affine(self, Group::G2)?),
                Second::Prepared(it) if it.pairing == self => Right::Lines(&*it.lines),
                Second::Prepared(it) => return Err(mixed(it.pairing, self)),
            };
            values.push((first.affine(self, Group::G1)?, second));
        }
        Ok(self.element(Group::Gt, (self.0.product)(&values)))
    }

    fn set(self, group: Group) -> &'static dyn sets::Set {
        self.0.sets[group as usize]
    }

    /// The name that elements of `group` go by.
    fn own(self, group: Group) -> Group {
        if group == Group::G2 && self.is_symmetric() {
            Group::G1
        } else {
            group
        }
    }

    fn element(self, group: Group, value: Boxed) -> Element {
        Element::new(self, self.own(group), value)
    }
}

impl Prepared {
    /// Its curve.
    pub fn pairing(&self) -> Pairing {
        self.pairing
    }
}

fn mixed(found: Pairing, expected: Pairing) -> Failure {
    let (found, expected) = (found.name(), expected.name());
    Failure::argument(format!(
        "curves cannot be mixed: this is of {found}, not of {expected}"
    ))
}

impl PartialEq for Pairing {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Pairing {}

impl fmt::Debug for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pairing({})", self.name())
    }
}
