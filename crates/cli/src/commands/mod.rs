//! The steps of each subcommand. Arguments are checked before files are read, and outputs are
//! opened before the long work starts.

mod check;
mod completions;
mod decrypt;
mod encrypt;
mod inspect;
mod keys;
mod list;
mod rewrap;
mod setup;
mod signatures;
mod transfer;

pub use check::check;
pub use completions::completions;
pub use decrypt::decrypt;
pub use encrypt::encrypt;
pub use inspect::inspect;
pub use keys::{delegate, keygen, public_key};
pub use list::list;
pub use rewrap::rewrap;
pub use setup::setup;
pub use signatures::{sign, verify};
