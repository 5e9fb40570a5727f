//! Sealed keys, and a protected master key.

use super::{STAFF, authority, held, says, staff};

const RECIPIENT: &str = "age1l2v3qr3pnh85028kgywsdavkurma4dke5rnxvgwq6llfv0wzvvvqrgmyss";
const IDENTITY: &str = "AGE-SECRET-KEY-13R5USQL335SNUZNDDVPSP5Y4EJU0PLY9ELPSRXL6V0GCLRP526RS3U2Q2S";

#[test]
fn each_key_is_sealed_for_its_row() {
    let desk = authority("");
    let sealing = format!("{STAFF} --recipient Key");
    let with_second = |cell: &str| {
        let rows = format!("ID,Roles,Key\na,doctor,{RECIPIENT}\nb,nurse,{cell}");
        desk.write("staff.csv", rows.as_bytes());
    };
    for cell in ["", "age1nonsense"] {
        with_second(cell);
        desk.fails(&sealing, 2, "row 3, column C (Key): ");
    }
    with_second(IDENTITY);
    desk.fails(&sealing, 2, "withheld");

    with_second(RECIPIENT);
    says(
        &desk,
        &format!("{sealing} --armor"),
        "one person can get both keys",
    );
    assert!(desk.read("keys/b.key").starts_with(b"-----BEGIN AGE"));
    desk.write("identity", IDENTITY.as_bytes());
    desk.ok("encrypt --public ca/public.key --policy doctor -o file staff.csv");
    let opened = desk.ok("decrypt --key keys/a.key --identity identity file");
    assert_eq!(opened, desk.read("staff.csv"));
    desk.fails(
        "decrypt --key keys/b.key --identity identity file",
        3,
        "needs doctor",
    );
}

#[test]
fn a_plain_key_from_an_earlier_run_is_pointed_out() {
    let desk = authority("");
    desk.write(
        "staff.csv",
        format!("ID,Roles,Key\na,doctor,{RECIPIENT}").as_bytes(),
    );
    desk.ok(&format!("{STAFF} --armor"));
    says(
        &desk,
        &format!("{STAFF} --recipient Key"),
        "keys/a.key is from an earlier run",
    );
}

#[test]
fn a_protected_master_key_is_unlocked() {
    let desk = authority(&format!("--recipient {RECIPIENT}"));
    desk.write("identity", IDENTITY.as_bytes());
    staff(&desk, "a,doctor");
    desk.ok(&format!("{STAFF} --identity identity"));
    assert_eq!(held(&desk, "a"), "doctor, serial = 1");
}

#[test]
fn a_passphrase_that_protects_nothing_is_pointed_out() {
    let desk = authority("");
    staff(&desk, "a,doctor");
    desk.write("passphrase", b"several words");
    says(
        &desk,
        &format!("{STAFF} --passphrase-file passphrase"),
        "only --recipient protects",
    );
}
