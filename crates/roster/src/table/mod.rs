//! Finds the header among a file's rows, and keeps the wanted columns of those below it.

mod archive;
mod text;
mod workbook;

use abe_policy::scheme::show;
pub(crate) use text::{each_row, read as text};
pub(crate) use workbook::read as workbook;

use crate::cell::Cell;
use crate::id::fold;
use crate::limits::{MAX_FILE_LEN, MAX_HEADER_ROW, MAX_ROWS};
use crate::problem::{Column, letters};
use crate::{Error, Problem, Result};

#[derive(Default)]
pub(crate) struct Table {
    pub header_row: usize,
    /// One for each wanted heading, in that order.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub(crate) struct Row {
    pub number: usize,
    /// One for each of the table's columns.
    pub cells: Vec<Cell>,
}

/// The cells of a row that are not empty, each with its column, from left to right.
type Filled = Vec<(usize, Cell)>;

struct Builder<'a> {
    wanted: &'a [&'a str],
    folded: Vec<String>,
    table: Table,
    /// Bytes of text in the table.
    len: usize,
    nearest: Option<Nearest>,
}

/// The row that came closest to being the header.
struct Nearest {
    /// How many wanted headings it has, and how many in all.
    score: (usize, usize),
    problem: Problem,
}

impl<'a> Builder<'a> {
    fn new(wanted: &'a [&'a str]) -> Self {
        Self {
            wanted,
            folded: wanted.iter().map(|it| fold(it)).collect(),
            table: Table::default(),
            len: 0,
            nearest: None,
        }
    }

    fn has_header(&self) -> bool {
        !self.table.columns.is_empty()
    }

    /// Whether there is any point in reading this row.
    fn wants(&self, number: usize) -> bool {
        self.has_header() || number <= MAX_HEADER_ROW
    }

    fn push(&mut self, number: usize, filled: &Filled) -> Result<()> {
        if filled.is_empty() {
            return Ok(());
        }
        if !self.has_header() {
            return self.try_header(number, filled);
        }
        if number > MAX_ROWS {
            let message = format!("this is past the limit of {MAX_ROWS} rows");
            return Err(Problem::new(message).in_row(number).into());
        }
        let cell = |column: &Column| {
            let found = filled.binary_search_by_key(&column.index, |it| it.0);
            found.map_or(Cell::Empty, |i| filled[i].1.clone())
        };
        let cells = Vec::from_iter(self.table.columns.iter().map(cell));
        let mut is_header = true;
        for (cell, column) in cells.iter().zip(&self.table.columns) {
            let text = if let Cell::Text(text) = cell {
                text
            } else {
                ""
            };
            self.len += text.len();
            is_header &= text == column.heading;
        }
        if self.len > MAX_FILE_LEN {
            return Err(too_large("the text of the columns used"));
        }
        if cells.iter().all(|it| *it == Cell::Empty) {
            let warning =
                Problem::new("the row is skipped, since it has no ID and nothing to take");
            self.table.warnings.push(warning.in_row(number));
        } else if !is_header {
            self.table.rows.push(Row { number, cells });
        }
        Ok(())
    }

    fn try_header(&mut self, number: usize, filled: &Filled) -> Result<()> {
        let headings = filled.iter().filter_map(|(index, cell)| {
            let (index, heading) = (*index, cell.text().ok()?);
            Some((fold(&heading), Column { index, heading }))
        });
        let headings = Vec::from_iter(headings);
        let (mut columns, mut missing, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
        for (wanted, folded) in self.wanted.iter().zip(&self.folded) {
            let mut found = headings.iter().filter(|it| it.0 == *folded).map(|it| &it.1);
            let Some(first) = found.next() else {
                missing.push(show(wanted));
                continue;
            };
            repeated.extend(found.next().map(|second| {
                let message = format!("column {} has this heading too", letters(first.index));
                Problem::new(message + ": rename one").at(number, second)
            }));
            columns.push(first.clone());
        }
        let score = (columns.len(), headings.len());
        if missing.is_empty() {
            (self.table.header_row, self.table.columns) = (number, columns);
            return Error::unless_empty(repeated);
        }
        if self.nearest.as_ref().is_none_or(|it| it.score < score) {
            let shown = Vec::from_iter(headings.iter().take(30).map(|it| show(&it.1.heading)));
            let problem = Problem::new(format!(
                "there is no column {}: the nearest to a header is row {number}, with {}",
                missing.join(" or "),
                shown.join(", "),
            ));
            self.nearest = Some(Nearest { score, problem });
        }
        Ok(())
    }
}

/// Why none of several readings of a file found a header.
fn no_header(attempts: impl IntoIterator<Item = Nearest>) -> Error {
    let best = attempts.into_iter().max_by_key(|it| it.score);
    let empty = || {
        Error::new(format!(
            "there is nothing in the first {MAX_HEADER_ROW} rows"
        ))
    };
    best.map_or_else(empty, |it| it.problem.into())
}

pub(crate) fn too_large(what: &str) -> Error {
    let limit = MAX_FILE_LEN >> 20;
    Error::new(format!("{what} is larger than the limit of {limit} MiB"))
}
