#![doc = include_str!("../README.md")]

#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;
mod curve;
mod definition;
mod erased;
mod generator;
#[doc(hidden)]
pub mod internal;
mod master_key;
mod public_key;
mod registry;
mod schemes;
mod terms;
mod user_key;

#[cfg(feature = "tokio")]
pub use abe_envelope::{AsyncDecryptor, AsyncEncryptor, AsyncHeader};
pub use abe_envelope::{
    Channel, ChannelId, Channels, Decryptor, Encryptor, Error, Fingerprint, Holds, Kind,
    ParseFingerprintError, Recipient, Sender, SharedSecret, Signer, Suite, Summary, Unlocked,
    Verifier, armor, identify, inspect,
};
pub use cpabe::{Attribute, Attributes, Policy, TableSize, Zeroizing, policy, rand_core};
pub use curve::CurveName;
pub use definition::{Definition, Needs};
pub use fe_ntt::Schema;
/// The operating system's random generator.
pub use getrandom::SysRng;
pub use master_key::MasterKey;
pub use public_key::PublicKey;
pub use registry::Scheme;
pub use terms::Terms;
pub use user_key::UserKey;

type Result<T> = std::result::Result<T, Error>;
