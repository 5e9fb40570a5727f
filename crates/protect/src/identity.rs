//! The secret keys that open a sealed key.

use std::fmt;

use age::ssh::{self, UnsupportedKey};

use crate::{Error, MAX_FILE_LEN, Passphrase, Protected, Protection, Result, is_protected, text};

const UNKNOWN: &str =
    "this is not an age identity file (AGE-SECRET-KEY-1...) or an SSH private key";
const PUBLIC: &str = "this is a public key; give the secret key that goes with it";
const SEALED: &str = "this is itself sealed for a recipient, so it cannot be an identity";
const PLUGIN: &str = "identities that need an age plugin are not supported";
const BAD_AGE: &str = "a line of the identity file is neither a whole secret key nor a # comment";
const BAD_SSH: &str = "the private key is damaged, or is not in OpenSSH's format";
const SSH_TYPE: &str = "of SSH keys, only ssh-ed25519 and ssh-rsa can be identities";
const SSH_CIPHER: &str = "the SSH key's encryption is not supported; `ssh-keygen -p` renews it";

/// The contents of an age identity file, or an SSH private key. Either may be under a passphrase.
pub struct Identity(Keys);

enum Keys {
    Ready(Vec<Box<dyn age::Identity + Send + Sync>>),
    LockedAge(Protected),
    LockedSsh(ssh::EncryptedKey),
}

impl Identity {
    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark, with any line ends.
    pub fn from_file_contents(contents: &[u8]) -> Result<Self> {
        if contents.len() > MAX_FILE_LEN {
            return Err(Error::TooLarge("the identity file"));
        }
        if !is_protected(contents) {
            return parse(contents).map(Self);
        }
        let locked = Protected::from_bytes(contents)?;
        match locked.protection() {
            Protection::Passphrase => Ok(Self(Keys::LockedAge(locked))),
            Protection::Recipients => Err(Error::InvalidIdentity(SEALED)),
        }
    }

    /// Whether it opens nothing until [`unlock`](Self::unlock) succeeds.
    pub fn is_locked(&self) -> bool {
        !matches!(self.0, Keys::Ready(_))
    }

    /// Unlocks it with its own passphrase, if it is locked.
    pub fn unlock(&mut self, passphrase: &Passphrase) -> Result<()> {
        self.0 = match &self.0 {
            Keys::Ready(_) => return Ok(()),
            Keys::LockedAge(locked) => parse(&locked.unlock(passphrase)?)?,
            Keys::LockedSsh(locked) => {
                let key = locked.decrypt(passphrase.0.clone());
                ssh_keys(key.map_err(|_| Error::WrongPassphrase)?.into())?
            }
        };
        Ok(())
    }

    pub(crate) fn as_age(&self) -> impl Iterator<Item = &dyn age::Identity> {
        let keys = match &self.0 {
            Keys::Ready(keys) => &keys[..],
            _ => &[],
        };
        keys.iter().map(|key| &**key as _)
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Identity").finish_non_exhaustive()
    }
}

fn parse(contents: &[u8]) -> Result<Keys> {
    let text = match text::tidy(contents) {
        Err(_) if !contents.windows(4).any(|it| it == b"AGE-") => {
            Err(Error::InvalidIdentity(UNKNOWN))
        }
        other => other,
    }?;
    let has = |start| text.lines().any(|line| line.starts_with(start));
    let reason = if text.starts_with("-----BEGIN") && text.contains("PRIVATE KEY-----") {
        match ssh::Identity::from_buffer(text.as_bytes(), None) {
            Ok(key) => return ssh_keys(key),
            Err(_) => BAD_SSH,
        }
    } else if has("AGE-PLUGIN-") {
        PLUGIN
    } else if has("AGE-SECRET-KEY-") {
        let file = age::IdentityFile::from_buffer(text.as_bytes()).ok();
        match file.and_then(|it| it.into_identities().ok()) {
            Some(keys) => return Ok(Keys::Ready(keys)),
            None => BAD_AGE,
        }
    } else if has("age1") || has("ssh-") {
        PUBLIC
    } else {
        UNKNOWN
    };
    Err(Error::InvalidIdentity(reason))
}

fn ssh_keys(key: ssh::Identity) -> Result<Keys> {
    match key {
        ssh::Identity::Unencrypted(_) => Ok(Keys::Ready(vec![Box::new(key)])),
        ssh::Identity::Encrypted(locked) => Ok(Keys::LockedSsh(locked)),
        ssh::Identity::Unsupported(UnsupportedKey::Hardware(_) | UnsupportedKey::Type(_)) => {
            Err(Error::InvalidIdentity(SSH_TYPE))
        }
        ssh::Identity::Unsupported(_) => Err(Error::InvalidIdentity(SSH_CIPHER)),
    }
}
