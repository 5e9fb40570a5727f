//! The key that issues user keys.

use alloc::vec::Vec;
use core::fmt;

use abe_envelope::scheme::{FixedTiming, binary_key, decode_key, encode_key};
use bn_pairing::{Bn462, Curve};
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::shape::Wanted;
use crate::textbook::{self, Secrets, secret_parts};
use crate::{Error, Kind, Language, PublicKey, Schema, UserKey, scalars};

/// An authority's secret. It can issue a key for any attributes, and so read everything encrypted
/// with its public key. It is wiped on drop.
///
/// The curve is [`Bn462`] unless you name another. `SECURITY.md` in the repository says when to.
#[derive(Clone)]
pub struct MasterKey<E: Curve = Bn462, L: Language<E> = Schema> {
    public: PublicKey<E, L>,
    /// The dual vectors as scalars, so that each point of a user key takes one multiplication.
    pub(crate) duals: Secrets<E::Fr>,
}

impl<E: Curve, L: Language<E>> MasterKey<E, L> {
    /// Sets up a new authority. Its schema can never change.
    pub fn generate<R: TryCryptoRng + ?Sized>(schema: &L, mut rng: &mut R) -> Result<Self, Error> {
        let _timing = FixedTiming::new();
        // Copied before there are secrets on the stack, as in `issue`.
        let schema = schema.clone();
        let (bases, duals) = textbook::setup(schema.shape(), &mut rng)?;
        let public = PublicKey::new(schema, bases);
        Ok(Self { public, duals })
    }

    /// The key to publish.
    pub fn public_key(&self) -> &PublicKey<E, L> {
        &self.public
    }

    /// Issues a key that holds `attributes`, which the schema must allow. Keys issued separately
    /// cannot be combined, even by one holder.
    pub fn issue<R: TryCryptoRng + ?Sized>(
        &self,
        attributes: &L::Attributes,
        mut rng: &mut R,
    ) -> Result<UserKey<E, L>, Error> {
        let _timing = FixedTiming::new();
        let schema = self.public.schema();
        let held = schema.vectors(attributes)?;
        // Copied first: the unused bytes of a flag would carry secrets from the stack into the heap.
        let attributes = attributes.clone();
        let vectors = textbook::keygen(schema.shape(), &self.duals, &held, &mut rng)?;
        let public = self.public.clone();
        Ok(UserKey::new(public, attributes, held, vectors))
    }

    /// The stored form, which includes the public key. It is not encrypted.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let _timing = FixedTiming::new();
        let fields = [
            &self.public.to_bytes()[..],
            &scalars::encode::<E>(&self.duals),
        ];
        encode_key(Kind::MasterKey, self.public.authority.suite, &fields)
    }

    /// Reads and checks the stored form, binary or armoured. [`identify`](crate::identify) tells a
    /// key's curve.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let _timing = FixedTiming::new();
        let bytes = &binary_key(bytes, Kind::MasterKey)?;
        let [public, duals] = decode_key(bytes, Kind::MasterKey, PublicKey::<E, L>::own_suite())?;
        let (public, _) = PublicKey::<E, L>::from_field(public, Wanted::All)?;
        let duals = scalars::decode::<E>(duals, secret_parts(public.schema().shape()).total())
            .ok_or(Error::Malformed("the key's scalars are invalid"))?;
        Ok(Self { public, duals })
    }
}

impl<E: Curve, L: Language<E>> ZeroizeOnDrop for MasterKey<E, L> {}

impl<E: Curve, L: Language<E>> fmt::Debug for MasterKey<E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MasterKey")
            .field("public", &self.public)
            .finish_non_exhaustive()
    }
}
