//! Plans, serials, and the record's file.

use std::time::UNIX_EPOCH;

use neonpair_roster::{Entry, Error, Reason, Record};

use crate::reader;

/// Brings the record up to date, by way of its file, and says why each key was issued.
fn run(record: &mut Record, rows: &str, complete: bool) -> Result<Vec<Reason>, Error> {
    let roster = reader(&["v:flags"]).list_separators("+");
    let roster = roster.read(format!("ID,v\n{rows}").as_bytes())?;
    let plan = record.plan(&roster)?;
    record.reserve(&plan, Some(1..=6), UNIX_EPOCH)?;
    for (person, _) in plan.issue.iter().filter(|_| complete) {
        record.complete(person.id(), b"key");
    }
    assert_eq!(
        Record::from_bytes(&record.to_bytes())?.entries(),
        record.entries()
    );
    Ok(plan.issue.iter().map(|it| it.1).collect())
}

fn serials(record: &Record) -> Vec<i64> {
    record.entries().iter().filter_map(Entry::serial).collect()
}

#[test]
fn serials_are_never_given_twice() {
    use Reason::{Changed, New, Revoked, Unfinished};
    let record = &mut Record::new("ca");
    assert_eq!(run(record, "a,x\nb,x", false).unwrap(), [New, New]);
    assert_eq!(
        run(record, "a,x\nb,y", true).unwrap(),
        [Unfinished, Changed]
    );
    assert_eq!(run(record, "b,y\na,x", true).unwrap(), []);
    assert!(record.revoke(1) && record.revoke(4) && !record.revoke(2));
    assert_eq!(run(record, "a,x", true).unwrap(), [Revoked]);
    assert_eq!(serials(record), [1, 2, 3, 5]);
    let stored = Record::from_bytes(&record.to_bytes()).unwrap();
    assert_eq!(stored.revoked().to_string(), "1\n2\n");

    let before = record.clone();
    let error = run(record, "c,x\nd,x", true).unwrap_err().to_string();
    assert!(
        error.contains("end at 6, which leaves 1 where 2"),
        "{error}"
    );
    assert_eq!(*record, before);
}

#[test]
fn an_id_like_a_recorded_one_is_refused() {
    let record = &mut Record::new("ca");
    run(record, "ann,x\n0042,x", true).unwrap();
    let error = run(record, "Ann,x\n42,x", true).unwrap_err().to_string();
    assert!(error.contains("row 2, column A (ID): the ID `Ann` differs from the recorded `ann`"));
    assert!(error.contains("the recorded `0042` only in leading zeros"));
}

fn stored() -> (Record, String) {
    let mut record = Record::new("ca");
    run(&mut record, "0042,-x\n=1+1,@é\n'a,y;@SUM(1);'", true).unwrap();
    let text = String::from_utf8(record.to_bytes()).unwrap();
    (record, text)
}

#[test]
fn text_stays_text_whichever_separator_a_spreadsheet_assumes() {
    let (_, text) = stored();
    assert!(
        text.contains("\n'0042,1,'-x,1970-01-01T00:00:00Z,"),
        "{text}"
    );
    let mut cells = text
        .split([',', ';', '\n'])
        .map(|it| it.trim_start_matches('"'));
    assert!(
        !cells.any(|it| it.starts_with(['=', '+', '-', '@'])),
        "{text}"
    );
}

#[test]
fn a_resaved_record_is_read_or_refused() {
    let (record, text) = stored();
    let lines = Vec::from_iter(text.lines());
    let only =
        |order: &[usize]| String::from_iter(order.iter().map(|&i| format!("{}\r\n", lines[i])));
    for resaved in [
        only(&[0, 3, 1, 2]),
        text.replace(',', ";"),
        text.replace("'0042", "0042"),
    ] {
        assert_eq!(Record::from_bytes(resaved.as_bytes()).unwrap(), record);
    }
    for (resaved, message) in [
        (
            text.replace("'0042", "42"),
            "row 2: the row has been changed",
        ),
        (text.replace('é', "?"), "row 3: the row has been changed"),
        (only(&[0, 1, 2]), "the entries after 2 are missing"),
        (only(&[0, 1, 3]), "entry 2 is missing"),
        (only(&[0, 1, 1, 2, 3]), "entry 2 is missing"),
        (only(&[1, 2, 3]), "not the header"),
        (only(&[0]), "no entries"),
    ] {
        let error = Record::from_bytes(resaved.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}
