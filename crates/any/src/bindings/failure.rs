//! Turns every error and panic into a status and a message.

use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Error, policy};

use super::Status;

/// The result of anything that a binding calls.
pub type Result<T> = std::result::Result<T, Failure>;

/// Why a call failed. It holds no secret.
#[derive(Debug)]
pub struct Failure {
    /// What a program goes by: a result in C, and the class of an exception elsewhere.
    pub status: Status,
    /// For people.
    pub message: String,
}

impl Failure {
    /// A failure with this status.
    pub fn new(status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    /// A mistake of the caller's.
    pub fn argument(message: impl Display) -> Self {
        Self::new(Status::Argument, message)
    }
}

/// Runs the body of an entry point. A panic leaves nothing half changed: keys are immutable, and a
/// [`Slot`](super::Slot) discards its stream.
pub fn contain<T, E: From<Failure>>(
    body: impl FnOnce() -> std::result::Result<T, E>,
) -> std::result::Result<T, E> {
    // Cargo turns `parallel` on when it builds the command too, and the caller may fork.
    bn_pairing::threads::forbid();
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let reason = owned.or(panic.downcast_ref::<&str>().copied());
        let message = format!("internal error: {}", reason.unwrap_or("a panic"));
        Err(Failure::new(Status::Internal, message).into())
    })
}

impl From<Error> for Failure {
    // Clippy then refuses a new kind of error until it has a status.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Policy(_) => Status::Policy,
            Error::Unsatisfied(_) | Error::WrongIdentity => Status::Unsatisfied,
            Error::WrongAuthority { .. } | Error::WrongSuite { .. } => Status::WrongAuthority,
            Error::UnknownChannel(_) => Status::UnknownChannel,
            Error::Unsigned
            | Error::ForeignSignature(_)
            | Error::BadSignature
            | Error::OtherSigner => Status::Signature,
            Error::AssociatedData => Status::AssociatedData,
            Error::Truncated => Status::Truncated,
            Error::WrongKind { .. } => Status::WrongKind,
            Error::LaterVersion { .. }
            | Error::Armoured
            | Error::Inapplicable(_)
            | Error::Unsupported(_)
            | Error::NoDelegation(_) => Status::Unsupported,
            Error::WrongTerms { .. } | Error::WrongDefinition(_) => Status::Argument,
            Error::StoredPolicy(stored) => stored_policy_status(stored),
            Error::TooLarge(_) => Status::Limit,
            Error::Io(_) => Status::Io,
            Error::Random(_) => Status::Random,
            Error::Unrecognised
            | Error::Malformed(_)
            | Error::Rejected
            | Error::Payload
            | Error::Message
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
