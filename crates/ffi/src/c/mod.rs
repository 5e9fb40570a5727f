//! The C entry points. Their comments become those of `neonpair.h`.
//!
//! # Safety
//!
//! Every function relies on the header's rule for pointers: each is null, or is valid for what its
//! type and length say until the call returns, and a handle is one that the library made and has
//! not freed.
#![allow(unsafe_code)]

mod arguments;
mod bytes;
mod callbacks;
mod keys;
mod messages;
mod policies;
mod report;
mod streams;
mod summary;

pub use self::{bytes::*, keys::*, messages::*, policies::*, report::*, streams::*, summary::*};
pub use neonpair_any::bindings::Status;
