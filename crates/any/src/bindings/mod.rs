//! What the bindings for C, Java and Python share, so that none has logic of its own. It is no part of the
//! public interface.
//!
//! Nothing here borrows, and all but streams can be used from any thread. Randomness is the system's.

pub mod bls;
mod failure;
pub mod groups;
pub mod messages;
mod owned;
mod slot;
mod status;
pub mod text;

pub use failure::{Failure, Result, contain};
pub use owned::{OwnedRecipient, OwnedSender, Rewrapping, prepared_master_key};
pub use slot::Slot;
pub use status::Status;
