//! Signatures on files, by name.

use neonpair_any::{self as any, SysRng};
use pyo3::prelude::*;

use crate::arguments::Data;
use crate::call::{detached, refuse_pickling};
use crate::files::Source;

/// Signs in one name, from `UserKey.signer`. Pass it to `Sender.signed_by`, or call `sign`.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Signer(pub(crate) any::Signer);

#[pymethods]
impl Signer {
    /// A detached signature. It shows the signer's name.
    fn sign(&self, py: Python<'_>, source: Source) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.sign_stream(source, &mut SysRng)?))
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickling("a signer", "use to_bytes() of its key")
    }
}

/// Tells who signed, from `PublicKey.verifier`. Pass it to `Recipient`, or call `verify`.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Verifier(pub(crate) any::Verifier);

#[pymethods]
impl Verifier {
    /// The name of whoever made a detached signature on exactly these bytes. Otherwise it raises.
    fn verify(&self, py: Python<'_>, source: Source, signature: Data) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.0.verify_stream(source, &signature)?))
    }
}
