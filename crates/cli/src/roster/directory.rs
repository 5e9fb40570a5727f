//! The files in a directory of keys.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use neonpair_any::Zeroizing;
use neonpair_any::policy::Revoked;
use neonpair_any::policy::scheme::escape;
use neonpair_roster::{Entry, Record};

use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::output::{Content, Output};
use crate::{authority_dir, report};

pub const ISSUED: &str = "issued.csv";
pub const REVOKED: &str = "revoked.txt";
pub const KEY_SUFFIX: &str = ".key";

/// No key is longer, even sealed and armoured.
const MAX_KEY_LEN: u64 = 32 << 20;

pub struct Directory<'a> {
    pub path: &'a Path,
    in_use: &'a InUse,
    lock: Option<File>,
}

impl<'a> Directory<'a> {
    pub fn new(path: &'a Path, in_use: &'a InUse) -> Self {
        let lock = None;
        Self { path, in_use, lock }
    }

    /// Waits until no other command is using it, and keeps them out until it is dropped.
    pub fn locked(mut self) -> Self {
        match authority_dir::lock(self.path) {
            Ok(held) => self.lock = Some(held),
            Err(_) if !self.path.is_dir() => {}
            Err(error) => report(&format!(
                "warning: {} cannot be locked, so no other command must use it now: {error}",
                name_of(self.path)
            )),
        }
        self
    }

    /// The record, if there is one, with whatever either file says is revoked.
    pub fn load(&self) -> Result<Option<Record>> {
        let (issued, revoked) = (self.path.join(ISSUED), self.path.join(REVOKED));
        let listed = self.listed()?;
        let Some(bytes) = read_if_present(&issued)? else {
            return match listed {
                Some(_) => Err(unusable(
                    &issued,
                    &format!("it is missing, though {REVOKED} is there"),
                )),
                None => Ok(None),
            };
        };
        let mut record =
            Record::from_bytes(&bytes).map_err(|it| unusable(&issued, &it.to_string()))?;
        if listed.is_none() && record.entries().iter().any(Entry::is_complete) {
            report(&format!(
                "warning: {} is missing, so only the revocations in {ISSUED} are known",
                name_of(&revoked)
            ));
        }
        for serial in listed.iter().flat_map(Revoked::iter) {
            record.revoke(serial);
        }
        Ok(Some(record))
    }

    fn listed(&self) -> Result<Option<Revoked>> {
        let path = self.path.join(REVOKED);
        let parse = |bytes: Vec<u8>| Revoked::from_file_contents(&bytes).about(&name_of(&path));
        read_if_present(&path)?.map(parse).transpose()
    }

    /// Writes whichever of the two files is out of date. The record goes first, since the list can
    /// be made again from it.
    pub fn store(&self, record: &Record) -> Result<()> {
        let bytes = record.to_bytes();
        if read_if_present(&self.path.join(ISSUED))?.as_ref() != Some(&bytes) {
            self.replace(ISSUED, Content::Plaintext, &bytes)?;
        }
        if self.listed()?.as_ref() != Some(record.revoked()) {
            let list = record.revoked().to_string();
            self.replace(REVOKED, Content::Public { armor: false }, list.as_bytes())?;
        }
        Ok(())
    }

    fn replace(&self, name: &str, content: Content, bytes: &[u8]) -> Result<()> {
        let output = Output::open(&self.path.join(name), content, true, self.in_use)?;
        output.write(|sink| Ok(sink.write_all(bytes)?))
    }

    pub fn key(&self, id: &str) -> PathBuf {
        self.path.join(format!("{id}{KEY_SUFFIX}"))
    }

    /// Fails if the person's file exists, and is not a key that the record has for them.
    pub fn expect_replaceable(&self, id: &str, record: &Record) -> Result<()> {
        let path = self.key(id);
        let name = name_of(&path);
        let stored = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            found => found
                .about(&name)
                .and_then(|_| read_key(&path).about(&name))?,
        };
        if record.keys_of(id).any(|it| it.matches(&stored)) {
            return Ok(());
        }
        let message = format!("{name} exists, and is not a key that {ISSUED} knows; move it away");
        Err(Failure::new(Status::Trouble, message))
    }

    pub fn foreign(&self, record: &Record, authority: &str) -> Failure {
        let message = format!(
            "{} is for authority {}, but the master key is of {authority}; choose another --out",
            name_of(self.path),
            escape(record.authority(), 64),
        );
        Failure::new(Status::Trouble, message)
    }
}

fn unusable(record: &Path, why: &str) -> Failure {
    let message = format!(
        "{}: {why}; undo that or restore the file, since without it serials could repeat",
        name_of(record)
    );
    Failure::new(Status::Trouble, message)
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).about(&name_of(path)),
    }
}

/// The contents of a plain file that may be a key, and nothing for anything else.
pub fn read_key(path: &Path) -> io::Result<Zeroizing<Vec<u8>>> {
    let found = path.symlink_metadata()?;
    if !found.is_file() || found.len() > MAX_KEY_LEN {
        return Ok(Zeroizing::default());
    }
    let mut bytes = Zeroizing::new(vec![0; found.len() as usize]);
    File::open(path)?.read_exact(&mut bytes).map(|()| bytes)
}
