//! Operations on elements. Only the `_vartime` one takes a time that depends on their values.

use std::mem::MaybeUninit;

use neonpair_any::bindings::{self, Result, Status, groups};

use super::arguments::{create, given, handles};
use super::elements::{Element, Group, locate};
use super::pairings::Pairing;

/// Multiples of one element, which speed up multiplying it by many scalars.
pub struct Table(groups::Table);

fn binary(
    a: Option<&Element>,
    (b, name): (Option<&Element>, &str),
    out: Option<&mut MaybeUninit<*mut Element>>,
    operation: fn(&groups::Element, &groups::Element) -> bindings::Result<groups::Element>,
) -> Status {
    create(out, || {
        let (a, b) = (given(a, "a")?, given(b, name)?);
        Ok(Element(operation(&a.0, &b.0)?))
    })
}

/// # Safety
///
/// As for [`handles`], on both lists.
unsafe fn terms<'a>(
    elements: *const Option<&'a Element>,
    scalars: *const Option<&'a Element>,
    count: usize,
) -> Result<Vec<(&'a groups::Element, &'a groups::Element)>> {
    // SAFETY: the contract is the same.
    let (elements, scalars) = unsafe {
        (
            handles(elements, count, "elements")?,
            handles(scalars, count, "scalars")?,
        )
    };
    let pairs = elements.into_iter().zip(scalars);
    Ok(pairs
        .map(|(element, scalar)| (&element.0, &scalar.0))
        .collect())
}

/// The group's operation, or the sum of scalars.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_add(
    a: Option<&Element>,
    b: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (b, "b"), out, groups::Element::add)
}

/// The reverse of `neonpair_element_add`.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_subtract(
    a: Option<&Element>,
    b: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (b, "b"), out, groups::Element::subtract)
}

/// What adds to `a` to give the identity.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_negate(
    a: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || Ok(Element(given(a, "a")?.0.negate())))
}

/// `a` added to itself.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_double(
    a: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || Ok(Element(given(a, "a")?.0.double())))
}

/// `a` added to itself `scalar` times.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_times(
    a: Option<&Element>,
    scalar: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (scalar, "scalar"), out, groups::Element::times)
}

/// The group's operation, or the product of scalars.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_multiply(
    a: Option<&Element>,
    b: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (b, "b"), out, groups::Element::multiply)
}

/// The reverse of `neonpair_element_multiply`.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_divide(
    a: Option<&Element>,
    b: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (b, "b"), out, groups::Element::divide)
}

/// The inverse under `neonpair_element_multiply`, which the scalar zero lacks.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_invert(
    a: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || Ok(Element(given(a, "a")?.0.invert()?)))
}

/// `a` multiplied by itself `scalar` times, where that is an integer from 0 to r - 1.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_power(
    a: Option<&Element>,
    scalar: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    binary(a, (scalar, "scalar"), out, groups::Element::power)
}

/// The sum of each of `count` elements of `group` times its scalar. In GT, that is a product of powers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sum_of_products(
    pairing: Option<&Pairing>,
    group: Group,
    elements: *const Option<&Element>,
    scalars: *const Option<&Element>,
    count: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let terms = unsafe { terms(elements, scalars, count) }?;
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.sum_of_products(group, &terms)?))
    })
}

/// As `neonpair_sum_of_products`, and faster, but only for public values: its time depends on them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_sum_of_products_vartime(
    pairing: Option<&Pairing>,
    group: Group,
    elements: *const Option<&Element>,
    scalars: *const Option<&Element>,
    count: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let terms = unsafe { terms(elements, scalars, count) }?;
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.sum_of_products_vartime(group, &terms)?))
    })
}

/// A table for `base`, which cannot be a scalar.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_table_new(
    base: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Table>>,
) -> Status {
    create(out, || Ok(Table(given(base, "base")?.0.table()?)))
}

/// `neonpair_element_times`, of the table's base.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_table_times(
    table: Option<&Table>,
    scalar: Option<&Element>,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let scalar = &given(scalar, "scalar")?.0;
        Ok(Element(given(table, "table")?.0.times(scalar)?))
    })
}

/// Wipes and frees the table.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_table_free(table: Option<Box<Table>>) {
    drop(table);
}
