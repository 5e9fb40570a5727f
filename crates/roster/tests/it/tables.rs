//! CSV and TSV, as people save them.

use neonpair_roster::limits::{MAX_COLUMNS, MAX_FILE_LEN, MAX_ROWS};

use crate::{assert_refused, outcome, reader};

fn read(contents: impl AsRef<[u8]>) -> String {
    outcome(&reader(&["v:text"]), contents)
}

#[test]
fn layout_makes_no_difference() {
    for contents in [
        "ID,v\r\na,\"x, y\"\r\nb,z",
        "ID,v\ra,\"x, y\"\r  \rb,z\r,,\r",
        "sep=;\nV;pay;id\nx, y;1;a\nz;2;b\n",
        "Staff, by ID\n\nID\tv\na\tx, y\nID\tv\nb\tz\n",
        "ID, v\na, \"x, y\"\nb, z\n",
        "ID,v\na,\"x, y\",\nb,z,\n",
        "ID,v,height\na,\"x, y\",5'6\"\nb,z,\"a \"\"b\"\"\nc\"\n",
    ] {
        assert_eq!(read(contents), "a: v = \"x, y\"\nb: v = z", "{contents}");
    }
}

#[test]
fn every_problem_is_named_by_its_row_in_a_spreadsheet() {
    let contents = "ID,n,note\r\n\r\na,x,\"two\r\nlines\"\r\n\r\n\r\n,y,\r\nb,1\r\n";
    let error = reader(&["n:integer"])
        .read(contents.as_bytes())
        .unwrap_err();
    let places = Vec::from_iter(
        error
            .problems()
            .iter()
            .map(|it| (it.row().unwrap(), it.column())),
    );
    assert_eq!(
        places,
        [(3, Some("n")), (6, Some("ID")), (6, Some("n")), (7, None)]
    );
}

#[test]
fn a_table_that_would_mislead_is_refused() {
    for (contents, message) in [
        ("", "nothing in the first"),
        ("ID,v\n", "nobody below the header"),
        (
            "ID;w\na;x",
            "no column `v`: the nearest to a header is row 1, with `ID`, `w`",
        ),
        ("ID,v,V\na,x,y", "column B has this heading too"),
        (
            "ID,v,w\na,x, y,\nb,z,",
            "row 2: the header has 3 cells, but this row has 4",
        ),
        ("ID,v,w\na,x,\"oops\nb,y,\n", "row 2: a quote opens here"),
        (
            "ID,v,w\na,x,\"oops\nb,\"y\",\n",
            "row 2: a quote opens here",
        ),
    ] {
        assert_refused(&read(contents), message);
    }
    assert_refused(&read(b"ID,v\na,caf\xe9"), "line 2 is not valid UTF-8");
    assert_refused(&read(b"\xd0\xcf\x11\xe0"), "an xls file");
}

#[test]
fn a_row_with_nothing_to_take_is_skipped_with_a_warning() {
    let outcome = read("ID,v,pay\na,x,1\n,,1\n");
    assert!(
        outcome.starts_with("a: v = x\nwarning: row 3: the row is skipped"),
        "{outcome}"
    );
}

#[test]
fn limits_are_enforced() {
    assert_refused(&read(vec![b'x'; MAX_FILE_LEN + 1]), "limit of 16 MiB");
    let last_at = |row: usize| read(format!("ID,v{}a,x", "\n".repeat(row - 1)));
    assert_eq!(last_at(MAX_ROWS), "a: v = x");
    assert_refused(&last_at(MAX_ROWS + 1), "limit of 100000 rows");
    assert_refused(
        &read(format!("ID,v\n{}", ",".repeat(MAX_COLUMNS))),
        "more cells",
    );
}
