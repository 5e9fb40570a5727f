//! The 32 bytes that start every stored object: magic, version, kind, scheme and curve.

use core::fmt;

use crate::Error;

pub(crate) const MAGIC: &[u8; 8] = b"NEONPAIR";
const SCHEME_LEN: usize = 12;
const CURVE_LEN: usize = 10;
const SUITE_LEN: usize = SCHEME_LEN + CURVE_LEN;

pub(crate) const PREFIX_LEN: usize = MAGIC.len() + 2 + SUITE_LEN;

/// What a stored object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The key that anyone encrypts or verifies with.
    PublicKey = 1,
    /// The key that issues user keys.
    MasterKey = 2,
    /// A key that an authority issued for attributes or an identity.
    UserKey = 3,
    /// An encrypted file or message.
    Ciphertext = 4,
    /// A shared secret, encapsulated by the bare KEM.
    Capsule = 5,
    /// A key that signs, and that no authority issued.
    SigningKey = 6,
    /// The capsule of a channel.
    Channel = 7,
    /// A capsule inside the header of a file of version 2.
    #[doc(hidden)]
    Stanza = 8,
    /// A detached signature.
    Signature = 9,
}

impl Kind {
    fn from_byte(byte: u8) -> Option<Self> {
        use Kind::*;
        [
            PublicKey, MasterKey, UserKey, Ciphertext, Capsule, SigningKey, Channel, Stanza,
            Signature,
        ]
        .into_iter()
        .find(|&kind| kind as u8 == byte)
    }

    /// The first format version that has this kind. An object keeps the earliest that can hold it, so
    /// that earlier releases read what they can.
    pub(crate) const fn version(self) -> u8 {
        match self {
            Self::Channel | Self::Stanza | Self::Signature => 2,
            _ => 1,
        }
    }

    /// Fails unless an object of this kind is what the caller expects.
    #[doc(hidden)]
    pub fn expect(self, expected: Self) -> Result<(), Error> {
        if self == expected {
            return Ok(());
        }
        Err(Error::WrongKind {
            expected,
            found: self,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        self.with_article().split_once(' ').unwrap_or_default().1
    }

    pub(crate) fn with_article(self) -> &'static str {
        match self {
            Self::PublicKey => "a public key",
            Self::MasterKey => "a master key",
            Self::UserKey => "a user key",
            Self::Ciphertext => "an encrypted file",
            Self::Capsule => "a KEM capsule",
            Self::SigningKey => "a signing key",
            Self::Channel => "a channel capsule",
            Self::Stanza => "a file capsule",
            Self::Signature => "a signature",
        }
    }
}

/// Its name in messages, such as `user key`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A scheme on a curve. The names hold only ASCII letters, digits and hyphens, so they are safe
/// to print wherever they came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Suite([u8; SUITE_LEN]);

impl Suite {
    /// The scheme's name, such as `waters`.
    pub fn scheme(&self) -> &str {
        name(&self.0[..SCHEME_LEN]).unwrap_or_default()
    }

    /// The curve's name, such as `BN462`.
    pub fn curve(&self) -> &str {
        name(&self.0[SCHEME_LEN..]).unwrap_or_default()
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.scheme(), self.curve())
    }
}

impl fmt::Debug for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Suite({self})")
    }
}

/// The name in a zero-padded field, if it is well formed.
fn name(field: &[u8]) -> Option<&str> {
    let name = str::from_utf8(field).ok()?.trim_end_matches('\0');
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    (plain && !name.is_empty()).then_some(name)
}

/// The suite with these names, which are constants of the calling crate.
///
/// # Panics
///
/// If a name is longer than its field.
pub fn suite(scheme: &'static str, curve: &'static str) -> Suite {
    let mut bytes = [0; SUITE_LEN];
    let (scheme_field, curve_field) = bytes.split_at_mut(SCHEME_LEN);
    scheme_field[..scheme.len()].copy_from_slice(scheme.as_bytes());
    curve_field[..curve.len()].copy_from_slice(curve.as_bytes());
    Suite(bytes)
}

pub(crate) fn encode(kind: Kind, suite: Suite) -> [u8; PREFIX_LEN] {
    encode_version(kind.version(), kind, suite)
}

pub(crate) fn encode_version(version: u8, kind: Kind, suite: Suite) -> [u8; PREFIX_LEN] {
    let mut bytes = [0; PREFIX_LEN];
    bytes[..8].copy_from_slice(MAGIC);
    bytes[8] = version;
    bytes[9] = kind as u8;
    bytes[10..].copy_from_slice(&suite.0);
    bytes
}

pub(crate) struct Prefix {
    pub(crate) version: u8,
    pub(crate) kind: Kind,
    pub(crate) suite: Suite,
}

/// Reads the prefix at the start of `bytes`.
pub(crate) fn decode(bytes: &[u8]) -> Result<Prefix, Error> {
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(bytes) {
            Error::Truncated
        } else {
            Error::Unrecognised
        });
    };
    let (&version, rest) = rest.split_first().ok_or(Error::Truncated)?;
    let kind = rest.first().and_then(|&byte| Kind::from_byte(byte));
    // A later release may lay out everything after the version differently.
    let (kind, rest) = match (version, kind) {
        (_, Some(kind)) if kind.version() == version => (kind, &rest[1..]),
        (2, Some(kind @ Kind::Ciphertext)) => (kind, &rest[1..]),
        (0, _) => return Err(Error::Malformed("there is no format version 0")),
        (1 | 2, _) if rest.is_empty() => return Err(Error::Truncated),
        (1, _) => return Err(Error::Malformed("its kind is unknown")),
        (found, _) => return Err(Error::LaterVersion { found }),
    };
    let suite = Suite(*rest.first_chunk().ok_or(Error::Truncated)?);
    if suite.scheme().is_empty() || suite.curve().is_empty() {
        return Err(Error::Malformed("its scheme or curve has no valid name"));
    }
    Ok(Prefix {
        version,
        kind,
        suite,
    })
}

/// The suite of an object that must be of the given kind.
pub fn expect_kind(bytes: &[u8], expected: Kind) -> Result<Suite, Error> {
    let Prefix { kind, suite, .. } = decode(bytes)?;
    kind.expect(expected).map(|()| suite)
}
