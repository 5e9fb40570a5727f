//! `Policy::narrow` and lists of revoked serials.

use neonpair_policy::{ErrorKind, Revoked};

use crate::model::{Formula, Key, Random};
use crate::{assert_round_trips, key, policy};

#[test]
fn narrowing_means_and_and_is_idempotent() {
    let mut random = Random::new(11);
    let (mut admitted, mut shortened) = (0, 0);
    for round in 0..3000 {
        let [old, further] =
            [(); 2].map(|()| Formula::random(&mut random, round % 3, false, false));
        let [first, second] = [&old, &further].map(|it| policy(&it.source(&mut random)));
        let narrowed = first.narrow(&second).unwrap();
        assert_round_trips(&narrowed);
        assert_eq!(narrowed.narrow(&second).as_ref(), Ok(&narrowed));
        shortened += usize::from(narrowed.rows() < first.rows() + second.rows());
        for held in (0..8).map(|_| Key::random(&mut random)) {
            let both = old.truth(&held) == Some(true) && further.truth(&held) == Some(true);
            let found = narrowed.is_satisfied_by(&key(&held.source()));
            assert_eq!(found, both, "{first}; {second}; {}", held.source());
            admitted += usize::from(both);
        }
    }
    assert!(admitted > 1000 && shortened > 50, "{admitted} {shortened}");
}

#[test]
fn needless_parts_are_left_out() {
    for (old, further, expected) in [
        ("a or b", "c", "(a or b) and c"),
        ("a and b", "b and c", "a and b and c"),
        ("a and epoch >= 2", "epoch >= 3", "a and epoch >= 3"),
        ("a and epoch >= 3", "epoch >= 2", "a and epoch >= 3"),
        (
            "a and (o or epoch >= 2)",
            "o or epoch >= 3",
            "a and (o or epoch >= 3)",
        ),
        ("a", "a or b", "a"),
        ("n >= 2", "n <= 5", "n >= 2 and n <= 5"),
        ("2 of (a, b, c)", "a", "2 of (a, b, c) and a"),
    ] {
        assert_eq!(policy(old).narrow(&policy(further)), Ok(policy(expected)));
    }
    let clash = policy("n = 1").narrow(&policy("n = one")).unwrap_err();
    assert_eq!(clash.kind(), ErrorKind::Conflict);
}

#[test]
fn a_policy_keeps_one_list_and_forgets_no_serial() {
    let narrow = |serials: &[i64], text| Revoked::from_iter(serials.to_vec()).narrow(&policy(text));
    for (serials, old, expected) in [
        (&[][..], "a or b", "a or b"),
        (&[9, 2], "a or b", "(a or b) and serial not in (2, 9)"),
        (
            &[9, 2],
            "a and serial not in (2, 9)",
            "a and serial not in (2, 9)",
        ),
        (&[3], "serial != 17 and a", "a and serial not in (3, 17)"),
        (
            &[3],
            "a or serial != 17",
            "(a or serial != 17) and serial != 3",
        ),
        (&[3], "serial in (3, 4)", "serial in (3, 4) and serial != 3"),
    ] {
        assert_eq!(narrow(serials, old), Ok(policy(expected)));
    }
    assert_eq!(
        narrow(&[1], "serial = x").unwrap_err().kind(),
        ErrorKind::Conflict
    );
}

#[test]
fn whole_epochs_of_serials_still_fit() {
    let revoked = Revoked::from_iter((1..=20_000).chain([20_007, i64::MAX]));
    let narrowed = revoked
        .narrow(&policy("a and serial not in (5, 20009)"))
        .unwrap();
    assert_eq!(revoked.narrow(&narrowed).as_ref(), Ok(&narrowed));
    for serial in [
        -1,
        0,
        1,
        5,
        20_000,
        20_001,
        20_007,
        20_008,
        20_009,
        i64::MAX,
    ] {
        let admitted = narrowed.is_satisfied_by(&key(&format!("a, serial = {serial}")));
        assert_eq!(admitted, !revoked.contains(serial) && serial != 20_009);
    }
    assert!(!narrowed.is_satisfied_by(&key("a")));
    let scattered = Revoked::from_iter((0..50_000).map(|i| 2 * i));
    assert_eq!(
        scattered.narrow(&policy("a")).unwrap_err().kind(),
        ErrorKind::TooManyRows
    );
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let clean = Revoked::from_iter([7, 42]);
    assert_eq!(clean.to_string(), "7\n42\n");
    let utf16 = Vec::from_iter("\u{feff}42\r\n7".encode_utf16().flat_map(u16::to_le_bytes));
    for contents in [
        &b"7\n42\n"[..],
        b"\xef\xbb\xbf# lost\r\n 42 # a tablet\r\n\r\n007\r\n42",
        b"7\r42\r",
        &utf16,
    ] {
        assert_eq!(Revoked::from_file_contents(contents).as_ref(), Ok(&clean));
    }
    assert_eq!(Revoked::from_file_contents(b""), Ok(Revoked::default()));
    for bad in ["7\n1,042\n", "7\n1.042", "7\n4 2", "7\nserial", "7\n1-5"] {
        let error = Revoked::from_file_contents(bad.as_bytes()).unwrap_err();
        assert_eq!(error.location().map(|it| it.line()), Some(2), "{bad}");
    }
}
