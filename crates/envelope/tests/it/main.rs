//! The envelope, driven by a toy scheme that needs no pairing.

mod armor;
mod channels;
mod damage;
mod format;
mod keys;
mod ranges;
mod streams;
#[cfg(feature = "tokio")]
mod tokio;
mod toy;
mod version_2;
