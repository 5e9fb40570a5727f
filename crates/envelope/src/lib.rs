#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod armor;
mod authority;
mod bases;
#[cfg(feature = "std")]
mod blocks;
mod capsule;
mod channel;
#[cfg(feature = "std")]
mod chunks;
mod combination;
mod derive;
mod elements;
mod error;
mod file;
mod header;
mod holds;
mod kem;
mod key_file;
mod keyring;
mod labels;
mod payload;
mod prefix;
mod random;
mod recipient;
mod rewrap;
mod sender;
#[cfg(feature = "serde")]
mod serde;
mod signing;
mod source;
mod spread;
#[cfg(feature = "std")]
mod stream;
mod summary;
#[cfg(feature = "tokio")]
mod tokio;
mod weighted;

pub use authority::{Fingerprint, ParseFingerprintError};
pub use channel::{Channel, ChannelId, Channels};
pub use error::Error;
pub use holds::Holds;
pub use kem::SharedSecret;
pub use prefix::{Kind, Suite};
pub use recipient::Recipient;
pub use rewrap::Unlocked;
pub use sender::Sender;
pub use signing::{Signer, Verifier};
#[cfg(feature = "std")]
pub use stream::{Decryptor, Encryptor};
pub use summary::{Summary, identify, inspect};

#[cfg(feature = "tokio")]
pub use self::tokio::{AsyncDecryptor, AsyncEncryptor, AsyncHeader};

/// Re-exports all public items, for a scheme's crate. That crate must have the features `std` and `tokio`.
#[doc(hidden)]
#[macro_export]
macro_rules! export_all {
    () => {
        #[cfg(feature = "tokio")]
        pub use $crate::{AsyncDecryptor, AsyncEncryptor, AsyncHeader};
        pub use $crate::{
            Channel, ChannelId, Channels, Error, Fingerprint, Holds, Kind, ParseFingerprintError,
            Recipient, Sender, SharedSecret, Signer, Suite, Summary, Unlocked, Verifier, armor,
            identify, inspect,
        };
        #[cfg(feature = "std")]
        pub use $crate::{Decryptor, Encryptor};
    };
}

/// What a scheme's crate builds on. It carries no promise of stability.
#[doc(hidden)]
pub mod scheme {
    #[cfg(feature = "serde")]
    pub use abe_policy::serde_forms;
    pub use bn_curve::internal::{FixedTiming, declassify, declassify_option};

    pub use crate::authority::Authority;
    pub use crate::bases::{Base, products};
    pub use crate::combination::{Check, Received, Work, is_sum_of_products, weighted_sum_vartime};
    pub use crate::derive::{SecretBytes, derive, g1_domain};
    pub use crate::elements::{
        INVALID_ELEMENT, decode_element, decode_scalar, decode_some, element_len, encode_elements,
        encode_scalars, key_element, normalize,
    };
    pub use crate::file::Layout;
    pub use crate::header::MAX_STANZAS;
    pub use crate::holds::{FE_VECTORS, holds, wrong_terms};
    pub use crate::kem::{Decrypt, Encrypt, Reencrypt};
    pub use crate::key_file::{binary_key, decode_key, encode_key, expect_consistent, key_len};
    pub use crate::labels::{LabelBases, LabelTables, PointsOf, hash_labels};
    pub use crate::payload::sealed_len;
    pub use crate::prefix::{expect_kind, suite};
    pub use crate::random::{
        Coins, Entropy, draw_many, hash_to_scalar, random_scalar, random_weight,
    };
    pub use crate::signing::{MAX_SIGNER_LEN, Sign, Verify};
    pub use crate::spread::{spread, spread_points};
    pub use crate::summary::admits_alone;
    pub use crate::weighted::{Correction, combine_vartime};
}
