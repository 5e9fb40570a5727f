//! `inspect`, `check` and `completions`.

use neonpair_any::PublicKey;
use serde_json::{Value, json};

use crate::desk::{Desk, assert_outcome};

#[test]
fn inspect_shows_what_is_public_and_nothing_else() {
    let desk = Desk::new(100_000);
    desk.ok("keygen --master ca/master.key -o user.key level=7 '\"head nurse\"'");
    let public = PublicKey::from_bytes(&desk.read("ca/public.key")).unwrap();
    let authority = public.fingerprint().to_string();
    for (file, mut expected) in [
        ("ca/public.key", json!({"kind": "public key"})),
        ("ca/master.key", json!({"kind": "master key"})),
        (
            "user.key",
            json!({"kind": "user key", "attributes": ["\"head nurse\"", "level = 7"]}),
        ),
        (
            "- < sealed",
            json!({"kind": "encrypted file", "policy": "doctor", "rows": 1}),
        ),
    ] {
        for (name, value) in [
            ("scheme", "waters"),
            ("curve", "BN254"),
            ("authority", &authority),
        ] {
            expected[name] = value.into();
        }
        let shown: Value =
            serde_json::from_slice(&desk.ok(&format!("inspect --json {file}"))).unwrap();
        assert_eq!(shown, expected);
    }
    assert_eq!(
        desk.text("inspect ca/master.key"),
        format!(
            "kind:       master key\nscheme:     waters\ncurve:      BN254\nauthority:  {authority}\n"
        )
    );
    #[cfg(unix)]
    desk.fails("inspect /dev/zero", 1, "not a neonpair");
    desk.write("cut", &desk.read("sealed")[..70]);
    desk.fails("inspect cut", 1, "cut short");
}

#[test]
fn inspect_reads_as_far_as_a_long_policy_goes() {
    let desk = Desk::new(0);
    let policy = format!("note = {}", "x".repeat(50_000));
    desk.write("policy", policy.as_bytes());
    desk.ok("encrypt --public ca/public.key --policy-file policy --armor -o long plain");
    assert!(desk.text("inspect long").contains(&policy));
}

#[test]
fn text_from_a_file_cannot_act_on_the_terminal() {
    let desk = Desk::new(0);
    let mut sealed = desk.read("sealed");
    let end = 68 + usize::from(sealed[67]);
    sealed[end - 6..end].copy_from_slice(b"\x1b[2J\x07a");
    let sum = abe_envelope::scheme::derive::<16>("checksum", &[&sealed[..end]]);
    sealed[end..][..16].copy_from_slice(&*sum);
    desk.write("crafted", &sealed);
    desk.write("text", "a\x1b[2J\u{202e}".as_bytes());
    for (arguments, status) in [
        ("inspect crafted", 1),
        ("decrypt --key doctor.key crafted", 1),
        ("inspect 'a\x1b\u{202e}'", 1),
        ("check --policy-file text a", 2),
        ("check --policy a --attributes-file text", 2),
    ] {
        let output = desk.command(arguments).output().unwrap();
        assert_outcome(&output, status, "neonpair: ");
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!shown.contains(['\x1b', '\x07', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn check_gives_the_reason() {
    let desk = Desk::empty();
    assert!(
        desk.text("check --policy 'level >= 5' level=5")
            .contains("satisfy")
    );
    desk.fails(
        "check --policy 'level >= 5' level=4",
        3,
        "needs level >= 5, the key has level = 4",
    );
    desk.fails(
        "check --policy 'a and not suspended' a",
        2,
        "negates a flag",
    );
    desk.fails(
        "check --policy 'dept = hr or legal' dept=legal",
        3,
        "warning: `legal` is a flag",
    );
}

#[test]
fn completions_know_the_subcommands_and_options() {
    let desk = Desk::empty();
    for shell in ["bash", "zsh", "fish"] {
        let script = desk.text(&format!("completions {shell}"));
        assert!(script.contains("rewrap") && script.contains("policy-file"));
    }
}
