//! `--revoked` and `--and`.

use crate::desk::{Desk, ENCRYPT, contents};

/// With keys `1.key` to `3.key`, of doctors with those serials.
fn desk() -> Desk {
    let desk = Desk::new(3);
    for serial in 1..=3 {
        desk.ok(&format!(
            "keygen --master ca/master.key -o {serial}.key doctor epoch={serial} serial={serial}"
        ));
    }
    desk
}

fn policy(desk: &Desk, file: &str) -> String {
    desk.json(&format!("inspect --json {file}"))["policy"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn a_revoked_key_its_delegates_and_a_key_without_a_serial_are_refused() {
    let desk = desk();
    desk.write("revoked.txt", b"");
    desk.ok(&format!("{ENCRYPT} --revoked revoked.txt -o before plain"));
    assert_eq!(policy(&desk, "before"), "doctor");
    desk.write("revoked.txt", b"2\r\n");
    desk.ok(&format!(
        "{ENCRYPT} --revoked revoked.txt --also ca/public.key epoch=2 -o after plain"
    ));
    assert_eq!(desk.ok("decrypt --key 1.key after"), contents(3));
    desk.ok("delegate --key 2.key -o bare.key doctor epoch=2");
    for key in ["2", "bare", "doctor"] {
        desk.fails(&format!("decrypt --key {key}.key after"), 3, "serial != 2");
    }
    desk.ok(&format!(
        "{ENCRYPT} --revoked revoked.txt --lines -o lines plain"
    ));
    assert_eq!(policy(&desk, "lines"), "doctor and serial != 2");

    desk.fails(&format!("{ENCRYPT} --revoked missing plain"), 1, "missing");
    desk.fails(
        &format!("{ENCRYPT} --revoked revoked.txt --force -o revoked.txt plain"),
        2,
        "in use",
    );
    desk.write("revoked.txt", b"2\nann\n");
    desk.fails(
        &format!("{ENCRYPT} --revoked revoked.txt plain"),
        2,
        "`ann` is not a serial number",
    );
    desk.ok("setup --out ibe --scheme bf-ibe --curve bn254");
    desk.fails(
        "encrypt --public ibe/public.key --name a --revoked revoked.txt plain",
        2,
        "narrows a policy",
    );
}

#[test]
fn rewrapping_narrows_a_files_own_policy_and_repeating_it_adds_nothing() {
    let desk = desk();
    let rewrap = |list: &str, options: &str| {
        desk.write("revoked.txt", list.as_bytes());
        desk.ok(&format!(
            "rewrap --key 3.key --revoked revoked.txt {options} --force -o sealed sealed"
        ));
        policy(&desk, "sealed")
    };
    for _ in 0..2 {
        assert_eq!(
            rewrap("7", "--and 'epoch >= 2'"),
            "doctor and epoch >= 2 and serial != 7"
        );
    }
    desk.fails("decrypt --key 1.key sealed", 3, "needs epoch >= 2");
    assert_eq!(
        rewrap("2", ""),
        "doctor and epoch >= 2 and serial not in (2, 7)"
    );
    assert_eq!(
        rewrap("2\n7", "--and 'epoch >= 3'"),
        "doctor and epoch >= 3 and serial not in (2, 7)"
    );
    assert_eq!(
        rewrap("2", "--policy 'nurse or doctor'"),
        "(nurse or doctor) and serial != 2"
    );
    desk.fails("rewrap --key 3.key --and 'not a' sealed", 2, "--and: ");
    desk.says(
        "rewrap --key 3.key --and nurse -o out sealed",
        "warning: this key does not satisfy the new policy",
    );
}

#[test]
fn every_policy_of_the_authority_in_a_file_is_narrowed_and_moved() {
    let desk = desk();
    desk.ok(&format!(
        "{ENCRYPT} --also ca/public.key epoch=2 -o twice plain"
    ));
    desk.write("revoked.txt", b"2\n");
    desk.ok("rewrap --key 1.key --revoked revoked.txt -o narrowed twice");
    desk.fails("decrypt --key 2.key narrowed", 3, "serial != 2");
    desk.ok("setup --out new --curve bn254");
    desk.ok("rewrap --key 1.key --public new/public.key -o moved twice");
    desk.fails("decrypt --key 2.key moved", 1, "another authority");
    assert_eq!(desk.text("list moved").lines().count(), 2);
}

#[test]
fn a_set_that_a_reader_has_added_does_not_outlive_a_new_policy() {
    let desk = desk();
    desk.ok("rewrap --key 1.key --also ca/public.key 'serial < 2' -o planted sealed");
    desk.says(
        "rewrap --key 3.key --fresh --policy 'epoch >= 2' -o new planted",
        "dropped authority",
    );
    desk.fails("decrypt --key 1.key new", 3, "needs epoch >= 2");
    desk.fails(
        "rewrap --key 3.key --max-rows 1 planted",
        1,
        "more rows than the limit of 1",
    );
    desk.ok("setup --out other --curve bn254");
    desk.ok("rewrap --key 3.key --and 'serial != 1' -o narrowed sealed");
    desk.says(
        "rewrap --key 3.key --public other/public.key -o moved narrowed",
        "its serials now stand for",
    );
}
