//! The fuzz targets. Each module has `seeds`, which makes inputs to start from, and `check`, which
//! panics if a property fails. `check` tells whether the library accepted the input, as it must
//! every seed.
#![cfg_attr(not(feature = "targets"), no_std)]
#![cfg(feature = "targets")]

pub mod armor;
pub mod attributes;
mod authorities;
pub mod backends;
pub mod channels;
pub mod ciphertexts;
pub mod driver;
mod input;
mod kernels;
pub mod keys;
mod messages;
mod outline;
pub mod partners;
pub mod points;
pub mod policies;
pub mod readers;
pub mod schemas;
