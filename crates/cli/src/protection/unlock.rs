//! Opening the protected keys that a command reads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use abe_envelope::scheme::SecretBytes;
use neonpair_protect::{Error, Identity, Passphrase, Protected, Protection};

use super::files::{self, Given};
use super::prompt;
use crate::args::Unlock;
use crate::failure::{About, Failure, Result, Status};
use crate::input::InUse;

/// What the files of [`Unlock`] hold, kept for every key of the run.
#[derive(Default)]
pub struct Secrets(Mutex<Held>);

#[derive(Default)]
struct Held {
    is_loaded: bool,
    from_file: Option<Given>,
    identities: Vec<Identity>,
    identity_names: Vec<String>,
    /// The last key or identity that has a passphrase.
    locked: Option<String>,
    /// The passphrase that last opened one.
    accepted: Option<Passphrase>,
    has_opened: bool,
}

pub struct Unlocker<'a>(MutexGuard<'a, Held>);

impl<'a> Unlocker<'a> {
    /// The first call reads the files. It does so needed or not, so that no output replaces one.
    pub fn new(args: &'a Unlock, in_use: &mut InUse) -> Result<Self> {
        let mut held = (args.secrets.0.lock()).unwrap_or_else(PoisonError::into_inner);
        if !held.is_loaded {
            if let Some(path) = &args.passphrase_file {
                held.from_file = Some(files::passphrase(path, in_use)?);
            }
            for path in &args.identity {
                let (name, identity) = files::identity(path, in_use)?;
                if identity.is_locked() {
                    held.locked = Some(name.clone());
                }
                held.identity_names.push(name);
                held.identities.push(identity);
            }
            held.is_loaded = true;
        }
        Ok(Self(held))
    }

    /// What the protected file called `name` holds, and how it was protected.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> Result<(SecretBytes, Protection)> {
        let protected = Protected::from_bytes(bytes).about(name)?;
        let key = match protected.protection() {
            Protection::Passphrase => {
                let given = self.passphrase_of(name)?;
                let key = blame(protected.unlock(&given.passphrase), &given).about(name)?;
                self.0.locked = Some(name.into());
                self.0.accepted = Some(given.passphrase);
                key
            }
            _ => self.unseal(name, &protected)?,
        };
        self.0.has_opened = true;
        Ok((key, protected.protection()))
    }

    /// Locked identities are unlocked one at a time, and only while none of the others fits.
    fn unseal(&mut self, name: &str, protected: &Protected) -> Result<SecretBytes> {
        if self.0.identities.is_empty() {
            let message = format!(
                "{name} is sealed for a recipient; \
                 use --identity FILE, with that age identity or SSH private key"
            );
            return Err(Failure::new(Status::Usage, message));
        }
        let mut refused = None;
        for index in 0..self.0.identities.len() {
            if self.0.identities[index].is_locked() {
                match protected.unseal(&self.0.identities) {
                    Err(Error::NeedsPassphrase) => {}
                    outcome => return outcome.about(name),
                }
                refused = self.unlock_identity(index).err().or(refused);
            }
        }
        match (protected.unseal(&self.0.identities), refused) {
            (Err(Error::NeedsPassphrase), Some(failure)) => Err(failure),
            (outcome, _) => outcome.about(name),
        }
    }

    fn unlock_identity(&mut self, index: usize) -> Result<()> {
        let name = self.0.identity_names[index].clone();
        let given = self.passphrase_of(&name)?;
        blame(self.0.identities[index].unlock(&given.passphrase), &given).about(&name)?;
        self.0.accepted = Some(given.passphrase);
        Ok(())
    }

    fn passphrase_of(&self, name: &str) -> Result<Given> {
        self.passphrase_file()
            .map_or_else(|| prompt::existing(name), Ok)
    }

    pub fn passphrase_file(&self) -> Option<Given> {
        self.0.from_file.clone()
    }

    /// The key or identity that `--passphrase-file` is for, if one that was read has a passphrase.
    pub fn locked(&self) -> Option<&str> {
        self.0.locked.as_deref()
    }

    /// Whether a key that was read was protected.
    pub(super) fn has_opened(&self) -> bool {
        self.0.has_opened
    }

    pub(super) fn accepted(&self) -> Option<&Passphrase> {
        self.0.accepted.as_ref()
    }

    pub(super) fn identities(&self) -> &[Identity] {
        &self.0.identities
    }
}

/// Says where a wrong passphrase came from.
fn blame<T>(outcome: std::result::Result<T, Error>, given: &Given) -> Result<T> {
    outcome.map_err(|error| match (error, &given.file) {
        (Error::WrongPassphrase, Some(file)) => {
            let mut message = format!("the passphrase in {file} is wrong");
            if given.passphrase.has_unseen_characters() {
                message += "; it has a space at one end, or a control character, and those count";
            }
            Failure::new(Status::Trouble, message)
        }
        (error, _) => error.into(),
    })
}
