//! What the command and the bindings share. It is no part of the public interface.

mod check;
mod facts;

pub use check::check;
pub use facts::{Fact, Facts, facts, printable, readers_facts};
pub use fe_ntt::internal::integer_range;
pub use fe_ntt::limits::MAX_PUBLIC_POINTS;
pub use pairing_identity::limits::MAX_IDENTITY_LEN;

use crate::registry::decoder;
use crate::{Kind, PublicKey, Result, UserKey};

/// Reads a public key that will serve one file. In `fe`, each use decodes and checks only the points
/// that it needs, an invalid one fails that use, and `prepare` keeps nothing.
pub fn deferred_public_key(bytes: &[u8]) -> Result<PublicKey> {
    let decoder = decoder(bytes, Kind::PublicKey)?;
    decoder.deferred.map_or(decoder.public_key, |it| it.0)(bytes).map(PublicKey)
}

/// Likewise a user key.
pub fn deferred_user_key(bytes: &[u8]) -> Result<UserKey> {
    let decoder = decoder(bytes, Kind::UserKey)?;
    decoder.deferred.map_or(decoder.user_key, |it| it.1)(bytes).map(UserKey)
}

/// About how long a user key with every attribute is, if a schema sets that and the key is not deferred.
pub fn full_user_key_len(public: &PublicKey) -> Option<usize> {
    public.0.full_user_key_len()
}
