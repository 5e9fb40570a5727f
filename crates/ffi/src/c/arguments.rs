//! Checks C's pointers, and turns them into references.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use neonpair_any::Attributes;

use super::report::call;
use crate::failure::{Failure, Result};
use neonpair_any::bindings::Status;

pub(super) fn given<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Failure::argument(format!("`{name}` is null")))
}

/// Runs a call whose result is a new handle. `out` is null unless the call succeeds.
pub(super) fn create<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> Status {
    call(|| {
        let out = given(out, "out")?.write(ptr::null_mut());
        *out = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// # Safety
///
/// `start` is null, or points to `len` items that stay unchanged for `'a`.
pub(super) unsafe fn array<'a, T>(start: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    given((!start.is_null()).then_some(()), name)?;
    if len > isize::MAX as usize / size_of::<T>() {
        let message = format!("`{name}` cannot have a length of {len}");
        return Err(Failure::argument(message));
    }
    // SAFETY: the pointer is not null, the length is possible, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// # Safety
///
/// `start` is null, or points to a string that ends in NUL and stays unchanged for `'a`.
pub(super) unsafe fn optional<'a>(start: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if start.is_null() {
        return Ok(None);
    }
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(start) }.to_str();
    text.map(Some)
        .map_err(|_| Failure::argument(format!("`{name}` is not UTF-8")))
}

/// # Safety
///
/// As for [`optional`].
pub(super) unsafe fn string<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the contract is the same.
    given(unsafe { optional(start, name) }?, name)
}

/// # Safety
///
/// As for [`array`], and for [`optional`] on each item.
pub(super) unsafe fn attribute_list(
    list: *const *const c_char,
    count: usize,
) -> Result<Attributes> {
    // SAFETY: the contract is the same.
    Ok(Attributes::parse(unsafe { attribute_texts(list, count) }?)?)
}

/// # Safety
///
/// As for [`attribute_list`].
pub(super) unsafe fn attribute_texts<'a>(
    list: *const *const c_char,
    count: usize,
) -> Result<Vec<&'a str>> {
    let mut items = Vec::new();
    // SAFETY: the caller vouches for the array.
    for (index, &item) in unsafe { array(list, count, "attributes") }?
        .iter()
        .enumerate()
    {
        // SAFETY: the caller vouches for each string.
        items.push(unsafe { string(item, &format!("attributes[{index}]")) }?);
    }
    Ok(items)
}
