//! `--recursive`: converting every file of a tree, on all cores, past those that fail.

mod tally;
mod tree;

use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use tally::{Outcome, Tally};
use tree::{Step, Tree};
pub use tree::{Suffix, walk};

use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::{InUse, Input};
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::system::{Metadata, same};
use crate::{args, staged, workers};

/// How a subcommand turns one file into another.
pub trait Conversion: Sync {
    fn verb(&self) -> Verb;

    fn content(&self) -> Content;

    /// Fills the output, and returns what the user should be told of it.
    fn convert(&self, input: &Input, output: &Output, progress: &Progress) -> Result<Vec<String>>;

    /// If `output` may be what converting `input` gave, what the user should be told of that. It is no older
    /// than the input, and may be the input.
    fn finished(&self, input: Input, output: Input) -> Result<Option<Vec<String>>>;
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
    let mut tally = Tally::new(verb);
    if let Some(warning) = tree.hidden_by_output() {
        tally.add(Ok(Outcome::LeftOut(warning)), &progress);
    }
    let tally = Mutex::new(tally);
    let run = Run {
        files,
        conversion,
        in_use,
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
        match Metadata::unfollowed(to) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error).about(&name_of(to)),
            // A link could lead the output anywhere, and a FIFO could block for ever.
            Ok(found) if !found.is_file() => return refuse("exists, and is not a regular file"),
            Ok(_) if !self.files.resume => {}
            Ok(_) => match self.finished(from, to) {
                Ok(Some(notes)) => return Ok(Outcome::Finished(input.name, notes)),
                _ if self.files.force => {}
                Ok(None) => {
                    return refuse("is out of date, or was made otherwise; --force replaces it");
                }
                Err(failure) => return Err(failure),
            },
        }
        let content = self.conversion.content();
        let mut output = Output::open(to, content, self.files.force, self.in_use)?;
        output.note_input(&input)?;
        output.require_unchanged(from);
        let name = input.name.clone();
        let notes = self
            .conversion
            .convert(&input, &output, &Progress::hidden());
        let notes = notes.and_then(|notes| output.finish(input).map(|()| notes));
        // Some failures, such as that of the random generator, name no file.
        let names = [name.clone(), name_of(to)];
        let notes = match notes {
            Err(failure) if !names.iter().any(|it| failure.message.starts_with(it)) => {
                Err(failure).about(&name)
            }
            other => other,
        }?;
        Ok(Outcome::Converted(name, notes))
    }

    fn finished(&self, from: &Path, to: &Path) -> Result<Option<Vec<String>>> {
        let (input, output) = (Input::open(from)?, Input::open(to)?);
        let is_older = output.metadata.modified()? < input.metadata.last_change()?;
        if is_older && !same(&input.metadata, &output.metadata) {
            return Ok(None);
        }
        self.conversion.finished(input, output)
    }
}
