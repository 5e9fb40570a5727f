//! Signed files, and detached signatures.

use crate::desk::{DECRYPT, Desk, ENCRYPT, assert_outcome, contents};

const CHECKED: &str = "decrypt --key doctor.key --signed-by pens/public.key";

/// With a signing authority in `pens`, keys for two names, and a file `signed` by the first.
pub fn desk(len: usize) -> Desk {
    let desk = Desk::new(len);
    desk.ok("setup --out pens --scheme cha-cheon --curve bn254");
    for name in ["ann", "bob"] {
        desk.ok(&format!(
            "keygen --master pens/master.key -o {name}.key --name {name}"
        ));
    }
    desk.ok(&format!("{ENCRYPT} --sign ann.key -o signed plain"));
    desk
}

#[test]
fn the_signer_is_named_to_readers_only() {
    let desk = desk(70_000);
    let output = desk
        .command(&format!("{CHECKED} --signer ann signed"))
        .output()
        .unwrap();
    assert_outcome(&output, 0, "neonpair: signed by `ann`\n");
    assert!(output.stdout == contents(70_000));
    assert!(desk.ok(&format!("{DECRYPT} signed")) == contents(70_000));
    assert!(desk.ok(&format!("{DECRYPT} --offset 9 signed")) == contents(70_000)[9..]);
    assert_eq!(desk.json("inspect --json signed")["signature"], "enclosed");

    let name = "a long name\u{1b}[2J";
    desk.ok(&format!(
        "keygen --master pens/master.key -o long.key --name '{name}'"
    ));
    desk.ok(&format!("{ENCRYPT} --sign long.key -o other plain"));
    let other = desk.read("other");
    assert!(
        other.len() == desk.read("signed").len() && !other.windows(6).any(|it| it == b"a long")
    );
    desk.says(
        &format!("{CHECKED} other"),
        "signed by `a long name\\u{1b}[2J`",
    );
}

#[test]
fn an_unsigned_or_wrongly_signed_file_leaves_nothing() {
    let desk = desk(70_000);
    desk.ok("setup --out forger --scheme cha-cheon --curve bn254");
    desk.ok("keygen --master forger/master.key -o false.key --name ann");
    desk.ok(&format!("{ENCRYPT} --sign false.key -o forged plain"));
    let signed = desk.read("signed");
    desk.write("stripped", &signed[..signed.len() - 512]);
    for (arguments, message) in [
        ("sealed", "sealed: it is not signed"),
        ("forged", "signed under another authority"),
        ("stripped", "damaged"),
        ("--signer bob signed", "another name"),
    ] {
        desk.fails(&format!("{CHECKED} -o out {arguments}"), 1, message);
    }
    desk.fails(
        &format!("{CHECKED} --offset 1 signed"),
        2,
        "cannot be used with",
    );
    desk.fails(
        &format!("{CHECKED} --lines signed"),
        2,
        "cannot be used with",
    );
}

#[test]
fn keys_of_the_wrong_purpose_are_named() {
    let desk = desk(1);
    for (arguments, message) in [
        (
            &*format!("{ENCRYPT} --sign doctor.key plain"),
            "doctor.key: this key is for encryption",
        ),
        (
            &format!("{DECRYPT} --signed-by ca/public.key signed"),
            "ca/public.key: this key is for encryption",
        ),
        ("decrypt --key ann.key signed", "ann.key: this key signs"),
        (
            "encrypt --public pens/public.key --name ann plain",
            "for signatures, not for encryption",
        ),
    ] {
        desk.fails(arguments, 1, message);
    }
    assert_eq!(desk.json("inspect --json ann.key")["identity"], "ann");
    assert_eq!(desk.ok("public-key ann.key"), desk.read("pens/public.key"));
}

#[test]
fn rewrapping_keeps_a_signature_and_fresh_never_loses_one_silently() {
    let desk = desk(1);
    let rewrap = "rewrap --key doctor.key --force -o out";
    desk.ok(&format!("{rewrap} --policy 'doctor or nurse' signed"));
    desk.says(&format!("{CHECKED} out"), "`ann`");
    desk.fails(
        &format!("{rewrap} --fresh signed"),
        2,
        "--sign KEY for a new one, or --drop-signature",
    );
    desk.fails(&format!("{rewrap} --sign bob.key signed"), 2, "--fresh");
    let again = format!("{rewrap} --fresh --sign bob.key --signed-by pens/public.key");
    desk.fails(&format!("{again} sealed"), 1, "not signed");
    desk.fails(&format!("{again} --signer bob signed"), 1, "another name");
    desk.says(&format!("{again} signed"), "replaced the signature");
    desk.says(&format!("{CHECKED} out"), "`bob`");
    desk.says(
        &format!("{rewrap} --fresh --drop-signature signed"),
        "dropped the signature",
    );
    assert_eq!(desk.read("out")[8], 1);
}

#[test]
fn a_detached_signature_fits_one_file_and_one_authority() {
    let desk = desk(100_000);
    let verify = "verify --public pens/public.key --signature";
    desk.ok("sign --key ann.key -o plain.sig plain");
    desk.ok("sign --key bob.key --armor < plain > text.sig");
    assert_eq!(
        desk.text(&format!("{verify} plain.sig < plain")),
        "signed by `ann`\n"
    );
    assert_eq!(
        desk.text(&format!("{verify} text.sig plain")),
        "signed by `bob`\n"
    );
    assert_eq!(desk.json("inspect --json text.sig")["kind"], "signature");

    desk.write("longer", &contents(100_001));
    desk.ok("setup --out other --scheme cha-cheon --curve bn254");
    for (arguments, message) in [
        (
            &*format!("{verify} plain.sig longer"),
            "longer: the signature does not verify",
        ),
        (
            &format!("{verify} plain.sig --signer bob plain"),
            "another name",
        ),
        (
            &format!("{verify} plain plain.sig"),
            "plain: this is not a neonpair",
        ),
        (
            &format!("{verify} signed plain"),
            "signed: this is an encrypted file, not a signature",
        ),
        (
            "verify --public other/public.key --signature plain.sig plain",
            "another authority",
        ),
    ] {
        desk.fails(arguments, 1, message);
    }
    desk.fails(
        "sign --key ann.key --force -o plain plain",
        2,
        "would be lost",
    );
}
