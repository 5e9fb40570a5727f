//! What a run over a folder tells the user.

use std::collections::BTreeSet;

use indicatif::HumanCount;

use super::{Suffix, Verb};
use crate::failure::{Failure, Result, Status};
use crate::progress::Progress;
use crate::report;

/// The most bytes of notes that are remembered, so as not to repeat them.
const NOTES_LEN: usize = 1 << 20;

pub enum Outcome {
    /// With the file's name, and what the user should be told of it.
    Converted(String, Vec<String>),
    /// By an earlier run.
    Finished(String, Vec<String>),
    LeftOut(String),
}

pub struct Tally {
    verb: Verb,
    converted: u64,
    finished: u64,
    left_out: u64,
    failed: u64,
    status: Status,
    told: BTreeSet<Vec<String>>,
    told_len: usize,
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
            told: BTreeSet::new(),
            told_len: 0,
        }
    }

    pub fn add(&mut self, outcome: Result<Outcome>, progress: &Progress) {
        match outcome {
            Ok(Outcome::Converted(name, notes)) => {
                self.converted += 1;
                self.tell(&name, notes, progress);
            }
            Ok(Outcome::Finished(name, notes)) => {
                self.finished += 1;
                self.tell(&name, notes, progress);
            }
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

    /// Gives notes at once, since the run may be killed. A signer is named for each file, but a change of
    /// readers only for the first file that has it.
    fn tell(&mut self, name: &str, notes: Vec<String>, progress: &Progress) {
        if self.verb.suffix != Suffix::Keep {
            notes
                .iter()
                .for_each(|note| progress.report(&format!("{name}: {note}")));
        } else if !notes.is_empty() && !self.told.contains(&notes) {
            progress.report(&format!("{name}, and each file like it:"));
            notes
                .iter()
                .for_each(|note| progress.report(&format!("  {note}")));
            if self.told_len < NOTES_LEN {
                self.told_len += notes.iter().map(String::len).sum::<usize>();
                self.told.insert(notes);
            }
        }
    }

    pub fn finish(self) -> Result<()> {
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
