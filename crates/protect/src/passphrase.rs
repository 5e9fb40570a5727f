//! A passphrase, typed or read from a file.

use age::secrecy::{ExposeSecret, SecretString};
use subtle::ConstantTimeEq;

use crate::{Error, MAX_FILE_LEN, Result, text};

/// A passphrase. It is wiped when dropped, and `Debug` does not show it.
#[derive(Clone, Debug)]
pub struct Passphrase(pub(crate) SecretString);

impl Passphrase {
    /// Takes the text exactly as it is, as `age` does. It must hold more than white space.
    pub fn new(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::EmptyPassphrase);
        }
        Ok(Self(Box::<str>::from(text).into()))
    }

    /// The one line of a file in UTF-8, or in UTF-16 with a byte-order mark. The mark, line ends
    /// and blank lines are no part of it, but spaces on its line are.
    pub fn from_file_contents(contents: &[u8]) -> Result<Self> {
        if contents.len() > MAX_FILE_LEN {
            return Err(Error::TooLarge("the passphrase file"));
        }
        let text = text::decode(contents)?;
        let mut lines = text::lines(&text);
        match (lines.next(), lines.next()) {
            (line, None) => Self::new(line.unwrap_or_default()),
            _ => Err(Error::SeveralLines),
        }
    }

    /// Whether it has white space at either end or a control character, which is often a slip.
    pub fn has_unseen_characters(&self) -> bool {
        let text = self.0.expose_secret();
        text.trim().len() != text.len() || text.contains(char::is_control)
    }
}

impl PartialEq for Passphrase {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|it| it.0.expose_secret().as_bytes());
        a.ct_eq(b).into()
    }
}

impl Eq for Passphrase {}
