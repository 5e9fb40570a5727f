#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bases;
mod combined;
mod consistency;
mod deferred;
#[cfg(feature = "hazmat")]
pub mod hazmat;
mod language;
pub mod limits;
mod master_key;
mod matrix;
mod program;
mod public_key;
mod scalars;
mod schema;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod textbook;
mod user_key;
pub mod vectors;
mod wrapper;

abe_envelope::export_all!();

/// The policy language: typed builders, limits and the details of errors.
pub use abe_policy as policy;
pub use abe_policy::{Attribute, Attributes, Policy};
pub use bn_pairing::{Bls12_381, Bn254, Bn462, Bn638, Curve, TableSize};
pub use ff;
pub use language::Language;
pub use master_key::MasterKey;
pub use public_key::PublicKey;
pub use rand_core;
pub use schema::Schema;
pub use user_key::UserKey;
pub use zeroize::Zeroizing;

/// What `neonpair-any` builds on. It is no part of the public interface.
#[doc(hidden)]
pub mod internal {
    pub use abe_envelope::scheme::Check;

    pub use crate::consistency::{check_master_key, check_user_key};
    pub use crate::deferred::{DeferredPublicKey, DeferredUserKey};
    pub use crate::schema::integer_range;
    pub use crate::wrapper::force_check;
}
