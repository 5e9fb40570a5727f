//! Schemes whose keys hold a policy or a name.

use neonpair_any::{PublicKey, SysRng, Terms};
use serde_json::{Value, json};

use crate::desk::{Desk, assert_outcome};

/// With three authorities: `ca`, `kp` with `ward.key`, and `ibe` with `zoe.key`.
fn desk() -> Desk {
    let desk = Desk::new(1);
    desk.write("plain", b"text");
    desk.ok("setup --out kp --curve bn254 --scheme fabeo-kp");
    desk.ok(
        "keygen --master kp/master.key -o ward.key --policy 'ward = 7 and (pulse or level > 2)'",
    );
    desk.ok("setup --out ibe --curve bn254 --scheme BF-IBE");
    desk.ok("keygen --master ibe/master.key -o zoe.key --name zoë@example.org");
    desk
}

fn facts(desk: &Desk, file: &str) -> Value {
    desk.text(&format!("inspect --json {file}"))
        .parse()
        .unwrap()
}

#[test]
fn a_key_holds_a_policy_and_a_file_attributes() {
    let desk = desk();
    desk.write("labels", b"ward = 7 # the east wing\n");
    desk.write("rule", b"pulse and level > 2\n");
    desk.ok("keygen --master kp/master.key -o other.key --policy-file rule");
    desk.ok("encrypt --public kp/public.key --attributes-file labels --attribute pulse --attribute level=1 -o file plain");
    assert_eq!(desk.ok("decrypt --key ward.key file"), b"text");
    desk.fails("decrypt --key other.key file", 3, "level > 2");
    desk.fails("decrypt --key ward.key --max-rows 2 file", 1, "limit of 2");
    assert_eq!(
        facts(&desk, "file")["attributes"],
        json!(["level = 1", "pulse", "ward = 7"])
    );
    assert_eq!(facts(&desk, "other.key")["policy"], "pulse and level > 2");
    assert_eq!(facts(&desk, "kp/master.key")["scheme"], "fabeo-kp");
    assert_eq!(desk.ok("public-key ward.key"), desk.read("kp/public.key"));
    desk.fails(
        "delegate --key ward.key -o out pulse",
        2,
        "fabeo-kp scheme has no delegation",
    );
    desk.fails(
        "keygen --master kp/master.key -o out --policy 'not a'",
        2,
        "negates",
    );
    for doubtful in [
        "keygen --master kp/master.key -o out --policy 'dept = hr or legal'",
        "encrypt --public kp/public.key -o out --attribute uid=007 plain",
    ] {
        desk.fails(&format!("{doubtful} --strict"), 2, "warning: ");
    }
}

#[test]
fn a_file_is_for_one_name_exactly() {
    let desk = desk();
    desk.ok("encrypt --public ibe/public.key --name zoë@example.org -o file plain");
    assert_eq!(desk.ok("decrypt --key zoe.key file"), b"text");
    for object in ["file", "zoe.key"] {
        assert_eq!(facts(&desk, object)["identity"], "zoë@example.org");
    }
    desk.ok("rewrap --key zoe.key --name Zoë@example.org -o moved file");
    desk.fails("decrypt --key zoe.key moved", 3, "another identity");
    desk.fails(
        "rewrap --key zoe.key --name zoe moved",
        3,
        "another identity",
    );

    let keygen = "keygen --master ibe/master.key -o out --strict --name";
    for (name, message) in [
        ("", "from 1 to 65535 bytes"),
        // A command line on Windows holds 32,767 characters.
        #[cfg(unix)]
        (&"x".repeat(65_536), "from 1 to 65535 bytes"),
        ("zoe ", "`zoe ` starts or ends with a space"),
        ("zoe\r", "`zoe\\u{d}` has a control"),
        ("zoe\u{308}", "NFC"),
    ] {
        desk.fails(&format!("{keygen} '{name}'"), 2, message);
    }
}

#[test]
fn no_identity_acts_on_a_terminal() {
    let desk = desk();
    let public = PublicKey::from_bytes(&desk.read("ibe/public.key")).unwrap();
    for (identity, digits) in [
        (&b"\x1b[2J"[..], "1b5b324a"),
        ("\u{202e}a".as_bytes(), "e280ae61"),
        (b"a\nb", "610a62"),
        (b"\x9b", "9b"),
    ] {
        let file = public.encrypt(&Terms::Identity(identity.into()), b"", b"", &mut SysRng);
        desk.write("file", &file.unwrap());
        let facts = facts(&desk, "file");
        assert!(facts["identity_hex"] == digits && facts["identity"].is_null());
        assert!(
            desk.text("inspect file")
                .ends_with(&format!("\nidentity_hex: {digits}\n"))
        );
    }
    for arguments in [
        "keygen --master ibe/master.key -o odd.key",
        "encrypt --public ibe/public.key -o odd plain",
        "rewrap --key odd.key -o again odd",
    ] {
        let output = desk
            .command(&format!("{arguments} --name '\x1b[2J'"))
            .output()
            .unwrap();
        assert_outcome(&output, 0, "`\\u{1b}[2J`");
        assert!(!output.stderr.contains(&0x1b));
    }
}

#[test]
fn terms_of_the_wrong_kind_give_2_and_the_reason() {
    let desk = desk();
    let kinds = [
        ("--policy a", "a policy"),
        ("--attribute a", "attributes"),
        ("--name a", "an identity"),
    ];
    for (authority, of_keys, of_files) in [("ca", 1, 0), ("kp", 0, 1), ("ibe", 2, 2)] {
        for (command, wanted) in [
            (format!("keygen --master {authority}/master.key"), of_keys),
            (
                format!("encrypt --public {authority}/public.key plain"),
                of_files,
            ),
            (
                format!("encrypt --lines --public {authority}/public.key plain"),
                of_files,
            ),
            (
                format!("rewrap --key doctor.key --public {authority}/public.key sealed"),
                of_files,
            ),
        ] {
            for (option, given) in kinds.into_iter().filter(|it| *it != kinds[wanted]) {
                let reason = format!("takes {} here, not {given}", kinds[wanted].1);
                desk.fails(&format!("{command} {option} -o out"), 2, &reason);
            }
        }
    }
    desk.fails("keygen --master kp/master.key -o out a", 2, "use --policy");
    for two in [
        "--policy a a",
        "--name a a",
        "--policy a --name a",
        "--name a --attribute a",
    ] {
        desk.fails(
            &format!("keygen --master kp/master.key -o out {two}"),
            2,
            "cannot be used with",
        );
    }
}

#[test]
fn a_file_moves_between_the_three_kinds_of_scheme() {
    let desk = desk();
    for (options, report) in [
        (
            "--key doctor.key --public kp/public.key --attribute ward=7 --attribute pulse",
            "old policy: doctor\nneonpair: new attributes: pulse, ward = 7\n",
        ),
        (
            "--key ward.key --public ibe/public.key --name zoë@example.org",
            "old attributes: pulse, ward = 7\nneonpair: new name: `zoë@example.org`\n",
        ),
        (
            "--key zoe.key --public ca/public.key --policy doctor",
            "old name: `zoë@example.org`\nneonpair: new policy: doctor\n",
        ),
    ] {
        let output = desk
            .command(&format!("rewrap {options} --force -o sealed sealed"))
            .output();
        assert_outcome(&output.unwrap(), 0, report);
    }
    assert_eq!(desk.ok("decrypt --key doctor.key sealed"), [0]);
}
