//! Encrypted files over tokio's `AsyncRead` and `AsyncWrite`, around the chunk code of the blocking streams.
//!
//! Nothing here needs a runtime. The only arithmetic on the curve that is done in a poll is that of a
//! signature, at the end of a file.

mod read;
mod write;

pub use read::{AsyncDecryptor, AsyncHeader};
pub use write::AsyncEncryptor;
