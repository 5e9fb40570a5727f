#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod attribute;
mod attributes;
mod bytes;
mod condition;
mod date;
mod error;
pub mod limits;
mod narrow;
mod policy;
mod prefix;
mod print;
mod refusal;
mod revoked;
#[doc(hidden)]
pub mod scheme;
mod syntax;
mod text;
mod tree;
mod value;
mod warning;

pub use attribute::Attribute;
pub use attributes::{Attributes, Iter};
pub use condition::Comparison;
pub use date::Date;
pub use error::{Error, ErrorKind, Location};
pub use policy::Policy;
pub use refusal::Refusal;
pub use revoked::Revoked;
pub use value::Value;
pub use warning::Warning;
