//! Runs the body of a call, and turns its failure into an exception.

use std::cell::Cell;
use std::io;

use neonpair_any::bindings::{Failure, Result, contain};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

thread_local! {
    /// What a file object raised, while the library returns from the call that used it.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// For work that is slow or may wait. Other Python threads run meanwhile.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    body: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    let result = py.detach(|| contain(body));
    match RAISED.take() {
        Some(raised) => Err(raised),
        None => result.map_err(|failure| exception(py, failure)),
    }
}

/// For work that costs less than handing the GIL over.
pub(crate) fn attached<T>(py: Python<'_>, body: impl FnOnce() -> Result<T>) -> PyResult<T> {
    contain(body).map_err(|failure| exception(py, failure))
}

/// Runs Python code from within [`detached`], which then raises any exception of that code unchanged.
pub(crate) fn callback<T>(body: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
    Python::attach(|py| {
        py.check_signals().and_then(|()| body(py)).map_err(|error| {
            RAISED.set(Some(error));
            io::Error::other("a file object raised an exception")
        })
    })
}

fn exception(py: Python<'_>, failure: Failure) -> PyErr {
    let arguments = (failure.status as i32, failure.message);
    py.import("neonpair._errors")
        .and_then(|errors| errors.call_method1("exception", arguments))
        .map_or_else(|error| error, PyErr::from_value)
}

/// The answer of a secret to `pickle`, which frameworks use to send objects elsewhere unasked.
pub(crate) fn refuse_pickling(what: &str, instead: &str) -> PyResult<()> {
    Err(PyTypeError::new_err(format!(
        "{what} is secret, so it is not pickled; to move it on purpose, {instead}"
    )))
}
