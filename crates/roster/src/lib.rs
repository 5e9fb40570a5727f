#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cell;
mod date;
mod doubts;
mod id;
pub mod limits;
mod people;
mod problem;
mod reader;
mod record;
mod table;
mod take;

pub use abe_policy as policy;
pub use date::DateOrder;
pub use people::{Person, Roster};
pub use problem::{Error, Problem, Setting};
pub use reader::Reader;
pub use record::{Entry, Plan, Reason, Record};
pub use take::{Take, Type};

type Result<T> = std::result::Result<T, Error>;
