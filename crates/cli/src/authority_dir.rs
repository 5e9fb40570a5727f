//! Writes an authority's two keys, both or neither.
//!
//! A new directory appears by one rename. In an existing one, no single step can place two files,
//! so the steps are ordered: a public key is never in place without its master key, and replaced
//! keys are kept until the end. A lock on the directory keeps two commands from mixing their steps.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempDir, TempPath};

use crate::failure::{About, Failure, Result, Status, name_of};
use crate::system::{self, Access, TEMPORARY_PREFIX, directory_of};
use crate::{report, staged};

pub const PUBLIC: &str = "public.key";
pub const MASTER: &str = "master.key";

pub fn write(directory: &Path, public: &[u8], master: &[u8], force: bool) -> Result<()> {
    let keys = [
        (MASTER, master, Access::Private),
        (PUBLIC, public, Access::Shared),
    ];
    let name = name_of(directory);
    if is_missing(directory) && directory.file_name().is_some() {
        match create(directory, keys) {
            // Another command made it meanwhile.
            Err(_) if !is_missing(directory) => {}
            result => return result.about(&name),
        }
    }
    let held = lock(directory);
    let old = existing_keys(directory, force)?;
    if let (Err(error), false) = (&held, old.is_empty()) {
        report(&format!(
            "warning: {name} cannot be locked, so no other setup must run there now: {error}"
        ));
    }
    staged::ignore_interruptions()?;
    let aside = temporary_directory(directory).about(&name)?;
    let mut moves = Vec::new();
    let placed = place(directory, keys, &old, aside.path(), &mut moves);
    if placed.is_err() && undo(&moves).is_err() {
        let kept = name_of(&aside.keep());
        return placed.about(&format!("{name} (any replaced keys are in {kept})"));
    }
    drop(aside);
    system::sync_directory(directory);
    placed.about(&name)
}

type Keys<'a> = [(&'static str, &'a [u8], Access); 2];

/// A change to undo: a key moved from the first path to the second.
type Move = (PathBuf, PathBuf);

fn is_missing(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Waits for the directory's lock, which lasts until the result is dropped or the process ends.
pub fn lock(directory: &Path) -> io::Result<File> {
    system::lock(directory, || {
        let name = name_of(directory);
        report(&format!("waiting for another command to unlock {name}"));
    })
}

/// Makes the directory and any missing parents, or leaves none of them.
fn create(directory: &Path, keys: Keys) -> io::Result<()> {
    let parent = directory_of(directory);
    let missing: Vec<_> = parent.ancestors().take_while(|it| is_missing(it)).collect();
    staged::ignore_interruptions()?;
    let created = fs::create_dir_all(parent).and_then(|()| create_in(parent, directory, keys));
    created.inspect_err(|_| missing.iter().for_each(|it| drop(fs::remove_dir(it))))
}

fn create_in(parent: &Path, directory: &Path, keys: Keys) -> io::Result<()> {
    let mut staging = temporary_directory(parent)?;
    place(staging.path(), keys, &[], staging.path(), &mut Vec::new())?;
    system::sync_directory(staging.path());
    // Collecting the components drops a final `/` or `/.`, which the rename would refuse.
    fs::rename(&staging, directory.components().collect::<PathBuf>())?;
    staging.disable_cleanup(true);
    system::sync_directory(parent);
    Ok(())
}

/// The names of the keys to be replaced, the public one first.
fn existing_keys(directory: &Path, force: bool) -> Result<Vec<&'static str>> {
    let mut names = Vec::new();
    for name in [PUBLIC, MASTER] {
        let path = directory.join(name);
        match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error).about(&name_of(directory)),
            Ok(found) if !found.is_file() && !found.is_symlink() => {
                let message = format!("{} exists and is not a file", name_of(&path));
                return Err(Failure::new(Status::Trouble, message));
            }
            Ok(_) if !force => return Err(in_the_way(directory, name)),
            Ok(_) => names.push(name),
        }
    }
    Ok(names)
}

/// The refusal to replace the key `name`, which says so if `--force` would cost a master key.
pub fn in_the_way(directory: &Path, name: &str) -> Failure {
    let master = directory.join(MASTER);
    if is_missing(&master) {
        return Failure::exists(&directory.join(name));
    }
    let loss = "--force destroys it, and no more keys can then be issued for its files";
    let message = format!("{} already exists; {loss}", name_of(&master));
    Failure::new(Status::Trouble, message)
}

/// Writes the keys, moves the `old` ones `aside`, and then names the new ones.
fn place(
    directory: &Path,
    keys: Keys,
    old: &[&str],
    aside: &Path,
    moves: &mut Vec<Move>,
) -> io::Result<()> {
    let mut written: Vec<(&str, TempPath)> = Vec::new();
    for (name, bytes, access) in keys {
        let mut file = system::named_temporary(aside, access)?;
        file.write_all(bytes)?;
        system::sync(file.as_file())?;
        written.push((name, file.into_temp_path()));
    }
    for name in old {
        let (from, to) = (directory.join(name), aside.join(name));
        fs::rename(&from, &to)?;
        moves.push((from, to));
    }
    for (name, file) in written {
        let (from, to) = (file.to_path_buf(), directory.join(name));
        system::rename(file, &to, false)?;
        moves.push((from, to));
    }
    Ok(())
}

fn undo(moves: &[Move]) -> io::Result<()> {
    moves
        .iter()
        .rev()
        .try_for_each(|(from, to)| fs::rename(to, from))
}

fn temporary_directory(parent: &Path) -> io::Result<TempDir> {
    Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(parent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replacement_that_fails_half_way_is_undone() {
        let root = tempfile::tempdir().unwrap();
        let directory = root.path();
        write(directory, b"old public", b"old master", false).unwrap();

        let aside = temporary_directory(directory).unwrap();
        let keys = [MASTER, "no/such/place"].map(|name| (name, &b"new"[..], Access::Private));
        let mut moves = Vec::new();
        assert!(place(directory, keys, &[PUBLIC, MASTER], aside.path(), &mut moves).is_err());
        assert_eq!(fs::read(directory.join(MASTER)).unwrap(), b"new");
        assert!(!directory.join(PUBLIC).exists());

        undo(&moves).unwrap();
        assert_eq!(fs::read(directory.join(MASTER)).unwrap(), b"old master");
        assert_eq!(fs::read(directory.join(PUBLIC)).unwrap(), b"old public");
    }
}
