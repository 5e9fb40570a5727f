//! A file's header: its key, wrapped once for each set of readers.
//!
//! ```text
//! version 1   header = capsule || (fk XOR k)
//! version 2   header = prefix || flags || count || stanzas
//!             stanza = capsule || n || (fk XOR X(32, "wrap", k, n))
//! ```
//!
//! Each file has its own fk and n, so many files can repeat one capsule, and fk tells nothing of k.

use alloc::{vec, vec::Vec};

use crate::capsule::{Address, Capsule, Room};
use crate::derive::{Key, derive, xor};
use crate::prefix::{self, PREFIX_LEN, Prefix};
use crate::random::Entropy;
use crate::source::Source;
use crate::{Error, Kind, Suite};

/// The most sets of readers that one file can have.
pub const MAX_STANZAS: usize = 16;

const NONCE_LEN: usize = 16;
const SIGNED: u8 = 1;

pub(crate) struct Stanza {
    pub(crate) capsule: Capsule,
    /// Version 1 has none, and its capsule is of another kind.
    nonce: Option<[u8; NONCE_LEN]>,
    wrapped: [u8; 32],
}

impl Stanza {
    /// Wraps the file's key under `secret`, which `capsule` carries.
    pub(crate) fn new(
        file_key: &Key,
        (secret, capsule): (Key, Capsule),
        rng: &mut dyn Entropy,
    ) -> Result<Self, Error> {
        let mut stanza = Self {
            nonce: (capsule.address.kind == Kind::Stanza).then_some([0; NONCE_LEN]),
            capsule,
            wrapped: [0; 32],
        };
        if let Some(nonce) = &mut stanza.nonce {
            rng.fill(nonce)?;
        }
        stanza.wrapped = *xor(file_key, &stanza.pad(secret));
        Ok(stanza)
    }

    /// The file's key, if `secret` is the capsule's.
    pub(crate) fn file_key(&self, secret: Key) -> Key {
        xor(&self.wrapped, &self.pad(secret))
    }

    fn pad(&self, secret: Key) -> Key {
        match &self.nonce {
            Some(nonce) => derive("wrap", &[&*secret, nonce]),
            None => secret,
        }
    }
}

pub(crate) struct Header {
    pub(crate) signed: bool,
    /// At least one.
    pub(crate) stanzas: Vec<Stanza>,
}

impl Header {
    /// The stored length, apart from the capsules, for so many of this kind.
    pub(crate) fn overhead(kind: Kind, count: usize) -> usize {
        match kind {
            Kind::Stanza => PREFIX_LEN + 2 + count * (NONCE_LEN + 32),
            _ => 32,
        }
    }

    /// `count` as its byte, if a file can have so many stanzas.
    pub(crate) fn checked_count(count: usize) -> Result<u8, Error> {
        match count {
            ..=MAX_STANZAS => Ok(count as u8),
            _ => Err(Error::TooLarge("the number of policies in one file")),
        }
    }

    pub(crate) fn encode(&self) -> Result<Vec<u8>, Error> {
        let (mut bytes, room) = (Vec::new(), &mut Room::default());
        let first = &self.stanzas[0];
        if first.nonce.is_some() {
            let suite = first.capsule.address.authority.suite;
            bytes.extend(prefix::encode_version(2, Kind::Ciphertext, suite));
            let flags = if self.signed { SIGNED } else { 0 };
            bytes.extend([flags, Self::checked_count(self.stanzas.len())?]);
        }
        for stanza in &self.stanzas {
            bytes.extend(stanza.capsule.encode_within(room)?);
            bytes.extend(stanza.nonce.iter().flatten());
            bytes.extend(stanza.wrapped);
        }
        Ok(bytes)
    }

    /// Reads a header and no byte more. Encoding the result gives exactly the bytes read.
    pub(crate) fn read(source: &mut dyn Source) -> Result<Self, Error> {
        let mut partial = Partial::start(source)?;
        while !partial.is_whole() {
            partial.step(source)?;
        }
        Ok(partial.header)
    }

    pub(crate) fn addresses(&self) -> impl Iterator<Item = &Address> {
        self.stanzas.iter().map(|it| &it.capsule.address)
    }
}

/// A header that is being read. A step that fails changes nothing, so it can be tried on more input.
pub(crate) struct Partial {
    header: Header,
    count: usize,
    suite: Suite,
    room: Room,
}

impl Partial {
    pub(crate) fn start(source: &mut dyn Source) -> Result<Self, Error> {
        let Prefix {
            version,
            kind,
            suite,
        } = source.prefix()?;
        kind.expect(Kind::Ciphertext)?;
        let mut room = Room::default();
        let ([flags, count], stanzas) = if version == 1 {
            let stanza = Stanza {
                capsule: Capsule::read_after(kind, suite, source, &mut room)?,
                nonce: None,
                wrapped: source.array()?,
            };
            ([0, 1], vec![stanza])
        } else {
            (source.array()?, Vec::new())
        };
        let (signed, count) = (flags == SIGNED, usize::from(count));
        if flags > SIGNED || !(1..=MAX_STANZAS).contains(&count) {
            return Err(Error::Malformed(
                "its flags or its number of policies are invalid",
            ));
        }
        Ok(Self {
            header: Header { signed, stanzas },
            count,
            suite,
            room,
        })
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.header.stanzas.len() == self.count
    }

    /// Reads one more stanza.
    pub(crate) fn step(&mut self, source: &mut dyn Source) -> Result<(), Error> {
        let suite = match source.prefix() {
            Ok(found) if found.kind == Kind::Stanza => found.suite,
            Ok(_) | Err(Error::Unrecognised | Error::LaterVersion { .. }) => {
                return Err(Error::Malformed("a capsule in its header is missing"));
            }
            Err(error) => return Err(error),
        };
        if self.header.stanzas.is_empty() && suite != self.suite {
            return Err(Error::Malformed("its scheme is not its first capsule's"));
        }
        let mut room = self.room;
        self.header.stanzas.push(Stanza {
            capsule: Capsule::read_after(Kind::Stanza, suite, source, &mut room)?,
            nonce: Some(source.array()?),
            wrapped: source.array()?,
        });
        self.room = room;
        Ok(())
    }
}
