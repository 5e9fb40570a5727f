//! The three keys of every scheme.

use std::sync::Arc;

use neonpair_any::bindings::{OwnedSender, prepared_master_key, text};
use neonpair_any::{self as any, Kind, Suite, SysRng, TableSize};
use pyo3::prelude::*;

use crate::arguments::{Data, Secret, Terms, Text};
use crate::call::{attached, detached, refuse_pickling};
use crate::files::Source;
use crate::recipient::Recipient;
use crate::sender::Sender;
use crate::signing::{Signer, Verifier};

fn describe(kind: Kind, suite: Suite) -> String {
    format!("<neonpair {kind}: {} on {}>", suite.scheme(), suite.curve())
}

/// An authority's secret, which issues user keys.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct MasterKey(any::MasterKey);

#[pymethods]
impl MasterKey {
    /// Sets up a new authority. `definition` is the universe of `waters-small`, or the schema of `fe`.
    #[staticmethod]
    #[pyo3(signature = (scheme = "waters", curve = "bn462", definition = None))]
    fn generate(
        py: Python<'_>,
        scheme: &str,
        curve: &str,
        definition: Option<&str>,
    ) -> PyResult<Self> {
        detached(py, || text::setup(scheme, curve, definition).map(Self))
    }

    /// Reads the stored form, binary or armoured.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Data) -> PyResult<Self> {
        detached(py, || Ok(Self(any::MasterKey::from_bytes(&data)?)))
    }

    /// The stored form. It is not encrypted.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Secret> {
        detached(py, || Ok(Secret(self.0.to_bytes())))
    }

    /// The key to publish.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key().into())
    }

    /// Issues a key for attributes, a policy or an identity, as the scheme has it.
    fn issue(&self, py: Python<'_>, terms: Terms) -> PyResult<UserKey> {
        detached(py, || {
            let terms = terms.read(self.0.suite().key_holds())?;
            Ok(UserKey(self.0.issue(&terms, &mut SysRng)?.into()))
        })
    }

    /// A copy with tables, which issues keys like the expected ones faster.
    #[pyo3(signature = (*expected))]
    fn prepared(&self, py: Python<'_>, expected: Vec<Terms>) -> PyResult<Self> {
        detached(py, || {
            let expected = Terms::read_all(&expected, self.0.suite().key_holds())?;
            prepared_master_key(&self.0, &expected).map(Self)
        })
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a master key", "use to_bytes()")
    }

    fn __repr__(&self) -> String {
        describe(Kind::MasterKey, self.0.suite())
    }
}

/// An authority's public key, which encrypts or verifies. Get it from a source that you trust.
#[pyclass(frozen, eq, module = "neonpair")]
#[derive(PartialEq)]
pub(crate) struct PublicKey(Arc<any::PublicKey>);

#[pymethods]
impl PublicKey {
    /// Reads the stored form, binary or armoured.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Data) -> PyResult<Self> {
        detached(py, || Ok(Self(any::PublicKey::from_bytes(&data)?.into())))
    }

    /// The stored form.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.to_bytes()))
    }

    /// The 64 digits by which files name this authority.
    #[getter]
    fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    /// Encryption in every form, under a policy, attributes or an identity, as the scheme has it.
    fn sender(&self, py: Python<'_>, terms: Terms) -> PyResult<Sender> {
        detached(py, || {
            let terms = terms.read(self.0.suite().ciphertext_holds())?;
            OwnedSender::new(self.0.clone(), &terms).map(Sender)
        })
    }

    /// Short for `sender(terms).encrypt(source, aad)`.
    #[pyo3(signature = (terms, source, aad = Data::empty()))]
    fn encrypt(
        &self,
        py: Python<'_>,
        terms: Terms,
        source: Source,
        aad: Data,
    ) -> PyResult<Vec<u8>> {
        self.sender(py, terms)?.encrypt(py, source, aad)
    }

    /// For `cha-cheon`: checks the signatures of every name that the authority issued, or of `only` one.
    #[pyo3(signature = (only = None))]
    fn verifier(&self, py: Python<'_>, only: Option<Text>) -> PyResult<Verifier> {
        let verifier = attached(py, || Ok(self.0.verifier()?))?;
        Ok(Verifier(match only {
            Some(Text(name)) => verifier.only(&name),
            None => verifier,
        }))
    }

    /// A copy with tables, which encrypts faster under terms like the expected ones. Pickling omits the tables.
    #[pyo3(signature = (*expected))]
    fn prepared(&self, py: Python<'_>, expected: Vec<Terms>) -> PyResult<Self> {
        detached(py, || {
            let expected = Terms::read_all(&expected, self.0.suite().ciphertext_holds())?;
            let mut key = any::PublicKey::clone(&self.0);
            key.prepare(TableSize::default(), &expected)?;
            Ok(Self(key.into()))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        let read = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((read, (self.to_bytes(py)?,)))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.fingerprint().into_pyobject(py)?.hash()
    }

    fn __repr__(&self) -> String {
        describe(Kind::PublicKey, self.0.suite())
    }
}

/// The key that decrypts, or signs.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct UserKey(pub(crate) Arc<any::UserKey>);

#[pymethods]
impl UserKey {
    /// Reads the stored form, binary or armoured.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Data) -> PyResult<Self> {
        detached(py, || Ok(Self(any::UserKey::from_bytes(&data)?.into())))
    }

    /// The stored form. It is not encrypted.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Secret> {
        detached(py, || Ok(Secret(self.0.to_bytes())))
    }

    /// The public key of the authority that issued it.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.public_key().into())
    }

    /// Short for `Recipient(key).decrypt(source, aad)`.
    #[pyo3(signature = (source, aad = Data::empty()))]
    fn decrypt(this: Bound<'_, Self>, source: Source, aad: Data) -> PyResult<Secret> {
        let py = this.py();
        Recipient::new(py, vec![this], None)?.decrypt(py, source, aad)
    }

    /// For `cha-cheon`: signs files in this key's name.
    fn signer(&self, py: Python<'_>) -> PyResult<Signer> {
        attached(py, || Ok(Signer(self.0.signer()?)))
    }

    /// Derives a key for some of this key's attributes, without the authority.
    fn delegate(&self, py: Python<'_>, terms: Terms) -> PyResult<Self> {
        detached(py, || {
            let terms = terms.read(self.0.suite().key_holds())?;
            Ok(Self(self.0.delegate(&terms, &mut SysRng)?.into()))
        })
    }

    /// A copy with tables, which is faster on files under terms like the expected ones.
    #[pyo3(signature = (*expected))]
    fn prepared(&self, py: Python<'_>, expected: Vec<Terms>) -> PyResult<Self> {
        detached(py, || {
            let expected = Terms::read_all(&expected, self.0.suite().ciphertext_holds())?;
            let mut key = any::UserKey::clone(&self.0);
            key.prepare(TableSize::default(), &expected)?;
            Ok(Self(key.into()))
        })
    }

    /// A copy that refuses, before any arithmetic, files with more rows or, in `fe`, more points.
    #[pyo3(signature = (*, rows = None, points = None))]
    fn limited(&self, rows: Option<usize>, points: Option<usize>) -> Self {
        let mut key = any::UserKey::clone(&self.0);
        if let Some(rows) = rows {
            key.set_max_rows(rows);
        }
        if let Some(points) = points {
            key.set_max_points(points);
        }
        Self(key.into())
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a user key", "use to_bytes()")
    }

    fn __repr__(&self) -> String {
        describe(Kind::UserKey, self.0.suite())
    }
}
