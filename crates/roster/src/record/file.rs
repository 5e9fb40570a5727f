//! The record as CSV.
//!
//! People open it in spreadsheets, and may save it again. Each row therefore has a number and a
//! check, and the last is marked: sorting does no harm, and a changed or missing row is noticed.

use csv::StringRecord;
use encoding_rs::UTF_8;

use super::{Entry, Record, digest};
use crate::table::each_row;
use crate::{Error, Problem, Result};

const HEADER: [&str; 9] = [
    "ID",
    "Serial",
    "Attributes",
    "Time",
    "Revoked",
    "Key digest",
    "Authority",
    "Entry",
    "Check",
];
const SERIAL: usize = 1;
const TIME: usize = 3;
const CHECK: usize = 8;
const LAST: &str = " (last)";
/// Without it, Excel does not read UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

type Fields = [String; HEADER.len()];

impl Record {
    /// The stored form: CSV, in which a `'` keeps each text from becoming a number or a formula.
    /// A record with no entries cannot be read back.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        let mut written = csv.write_record(HEADER);
        for (number, entry) in (1..).zip(&self.entries) {
            let last = if number == self.entries.len() {
                LAST
            } else {
                ""
            };
            let mut fields = [
                entry.id.clone(),
                entry.serial.map(|it| it.to_string()).unwrap_or_default(),
                entry.attributes.clone(),
                entry.time.clone(),
                if self.is_revoked(entry) { "yes" } else { "" }.into(),
                entry.digest.clone(),
                self.authority.clone(),
                format!("{number}{last}"),
                String::new(),
            ];
            fields[CHECK] = check(&fields);
            written = written.and(csv.write_record(fields.iter().enumerate().map(guarded)));
        }
        let bytes = written.ok().and(csv.into_inner().ok());
        bytes.expect("a vector takes any rows of one length")
    }

    /// Reads the stored form, even after a spreadsheet has sorted it or changed its separator. It
    /// fails if any row is missing or has another meaning.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let separator = text.bytes().find(|it| b",;\t".contains(it));
        let (mut rows, mut has_header) = (Vec::new(), false);
        each_row(&text, separator.unwrap_or(b','), |number, row| {
            let fault = |message| Err(Problem::new(message).in_row(number).into());
            if row.iter().all(str::is_empty) {
                return Ok(true);
            }
            if !std::mem::replace(&mut has_header, true) {
                return if row.iter().eq(HEADER) {
                    Ok(true)
                } else {
                    fault("this is not the header of a record of keys")
                };
            }
            match checked(row) {
                Some(fields) => rows.push(fields),
                None => return fault("the row has been changed since it was written"),
            }
            Ok(true)
        })?;
        rows.sort_by_cached_key(|[.., entry, _]| {
            entry.trim_end_matches(LAST).parse::<usize>().ok()
        });
        Self::from_rows(rows)
    }

    fn from_rows(rows: Vec<Fields>) -> Result<Self> {
        let Some([.., authority, last, _]) = rows.last() else {
            return Err(Error::new("it has no entries"));
        };
        if !last.ends_with(LAST) {
            return Err(Error::new(format!("the entries after {last} are missing")));
        }
        let mut record = Self::new(authority);
        for (number, fields) in (1..).zip(rows) {
            let [
                id,
                serial,
                attributes,
                time,
                revoked,
                digest,
                authority,
                entry,
                _,
            ] = fields;
            if entry.trim_end_matches(LAST).parse() != Ok(number) || authority != record.authority {
                let message = format!("entry {number} is missing, or another is in its place");
                return Err(Error::new(message));
            }
            let serial = serial.parse().ok();
            if let Some(serial) = serial.filter(|_| !revoked.is_empty()) {
                record.revoke(serial);
            }
            record.push(Entry {
                id,
                serial,
                attributes,
                time,
                digest,
            });
        }
        Ok(record)
    }
}

/// Where a semicolon is the usual separator, a spreadsheet also starts a cell after each of those.
fn guarded((column, text): (usize, &String)) -> String {
    let is_ours = column == SERIAL || column == TIME && !text.starts_with(['=', '+', '-', '@']);
    let guard = if is_ours || text.is_empty() { "" } else { "'" };
    format!("{guard}{}", text.replace(';', ";'"))
}

fn checked(row: &StringRecord) -> Option<Fields> {
    let bare = |text: &str| text.strip_prefix('\'').unwrap_or(text).replace(";'", ";");
    let fields = Fields::try_from(Vec::from_iter(row.iter().map(bare))).ok()?;
    (check(&fields) == fields[CHECK]).then_some(fields)
}

/// It leaves out the time, which nothing depends on and a spreadsheet may rewrite.
fn check(fields: &Fields) -> String {
    let covered = [&fields[..TIME], &fields[TIME + 1..CHECK]].concat();
    digest(covered.join("\n").as_bytes())[..8].into()
}
