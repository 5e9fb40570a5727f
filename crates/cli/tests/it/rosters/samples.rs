//! One roster, saved in many ways.

use std::fs;

use super::{ROSTER, STAFF, authority, held, opens, says, staff};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../roster/tests/samples");

fn roster(sample: &str) -> String {
    format!(
        "{ROSTER} --take Department=dept:text --take Roles:flags --take Grade=grade:integer \
         --take Expires=expires:date '{SAMPLES}'/{sample}"
    )
}

#[test]
fn every_form_gives_the_same_keys() {
    let desk = authority("");
    for sample in [
        "clean.csv",
        "semicolons-bom.csv",
        "unicode-text.txt",
        "title-and-gaps.csv",
        "month-names.csv",
        "workbook.xlsx",
        "windows-1252.csv --encoding windows-1252",
    ] {
        let _ = fs::remove_dir_all(desk.path("keys"));
        says(
            &desk,
            &roster(&format!("{sample} --strict")),
            "wrote 3 keys to keys: 3 new",
        );
        assert_eq!(
            ["0042", "0107", "0230"].map(|id| held(&desk, id)),
            [
                "dept = Cardiology, doctor, expires = 2027-12-31, grade = 6, on-call, serial = 1",
                "dept = \"A&E\", expires = 2027-03-31, grade = 5, nurse, serial = 2",
                "dept = \"Médecine, interne\", doctor, expires = 2028-01-15, serial = 3",
            ],
            "{sample}"
        );
        assert_eq!(fs::read_dir(desk.path("keys")).unwrap().count(), 5);
    }
    #[cfg(unix)]
    assert_eq!(
        ["0042.key", "issued.csv", "revoked.txt"].map(|it| desk.mode(&format!("keys/{it}"))),
        [0o600, 0o600, 0o644]
    );
    let policy = "doctor and grade >= 6 and expires > 2027-06-01";
    let opened = ["0042", "0107", "0230"].map(|id| opens(&desk, &format!("keys/{id}.key"), policy));
    assert_eq!(opened, [true, false, false]);
}

#[test]
fn a_doubtful_file_names_its_cause_and_writes_nothing() {
    let desk = authority("");
    for (sample, message) in [
        (
            "windows-1252.csv",
            "not valid UTF-8; name its encoding, as in --encoding windows-1252",
        ),
        (
            "ambiguous-dates.csv",
            "row 2, column E (Expires): `03/04/2027` can be",
        ),
        ("ambiguous-dates.csv", "--date-order day-first"),
        (
            "repeated-id.csv",
            "row 5, column A (ID): the ID `0042` is also in row 2",
        ),
        (
            "clean.csv --take Salary=serial:integer",
            "the number of the key",
        ),
        ("clean.csv --sheet Staff", "not a workbook"),
    ] {
        desk.fails(&roster(sample), 2, message);
    }
    desk.ok(&roster("ambiguous-dates.csv --date-order month-first"));
    assert!(held(&desk, "0042").contains("expires = 2027-03-04"));
}

#[test]
#[cfg(unix)]
fn an_endless_roster_is_refused() {
    let arguments = format!("{ROSTER} --take Roles:flags /dev/zero");
    authority("").fails(&arguments, 2, "larger than the limit of 16 MiB");
}

#[test]
fn strict_dry_run_and_armor_are_honoured() {
    let desk = authority("");
    staff(&desk, "a,nurse\nb,Nurse");
    desk.fails(
        &format!("{STAFF} --strict"),
        2,
        "`Nurse` differs from `nurse` in row 2",
    );
    let planned = says(&desk, &format!("{STAFF} --dry-run"), "would write 2 keys");
    assert!(!desk.path("keys").exists());
    assert_eq!(desk.text(&format!("{STAFF} --armor")), planned);
    assert!(desk.read("keys/a.key").starts_with(b"-----BEGIN NEONPAIR"));
    assert_eq!(held(&desk, "a"), "nurse, serial = 1");
}

#[test]
fn a_roster_cannot_act_on_the_terminal_or_show_a_key() {
    let desk = authority("--armor");
    desk.write("staff.csv", b"ID,\x1b[2J");
    desk.fails(STAFF, 2, "`\\u{1b}[2J`");
    desk.write("staff.csv", &desk.read("ca/master.key"));
    desk.fails(STAFF, 2, "withheld");
}
