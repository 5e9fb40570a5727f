//! Who was issued which key.

mod file;
mod plan;

use std::collections::BTreeMap;

use abe_policy::{Attribute, Attributes, Revoked};
pub use plan::{Plan, Reason};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::{Person, Problem, Result};

/// Every key that was issued from one authority's rosters, and which are revoked. It holds no secret.
///
/// To lose nothing in a crash: [`reserve`](Self::reserve), and store the record; make each key,
/// [`complete`](Self::complete) it, and store the record again; only then hand the keys out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    authority: String,
    entries: Vec<Entry>,
    /// The positions of each ID's entries, oldest first.
    by_id: BTreeMap<String, Vec<usize>>,
    revoked: Revoked,
}

/// One key in a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    id: String,
    serial: Option<i64>,
    /// As printed, without the serial.
    attributes: String,
    time: String,
    /// Of the stored key, and empty until that is made.
    digest: String,
}

impl Entry {
    /// Whose key it is.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its serial, if the scheme holds one.
    pub fn serial(&self) -> Option<i64> {
        self.serial
    }

    /// Whether the key was made, and not only reserved.
    pub fn is_complete(&self) -> bool {
        !self.digest.is_empty()
    }

    /// Whether these are the bytes with which it was [completed](Record::complete).
    pub fn matches(&self, stored_key: &[u8]) -> bool {
        self.digest == digest(stored_key)
    }
}

impl Record {
    /// An empty record. `authority` is any text that tells authorities apart, such as a fingerprint.
    pub fn new(authority: &str) -> Self {
        Self {
            authority: authority.into(),
            entries: Vec::new(),
            by_id: BTreeMap::new(),
            revoked: Revoked::default(),
        }
    }

    /// The authority that it was made for.
    pub fn authority(&self) -> &str {
        &self.authority
    }

    /// All the keys, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// One person's keys, oldest first. The last replaced the others.
    pub fn keys_of<'a>(&'a self, id: &str) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        let positions = self.by_id.get(&id.nfc().collect::<String>());
        positions.into_iter().flatten().map(|&i| &self.entries[i])
    }

    /// The serials of the keys that were revoked or replaced.
    pub fn revoked(&self) -> &Revoked {
        &self.revoked
    }

    /// Revokes a serial, and says whether that is news. One that no entry has is never issued, but
    /// is not [stored](Self::to_bytes) either: keep [`revoked`](Self::revoked) as well.
    pub fn revoke(&mut self, serial: i64) -> bool {
        self.revoked.insert(serial)
    }

    /// What to issue a person's key for: their attributes, and the serial that was last reserved.
    pub fn attributes_for(&self, person: &Person) -> Result<Attributes> {
        let latest = self.keys_of(person.id()).next_back();
        let Some(entry) = latest.filter(|it| it.is_for(person)) else {
            let problem = Problem::new("no key is reserved for this row");
            return Err(problem.in_row(person.row()).into());
        };
        let mut attributes = person.attributes().clone();
        if let Some(serial) = entry.serial {
            let serial = Attribute::new(Revoked::ATTRIBUTE, serial);
            serial
                .and_then(|it| attributes.insert(it))
                .map_err(Problem::from)?;
        }
        Ok(attributes)
    }

    /// Notes that a person's latest key has been made, and a digest by which to know it again.
    pub fn complete(&mut self, id: &str, stored_key: &[u8]) {
        if let Some(&latest) = self.by_id.get(id).and_then(|it| it.last()) {
            self.entries[latest].digest = digest(stored_key);
        }
    }

    /// Adds a key, which replaces the person's last.
    fn push(&mut self, entry: Entry) {
        let positions = self.by_id.entry(entry.id.clone()).or_default();
        if let Some(serial) = positions.last().and_then(|&i| self.entries[i].serial) {
            self.revoked.insert(serial);
        }
        positions.push(self.entries.len());
        self.entries.push(entry);
    }

    fn is_revoked(&self, entry: &Entry) -> bool {
        entry.serial.is_some_and(|it| self.revoked.contains(it))
    }
}

/// The first half of the SHA-256, in hexadecimal.
fn digest(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(&Sha256::digest(bytes)[..16])
}
