//! Policies and attributes, without any key.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use neonpair_any::bindings::{Status, text};

use super::arguments::{array, attribute_list, create, optional, string, strings};
use super::bytes::Bytes;
use super::report::call;

/// Succeeds if a key with these attributes would open a file under `policy`, and gives
/// `NEONPAIR_STATUS_UNSATISFIED` if not.
///
/// With a `schema`, in TOML, it answers for an `fe` authority. With NULL, for Waters and FABEO.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_check(
    policy: *const c_char,
    attributes: *const *const c_char,
    count: usize,
    schema: *const c_char,
) -> Status {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let (policy, attributes, schema) = unsafe {
            (
                string(policy, "policy")?,
                attribute_list(attributes, count)?,
                optional(schema, "schema")?,
            )
        };
        text::check(policy, &attributes, schema)
    })
}

/// Warns of text that is valid but probably not what its writer meant, such as `dept = R&D`. No
/// other function does, so call this one on what a person typed.
///
/// `out` gets a line for each warning, and has length 0 if there is none. A NUL follows the bytes.
/// `policy` may be NULL, and so may `universe`, which is the definition of a "waters-small" authority.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_warnings(
    policy: *const c_char,
    attributes: *const *const c_char,
    count: usize,
    universe: *const c_char,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let warnings = unsafe {
            text::warnings(
                optional(policy, "policy")?,
                &strings(attributes, count, "attributes")?,
                optional(universe, "universe")?,
            )
        }?;
        Ok(Bytes::text(
            warnings.into_iter().map(|it| it + "\n").collect(),
        ))
    })
}

/// Writes the text attribute `name = value`, quoted so that it can go into a policy or a key
/// whoever chose the two strings. A NUL follows the bytes, and is not counted in their length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_text_attribute(
    name: *const c_char,
    value: *const c_char,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (name, value) = unsafe { (string(name, "name")?, string(value, "value")?) };
        Ok(Bytes::text(text::attribute(name, value)?))
    })
}

/// Writes `policy` narrowed by the policy `further`, which may be NULL, and so that it shuts out the
/// keys whose `serial` is one of the `count` numbers in `revoked`. A NUL follows the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_narrow(
    policy: *const c_char,
    further: *const c_char,
    revoked: *const i64,
    count: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let narrowed = unsafe {
            text::narrow(
                string(policy, "policy")?,
                optional(further, "further")?,
                array(revoked, count, "revoked")?,
            )
        }?;
        Ok(Bytes::text(narrowed))
    })
}
