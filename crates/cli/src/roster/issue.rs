//! Makes the keys whose serials are reserved in the stored record.
//!
//! Keys are taken away once delivered, so a missing file proves nothing. Each is therefore written
//! to a waiting room, recorded as complete, and only then renamed into place. After a kill, a key
//! that is not complete has never been in place, and is made again. A complete one is either still
//! waiting, or was in place.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, RwLock};

use neonpair_any::{MasterKey, SysRng, Zeroizing, armor};
use neonpair_roster::{Person, Plan, Record};

use super::directory::{Directory, KEY_SUFFIX, read_key};
use super::{scheme, tables, tell};
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::progress::Progress;
use crate::protection::Lock;
use crate::system::{self, Access, TEMPORARY_PREFIX};
use crate::{args, report, workers};

/// The record is stored after each batch. A bound on their number keeps the time linear.
const MAX_BATCHES: usize = 8;
const MIN_BATCH_LEN: usize = 500;

pub fn all(
    args: &args::Roster,
    master: &mut MasterKey,
    plan: &Plan,
    record: &mut Record,
    directory: &Directory,
) -> Result<()> {
    let waiting = directory.path.join(format!("{TEMPORARY_PREFIX}keys"));
    let found = place_waiting(&waiting, record, directory)?;
    if found > 0 {
        let keys = tell::counted(found, "key");
        report(&format!("{keys} from an interrupted run now in place"));
    }
    let batch_len = MIN_BATCH_LEN.max(record.entries().len().div_ceil(MAX_BATCHES));
    let progress = Progress::count("issuing keys", || plan.issue.len() as u64);
    for batch in plan.issue.chunks(batch_len) {
        let held = batch.iter().map(|it| record.attributes_for(it.0));
        tables::prepare(master, held.flatten())?;
        fs::create_dir(&waiting).about(&name_of(&waiting))?;
        let (shared, failure) = (RwLock::new(&mut *record), OnceLock::new());
        let people = batch.iter().take_while(|_| failure.get().is_none());
        workers::for_each(people, |(person, _)| {
            match make(args, master, person, &shared, &waiting) {
                Ok(()) => progress.advance(),
                Err(error) => drop(failure.set(error)),
            }
        });
        if let Some(failure) = failure.into_inner() {
            let _ = fs::remove_dir_all(&waiting);
            return Err(failure);
        }
        system::sync_directory(&waiting);
        directory.store(record)?;
        place_waiting(&waiting, record, directory)?;
    }
    drop(progress);
    tell::keys(&plan.issue, record)
}

/// Writes one key to the waiting room, and completes it in memory.
fn make(
    args: &args::Roster,
    master: &MasterKey,
    person: &Person,
    record: &RwLock<&mut Record>,
    waiting: &Path,
) -> Result<()> {
    const SOUND: &str = "no worker panics while it holds the record";
    let attributes = record.read().expect(SOUND).attributes_for(person);
    let attributes = attributes.map_err(|error| Failure::new(Status::Trouble, error))?;
    let terms = scheme::terms(master.suite(), attributes);
    let mut stored = master.issue(&terms, &mut SysRng)?.to_bytes();
    if let Some(recipient) = person.address() {
        stored = Lock::Recipients(vec![recipient.parse()?]).apply(stored, args.armor)?;
    } else if args.armor {
        stored = Zeroizing::new(armor::encode(&stored)?.as_bytes().into());
    }
    let path = waiting.join(format!("{}{KEY_SUFFIX}", person.id()));
    write_private(&path, &stored).about(&name_of(&path))?;
    record.write().expect(SOUND).complete(person.id(), &stored);
    Ok(())
}

/// It leaves flushing the directory to the caller, who does so once for a batch.
fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = system::named_temporary(system::directory_of(path), Access::Private)?;
    file.write_all(bytes)?;
    system::sync(file.as_file())?;
    system::rename(file.into_temp_path(), path, false)
}

/// Moves the keys that are recorded as complete into place, and counts them. The rest are deleted.
fn place_waiting(waiting: &Path, record: &Record, directory: &Directory) -> Result<usize> {
    let name = name_of(waiting);
    let files: Vec<PathBuf> = match fs::read_dir(waiting) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        found => {
            let paths = found.about(&name)?.map(|it| it.map(|it| it.path()));
            paths.collect::<io::Result<_>>().about(&name)?
        }
    };
    let mut placed = 0;
    for file in files {
        // The record's spelling of the ID, since a file system may have normalised the name.
        let id = file.file_stem().unwrap_or_default().to_string_lossy();
        let Some(latest) = record.keys_of(&id).next_back() else {
            continue;
        };
        if latest.matches(&read_key(&file).about(&name)?) {
            directory.expect_replaceable(latest.id(), record)?;
            let key = directory.key(latest.id());
            fs::rename(&file, &key).about(&name_of(&key))?;
            placed += 1;
        }
    }
    system::sync_directory(directory.path);
    fs::remove_dir_all(waiting).about(&name).map(|()| placed)
}
