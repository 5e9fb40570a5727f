//! xlsx.

use std::io::{Cursor, Write};

use neonpair_roster::limits::MAX_UNPACKED_LEN;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{assert_refused, outcome, reader};

/// General, `0000`, a date, a percentage, and struck through.
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts>
<fonts><font/><font><strike/></font></fonts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/>
<xf numFmtId="14"/><xf numFmtId="9"/><xf fontId="1"/></cellXfs></styleSheet>"#;
const STRINGS: &str = "<si><t>ID</t></si><si><t>v</t></si><si><t>a</t></si>";
const HEADER: &str = r#"<row r="1"><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>"#;
const ID: &str = r#"<c t="s"><v>2</v></c>"#;

/// A workbook. Each sheet is the attributes of its entry, and its XML.
fn book(sheets: &[(&str, String)], strings: &str, styles: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let linked = |links: &str| format!("<Relationships>{links}</Relationships>");
    let (mut entries, mut links) = (String::new(), String::new());
    for (i, (attributes, xml)) in sheets.iter().enumerate() {
        add(
            &format!("xl/worksheets/{i}.xml"),
            &format!("<worksheet>{xml}</worksheet>"),
        );
        entries += &format!(r#"<sheet {attributes} r:id="r{i}"/>"#);
        links += &link(
            &format!("r{i}"),
            "worksheet",
            &format!("worksheets/{i}.xml"),
        );
    }
    add(
        "_rels/.rels",
        &linked(&link("r", "officeDocument", "xl/workbook.xml")),
    );
    add(
        "xl/workbook.xml",
        &format!("<workbook><sheets>{entries}</sheets></workbook>"),
    );
    add("xl/_rels/workbook.xml.rels", &linked(&links));
    add("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>"));
    add("xl/styles.xml", styles);
    zip.finish().unwrap().into_inner()
}

fn sheet(rows: &str) -> String {
    format!("<sheetData>{HEADER}{rows}</sheetData>")
}

fn read_sheet(of: &str, xml: String) -> String {
    let contents = book(&[("name='S'", xml)], STRINGS, STYLES);
    outcome(&reader(&[&format!("v:{of}")]), contents)
}

fn read(of: &str, cells: &str) -> String {
    read_sheet(of, sheet(&format!("<row>{cells}</row>")))
}

#[test]
fn a_cell_is_read_as_it_is_shown() {
    let padded = "<c s='1'><v>42</v></c><c><v>7</v></c>";
    assert_eq!(read("text", padded), "0042: v = \"7\"");
    assert_eq!(
        read("date", &format!("{ID}<c s='2'><v>46752.5</v></c>")),
        "a: v = 2027-12-31"
    );
    assert_eq!(
        read("integer", &format!("{ID}<c><f>3+4</f><v>7</v></c>")),
        "a: v = 7"
    );
}

#[test]
fn a_cell_that_would_mislead_is_refused() {
    for (of, cell, message) in [
        ("text", "<c t='e'><v>#N/A</v></c>", "spreadsheet's error"),
        (
            "text",
            "<c s='2'><v>46752</v></c>",
            "holds the date 2027-12-31",
        ),
        (
            "text",
            "<c><v>1234567890123456789</v></c>",
            "may not be what was typed",
        ),
        ("text", "<c s='4'><v>7</v></c>", "struck through"),
        ("integer", "<c s='3'><v>1</v></c>", "shows another number"),
        ("integer", "<c s='1'><v>5.6</v></c>", "not a whole number"),
        ("integer", "<c><f>3+4</f><v/></c>", "no stored result"),
        ("date", "<c><v>46752</v></c>", "a number, not a date"),
        ("date", "<c s='2'><v>0.5</v></c>", "holds no day"),
    ] {
        let outcome = read(of, &format!("{ID}{cell}"));
        assert_refused(&outcome, "row 2, column B (v): ");
        assert_refused(&outcome, message);
    }
}

#[test]
fn a_row_of_formulas_with_no_results_is_not_taken_for_empty() {
    let rows = format!("<row>{ID}{ID}</row><row><c><f>Staff!A3</f></c></row>");
    assert_refused(
        &read_sheet("text", sheet(&rows)),
        "row 3, column A (ID): the cell's formula",
    );
}

#[test]
fn merged_cells_and_hidden_rows_are_refused() {
    let rows = |second| {
        sheet(&format!(
            "<row>{ID}{ID}</row><row {second}><c><v>9</v></c>{ID}</row>"
        ))
    };
    let merged = |range| rows("") + &format!("<mergeCells><mergeCell ref='{range}'/></mergeCells>");
    assert_eq!(read_sheet("text", merged("B2:D2")), "a: v = a\n9: v = a");
    assert_refused(
        &read_sheet("text", merged("B2:B3")),
        "row 3, column B (v): the cell is merged",
    );
    assert_refused(
        &read_sheet("text", rows("hidden='1'")),
        "row 3: the row is hidden",
    );
}

#[test]
fn the_sheet_is_the_one_that_has_the_columns() {
    let staff = |n: u8| sheet(&format!("<row>{ID}<c><v>{n}</v></c></row>"));
    let notes = format!("<sheetData><row/><row hidden='1'>{ID}</row></sheetData>");
    let mut sheets = vec![
        ("name='Notes'", notes),
        ("name='Old' state='hidden'", staff(1)),
        ("name='Now'", staff(2)),
    ];
    let reader = || reader(&["v:integer"]);
    assert_eq!(
        outcome(&reader(), book(&sheets, STRINGS, STYLES)),
        "a: v = 2"
    );
    sheets.push(("name='Next'", staff(3)));
    let contents = book(&sheets, STRINGS, STYLES);
    assert_refused(
        &outcome(&reader(), &contents),
        "these columns: `Now`, `Next`",
    );
    assert_eq!(outcome(&reader().sheet("next"), &contents), "a: v = 3");
    assert_refused(&outcome(&reader().sheet("x"), &contents), "no such sheet");
    assert_refused(&outcome(&reader(), &contents[..500]), "damaged");
}

#[test]
fn a_workbook_that_expands_hugely_is_refused() {
    let row = format!("<row>{ID}{ID}</row>");
    let claimed = format!("<dimension ref='A1:XFD1048576'/>{}", sheet(&row));
    assert_eq!(read_sheet("text", claimed), "a: v = a");
    let far = sheet(&format!(
        "{row}<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>"
    ));
    assert_refused(
        &read_sheet("text", far),
        "row 1048576: this is past the limit",
    );

    let read = |rows: &str, strings: &str, styles: &str| {
        let contents = book(&[("name='S'", sheet(rows))], strings, styles);
        outcome(&reader(&["v:text"]), contents)
    };
    let string = |len| STRINGS.replace(">a<", &format!(">{}<", "a".repeat(len)));
    assert_refused(
        &read(&row, &string(MAX_UNPACKED_LEN), STYLES),
        "unpacks to more",
    );
    assert_refused(
        &read(&row, &string(1 << 20), STYLES),
        "longer than the limit",
    );
    assert_refused(
        &read(&row.repeat(3000), &string(4000), STYLES),
        "limit of 16 MiB",
    );
    assert_refused(
        &read(&row, &"<si/>".repeat(1_000_001), STYLES),
        "more strings",
    );
    let long_format = STYLES.replace("0000", &"0".repeat(2000));
    assert_refused(&read(&row, STRINGS, &long_format), "bytes in a style");
}
