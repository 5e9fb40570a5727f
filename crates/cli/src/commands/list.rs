//! `list`: whom encrypted files are for. It reads their headers, and does no arithmetic.

use std::path::Path;

use abe_envelope::scheme::admits_alone;
use neonpair_any::internal::readers_facts;
use neonpair_any::{Kind, Summary};
use serde_json::{Value, json};

use super::inspect::object;
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::folder::walk;
use crate::header::{Header, may_be_encrypted};
use crate::input::{InUse, Input};
use crate::key_file::KeyFile;
use crate::output::print;
use crate::readers::{sets_of, terms_of};
use crate::{args, report, show};

pub fn list(args: &args::List) -> Result<()> {
    let in_use = &mut InUse::default();
    let read = |path| KeyFile::read_secret(path, Kind::UserKey, &args.unlock, in_use)?.summary();
    let mut listing = Listing {
        key: args.key.as_deref().map(read).transpose()?,
        json: args.json,
        listed: 0,
        failed: 0,
    };
    for path in &args.paths {
        if !path.is_dir() {
            listing.add(path, header(path, in_use))?;
            continue;
        }
        for entry in walk(path, |_| Ok(true)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && may_be_encrypted(entry.path()) => {
                    listing.add(entry.path(), header(entry.path(), in_use))?;
                }
                Ok(_) => {}
                Err(failure) => listing.add(path, Err(failure))?,
            }
        }
    }
    listing.finish()
}

fn header(path: &Path, in_use: &InUse) -> Result<Summary> {
    let input = Input::open(path)?;
    in_use.check_unread(&input)?;
    Ok(Header::read(input)?.summary)
}

struct Listing {
    key: Option<Summary>,
    json: bool,
    listed: u64,
    failed: u64,
}

impl Listing {
    /// Prints a file, or reports it. Only a failure to print ends the command.
    fn add(&mut self, path: &Path, header: Result<Summary>) -> Result<()> {
        let summary = match header {
            Ok(summary) => summary,
            Err(failure) => {
                self.failed += 1;
                report(&failure.message);
                return Ok(());
            }
        };
        self.listed += 1;
        let text = match (self.json, self.listed) {
            (false, _) => sets_of(&summary).map(|set| self.line(path, set)).collect(),
            (true, 1) => format!("[\n{}", self.element(path, &summary)),
            (true, _) => format!(",\n{}", self.element(path, &summary)),
        };
        print(text.as_bytes())
    }

    /// Whether the key is among this one set of readers.
    fn admits(&self, set: &Summary) -> Option<bool> {
        self.key.as_ref().map(|key| admits_alone(set, key))
    }

    fn line(&self, path: &Path, set: &Summary) -> String {
        let verdict = self
            .admits(set)
            .map_or("", |it| if it { "yes\t" } else { "no\t" });
        let (_, terms) = show::some_terms(terms_of(set).as_ref());
        format!(
            "{}\t{verdict}{:.16}\t{terms}\n",
            name_of(path),
            set.authority
        )
    }

    fn element(&self, path: &Path, summary: &Summary) -> String {
        let describe = |set| {
            let mut readers = object(readers_facts(set));
            if let Some(verdict) = self.admits(set) {
                readers["satisfied"] = json!(verdict);
            }
            readers
        };
        let mut element = json!({
            "path": path.to_string_lossy(),
            "signed": summary.signed,
            "readers": Value::from_iter(sets_of(summary).map(describe)),
        });
        if let Some(key) = &self.key {
            element["satisfied"] = json!(summary.admits(key));
        }
        // JSON itself escapes only the first 32 characters, and others can act on a terminal too.
        let escaped = |c: char| match c.is_control() {
            true => format!("\\u{:04x}", u32::from(c)),
            false => c.into(),
        };
        element.to_string().chars().map(escaped).collect()
    }

    fn finish(self) -> Result<()> {
        if self.json {
            print(if self.listed == 0 { b"[]\n" } else { b"\n]\n" })?;
        }
        match self.failed {
            0 => Ok(()),
            failed => Err(Failure::new(
                Status::Trouble,
                format!("{failed} could not be read"),
            ))
            .about(&format!("listed {}", self.listed)),
        }
    }
}
