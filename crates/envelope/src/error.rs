//! The error type of every scheme.

use alloc::string::String;

use crate::{ChannelId, Fingerprint, Holds, Kind, Suite};

/// Why an operation failed. No variant holds a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The key's attributes do not satisfy the ciphertext's policy. In a key-policy scheme, the
    /// ciphertext's attributes do not satisfy the key's policy.
    #[error("{}: {}", abe_policy::scheme::headline(.0), .0)]
    Unsatisfied(abe_policy::Refusal),

    /// The ciphertext is addressed to another identity than the key's.
    #[error("encrypted for another identity than the key's")]
    WrongIdentity,

    /// The caller's policy or attributes are malformed, or beyond what the scheme can express.
    #[error(transparent)]
    Policy(#[from] abe_policy::Error),

    /// The policy or attributes in a ciphertext or a key cannot be accepted.
    #[error(transparent)]
    StoredPolicy(abe_policy::Error),

    /// The input does not start as neonpair's keys and ciphertexts do.
    #[error("this is not a neonpair key or ciphertext")]
    Unrecognised,

    /// The input was written in a later version of the format.
    #[error("this has format version {found}, and needs a later release of neonpair")]
    #[non_exhaustive]
    LaterVersion {
        /// The input's version.
        found: u8,
    },

    /// The input is another kind of object than the call takes.
    #[error("this is {}, not {}", found.with_article(), expected.with_article())]
    #[non_exhaustive]
    WrongKind {
        /// What the call takes.
        expected: Kind,
        /// What the input is.
        found: Kind,
    },

    /// The input belongs to another scheme or curve.
    #[error("made for {found}, not for {expected}")]
    #[non_exhaustive]
    WrongSuite {
        /// The scheme and curve of the key, or of the type being decoded.
        expected: Suite,
        /// Those of the input.
        found: Suite,
    },

    /// A key that was loaded at run time is of a scheme or curve that this release lacks.
    #[error("made for {0}, which this release does not support")]
    Unsupported(Suite),

    /// A key that was loaded at run time was given a policy where its scheme takes attributes, or the like.
    #[error(
        "the scheme {} takes {expected} here, not {found}: its keys hold {}, and its ciphertexts {}",
        suite.scheme(), suite.key_holds(), suite.ciphertext_holds()
    )]
    #[non_exhaustive]
    WrongTerms {
        /// The key's scheme and curve.
        suite: Suite,
        /// What the call takes in that scheme.
        expected: Holds,
        /// What it was given.
        found: Holds,
    },

    /// Set-up lacks the universe or schema that its scheme needs, or has one that the scheme does not take.
    #[error("{0}")]
    WrongDefinition(String),

    /// The key's scheme cannot delegate.
    #[error("the {} scheme has no delegation", .0.scheme())]
    NoDelegation(Suite),

    /// The ciphertext was made with another public key than the one behind this user key.
    #[error("made for another authority ({found:.16}; the key is from {expected:.16})")]
    #[non_exhaustive]
    WrongAuthority {
        /// The authority that issued the key.
        expected: Fingerprint,
        /// The authority that the ciphertext names.
        found: Fingerprint,
    },

    /// The input ends too early.
    #[error("the data is cut short, or empty")]
    Truncated,

    /// The input breaks a rule of the format. The text is for people, and may change.
    #[error("the data is damaged: {0}")]
    Malformed(&'static str),

    /// The ciphertext's header is not what encryption produces. All the checks on a header that
    /// depend on the key's secrets give this one error.
    #[error("the ciphertext's header is damaged or has been altered")]
    Rejected,

    /// The header is sound, but the file was encrypted with other associated data, or the bytes
    /// that bind that data are damaged.
    #[error("the associated data is not what the file was encrypted with, or the file is damaged")]
    AssociatedData,

    /// A chunk of the encrypted contents is altered, missing, out of place or followed by more.
    #[error("the encrypted contents are damaged, cut short or followed by other data")]
    Payload,

    /// The message belongs to a channel that the reader does not hold. Its capsule has this id.
    #[error("the message is of channel {0}, whose capsule has not been opened")]
    UnknownChannel(ChannelId),

    /// A channel's message is not what was sealed with this associated data.
    #[error(
        "the message is damaged or altered, or its associated data is not what it was sealed with"
    )]
    Message,

    /// A channel was given something other than a message: a stored object of this kind, or other data.
    #[error("this is {}, not a channel's message", .0.map_or("other data", Kind::with_article))]
    NotAMessage(Option<Kind>),

    /// The file is armoured, and seeking or reading through tokio needs its binary form.
    #[error(
        "the file is armoured, and can only be read whole, from its start, by a blocking reader"
    )]
    Armoured,

    /// A signature was required, and there is none.
    #[error("it is not signed")]
    Unsigned,

    /// The signature claims to be under this authority, which is not the verifier's.
    #[error("it is signed under another authority ({0:.16})")]
    ForeignSignature(Fingerprint),

    /// The signature is not its signer's, or not on these contents.
    #[error("the signature does not verify")]
    BadSignature,

    /// The signature is sound, but not by the [only](crate::Verifier::only) name that is accepted.
    #[error("it is signed by another name than the one required")]
    OtherSigner,

    /// The call does not suit the key, or the way that the sender or recipient was set up. The text is for
    /// people, and may change.
    #[error("{0}")]
    Inapplicable(&'static str),

    /// The result would not fit the format, or the address space.
    #[error("{0} is too large")]
    TooLarge(&'static str),

    /// The caller's random generator failed, with this message.
    #[error("the random generator failed: {0}")]
    Random(String),

    /// The caller's reader or writer failed.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(std::io::Error),
}

/// Recovers the `Error` that a stream wrapped in an `io::Error`; anything else becomes
/// [`Error::Io`].
#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind;
        match error {
            Error::Io(inner) => inner,
            Error::Unsatisfied(_) | Error::WrongIdentity => {
                Self::new(ErrorKind::PermissionDenied, error)
            }
            Error::Policy(_)
            | Error::TooLarge(_)
            | Error::WrongTerms { .. }
            | Error::WrongDefinition(_) => Self::new(ErrorKind::InvalidInput, error),
            Error::Armoured
            | Error::Inapplicable(_)
            | Error::Unsupported(_)
            | Error::NoDelegation(_) => Self::new(ErrorKind::Unsupported, error),
            Error::Random(_) => Self::other(error),
            _ => Self::new(ErrorKind::InvalidData, error),
        }
    }
}
