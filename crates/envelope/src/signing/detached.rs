//! Signatures that are stored apart from what they sign.
//!
//! ```text
//! message = frame("detached", SHA-512(contents))
//! fields  = pkid; the signer's name; the signature      in the container of a key
//! ```

use alloc::vec::Vec;

use bn_curve::internal::FixedTiming;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha512};

use super::{Claim, MAX_SIGNER_LEN, Signer, Verifier};
use crate::derive::{SecretBytes, frame};
use crate::key_file::{binary_key, decode_key, encode_key};
use crate::prefix::expect_kind;
use crate::random::{Entropy, random_key};
use crate::source::Source;
use crate::{Error, Fingerprint, Kind};

/// It would confirm a guess of the contents, so it is wiped.
fn message(contents: &mut dyn Source) -> Result<SecretBytes, Error> {
    let _timing = FixedTiming::new();
    let mut buffer = SecretBytes::new(alloc::vec![0; 16 << 10]);
    let mut hash = Sha512::new();
    loop {
        let len = contents.read_up_to(&mut buffer)?;
        hash.update(&buffer[..len]);
        if len < buffer.len() {
            return Ok(frame(&[b"detached", &hash.finalize()]).into());
        }
    }
}

/// What a stored signature, in binary, claims.
pub(crate) fn claim_in(stored: &[u8]) -> Result<Claim<'_>, Error> {
    let suite = expect_kind(stored, Kind::Signature)?;
    let [authority, name, signature] = decode_key(stored, Kind::Signature, suite)?;
    match authority.try_into() {
        Ok(authority) if name.len() <= MAX_SIGNER_LEN => Ok(Claim {
            authority: Fingerprint(authority),
            name,
            signature,
        }),
        _ => Err(Error::Malformed("its authority or its name is invalid")),
    }
}

impl Signer {
    /// A detached signature on any bytes. It shows the signer's name, and lets anyone test a guess of them.
    pub fn sign<R: TryCryptoRng + ?Sized>(
        &self,
        mut contents: &[u8],
        mut rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        self.sign_source(&mut contents, &mut rng)
    }

    /// As [`sign`](Self::sign), for all that a reader gives.
    #[cfg(feature = "std")]
    pub fn sign_stream<R: TryCryptoRng + ?Sized>(
        &self,
        contents: impl std::io::Read,
        mut rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        self.sign_source(&mut crate::stream::Input(contents), &mut rng)
    }

    fn sign_source(
        &self,
        contents: &mut dyn Source,
        rng: &mut dyn Entropy,
    ) -> Result<Vec<u8>, Error> {
        let (key, fresh) = (&self.0, random_key(rng)?);
        let (authority, signature) = (key.authority(), key.sign(&message(contents)?, &fresh)?);
        let fields = [authority.fingerprint.as_bytes(), key.name(), &signature];
        Ok(encode_key(Kind::Signature, authority.suite, &fields).to_vec())
    }
}

impl Verifier {
    /// The name of whoever made a detached signature, binary or armoured, on exactly these bytes. A name
    /// may hold any bytes, so escape it before printing.
    pub fn verify(&self, mut contents: &[u8], signature: &[u8]) -> Result<Vec<u8>, Error> {
        self.verify_source(&mut contents, signature)
    }

    /// As [`verify`](Self::verify), for all that a reader gives.
    #[cfg(feature = "std")]
    pub fn verify_stream(
        &self,
        contents: impl std::io::Read,
        signature: &[u8],
    ) -> Result<Vec<u8>, Error> {
        self.verify_source(&mut crate::stream::Input(contents), signature)
    }

    fn verify_source(&self, contents: &mut dyn Source, stored: &[u8]) -> Result<Vec<u8>, Error> {
        let stored = binary_key(stored, Kind::Signature)?;
        let claim = claim_in(&stored)?;
        if expect_kind(&stored, Kind::Signature)? != self.key.authority().suite {
            return Err(Error::ForeignSignature(claim.authority));
        }
        self.check(&claim, &message(contents)?)
    }
}
