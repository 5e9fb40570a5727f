//! Schemes with a universe, a schema or no attributes.

use super::{ROSTER, STAFF, authority, held, opens, says, staff};
use crate::desk::Desk;

fn fe(more: &str) -> Desk {
    let desk = Desk::empty();
    let schema = format!("[attributes]\ndoctor = {{ type = 'flag' }}\n{more}");
    desk.write("schema", schema.as_bytes());
    desk.ok("setup --out ca --curve bn254 --scheme fe --schema schema");
    desk
}

#[test]
fn without_serials_keys_are_issued_but_not_revoked() {
    let small = authority("--scheme waters-small --universe universe");
    for (desk, reason) in [(small, "holds no integer"), (fe(""), "no integer `serial`")] {
        staff(&desk, "a,doctor\nb,porter");
        desk.fails(STAFF, 2, "row 3, column B (Roles): `porter` is not");
        desk.fails(&format!("{STAFF} --dry-run"), 2, "`porter` is not");
        staff(&desk, "a,doctor");
        assert_eq!(says(&desk, STAFF, reason), "a: new: doctor\n");
        assert!(opens(&desk, "keys/a.key", "doctor"));
        assert_eq!(desk.text(STAFF), "");
        desk.fails("revoke --keys keys a", 2, "have no serials");
    }
}

#[test]
fn a_schema_bounds_the_serials() {
    let desk = fe("serial = { type = 'integer', min = 10, max = 11 }");
    staff(&desk, "a,doctor\nb,doctor\nc,doctor");
    desk.fails(
        STAFF,
        2,
        "the serials end at 11, which leaves 2 where 3 are needed",
    );
    staff(&desk, "a,doctor\nb,doctor");
    desk.ok(STAFF);
    assert_eq!(held(&desk, "a"), "doctor, serial = 10");
    desk.ok("revoke --keys keys a");
    assert!(!opens(&desk, "keys/a.key", "doctor"));
    assert!(opens(&desk, "keys/b.key", "doctor"));
    desk.fails(STAFF, 2, "leaves 0");
}

#[test]
fn a_name_comes_from_one_text_column() {
    let desk = authority("--scheme bf-ibe");
    staff(&desk, "a@example.org,doctor");
    desk.fails(STAFF, 2, "exactly one --take COLUMN:text");
    says(
        &desk,
        &format!("{ROSTER} --take ID:text staff.csv"),
        "holds a name and no serial",
    );
    desk.ok("encrypt --public ca/public.key --name a@example.org -o file staff.csv");
    let opened = desk.ok("decrypt --key keys/a@example.org.key file");
    assert_eq!(opened, desk.read("staff.csv"));
    desk.fails("revoke --keys keys a@example.org", 2, "have no serials");
}

#[test]
fn no_key_is_issued_for_a_name_too_long_to_sign_with() {
    let desk = authority("--scheme cha-cheon");
    let (longest, refusal) = ("n".repeat(255), "a signer's name has at most 255 bytes");
    let keygen = format!("keygen --master ca/master.key -o long.key --name {longest}");
    desk.fails(&format!("{keygen}n"), 2, refusal);
    desk.write("staff.csv", format!("ID,Name\n7,{longest}n\n").as_bytes());
    desk.fails(&format!("{ROSTER} --take Name:text staff.csv"), 2, refusal);
    desk.ok(&keygen);
    desk.ok("sign --key long.key staff.csv");
}

#[test]
fn keys_that_hold_policies_are_refused() {
    let desk = authority("--scheme fabeo-kp");
    staff(&desk, "a,doctor");
    desk.fails(STAFF, 2, "fabeo-kp holds a policy");
}
