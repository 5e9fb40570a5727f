//! xlsx. Cells are streamed, so a sheet's dimensions cost nothing.

use std::io::Cursor;

use abe_policy::Date;
use abe_policy::scheme::show;
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::archive::{Survey, damaged};
use super::{Builder, Filled, Table, no_header};
use crate::cell::{Cell, Shown};
use crate::id::fold;
use crate::limits::{MAX_COLUMNS, MAX_ID_LEN, MAX_ROWS};
use crate::{Problem, Result, Setting};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

const STRUCK: &str = "the cell is struck through: delete it, or remove the line";
const MERGED: &str = "the cell is merged with another: unmerge them, and give each its own value";
const UNCOMPUTED: &str =
    "the cell's formula has no stored result: open the workbook in a spreadsheet, and save it";
const HIDDEN: &str = "the row is hidden or filtered out: show it, or delete it";

pub(crate) fn read(contents: &[u8], wanted: &[&str], sheet: Option<&str>) -> Result<Table> {
    let survey = Survey::new(contents)?;
    let mut book = Xlsx::new(Cursor::new(contents)).map_err(damaged)?;
    let (position, name) = choose(&mut book, wanted, sheet)?;
    let mut table = rows(&mut book, &name, wanted, Extent::Whole)?.table;
    mark_merged(&mut book, &name, &mut table)?;
    if survey.has_formulas {
        mark_uncomputed(&mut book, &name, &mut table)?;
    }
    let hidden = table.rows.iter().map(|it| it.number);
    let hidden = hidden.filter(|&it| survey.is_hidden(position, it));
    table
        .problems
        .extend(hidden.map(|it| Problem::new(HIDDEN).in_row(it)));
    Ok(table)
}

/// The position and name of the one sheet that has the columns.
fn choose(book: &mut Book, wanted: &[&str], named: Option<&str>) -> Result<(usize, String)> {
    let sheets = book.sheets_metadata().to_vec();
    let is_candidate = |(_, sheet): &(usize, &calamine::Sheet)| match named {
        _ if sheet.typ != SheetType::WorkSheet => false,
        Some(name) => fold(name) == fold(&sheet.name),
        None => sheet.visible == SheetVisible::Visible,
    };
    let candidates = Vec::from_iter(sheets.iter().enumerate().filter(is_candidate));
    let (mut found, mut attempts) = (Vec::new(), Vec::new());
    for &(position, sheet) in &candidates {
        let builder = rows(book, &sheet.name, wanted, Extent::Header)?;
        found.extend(builder.has_header().then(|| (position, sheet.name.clone())));
        attempts.extend(builder.nearest);
    }
    let message = match &found[..] {
        [only] => return Ok(only.clone()),
        [] if !candidates.is_empty() => return Err(no_header(attempts)),
        [] => {
            let names = Vec::from_iter(sheets.iter().map(|it| show(&it.name))).join(", ");
            format!("there is no such sheet: the workbook has {names}")
        }
        several => {
            let names = Vec::from_iter(several.iter().map(|it| show(&it.1))).join(", ");
            format!("several sheets have these columns: {names}")
        }
    };
    Err(Problem::new(message).settled_by(Setting::Sheet).into())
}

#[derive(PartialEq)]
enum Extent {
    Header,
    Whole,
}

fn rows<'a>(
    book: &mut Book,
    sheet: &str,
    wanted: &'a [&'a str],
    extent: Extent,
) -> Result<Builder<'a>> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut builder = Builder::new(wanted);
    let (mut number, mut filled) = (0, Filled::new());
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = place(cell.get_position());
        let last = (number, filled.last().map(|it| it.0));
        if (row, Some(column)) <= last || column >= MAX_COLUMNS {
            return Err(damaged(format!("a cell of row {row} is out of place")));
        }
        if row != number {
            builder.push(number, &filled)?;
            if !builder.wants(row) || extent == Extent::Header && builder.has_header() {
                return Ok(builder);
            }
            filled.clear();
            number = row;
        }
        match convert(cell.get_value(), cells.styles().get(style)) {
            Cell::Empty => {}
            cell => filled.push((column, cell)),
        }
    }
    builder.push(number, &filled).map(|()| builder)
}

/// The row's number, from 1, and the column's index, from 0.
fn place((row, column): (u32, u32)) -> (usize, usize) {
    (row as usize + 1, column as usize)
}

fn convert(value: &DataRef, style: Option<&Style>) -> Cell {
    let cell = match value {
        DataRef::Empty => Cell::Empty,
        DataRef::String(text) | DataRef::DateTimeIso(text) => Cell::from_text(text),
        DataRef::SharedString(text) => Cell::from_text(text),
        DataRef::Bool(true) => Cell::from_text("TRUE"),
        DataRef::Bool(false) => Cell::from_text("FALSE"),
        DataRef::Int(n) => Cell::Number(*n as f64, shown(style)),
        DataRef::Float(n) => Cell::Number(*n, shown(style)),
        DataRef::DateTime(time) => day(time).map_or(
            Cell::Faulty("the cell is formatted as a date or time, but holds no day"),
            Cell::Date,
        ),
        DataRef::DurationIso(_) => Cell::Faulty("the cell holds a length of time"),
        DataRef::Error(_) => Cell::Faulty("the cell holds a spreadsheet's error: correct it"),
    };
    let font = style.and_then(|it| it.font.as_ref());
    if cell != Cell::Empty && font.is_some_and(|it| it.strikethrough) {
        return Cell::Faulty(STRUCK);
    }
    cell
}

fn shown(style: Option<&Style>) -> Shown {
    let format = style.and_then(|it| it.number_format.as_ref());
    match format.map_or("@", |it| it.format_code.as_str()) {
        code if code == "@" || code.eq_ignore_ascii_case("general") => Shown::Padded(0),
        code if code.len() <= MAX_ID_LEN && code.bytes().all(|c| c == b'0') => {
            Shown::Padded(code.len())
        }
        code if code.contains('%') || code.ends_with(',') => Shown::Scaled,
        _ => Shown::Decorated,
    }
}

fn day(time: &ExcelDateTime) -> Option<Date> {
    // Spreadsheets disagree about the days before March 1900, and have none after 9999.
    let is_day = time.is_datetime() && (61.0..2_958_466.0).contains(&time.as_f64());
    let (year, month, day, ..) = is_day.then(|| time.to_ymd_hms_milli())?;
    Date::new(year, month, day).ok()
}

/// A merged range shows its first cell's value across the others, which are stored as empty.
fn mark_merged(book: &mut Book, sheet: &str, table: &mut Table) -> Result<()> {
    let mut ranges = book.merge_cells_by_sheet_name(sheet).map_err(damaged)?;
    ranges.sort_unstable_by_key(|it| it.start);
    for (i, column) in table.columns.iter().enumerate() {
        // Each row is passed once, even if ranges overlap.
        let mut rows = table.rows.iter_mut().peekable();
        for range in &ranges {
            let (first, last) = (place(range.start), place(range.end));
            if !(first.1..=last.1).contains(&column.index) {
                continue;
            }
            while let Some(row) = rows.next_if(|it| it.number <= last.0) {
                if (row.number, column.index) > first {
                    row.cells[i] = Cell::Faulty(MERGED);
                }
            }
        }
    }
    Ok(())
}

/// A program that writes a formula may leave its result out, and the cell then looks empty.
fn mark_uncomputed(book: &mut Book, sheet: &str, table: &mut Table) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (number, index) = place(cell.pos);
        if cell.formula.is_some()
            && cell.value == DataRef::Empty
            && (table.header_row + 1..=MAX_ROWS).contains(&number)
            && let Some(i) = table.columns.iter().position(|it| it.index == index)
        {
            match table.rows.binary_search_by_key(&number, |it| it.number) {
                Ok(row) => table.rows[row].cells[i] = Cell::Faulty(UNCOMPUTED),
                Err(_) => {
                    let problem = Problem::new(UNCOMPUTED).at(number, &table.columns[i]);
                    table.problems.push(problem);
                }
            }
        }
    }
    Ok(())
}
