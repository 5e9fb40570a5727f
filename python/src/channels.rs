//! Channels for small messages.

use std::sync::{PoisonError, RwLock};

use neonpair_any::bindings::Result;
use neonpair_any::{self as any, ChannelId, SysRng};
use pyo3::prelude::*;

use crate::arguments::{Data, Secret};
use crate::call::{attached, detached, refuse_pickling};
use crate::recipient::Recipient;

/// Keeps the GIL for a short message, as `hashlib` does.
fn by_length<T: Send>(
    py: Python<'_>,
    len: usize,
    body: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    if len < 2048 {
        attached(py, body)
    } else {
        detached(py, body)
    }
}

/// The key of many small messages, which open in any order. Whoever can read them can also write them.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Channel(pub(crate) any::Channel);

#[pymethods]
impl Channel {
    /// How much longer a message is than its plaintext.
    #[classattr]
    const OVERHEAD: usize = any::Channel::OVERHEAD;

    /// The 32 digits by which its messages name it. Store its capsule under them.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    /// The id of a capsule's channel. This needs no key.
    #[staticmethod]
    fn id_of_capsule(py: Python<'_>, capsule: Data) -> PyResult<String> {
        attached(py, || Ok(ChannelId::of_capsule(&capsule)?.to_string()))
    }

    /// The id that a message claims. This needs no key, and authenticates nothing.
    #[staticmethod]
    fn id_of_message(py: Python<'_>, message: Data) -> PyResult<String> {
        attached(py, || Ok(ChannelId::of_message(&message)?.to_string()))
    }

    /// Encrypts a message.
    #[pyo3(signature = (plaintext, aad = Data::empty()))]
    fn seal(&self, py: Python<'_>, plaintext: Data, aad: Data) -> PyResult<Vec<u8>> {
        by_length(py, plaintext.len() + aad.len(), || {
            Ok(self.0.seal(&plaintext, &aad, &mut SysRng)?)
        })
    }

    /// Verifies and decrypts a message.
    #[pyo3(signature = (message, aad = Data::empty()))]
    fn open(&self, py: Python<'_>, message: Data, aad: Data) -> PyResult<Secret> {
        by_length(py, message.len() + aad.len(), || {
            Ok(self.0.open(&message, &aad)?.into())
        })
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a channel", "send its capsule")
    }
}

/// Up to `capacity` channels, for a reader of many senders. A new one replaces one that has been idle.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Channels(RwLock<any::Channels>);

#[pymethods]
impl Channels {
    #[new]
    fn new(capacity: usize) -> Self {
        Self(any::Channels::new(capacity).into())
    }

    /// Opens a capsule, unless its channel is here already, and returns the channel's id.
    fn admit(&self, py: Python<'_>, recipient: &Recipient, capsule: Data) -> PyResult<String> {
        detached(py, || {
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            Ok(all.admit(recipient.0.get(), &capsule)?.to_string())
        })
    }

    /// Keeps a channel. Unlike `admit`, it does not make other threads wait while a capsule opens.
    fn insert(&self, py: Python<'_>, channel: &Channel) -> PyResult<()> {
        detached(py, || {
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            all.insert(channel.0.clone());
            Ok(())
        })
    }

    /// Opens a message with the channel that it names, or raises `UnknownChannel`.
    #[pyo3(signature = (message, aad = Data::empty()))]
    fn open(&self, py: Python<'_>, message: Data, aad: Data) -> PyResult<Secret> {
        detached(py, || {
            let all = self.0.read().unwrap_or_else(PoisonError::into_inner);
            Ok(all.open(&message, &aad)?.into())
        })
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a set of channels", "send their capsules")
    }
}
