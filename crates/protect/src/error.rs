//! What can go wrong.

use crate::{MAX_RECIPIENTS, MAX_WORK_FACTOR};

/// Why a key was not protected or unlocked. No message quotes the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as an age file does.
    #[error("this is not a protected key")]
    NotProtected,
    /// The file is of a version of the age format other than the first.
    #[error("the protected key is in an unknown version of the age format")]
    UnknownVersion,
    /// The named part of the file is malformed, cut short, or fails authentication.
    #[error("the protected key's {0} is damaged or cut short")]
    Damaged(&'static str),
    /// The named input is past its limit.
    #[error("{0} is too large")]
    TooLarge(&'static str),
    /// The file asks for a work factor above [`MAX_WORK_FACTOR`].
    #[error("the passphrase's scrypt work factor is above the limit of {MAX_WORK_FACTOR}")]
    ExcessiveWork,
    /// The passphrase does not open the key.
    #[error("the passphrase is wrong")]
    WrongPassphrase,
    /// None of the identities opens the key.
    #[error("the key is not sealed for any identity given")]
    WrongIdentity,
    /// The key, or the only identities that might open it, need a passphrase.
    #[error("a passphrase is needed")]
    NeedsPassphrase,
    /// The key is sealed for recipients, so no passphrase opens it.
    #[error("an identity is needed")]
    NeedsIdentity,
    /// The passphrase has nothing but white space.
    #[error("the passphrase is empty")]
    EmptyPassphrase,
    /// A passphrase file has more than one line of text.
    #[error("the file has several lines; it must hold only the passphrase")]
    SeveralLines,
    /// A file is neither UTF-8, nor UTF-16 with a byte-order mark.
    #[error("the file is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")]
    Encoding,
    /// The text is not a usable public key, for this reason.
    #[error("{0}")]
    InvalidRecipient(&'static str),
    /// The file is not a usable identity, for this reason.
    #[error("{0}")]
    InvalidIdentity(&'static str),
    /// There is no recipient, or there are more than [`MAX_RECIPIENTS`].
    #[error("a key is sealed for 1 to {MAX_RECIPIENTS} recipients")]
    RecipientCount,
    /// The age format keeps post-quantum recipients apart from others.
    #[error("post-quantum recipients (age1pq1...) cannot be mixed with others")]
    MixedRecipients,
    /// The system gave no random bytes.
    #[error("the system gave no random bytes")]
    Random,
}
