//! Protecting the secret key that a command writes.

use std::path::Path;

use abe_envelope::scheme::SecretBytes;
use neonpair_any::Kind;
use neonpair_protect::{Format, MAX_LEN, Protected, Recipient, protect, seal};

use super::files::{self, Given};
use super::{Unlocker, prompt};
use crate::args::{Protect, is_standard};
use crate::failure::{About, Failure, Result, Status};
use crate::input::{InUse, Input};
use crate::system::Metadata;
use crate::{keep, report};

/// How a new key is stored.
pub enum Lock {
    Plain,
    /// Under a passphrase that [`ask`](Self::ask) has yet to get.
    Prompt,
    Passphrase(Given),
    Recipients(Vec<Recipient>),
}

impl Lock {
    /// What the options that only ever mean the new key ask for.
    pub fn new(args: &Protect, file: Option<&Path>, in_use: &mut InUse) -> Result<Self> {
        Ok(if let Some(path) = file {
            Self::Passphrase(files::passphrase(path, in_use)?)
        } else if args.passphrase {
            Self::Prompt
        } else if args.recipient.is_empty() {
            Self::Plain
        } else {
            Self::Recipients(recipients(&args.recipient)?)
        })
    }

    /// Takes `--passphrase-file` for the new key, if nothing that was read has a passphrase.
    pub fn or_spare_passphrase(self, unlocker: &Unlocker, source: &str) -> Self {
        let spare = (unlocker.passphrase_file()).filter(|_| unlocker.locked().is_none());
        match (self, spare) {
            (Self::Plain, Some(given)) => Self::Passphrase(given),
            (lock, Some(_)) => {
                report(&format!(
                    "warning: --passphrase-file is not used, since {source} has no passphrase \
                     and another option protects the new key"
                ));
                lock
            }
            (lock, None) => lock,
        }
    }

    /// Prompts, if that was asked for. `option` is the one that gives the passphrase from a file.
    pub fn ask(self, key: &str, option: &str) -> Result<Self> {
        let given = match self {
            Self::Prompt => prompt::new(key, option)?,
            Self::Passphrase(given) => given,
            other => return Ok(other),
        };
        if given.passphrase.has_unseen_characters() {
            report(
                "warning: the new passphrase has a space at one end, or a control character, \
                 and those count",
            );
        }
        Ok(Self::Passphrase(given))
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain)
    }

    /// The key as it is stored. `armor` is age's, so a plain key comes back as it is.
    pub fn apply(&self, key: SecretBytes, armor: bool) -> Result<SecretBytes> {
        let format = if armor { Format::Armor } else { Format::Binary };
        Ok(match self {
            Self::Plain => key,
            Self::Prompt => unreachable!("the passphrase is asked for first"),
            Self::Passphrase(given) => protect(&key, &given.passphrase, format)?.into(),
            Self::Recipients(recipients) => seal(&key, recipients, format)?.into(),
        })
    }

    /// Lets the file at `path` be replaced with no copy kept, if the new passphrase or an identity
    /// opens it and shows a user key.
    pub fn release_user_key(&self, path: &Path, unlocker: &Unlocker) {
        let is_small = Metadata::at(path).is_ok_and(|it| it.is_file() && it.len() < MAX_LEN as u64);
        if is_standard(path) || !is_small {
            return;
        }
        let stored = Input::open(path).and_then(|mut it| it.read_stored(|_| false));
        let stored = stored.unwrap_or_default();
        if !super::is_protected(&stored) {
            return;
        }
        let key = Protected::from_bytes(&stored).and_then(|old| {
            old.unseal(unlocker.identities())
                .or_else(|error| match self {
                    Self::Passphrase(given) => old.unlock(&given.passphrase),
                    _ => Err(error),
                })
        });
        if key.is_ok_and(|it| matches!(neonpair_any::identify(&it), Ok((Kind::UserKey, _)))) {
            keep::release(&stored);
        }
    }

    /// Says how the key called `name` was protected, if it was.
    pub fn report(&self, name: &str) {
        let how = match self {
            Self::Plain | Self::Prompt => return,
            Self::Passphrase(Given { file: None, .. }) => {
                "protected by the passphrase typed".into()
            }
            Self::Passphrase(Given { file: Some(it), .. }) => {
                format!("protected by the passphrase in {it}")
            }
            Self::Recipients(all) if all.len() == 1 => "sealed for 1 recipient".into(),
            Self::Recipients(all) => format!("sealed for {} recipients", all.len()),
        };
        report(&format!("{name} is {how}"));
    }

    /// As [`report`](Self::report), for a key made from one of this kind. It corrects what someone
    /// might assume of that one's protection.
    pub fn report_beside(&self, name: &str, source: Kind, unlocker: &Unlocker) {
        self.report(name);
        match (self, unlocker.locked()) {
            (Self::Plain, locked) if locked.is_some() || unlocker.has_opened() => {
                let cause = match locked {
                    Some(locked) => format!("the passphrase only unlocks {locked}"),
                    None => format!("the identity only unlocks the {source}"),
                };
                report(&format!(
                    "{name} is not protected: {cause}; \
                     --passphrase, --new-passphrase-file or --recipient protects a new key"
                ));
            }
            (Self::Passphrase(given), Some(locked))
                if source == Kind::MasterKey && unlocker.accepted() == Some(&given.passphrase) =>
            {
                report(&format!(
                    "warning: {name} has the same passphrase as {locked}, \
                     so do not give it to anyone who must not issue keys"
                ));
            }
            _ => {}
        }
    }
}

/// An error gives the position and not the text, which may be a secret given by mistake.
fn recipients(texts: &[String]) -> Result<Vec<Recipient>> {
    let parse = |(index, text): (usize, &String)| {
        let place = match texts.len() {
            1 => "--recipient".into(),
            _ => format!("--recipient number {}", index + 1),
        };
        let parsed = text.parse().map_err(|error| {
            if Path::new(text).is_file() {
                let message =
                    "this names a file; give the public key itself, as \"$(cat FILE)\" does";
                Failure::new(Status::Usage, message)
            } else {
                Failure::new(Status::Usage, error)
            }
        });
        parsed.about(&place)
    };
    texts.iter().enumerate().map(parse).collect()
}
