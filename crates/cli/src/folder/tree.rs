//! Walking an input folder, and mirroring it in an output folder. No link inside either is followed.

use std::fs;
use std::io::{self, ErrorKind};
use std::iter;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::args::{self, is_standard};
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::header::{EXTENSION, has_suffix, may_be_encrypted};
use crate::system::{self, Metadata, same};

/// What happens to `.np` at the end of a file's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Suffix {
    Add,
    Remove,
    Keep,
}

pub enum Step {
    File {
        from: PathBuf,
        to: PathBuf,
    },
    /// With a warning.
    LeftOut(String),
    Failed(Failure),
}

/// Everything in a folder, by name, with each folder before what it holds. A folder is read whole before
/// anything in it is returned, so files that are replaced meanwhile do not come twice. One for which
/// `enter` is false or fails is not entered.
pub fn walk(
    root: &Path,
    mut enter: impl FnMut(&DirEntry) -> Result<bool>,
) -> impl Iterator<Item = Result<DirEntry>> {
    let mut entries = WalkDir::new(root).sort_by_file_name().into_iter();
    iter::from_fn(move || {
        loop {
            let entry = match entries.next()? {
                Ok(entry) if entry.depth() == 0 => continue,
                Ok(entry) if entry.file_type().is_dir() => entry,
                Ok(entry) => return Some(Ok(entry)),
                Err(error) => {
                    let name = name_of(error.path().unwrap_or(root));
                    let cause = error.into_io_error().unwrap_or(ErrorKind::Other.into());
                    return Some(Err(cause).about(&name));
                }
            };
            let entered = enter(&entry);
            if !matches!(entered, Ok(true)) {
                entries.skip_current_dir();
            }
            if let Err(failure) = entered {
                return Some(Err(failure));
            }
        }
    })
}

pub struct Tree<'a> {
    input: (&'a Path, Metadata),
    output: (&'a Path, Metadata),
    suffix: Suffix,
}

impl<'a> Tree<'a> {
    /// Checks the two folders, and makes the output if it is missing.
    pub fn open(files: &'a args::Files, suffix: Suffix) -> Result<Self> {
        let (input, output) = (&*files.input, &*files.output);
        let refuse = |message: &str| Err(Failure::new(Status::Usage, message));
        if is_standard(input) || is_standard(output) {
            return refuse("--recursive needs a folder to read, and -o with a folder to write");
        }
        let from = Metadata::at(input).about(&name_of(input))?;
        if !from.is_dir() {
            return refuse("this is not a folder; leave out --recursive").about(&name_of(input));
        }
        if Metadata::at(output).is_ok_and(|it| !it.is_dir()) {
            return refuse("this is not a folder, as --recursive needs").about(&name_of(output));
        }
        system::create_directories(output, input).about(&name_of(output))?;
        let tree = Self {
            output: (output, Metadata::at(output).about(&name_of(output))?),
            input: (input, from),
            suffix,
        };
        match (tree.is_in_place(), suffix) {
            (true, Suffix::Keep) if !files.force => {
                refuse("the output is the input folder; add --force to replace its files")
            }
            (true, Suffix::Add | Suffix::Remove) => refuse(
                "the output is the input folder, where plain and encrypted files would mix; \
                 choose another",
            ),
            _ => Ok(tree),
        }
    }

    pub fn is_in_place(&self) -> bool {
        same(&self.input.1, &self.output.1)
    }

    /// A warning if files that are in the output folder already might be taken for input.
    pub fn hidden_by_output(&self) -> Option<String> {
        let (input, output) = (
            fs::canonicalize(self.input.0).ok()?,
            fs::canonicalize(self.output.0).ok()?,
        );
        let is_inside = !self.is_in_place() && output.starts_with(input);
        let name = name_of(self.output.0);
        (is_inside && fs::read_dir(output).ok()?.next().is_some())
            .then(|| format!("{name} is the output, so what it already holds is left out"))
    }

    /// How many files there are to convert.
    pub fn count(&self) -> u64 {
        let entries = walk(self.input.0, |folder| Ok(!self.is_output(folder)));
        let steps = entries.flatten().map(|entry| self.step(entry));
        steps.filter(|it| matches!(it, Step::File { .. })).count() as u64
    }

    /// The steps of the run. Each folder is made as its turn comes.
    pub fn mirror(&self) -> impl Iterator<Item = Step> + Send {
        let enter = |folder: &DirEntry| {
            if self.is_output(folder) {
                return Ok(false);
            }
            let to = self.counterpart(folder.path());
            self.make(&to, folder).about(&name_of(&to)).map(|()| true)
        };
        walk(self.input.0, enter).map(|entry| entry.map_or_else(Step::Failed, |it| self.step(it)))
    }

    /// An output inside the input is no part of the input.
    fn is_output(&self, folder: &DirEntry) -> bool {
        Metadata::unfollowed(folder.path()).is_ok_and(|it| same(&it, &self.output.1))
    }

    fn counterpart(&self, path: &Path) -> PathBuf {
        let inner = path.strip_prefix(self.input.0);
        self.output
            .0
            .join(inner.expect("the walk starts at the input"))
    }

    fn make(&self, to: &Path, like: &DirEntry) -> io::Result<()> {
        let reason = match Metadata::unfollowed(to) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return system::create_directories(to, like.path());
            }
            Err(error) => return Err(error),
            Ok(found) if !found.is_dir() => "it exists and is not a folder",
            Ok(found) if same(&found, &self.input.1) => "it is the input folder",
            Ok(_) => return Ok(()),
        };
        let from = name_of(like.path());
        Err(io::Error::other(format!(
            "{reason}, so nothing in {from} was taken"
        )))
    }

    fn step(&self, entry: DirEntry) -> Step {
        let (kind, from) = (entry.file_type(), entry.into_path());
        let reason = if kind.is_symlink() {
            "is a symbolic link"
        } else if !kind.is_file() {
            "is not a regular file"
        } else if self.suffix == Suffix::Remove && !has_suffix(&from) {
            "does not end in .np"
        } else if self.suffix == Suffix::Keep && !may_be_encrypted(&from) {
            "is not an encrypted file"
        } else {
            let name = match self.suffix {
                Suffix::Remove => from.file_stem(),
                _ => from.file_name(),
            };
            let mut to = self
                .counterpart(&from)
                .with_file_name(name.unwrap_or_default());
            if self.suffix == Suffix::Add {
                to.as_mut_os_string()
                    .extend([".", EXTENSION].map(std::ffi::OsStr::new));
            }
            return Step::File { from, to };
        };
        Step::LeftOut(format!("{} {reason}, and is left out", name_of(&from)))
    }
}
