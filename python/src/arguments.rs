//! Bytes and terms, as Python passes and receives them.

use std::convert::Infallible;
use std::ops::Deref;

use neonpair_any::bindings::{Result, text};
use neonpair_any::{Attributes, Holds, Zeroizing};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

/// A bytes-like object. All but `bytes` are copied, since another thread could change them.
pub(crate) enum Data {
    Shared(PyBackedBytes),
    Copied(Zeroizing<Vec<u8>>),
}

impl Data {
    pub(crate) fn empty() -> Self {
        Self::Copied(Zeroizing::default())
    }
}

impl FromPyObject<'_, '_> for Data {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Shared(bytes.to_owned().into()));
        }
        if let Ok(array) = object.cast::<PyByteArray>() {
            return Ok(Self::Copied(array.to_vec().into()));
        }
        match PyMemoryView::from(&object) {
            Ok(view) => Ok(Self::Shared(view.call_method0("tobytes")?.extract()?)),
            Err(error) if !error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
            Err(_) => Err(wrong_type("a bytes-like object", &object)),
        }
    }
}

impl Deref for Data {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Shared(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Data {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// A bytes-like object, or a string in UTF-8.
pub(crate) struct Text(pub(crate) Data);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast::<PyString>() {
            Ok(text) => Data::Shared(text.encode_utf8()?.into()),
            Err(_) => object.extract()?,
        }))
    }
}

/// A policy, attributes or an identity. The key that takes it says which.
pub(crate) enum Terms {
    Text(Data),
    /// One attribute each.
    List(Vec<String>),
}

impl Terms {
    pub(crate) fn read(&self, holds: Holds) -> Result<neonpair_any::Terms> {
        match self {
            Self::Text(text) => text::terms(holds, text),
            Self::List(_) => Ok(self.attributes()?.into()),
        }
    }

    pub(crate) fn read_all(all: &[Self], holds: Holds) -> Result<Vec<neonpair_any::Terms>> {
        all.iter().map(|it| it.read(holds)).collect()
    }

    pub(crate) fn attributes(&self) -> Result<Attributes> {
        Ok(match self {
            Self::Text(text) => Attributes::from_file_contents(text)?,
            Self::List(items) => Attributes::parse(items)?,
        })
    }
}

impl FromPyObject<'_, '_> for Terms {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract() {
            Ok(Text(text)) => Ok(Self::Text(text)),
            Err(error) if !error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
            Err(_) => Ok(Self::List(object.extract::<Each<_>>()?.0)),
        }
    }
}

/// The items of any iterable but a string or a dictionary, whose letters or keys alone are never what was meant.
pub(crate) struct Each<T>(pub(crate) Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Each<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() || object.hasattr("keys")? {
            return Err(wrong_type("a list or the like", &object));
        }
        let items = object.try_iter()?;
        let items = items.map(|item| item?.extract::<T>().map_err(Into::into));
        items.collect::<PyResult<_>>().map(Self)
    }
}

/// Becomes `bytes`, and wipes the library's copy.
pub(crate) struct Secret(pub(crate) Zeroizing<Vec<u8>>);

impl From<Vec<u8>> for Secret {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl<'py> IntoPyObject<'py> for Secret {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> std::result::Result<Self::Output, Infallible> {
        Ok(PyBytes::new(py, &self.0))
    }
}

pub(crate) fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}
