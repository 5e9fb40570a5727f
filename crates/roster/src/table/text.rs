//! CSV and TSV.

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::Encoding;

use super::{Builder, Filled, Table, no_header};
use crate::cell::Cell;
use crate::limits::MAX_COLUMNS;
use crate::{Error, Problem, Result, Setting};

pub(crate) fn read(contents: &[u8], wanted: &[&str], encoding: &'static Encoding) -> Result<Table> {
    let (text, used, is_malformed) = encoding.decode(contents);
    if is_malformed {
        let good = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = good.unwrap_or_default().matches('\n').count() + 1;
        let message = format!("line {line} is not valid {}", used.name());
        return Err(Problem::new(message).settled_by(Setting::Encoding).into());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separator = separator(&text, wanted)?;
    let mut builder = Builder::new(wanted);
    let (mut header, mut widths) = (None, Vec::new());
    each_row(&text, separator, |number, record| {
        let filled = filled(record);
        let width = Width {
            all: record.len(),
            filled: filled.last().map_or(0, |it| it.0 + 1),
        };
        builder.push(number, &filled)?;
        if builder.table.rows.len() > widths.len() {
            widths.push(width);
        } else if builder.has_header() {
            header.get_or_insert(width);
        }
        Ok(true)
    })?;
    let mut table = builder.table;
    refuse_shifted(&mut table, header.unwrap_or_default(), &widths);
    Ok(table)
}

fn filled(record: &StringRecord) -> Filled {
    let cells = record.iter().map(Cell::from_text).enumerate();
    cells.filter(|it| it.1 != Cell::Empty).collect()
}

/// The separator under which the wanted headings appear, in the widest header.
fn separator(text: &str, wanted: &[&str]) -> Result<u8> {
    let (mut found, mut attempts, mut failure) = (Vec::new(), Vec::new(), None);
    for separator in *b"|\t;," {
        let mut builder = Builder::new(wanted);
        let outcome = each_row(text, separator, |number, record| {
            if !builder.wants(number) {
                return Ok(false);
            }
            builder.push(number, &filled(record))?;
            found.extend(builder.has_header().then_some((record.len(), separator)));
            Ok(!builder.has_header())
        });
        failure = outcome.err().or(failure);
        attempts.extend(builder.nearest);
    }
    let best = found.into_iter().max_by_key(|it| it.0).map(|it| it.1);
    best.ok_or_else(|| failure.unwrap_or_else(|| no_header(attempts)))
}

/// Gives `visit` each row and its number in a spreadsheet, until it returns false. Lines end in `\n`.
pub(crate) fn each_row(
    text: &str,
    separator: u8,
    mut visit: impl FnMut(usize, &StringRecord) -> Result<bool>,
) -> Result<()> {
    let (text, fault) = checked_quotes(text, separator);
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(&text[..]);
    let (mut record, mut number) = (StringRecord::new(), 0);
    loop {
        // The reader passes over empty lines, which a spreadsheet counts.
        let rest = &text[reader.position().byte() as usize..];
        number += 1 + rest.iter().take_while(|&&c| c == b'\n').count();
        match reader.read_record(&mut record) {
            Ok(true) if visit(number, &record)? => {}
            Ok(true) => return Ok(()),
            Ok(false) => return fault.map_or(Ok(()), |it| Err(it.in_row(number).into())),
            Err(error) => return Err(Error::new(error.to_string())),
        }
    }
}

/// The text without spaces before opening quotes, which `csv` would not see as such. It stops before
/// a row that is too wide, or in which a stray quote would swallow the rows below.
fn checked_quotes(text: &str, separator: u8) -> (Vec<u8>, Option<Problem>) {
    let (mut kept, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    let (mut row_start, mut columns) = (0, 0);
    let ends_cell = |c: &u8| [separator, b'\n'].contains(c);
    let fault = loop {
        let spaces = rest.iter().take_while(|&&c| c == b' ').count();
        rest = &rest[spaces..];
        let Some(quoted) = quoted_len(rest) else {
            break "a quote opens here and is never closed".into();
        };
        let after = rest[quoted..].iter().take_while(|c| !ends_cell(c)).count();
        let (cell, more) = rest.split_at(quoted + after);
        if cell.contains(&b'\n') && !cell[quoted..].trim_ascii().is_empty() {
            break "a quote opens here and is not closed in its cell".into();
        }
        kept.extend(cell.iter().chain(more.first()));
        columns += 1;
        match more.first() {
            _ if columns > MAX_COLUMNS => {
                break format!("there are more cells than the limit of {MAX_COLUMNS}");
            }
            None => return (kept, None),
            Some(b'\n') => (row_start, columns) = (kept.len(), 0),
            Some(_) => {}
        }
        rest = &more[1..];
    };
    kept.truncate(row_start);
    (kept, Some(Problem::new(fault)))
}

/// The length of any quoted text at the start, if it ends.
fn quoted_len(text: &[u8]) -> Option<usize> {
    let mut len = 0;
    while text.get(len) == Some(&b'"') {
        len += 2 + text[len + 1..].iter().position(|&c| c == b'"')?;
    }
    Some(len)
}

/// A row's cells, and those up to the last that is not empty.
#[derive(Clone, Copy, Default)]
struct Width {
    all: usize,
    filled: usize,
}

/// A separator too many or too few moves values under the wrong headings.
fn refuse_shifted(table: &mut Table, header: Width, widths: &[Width]) {
    // Some programs end every row but the header with a separator.
    let are_alike = widths.len() > 1 && widths.iter().all(|it| it.all == widths[0].all);
    let mut widths = widths.iter();
    table.rows.retain(|row| {
        let advice = match widths.next() {
            Some(it) if it.all < header.filled => {
                (it.all, "give every column a cell, or delete the row")
            }
            Some(it) if it.filled > header.all || it.all > header.all && !are_alike => {
                (it.all, "put quotes around a value that holds the separator")
            }
            _ => return true,
        };
        let ((found, advice), expected) = (advice, header.all);
        let message =
            format!("the header has {expected} cells, but this row has {found}: {advice}");
        table
            .problems
            .push(Problem::new(message).in_row(row.number));
        false
    });
}
