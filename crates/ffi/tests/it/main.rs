//! The C entry points, given what the example would not give them.
#![allow(unsafe_code, reason = "these tests stand in for a C caller")]

mod arguments;
mod caller;
mod known_answers;
mod lists;
mod ranges;
mod streams;
