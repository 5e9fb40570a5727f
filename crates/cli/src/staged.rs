//! Files that have no name until they are complete, so that no crash or kill leaves part of one.

use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Seek};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::io::Errno;
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
use tempfile::{Builder, NamedTempFile, TempPath};

/// What the names of temporary files and directories start with.
pub const TEMPORARY_PREFIX: &str = ".neonpair-";

/// A new file's mode, before the umask.
#[derive(Clone, Copy)]
pub enum Access {
    Private = 0o600,
    Shared = 0o666,
}

pub struct Staged {
    file: File,
    path: PathBuf,
    access: Access,
    replace: bool,
}

impl Staged {
    /// An empty file on the file system of `path`.
    pub fn new(path: &Path, access: Access, replace: bool) -> io::Result<Self> {
        if path.as_os_str().as_bytes().ends_with(b"/") {
            return Err(ErrorKind::IsADirectory.into());
        }
        let directory = directory_of(path);
        let file = unnamed::create(directory, access).or_else(|first| {
            // For the same cause, the first error is clearer: it names no temporary file.
            tempfile::tempfile_in(directory).map_err(|second| {
                if second.kind() == first.kind() {
                    first
                } else {
                    second
                }
            })
        })?;
        let path = path.into();
        Ok(Self {
            file,
            path,
            access,
            replace,
        })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// The path, if a file there may be replaced.
    pub fn replaces(&self) -> Option<&Path> {
        self.replace.then_some(&self.path)
    }

    /// The slow start of [`commit`](Self::commit), for a caller with more to do in the last step.
    pub fn prepare(&self) -> io::Result<()> {
        sync(&self.file)?;
        ignore_interruptions()
    }

    /// Gives the file its name, once its contents are on the disk.
    pub fn commit(self) -> io::Result<()> {
        self.prepare()?;
        let directory = directory_of(&self.path);
        // A link never replaces, so it is all that a new file needs.
        if unnamed::link(&self.file, &self.path).is_err() {
            let link = |path: &Path| unnamed::link(&self.file, path);
            let named = match Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(directory, link)
            {
                Ok(linked) => linked.into_temp_path(),
                Err(_) => self.copy_into(directory)?,
            };
            rename(named, &self.path, self.replace)?;
        }
        sync_directory(directory);
        Ok(())
    }

    /// The way to a name on systems that cannot link an open file.
    fn copy_into(&self, directory: &Path) -> io::Result<TempPath> {
        let mut copy = named_temporary(directory, self.access)?;
        self.file().rewind()?;
        io::copy(&mut self.file(), copy.as_file_mut())?;
        sync(copy.as_file())?;
        Ok(copy.into_temp_path())
    }
}

pub fn named_temporary(directory: &Path, access: Access) -> io::Result<NamedTempFile> {
    Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .permissions(Permissions::from_mode(access as u32))
        .tempfile_in(directory)
}

/// Moves a temporary file into place in one step, or removes it.
pub fn rename(from: TempPath, to: &Path, replace: bool) -> io::Result<()> {
    if replace {
        return Ok(from.persist(to)?);
    }
    match from.persist_noclobber(to) {
        // Some file systems have neither hard links nor a rename that refuses to replace, and say
        // so by many errors. There an empty file claims the name first.
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => {
            File::create_new(to)?;
            let renamed = failed.path.persist(to);
            Ok(renamed.inspect_err(|_| drop(fs::remove_file(to)))?)
        }
        other => Ok(other?),
    }
}

/// Flushes a file to the disk, as far as its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        use Errno as E;
        let known = [E::NOTSUP, E::OPNOTSUPP, E::NOSYS, E::INVAL, E::NOTTY];
        Errno::from_io_error(error).is_some_and(|it| known.contains(&it))
    };
    let mut result = file.sync_all();
    // On macOS that was a full sync, which a share may refuse though it has the plain one.
    if result.as_ref().is_err_and(is_unsupported) {
        result = rustix::fs::fsync(file).map_err(Into::into);
    }
    result.or_else(|error| {
        if is_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Makes a directory and any missing parents. They are open to nobody whom `like` is closed to.
pub fn create_directories(path: &Path, like: &Metadata) -> io::Result<()> {
    let mode = like.permissions().mode() & 0o777 | 0o700;
    DirBuilder::new().recursive(true).mode(mode).create(path)?;
    sync_directory(directory_of(path));
    Ok(())
}

pub fn directory_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Hurries new names to the disk. They are in place already, so failure, which some file systems
/// always report, is not the command's.
pub fn sync_directory(directory: &Path) {
    let _ = File::open(directory).and_then(|directory| sync(&directory));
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
    for signal in [SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    Ok(())
}

/// Makes a write past `ulimit -f` an error, which is cleaned up after, in place of a fatal signal.
pub fn survive_size_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

#[cfg(any(target_os = "linux", target_os = "android"))]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{Access, File, Path, io};

    pub fn create(directory: &Path, access: Access) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let mode = Mode::from_raw_mode(access as _);
        Ok(rustix::fs::open(directory, flags, mode)?.into())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let source = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(
            CWD,
            source,
            CWD,
            path,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
mod unnamed {
    use super::{Access, ErrorKind, File, Path, io};

    pub fn create(_: &Path, _: Access) -> io::Result<File> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// A file that was unlinked cannot be linked again, which forces the copy.
    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("out");
        let commit = |contents: &str, replace| {
            let mut file = NamedTempFile::new_in(&directory).unwrap().into_file();
            file.write_all(contents.as_bytes()).unwrap();
            let (path, access) = (path.clone(), Access::Private);
            Staged {
                file,
                path,
                access,
                replace,
            }
            .commit()
        };
        commit("first", false).unwrap();
        assert_eq!(
            commit("second", false).unwrap_err().kind(),
            ErrorKind::AlreadyExists
        );
        assert_eq!(fs::read(&path).unwrap(), b"first");
        commit("third", true).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"third");
        assert_eq!(
            fs::metadata(&path).unwrap().permissions().mode() & 0o777,
            0o600
        );
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
}
