//! The stored form of an encapsulation, which is also how an encrypted file begins.

use alloc::vec::Vec;

use crate::armor::Decoded;
use crate::authority::Authority;
use crate::derive::{CHECKSUM_LEN, checksum, frame, require_equal};
use crate::prefix::{self, PREFIX_LEN};
use crate::source::Source;
use crate::{Error, Fingerprint, Kind, Suite};

/// How many more bytes of policy and of group elements the capsules of one object may hold.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    policy: usize,
    elements: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            policy: abe_policy::limits::MAX_ENCODED_LEN,
            elements: 16 << 20,
        }
    }
}

/// Whom a ciphertext is for, and whether it is a file, a bare capsule or a channel.
#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) kind: Kind,
    pub(crate) authority: Authority,
    pub(crate) policy: Vec<u8>,
}

impl Address {
    /// `ctx`, which ties each value that the KEM derives to the address.
    ///
    /// It includes the kind. Otherwise a file's header could pass for a bare capsule, and whoever
    /// reveals the secrets of capsules would reveal the keys of files.
    pub(crate) fn context(&self) -> Vec<u8> {
        let Authority { suite, fingerprint } = &self.authority;
        let kind = [self.kind as u8];
        frame(&[
            &kind,
            suite.as_bytes(),
            fingerprint.as_bytes(),
            &self.policy,
        ])
    }

    fn encode(&self, room: &mut Room) -> Result<Vec<u8>, Error> {
        let mut bytes = prefix::encode(self.kind, self.authority.suite).to_vec();
        bytes.extend_from_slice(self.authority.fingerprint.as_bytes());
        append_field(&mut bytes, &self.policy, &mut room.policy)?;
        Ok(bytes)
    }

    /// Reads an address and its checksum, once its prefix has been read.
    pub(crate) fn read_after(
        kind: Kind,
        suite: Suite,
        source: &mut dyn Source,
        room: &mut Room,
    ) -> Result<Self, Error> {
        let address = Self {
            kind,
            authority: Authority {
                suite,
                fingerprint: Fingerprint(source.array()?),
            },
            policy: source.field(&mut room.policy)?,
        };
        require_equal(
            &source.array::<CHECKSUM_LEN>()?,
            &*checksum(&address.encode(&mut Room::default())?),
            Error::Malformed("the checksum of its authority and policy is wrong"),
        )?;
        Ok(address)
    }
}

#[derive(Clone)]
pub(crate) struct Capsule {
    pub(crate) address: Address,
    /// `c`, the scheme's group elements.
    pub(crate) elements: Vec<u8>,
    /// `W`, the seed message under its mask.
    pub(crate) masked: [u8; 32],
}

impl Capsule {
    /// The stored length, apart from the policy and the elements.
    pub(crate) const OVERHEAD: usize = PREFIX_LEN + 32 + 4 + CHECKSUM_LEN + 4 + 32;

    pub(crate) fn encode(&self) -> Result<Vec<u8>, Error> {
        self.encode_within(&mut Room::default())
    }

    pub(crate) fn encode_within(&self, room: &mut Room) -> Result<Vec<u8>, Error> {
        // The address is acted on before any keyed check can run. Without a checksum, damage to
        // it would be reported as another authority or as an unsatisfied policy.
        let mut bytes = self.address.encode(room)?;
        let sum = checksum(&bytes);
        bytes.extend_from_slice(&*sum);
        append_field(&mut bytes, &self.elements, &mut room.elements)?;
        bytes.extend_from_slice(&self.masked);
        Ok(bytes)
    }

    /// Reads the rest of a capsule and no byte more. Encoding the result gives exactly the bytes read.
    pub(crate) fn read_after(
        kind: Kind,
        suite: Suite,
        source: &mut dyn Source,
        room: &mut Room,
    ) -> Result<Self, Error> {
        Ok(Self {
            address: Address::read_after(kind, suite, source, room)?,
            elements: source.field(&mut room.elements)?,
            masked: source.array()?,
        })
    }

    /// Reads a stored object, binary or armoured, that is a capsule and nothing more.
    pub(crate) fn read_whole(stored: &[u8], kind: Kind) -> Result<Self, Error> {
        let source: &mut dyn Source = &mut Decoded::new(stored);
        let found = source.prefix()?;
        found.kind.expect(kind)?;
        let capsule = Self::read_after(kind, found.suite, source, &mut Room::default())?;
        if source.read_up_to(&mut [0])? != 0 {
            return Err(Error::Malformed("other data follows the capsule"));
        }
        Ok(capsule)
    }
}

/// Applies the reader's limit to the writer, so that nothing is written that cannot be read.
fn append_field(bytes: &mut Vec<u8>, field: &[u8], room: &mut usize) -> Result<(), Error> {
    *room = room
        .checked_sub(field.len())
        .ok_or(Error::TooLarge("the policy"))?;
    bytes.extend_from_slice(&(field.len() as u32).to_be_bytes());
    bytes.extend_from_slice(field);
    Ok(())
}
