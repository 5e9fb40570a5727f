//! The shared failure as a type of this crate, into which JNI's errors can be converted too.

use std::fmt::Display;

use neonpair_any::bindings::{self, Status};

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
}

pub(crate) fn contain<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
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
