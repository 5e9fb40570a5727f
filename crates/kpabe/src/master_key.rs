//! The key that issues user keys.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, slice};

use abe_envelope::scheme::{
    FixedTiming, binary_key, decode_key, decode_scalar, encode_key, encode_scalars,
};
use abe_policy::scheme::Monotone;
use bn_pairing::{Bn462, Curve};
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Error, Kind, Policy, PublicKey, UserKey, suite, textbook};

/// An authority's secret. It can issue a key for any policy, and so read everything encrypted with its
/// public key. It is wiped on drop.
///
/// The curve is [`Bn462`] unless you name another. `SECURITY.md` in the repository says when to.
#[derive(Clone)]
pub struct MasterKey<E: Curve = Bn462> {
    pub(crate) public: PublicKey<E>,
    /// Boxed, so that moving the key leaves no copy behind.
    pub(crate) alpha: Box<Zeroizing<E::Fr>>,
}

impl<E: Curve> MasterKey<E> {
    /// Sets up a new authority.
    pub fn generate<R: TryCryptoRng + ?Sized>(mut rng: &mut R) -> Result<Self, Error> {
        textbook::setup(&mut rng)
    }

    /// The key to publish.
    pub fn public_key(&self) -> &PublicKey<E> {
        &self.public
    }

    /// Issues a key that opens the ciphertexts whose attributes satisfy `policy`. Keys issued
    /// separately cannot be combined, even by one holder.
    ///
    /// It fails for a policy that negates a flag or text.
    pub fn issue<R: TryCryptoRng + ?Sized>(
        &self,
        policy: &Policy,
        mut rng: &mut R,
    ) -> Result<UserKey<E>, Error> {
        textbook::keygen(self, Monotone::new(policy)?, &mut rng)
    }

    /// The stored form, which includes the public key. It is not encrypted.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let _timing = FixedTiming::new();
        let alpha = encode_scalars(slice::from_ref(&**self.alpha), E::scalar_to_be_bytes);
        encode_key(
            Kind::MasterKey,
            suite::<E>(),
            &[&self.public.to_bytes(), &alpha],
        )
    }

    /// Reads and checks the stored form, binary or armoured. [`identify`](crate::identify) tells a key's curve.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let _timing = FixedTiming::new();
        let bytes = &binary_key(bytes, Kind::MasterKey)?;
        let [public, alpha] = decode_key(bytes, Kind::MasterKey, suite::<E>())?;
        let public = PublicKey::from_field(public)?;
        let alpha = decode_scalar(alpha, E::scalar_from_be_bytes)
            .ok_or(Error::Malformed("the key holds an invalid scalar"))?;
        let alpha = Box::new(Zeroizing::new(alpha));
        Ok(Self { public, alpha })
    }
}

impl<E: Curve> ZeroizeOnDrop for MasterKey<E> {}

impl<E: Curve> fmt::Debug for MasterKey<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MasterKey")
            .field("public", &self.public)
            .finish_non_exhaustive()
    }
}
