//! Bad arguments and bad files are errors, each with its own status.

use std::ptr::null;
use std::{slice, thread};

use neonpair::c::*;

use crate::caller::{decrypt, keys, last_error, made, stored};

#[test]
fn setup_refuses_bad_text() {
    let (waters, fe, curve) = (c"waters".as_ptr(), c"fe".as_ptr(), c"bn254".as_ptr());
    for (scheme, curve, definition, message) in [
        (null(), curve, null(), "`scheme` is null"),
        (waters, null(), null(), "`curve` is null"),
        (c"\xff".as_ptr(), curve, null(), "`scheme` is not UTF-8"),
        (
            fe,
            curve,
            c"\xed\xa0\x80".as_ptr(),
            "`definition` is not UTF-8",
        ),
        (curve, curve, null(), "does not exist"),
        (waters, waters, null(), "no curve is called"),
        (fe, curve, null(), "needs a schema"),
        (c"waters-small".as_ptr(), curve, null(), "needs a universe"),
        (waters, curve, c"a".as_ptr(), "takes no universe"),
    ] {
        // SAFETY: each pointer is null or a literal.
        let result = made(|out| unsafe { neonpair_setup(scheme, curve, definition, out) });
        assert_eq!(result.err(), Some(Status::Argument));
        assert!(last_error().contains(message), "{}", last_error());
    }
}

#[test]
fn keygen_and_encrypt_refuse_a_scheme_that_takes_other_terms() {
    for name in ["fabeo-kp", "bf-ibe"] {
        let read = |file: &str| stored(&format!("any/tests/golden/v1/{name}-bn462/{file}"));
        let refused = |status| {
            assert_eq!(status, Some(Status::Argument));
            assert!(last_error().contains(name), "{}", last_error());
        };
        let [master, user, other] = ["master.key", "user.key", "refused.key"].map(read);
        let list = [c"a".as_ptr()];
        // SAFETY: each pointer is that of a literal or a slice, or null with a length of 0.
        unsafe {
            let master =
                made(|out| neonpair_master_key_from_bytes(master.as_ptr(), master.len(), out));
            let master = master.unwrap();
            refused(made(|out| neonpair_keygen(Some(&master), list.as_ptr(), 1, out)).err());
            let public = made(|out| neonpair_master_key_public(Some(&master), out)).unwrap();
            refused(
                made(|out| neonpair_encrypt(Some(&public), list[0], null(), 0, null(), 0, out))
                    .err(),
            );
            for (key, opened) in [(user, Ok(100)), (other, Err(Status::Unsatisfied))] {
                let key = made(|out| neonpair_user_key_from_bytes(key.as_ptr(), key.len(), out));
                assert_eq!(decrypt(&key.unwrap(), &read("file.np"), b""), opened);
            }
        }
    }
}

#[test]
fn nulls_and_impossible_lengths_are_errors() {
    let refused = |status, message: &str| {
        assert_eq!(status, Status::Argument);
        assert!(last_error().contains(message), "{}", last_error());
    };
    let (policy, list) = (c"a".as_ptr(), [c"a".as_ptr(), null()]);
    // SAFETY: each pointer is null or valid, and an impossible length is refused before any read.
    unsafe {
        refused(
            neonpair_check(policy, null(), 1, null()),
            "`attributes` is null",
        );
        refused(
            neonpair_check(policy, list.as_ptr(), 2, null()),
            "`attributes[1]` is null",
        );
        refused(
            neonpair_check(policy, list.as_ptr(), usize::MAX / 2, null()),
            "cannot have a length",
        );
        refused(neonpair_inspect(null(), 0, None), "`out` is null");
        refused(
            neonpair_encryptor_finish(null::<Encryptor>().cast_mut()),
            "`encryptor` is null",
        );
        assert!(neonpair_summary_get(None, policy, 0).is_null());
    }
    let stored = made(|out| neonpair_user_key_to_bytes(None, out));
    refused(stored.err().unwrap(), "`key` is null");
    assert!(neonpair_bytes_data(None).is_null());
}

#[test]
fn each_bad_file_has_its_status() {
    let (public, user) = keys();
    // SAFETY: the policy is a literal, and both arrays are empty.
    let sealed = made(|out| unsafe {
        neonpair_encrypt(Some(&public), c"a".as_ptr(), null(), 0, null(), 0, out)
    });
    let sealed = sealed.as_deref().ok();
    // SAFETY: the handle outlives the slice.
    let file =
        unsafe { slice::from_raw_parts(neonpair_bytes_data(sealed), neonpair_bytes_len(sealed)) };
    let later = [&file[..8], &[0xff], &file[9..]].concat();

    assert_eq!(decrypt(&user, file, b""), Ok(0));
    assert_eq!(decrypt(&user, file, b"x"), Err(Status::AssociatedData));
    assert_eq!(decrypt(&keys().1, file, b""), Err(Status::WrongAuthority));
    assert_eq!(decrypt(&user, &file[..40], b""), Err(Status::Truncated));
    assert_eq!(
        decrypt(&user, &[file, b"x"].concat(), b""),
        Err(Status::Damaged)
    );
    assert_eq!(decrypt(&user, &later, b""), Err(Status::Unsupported));
}

#[test]
fn each_thread_has_its_own_message() {
    neonpair_user_key_public(None, None);
    assert_eq!(thread::spawn(last_error).join().unwrap(), "");
    assert_eq!(last_error(), "`out` is null");
}

#[test]
fn each_warning_is_a_line() {
    let list = [c"uid=007".as_ptr(), c"p=X".as_ptr()];
    let lines = |policy, count, universe| {
        // SAFETY: each pointer is null or a literal, and the list has at least `count` items.
        let made =
            made(|out| unsafe { neonpair_warnings(policy, list.as_ptr(), count, universe, out) })?;
        // SAFETY: text ends in a NUL, and the handle outlives the string.
        let text = unsafe { std::ffi::CStr::from_ptr(neonpair_bytes_data(Some(&made)).cast()) };
        Ok(text.to_str().unwrap().matches('\n').count())
    };
    assert_eq!(lines(null(), 0, null()), Ok(0));
    assert_eq!(lines(null(), 2, null()), Ok(1));
    assert_eq!(lines(c"a or b and p != x".as_ptr(), 2, null()), Ok(3));
    assert_eq!(lines(null(), 0, c"team = ops,admin".as_ptr()), Ok(1));
    assert_eq!(lines(c"a or".as_ptr(), 0, null()), Err(Status::Policy));
}
