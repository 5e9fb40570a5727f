//! Recognising a protected key, and opening it.

use std::fmt;
use std::io::Read;

use age::armor::ArmoredReader;
use age::{DecryptError, Decryptor};
use zeroize::Zeroizing;

use crate::{Error, Identity, MAX_LEN, MAX_RECIPIENTS, MAX_WORK_FACTOR, Passphrase, Result, text};

const MAGIC: &[u8] = b"age-encryption.org/";
const BEGIN: &str = "-----BEGIN AGE ENCRYPTED FILE-----";
/// How far into a file the armour is looked for.
const START_LEN: usize = 1 << 10;
/// Room for [`MAX_RECIPIENTS`] of the largest kind. age's time to parse a header is quadratic.
const MAX_HEADER_LEN: usize = 128 << 10;

/// Whether a file that starts so is in the age format, even a damaged one. 1 KiB of it is enough.
pub fn is_protected(start: &[u8]) -> bool {
    let text = || text::decode_lossy(&start[..start.len().min(START_LEN)]).0;
    start.starts_with(MAGIC) || text().trim_start().starts_with(BEGIN)
}

/// What opens a protected key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protection {
    /// A passphrase, given to [`Protected::unlock`].
    Passphrase,
    /// The identity of a recipient, given to [`Protected::unseal`].
    Recipients,
}

/// A protected key whose header is well formed and within the limits.
#[derive(Clone)]
pub struct Protected {
    binary: Vec<u8>,
    protection: Protection,
}

impl Protected {
    /// Reads either form. Armour may have any line ends, indentation and blank lines, and may be
    /// UTF-16 with a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if !is_protected(bytes) {
            return Err(Error::NotProtected);
        }
        if bytes.len() > MAX_LEN {
            return Err(Error::TooLarge("the protected key"));
        }
        let binary = if bytes.starts_with(MAGIC) {
            bytes.to_vec()
        } else {
            without_armor(bytes).ok_or(Error::Damaged("armour"))?
        };
        check_limits(&binary)?;
        let protection = if decryptor(&binary)?.is_scrypt() {
            Protection::Passphrase
        } else {
            Protection::Recipients
        };
        Ok(Self { binary, protection })
    }

    /// What opens it.
    pub fn protection(&self) -> Protection {
        self.protection
    }

    /// The stored key, if this is its passphrase.
    pub fn unlock(&self, passphrase: &Passphrase) -> Result<Zeroizing<Vec<u8>>> {
        if self.protection != Protection::Passphrase {
            return Err(Error::NeedsIdentity);
        }
        let mut identity = age::scrypt::Identity::new(passphrase.0.clone());
        identity.set_max_work_factor(MAX_WORK_FACTOR);
        self.open([&identity as _].into_iter(), Error::WrongPassphrase)
    }

    /// The stored key, if it is sealed for one of the identities. Locked ones are passed over.
    pub fn unseal(&self, identities: &[Identity]) -> Result<Zeroizing<Vec<u8>>> {
        if self.protection != Protection::Recipients {
            return Err(Error::NeedsPassphrase);
        }
        let refusal = if identities.iter().any(Identity::is_locked) {
            Error::NeedsPassphrase
        } else {
            Error::WrongIdentity
        };
        self.open(identities.iter().flat_map(Identity::as_age), refusal)
    }

    fn open<'a>(
        &self,
        identities: impl Iterator<Item = &'a dyn age::Identity>,
        refusal: Error,
    ) -> Result<Zeroizing<Vec<u8>>> {
        let opened = decryptor(&self.binary)?.decrypt(identities);
        let mut reader = opened.map_err(|error| match error {
            DecryptError::DecryptionFailed | DecryptError::NoMatchingKeys => refusal,
            DecryptError::ExcessiveWork { .. } => Error::ExcessiveWork,
            _ => Error::Damaged("header"),
        })?;
        // The key is shorter than the file, so the buffer never moves.
        let mut key = Zeroizing::new(Vec::with_capacity(self.binary.len()));
        match reader.read_to_end(&mut key) {
            Ok(_) => Ok(key),
            Err(_) => Err(Error::Damaged("payload")),
        }
    }
}

impl fmt::Debug for Protected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Protected").field(&self.protection).finish()
    }
}

fn without_armor(bytes: &[u8]) -> Option<Vec<u8>> {
    let (text, mut binary) = (text::tidy(bytes).ok()?, Vec::new());
    let read = ArmoredReader::new(text.as_bytes()).read_to_end(&mut binary);
    read.ok().map(|_| binary)
}

/// Bounds the work that a header can ask for, before age parses it or anyone types a passphrase.
fn check_limits(binary: &[u8]) -> Result<()> {
    let (mut len, mut stanzas) = (0, 0);
    let lines = binary.split(|&c| c == b'\n');
    for line in lines.take_while(|line| !line.starts_with(b"---")) {
        len += line.len() + 1;
        stanzas += usize::from(line.starts_with(b"-> "));
        // The age crate adds one stanza that is for nobody.
        if len > MAX_HEADER_LEN || stanzas > MAX_RECIPIENTS + 1 {
            return Err(Error::TooLarge("the protected key's list of recipients"));
        }
        let arguments = line.strip_prefix(b"-> scrypt ").unwrap_or_default();
        let digits = arguments.split(|&c| c == b' ').nth(1).unwrap_or_default();
        let push = |sum: u8, digit: &u8| sum.saturating_mul(10).saturating_add(digit - b'0');
        if digits.iter().all(u8::is_ascii_digit) && digits.iter().fold(0, push) > MAX_WORK_FACTOR {
            return Err(Error::ExcessiveWork);
        }
    }
    Ok(())
}

fn decryptor(binary: &[u8]) -> Result<Decryptor<&[u8]>> {
    Decryptor::new_buffered(binary).map_err(|error| match error {
        DecryptError::UnknownFormat => Error::UnknownVersion,
        _ => Error::Damaged("header"),
    })
}
