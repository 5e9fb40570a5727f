//! The shared failure as a type of this crate, into which JNI's errors can be converted too.

use std::fmt::Display;

use neonpair_any::bindings::{self, Status};

pub(super) type Result<T> = std::result::Result<T, Failure>;

pub(super) struct Failure {
    pub(super) status: Status,
    pub(super) message: String,
}

impl Failure {
    pub(super) fn new(status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    pub(super) fn argument(message: impl Display) -> Self {
        Self::new(Status::Argument, message)
    }
}

pub(super) fn contain<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    bindings::contain(body)
}

macro_rules! shared {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                let bindings::Failure { status, message } = error.into();
                Self { status, message }
            }
        }
    )*};
}

shared!(
    bindings::Failure,
    neonpair_any::Error,
    neonpair_any::policy::Error,
    std::io::Error
);

impl From<jni::errors::Error> for Failure {
    fn from(error: jni::errors::Error) -> Self {
        Self::new(Status::Internal, error)
    }
}
