//! Files that have no name until they are complete, so that no crash or kill leaves part of one.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::system::{self, Access, Draft, directory_of};

pub struct Staged {
    draft: Draft,
    path: PathBuf,
    replace: bool,
}

impl Staged {
    /// An empty file on the file system of `path`.
    pub fn new(path: &Path, access: Access, replace: bool) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(Self {
            draft: Draft::new(path, access)?,
            path: path.into(),
            replace,
        })
    }

    pub fn file(&self) -> &File {
        self.draft.file()
    }

    /// The path, if a file there may be replaced.
    pub fn replaces(&self) -> Option<&Path> {
        self.replace.then_some(&self.path)
    }

    /// The slow start of [`commit`](Self::commit), for a caller with more to do in the last step.
    pub fn prepare(&self) -> io::Result<()> {
        system::sync(self.file())?;
        ignore_interruptions()
    }

    /// Gives the file its name, once its contents are on the disk.
    pub fn commit(self) -> io::Result<()> {
        self.prepare()?;
        self.draft.name(&self.path, self.replace)?;
        system::sync_directory(directory_of(&self.path));
        Ok(())
    }
}

static SIGNALS_SETTLED: AtomicBool = AtomicBool::new(false);

/// For a command that writes many files: Ctrl-C and its like end it at any moment, as a kill would.
pub fn stay_interruptible() {
    SIGNALS_SETTLED.store(true, Relaxed);
}

/// From here on, the process finishes in spite of Ctrl-C and its like. Call it before the last
/// step, during which temporary files have names.
pub fn ignore_interruptions() -> io::Result<()> {
    if SIGNALS_SETTLED.swap(true, Relaxed) {
        return Ok(());
    }
    system::survive_interruptions()
}
