#![doc = include_str!("../README.md")]

mod error;
mod identity;
mod passphrase;
mod read;
mod recipient;
mod text;
mod write;

pub use error::Error;
pub use identity::Identity;
pub use passphrase::Passphrase;
pub use read::{Protected, Protection, is_protected};
pub use recipient::Recipient;
pub use write::{Format, protect, seal};

/// The base-2 logarithm of scrypt's cost in what [`protect`] writes. It takes 256 MiB.
pub const WORK_FACTOR: u8 = 18;
/// The largest work factor that is read: 22, which takes 4 GiB, or 20 with 32-bit addresses.
pub const MAX_WORK_FACTOR: u8 = if usize::BITS > 32 { 22 } else { 20 };
/// The most recipients of one key.
pub const MAX_RECIPIENTS: usize = 64;
/// The most bytes in a protected key, with any armour.
pub const MAX_LEN: usize = 16 << 20;
/// The most bytes in a passphrase file or an identity file.
pub const MAX_FILE_LEN: usize = 64 << 10;

type Result<T> = std::result::Result<T, Error>;
