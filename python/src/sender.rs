//! Every way of encrypting.

use neonpair_any::SysRng;
use neonpair_any::bindings::{OwnedSender, Rewrapping, Slot};
use pyo3::prelude::*;

use crate::arguments::{Data, Each, Secret};
use crate::call::{attached, detached};
use crate::channels::Channel;
use crate::files::{Source, Target, copy};
use crate::recipient::Recipient;
use crate::signing::Signer;
use crate::streams::Writing;

/// A public key with the terms of its files, from `PublicKey.sender`. It never changes: each option gives a new one.
///
/// Associated data, `aad`, is neither stored nor hidden, and decryption must be given the same bytes.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Sender(pub(crate) OwnedSender);

#[pymethods]
impl Sender {
    /// Lets the readers of `other`, of any authority and scheme, open the same files.
    fn also(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        attached(py, || self.0.also(&other.0).map(Self))
    }

    /// Does the arithmetic once, now. Later files repeat that capsule, which shows that they belong together.
    fn shared(&self, py: Python<'_>) -> PyResult<Self> {
        detached(py, || self.0.shared().map(Self))
    }

    /// Signs each file inside its encryption.
    fn signed_by(&self, py: Python<'_>, signer: &Signer) -> PyResult<Self> {
        attached(py, || self.0.signed_by(signer.0.clone()).map(Self))
    }

    /// The exact length of the file for so many bytes of plaintext.
    fn ciphertext_len(&self, py: Python<'_>, plaintext_len: u64) -> PyResult<u64> {
        attached(py, || Ok(self.0.get().ciphertext_len(plaintext_len)?))
    }

    /// Encrypts in memory.
    #[pyo3(signature = (source, aad = Data::empty()))]
    pub(crate) fn encrypt(&self, py: Python<'_>, source: Source, aad: Data) -> PyResult<Vec<u8>> {
        detached(py, || {
            Ok(self.0.get().encrypt(&source.whole()?, &aad, &mut SysRng)?)
        })
    }

    /// Encrypts to a file, a chunk at a time.
    #[pyo3(signature = (source, target, aad = Data::empty()))]
    fn encrypt_stream(
        &self,
        py: Python<'_>,
        mut source: Source,
        target: Target,
        aad: Data,
    ) -> PyResult<()> {
        let finished = detached(py, || {
            let mut encryptor = self.0.get().encryptor(target, &aad, &mut SysRng)?;
            copy(&mut source, &mut encryptor)?;
            Ok(encryptor.finish()?)
        });
        finished.map(drop)
    }

    /// A file object that encrypts what is written to it. Use it in a `with` statement.
    #[pyo3(signature = (target, aad = Data::empty()))]
    fn encryptor<'py>(
        &self,
        py: Python<'py>,
        target: Target,
        aad: Data,
    ) -> PyResult<Bound<'py, PyAny>> {
        let encryptor = detached(py, || {
            Ok(self.0.get().encryptor(target, &aad, &mut SysRng)?)
        })?;
        let streams = py.import("neonpair._streams")?;
        streams.call_method1("Encryptor", (Writing(Slot::new(encryptor)),))
    }

    /// Gives a file this sender's readers, in place of those by which `recipient` opens it.
    ///
    /// The file keeps its key, so an old header still opens it, unless `fresh` encrypts it anew. It keeps its
    /// further readers, except those of the authorities whose fingerprints are in `drop`.
    #[pyo3(signature = (recipient, source, aad = Data::empty(), *, fresh = false, drop = Each(Vec::new())))]
    fn rewrap(
        &self,
        py: Python<'_>,
        recipient: &Recipient,
        source: Source,
        aad: Data,
        fresh: bool,
        drop: Each<String>,
    ) -> PyResult<Vec<u8>> {
        detached(py, || {
            let (options, mut file) = (Rewrapping::new(fresh, &drop.0)?, Vec::new());
            (self.0).rewrap(&recipient.0, (source, &mut file), &aad, &options)?;
            Ok(file)
        })
    }

    /// As `rewrap`, to a file, a chunk at a time.
    #[pyo3(signature = (recipient, source, target, aad = Data::empty(), *, fresh = false, drop = Each(Vec::new())))]
    fn rewrap_stream(
        &self,
        recipient: &Bound<'_, Recipient>,
        source: Source,
        target: Target,
        aad: Data,
        fresh: bool,
        drop: Each<String>,
    ) -> PyResult<()> {
        let (py, recipient) = (recipient.py(), &recipient.get().0);
        detached(py, || {
            let options = Rewrapping::new(fresh, &drop.0)?;
            self.0.rewrap(recipient, (source, target), &aad, &options)
        })
    }

    /// The bare KEM: a fresh secret of 32 bytes, and the capsule for `Recipient.decapsulate`.
    #[pyo3(signature = (aad = Data::empty()))]
    fn encapsulate(&self, py: Python<'_>, aad: Data) -> PyResult<(Secret, Vec<u8>)> {
        detached(py, || {
            let (secret, capsule) = self.0.get().encapsulate(&aad, &mut SysRng)?;
            Ok((secret.as_bytes().to_vec().into(), capsule))
        })
    }

    /// A fresh channel for many small messages, and the capsule for `Recipient.channel`.
    fn channel(&self, py: Python<'_>) -> PyResult<(Channel, Vec<u8>)> {
        let (channel, capsule) = detached(py, || Ok(self.0.get().channel(&mut SysRng)?))?;
        Ok((Channel(channel), capsule))
    }
}
