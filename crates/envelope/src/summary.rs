//! What can be told of a stored object without a key, whatever its scheme.

use alloc::vec::Vec;

use abe_policy::{Attributes, Policy};

use crate::armor::Decoded;
use crate::authority::Authority;
use crate::capsule::{Address, Room};
use crate::header::Header;
use crate::key_file::{binary_key, leading_fields, verify_checksum};
use crate::prefix::Prefix;
use crate::signing::claim_in;
use crate::source::Source;
use crate::{Error, Fingerprint, Holds, Kind, Suite};

/// What a stored object says of itself. None of it is secret, and none of it is authenticated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// What the object is.
    pub kind: Kind,
    /// Its scheme and curve.
    pub suite: Suite,
    /// The authority that it belongs to.
    pub authority: Fingerprint,
    /// The policy of an encrypted file or a capsule, or in a key-policy scheme, of a user key.
    pub policy: Option<Policy>,
    /// The attributes of a user key, or in a key-policy scheme, of an encrypted file or a capsule.
    pub attributes: Option<Attributes>,
    /// What takes the place of both in an identity-based scheme, or the name in a detached signature. It
    /// may hold any bytes, so escape it before printing.
    pub identity: Option<Vec<u8>>,
    /// Whether this is an encrypted file with a signature inside.
    pub signed: bool,
    /// The further sets of readers of an encrypted file, each as if it were the only one.
    pub also: Vec<Summary>,
}

impl Summary {
    fn new(kind: Kind, Authority { suite, fingerprint }: Authority) -> Self {
        Self {
            kind,
            suite,
            authority: fingerprint,
            policy: None,
            attributes: None,
            identity: None,
            signed: false,
            also: Vec::new(),
        }
    }

    fn read(&mut self, holds: Holds, stored: &[u8]) -> Result<(), abe_policy::Error> {
        match holds {
            Holds::Policy => self.policy = Some(Policy::from_bytes(stored)?),
            Holds::Attributes => self.attributes = Some(Attributes::from_bytes(stored)?),
            Holds::Identity => self.identity = Some(stored.to_vec()),
            Holds::Vectors => {}
        }
        Ok(())
    }

    /// A file with these addresses, of which there is at least one.
    pub(crate) fn of_file<'a>(addresses: impl Iterator<Item = &'a Address>, signed: bool) -> Self {
        let mut also = Vec::from_iter(addresses.map(|address| {
            let mut one = Self::new(Kind::Ciphertext, address.authority);
            // Terms that only a later release can read are left out, and do not hide the others.
            let _ = one.read(one.suite.ciphertext_holds(), &address.policy);
            Self { signed, ..one }
        }));
        let first = also.remove(0);
        Self { also, ..first }
    }

    /// Whether the user key that `key` describes is one of the readers described here, or in
    /// [`also`](Self::also). This does no arithmetic, and so trusts what both say of themselves.
    pub fn admits(&self, key: &Self) -> bool {
        admits_alone(self, key) || self.also.iter().any(|it| it.admits(key))
    }
}

/// As [`Summary::admits`], for the first set of readers only.
pub fn admits_alone(file: &Summary, key: &Summary) -> bool {
    let ciphertext_policy = file.policy.as_ref().zip(key.attributes.as_ref());
    let key_policy = key.policy.as_ref().zip(file.attributes.as_ref());
    let satisfied = match ciphertext_policy.or(key_policy) {
        Some((policy, held)) => policy.is_satisfied_by(held),
        None => file.identity.is_some() && file.identity == key.identity,
    };
    key.kind == Kind::UserKey && file.authority == key.authority && satisfied
}

/// Says what a stored object claims to be, from its start: 32 bytes, or the first lines of armour.
///
/// Use it to choose the curve to decode a key with.
pub fn identify(bytes: &[u8]) -> Result<(Kind, Suite), Error> {
    <dyn Source>::prefix(&mut Decoded::new(bytes)).map(|it| (it.kind, it.suite))
}

/// Describes a stored object, binary or armoured. It checks checksums, but no group element.
///
/// A key must be whole. Of an encrypted file the start is enough, and [`Error::Truncated`] asks
/// for more.
pub fn inspect(bytes: &[u8]) -> Result<Summary, Error> {
    let source: &mut dyn Source = &mut Decoded::new(bytes);
    let Prefix {
        version,
        kind,
        suite,
    } = source.prefix()?;
    let holding = |authority, holds, stored: &[u8]| {
        let mut summary = Summary::new(kind, authority);
        summary.read(holds, stored).map_err(Error::StoredPolicy)?;
        Ok(summary)
    };
    match kind {
        Kind::Ciphertext if version > 1 => {
            let header = Header::read(&mut Decoded::new(bytes))?;
            Ok(Summary::of_file(header.addresses(), header.signed))
        }
        Kind::Ciphertext | Kind::Capsule | Kind::Channel | Kind::Stanza => {
            let address = Address::read_after(kind, suite, source, &mut Room::default())?;
            holding(address.authority, suite.ciphertext_holds(), &address.policy)
        }
        Kind::Signature => {
            let stored = binary_key(bytes, kind)?;
            let claim = claim_in(&stored)?;
            let fingerprint = claim.authority;
            holding(
                Authority { suite, fingerprint },
                Holds::Identity,
                claim.name,
            )
        }
        Kind::PublicKey | Kind::MasterKey | Kind::UserKey | Kind::SigningKey => {
            // In every scheme, a secret key starts with the public key, and what a user key
            // holds comes next.
            let key = binary_key(bytes, kind)?;
            let ([first], _) = leading_fields(&key)?;
            verify_checksum(&key)?;
            let authority =
                Authority::new(suite, if kind == Kind::PublicKey { &key } else { first });
            if kind != Kind::UserKey {
                return Ok(Summary::new(kind, authority));
            }
            let ([_, stored], _) = leading_fields(&key)?;
            holding(authority, suite.key_holds(), stored)
        }
    }
}
