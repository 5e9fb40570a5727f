//! Every way of decrypting.

use std::io::{Read, Seek, SeekFrom, Write};

use neonpair_any::bindings::{OwnedRecipient, Slot};
use pyo3::prelude::*;

use crate::arguments::{Data, Secret};
use crate::call::{attached, detached, refuse_pickling};
use crate::channels::Channel;
use crate::files::{Source, Target, copy, gather};
use crate::keys::UserKey;
use crate::signing::Verifier;
use crate::streams::Reading;

/// Decrypts with each key in turn. With `signed_by`, it refuses all but files that the verifier accepts.
///
/// It remembers capsules that files share, so keep one for a whole batch.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Recipient(pub(crate) OwnedRecipient);

#[pymethods]
impl Recipient {
    #[new]
    #[pyo3(signature = (*keys, signed_by = None))]
    pub(crate) fn new(
        py: Python<'_>,
        keys: Vec<Bound<'_, UserKey>>,
        signed_by: Option<&Verifier>,
    ) -> PyResult<Self> {
        let keys = keys.iter().map(|key| key.get().0.clone()).collect();
        let verifier = signed_by.map(|it| it.0.clone());
        attached(py, || OwnedRecipient::new(keys, verifier).map(Self))
    }

    /// Decrypts in memory. Nothing is returned unless every byte verifies.
    #[pyo3(signature = (source, aad = Data::empty()))]
    pub(crate) fn decrypt(&self, py: Python<'_>, source: Source, aad: Data) -> PyResult<Secret> {
        detached(py, || {
            Ok(self.0.get().decrypt(&source.whole()?, &aad)?.into())
        })
    }

    /// The plaintext and the signer's name, for a recipient with `signed_by`.
    #[pyo3(signature = (source, aad = Data::empty()))]
    fn decrypt_signed(
        &self,
        py: Python<'_>,
        source: Source,
        aad: Data,
    ) -> PyResult<(Secret, Vec<u8>)> {
        detached(py, || {
            let (plaintext, name) = self.0.get().decrypt_signed(&source.whole()?, &aad)?;
            Ok((plaintext.into(), name))
        })
    }

    /// Decrypts to a file, a chunk at a time, and with `signed_by` returns the signer's name.
    /// After an exception, discard what was written.
    #[pyo3(signature = (source, target, aad = Data::empty()))]
    fn decrypt_stream(
        &self,
        py: Python<'_>,
        source: Source,
        mut target: Target,
        aad: Data,
    ) -> PyResult<Option<Vec<u8>>> {
        detached(py, || {
            let mut decryptor = self.0.get().decryptor(source, &aad)?;
            copy(&mut decryptor, &mut target)?;
            target.flush()?;
            Ok(decryptor.signer().map(Vec::from))
        })
    }

    /// Up to `length` bytes of the plaintext from `offset`. It reads only their chunks and the last one.
    #[pyo3(signature = (source, offset, length, aad = Data::empty()))]
    fn decrypt_range(
        &self,
        py: Python<'_>,
        source: Source,
        offset: u64,
        length: u64,
        aad: Data,
    ) -> PyResult<Secret> {
        detached(py, || {
            let mut decryptor = self.0.get().decryptor(source, &aad)?;
            decryptor.seek(SeekFrom::Start(offset))?;
            Ok(Secret(gather(decryptor.take(length))?))
        })
    }

    /// Verifies a file's header, and gives a file object for its plaintext.
    #[pyo3(signature = (source, aad = Data::empty()))]
    fn decryptor<'py>(
        &self,
        py: Python<'py>,
        source: Source,
        aad: Data,
    ) -> PyResult<Bound<'py, PyAny>> {
        let is_seekable = source.is_seekable(py)?;
        let decryptor = detached(py, || Ok(self.0.get().decryptor(source, &aad)?))?;
        let streams = py.import("neonpair._streams")?;
        streams.call_method1("Decryptor", (Reading(Slot::new(decryptor)), is_seekable))
    }

    /// The secret in a capsule from `Sender.encapsulate`. Wrong associated data gives an unrelated one.
    #[pyo3(signature = (capsule, aad = Data::empty()))]
    fn decapsulate(&self, py: Python<'_>, capsule: Data, aad: Data) -> PyResult<Secret> {
        detached(py, || {
            let secret = self.0.get().decapsulate(&capsule, &aad)?;
            Ok(secret.as_bytes().to_vec().into())
        })
    }

    /// The channel in a capsule from `Sender.channel`.
    fn channel(&self, py: Python<'_>, capsule: Data) -> PyResult<Channel> {
        detached(py, || Ok(Channel(self.0.get().channel(&capsule)?)))
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a recipient", "use to_bytes() of its keys")
    }
}
