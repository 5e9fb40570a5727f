//! The key that issues user keys.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, slice};

use abe_envelope::scheme::{
    FixedTiming, binary_key, decode_key, encode_elements, encode_key, key_element,
};
use abe_policy::scheme::{labels, listed};
use bn_pairing::{Bn462, Curve, TableSize};
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::scheme::Variant;
use crate::textbook::Parent;
use crate::{Attributes, Error, Kind, PublicKey, Scheme, UserKey, textbook};

/// An authority's secret. It can issue a key for any attributes, and so read everything encrypted
/// with its public key. It is wiped on drop.
///
/// The curve is [`Bn462`] unless you name another. `SECURITY.md` in the repository says when to.
#[derive(Clone)]
pub struct MasterKey<E: Curve = Bn462> {
    pub(crate) public: PublicKey<E>,
    /// Boxed, so that moving the key leaves no copy behind.
    pub(crate) secret: Box<Zeroizing<E::G1Affine>>,
}

impl<E: Curve> MasterKey<E> {
    /// Sets up a new authority.
    pub fn generate<R: TryCryptoRng + ?Sized>(
        scheme: Scheme,
        mut rng: &mut R,
    ) -> Result<Self, Error> {
        textbook::setup(scheme, &mut rng)
    }

    /// Sets up an authority for Waters' small-universe form, whose proof needs no hash of
    /// attributes. Its keys and policies can use only the flags and text values in `universe`,
    /// which the public key lists.
    pub fn generate_small_universe<R: TryCryptoRng + ?Sized>(
        universe: &Attributes,
        mut rng: &mut R,
    ) -> Result<Self, Error> {
        textbook::setup_small(universe, &mut rng)
    }

    /// The key to publish.
    pub fn public_key(&self) -> &PublicKey<E> {
        &self.public
    }

    /// Issues a key that holds `attributes`. Keys issued separately cannot be combined, even by one
    /// holder.
    pub fn issue<R: TryCryptoRng + ?Sized>(
        &self,
        attributes: &Attributes,
        mut rng: &mut R,
    ) -> Result<UserKey<E>, Error> {
        self.public.expect_declared(listed(attributes))?;
        textbook::keygen(Parent::Master(self), attributes, &mut rng)
    }

    /// Speeds up issuing by keeping tables for the public key and for each of `attributes`. Other
    /// attributes still work, and no result changes.
    ///
    /// It replaces any earlier preparation. Stored keys and issued keys omit the tables.
    pub fn prepare(&mut self, size: TableSize, attributes: &[Attributes]) {
        let _timing = FixedTiming::new();
        let labels = attributes.iter().flat_map(labels).collect();
        self.public.keep_tables(size, labels, true);
    }

    /// The stored form, which includes the public key. It is not encrypted.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let _timing = FixedTiming::new();
        let secret = encode_elements(slice::from_ref(&**self.secret));
        let fields = [&self.public.to_bytes()[..], &secret];
        encode_key(Kind::MasterKey, self.public.authority.suite, &fields)
    }

    /// Reads and checks the stored form, binary or armoured. [`identify`](crate::identify) tells a key's curve.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let _timing = FixedTiming::new();
        let bytes = &binary_key(bytes, Kind::MasterKey)?;
        let variant = Variant::of_key(bytes, Kind::MasterKey)?;
        let [public, secret] = decode_key(bytes, Kind::MasterKey, variant.suite::<E>())?;
        Ok(Self {
            public: PublicKey::from_field(public, variant)?,
            secret: Box::new(Zeroizing::new(key_element(secret)?)),
        })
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
