//! Elements and their operators, tables, and prepared points.

use std::ops::Deref;

use neonpair_any::bindings::Result;
use neonpair_any::bindings::groups::{self, Group};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::arguments::{Secret, wrong_type};
use crate::call::{attached, detached};
use crate::pairing::Pairing;

/// An element, or an `int` that stands for a scalar.
pub(crate) enum Operand<'py> {
    Element(Bound<'py, Element>),
    Integer(Bound<'py, PyInt>),
}

/// An operand's element.
pub(crate) enum Held<'a> {
    Given(&'a groups::Element),
    Made(groups::Element),
}

impl<'py> FromPyObject<'_, 'py> for Operand<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(element) = object.cast::<Element>() {
            return Ok(Self::Element(element.to_owned()));
        }
        match object.cast::<PyInt>() {
            Ok(integer) => Ok(Self::Integer(integer.to_owned())),
            Err(_) => Err(wrong_type("an Element or an int", &object)),
        }
    }
}

impl Operand<'_> {
    pub(crate) fn on(&self, pairing: groups::Pairing) -> PyResult<Held<'_>> {
        Ok(match self {
            Self::Element(element) => Held::Given(&element.get().0),
            Self::Integer(integer) => Held::Made(Pairing(pairing).scalar(integer)?.0),
        })
    }
}

impl Deref for Held<'_> {
    type Target = groups::Element;

    fn deref(&self) -> &groups::Element {
        match self {
            Self::Given(element) => element,
            Self::Made(element) => element,
        }
    }
}

pub(crate) fn integer<'py>(py: Python<'py>, big_endian: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let arguments = (PyBytes::new(py, big_endian), "big");
    py.get_type::<PyInt>().call_method1("from_bytes", arguments)
}

fn no_modulus(modulus: Option<Bound<'_, PyAny>>) -> PyResult<()> {
    match modulus {
        Some(_) => Err(PyTypeError::new_err("pow() of an element takes no modulus")),
        None => Ok(()),
    }
}

/// A scalar, a point or an element of GT. It never changes.
///
/// Write a group with `*`, `/`, `**` and `~`, or with `+`, `-` and `*` by a scalar. An `int` serves as a scalar.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Element(pub(crate) groups::Element);

impl Element {
    fn is_scalar(&self) -> bool {
        self.0.group() == Group::Scalars
    }

    /// An operation that is too short to release the GIL for.
    fn with(
        &self,
        py: Python<'_>,
        other: Operand,
        operation: fn(&groups::Element, &groups::Element) -> Result<groups::Element>,
    ) -> PyResult<Self> {
        let other = other.on(self.0.pairing())?;
        attached(py, || operation(&self.0, &other).map(Self))
    }

    /// A scalar to an `int`, whose exponents repeat after r - 1 and not after r.
    fn scalar_power(&self, exponent: &Bound<'_, PyInt>) -> PyResult<Self> {
        let (py, pairing) = (exponent.py(), Pairing(self.0.pairing()));
        let mut reduced = exponent.abs()?;
        if reduced.is_truthy()? {
            reduced = reduced.sub(1)?.rem(pairing.order(py)?.sub(1)?)?.add(1)?;
        }
        let (reduced, is_negative) = (pairing.scalar(reduced.cast()?)?, exponent.lt(0)?);
        let power = detached(py, || self.0.power(&reduced.0).map(Self))?;
        if is_negative {
            return power.__invert__(py);
        }
        Ok(power)
    }
}

#[pymethods]
impl Element {
    /// Its curve.
    #[getter]
    fn pairing(&self) -> Pairing {
        Pairing(self.0.pairing())
    }

    /// Its group. On a symmetric pairing, every point is of G1.
    #[getter]
    fn group<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let number = self.0.group() as i32;
        py.import("neonpair._group")?
            .call_method1("Group", (number,))
    }

    /// Whether this is zero among the scalars, or the neutral element of a group.
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// Its encoding. Scalars are big-endian, and only points have two forms.
    #[pyo3(signature = (compressed = true))]
    fn to_bytes(&self, compressed: bool) -> Secret {
        Secret(self.0.to_bytes(compressed))
    }

    /// A table that speeds up multiplying this by many scalars.
    fn table(&self, py: Python<'_>) -> PyResult<Table> {
        detached(py, || self.0.table().map(Table))
    }

    /// For a point of G2, the lines that speed up every pairing with it.
    fn prepared(&self, py: Python<'_>) -> PyResult<Prepared> {
        detached(py, || self.0.pairing().prepare(&self.0).map(Prepared))
    }

    fn __add__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        self.with(py, other, groups::Element::add)
    }

    fn __radd__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        match other {
            // `sum` starts from 0.
            Operand::Integer(zero) if !zero.is_truthy()? => {
                let identity = self.0.pairing().identity(self.0.group());
                attached(py, || self.0.add(&identity).map(Self))
            }
            _ => self.__add__(py, other),
        }
    }

    fn __sub__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        self.with(py, other, groups::Element::subtract)
    }

    fn __rsub__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        self.with(py, other, |this, other| other.subtract(this))
    }

    fn __mul__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        let other = other.on(self.0.pairing())?;
        match (self.is_scalar(), other.group() == Group::Scalars) {
            (false, true) => detached(py, || self.0.times(&other)),
            (true, false) => detached(py, || other.times(&self.0)),
            _ => attached(py, || self.0.multiply(&other)),
        }
        .map(Self)
    }

    fn __rmul__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        self.__mul__(py, other)
    }

    fn __truediv__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        self.with(py, other, groups::Element::divide)
    }

    fn __rtruediv__(&self, py: Python<'_>, other: Operand) -> PyResult<Self> {
        match other {
            Operand::Integer(one) if PyAnyMethods::eq(one.as_any(), 1)? => self.__invert__(py),
            _ => self.with(py, other, |this, other| other.divide(this)),
        }
    }

    fn __pow__(
        &self,
        py: Python<'_>,
        exponent: Operand,
        modulus: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        no_modulus(modulus)?;
        if let (true, Operand::Integer(exponent)) = (self.is_scalar(), &exponent) {
            return self.scalar_power(exponent);
        }
        let exponent = exponent.on(self.0.pairing())?;
        detached(py, || self.0.power(&exponent).map(Self))
    }

    fn __neg__(&self) -> Self {
        Self(self.0.negate())
    }

    fn __invert__(&self, py: Python<'_>) -> PyResult<Self> {
        attached(py, || self.0.invert().map(Self))
    }

    fn __bool__(&self) -> bool {
        !self.is_identity()
    }

    fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if !self.is_scalar() {
            return Err(PyTypeError::new_err("only a scalar is an integer"));
        }
        integer(py, &self.0.to_bytes(true))
    }

    fn __bytes__(&self) -> Secret {
        self.to_bytes(true)
    }

    // A scalar equals one `int` only, so that equal values can have equal hashes.
    fn __eq__(&self, py: Python<'_>, other: Operand) -> PyResult<bool> {
        match other {
            Operand::Element(other) => Ok(self.0 == other.get().0),
            Operand::Integer(other) => Ok(self.is_scalar() && self.__int__(py)?.eq(other)?),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        if self.is_scalar() {
            return self.__int__(py)?.hash();
        }
        PyBytes::new(py, &self.0.to_bytes(true)).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (i32, Secret))> {
        let decode = Bound::new(py, self.pairing())?.getattr("decode")?;
        Ok((decode, (self.0.group() as i32, self.to_bytes(true))))
    }

    fn __repr__(&self) -> String {
        format!("<neonpair {:?}>", self.0)
    }
}

/// Multiples of one element, from `Element.table`. It takes that element's place before `**`, or beside `*`.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Table(groups::Table);

#[pymethods]
impl Table {
    fn __mul__(&self, py: Python<'_>, scalar: Operand) -> PyResult<Element> {
        let scalar = scalar.on(self.0.pairing())?;
        detached(py, || self.0.times(&scalar).map(Element))
    }

    fn __rmul__(&self, py: Python<'_>, scalar: Operand) -> PyResult<Element> {
        self.__mul__(py, scalar)
    }

    fn __pow__(
        &self,
        py: Python<'_>,
        scalar: Operand,
        modulus: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Element> {
        no_modulus(modulus)?;
        self.__mul__(py, scalar)
    }
}

/// The lines of a point of G2, from `Element.prepared`. It takes that point's place in a pairing.
#[pyclass(frozen, module = "neonpair")]
pub(crate) struct Prepared(pub(crate) groups::Prepared);
