//! What an encrypted file says of itself, read without a key.

use std::path::Path;

use abe_envelope::scheme::{Layout, sealed_len};
use neonpair_any::{Error, Kind, Summary, identify, inspect};

use crate::failure::{About, Result};
use crate::input::Input;
use crate::recognise::explained;

pub const EXTENSION: &str = "np";

pub struct Header {
    pub summary: Summary,
    /// It stays the same until the contents are encrypted again.
    pub salt: [u8; 16],
    /// Unknown for armour and pipes.
    chunks_len: Option<u64>,
}

impl Header {
    pub fn read(mut input: Input) -> Result<Self> {
        let is_enough = |start: &[u8]| !matches!(Layout::read(start), Err(Error::Truncated));
        let start = input.read_stored(is_enough)?;
        let read = Layout::read(&start).and_then(|layout| Ok((layout, inspect(&start)?)));
        let (Layout { salt, overhead }, summary) = explained(read, &start).about(&input.name)?;
        let lengths = input.len().zip(overhead);
        Ok(Self {
            summary,
            salt,
            chunks_len: lengths.map(|(all, overhead)| all.saturating_sub(overhead)),
        })
    }

    /// Whether the file's length allows it to hold so much plaintext.
    pub fn could_hold(&self, plaintext_len: u64) -> bool {
        (self.chunks_len).is_none_or(|it| sealed_len(plaintext_len).is_ok_and(|len| len == it))
    }

    /// Whether their lengths allow two files to hold the same.
    pub fn could_match(&self, other: &Self) -> bool {
        (self.chunks_len.zip(other.chunks_len)).is_none_or(|(a, b)| a == b)
    }
}

pub fn has_suffix(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == EXTENSION)
}

/// Whether a file's name or its start says that it is encrypted. One that cannot be read may be.
pub fn may_be_encrypted(path: &Path) -> bool {
    let starts_so = |start: &[u8]| {
        let found = identify(start);
        matches!(
            found,
            Ok((Kind::Ciphertext, _)) | Err(Error::LaterVersion { .. })
        )
    };
    let start = || Input::open(path)?.read_start();
    has_suffix(path) || start().map_or(true, |it| starts_so(&it))
}
