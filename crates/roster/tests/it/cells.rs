//! Each type of column.

use neonpair_roster::{DateOrder, Reader, Setting, Take};

use crate::{assert_refused, outcome, reader};

fn file(cell: &str) -> String {
    format!("ID,v\na,\"{cell}\"\n")
}

fn read(of: &str, cell: &str) -> String {
    outcome(&reader(&[&format!("v:{of}")]), file(cell))
}

#[test]
fn integers_are_read_only_when_they_have_one_reading() {
    for cell in ["60", " +60 ", "060", "60.0", "60,00", "6.000000e+01"] {
        assert_eq!(read("integer", cell), "a: v = 60", "{cell}");
    }
    assert_eq!(read("integer", "-3"), "a: v = -3");
    for (cell, message) in [
        ("1.234", "decimals or thousands"),
        ("6,000", "decimals or thousands"),
        ("1.2E+11", "rounded"),
        ("6.5", "not a whole number"),
        ("1 234", "not a whole number"),
        ("1,000,000", "not a whole number"),
        ("NaN", "not a whole number"),
        ("9223372036854775808", "not a whole number"),
        ("#DIV/0!", "spreadsheet's error"),
    ] {
        assert_refused(&read("integer", cell), message);
    }
}

#[test]
fn dates_are_read_only_when_they_have_one_reading() {
    for cell in [
        "2027-03-31",
        "2027/3/31",
        "31.03.2027",
        "3/31/2027",
        "31-MAR-2027",
        "31 March 2027",
        "March 31, 2027",
        "2027-03-31T00:00:00.000",
        "3/31/2027 9:30 AM",
    ] {
        assert_eq!(read("date", cell), "a: v = 2027-03-31", "{cell}");
    }
    for (cell, message) in [
        ("03/04/2027", "can be 2027-04-03 or 2027-03-04"),
        ("31-Mar-27", "no year of four digits"),
        ("46477", "a number, not a date"),
        ("2027-02-30", "not a date"),
        ("2027-31-03", "not a date"),
        ("March 2027", "not a date"),
        ("2027-03-31T23:00:00-05:00", "not a date"),
    ] {
        assert_refused(&read("date", cell), message);
    }
}

#[test]
fn a_date_order_settles_dates_and_is_enforced() {
    let error = reader(&["v:date"])
        .read(file("03/04/2027").as_bytes())
        .unwrap_err();
    let problem = &error.problems()[0];
    assert_eq!((problem.row(), problem.column()), (Some(2), Some("v")));
    assert_eq!(problem.setting(), Some(Setting::DateOrder));

    let read = |order, cell| outcome(&reader(&["v:date"]).date_order(order), file(cell));
    assert_eq!(read(DateOrder::DayFirst, "03/04/2027"), "a: v = 2027-04-03");
    assert_eq!(
        read(DateOrder::MonthFirst, "03/04/2027"),
        "a: v = 2027-03-04"
    );
    assert_refused(&read(DateOrder::MonthFirst, "31/03/2027"), "in the order");
}

#[test]
fn text_stays_one_text() {
    assert_eq!(read("text", "007"), "a: v = \"007\"");
    assert_eq!(read("text", "x, admin"), "a: v = \"x, admin\"");
    assert_refused(&read("text", "x\u{1b}[2J"), "U+001B");
    assert_refused(&read("text", "M\u{fffd}decine"), "lost a character");
    assert_refused(&read("text", &"x".repeat(4097)), "limit of 4096 bytes");
    assert_refused(&read("text", ""), "every column taken is empty");
}

#[test]
fn lists_are_split_where_that_is_certain() {
    assert_eq!(read("set", "x; y\nz;"), "a: v = x, v = y, v = z");
    assert_eq!(read("set", "()"), "a: v = ()");
    assert_refused(&read("flags", "x, y"), "may separate items");
    let split = |by| outcome(&reader(&["v:flags"]).list_separators(by), file("p, q"));
    assert_eq!(split(","), "a: p, q");
    assert_eq!(split(";"), "a: \"p, q\"");
    let two = reader(&["v=p:set", "w=p:set"]);
    assert_eq!(outcome(&two, "ID,v,w\na,x,y"), "a: p = x, p = y");
}

#[test]
fn a_flag_cannot_pass_for_the_serial_or_another_column() {
    let reader = reader(&["v:flags", "w=grade:integer"]);
    for flag in ["serial", "Serial", "grade"] {
        assert_refused(
            &outcome(&reader, format!("ID,v,w\na,{flag},")),
            "cannot be a flag",
        );
    }
    assert_refused(&read("flags", "serial = 7"), "gives a value");
}

#[test]
fn a_key_keeps_room_for_its_serial() {
    let flags = Vec::from_iter((0..1024).map(|it| format!("{it:x}"))).join(";");
    assert_refused(&read("flags", &flags), "more attributes than the limit");
}

#[test]
fn bad_takes_are_refused() {
    for (take, message) in [
        ("v", "COLUMN:TYPE"),
        ("v:number", "not a type"),
        (":text", "no name"),
        ("v=:text", "cannot be empty"),
        ("v=x:flags", "named by their cells"),
        ("Serial:integer", "number of the key"),
    ] {
        let error = take.parse::<Take>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(
        reader(&["v=x:text"])
            .take("w=X:date".parse().unwrap())
            .is_err()
    );
    assert!(Reader::new("ID").encoding("ansi").is_err());
}

#[test]
fn slips_draw_one_warning_each() {
    let outcome = outcome(
        &reader(&["v:flags"]),
        "ID,v\na,on call\nb,On  call\nc,On  call\nd,yes\ne,n/a",
    );
    let warnings = Vec::from_iter(outcome.lines().skip(5));
    assert_eq!(warnings.len(), 3, "{outcome}");
    assert!(
        warnings[0].contains("row 3, column B (v): `On  call` differs from `on call` in row 2")
    );
    assert!(warnings[1].contains("`yes` becomes a flag"));
    assert!(warnings[2].contains("leave the cell empty"));
}
