//! Later runs, and revocation.

use std::fs;

use super::{STAFF, authority, held, opens, says, staff};
use crate::desk::Desk;

fn issued() -> Desk {
    let desk = authority("");
    staff(&desk, "0042,doctor\n0107,doctor\nO'Neil,doctor");
    desk.ok(STAFF);
    desk
}

#[test]
fn a_second_run_issues_only_for_new_and_changed_people() {
    let desk = issued();
    fs::remove_file(desk.path("keys/0042.key")).unwrap();
    let before = desk.snapshot();
    assert_eq!(says(&desk, STAFF, "wrote 0 keys to keys: 3 unchanged"), "");
    assert!(desk.snapshot() == before);

    desk.write("old.key", &desk.read("keys/0107.key"));
    staff(&desk, "0300,doctor\n0107,nurse\n0042,doctor");
    let lines = "0300: new, serial 4: doctor\n\
                 0107: changed, serial 5 replaces 2: nurse\n\
                 O'Neil: left, serial 3\n";
    let before = desk.snapshot();
    assert_eq!(desk.text(&format!("{STAFF} --dry-run")), lines);
    assert!(desk.snapshot() == before);
    let revoke = r"revoke --keys keys 'O'\''Neil'";
    assert_eq!(says(&desk, STAFF, revoke), lines);
    assert_eq!(held(&desk, "0107"), "nurse, serial = 5");
    assert!(!opens(&desk, "old.key", "doctor"));
    assert!(opens(&desk, "keys/O'Neil.key", "doctor"));

    assert_eq!(desk.text(revoke), "O'Neil: revoked, serial 3\n");
    assert_eq!(desk.read("keys/revoked.txt"), b"2\n3\n");
    assert!(!opens(&desk, "keys/O'Neil.key", "doctor"));
    assert!(opens(&desk, "keys/0300.key", "doctor"));
    assert_eq!(desk.text(STAFF), "");
}

#[test]
fn a_lost_key_is_replaced_by_the_next_run() {
    let desk = issued();
    desk.write("lost.key", &desk.read("keys/0107.key"));
    says(
        &desk,
        "revoke --keys keys --serial 2 --serial 4",
        "no key with the serial 4",
    );
    assert_eq!(
        desk.text("revoke --keys keys 0107"),
        "0107: already revoked, serial 2\n"
    );
    assert_eq!(
        desk.text(STAFF),
        "0107: reissued, serial 5 replaces the revoked 2: doctor\n"
    );
    assert!(!opens(&desk, "lost.key", "doctor"));
    assert!(opens(&desk, "keys/0107.key", "doctor"));
}

#[test]
fn a_mistaken_revocation_changes_nothing() {
    let desk = issued();
    desk.fails(
        "revoke --keys keys 0107 42",
        2,
        "has no ID `42`; nothing was revoked",
    );
    desk.fails("revoke --keys keys", 2, "required");
    desk.fails("revoke --keys ca 0107", 1, "there is no ca/issued.csv");
}

#[test]
fn a_lost_list_is_made_again() {
    let desk = issued();
    desk.ok("revoke --keys keys 0042");
    fs::remove_file(desk.path("keys/revoked.txt")).unwrap();
    says(&desk, "revoke --keys keys 0107", "revoked.txt is missing");
    assert_eq!(desk.read("keys/revoked.txt"), b"1\n2\n");
}

#[test]
fn a_file_that_the_record_does_not_know_is_kept() {
    let desk = issued();
    for id in ["0042", "0500"] {
        staff(&desk, &format!("{id},nurse"));
        desk.write(&format!("keys/{id}.key"), &desk.read("ca/master.key"));
        desk.fails(
            STAFF,
            1,
            &format!("keys/{id}.key exists, and is not a key that"),
        );
    }
}

#[test]
fn a_foreign_or_damaged_record_stops_the_run() {
    let desk = issued();
    desk.ok("setup --out other --curve bn254");
    desk.fails(&STAFF.replace("ca/", "other/"), 1, "keys is for authority ");
    staff(&desk, "42,doctor");
    desk.fails(STAFF, 2, "the recorded `0042` only in leading zeros");
    let record = String::from_utf8(desk.read("keys/issued.csv")).unwrap();
    desk.write("keys/issued.csv", record.replace("'0042", "42").as_bytes());
    desk.fails(STAFF, 1, "issued.csv: row 2: the row has been changed");
    fs::remove_file(desk.path("keys/issued.csv")).unwrap();
    desk.fails(STAFF, 1, "issued.csv: it is missing");
}

#[test]
fn serials_can_start_higher() {
    let desk = issued();
    staff(&desk, "a,nurse");
    desk.ok(&format!("{STAFF} --first-serial 1000"));
    assert_eq!(held(&desk, "a"), "nurse, serial = 1000");
}
