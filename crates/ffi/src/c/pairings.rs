//! Curves and their pairings.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use neonpair_any::bindings::groups::{self, Second};
use neonpair_any::bindings::{Failure, Result, Status};

use super::arguments::{create, each, given, store, string};
use super::bytes::Bytes;
use super::elements::Element;

/// A curve and its pairing. Mixing curves or groups in a call gives `NEONPAIR_STATUS_ARGUMENT`.
pub struct Pairing(pub(super) groups::Pairing);

/// The lines of a point of G2, which speed up every pairing with it.
pub struct Prepared(groups::Prepared);

/// One pairing in a product. Exactly one of `second` and `prepared` is NULL.
#[repr(C)]
pub struct Factor<'a> {
    /// A point of G1.
    pub first: Option<&'a Element>,
    /// A point of G2.
    pub second: Option<&'a Element>,
    /// The lines of a point of G2.
    pub prepared: Option<&'a Prepared>,
}

/// The pairing on `curve`: "bn462", "bls12-381", "bn638", "bn446", "bn254", "bn254a", "bn256",
/// "alt-bn128" or "type-a". They differ widely in security; see SECURITY.md.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_pairing_new(
    curve: *const c_char,
    out: Option<&mut MaybeUninit<*mut Pairing>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let curve = unsafe { string(curve, "curve") }?;
        Ok(Pairing(groups::Pairing::named(curve)?))
    })
}

/// r, the order of the groups, big-endian.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_pairing_order(
    pairing: Option<&Pairing>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(pairing, "pairing")?.0.order())))
}

/// Stores 1 if G1 and G2 are one group, as on "type-a", and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_pairing_is_symmetric(
    pairing: Option<&Pairing>,
    out: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    store(out, || {
        Ok(given(pairing, "pairing")?.0.is_symmetric().into())
    })
}

/// Frees the pairing. Its elements stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_pairing_free(pairing: Option<Box<Pairing>>) {
    drop(pairing);
}

/// e(`first`, `second`), for points of G1 and G2.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_pair(
    first: Option<&Element>,
    second: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let (first, second) = (&given(first, "first")?.0, &given(second, "second")?.0);
        Ok(Element(first.pairing().pair(first, Second::Point(second))?))
    })
}

/// As `neonpair_pair`, with the lines of the second point.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_pair_prepared(
    first: Option<&Element>,
    second: Option<&Prepared>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let (first, second) = (&given(first, "first")?.0, &given(second, "second")?.0);
        Ok(Element(
            first.pairing().pair(first, Second::Prepared(second))?,
        ))
    })
}

/// The product of `count` pairings, with one final exponentiation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_pair_product(
    pairing: Option<&Pairing>,
    factors: *const Factor,
    count: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let pairs = unsafe { each(factors, count, "factors", Factor::pair) }?;
        Ok(Element(given(pairing, "pairing")?.0.product(&pairs)?))
    })
}

impl<'a> Factor<'a> {
    fn pair(&self, name: &str) -> Result<(&'a groups::Element, Second<'a>)> {
        match (self.first, self.second, self.prepared) {
            (Some(first), Some(point), None) => Ok((&first.0, Second::Point(&point.0))),
            (Some(first), None, Some(lines)) => Ok((&first.0, Second::Prepared(&lines.0))),
            _ => Err(Failure::argument(format!(
                "`{name}` needs `first`, and exactly one of `second` and `prepared`"
            ))),
        }
    }
}

/// The lines of a point of G2.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_prepared_new(
    point: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Prepared>>,
) -> Status {
    create(out, || {
        let point = &given(point, "point")?.0;
        Ok(Prepared(point.pairing().prepare(point)?))
    })
}

/// Wipes and frees the lines.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_prepared_free(prepared: Option<Box<Prepared>>) {
    drop(prepared);
}
