//! `--recursive`: converting every file of a tree, on all cores, past those that fail.

mod tally;
mod tree;

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use neonpair_any::Summary;
use tally::{Outcome, Tally};
use tree::{Step, Tree};
pub use tree::{Suffix, has_suffix, walk};

use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::{InUse, Input};
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::{args, staged, workers};

/// How a subcommand turns one file into another.
pub trait Conversion: Sync {
    fn verb(&self) -> Verb;

    fn content(&self) -> Content;

    /// Writes the output, and returns what the user should be told of it.
    fn convert(&self, input: &Input, output: Output, progress: &Progress) -> Result<Vec<String>>;

    /// Whether an encrypted file with this header is what converting would give.
    fn could_have_written(&self, _: &Summary, _in_place: bool) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Verb {
    pub doing: &'static str,
    pub done: &'static str,
    pub suffix: Suffix,
}

pub fn run(files: &args::Files, conversion: &dyn Conversion, in_use: &InUse) -> Result<()> {
    let verb = conversion.verb();
    let tree = Tree::open(files, verb.suffix)?;
    staged::stay_interruptible();
    let progress = Progress::count(verb.doing, || tree.count());
    let tally = Mutex::new(Tally::new(verb));
    let run = Run {
        files,
        conversion,
        in_use,
        in_place: tree.is_in_place(),
    };
    workers::for_each(tree.mirror(), |step| {
        let outcome = match step {
            Step::File { from, to } => {
                let outcome = run.file(&from, &to);
                progress.advance();
                outcome
            }
            Step::LeftOut(warning) => Ok(Outcome::LeftOut(warning)),
            Step::Failed(failure) => Err(failure),
        };
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        tally.add(outcome, &progress);
    });
    drop(progress);
    let tally = tally.into_inner();
    tally.unwrap_or_else(PoisonError::into_inner).finish()
}

struct Run<'a> {
    files: &'a args::Files,
    conversion: &'a dyn Conversion,
    in_use: &'a InUse,
    in_place: bool,
}

impl Run<'_> {
    fn file(&self, from: &Path, to: &Path) -> Result<Outcome> {
        let input = Input::open(from)?;
        let refuse = |reason| {
            Err(Failure::new(
                Status::Trouble,
                format!("{} {reason}", name_of(to)),
            ))
        };
        match fs::symlink_metadata(to) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error).about(&name_of(to)),
            // A link could lead the output anywhere, and a FIFO could block for ever.
            Ok(found) if !found.is_file() => return refuse("exists, and is not a regular file"),
            Ok(_) if !self.files.resume => {}
            Ok(found) if self.is_finished(&input, to, &found) => return Ok(Outcome::Finished),
            Ok(_) if self.files.force => {}
            Ok(_) => {
                return refuse(
                    "is older than its input, or was made otherwise; --force replaces it",
                );
            }
        }
        let content = self.conversion.content();
        let mut output = Output::open(to, content, self.files.force, self.in_use)?;
        output.note_input(&input)?;
        let notes = self.conversion.convert(&input, output, &Progress::hidden());
        // Some failures, such as that of the random generator, name no file.
        let names = [input.name.clone(), name_of(to)];
        let notes = match notes {
            Err(failure) if !names.iter().any(|it| failure.message.starts_with(it)) => {
                Err(failure).about(&input.name)
            }
            other => other,
        }?;
        Ok(Outcome::Converted(input.name, notes))
    }

    /// An output is whole if it exists, so this asks only whether it is up to date.
    fn is_finished(&self, input: &Input, to: &Path, found: &Metadata) -> bool {
        let times = input.metadata.modified().ok().zip(found.modified().ok());
        if times.is_none_or(|(input, output)| output < input) {
            return false;
        }
        let is_current = |it| self.conversion.could_have_written(&it, self.in_place);
        self.conversion.content() == Content::Plaintext
            || Input::open(to)
                .and_then(|mut it| it.summary())
                .is_ok_and(is_current)
    }
}
