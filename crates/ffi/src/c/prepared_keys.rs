//! Keys with tables.

use std::mem::MaybeUninit;

use neonpair_any::bindings::{Result, Status, prepared_master_key, text};
use neonpair_any::{Holds, TableSize, Terms};

use super::arguments::{Span, create, given, spans};
use super::keys::{MasterKey, PublicKey, UserKey};

/// # Safety
///
/// As for [`spans`].
unsafe fn terms(holds: Holds, expected: *const Span, count: usize) -> Result<Vec<Terms>> {
    // SAFETY: the contract is the same.
    let texts = unsafe { spans(expected, count, "expected") }?.into_iter();
    texts.map(|it| text::terms(holds, it)).collect()
}

/// A copy of `key` with tables, which speed up encrypting under terms like those in `expected`. Each is
/// as for `neonpair_sender_new`. Other terms still work, no result changes, and stored keys omit the tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_public_key_prepared(
    key: Option<&PublicKey>,
    expected: *const Span,
    count: usize,
    out: Option<&mut MaybeUninit<*mut PublicKey>>,
) -> Status {
    create(out, || {
        let mut copy = neonpair_any::PublicKey::clone(&given(key, "key")?.0);
        // SAFETY: the header's rule for pointers.
        let expected = unsafe { terms(copy.suite().ciphertext_holds(), expected, count) }?;
        copy.prepare(TableSize::default(), &expected)?;
        Ok(PublicKey(copy.into()))
    })
}

/// As `neonpair_public_key_prepared`, for decrypting files that hold such terms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_user_key_prepared(
    key: Option<&UserKey>,
    expected: *const Span,
    count: usize,
    out: Option<&mut MaybeUninit<*mut UserKey>>,
) -> Status {
    create(out, || {
        let mut copy = neonpair_any::UserKey::clone(&given(key, "key")?.0);
        // SAFETY: the header's rule for pointers.
        let expected = unsafe { terms(copy.suite().ciphertext_holds(), expected, count) }?;
        copy.prepare(TableSize::default(), &expected)?;
        Ok(UserKey(copy.into()))
    })
}

/// As `neonpair_public_key_prepared`, for issuing keys. The terms are as for `neonpair_issue`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_master_key_prepared(
    key: Option<&MasterKey>,
    expected: *const Span,
    count: usize,
    out: Option<&mut MaybeUninit<*mut MasterKey>>,
) -> Status {
    create(out, || {
        let key = &given(key, "key")?.0;
        // SAFETY: the header's rule for pointers.
        let expected = unsafe { terms(key.suite().key_holds(), expected, count) }?;
        Ok(MasterKey(prepared_master_key(key, &expected)?))
    })
}
