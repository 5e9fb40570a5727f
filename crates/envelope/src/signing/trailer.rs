//! The signature that ends a signed file, sealed under a key of its own.
//!
//! ```text
//! message = frame("enclosed", salt, commit, aad, SHA-512(contents))
//! trailer = ChaCha20-Poly1305(Ks, 0, pkid || length || name || length || signature || zeros)
//! ```
//!
//! Its length is fixed, so it hides that of the name, and the chunks lie where they do in any file.

use alloc::vec::Vec;
use core::mem;

use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit, Nonce};
use sha2::{Digest, Sha512};

use super::{Claim, Signer, Verifier};
use crate::derive::{Key, SecretBytes, frame};
use crate::payload::TAG_LEN;
use crate::{Error, Fingerprint};

pub(crate) const TRAILER_LEN: usize = 512;
const CLAIM_LEN: usize = TRAILER_LEN - TAG_LEN;

/// What is done about a file's signature.
pub(crate) enum Role {
    /// Make it, with these random bytes.
    Sign(Signer, Key),
    Check(Verifier),
    /// Only authenticate the trailer, as a part of the file.
    Ignore,
}

pub(crate) struct Trailer {
    cipher: ChaCha20Poly1305,
    role: Role,
    /// The message, but for its last part.
    binding: SecretBytes,
    contents: Sha512,
    /// Known once the signature has verified.
    pub(crate) signer: Option<Vec<u8>>,
}

impl Trailer {
    pub(crate) fn new(key: &[u8; 32], role: Role, [salt, commitment, aad]: [&[u8]; 3]) -> Self {
        Self {
            cipher: ChaCha20Poly1305::new(key.into()),
            role,
            binding: frame(&[b"enclosed", salt, commitment, aad]).into(),
            contents: Sha512::new(),
            signer: None,
        }
    }

    pub(crate) fn needs_contents(&self) -> bool {
        !matches!(self.role, Role::Ignore)
    }

    /// Takes in the next part of the contents.
    pub(crate) fn absorb(&mut self, plaintext: &[u8]) {
        if self.needs_contents() {
            self.contents.update(plaintext);
        }
    }

    fn message(&mut self) -> SecretBytes {
        let digest = mem::take(&mut self.contents).finalize();
        let last = SecretBytes::new(frame(&[&digest]));
        [&self.binding[..], &last].concat().into()
    }

    /// Signs what has been taken in.
    pub(crate) fn seal(&mut self) -> Result<SecretBytes, Error> {
        let message = self.message();
        let Role::Sign(Signer(key), fresh) = &self.role else {
            unreachable!("a signed file is written with a signer");
        };
        let signature = SecretBytes::new(key.sign(&message, fresh)?);
        let mut trailer = SecretBytes::new(Vec::with_capacity(TRAILER_LEN));
        trailer.extend_from_slice(key.authority().fingerprint.as_bytes());
        for part in [key.name(), &signature] {
            trailer.push(part.len() as u8);
            trailer.extend_from_slice(part);
        }
        assert!(trailer.len() <= CLAIM_LEN, "signers keep to their limits");
        trailer.resize(CLAIM_LEN, 0);
        self.cipher
            .encrypt_in_place(&Nonce::default(), &[], &mut *trailer)
            .expect("a trailer is short");
        Ok(trailer)
    }

    /// Authenticates the trailer and, for a verifier, checks its signature on what has been taken in.
    pub(crate) fn open(&mut self, mut trailer: SecretBytes) -> Result<(), Error> {
        self.cipher
            .decrypt_in_place(&Nonce::default(), &[], &mut *trailer)
            .map_err(|_| Error::Payload)?;
        let message = self.message();
        if let Role::Check(verifier) = &self.role {
            let claim = parse(&trailer).ok_or(Error::BadSignature)?;
            self.signer = Some(verifier.check(&claim, &message)?);
        }
        Ok(())
    }
}

fn parse(opened: &[u8]) -> Option<Claim<'_>> {
    fn counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let (&len, rest) = bytes.split_first()?;
        rest.split_at_checked(len.into())
    }
    let (authority, rest) = opened.split_first_chunk()?;
    let (name, rest) = counted(rest)?;
    let (signature, padding) = counted(rest)?;
    padding.iter().all(|&byte| byte == 0).then_some(Claim {
        authority: Fingerprint(*authority),
        name,
        signature,
    })
}
