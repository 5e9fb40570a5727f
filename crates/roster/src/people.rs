//! The rows of a table, checked and turned into people.

use std::collections::BTreeMap;

use abe_policy::scheme::show;
use abe_policy::{Attribute, Attributes, Revoked};

use crate::cell::Cell;
use crate::doubts::Doubts;
use crate::id::{self, fold};
use crate::limits::MAX_TOTAL_ATTRIBUTES;
use crate::problem::Column;
use crate::table::{Row, Table};
use crate::{Error, Problem, Reader, Take, Type};

/// The people of a file in which every row is sound. There is at least one.
#[derive(Clone, Debug)]
pub struct Roster {
    people: Vec<Person>,
    warnings: Vec<Problem>,
    pub(crate) id_column: Column,
}

impl Roster {
    /// The people, in the file's order.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// What is valid but probably a slip, such as two spellings of one value.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    id: String,
    row: usize,
    attributes: Attributes,
    address: Option<String>,
}

impl Person {
    /// The ID, in NFC. With an extension it can name a file on Unix and Windows, and no other
    /// person's names the same file.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The row, counted from 1 as a spreadsheet does.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The attributes from the columns taken. They leave room for a serial, and are never empty.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    /// The cell of the [address column](Reader::address), if there is one.
    pub fn address(&self) -> Option<&str> {
        self.address.as_deref()
    }
}

/// The table's columns are the ID, those taken, and any address.
pub(crate) fn read(reader: &Reader, table: Table) -> crate::Result<Roster> {
    let names = reader.takes.iter().filter_map(|it| it.name.as_deref());
    let mut rows = Rows {
        reader,
        columns: &table.columns,
        reserved: names.chain([Revoked::ATTRIBUTE]).map(fold).collect(),
        ids: BTreeMap::new(),
        doubts: Doubts::default(),
        problems: table.problems,
    };
    let (mut people, mut total) = (Vec::new(), 0);
    for row in table.rows {
        let person = rows.person(&row);
        total += person.attributes.len();
        if total > MAX_TOTAL_ATTRIBUTES {
            return Err(Error::new(format!(
                "the roster has more attributes than the limit of {MAX_TOTAL_ATTRIBUTES}"
            )));
        }
        people.push(person);
    }
    let id_column = table.columns[0].clone();
    rows.problems.extend(lost_zeros(&people, &id_column));
    Error::unless_empty(rows.problems)?;
    if people.is_empty() {
        return Err(Error::new("there is nobody below the header"));
    }
    let mut warnings = table.warnings;
    warnings.extend(rows.doubts.found);
    warnings.sort_by_key(Problem::row);
    Ok(Roster {
        people,
        warnings,
        id_column,
    })
}

struct Rows<'a> {
    reader: &'a Reader,
    columns: &'a [Column],
    /// The names that no flag may have, folded.
    reserved: Vec<String>,
    /// The first ID of each likeness, and its row.
    ids: BTreeMap<String, (String, usize)>,
    doubts: Doubts,
    problems: Vec<Problem>,
}

impl Rows<'_> {
    /// As much of the person as is sound. The rest is added to the problems.
    fn person(&mut self, row: &Row) -> Person {
        let (reader, before) = (self.reader, self.problems.len());
        let id = self.id(row);
        let id = self.noted(id, row, 0).unwrap_or_default();
        let mut attributes = Attributes::new();
        for (i, take) in (1..).zip(&reader.takes) {
            let found = self.attributes(take, &row.cells[i]);
            let merged = found.and_then(|found| {
                self.doubts.note(&found, row.number, &self.columns[i]);
                found
                    .iter()
                    .try_for_each(|it| attributes.insert(it.clone()))?;
                found
                    .empty_sets()
                    .try_for_each(|it| attributes.insert_empty_set(it))?;
                Ok(())
            });
            self.noted(merged, row, i);
        }
        if self.problems.len() == before {
            let whole = self.check_whole(&attributes).err();
            self.problems.extend(whole.map(|it| it.in_row(row.number)));
        }
        let address = reader.address.as_ref().and_then(|(_, check)| {
            let last = row.cells.len() - 1;
            let address = row.cells[last].text().and_then(|text| match text.as_str() {
                "" => Err(Problem::new(
                    "the cell is empty, so the key has nowhere to go",
                )),
                _ => check(&text).map(|()| text).map_err(Problem::new),
            });
            let address = self.noted(address, row, last)?;
            self.doubts
                .note_address(&address, row.number, &self.columns[last]);
            Some(address)
        });
        Person {
            id,
            row: row.number,
            attributes,
            address,
        }
    }

    fn noted<T>(&mut self, result: Result<T, Problem>, row: &Row, column: usize) -> Option<T> {
        let note = |it: Problem| self.problems.push(it.at(row.number, &self.columns[column]));
        result.map_err(note).ok()
    }

    fn id(&mut self, row: &Row) -> Result<String, Problem> {
        let id = id::checked(&row.cells[0].text()?)?;
        let first = self.ids.entry(id::likeness(&id));
        let (other, first) = first.or_insert_with(|| (id.clone(), row.number));
        let fault = if *first == row.number {
            return Ok(id);
        } else if *other == id {
            format!("is also in row {first}")
        } else {
            let difference = id::difference(other, &id);
            format!(
                "differs from {} in row {first} only in {difference}",
                show(other)
            )
        };
        Err(Problem::new(format!("the ID {} {fault}", show(&id))))
    }

    fn attributes(&self, take: &Take, cell: &Cell) -> Result<Attributes, Problem> {
        let mut found = Attributes::new();
        let name = take.name.as_deref().unwrap_or_default();
        let list = || cell.list(self.reader.list_separators.as_deref());
        match take.of {
            _ if *cell == Cell::Empty => return Ok(found),
            Type::Text => found.insert(Attribute::new(name, cell.text()?)?)?,
            Type::Integer => found.insert(Attribute::new(name, cell.integer()?)?)?,
            Type::Date => {
                found.insert(Attribute::new(name, cell.date(self.reader.date_order)?)?)?
            }
            Type::Set => {
                for item in list()? {
                    match item.as_str() {
                        "()" => found.insert_empty_set(name)?,
                        _ => found.insert(Attribute::new(name, item)?)?,
                    }
                }
            }
            Type::Flags => {
                for item in list()? {
                    found.insert(self.flag(&item)?)?;
                }
            }
        }
        (self.reader.check)(&found).map_err(Problem::new)?;
        Ok(found)
    }

    fn flag(&self, item: &str) -> Result<Attribute, Problem> {
        let fault = if item.contains('=') {
            "gives a value, but this column holds flags: put it in a column of its own"
        } else if self.reserved.contains(&fold(item)) {
            "cannot be a flag, since the key's serial or another column has that name"
        } else {
            return Ok(Attribute::flag(item)?);
        };
        Err(Problem::new(format!("{} {fault}", show(item))))
    }

    fn check_whole(&self, attributes: &Attributes) -> Result<(), Problem> {
        if attributes.is_empty() {
            let message = "every column taken is empty: fill one in, or delete the row";
            return Err(Problem::new(message));
        }
        let longest_serial = Attribute::new(Revoked::ATTRIBUTE, i64::MIN)?;
        attributes.clone().insert(longest_serial)?;
        (self.reader.check)(attributes).map_err(Problem::new)
    }
}

/// IDs such as `42` among others such as `0107`.
fn lost_zeros(people: &[Person], column: &Column) -> Vec<Problem> {
    let numeric = people.iter().filter(|it| id::is_digits(&it.id));
    let is_padded = |it: &&Person| it.id.len() > 1 && it.id.starts_with('0');
    let Some(model) = numeric
        .clone()
        .filter(is_padded)
        .min_by_key(|it| it.id.len())
    else {
        return Vec::new();
    };
    let short = numeric.filter(|it| it.id.len() < model.id.len());
    Vec::from_iter(short.map(|Person { id, row, .. }| {
        let message = format!(
            "the ID `{id}` seems to have lost its zeros, since row {} has `{}`: \
             format the column as text, and write `{id:0>width$}`",
            model.row,
            model.id,
            width = model.id.len(),
        );
        Problem::new(message).at(*row, column)
    }))
}
