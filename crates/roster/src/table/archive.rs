//! A first look inside an xlsx file. It bounds what `calamine` will hold in memory, and finds the
//! hidden rows, which `calamine` does not report.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::limits::{MAX_ROWS, MAX_UNPACKED_LEN};
use crate::{Error, Result};

const MAX_PARTS: usize = 10_000;
const MAX_DEPTH: usize = 100;
/// A font's name and a number format are copied into every style that uses them.
const MAX_STYLE_TAG_LEN: usize = 1024;

/// The elements that are kept in memory, what they are, and how many there may be.
const COUNTED: [(&[&str], &str, usize); 4] = [
    (&["si"], "strings", 1_000_000),
    (
        &["xf", "font", "fill", "border", "numFmt"],
        "styles",
        100_000,
    ),
    (
        &["mergeCell", "definedName", "Relationship"],
        "ranges and links",
        250_000,
    ),
    (&["sheet"], "sheets", 256),
];

#[derive(Default)]
pub(super) struct Survey {
    counts: [usize; COUNTED.len()],
    /// The relationship of each sheet, in the workbook's order.
    sheets: Vec<String>,
    /// The file name that each of the workbook's relationships leads to.
    targets: BTreeMap<String, String>,
    /// By the file name of the sheet.
    hidden: BTreeMap<String, BTreeSet<usize>>,
    pub has_formulas: bool,
}

impl Survey {
    pub fn new(contents: &[u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(contents)).map_err(damaged)?;
        if archive.len() > MAX_PARTS {
            return Err(too_many("parts", MAX_PARTS));
        }
        // The sizes that an archive states may be false, so the bytes are counted.
        let mut room = MAX_UNPACKED_LEN as u64;
        for i in 0..archive.len() {
            let mut part = archive.by_index(i).map_err(damaged)?.take(room + 1);
            let len = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(len).ok_or_else(|| {
                let limit = MAX_UNPACKED_LEN >> 20;
                Error::new(format!(
                    "the workbook unpacks to more than the limit of {limit} MiB"
                ))
            })?;
        }
        let mut survey = Self::default();
        for i in 0..archive.len() {
            let part = archive.by_index(i).map_err(damaged)?;
            let name = file_name(&part.name().map_err(damaged)?);
            if name.ends_with(".xml") || name.ends_with(".rels") {
                survey.scan(&name, BufReader::new(part))?;
            }
        }
        if survey.sheets.is_empty() {
            return Err(Error::new(
                "this is not an xlsx workbook: save it as xlsx or CSV",
            ));
        }
        Ok(survey)
    }

    /// Whether a row is hidden in the sheet at this position.
    pub fn is_hidden(&self, sheet: usize, row: usize) -> bool {
        let target = self.sheets.get(sheet).and_then(|it| self.targets.get(it));
        let rows = target.and_then(|it| self.hidden.get(it));
        rows.is_some_and(|it| it.contains(&row))
    }

    fn scan(&mut self, name: &str, part: impl BufRead) -> Result<()> {
        let mut xml = quick_xml::Reader::from_reader(part);
        let (mut buffer, mut depth, mut row) = (Vec::new(), 0, 0);
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                    return Err(too_many("nested elements", MAX_DEPTH));
                }
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    self.note(name, &tag, &mut row)?;
                }
                Ok(Event::Empty(tag)) => self.note(name, &tag, &mut row)?,
                Ok(Event::End(_)) => depth = depth.saturating_sub(1),
                Ok(Event::Eof) => return Ok(()),
                // Office keeps data of its own in these, at times as UTF-16. They are never used.
                Err(_) if name.starts_with("item") => return Ok(()),
                Err(error) => return Err(damaged(error)),
                Ok(_) => {}
            }
        }
    }

    fn note(&mut self, part: &str, tag: &BytesStart, row: &mut usize) -> Result<()> {
        let element = tag.local_name().into_inner();
        for ((elements, what, limit), count) in COUNTED.iter().zip(&mut self.counts) {
            *count += usize::from(elements.contains(&element));
            if *count > *limit {
                return Err(too_many(what, *limit));
            }
        }
        let value = |name: &str| {
            let mut all = tag.attributes();
            let mut all = all.with_checks(false).map_while(std::result::Result::ok);
            let found = all.find(|it| it.key.local_name().into_inner() == name);
            found.map(|it| it.value.into_owned()).unwrap_or_default()
        };
        match element {
            "row" => {
                *row = value("r").parse().unwrap_or(row.saturating_add(1));
                if *row <= MAX_ROWS && matches!(value("hidden").as_str(), "1" | "true") {
                    self.hidden.entry(part.into()).or_default().insert(*row);
                }
            }
            "f" => self.has_formulas = true,
            "sheet" if part.starts_with("workbook") => self.sheets.push(value("id")),
            "Relationship" if part.starts_with("workbook") => {
                self.targets
                    .insert(value("Id"), file_name(&value("Target")));
            }
            "styleSheet" => {}
            _ if part.ends_with("styles.xml") && tag.len() > MAX_STYLE_TAG_LEN => {
                return Err(too_many("bytes in a style", MAX_STYLE_TAG_LEN));
            }
            _ => {}
        }
        Ok(())
    }
}

fn file_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next();
    name.unwrap_or_default().to_ascii_lowercase()
}

fn too_many(what: &str, limit: usize) -> Error {
    Error::new(format!(
        "the workbook has more {what} than the limit of {limit}"
    ))
}

pub(super) fn damaged(error: impl Display) -> Error {
    let error = abe_policy::scheme::escape(&error.to_string(), 200);
    Error::new(format!("the workbook is damaged: {error}"))
}
