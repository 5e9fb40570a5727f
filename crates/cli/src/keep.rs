//! Keeps a master key that an output is about to replace. Without it an authority can never issue
//! another key.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use neonpair_protect::MAX_LEN;
use zeroize::Zeroizing;

use crate::authority_dir::MASTER;
use crate::recognise::{is_master_key, shows_protected_key};
use crate::staged::Staged;
use crate::system::Access;

/// How far into a file a master key's armour is looked for.
const START_LEN: usize = 16 << 10;

/// The start of a protected file that has been opened, and holds no master key.
static RELEASED: OnceLock<Vec<u8>> = OnceLock::new();

/// A second name for a file that is about to be replaced.
pub struct Kept {
    pub name: PathBuf,
    /// Why, as the end of a sentence about the file.
    pub reason: &'static str,
}

/// If the file at `path` is a master key, or may be one, gives it a second name.
pub fn master_key(path: &Path) -> io::Result<Option<Kept>> {
    if !path.is_file() {
        return Ok(None);
    }
    let kept = |reason| move |name| Some(Kept { name, reason });
    match read_start(path) {
        Ok(start) if is_master_key(&start) => second_name(path).map(kept("was a master key")),
        Ok(start) if may_hide_one(path, &start) => {
            second_name(path).map(kept("was protected, and may be a master key"))
        }
        Ok(_) => Ok(None),
        // Someone who cannot read a file may still be able to replace it.
        Err(_) => match second_name(path).map(kept("could not be read, and may be a master key")) {
            Err(_) if !path.ends_with(MASTER) => Ok(None),
            result => result,
        },
    }
}

/// Lets a protected file with these contents be replaced. Its header authenticates the rest.
pub fn release(contents: &[u8]) {
    RELEASED.get_or_init(|| contents[..contents.len().min(START_LEN)].to_vec());
}

/// Nothing on the outside of an age file tells a master key from a user key.
fn may_hide_one(path: &Path, start: &[u8]) -> bool {
    shows_protected_key(start)
        && RELEASED.get().is_none_or(|it| it != start)
        && !path.metadata().is_ok_and(|it| it.len() > MAX_LEN as u64)
}

fn second_name(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let mut kept = path.to_owned();
        kept.as_mut_os_string().push(format!(".kept-{number}"));
        match fs::hard_link(path, &kept).or_else(|_| copy(path, &kept)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|()| kept),
        }
    }
}

fn read_start(path: &Path) -> io::Result<Zeroizing<Vec<u8>>> {
    let mut start = Zeroizing::new(Vec::with_capacity(START_LEN + 1));
    let mut file = File::open(path)?.take(START_LEN as u64);
    file.read_to_end(&mut start)?;
    Ok(start)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let staged = Staged::new(to, Access::Private, false)?;
    io::copy(&mut File::open(from)?, &mut staged.file())?;
    staged.commit()
}
