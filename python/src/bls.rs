//! Standard BLS signatures, which `neonpair.bls` exports.

use neonpair_any::bindings::bls;
use pyo3::prelude::*;

use crate::arguments::{Data, Each, Secret};
use crate::call::{detached, refuse_pickling};

/// A secret key. Public keys, signatures and proofs are plain bytes.
#[pyclass(frozen, module = "neonpair.bls")]
pub(crate) struct SigningKey(bls::Key);

#[pymethods]
impl SigningKey {
    /// A new key.
    #[staticmethod]
    fn generate(py: Python<'_>) -> PyResult<Self> {
        detached(py, || bls::Key::generate().map(Self))
    }

    /// Reads the 32 bytes of the secret.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Data) -> PyResult<Self> {
        detached(py, || bls::Key::from_bytes(&data).map(Self))
    }

    /// The secret.
    fn to_bytes(&self) -> Secret {
        Secret(self.0.to_bytes())
    }

    /// The 48 bytes to publish.
    fn public_key(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.public_key()))
    }

    /// The 96 bytes of a signature.
    fn sign(&self, py: Python<'_>, message: Data) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.sign(&message)))
    }

    /// The 96 bytes to publish with the key, if its signatures will be aggregated.
    fn prove_possession(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.prove_possession()))
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a signing key", "use to_bytes()")
    }
}

/// A public key whose proof of possession has been checked. Only such keys verify an aggregate.
#[pyclass(frozen, module = "neonpair.bls")]
pub(crate) struct ProvenKey(bls::ProvenKey);

#[pymethods]
impl ProvenKey {
    #[new]
    fn new(py: Python<'_>, public_key: Data, proof: Data) -> PyResult<Self> {
        detached(py, || bls::ProvenKey::new(&public_key, &proof).map(Self))
    }
}

/// Raises `BadSignature` unless the key's holder signed the message.
#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    public_key: Data,
    message: Data,
    signature: Data,
) -> PyResult<()> {
    detached(py, || bls::verify(&public_key, &message, &signature))
}

/// Combines signatures, and verifies none.
#[pyfunction]
pub(crate) fn aggregate(py: Python<'_>, signatures: Each<Data>) -> PyResult<Vec<u8>> {
    detached(py, || bls::aggregate(&signatures.0))
}

/// Raises `BadSignature` unless each key signed the message beside it.
#[pyfunction]
pub(crate) fn verify_aggregate(
    py: Python<'_>,
    signed: Each<(Bound<'_, ProvenKey>, Data)>,
    signature: Data,
) -> PyResult<()> {
    let signed = Vec::from_iter(signed.0.iter().map(|it| (&it.0.get().0, &*it.1)));
    detached(py, || bls::verify_aggregate(&signed, &signature))
}
