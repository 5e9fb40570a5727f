//! Making, storing and loading keys.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use neonpair_any::SysRng;
use neonpair_any::bindings::{Status, text};

use super::arguments::{array, attribute_list, create, given, optional, string};
use super::bytes::Bytes;

/// An authority's secret, which issues user keys.
pub struct MasterKey(pub(super) neonpair_any::MasterKey);

/// The key that encrypts, or verifies. Anyone may have it.
pub struct PublicKey(pub(super) Arc<neonpair_any::PublicKey>);

/// The key that decrypts, or signs.
pub struct UserKey(pub(super) Arc<neonpair_any::UserKey>);

/// Sets up a new authority.
///
/// `curve` is "bn462" (about 134 bits of security), "bls12-381" (126), "bn638" (157) or
/// "bn254" (only 100).
/// `scheme` is one of these, and decides what `definition` is:
///
///     "waters", "fabeo"      NULL
///     "waters-small"         the universe: the text of an attributes file
///     "fe"                   the schema, in TOML
///     "fabeo-kp", "bf-ibe"   NULL; use neonpair_issue and neonpair_sender_new
///     "cha-cheon"            NULL; it signs, and does not encrypt
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_setup(
    scheme: *const c_char,
    curve: *const c_char,
    definition: *const c_char,
    out: Option<&mut MaybeUninit<*mut MasterKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (scheme, curve, definition) = unsafe {
            (
                string(scheme, "scheme")?,
                string(curve, "curve")?,
                optional(definition, "definition")?,
            )
        };
        Ok(MasterKey(text::setup(scheme, curve, definition)?))
    })
}

/// Issues a user key. Each string is exactly one attribute, such as "doctor" or "level = 5".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_keygen(
    key: Option<&MasterKey>,
    attributes: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let attributes = unsafe { attribute_list(attributes, count) }?;
        let key = &given(key, "key")?.0;
        Ok(UserKey(key.issue(&attributes.into(), &mut SysRng)?.into()))
    })
}

/// Issues a user key in any scheme. `terms` are what its keys hold: a policy in "fabeo-kp", a name
/// of any bytes in "bf-ibe" and "cha-cheon", and otherwise attributes, as a list with commas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_issue(
    key: Option<&MasterKey>,
    terms: *const u8,
    terms_len: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let terms = unsafe { array(terms, terms_len, "terms") }?;
        let key = &given(key, "key")?.0;
        let terms = text::terms(key.suite().key_holds(), terms)?;
        Ok(UserKey(key.issue(&terms, &mut SysRng)?.into()))
    })
}

/// Derives a key for some of a user key's attributes. The `fe` scheme cannot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_delegate(
    key: Option<&UserKey>,
    attributes: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let attributes = unsafe { attribute_list(attributes, count) }?;
        let key = &given(key, "key")?.0;
        Ok(UserKey(
            key.delegate(&attributes.into(), &mut SysRng)?.into(),
        ))
    })
}

/// The authority's public key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_master_key_public(
    key: Option<&MasterKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    create(out, || {
        Ok(PublicKey(given(key, "key")?.0.public_key().into()))
    })
}

/// The public key of the authority that issued `key`.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_user_key_public(
    key: Option<&UserKey>,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    create(out, || {
        Ok(PublicKey(given(key, "key")?.0.public_key().into()))
    })
}

/// A copy of `key` that refuses, before any arithmetic, a file whose policy has more than `max_rows`
/// rows. The default and the most is 4,096. Stored and delegated keys do not keep the limit.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_user_key_with_max_rows(
    key: Option<&UserKey>,
    max_rows: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        let mut copy = neonpair_any::UserKey::clone(&given(key, "key")?.0);
        copy.set_max_rows(max_rows);
        Ok(UserKey(copy.into()))
    })
}

/// As `neonpair_user_key_with_max_rows`, counting the points of an `fe` public key that the rows use:
/// (max + 2)(3 max + 4) for a row that tests a set, and 21 for any other. Other schemes ignore it.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_user_key_with_max_points(
    key: Option<&UserKey>,
    max_points: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        let mut copy = neonpair_any::UserKey::clone(&given(key, "key")?.0);
        copy.set_max_points(max_points);
        Ok(UserKey(copy.into()))
    })
}

/// Reads and checks a stored master key, binary or armoured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_master_key_from_bytes(
    data: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<*mut MasterKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let stored = unsafe { array(data, len, "data") }?;
        Ok(MasterKey(neonpair_any::MasterKey::from_bytes(stored)?))
    })
}

/// The stored form, which is secret and not encrypted.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_master_key_to_bytes(
    key: Option<&MasterKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(key, "key")?.0.to_bytes())))
}

/// Wipes and frees the key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_master_key_free(key: Option<Box<MasterKey>>) {
    drop(key);
}

/// Reads and checks a stored public key, binary or armoured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_public_key_from_bytes(
    data: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let stored = unsafe { array(data, len, "data") }?;
        Ok(PublicKey(
            neonpair_any::PublicKey::from_bytes(stored)?.into(),
        ))
    })
}

/// The stored form.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_public_key_to_bytes(
    key: Option<&PublicKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(key, "key")?.0.to_bytes())))
}

/// Frees the key.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_public_key_free(key: Option<Box<PublicKey>>) {
    drop(key);
}

/// Reads and checks a stored user key, binary or armoured.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_user_key_from_bytes(
    data: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let stored = unsafe { array(data, len, "data") }?;
        Ok(UserKey(neonpair_any::UserKey::from_bytes(stored)?.into()))
    })
}

/// The stored form, which is secret and not encrypted.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_user_key_to_bytes(
    key: Option<&UserKey>,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || Ok(Bytes::new(given(key, "key")?.0.to_bytes())))
}

/// Frees the key. It is wiped once no recipient has it either.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_user_key_free(key: Option<Box<UserKey>>) {
    drop(key);
}
