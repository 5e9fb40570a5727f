//! Holds a stream for a caller whom the borrow checker cannot see.

use std::sync::{Mutex, MutexGuard};

use super::Status;
use super::{Failure, Result};

/// Admits one call at a time, and none after a failure or the end.
pub struct Slot<T>(Mutex<Option<T>>);

impl<T> Slot<T> {
    /// Holds an open stream.
    pub fn new(stream: T) -> Self {
        Self(Mutex::new(Some(stream)))
    }

    /// Runs one step. If it fails or panics, the stream is dropped.
    pub fn step<V, E: From<Failure>>(
        &self,
        step: impl FnOnce(&mut T) -> std::result::Result<V, E>,
    ) -> std::result::Result<V, E> {
        let mut place = self.lock()?;
        let mut stream = place.take().ok_or_else(unusable)?;
        let value = step(&mut stream)?;
        *place = Some(stream);
        Ok(value)
    }

    /// Takes the stream for its last step.
    pub fn take(&self) -> Result<T> {
        self.lock()?.take().ok_or_else(unusable)
    }

    /// It does not wait, since the call that holds the lock may be further up this stack.
    fn lock(&self) -> Result<MutexGuard<'_, Option<T>>> {
        self.0.try_lock().map_err(|_| unusable())
    }
}

fn unusable() -> Failure {
    let message = "the stream has finished or failed, or another call is using it";
    Failure::new(Status::State, message)
}
