//! IDs, as names of files.

use crate::{assert_refused, outcome, reader};

fn read(ids: &[&str]) -> String {
    let rows = String::from_iter(ids.iter().map(|id| format!("{id},f\n")));
    outcome(&reader(&["v:flags"]), format!("ID,v\n{rows}"))
}

#[test]
fn ordinary_ids_are_kept() {
    for id in [
        "0042",
        "a.b+c@example.org",
        "O'Neil 2",
        "Zoë",
        "console",
        "1e5",
    ] {
        assert_eq!(read(&[id]), format!("{id}: f"));
    }
    assert_eq!(read(&["Zoe\u{308}"]), "Zoë: f");
}

#[test]
fn an_id_must_name_a_file_in_the_directory_on_every_system() {
    let long = "x".repeat(129);
    let paths = [
        "",
        "..",
        "../a",
        "/a",
        "a\\b",
        "c:a",
        ".a",
        "-a",
        "a\u{202e}",
        &long,
    ];
    let windows = ["a?", "ABCDEF~1", "nul", "Con.x", "COM1", "lpt²"];
    for id in [&paths[..], &windows, &["42.0", "1.23E+11", "Total"]].concat() {
        assert_refused(&read(&[id]), "row 2, column A (ID): ");
    }
}

#[test]
fn ids_that_could_be_confused_are_refused() {
    for (ids, message) in [
        (["Zoë", "Zoe\u{308}"], "also in row 2"),
        (["ann", "Ann"], "in row 2 only in letter case"),
        (["STRAẞE", "strasse"], "in row 2 only in letter case"),
        (["ς", "σ"], "in row 2 only in letter case"),
        (["0042", "00042"], "in row 2 only in leading zeros"),
        (["0107", "42"], "write `0042`"),
    ] {
        assert_refused(&read(&ids), message);
    }
}
