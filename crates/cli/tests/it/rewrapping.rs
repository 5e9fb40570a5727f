//! `rewrap`, `delegate`, and the options of a reader.

use crate::desk::{DECRYPT, Desk, ENCRYPT, REWRAP, assert_outcome, contents};

#[test]
fn a_file_moves_to_another_scheme_and_curve_with_its_payload_intact() {
    let desk = Desk::new(100_000);
    desk.ok("setup --out new --scheme fabeo");
    desk.ok("keygen --master new/master.key -o nurse.key nurse");
    let before = desk.read("sealed");
    desk.ok(
        "rewrap --key doctor.key --public new/public.key --policy nurse --force -o sealed sealed",
    );
    assert!(
        desk.read("sealed")
            .ends_with(&before[before.len() - (48 + 100_000 + 32)..])
    );
    assert!(desk.ok("decrypt --key nurse.key sealed") == contents(100_000));
    desk.fails(&format!("{DECRYPT} sealed"), 1, "made for fabeo on BN462");
}

#[test]
fn the_old_and_new_policies_are_shown() {
    let desk = Desk::new(1);
    // A command line on Windows has at most 32,767 characters.
    let len = if cfg!(windows) { 30_000 } else { 50_000 };
    let long = format!("doctor or note = {}", "x".repeat(len));
    for old in ["doctor or level >= 5", &long] {
        desk.ok(&format!(
            "encrypt --public ca/public.key --policy '{old}' --armor --force -o sealed plain"
        ));
        let output = desk
            .command(&format!("{REWRAP} < sealed"))
            .output()
            .unwrap();
        let both = format!("neonpair: old policy: {old}\nneonpair: new policy: doctor\n");
        assert_outcome(&output, 0, &both);
    }
}

#[test]
fn only_a_reader_rewraps_and_only_to_a_usable_policy() {
    let desk = Desk::new(1);
    desk.ok("rewrap --key doctor.key --policy nurse -o moved sealed");
    desk.fails(&format!("{REWRAP} moved"), 3, "needs nurse");
    desk.fails(
        "rewrap --key doctor.key --policy 'not a' sealed",
        2,
        "neonpair: `not a` negates",
    );
}

#[test]
fn a_delegated_key_has_only_what_it_was_given() {
    let desk = Desk::new(1);
    desk.ok("keygen --master ca/master.key -o both.key doctor nurse");
    for name in ["doctor", "nurse"] {
        desk.ok(&format!(
            "delegate --key both.key --force -o {name}.key {name}"
        ));
    }
    assert_eq!(desk.ok(&format!("{DECRYPT} sealed")), contents(1));
    desk.fails("decrypt --key nurse.key sealed", 3, "needs doctor");
    desk.fails(
        "delegate --key nurse.key -o more.key doctor",
        2,
        "needs doctor",
    );
}

#[test]
fn associated_data_and_the_row_limit_bind_every_reader() {
    let desk = Desk::new(1);
    desk.ok(&format!(
        "{ENCRYPT}' or a or b' --aad 'bed 7' -o bound plain"
    ));
    for command in [DECRYPT, REWRAP] {
        for (options, status, message) in [
            ("", 1, "associated data"),
            ("--aad 'bed 8'", 1, "associated data"),
            (
                "--aad 'bed 7' --max-rows 2",
                1,
                "more rows than the limit of 2",
            ),
            ("--aad 'bed 7' --max-rows 4097", 2, "4096"),
        ] {
            desk.fails(&format!("{command} {options} bound"), status, message);
        }
    }
    desk.ok(&format!(
        "{REWRAP} --aad 'bed 7' --max-rows 3 -o moved bound"
    ));
    assert_eq!(
        desk.ok(&format!("{DECRYPT} --aad 'bed 7' moved")),
        contents(1)
    );
}
