//! The Fujisaki-Okamoto transform, which makes a chosen-ciphertext KEM of a malleable scheme.
//!
//! All of an encryption's randomness comes from a seed message that the ciphertext carries.
//! Decryption recovers the message, and accepts only the bytes that encrypting it again would give.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, mem};

use bn_curve::internal::FixedTiming;
use subtle::{Choice, ConstantTimeEq};
use zeroize::ZeroizeOnDrop;

use crate::authority::Authority;
use crate::capsule::{Address, Capsule};
use crate::combination::Received;
use crate::derive::{Key, SecretBytes, derive, require, xor};
use crate::random::{Coins, Entropy, drew_zero, random_key};
use crate::{Error, Kind};

/// A scheme's textbook encryption, for one public key and one policy or identity.
pub trait Encrypt: Send + Sync {
    /// The public key's authority.
    fn authority(&self) -> Authority;

    /// The bytes to store for the policy. They must determine the whole computation.
    fn policy(&self) -> Vec<u8>;

    /// The length of `c`.
    fn elements_len(&self) -> usize;

    /// Returns `c` and, if asked, stores the encoding of `Z` in `secret`.
    ///
    /// The result depends on `coins` alone. Neither time nor failure may depend on their values,
    /// and `c` itself is secret during decryption.
    fn encrypt(
        &self,
        coins: &mut Coins,
        secret: Option<&mut SecretBytes>,
    ) -> Result<SecretBytes, Error>;
}

/// The check that a ciphertext is the encryption of its own seed message.
pub trait Reencrypt {
    /// Whether encryption with `coins` gives the elements `received`. It draws the same coins as
    /// [`Encrypt::encrypt`], and neither time nor failure may depend on their values.
    fn gives(&self, coins: &mut Coins, received: &Received<'_>) -> Result<Choice, Error>;
}

impl<T: Encrypt> Reencrypt for T {
    fn gives(&self, coins: &mut Coins, received: &Received<'_>) -> Result<Choice, Error> {
        Ok(self.encrypt(coins, None)?.ct_eq(received.elements))
    }
}

/// A scheme's textbook decryption, for one user key.
pub trait Decrypt: Send + Sync {
    /// The authority that issued the key.
    fn authority(&self) -> Authority;

    /// Returns the encoding of `Z`, and the encryption that should have produced `elements`.
    ///
    /// Both arguments are untrusted. Failure may not depend on the key's secrets.
    fn decrypt(
        &self,
        policy: &[u8],
        elements: &[u8],
    ) -> Result<(SecretBytes, Box<dyn Reencrypt + '_>), Error>;
}

/// The 32 uniformly random bytes that the two ends of the KEM share. They are wiped on drop.
#[derive(Clone)]
pub struct SharedSecret(pub(crate) Key);

impl SharedSecret {
    /// The secret, for use as a symmetric key.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl ConstantTimeEq for SharedSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&*other.0)
    }
}

/// Compares in constant time.
impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for SharedSecret {}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

/// A fresh secret, and the stored capsule that carries it.
pub(crate) fn encapsulate(
    scheme: &dyn Encrypt,
    aad: &[u8],
    rng: &mut dyn Entropy,
) -> Result<(SharedSecret, Vec<u8>), Error> {
    let (key, capsule) = seal(scheme, Kind::Capsule, aad, rng)?;
    Ok((SharedSecret(key), capsule.encode()?))
}

pub(crate) fn seal(
    scheme: &dyn Encrypt,
    kind: Kind,
    aad: &[u8],
    rng: &mut dyn Entropy,
) -> Result<(Key, Capsule), Error> {
    let _timing = FixedTiming::new();
    let address = Address {
        kind,
        authority: scheme.authority(),
        policy: scheme.policy(),
    };
    let context = address.context();
    let message = random_key(rng)?;
    let mut coins = coins(&context, &message);
    let mut secret = SecretBytes::default();
    let mut elements = scheme.encrypt(&mut coins, Some(&mut secret))?;
    assert!(!secret.is_empty(), "the scheme must provide its secret");
    require(coins.all_nonzero(), drew_zero)?;
    let capsule = Capsule {
        address,
        elements: mem::take(&mut *elements),
        masked: *mask(&context, &secret, &message),
    };
    Ok((shared_key(&context, &message, &capsule, aad), capsule))
}

pub(crate) fn open(key: &dyn Decrypt, capsule: &Capsule, aad: &[u8]) -> Result<Key, Error> {
    let _timing = FixedTiming::new();
    key.authority().expect(&capsule.address.authority)?;
    let (secret, scheme) = key.decrypt(&capsule.address.policy, &capsule.elements)?;
    let context = capsule.address.context();
    let message = mask(&context, &secret, &capsule.masked);
    let mut coins = coins(&context, &message);
    let received = Received {
        context: &context,
        elements: &capsule.elements,
        masked: &capsule.masked,
    };
    let honest = scheme.gives(&mut coins, &received)? & coins.all_nonzero();
    require(honest, || Error::Rejected)?;
    Ok(shared_key(&context, &message, capsule, aad))
}

fn coins(context: &[u8], message: &Key) -> Coins {
    Coins::new(derive("coins", &[context, &**message]))
}

/// Puts the mask on, or takes it off.
fn mask(context: &[u8], secret: &[u8], value: &[u8; 32]) -> Key {
    xor(value, &derive("mask", &[context, secret]))
}

fn shared_key(context: &[u8], message: &Key, capsule: &Capsule, aad: &[u8]) -> Key {
    let Capsule {
        elements, masked, ..
    } = capsule;
    derive("key", &[context, &**message, elements, masked, aad])
}
