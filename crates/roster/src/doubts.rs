//! Values that are valid, but probably slips.

use std::collections::BTreeMap;

use abe_policy::scheme::show;
use abe_policy::{Attributes, Value};

use crate::Problem;
use crate::id::{fold, is_scientific};
use crate::problem::Column;

/// What people and programs write in place of an empty cell, folded.
const BLANKS: [&str; 8] = ["-", "–", "—", "?", "n/a", "nan", "null", "none"];
/// What a column of ticks holds.
const ANSWERS: [&str; 9] = ["yes", "no", "y", "n", "true", "false", "x", "0", "1"];

#[derive(Default)]
pub(crate) struct Doubts {
    /// By name and folded value: each spelling, and the first row that has it. Flags have no name.
    spellings: BTreeMap<(String, String), BTreeMap<String, usize>>,
    /// The first row that has each address.
    addresses: BTreeMap<String, usize>,
    pub found: Vec<Problem>,
}

impl Doubts {
    /// Each spelling is doubted once, where it first appears.
    pub fn note(&mut self, attributes: &Attributes, row: usize, column: &Column) {
        for attribute in attributes {
            let (name, text) = match attribute.value() {
                None => ("", attribute.name()),
                Some(Value::Text(text)) => (attribute.name(), text.as_str()),
                Some(_) => continue,
            };
            if let Some(doubt) = self.doubt(name, text, row) {
                let message = format!("{} {doubt}", show(text));
                self.found.push(Problem::new(message).at(row, column));
            }
        }
    }

    pub fn note_address(&mut self, address: &str, row: usize, column: &Column) {
        let first = *self.addresses.entry(address.into()).or_insert(row);
        if first != row {
            let message = format!("row {first} has the same, so one person can get both keys");
            self.found.push(Problem::new(message).at(row, column));
        }
    }

    fn doubt(&mut self, name: &str, text: &str, row: usize) -> Option<String> {
        let folded = fold(text);
        let seen = self
            .spellings
            .entry((name.into(), folded.clone()))
            .or_default();
        if seen.contains_key(text) {
            return None;
        }
        let doubt = if let Some((other, row)) = seen.first_key_value() {
            Some(format!(
                "differs from {} in row {row} only in letter case or spacing, \
                 and policies tell them apart",
                show(other)
            ))
        } else if BLANKS.contains(&folded.as_str()) {
            Some("enters the key as it stands: for no value, leave the cell empty".into())
        } else if name.is_empty() && ANSWERS.contains(&folded.as_str()) {
            Some("becomes a flag of that name: for yes and no, take the column as text".into())
        } else {
            is_scientific(text).then(|| "looks like a number that a spreadsheet rounded".into())
        };
        seen.insert(text.into(), row);
        doubt
    }
}
