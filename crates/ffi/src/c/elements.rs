//! Making, comparing and storing elements.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use neonpair_any::bindings::{Result, Status, groups};

use super::arguments::{array, create, given, store};
use super::bytes::Bytes;
use super::pairings::Pairing;

// Not an enum, since C can pass any number.
/// One of the `NEONPAIR_GROUP_` numbers.
pub type Group = i32;

/// The integers mod r, the order of the other three groups.
pub const NEONPAIR_GROUP_SCALARS: Group = 0;
/// The pairing's first argument.
pub const NEONPAIR_GROUP_G1: Group = 1;
/// Its second. On "type-a" this is another name for G1.
pub const NEONPAIR_GROUP_G2: Group = 2;
/// Its result.
pub const NEONPAIR_GROUP_GT: Group = 3;

/// A scalar, a point or an element of GT. Every group can be written with add, negate and times, or with
/// multiply, invert and power. The two differ only for scalars.
pub struct Element(pub(super) groups::Element);

pub(super) fn locate(
    pairing: Option<&Pairing>,
    group: Group,
) -> Result<(groups::Pairing, groups::Group)> {
    let group = groups::Group::numbered(group.into())?;
    Ok((given(pairing, "pairing")?.0, group))
}

/// Zero among the scalars, and otherwise the neutral element.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_identity(
    pairing: Option<&Pairing>,
    group: Group,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.identity(group)))
    })
}

/// One among the scalars, and otherwise the standard generator.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_generator(
    pairing: Option<&Pairing>,
    group: Group,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.generator(group)))
    })
}

/// A uniformly random element.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_random(
    pairing: Option<&Pairing>,
    group: Group,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.random(group)?))
    })
}

/// The scalar for a big-endian unsigned integer of any length, mod r.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_element_from_integer(
    pairing: Option<&Pairing>,
    integer: *const u8,
    integer_len: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let integer = unsafe { array(integer, integer_len, "integer") }?;
        Ok(Element(given(pairing, "pairing")?.0.scalar(false, integer)))
    })
}

/// Hashes to a scalar or a point, but not to GT. `tag` names the protocol and the use, and cannot be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_element_hash(
    pairing: Option<&Pairing>,
    group: Group,
    tag: *const u8,
    tag_len: usize,
    message: *const u8,
    message_len: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (tag, message) = unsafe {
            (
                array(tag, tag_len, "tag")?,
                array(message, message_len, "message")?,
            )
        };
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.hash(group, tag, message)?))
    })
}

/// Reads either form of `neonpair_element_to_bytes`, and checks that it is canonical and in its group.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_element_from_bytes(
    pairing: Option<&Pairing>,
    group: Group,
    data: *const u8,
    data_len: usize,
    out: Option<&mut MaybeUninit<*mut Element>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let data = unsafe { array(data, data_len, "data") }?;
        let (pairing, group) = locate(pairing, group)?;
        Ok(Element(pairing.decode(group, data)?))
    })
}

/// The curve's encoding, with scalars big-endian. A point is compressed unless `compressed` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_to_bytes(
    element: Option<&Element>,
    compressed: c_int,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        let element = &given(element, "element")?.0;
        Ok(Bytes::new(element.to_bytes(compressed != 0)))
    })
}

/// Stores 1 if the two are equal, and otherwise 0. Elements of different curves or groups differ.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_equals(
    a: Option<&Element>,
    b: Option<&Element>,
    out: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    store(out, || Ok((given(a, "a")?.0 == given(b, "b")?.0).into()))
}

/// Stores 1 for the scalar zero or a neutral element, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_is_identity(
    element: Option<&Element>,
    out: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    store(out, || {
        Ok(given(element, "element")?.0.is_identity().into())
    })
}

/// Wipes and frees the element.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_element_free(element: Option<Box<Element>>) {
    drop(element);
}
