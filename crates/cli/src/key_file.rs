//! Reading keys.

use std::path::Path;

use abe_envelope::scheme::SecretBytes;
use neonpair_any::internal::{deferred_public_key, deferred_user_key};
use neonpair_any::{Error, Kind, MasterKey, PublicKey, Summary, UserKey, identify, inspect};

use crate::args::Unlock;
use crate::failure::{About, Result};
use crate::input::{InUse, Input};
use crate::protection::{Unlocker, is_protected, warn_if_exposed};
use crate::recognise::explained;

type Outcome<T> = std::result::Result<T, Error>;

/// A stored key of a known kind, not yet decoded.
pub struct KeyFile {
    pub name: String,
    pub kind: Kind,
    bytes: SecretBytes,
}

impl KeyFile {
    /// Reads a key. Another kind of file is refused by its start, however long it is.
    pub fn read(path: &Path, kind: Kind, in_use: &mut InUse) -> Result<Self> {
        Self::load(in_use.open("key", path)?, &[kind], None)
    }

    /// As [`read`](Self::read), for a secret key, which may be protected.
    pub fn read_secret(
        path: &Path,
        kind: Kind,
        unlock: &Unlock,
        in_use: &mut InUse,
    ) -> Result<Self> {
        Self::read_any(path, &[kind], unlock, in_use)
    }

    /// As [`read_secret`](Self::read_secret), for any of some kinds. An error asks for the first.
    pub fn read_any(
        path: &Path,
        kinds: &[Kind],
        unlock: &Unlock,
        in_use: &mut InUse,
    ) -> Result<Self> {
        let input = in_use.open("key", path)?;
        Self::load(input, kinds, Some(Unlocker::new(unlock, in_use)?))
    }

    fn load(mut input: Input, kinds: &[Kind], unlocker: Option<Unlocker>) -> Result<Self> {
        let check = |bytes: &[u8]| match identify(bytes)?.0 {
            found if kinds.contains(&found) => Ok(found),
            found => found.expect(kinds[0]).map(|()| found),
        };
        let bytes = input.read_stored(|start| match check(start) {
            Ok(_) | Err(Error::Truncated) => false,
            Err(_) => unlocker.is_none() || !is_protected(start),
        })?;
        let (kind, bytes) = match unlocker.filter(|_| is_protected(&bytes)) {
            Some(mut unlocker) => {
                let (bytes, _) = unlocker.open(&input.name, &bytes)?;
                let inside = format!("{}, once unlocked", input.name);
                (explained(check(&bytes), &bytes).about(&inside)?, bytes)
            }
            None => {
                let kind = explained(check(&bytes), &bytes).about(&input.name)?;
                warn_if_exposed(&input, kind);
                (kind, bytes)
            }
        };
        let name = input.name;
        Ok(Self { name, kind, bytes })
    }

    /// What the key says of itself, with no arithmetic.
    pub fn summary(&self) -> Result<Summary> {
        explained(inspect(&self.bytes), &self.bytes).about(&self.name)
    }

    pub fn master_key(&self) -> Result<MasterKey> {
        explained(MasterKey::from_bytes(&self.bytes), &self.bytes).about(&self.name)
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        explained(PublicKey::from_bytes(&self.bytes), &self.bytes).about(&self.name)
    }

    pub fn user_key(&self) -> Result<UserKey> {
        explained(UserKey::from_bytes(&self.bytes), &self.bytes).about(&self.name)
    }

    /// A public key for one file. Pass the outcome of using it through [`blame`](Self::blame).
    pub fn deferred_public_key(&self) -> Result<PublicKey> {
        explained(deferred_public_key(&self.bytes), &self.bytes).about(&self.name)
    }

    /// Likewise a user key.
    pub fn deferred_user_key(&self) -> Result<UserKey> {
        explained(deferred_user_key(&self.bytes), &self.bytes).about(&self.name)
    }

    /// Fails, naming this file, if something was malformed and the key is. A deferred key's invalid
    /// point is found only in use, where it would seem to be the fault of the other file.
    pub fn blame<T>(&self, outcome: Outcome<T>) -> Result<Outcome<T>> {
        if let Err(Error::Malformed(_)) = outcome {
            match self.kind {
                Kind::UserKey => drop(self.user_key()?),
                _ => drop(self.public_key()?),
            }
        }
        Ok(outcome)
    }
}
