//! Recovering a public key, naming the expected one, and not losing a master key.

use std::fs;

use abe_envelope::scheme::{decode_key, encode_key};

use crate::desk::{DECRYPT, Desk, ENCRYPT, REWRAP, assert_outcome, contents};

fn fingerprint(desk: &Desk, name: &str) -> String {
    let summary = neonpair_any::inspect(&desk.read(name)).unwrap();
    summary.authority.to_string()
}

#[test]
fn the_public_key_comes_back_from_any_key() {
    let desk = Desk::empty();
    desk.write("schema", b"attributes.a = { type = 'flag', uses = 1 }");
    desk.write("universe", b"a");
    for scheme in [
        "waters",
        "fabeo",
        "waters-small --universe universe",
        "fe --schema schema",
    ] {
        let setup = format!("setup --curve bn254 --out ca --force --scheme {scheme}");
        let output = desk.command(&setup).output().unwrap();
        let whole = fingerprint(&desk, "ca/public.key");
        assert_outcome(&output, 0, &whole);
        desk.ok("keygen --master ca/master.key --armor --force -o user.key a");
        for key in ["ca/master.key", "user.key", "- < user.key", "ca/public.key"] {
            let output = desk.command(&format!("public-key {key}")).output().unwrap();
            assert_outcome(&output, 0, &whole);
            assert!(output.stdout == desk.read("ca/public.key"));
        }
    }
    desk.ok("public-key --armor -o text.key ca/master.key");
    let expected = neonpair_any::armor::encode(&desk.read("ca/public.key")).unwrap();
    assert!(desk.read("text.key") == expected.as_bytes());
    #[cfg(unix)]
    assert_eq!(desk.mode("text.key"), 0o644);
    desk.fails("public-key -o text.key user.key", 1, "already exists");
    desk.fails("public-key --force -o user.key user.key", 2, "key in use");
    desk.ok("encrypt --public text.key --policy a -o sealed schema");
    desk.fails("public-key sealed", 1, "this is an encrypted file");
}

#[test]
fn only_the_expected_authority_is_encrypted_to() {
    let desk = Desk::new(1);
    desk.ok("setup --curve bn254 --out new");
    let [own, new] = ["ca", "new"].map(|it| fingerprint(&desk, &format!("{it}/public.key")));
    for (command, right, wrong) in [
        (format!("{ENCRYPT} plain"), &own, &new),
        (format!("{REWRAP} sealed"), &own, &new),
        (
            format!("{REWRAP} --public new/public.key sealed"),
            &new,
            &own,
        ),
    ] {
        let with = |digits: &str| format!("{command} --expect-authority '{digits}'");
        for digits in [
            right,
            &right[..32],
            &format!("{}\r\n", right.to_uppercase()),
        ] {
            let written = neonpair_any::inspect(&desk.ok(&with(digits))).unwrap();
            assert_eq!(Ok(written.authority), right.parse());
        }
        let last = if right.ends_with('0') { 1 } else { 0 };
        for digits in [wrong, &wrong[..32], &format!("{}{last}", &right[..63])] {
            desk.fails(&with(digits), 1, &format!("its authority is {right}"));
        }
        for digits in ["", &right[..31], &format!("{right}0"), &"g".repeat(32)] {
            desk.fails(&with(digits), 2, "at least its first 32");
        }
    }
}

#[test]
fn force_keeps_a_master_key_under_a_new_name() {
    let desk = Desk::new(1);
    let binary = desk.read("ca/master.key");
    let text = neonpair_any::armor::encode(&binary).unwrap();
    let utf16 = format!("\u{feff}{}", *text);
    let mut later = binary.clone();
    later[8] = 2;
    let cases: [(String, Vec<u8>); 5] = [
        (format!("{ENCRYPT} plain"), binary),
        (
            format!("{DECRYPT} sealed"),
            format!("# ca\n{}", *text).into(),
        ),
        (
            format!("{REWRAP} sealed"),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("keygen --master ca/master.key a".into(), later),
        ("public-key doctor.key".into(), text.as_bytes().into()),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("other", desk.path("link")).unwrap();
    for ((command, key), number) in cases.iter().zip(1..) {
        desk.write("other", key);
        let name = if cfg!(unix) && number % 2 == 1 {
            "link"
        } else {
            "other"
        };
        let output = desk
            .command(&format!("{command} --force -o {name}"))
            .output();
        assert_outcome(&output.unwrap(), 0, "was a master key, which is kept as");
        assert!(desk.read("other") != *key);
    }
    for ((_, key), number) in cases.iter().zip(1..) {
        assert!(desk.read(&format!("other.kept-{number}")) == *key);
    }
}

#[test]
fn nothing_is_kept_of_the_input_or_after_a_failure() {
    let desk = Desk::new(1);
    desk.fails(
        &format!("{DECRYPT} --force -o ca/master.key plain"),
        1,
        "not a neonpair",
    );
    desk.ok(&format!("{ENCRYPT} --force -o ca/master.key ca/master.key"));
    desk.ok(&format!("{DECRYPT} --force -o ca/public.key sealed"));
    assert_eq!(desk.read("ca/public.key"), contents(1));
    assert_eq!(fs::read_dir(desk.path("ca")).unwrap().count(), 2);
}

#[test]
fn inspect_refuses_a_key_that_claims_other_attributes() {
    let desk = Desk::new(1);
    desk.ok("keygen --master ca/master.key -o nurse.key nurse");
    let (doctor, nurse) = (desk.read("doctor.key"), desk.read("nurse.key"));
    let (kind, suite) = neonpair_any::identify(&nurse).unwrap();
    let mut fields = decode_key::<4>(&nurse, kind, suite).unwrap();
    fields[1] = decode_key::<4>(&doctor, kind, suite).unwrap()[1];
    desk.write("claims.key", &encode_key(kind, suite, &fields));
    desk.fails("inspect claims.key", 1, "does not match its public key");
}
