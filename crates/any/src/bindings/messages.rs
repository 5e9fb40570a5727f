//! Bare Cha-Cheon signatures on messages, which name no signer.

use super::{Failure, Result, Status};
use crate::generator::Generator;
use crate::schemes::cha_cheon::CHA_CHEON;
use crate::user_key::ONLY_ENCRYPTS;
use crate::{Kind, PublicKey, SysRng, UserKey, identify};

/// The name of the scheme.
pub fn scheme() -> &'static str {
    CHA_CHEON.name
}

/// A stored key, unless it is of another scheme.
pub fn for_signatures(stored: &[u8], kind: Kind) -> Result<&[u8]> {
    let (found, suite) = identify(stored)?;
    if found == kind && suite.scheme() != scheme() {
        let message = format!("made for {suite}, not for {}", scheme());
        return Err(Failure::new(Status::WrongAuthority, message));
    }
    Ok(stored)
}

/// A signature, in its stored form.
pub fn sign(key: &UserKey, message: &[u8]) -> Result<Vec<u8>> {
    let signature = key.0.sign_message(message, &mut Generator(&mut SysRng));
    Ok(signature.ok_or(ONLY_ENCRYPTS)??)
}

/// Whether `signature` is well formed, and is that of `identity` on `message`.
pub fn verify(key: &PublicKey, identity: &[u8], message: &[u8], signature: &[u8]) -> bool {
    key.0.verify_message(identity, message, signature)
}
