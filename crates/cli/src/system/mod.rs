//! All that differs between operating systems. `unix.rs` and `windows.rs` offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

#[cfg(not(any(unix, windows)))]
compile_error!("the neonpair command needs Unix or Windows; the libraries do not");

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::SystemTime;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What the names of temporary files and directories start with.
pub const TEMPORARY_PREFIX: &str = ".neonpair-";

/// Who may read a new file.
#[derive(Clone, Copy)]
pub enum Access {
    /// Its owner alone.
    Private,
    /// Whoever the umask or the folder allows.
    Shared,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    File,
    Directory,
    Disk,
    /// A link, a pipe, a terminal or another device.
    Other,
}

/// What `fs::Metadata` does not tell on every system: which file this is, and whether it is a device.
#[derive(Clone)]
pub struct Metadata {
    kind: Kind,
    /// The volume, and the file's number on it.
    identity: Option<(u64, u128)>,
    len: u64,
    modified: Option<SystemTime>,
    /// When its name or attributes last changed.
    changed: SystemTime,
}

impl Metadata {
    fn new(found: &fs::Metadata, identity: (u64, u128), changed: SystemTime) -> Self {
        let kind = match (found.is_file(), found.is_dir()) {
            (true, _) => Kind::File,
            (_, true) => Kind::Directory,
            _ => Kind::Other,
        };
        Self {
            kind,
            identity: Some(identity),
            len: found.len(),
            modified: found.modified().ok(),
            changed,
        }
    }

    pub fn is_file(&self) -> bool {
        self.kind == Kind::File
    }

    pub fn is_dir(&self) -> bool {
        self.kind == Kind::Directory
    }

    pub fn is_block_device(&self) -> bool {
        self.kind == Kind::Disk
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        self.modified.ok_or(ErrorKind::Unsupported.into())
    }

    /// When the contents last changed, or the file took its name.
    pub fn last_change(&self) -> io::Result<SystemTime> {
        Ok(self.modified()?.max(self.changed))
    }
}

/// Whether two are one file, under whatever names.
pub fn same(a: &Metadata, b: &Metadata) -> bool {
    a.identity.is_some() && a.identity == b.identity
}

pub fn directory_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    builder
}
