//! A malleable scheme whose ciphertext has a part that decryption never looks at, like the unused
//! rows of a policy. It has no security.

use abe_envelope::scheme::{
    self, Authority, Coins, Decrypt, Encrypt, Reencrypt, SecretBytes, Sign, Verify,
};
use abe_envelope::{Error, Recipient, Sender, Signer, Verifier};
use chacha20::ChaCha20Rng;
use ff::{Field, PrimeField};
use rand_core::SeedableRng;

pub use field::Scalar;

mod field {
    #[derive(ff::PrimeField)]
    #[PrimeFieldModulus = "2305843009213693951"]
    #[PrimeFieldGenerator = "37"]
    #[PrimeFieldReprEndianness = "big"]
    pub struct Scalar([u64; 1]);
}

pub const POLICY: &[u8] = b"toy policy";
pub const CHUNK: usize = 65_536;
pub const SEALED_CHUNK: usize = CHUNK + 16;

/// Where each part of a toy file starts.
pub mod at {
    pub const POLICY: usize = 68;
    pub const CHECKSUM: usize = POLICY + super::POLICY.len();
    pub const ELEMENTS: usize = CHECKSUM + 16 + 4;
    pub const SALT: usize = ELEMENTS + 16 + 3 * 32;
    pub const CHUNKS: usize = SALT + 16 + 32;
}

pub fn reduce(bytes: &[u8]) -> Scalar {
    bytes.iter().fold(Scalar::ZERO, |sum, &byte| {
        sum * Scalar::from(256) + Scalar::from(u64::from(byte))
    })
}

/// `c` is two coins, and `Z` is the first.
#[derive(Clone)]
pub struct Toy {
    pub authority: Authority,
    pub policy: Vec<u8>,
    pub reduce: fn(&[u8]) -> Scalar,
}

pub fn toy() -> Toy {
    Toy {
        authority: Authority::new(scheme::suite("toy", "NONE"), b"public key"),
        policy: POLICY.to_vec(),
        reduce,
    }
}

/// Another authority.
pub fn partner() -> Toy {
    let authority = Authority::new(scheme::suite("toy", "OTHER"), b"partner");
    Toy { authority, ..toy() }
}

impl Toy {
    pub fn sender(&self) -> Sender<'static> {
        Sender::new(self.clone())
    }

    pub fn recipient(&self) -> Recipient<'static> {
        Recipient::new(self.clone())
    }
}

impl Encrypt for Toy {
    fn authority(&self) -> Authority {
        self.authority
    }

    fn policy(&self) -> Vec<u8> {
        self.policy.clone()
    }

    fn elements_len(&self) -> usize {
        16
    }

    fn encrypt(
        &self,
        coins: &mut Coins,
        secret: Option<&mut SecretBytes>,
    ) -> Result<SecretBytes, Error> {
        let [first, second] = [(); 2].map(|()| coins.draw(self.reduce).to_repr());
        if let Some(secret) = secret {
            secret.extend_from_slice(first.as_ref());
        }
        Ok([first.as_ref(), second.as_ref()].concat().into())
    }
}

impl Decrypt for Toy {
    fn authority(&self) -> Authority {
        self.authority
    }

    fn decrypt(
        &self,
        policy: &[u8],
        elements: &[u8],
    ) -> Result<(SecretBytes, Box<dyn Reencrypt + '_>), Error> {
        let secret = elements.get(..8).ok_or(Error::Rejected)?.to_vec();
        let again = Toy {
            policy: policy.to_vec(),
            ..*self
        };
        Ok((secret.into(), Box::new(again)))
    }
}

/// Signs with a hash, which anyone could compute.
#[derive(Clone, Copy)]
pub struct Pen {
    pub authority: Authority,
    pub name: &'static [u8],
}

impl Pen {
    pub fn of(name: &'static [u8]) -> Self {
        let authority = Authority::new(toy().authority.suite, b"signing");
        Self { authority, name }
    }

    pub fn mark(&self, name: &[u8], message: &[u8]) -> Vec<u8> {
        scheme::derive::<40>("toy", &[name, message]).to_vec()
    }

    pub fn signer(self) -> Signer {
        Signer::new(self).unwrap()
    }

    pub fn verifier(self) -> Verifier {
        Verifier::new(self)
    }
}

impl Sign for Pen {
    fn authority(&self) -> Authority {
        self.authority
    }

    fn name(&self) -> &[u8] {
        self.name
    }

    fn sign(&self, message: &[u8], _: &[u8; 32]) -> Result<Vec<u8>, Error> {
        Ok(self.mark(self.name, message))
    }
}

impl Verify for Pen {
    fn authority(&self) -> Authority {
        self.authority
    }

    fn verify(&self, name: &[u8], message: &[u8], signature: &[u8]) -> bool {
        self.mark(name, message) == signature
    }
}

pub fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(7)
}

pub fn message(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

pub fn encrypt(plaintext: &[u8]) -> Vec<u8> {
    toy().sender().encrypt(plaintext, b"", &mut rng()).unwrap()
}
