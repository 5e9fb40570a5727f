//! Inspection.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use neonpair_any::bindings::{Status, text};
use neonpair_any::internal::{Fact, facts};

use super::arguments::{array, create, string};
use super::report::c_string;

/// What a key or an encrypted file says of itself. None of it is secret.
pub struct Summary(Vec<(&'static str, Vec<CString>)>);

/// Describes a key or an encrypted file, binary or armoured.
///
/// A key is checked in full. Of a file the start is enough, `NEONPAIR_STATUS_TRUNCATED` asks for
/// more, and nothing is authenticated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_inspect(
    data: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<*mut Summary>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let facts = facts(unsafe { array(data, len, "data") }?)?.into_iter();
        Ok(Summary(
            facts.map(|(name, fact)| (name, values(fact))).collect(),
        ))
    })
}

fn values(fact: Fact) -> Vec<CString> {
    text::values(fact).iter().map(|it| c_string(it)).collect()
}

/// Value number `index` of the member `name`, valid until `summary` is freed. NULL if there is
/// none, or if an argument is NULL.
///
/// The members are those of `neonpair inspect --json`. "kind", "scheme", "curve", "authority",
/// "policy", "rows" and "schema" have only index 0. "attributes" and "universe" are lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_summary_get(
    summary: Option<&Summary>,
    name: *const c_char,
    index: usize,
) -> *const c_char {
    let find = || {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { string(name, "name") }.ok()?;
        let (_, values) = summary?.0.iter().find(|(it, _)| *it == name)?;
        values.get(index)
    };
    find().map_or(ptr::null(), |value| value.as_ptr())
}

/// Frees the summary and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_summary_free(summary: Option<Box<Summary>>) {
    drop(summary);
}
