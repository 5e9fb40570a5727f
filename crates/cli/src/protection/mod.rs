//! Secret keys under a passphrase, or sealed for a recipient.

mod exposed;
mod files;
mod lock;
mod prompt;
mod unlock;

pub use exposed::warn_if_exposed;
pub use files::PASSPHRASE_FILE;
pub use lock::Lock;
use neonpair_protect::Error;
pub use unlock::{Secrets, Unlocker};

use crate::failure::{Failure, Status};

/// Whether a file that starts so is in the age format.
pub fn is_protected(start: &[u8]) -> bool {
    // A plain key is not decoded as text, since that takes a time that depends on its bytes.
    neonpair_any::identify(start).is_err() && neonpair_protect::is_protected(start)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::EmptyPassphrase
            | Error::SeveralLines
            | Error::Encoding
            | Error::InvalidRecipient(_)
            | Error::RecipientCount
            | Error::MixedRecipients => Status::Usage,
            _ => Status::Trouble,
        };
        Self::new(status, error)
    }
}
