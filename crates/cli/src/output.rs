//! Where a result goes: to a file that appears whole or not at all, or to a stream.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use neonpair_any::armor;

use crate::args::is_standard;
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::{InUse, Input};
use crate::staged::Staged;
use crate::system::{self, Access, Metadata, same};
use crate::{keep, report};

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    SecretKey {
        armor: bool,
    },
    /// An encrypted file or a public key.
    Public {
        armor: bool,
    },
    /// A channel's capsule and messages, in base64.
    Lines,
    Plaintext,
}

pub struct Output {
    pub name: String,
    sink: Sink,
    armor: bool,
    /// The file that the output is made from.
    input: Option<Metadata>,
    /// Its path, if it must not change meanwhile.
    steady: Option<PathBuf>,
}

enum Sink {
    /// Standard output, a device or a FIFO, which gets the bytes as they come.
    Stream(File),
    File(Staged),
}

impl Output {
    /// Opens the output. Unless it is a stream, nothing at `path` changes until
    /// [`write`](Self::write) or [`finish`](Self::finish) succeeds.
    pub fn open(path: &Path, content: Content, force: bool, in_use: &InUse) -> Result<Self> {
        let (name, existing) = if is_standard(path) {
            let existing = standard_output().and_then(|file| Metadata::of(&file));
            ("standard output".into(), existing)
        } else {
            (name_of(path), Metadata::at(path))
        };
        let existing = match existing {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            other => Some(other.about(&name)?),
        };
        let regular = existing.as_ref().filter(|it| it.is_file());
        if let Some(what) = regular.and_then(|it| in_use.find(it)) {
            let message = format!("{name} is the {what} in use; choose another output");
            return Err(Failure::new(Status::Usage, message));
        }
        if !force && would_replace(path, existing.as_ref()) {
            return Err(Failure::exists(path));
        }
        let (access, armor) = match content {
            Content::Public { armor } => (Access::Shared, armor),
            Content::SecretKey { armor } => (Access::Private, armor),
            Content::Lines => (Access::Shared, false),
            Content::Plaintext => (Access::Private, false),
        };
        let sink = Sink::open(path, existing.as_ref(), access, force).about(&name)?;
        let output = Self {
            name,
            sink,
            armor,
            input: None,
            steady: None,
        };
        let message = match content {
            Content::SecretKey { .. } if output.is_terminal() => {
                "a secret key is not written to a terminal; use -o FILE or a pipe"
            }
            Content::Public { armor: false } if output.is_terminal() => {
                "binary output is not written to a terminal; use --armor, -o FILE or a pipe"
            }
            _ => return Ok(output),
        };
        Err(Failure::new(Status::Usage, message))
    }

    /// Notes the file being read. It refuses to stream into it, as `FILE >> FILE` asks.
    pub fn note_input(&mut self, input: &Input) -> Result<()> {
        self.input = Some(input.metadata.clone());
        let own = Metadata::of(self.file()).about(&self.name)?;
        if own.is_file() && same(&own, &input.metadata) {
            let message = format!(
                "{} is also the input; to replace a file, name it with -o and add --force",
                self.name
            );
            return Err(Failure::new(Status::Usage, message));
        }
        Ok(())
    }

    /// Makes writing fail if the input, which is at `path`, changes before the end.
    pub fn require_unchanged(&mut self, path: &Path) {
        self.steady = Some(path.into());
    }

    fn check_input(&self) -> Result<()> {
        let (Some(path), Some(then)) = (&self.steady, &self.input) else {
            return Ok(());
        };
        let state = |it: &Metadata| (it.len(), it.modified().ok());
        match Metadata::at(path) {
            Ok(now) if same(&now, then) && state(&now) == state(then) => Ok(()),
            _ => Err(Failure::new(
                Status::Trouble,
                "it changed while it was read",
            ))
            .about(&name_of(path)),
        }
    }

    fn file(&self) -> &File {
        match &self.sink {
            Sink::Stream(file) => file,
            Sink::File(staged) => staged.file(),
        }
    }

    /// Whether it will take the place of the file that it is made from.
    pub fn replaces_input(&self) -> bool {
        let Sink::File(staged) = &self.sink else {
            return false;
        };
        let replaced = staged.replaces().and_then(|path| Metadata::at(path).ok());
        let both = replaced.as_ref().zip(self.input.as_ref());
        both.is_some_and(|(replaced, input)| same(replaced, input))
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_terminal()
    }

    /// Lets `produce` write the whole output, and then makes it appear. After a failure, the path
    /// is as it was.
    pub fn write(self, produce: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.fill(produce)?;
        self.appear()
    }

    /// Lets `produce` write the whole output, for [`finish`](Self::finish) to follow.
    ///
    /// A failed write is reported with the output's name, whatever `produce` made of it.
    pub fn fill(&self, produce: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut watched = Watched {
            file: self.file(),
            error: None,
        };
        let produced = if self.armor {
            let mut text = armor::Writer::new(&mut watched);
            produce(&mut text).and_then(|()| Ok(text.finish().map(drop)?))
        } else {
            produce(&mut watched)
        };
        watched.error.map_or(Ok(()), Err).about(&self.name)?;
        produced
    }

    /// Makes a filled output appear. The input is closed first, since the output may take its place,
    /// and Windows can replace an open file only on NTFS.
    pub fn finish(self, input: Input) -> Result<()> {
        drop(input);
        self.appear()
    }

    fn appear(self) -> Result<()> {
        self.check_input()?;
        let in_place = self.replaces_input();
        match self.sink {
            Sink::Stream(_) => Ok(()),
            Sink::File(staged) => commit(staged, in_place).about(&self.name),
        }
    }
}

/// Names the file. A master key in its way is kept, unless that is the input.
fn commit(staged: Staged, in_place: bool) -> Result<()> {
    let Some(path) = staged.replaces().filter(|_| !in_place) else {
        return Ok(staged.commit()?);
    };
    staged.prepare()?;
    let kept = keep::master_key(path).about("this is a master key, and keeping it failed")?;
    let (path, before) = (path.to_owned(), Metadata::at(path));
    let committed = staged.commit();
    // A rename can take effect and still report failure, as on NFS.
    let survives = || Metadata::at(&path).is_ok_and(|now| before.is_ok_and(|it| same(&it, &now)));
    match kept {
        Some(kept) if committed.is_err() && survives() => drop(fs::remove_file(kept.name)),
        Some(keep::Kept { name, reason }) => report(&format!(
            "warning: {} {reason}, which is kept as {}",
            name_of(&path),
            name_of(&name)
        )),
        None => {}
    }
    Ok(committed?)
}

/// Keeps the error of a failed write.
struct Watched<'a> {
    file: &'a File,
    error: Option<io::Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match system::write_all(self.file, bytes) {
            Ok(()) => Ok(bytes.len()),
            Err(error) => Err(self.error.insert(error).kind().into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a report to standard output. Unlike `print!`, it does not panic if nobody is listening.
pub fn print(text: &[u8]) -> Result<()> {
    standard_output()
        .and_then(|file| system::write_all(&file, text))
        .about("standard output")
}

impl Sink {
    fn open(
        path: &Path,
        existing: Option<&Metadata>,
        access: Access,
        force: bool,
    ) -> io::Result<Self> {
        match existing {
            Some(it) if names_standard_output(path, it) => standard_output().map(Self::Stream),
            // The file that a symbolic link leads to is replaced, and the link stays.
            Some(it) if it.is_file() => {
                Staged::new(&fs::canonicalize(path)?, access, force).map(Self::File)
            }
            Some(_) => system::open_stream(path).map(Self::Stream),
            None => Staged::new(path, access, force).map(Self::File),
        }
    }
}

/// Whether writing to `path` would destroy something.
fn would_replace(path: &Path, existing: Option<&Metadata>) -> bool {
    match existing {
        Some(it) if names_standard_output(path, it) => false,
        Some(it) => it.is_file() || it.is_block_device(),
        None => path.is_symlink(),
    }
}

/// True of `-` and of links such as `/dev/stdout`, whatever standard output is redirected to.
fn names_standard_output(path: &Path, target: &Metadata) -> bool {
    let standard = || standard_output().and_then(|file| Metadata::of(&file));
    is_standard(path) || path.is_symlink() && standard().is_ok_and(|it| same(&it, target))
}

/// Standard output without `Stdout`'s buffer, which is never wiped.
fn standard_output() -> io::Result<File> {
    system::duplicate(io::stdout())
}
