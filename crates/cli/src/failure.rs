//! Why the command stops: a message and an exit status.

use std::fmt::Display;
use std::io;
use std::path::Path;

use neonpair_any::policy::{self, scheme::escape};
use neonpair_any::{Error, Holds};

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// I/O trouble, or a damaged, foreign or wrong kind of file.
    Trouble = 1,
    /// A bad argument, policy or attribute.
    Usage = 2,
    /// The policy is not satisfied, or the file is for another name.
    Refused = 3,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    pub fn exists(path: &Path) -> Self {
        let message = format!("{} already exists; --force replaces it", name_of(path));
        Self::new(Status::Trouble, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsatisfied(_) | Error::WrongIdentity => Self::new(Status::Refused, error),
            // The alternate form shows the text with the place marked.
            Error::Policy(error) => Self::new(Status::Usage, format!("{error:#}")),
            Error::NoDelegation(_) => {
                let message = format!("{error}: issue the key with `keygen`");
                Self::new(Status::Usage, message)
            }
            Error::WrongTerms { expected, .. } => {
                let options = match expected {
                    Holds::Attributes => "--attribute or --attributes-file",
                    Holds::Identity => "--name",
                    _ => "--policy or --policy-file",
                };
                Self::new(Status::Usage, format!("{error}; use {options}"))
            }
            _ => Self::new(Status::Trouble, error),
        }
    }
}

impl From<policy::Error> for Failure {
    fn from(error: policy::Error) -> Self {
        Error::Policy(error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// Puts the name of the file concerned in front of an error.
pub trait About<T> {
    fn about(self, name: &str) -> Result<T>;
}

impl<T, E: Into<Failure>> About<T> for std::result::Result<T, E> {
    fn about(self, name: &str) -> Result<T> {
        self.map_err(|error| {
            let Failure { status, message } = error.into();
            Failure::new(status, format!("{name}: {message}"))
        })
    }
}

/// A path as messages show it, with no control or invisible character left to act on a terminal.
pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy(), usize::MAX)
}
