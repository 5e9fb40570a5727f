//! Turns every error and panic into a status and a message.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use neonpair_any::{Error, policy};

use crate::status::Status;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    pub(crate) status: Status,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(Status::Argument, message)
    }

    /// The functions issue keys for attributes and encrypt under policies, and this scheme does not.
    pub(crate) fn beyond_reach(scheme: &str) -> Self {
        let message = format!(
            "the scheme \"{scheme}\" does not put attributes in keys and policies in files, \
             so C and Java can only decrypt with it; use the command or Rust"
        );
        Self::new(Status::Unsupported, message)
    }
}

/// Runs the body of an entry point. A panic leaves nothing half changed: keys are immutable, and a
/// [`Slot`](crate::slot::Slot) discards its stream.
pub(crate) fn contain<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    // Cargo turns `parallel` on when it builds the command too, and the caller may fork.
    bn_pairing::threads::forbid();
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let reason = owned.or(panic.downcast_ref::<&str>().copied());
        let message = format!("internal error: {}", reason.unwrap_or("a panic"));
        Err(Failure::new(Status::Internal, message))
    })
}

impl From<Error> for Failure {
    // Clippy then refuses a new kind of error until it has a status.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Policy(_) => Status::Policy,
            Error::Unsatisfied(_) | Error::WrongIdentity => Status::Unsatisfied,
            Error::WrongAuthority { .. } | Error::WrongSuite { .. } | Error::UnknownChannel(_) => {
                Status::WrongAuthority
            }
            Error::AssociatedData => Status::AssociatedData,
            Error::Truncated => Status::Truncated,
            Error::WrongKind { .. } => Status::WrongKind,
            Error::LaterVersion { .. }
            | Error::Armoured
            | Error::Inapplicable(_)
            | Error::Unsupported(_)
            | Error::NoDelegation(_) => Status::Unsupported,
            Error::WrongTerms { suite, .. } => return Self::beyond_reach(suite.scheme()),
            Error::WrongDefinition(_) => Status::Argument,
            Error::StoredPolicy(stored) => stored_policy_status(stored),
            Error::TooLarge(_) => Status::Limit,
            Error::Io(_) => Status::Io,
            Error::Random(_) => Status::Random,
            Error::Unrecognised
            | Error::Malformed(_)
            | Error::Rejected
            | Error::Payload
            | Error::Message
            | Error::Unsigned
            | Error::ForeignSignature(_)
            | Error::BadSignature
            | Error::OtherSigner
            | Error::NotAMessage(_) => Status::Damaged,
            _ => Status::Internal,
        };
        Self::new(status, error)
    }
}

fn stored_policy_status(error: &policy::Error) -> Status {
    match error.kind() {
        policy::ErrorKind::TooManyRows => Status::Limit,
        policy::ErrorKind::UnknownVersion => Status::Unsupported,
        // The library stores nothing that breaks a rule of the language, whichever rule it is.
        _ => Status::Damaged,
    }
}

impl From<policy::Error> for Failure {
    fn from(error: policy::Error) -> Self {
        Self::new(Status::Policy, error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::from(Error::from(error))
    }
}
