//! Keys under a passphrase, or sealed for a recipient.

#[cfg(target_os = "linux")]
mod prompts;

use crate::desk::{DECRYPT, Desk, assert_outcome};

/// A master key under `old words`. Its work factor is 2, where the command's own takes a second.
const MASTER: &str = "\
-----BEGIN AGE ENCRYPTED FILE-----
YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IHNjcnlwdCBvUXdydjROQXBheTEvdS8r
Z3pzM1VRIDIKT2FtVXZzWkxtVWRSTSszZUtPdnpDd3NxSUViMnZxVUpaQm9rM0Nn
MEtIOAotLS0geko0ZlBkWVJ3UHhLaUhIb2xuVURINndFaUJrQUwzMEZaa3E1cS92
N1A1QQpXmhaMNxVaEVfiHeAMJeQ+wmUVHv0XcoFmf0NHe4Wk2X4x8+LoMB/H+LoN
c5fdQLZrAGazHKMr+iXFxi7QI9fCSdac8uWXwvNxWu1F5yN3HB7RwyCWwUdgqX3f
42fcQ6oVp0KN6XeR0/lhLal73rYD4OPEwK4ZpHyBzzUIJFubjHBRQ5dEfxC2IFGm
V+ywCBC9alUgfvqSdpflPz2JA0uQbx4911gyIjN8Od35CEgLbEAiDntJV2Pdg6wR
PcyVwSew1lGMRhcBnwceK/d4fEgFMjg6LqXo1n+Z44hSlYQpjY9OBORxKxgg03I0
DPgAaxI3tvNlDC6rGEqyxFJgIq0LhhEHZ+eCi/9iMXbJAEoEyrAYMXjBr4qamdAx
O1lO/7mag5rBwabpEaDpCtLOY4yzIwM7Itg0B+MLYX5tXeB7OiwJLyHGeReKW5pc
mrbh5c+LE5hw7HGDoR2CZptC8Mqg6lxOc4k6jHiXsa8Ie5OTYdEOSI6pm6aJMHNZ
V8nmjAmLsTDUDimnfRGTsho/daANIgfQluUwaJl8PX8FwKmtnOHO+ocLmYUB5urF
t+O+Q7MNu4/9SpnjSCnA+ydmzsVnL8PHb9UmEvsD0e0rhhHdMMBfBzIrurXbVIL0
13NqQO5ynldnMz5z6Bs8RrGStGGv47eofKi2J6Z6yqUUBoTX2q7yiMyAlD9stCTY
errW0mMxM/DhDgRVjxdP6JGQq+kAMCjRnJGuy1qZB4OCuAmKWcY2grtJwXyoTxrA
IvFdMeMcdlvDWhZxULoKZB29EvoS7Ec=
-----END AGE ENCRYPTED FILE-----
";
/// Made for these tests, and used nowhere else.
const IDENTITY: &str = "AGE-SECRET-KEY-19E4UDXQWJ98HE7CMS2F3704ZET0ZMJFAMPWAL36NFXY3G32X24YQHRDNYJ";
const RECIPIENT: &str = "age1t30xdv3w3ng9a9dd39pcf6a4t94yswzyhxt3cxse582z8x74fauqzmvfzu";
const STRANGER: &str = "age194qcp4g34p3r5mup30k7h79k5wlj3qm672gpuwsuwn7yjvs8neks3dh2vs";

const KEYGEN: &str = "keygen --master master.age doctor";

/// With a plain authority, `master.age`, its passphrase in `old`, another in `new`, and `id`.
fn desk() -> Desk {
    let desk = Desk::new(10);
    desk.write("master.age", MASTER.as_bytes());
    desk.write("old", b"old words\n");
    desk.write("new", b"new words\r\n");
    desk.write("id", IDENTITY.as_bytes());
    desk
}

/// Runs the command, which must succeed and say this.
#[track_caller]
fn says(desk: &Desk, arguments: &str, message: &str) {
    assert_outcome(&desk.command(arguments).output().unwrap(), 0, message);
}

#[test]
fn a_passphrase_file_unlocks_the_master_key_and_leaves_the_new_key_plain() {
    let desk = desk();
    let keygen = format!("{KEYGEN} --passphrase-file - -o a.key < old");
    let message = "a.key is not protected: the passphrase only unlocks master.age";
    says(&desk, &keygen, message);
    assert!(!desk.text("inspect a.key").contains("protection"));
    let public = desk.ok("public-key --passphrase-file old master.age");
    assert_eq!(public, desk.ok("public-key a.key"));
    let facts = desk.text("inspect --json --passphrase-file old master.age");
    assert!(facts.contains(r#""protection":"passphrase""#), "{facts}");
}

#[test]
fn a_new_passphrase_file_is_for_the_new_key() {
    let desk = desk();
    let keygen = format!("{KEYGEN} --passphrase-file old -o a.key --new-passphrase-file");
    says(
        &desk,
        &format!("{keygen} new"),
        "a.key is protected by the passphrase in new",
    );
    assert!(
        desk.text("inspect --passphrase-file new a.key")
            .contains("doctor")
    );
    // With a work factor of 18, whatever the machine.
    let stanza = desk
        .read("a.key")
        .split(|&c| c == b'\n')
        .nth(1)
        .unwrap()
        .to_vec();
    assert!(stanza.starts_with(b"-> scrypt ") && stanza.ends_with(b" 18"));
    let same = keygen.replace("a.key", "b.key") + " old";
    says(
        &desk,
        &same,
        "warning: b.key has the same passphrase as master.age",
    );
}

#[test]
fn a_passphrase_file_that_unlocks_nothing_protects_the_new_key() {
    let desk = desk();
    let delegate = "delegate --key doctor.key doctor --passphrase-file new --force -o a.key";
    for _ in 0..2 {
        says(
            &desk,
            delegate,
            "a.key is protected by the passphrase in new",
        );
    }
    assert!(desk.read("a.key").starts_with(b"age-encryption.org/v1\n"));
    assert!(!desk.path("a.key.kept-1").exists());
    let sealed = format!("{delegate}2 --recipient {RECIPIENT}");
    says(&desk, &sealed, "warning: --passphrase-file is not used");
}

#[test]
fn a_sealed_key_needs_an_identity_of_one_recipient() {
    let desk = desk();
    let both = format!("--recipient {STRANGER} --recipient {RECIPIENT}");
    let setup = format!("setup --out b --curve bn254 --armor {both}");
    says(&desk, &setup, "b/master.key is sealed for 2 recipients");
    assert!(desk.read("b/master.key").starts_with(b"-----BEGIN AGE"));
    #[cfg(unix)]
    assert_eq!(desk.mode("b/master.key"), 0o600);
    let public = desk.ok("public-key --armor --identity id b/master.key");
    assert_eq!(public, desk.read("b/public.key"));

    let keygen = "keygen --master b/master.key doctor -o a.key";
    desk.fails(keygen, 2, "use --identity FILE");
    says(
        &desk,
        &format!("{keygen} --identity id"),
        "a.key is not protected",
    );
    desk.ok(&format!(
        "{keygen} --force --identity id --recipient {STRANGER}"
    ));
    let message = "a.key: the key is not sealed for any identity given";
    desk.fails("inspect --identity id a.key", 1, message);
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let desk = desk();
    desk.write("empty", b"\n");
    desk.write("two", b"old words\nmore\n");
    desk.write("spaced", b"old words \n");
    desk.write("public", RECIPIENT.as_bytes());
    let recipient = format!("--recipient {RECIPIENT}");
    for (options, status, message) in [
        (
            "",
            2,
            "no terminal to ask for it; use --passphrase-file FILE",
        ),
        (
            "--passphrase-file new",
            1,
            "master.age: the passphrase in new is wrong",
        ),
        ("--passphrase-file spaced", 1, "a space at one end"),
        (
            "--passphrase-file empty",
            2,
            "empty: the passphrase is empty",
        ),
        (
            "--passphrase-file two",
            2,
            "two: the file has several lines",
        ),
        #[cfg(unix)]
        (
            "--passphrase-file /dev/zero",
            1,
            "the passphrase file is too large",
        ),
        (
            "--passphrase-file doctor.key",
            2,
            "this is a neonpair user key",
        ),
        (
            "--passphrase-file old --passphrase",
            2,
            "use --new-passphrase-file FILE",
        ),
        (
            "--passphrase-file - --new-passphrase-file - < old",
            2,
            "already been read",
        ),
        ("--identity public", 1, "public: this is a public key"),
        ("--recipient public", 2, "this names a file"),
        (
            &format!("{recipient} --recipient age1x"),
            2,
            "--recipient number 2: ",
        ),
        (
            &format!("{recipient} --new-passphrase-file new"),
            2,
            "cannot be used with",
        ),
    ] {
        desk.fails(&format!("{KEYGEN} -o a.key {options}"), status, message);
    }
    desk.fails(
        "setup --out b --passphrase",
        2,
        "use --passphrase-file FILE",
    );
    desk.fails("setup --out b --passphrase-file empty", 2, "is empty");
}

#[test]
fn an_absurd_work_factor_is_refused_before_a_passphrase_is_needed() {
    let desk = Desk::empty();
    let (salt, digits) = ("A".repeat(22), "A".repeat(43));
    let file =
        format!("age-encryption.org/v1\n-> scrypt {salt} 40\n{digits}\n--- {digits}\n{salt}");
    desk.write("hard", file.as_bytes());
    desk.fails("inspect hard", 1, "work factor is above the limit");
}

#[test]
fn no_output_replaces_a_passphrase_file_or_an_identity() {
    let desk = desk();
    let options = "--passphrase-file old --new-passphrase-file new --identity id --force";
    for (output, what) in [
        ("old", "passphrase"),
        ("new", "passphrase"),
        ("id", "identity"),
    ] {
        let message = format!("{output} is the {what} file in use");
        desk.fails(&format!("{KEYGEN} {options} -o {output}"), 2, &message);
    }
    desk.write("ca/public.key", b"words");
    let setup = "setup --out ca --force --passphrase-file ca/public.key";
    desk.fails(setup, 2, "is the passphrase file in use");
}

#[test]
fn force_keeps_a_protected_file_unless_it_shows_a_user_key() {
    let desk = desk();
    let keygen = format!("keygen --master ca/master.key a --force --recipient {RECIPIENT} -o");
    let message = "was protected, and may be a master key, which is kept as";
    says(&desk, &format!("{keygen} master.age"), message);
    assert_eq!(desk.read("master.age.kept-1"), MASTER.as_bytes());

    desk.ok(&format!("{keygen} master.age --identity id"));
    assert!(!desk.path("master.age.kept-2").exists());
    desk.ok(&format!(
        "setup --out b --curve bn254 --recipient {RECIPIENT}"
    ));
    says(
        &desk,
        &format!("{keygen} b/master.key --identity id"),
        "b/master.key.kept-1",
    );
}

#[test]
fn a_protected_key_or_an_identity_in_the_wrong_place_is_named() {
    let desk = desk();
    desk.write("mail", format!("Here it is:\n{MASTER}").as_bytes());
    desk.write("cut", &MASTER.as_bytes()[..400]);
    for (arguments, status, message) in [
        (
            "encrypt --public master.age --policy a plain",
            1,
            "is a protected secret key",
        ),
        (
            &format!("{DECRYPT} master.age"),
            1,
            "is a protected secret key",
        ),
        (
            "check --policy-file master.age a",
            2,
            "it is a protected key",
        ),
        ("public-key id", 1, "goes with --identity"),
        ("public-key mail", 1, "other text comes before its armour"),
        ("public-key cut", 1, "armour is damaged or cut short"),
        (
            "delegate --key master.age --passphrase-file old -o a a",
            1,
            "once unlocked: ",
        ),
    ] {
        desk.fails(arguments, status, message);
    }
}

#[test]
fn an_identity_given_as_an_argument_is_not_repeated() {
    let desk = desk();
    let ssh = "-----BEGIN OPENSSH PRIVATE KEY-----\nc2VjcmV0\n-----END OPENSSH PRIVATE KEY-----";
    for (secret, part) in [(IDENTITY, &IDENTITY[20..30]), (ssh, "c2VjcmV0")] {
        for option in [
            "--identity=",
            "--identity ",
            "--recipient=",
            "--passphrase-file=",
        ] {
            let arguments = format!("{KEYGEN} -o a.key {option}'{secret}'");
            let output = desk.command(&arguments).output().unwrap();
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(said.contains("withheld") && !said.contains(part), "{said}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_plain_secret_key_that_others_can_read_gets_a_warning() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let desk = desk();
    let warns = |name: &str, mode, arguments: &str| {
        fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
        let output = desk
            .command(&format!("{arguments} {name}"))
            .output()
            .unwrap();
        assert_outcome(&output, 0, "");
        String::from_utf8_lossy(&output.stderr).contains("other users can read it")
    };
    assert!(warns(
        "ca/master.key",
        0o640,
        "keygen a --strict -o - --master"
    ));
    assert!(warns("doctor.key", 0o604, "inspect"));
    assert!(!warns("doctor.key", 0o600, "inspect"));
    assert!(!warns("ca/public.key", 0o644, "public-key"));
    assert!(!warns(
        "master.age",
        0o644,
        "public-key --passphrase-file old"
    ));
}

/// These need `age` and `ssh-keygen`.
#[cfg(target_os = "linux")]
mod with_age {
    use super::prompts::typing;
    use super::*;

    #[track_caller]
    fn tool(desk: &Desk, program: &str, arguments: &str, answers: &[&str]) {
        assert_outcome(&typing(desk, program, arguments, answers).0, 0, "");
    }

    /// Checks that `ours`, as `age` opened it, and `theirs`, as it wrote it, hold the right keys.
    #[track_caller]
    fn check(desk: &Desk, unlock: &str, authority: &str) {
        let public = desk.ok(&format!("public-key {authority}/public.key"));
        assert_eq!(desk.ok("public-key opened"), public);
        let public = desk.ok(&format!("public-key {unlock} theirs"));
        assert_eq!(public, desk.read("ca/public.key"));
    }

    #[test]
    #[ignore = "it needs age"]
    fn passphrases_work_both_ways() {
        let desk = desk();
        for armor in ["", "--armor"] {
            desk.ok(&format!(
                "setup --out b --curve bn254 --force --passphrase-file new {armor}"
            ));
            tool(&desk, "age", "-d -o opened b/master.key", &["new words"]);
            tool(
                &desk,
                "age",
                &format!("-p {armor} -o theirs doctor.key"),
                &["new words"; 2],
            );
            check(&desk, "--passphrase-file new", "b");
        }
    }

    #[test]
    #[ignore = "it needs age"]
    fn recipients_work_both_ways() {
        let desk = desk();
        desk.write("id.pub", RECIPIENT.as_bytes());
        tool(&desk, "ssh-keygen", "-q -N '' -t ed25519 -f ed25519", &[]);
        tool(&desk, "ssh-keygen", "-q -N '' -t rsa -b 2048 -f rsa", &[]);
        for id in ["id", "ed25519", "rsa"] {
            for armor in ["", "--armor"] {
                let recipient = format!("--recipient \"$(cat {id}.pub)\" {armor}");
                desk.ok(&format!(
                    "keygen --master ca/master.key a {recipient} -o - > ours"
                ));
                tool(&desk, "age", &format!("-d -i {id} -o opened ours"), &[]);
                tool(
                    &desk,
                    "age",
                    &format!("{recipient} -o theirs doctor.key"),
                    &[],
                );
                check(&desk, &format!("--identity {id}"), "ca");
            }
        }
    }

    #[test]
    #[ignore = "it needs age"]
    fn an_encrypted_ssh_key_is_unlocked_only_if_needed() {
        let desk = desk();
        tool(
            &desk,
            "ssh-keygen",
            "-q -N 'old words' -a 2 -t ed25519 -f ssh",
            &[],
        );
        tool(
            &desk,
            "age",
            &format!("-R ssh.pub -r {RECIPIENT} -o theirs ca/master.key"),
            &[],
        );
        let keygen = "keygen --master theirs a -o a.key --force --identity ssh";
        desk.fails(keygen, 2, "ssh is protected by a passphrase");
        desk.fails(
            &format!("{keygen} --passphrase-file new"),
            1,
            "ssh: the passphrase in new",
        );
        for more in ["--passphrase-file old", "--identity id"] {
            says(&desk, &format!("{keygen} {more}"), "a.key is not protected");
        }
        let (output, shown) = typing(&desk, crate::desk::BINARY, keygen, &["old words"]);
        assert_outcome(&output, 0, "issued a");
        assert!(shown.starts_with("Passphrase to unlock ssh: "), "{shown}");
    }
}
