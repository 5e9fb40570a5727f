//! A reader's keys, and the choice of a capsule that one of them opens.

use alloc::{boxed::Box, vec::Vec};

use crate::Error;
use crate::capsule::Capsule;
use crate::derive::Key;
use crate::kem::{self, Decrypt};

pub(crate) struct Keyring<'a> {
    /// At least one.
    pub(crate) keys: Vec<Box<dyn Decrypt + 'a>>,
    #[cfg(feature = "std")]
    recent: recent::Recent,
}

impl<'a> Keyring<'a> {
    pub(crate) fn new(key: Box<dyn Decrypt + 'a>) -> Self {
        Self {
            keys: alloc::vec![key],
            #[cfg(feature = "std")]
            recent: Default::default(),
        }
    }

    /// The secret of one of `capsules`, and which it is. A key does arithmetic on at most one: the first
    /// that is addressed to it. Of several errors, the one that got furthest is returned.
    pub(crate) fn open(&self, capsules: &[&Capsule], aad: &[u8]) -> Result<(usize, Key), Error> {
        let mut failure: Option<Error> = None;
        for key in 0..self.keys.len() {
            for (index, capsule) in capsules.iter().enumerate() {
                let open = || kem::open(&*self.keys[key], capsule, aad);
                #[cfg(feature = "std")]
                let open = || self.recent.secret(key, capsule, open);
                let error = match open() {
                    Ok(secret) => return Ok((index, secret)),
                    Err(error) => error,
                };
                let reached = stage(&error);
                failure = failure.filter(|it| stage(it) >= reached).or(Some(error));
                if reached == Stage::Arithmetic {
                    break;
                }
            }
        }
        Err(failure.expect("there is a key and a capsule"))
    }
}

/// The steps of opening a capsule, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Suite,
    Authority,
    Terms,
    Limits,
    Arithmetic,
}

fn stage(error: &Error) -> Stage {
    match error {
        Error::WrongSuite { .. } | Error::Inapplicable(_) => Stage::Suite,
        Error::WrongAuthority { .. } => Stage::Authority,
        Error::Unsatisfied(_) | Error::WrongIdentity => Stage::Terms,
        Error::StoredPolicy(_) => Stage::Limits,
        _ => Stage::Arithmetic,
    }
}

#[cfg(feature = "std")]
mod recent {
    use alloc::collections::VecDeque;
    use std::sync::{Mutex, PoisonError};

    use super::{Box, Capsule, Error, Key};
    use crate::Kind;
    use crate::derive::derive;

    const CAPACITY: usize = 256;

    /// The capsules that files may share, latest first: a hash of each, and its secret. They are boxed, so
    /// that moving one leaves no copy.
    #[derive(Default)]
    pub(super) struct Recent(Mutex<VecDeque<Box<(Key, Key)>>>);

    impl Recent {
        /// What `open` gives, or gave for this key and exactly this capsule. It is called with no lock held.
        pub(super) fn secret(
            &self,
            key: usize,
            capsule: &Capsule,
            open: impl FnOnce() -> Result<Key, Error>,
        ) -> Result<Key, Error> {
            if capsule.address.kind != Kind::Stanza {
                return open();
            }
            let (key, context) = (key.to_be_bytes(), capsule.address.context());
            let id: Key = derive(
                "recent",
                &[&key, &context, &capsule.elements, &capsule.masked],
            );
            let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let known = lock().iter().find(|it| it.0 == id).map(|it| it.1.clone());
            let secret = known.map_or_else(open, Ok)?;
            let mut held = lock();
            held.retain(|it| it.0 != id);
            held.truncate(CAPACITY - 1);
            held.push_front(Box::new((id, secret.clone())));
            Ok(secret)
        }
    }
}
