//! The C entry points. Their comments become those of `neonpair.h`.
//!
//! # Safety
//!
//! Every function relies on the header's rule for pointers: each is null, or is valid for what its
//! type and length say until the call returns, and a handle is one that the library made and has
//! not freed.
#![allow(unsafe_code)]

mod arguments;
mod callbacks;

// The header declares the functions in this order.
mod bytes;
mod keys;
mod messages;
mod policies;
mod prepared_keys;
mod report;
mod streams;
mod summary;

mod channels;
mod recipients;
mod rewrap;
mod senders;
mod signatures;

mod arithmetic;
mod elements;
mod pairings;

mod bls;

pub use self::arguments::Span;
pub use self::{
    arithmetic::*, bls::*, bytes::*, channels::*, elements::*, keys::*, messages::*, pairings::*,
    policies::*, prepared_keys::*, recipients::*, report::*, rewrap::*, senders::*, signatures::*,
    streams::*, summary::*,
};
pub use neonpair_any::bindings::Status;
