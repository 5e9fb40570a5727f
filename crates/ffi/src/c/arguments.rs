//! Checks C's pointers, and turns them into references.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::{ptr, slice};

use neonpair_any::Attributes;
use neonpair_any::bindings::{Failure, Result, Status};

use super::report::call;

/// One of the caller's byte strings, in a list of them.
#[repr(C)]
pub struct Span {
    /// The first byte.
    pub data: *const u8,
    /// The number of bytes.
    pub len: usize,
}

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

/// As [`create`], for two handles. Each place comes with its name.
pub(super) fn create_two<A, B>(
    (first, first_name): (Option<&mut MaybeUninit<*mut A>>, &str),
    (second, second_name): (Option<&mut MaybeUninit<*mut B>>, &str),
    make: impl FnOnce() -> Result<(A, B)>,
) -> Status {
    let first = first.map(|it| it.write(ptr::null_mut()));
    let second = second.map(|it| it.write(ptr::null_mut()));
    call(|| {
        let (first, second) = (given(first, first_name)?, given(second, second_name)?);
        let (a, b) = make()?;
        (*first, *second) = (Box::into_raw(Box::new(a)), Box::into_raw(Box::new(b)));
        Ok(())
    })
}

/// Runs a call whose result is a number. `out` is 0 unless the call succeeds.
pub(super) fn store<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    find: impl FnOnce() -> Result<T>,
) -> Status {
    call(|| {
        let out = given(out, "out")?.write(T::default());
        *out = find()?;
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

/// Converts each item of an array. `convert` is also given the item's name, for messages.
///
/// # Safety
///
/// As for [`array`].
pub(super) unsafe fn each<'a, T: 'a, U>(
    list: *const T,
    count: usize,
    name: &str,
    convert: impl Fn(&'a T, &str) -> Result<U>,
) -> Result<Vec<U>> {
    // SAFETY: the contract is the same.
    let items = unsafe { array(list, count, name) }?.iter().enumerate();
    let named = |(index, item)| convert(item, &format!("{name}[{index}]"));
    items.map(named).collect()
}

/// # Safety
///
/// As for [`array`].
pub(super) unsafe fn handles<'a, T>(
    list: *const Option<&'a T>,
    count: usize,
    name: &str,
) -> Result<Vec<&'a T>> {
    // SAFETY: the contract is the same.
    unsafe { each(list, count, name, |&item, name| given(item, name)) }
}

/// # Safety
///
/// As for [`array`], on the list and on each item.
pub(super) unsafe fn spans<'a>(
    list: *const Span,
    count: usize,
    name: &str,
) -> Result<Vec<&'a [u8]>> {
    // SAFETY: the contract is the same.
    unsafe { each(list, count, name, |it, name| array(it.data, it.len, name)) }
}

/// # Safety
///
/// As for [`array`], and for [`optional`] on each item.
pub(super) unsafe fn strings<'a>(
    list: *const *const c_char,
    count: usize,
    name: &str,
) -> Result<Vec<&'a str>> {
    // SAFETY: the contract is the same.
    unsafe { each(list, count, name, |&item, name| string(item, name)) }
}

/// # Safety
///
/// As for [`strings`].
pub(super) unsafe fn attribute_list(
    list: *const *const c_char,
    count: usize,
) -> Result<Attributes> {
    // SAFETY: the contract is the same.
    let texts = unsafe { strings(list, count, "attributes") }?;
    Ok(Attributes::parse(texts)?)
}
