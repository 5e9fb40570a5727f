//! What a run over a folder tells the user.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use super::{Suffix, Verb};
use crate::failure::{Failure, Result, Status};
use crate::progress::Progress;
use crate::report;

/// The most bytes of notes that wait for the summary. Further ones are given at once.
const NOTES_LEN: usize = 1 << 20;

pub enum Outcome {
    /// With the file's name, and what the user should be told of it.
    Converted(String, Vec<String>),
    /// By an earlier run.
    Finished,
    LeftOut(String),
}

pub struct Tally {
    verb: Verb,
    converted: u64,
    finished: u64,
    left_out: u64,
    failed: u64,
    status: Status,
    /// How many files each set of notes is true of.
    notes: BTreeMap<Vec<String>, u64>,
    notes_len: usize,
}

impl Tally {
    pub fn new(verb: Verb) -> Self {
        Self {
            verb,
            converted: 0,
            finished: 0,
            left_out: 0,
            failed: 0,
            status: Status::Refused,
            notes: BTreeMap::new(),
            notes_len: 0,
        }
    }

    pub fn add(&mut self, outcome: Result<Outcome>, progress: &Progress) {
        match outcome {
            Ok(Outcome::Converted(name, notes)) => {
                self.converted += 1;
                for note in self.hold(notes) {
                    progress.report(&format!("{name}: {note}"));
                }
            }
            Ok(Outcome::Finished) => self.finished += 1,
            Ok(Outcome::LeftOut(warning)) => {
                self.left_out += 1;
                progress.report(&format!("warning: {warning}"));
            }
            Err(failure) => {
                self.failed += 1;
                if failure.status != Status::Refused {
                    self.status = Status::Trouble;
                }
                progress.report(&failure.message);
            }
        }
    }

    /// Keeps notes for the summary, or gives them back. A policy is told once for all the files that
    /// have it, but a signer for each file.
    fn hold(&mut self, notes: Vec<String>) -> Vec<String> {
        if let Some(count) = self.notes.get_mut(&notes) {
            *count += 1;
        } else if self.verb.suffix == Suffix::Keep && self.notes_len < NOTES_LEN {
            self.notes_len += notes.iter().map(String::len).sum::<usize>();
            self.notes.insert(notes, 1);
        } else {
            return notes;
        }
        Vec::new()
    }

    pub fn finish(self) -> Result<()> {
        for (notes, count) in &self.notes {
            report(&format!("in {}:", files(*count)));
            notes.iter().for_each(|note| report(&format!("  {note}")));
        }
        let mut summary = format!("{} {}", self.verb.done, files(self.converted));
        for (count, what) in [
            (self.finished, "finished earlier"),
            (self.left_out, "left out"),
            (self.failed, "failed"),
        ] {
            if count > 0 {
                summary += &format!(", {} {what}", HumanCount(count));
            }
        }
        if self.failed > 0 {
            return Err(Failure::new(self.status, summary));
        }
        report(&summary);
        Ok(())
    }
}

fn files(count: u64) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} file{plural}", HumanCount(count))
}
