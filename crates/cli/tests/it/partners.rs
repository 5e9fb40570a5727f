//! Files for several authorities.

use crate::desk::{DECRYPT, Desk, ENCRYPT, contents};

const ALSO: &str = "--also lab/public.key chemist";

/// With a second authority in `lab`, of another scheme and curve, and a file `both` for both.
fn desk() -> Desk {
    let desk = Desk::new(70_000);
    desk.ok("setup --out lab --scheme fabeo --curve bls12-381");
    desk.ok("keygen --master lab/master.key -o chemist.key chemist");
    desk.ok(&format!("{ENCRYPT} {ALSO} -o both plain"));
    desk
}

fn short_fingerprint(desk: &Desk, authority: &str) -> String {
    let facts = desk.json(&format!("inspect --json {authority}/public.key"));
    facts["authority"].as_str().unwrap()[..16].into()
}

#[test]
fn each_authority_admits_its_own_readers_and_keys_are_not_pooled() {
    let desk = desk();
    assert_eq!([desk.read("sealed")[8], desk.read("both")[8]], [1, 2]);
    desk.ok("keygen --master lab/master.key -o lab-doctor.key doctor");
    desk.ok("keygen --master ca/master.key -o our-chemist.key chemist");
    for keys in [
        "doctor",
        "chemist",
        "lab-doctor.key --key our-chemist.key --key chemist",
    ] {
        assert!(desk.ok(&format!("decrypt --key {keys}.key both")) == contents(70_000));
    }
    desk.fails("decrypt --key lab-doctor.key both", 3, "needs chemist");
    desk.fails(
        "decrypt --key our-chemist.key --key lab-doctor.key both",
        3,
        "needs doctor",
    );
    desk.fails("decrypt --key chemist.key sealed", 1, "made for waters");
    desk.fails(
        "decrypt --key chemist.key --key our-chemist.key sealed",
        3,
        "needs doctor",
    );
    assert_eq!(
        desk.ok("decrypt --key chemist.key --offset 69999 both"),
        contents(70_000)[69_999..]
    );

    let facts = desk.json("inspect --json both");
    assert_eq!(facts["also"][0]["policy"], "chemist");
    assert!(
        desk.text("inspect both")
            .contains("also:       scheme:     fabeo\n            curve: ")
    );
    desk.fails(&format!("{DECRYPT} --lines both"), 1, "leave out --lines");
}

#[test]
fn a_partner_takes_the_terms_of_its_scheme() {
    let desk = Desk::new(5);
    for (scheme, held) in [
        ("fabeo-kp", "--policy 'ward = 7 and pulse'"),
        ("bf-ibe", "--name bob"),
    ] {
        desk.ok(&format!(
            "setup --out {scheme} --scheme {scheme} --curve bn254"
        ));
        desk.ok(&format!(
            "keygen --master {scheme}/master.key -o {scheme}.key {held}"
        ));
    }
    let names = "--also bf-ibe/public.key ann --also bf-ibe/public.key bob";
    desk.ok(&format!(
        "{ENCRYPT} --also fabeo-kp/public.key 'ward=7, pulse' {names} --armor -o all plain"
    ));
    desk.ok("rewrap --key doctor.key --also bf-ibe/public.key eve -o more all");
    for key in ["doctor", "fabeo-kp", "bf-ibe"] {
        assert_eq!(
            desk.ok(&format!("decrypt --key {key}.key more")),
            contents(5)
        );
    }
    assert_eq!(desk.text("list more").lines().count(), 5);
    desk.fails(
        &format!("{ENCRYPT} --also ca/public.key 'not a' plain"),
        2,
        "--also ca/public.key: ",
    );
    desk.fails(
        &format!("{ENCRYPT} --strict --also ca/public.key 'dept = R&D' plain"),
        2,
        "--strict",
    );
    desk.fails(
        &format!("{ENCRYPT} --also doctor.key a plain"),
        1,
        "not a public key",
    );
    desk.fails(
        &format!("{ENCRYPT} {} plain", "--also ca/public.key a ".repeat(16)),
        2,
        "at most 15",
    );
}

#[test]
fn rewrap_adds_keeps_replaces_and_drops_a_partner_and_says_which() {
    let desk = desk();
    let lab = short_fingerprint(&desk, "lab");
    let rewrap = |options: &str, said: &str| {
        let arguments = format!("rewrap --key doctor.key {options} --force -o sealed sealed");
        desk.says(
            &arguments,
            &format!("{said} authority {lab}, with the policy chemist"),
        );
        desk.command("decrypt --key chemist.key sealed")
            .output()
            .unwrap()
            .status
            .code()
    };
    let original = desk.read("sealed");
    assert_eq!(rewrap(ALSO, "added"), Some(0));
    let len = desk.read("sealed").len();
    assert_eq!(rewrap(ALSO, "kept"), Some(0));
    assert_eq!(desk.read("sealed").len(), len);
    assert_eq!(rewrap("--policy 'doctor or nurse'", "kept"), Some(0));
    assert_eq!(rewrap("--also lab/public.key director", "dropped"), Some(3));
    assert_eq!(rewrap(ALSO, "added"), Some(0));
    assert_eq!(rewrap("--drop lab/public.key", "dropped"), Some(1));
    assert_eq!(rewrap(ALSO, "added"), Some(0));
    assert_eq!(
        rewrap(&format!("--drop {}", lab.to_uppercase()), "dropped"),
        Some(1)
    );
    let last = desk.read("sealed");
    assert!(last[8] == 1 && last.ends_with(&original[original.len() - 70_080..]));

    desk.says(
        &format!("rewrap --key doctor.key --drop {lab} -o same sealed"),
        "warning: no further readers",
    );
    desk.fails(
        "rewrap --key doctor.key --drop abc both",
        2,
        "16 to 64 digits",
    );
    desk.ok("rewrap --key chemist.key --drop ca/public.key -o theirs both");
    desk.fails(&format!("{DECRYPT} theirs"), 1, "made for fabeo");
}

#[test]
fn fresh_contents_need_a_decision_on_each_partner() {
    let desk = desk();
    let fresh = "rewrap --key doctor.key --fresh";
    desk.fails(
        &format!("{fresh} -o new both"),
        2,
        "--also PUBLIC POLICY, or --drop",
    );
    desk.ok(&format!("{fresh} {ALSO} -o new both"));
    assert!(desk.ok("decrypt --key chemist.key new") == contents(70_000));
    let (old, new) = (desk.read("both"), desk.read("new"));
    let payload = old.len() - 70_032;
    desk.write("grafted", &[&old[..payload], &new[payload..]].concat());
    desk.fails("decrypt --key chemist.key grafted", 1, "damaged");
}

/// Windows allows no control character in a name.
#[test]
#[cfg(unix)]
fn list_tells_each_set_of_readers_and_goes_past_bad_files() {
    use serde_json::{Value, json};

    let desk = desk();
    let [ours, lab] = ["ca", "lab"].map(|it| short_fingerprint(&desk, it));
    assert_eq!(
        desk.text("list sealed"),
        format!("sealed\t{ours}\tdoctor\n")
    );
    assert_eq!(
        desk.text("list --key chemist.key ."),
        format!(
            "./both\tno\t{ours}\tdoctor\n./both\tyes\t{lab}\tchemist\n./sealed\tno\t{ours}\tdoctor\n"
        )
    );
    desk.write("odd\n\u{9b}\t.np", &desk.read("both"));
    assert_eq!(
        desk.text("list .")
            .lines()
            .filter(|it| it.matches('\t').count() == 2)
            .count(),
        5
    );

    desk.write("cut.np", &desk.read("both")[..100]);
    let output = desk
        .command("list --json --key chemist.key . missing")
        .output()
        .unwrap();
    crate::desk::assert_outcome(&output, 1, "listed 3: 2 could not be read");
    assert!(!String::from_utf8_lossy(&output.stdout).contains('\u{9b}'));
    let files: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let verdicts = Value::from_iter(files.iter().map(|it| json!([it["path"], it["satisfied"]])));
    assert_eq!(
        verdicts,
        json!([
            ["./both", true],
            ["./odd\n\u{9b}\t.np", true],
            ["./sealed", false]
        ])
    );
    assert_eq!(files[0]["readers"][1]["scheme"], "fabeo");
    assert_eq!(desk.json("list --json ca"), json!([]));
    desk.fails("list doctor.key", 1, "not an encrypted file");
}

#[test]
fn one_piped_passphrase_unlocks_several_keys() {
    let desk = desk();
    desk.write("words", b"two words\n");
    desk.ok("delegate --key chemist.key --passphrase-file words -o locked.key chemist");
    let keys = "--key locked.key --key locked.key --passphrase-file -";
    assert!(desk.ok(&format!("decrypt {keys} both < words")) == contents(70_000));
}
