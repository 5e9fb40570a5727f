//! The main job, and the exit status and message of each way it can fail.

use crate::desk::{DECRYPT, Desk, ENCRYPT, contents};

#[test]
fn one_key_opens_and_another_is_refused_on_the_default_curve() {
    let desk = Desk::empty();
    desk.ok("setup --out ca");
    assert_eq!(
        neonpair_any::identify(&desk.read("ca/public.key"))
            .unwrap()
            .1
            .to_string(),
        "waters on BN462"
    );
    desk.ok("keygen --master ca/master.key -o alice.key doctor cardiology");
    desk.ok("keygen --master ca/master.key -o bob.key nurse cardiology");
    desk.write("chart", b"the chart");
    desk.ok("encrypt --public ca/public.key --policy 'doctor and (cardiology or oncology)' -o sealed chart");
    assert_eq!(desk.ok("decrypt --key alice.key sealed"), b"the chart");
    desk.fails("decrypt --key bob.key -o out sealed", 3, "needs doctor");
}

#[test]
fn files_and_standard_streams_round_trip_around_the_chunk_size() {
    let desk = Desk::new(0);
    for len in [0, 1, 65_535, 65_536, 65_537] {
        desk.write("plain", &contents(len));
        desk.write("piped", &desk.ok(&format!("{ENCRYPT} < plain")));
        desk.ok(&format!("{DECRYPT} --force -o opened piped"));
        assert!(desk.read("opened") == contents(len));
        assert!(desk.ok(&format!("{DECRYPT} -o - - < piped")) == contents(len));
    }
}

#[test]
fn bad_arguments_give_2() {
    let desk = Desk::new(1);
    let encrypt = "encrypt --public ca/public.key -o out plain --policy";
    let keygen = "keygen --master ca/master.key -o out";
    for (arguments, message) in [
        (String::new(), "Usage"),
        ("setup --out new --curve p256".into(), "bn462"),
        ("setup --out new --scheme rsa".into(), "waters"),
        (format!("{encrypt} 'doctor and'"), "^"),
        (format!("{encrypt} ''"), "neonpair: "),
        (format!("{encrypt} 'not doctor'"), "negates"),
        (keygen.into(), "ATTRIBUTE"),
        (format!("{keygen} team=ops,admin"), "team=ops,admin"),
    ] {
        desk.fails(&arguments, 2, message);
    }
}

#[test]
fn missing_foreign_and_wrong_kinds_of_file_give_1() {
    let desk = Desk::new(1);
    desk.ok("setup --out other --curve bn254");
    desk.ok("keygen --master other/master.key -o foreign.key doctor");
    let patched = |from: &str, to: &str, at: usize, byte: u8| {
        let mut bytes = desk.read(from);
        bytes[at] ^= byte;
        desk.write(to, &bytes);
    };
    patched("sealed", "later", 8, 2);
    patched("sealed", "changed-policy", 75, 1);
    patched("doctor.key", "unknown-curve.key", 24, 1);
    patched("ca/public.key", "negated.key", 36, 1);
    for (arguments, message) in [
        ("decrypt --key absent sealed", "absent: No such file"),
        #[cfg(unix)]
        ("decrypt --key 'a\x1bb' sealed", "a\\u{1b}b: No such file"),
        ("decrypt --key doctor.key ca", "ca: is a directory"),
        (
            "decrypt --key doctor.key plain",
            "plain: this is not a neonpair",
        ),
        #[cfg(unix)]
        ("decrypt --key /dev/zero sealed", "this is not a neonpair"),
        (
            "decrypt --key ca/public.key sealed",
            "this is a public key, not a user key",
        ),
        (
            "decrypt --key sealed doctor.key",
            "this is an encrypted file, not a user key",
        ),
        (
            "decrypt --key foreign.key sealed",
            "sealed: made for another authority",
        ),
        ("decrypt --key doctor.key later", "format version 3"),
        ("decrypt --key doctor.key changed-policy", "damaged"),
        (
            "decrypt --key doctor.key",
            "standard input: the data is cut short",
        ),
        (
            "decrypt --key unknown-curve.key sealed",
            "BN354, which this release does not support",
        ),
        (
            "encrypt --public negated.key --policy a plain",
            "negated.key: the data is damaged",
        ),
        (
            "encrypt --public ca/master.key --policy a plain",
            "a master key, not a public key",
        ),
        (
            "keygen --master doctor.key a",
            "a user key, not a master key",
        ),
    ] {
        desk.fails(&format!("{arguments} -o out"), 1, message);
    }
}

#[test]
fn a_doubtful_policy_gets_a_warning() {
    let arguments = "encrypt --public ca/public.key --policy 'dept = hr or legal' plain";
    let output = Desk::new(1).command(arguments).output().unwrap();
    crate::desk::assert_outcome(&output, 0, "warning: ");
}
