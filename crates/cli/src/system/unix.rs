//! Linux, Android, macOS and other Unix systems.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustix::fs::{FlockOperation, Mode, OFlags, flock};
use rustix::io::{Errno, retry_on_intr};
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
use tempfile::{NamedTempFile, TempPath};

use super::{Access, Kind, Metadata, directory_of, temporary};

/// The end of a sentence about a file that others can read.
pub const HOW_TO_HIDE: &str = "`chmod 600` makes it private";
/// What else a user can write, if `-` names a file.
pub const INSTEAD_OF_DASH: &str = "write ./- for the file, or /dev/stdin";

impl Metadata {
    pub fn of(file: &File) -> io::Result<Self> {
        file.metadata().map(Self::from_status)
    }

    pub fn at(path: &Path) -> io::Result<Self> {
        path.metadata().map(Self::from_status)
    }

    /// Of a link itself, and not what it leads to.
    pub fn unfollowed(path: &Path) -> io::Result<Self> {
        path.symlink_metadata().map(Self::from_status)
    }

    fn from_status(found: fs::Metadata) -> Self {
        let changed = Duration::new(found.ctime().max(0) as u64, found.ctime_nsec() as u32);
        let identity = (found.dev(), found.ino().into());
        let mut metadata = Self::new(&found, identity, SystemTime::UNIX_EPOCH + changed);
        if found.file_type().is_block_device() {
            metadata.kind = Kind::Disk;
        }
        metadata
    }
}

/// A standard stream as a file, with no buffer.
pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

pub fn open_to_read(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Opens a device or a pipe to write to it.
pub fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

pub fn write_all(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)
}

/// Fails with `NotSeekable` for a pipe or a terminal.
pub fn position(mut file: &File) -> io::Result<u64> {
    file.stream_position()
}

pub fn others_can_read(file: &File) -> bool {
    file.metadata().is_ok_and(|it| it.mode() & 0o044 != 0)
}

/// A new file's mode, before the umask.
fn mode(access: Access) -> u32 {
    match access {
        Access::Private => 0o600,
        Access::Shared => 0o666,
    }
}

/// A file that vanishes with the process, unless it is given a name.
pub struct Draft {
    file: File,
    access: Access,
}

impl Draft {
    /// An empty file on the file system of `path`.
    pub fn new(path: &Path, access: Access) -> io::Result<Self> {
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
        Ok(Self { file, access })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn name(self, path: &Path, replace: bool) -> io::Result<()> {
        // A link never replaces, so it is all that a new file needs.
        if unnamed::link(&self.file, path).is_ok() {
            return Ok(());
        }
        let directory = directory_of(path);
        let named = match temporary().make_in(directory, |it| unnamed::link(&self.file, it)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => self.copy_into(directory)?,
        };
        rename(named, path, replace)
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
    temporary()
        .permissions(Permissions::from_mode(mode(access)))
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
pub fn create_directories(path: &Path, like: &Path) -> io::Result<()> {
    let mode = like.metadata()?.mode() & 0o777 | 0o700;
    DirBuilder::new().recursive(true).mode(mode).create(path)?;
    sync_directory(directory_of(path));
    Ok(())
}

/// Hurries new names to the disk. They are in place already, so failure, which some file systems
/// always report, is not the command's.
pub fn sync_directory(directory: &Path) {
    let _ = File::open(directory).and_then(|directory| sync(&directory));
}

/// Takes the directory's lock, which lasts until the result is dropped or the process ends.
/// It calls `waiting` before it waits.
pub fn lock(directory: &Path, waiting: impl FnOnce()) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
    let held = rustix::fs::open(directory, flags, Mode::empty())?;
    match flock(&held, FlockOperation::NonBlockingLockExclusive) {
        Err(Errno::WOULDBLOCK) => {
            waiting();
            retry_on_intr(|| flock(&held, FlockOperation::LockExclusive))?;
        }
        other => other?,
    }
    Ok(held.into())
}

pub fn survive_interruptions() -> io::Result<()> {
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
        let mode = Mode::from_raw_mode(super::mode(access) as _);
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

/// Nothing can link an open file here. APFS can clone it, which shares its blocks and writes none again.
#[cfg(target_vendor = "apple")]
mod unnamed {
    use rustix::fs::{CWD, CloneFlags, fclonefileat};

    use super::{Access, File, Path, io, named_temporary};

    /// A clone takes the mode of this file.
    pub fn create(directory: &Path, access: Access) -> io::Result<File> {
        Ok(named_temporary(directory, access)?.into_file())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        // A clone could be made where a dangling link leads.
        if path.is_symlink() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(fclonefileat(file, CWD, path, CloneFlags::empty())?)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple")))]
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
    use super::*;

    /// A file that was unlinked cannot be linked again, which forces the copy, or on APFS a clone.
    #[test]
    fn a_file_that_cannot_be_linked_is_copied() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("out");
        let commit = |contents: &str, replace| {
            let mut file = NamedTempFile::new_in(&directory).unwrap().into_file();
            file.write_all(contents.as_bytes()).unwrap();
            let access = Access::Private;
            Draft { file, access }.name(&path, replace)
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
