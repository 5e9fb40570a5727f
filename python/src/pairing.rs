//! A curve, its groups and its pairing.

use neonpair_any::bindings::groups::{self, Group, Second};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyType};

use crate::arguments::{Data, Each, Text, wrong_type};
use crate::call::{attached, detached};
use crate::element::{Element, Operand, Prepared, integer};

/// A curve and its pairing, by name.
#[pyclass(frozen, eq, module = "neonpair")]
#[derive(PartialEq)]
pub(crate) struct Pairing(pub(crate) groups::Pairing);

/// A member of `neonpair.Group`.
struct Which(Group);

impl FromPyObject<'_, '_> for Which {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let number = object.extract()?;
        attached(object.py(), || Group::numbered(number).map(Self))
    }
}

fn second<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<Second<'a>> {
    if let Ok(point) = object.cast::<Element>() {
        return Ok(Second::Point(&point.get().0));
    }
    match object.cast::<Prepared>() {
        Ok(lines) => Ok(Second::Prepared(&lines.get().0)),
        Err(_) => Err(wrong_type("an Element or a Prepared", object)),
    }
}

/// e(`first`, `second`), on their own curve.
#[pyfunction]
pub(crate) fn pair(first: &Element, second: &Bound<'_, PyAny>) -> PyResult<Element> {
    Pairing(first.0.pairing()).pair(first, second)
}

type Terms<'py> = Each<(Operand<'py>, Operand<'py>)>;

impl Pairing {
    fn sum(&self, py: Python<'_>, group: Group, terms: Terms, vartime: bool) -> PyResult<Element> {
        let terms = terms.0.iter();
        let terms = terms.map(|(base, scalar)| Ok((base.on(self.0)?, scalar.on(self.0)?)));
        let terms = terms.collect::<PyResult<Vec<_>>>()?;
        let terms = Vec::from_iter(terms.iter().map(|(base, scalar)| (&**base, &**scalar)));
        let sum = match vartime {
            true => groups::Pairing::sum_of_products_vartime,
            false => groups::Pairing::sum_of_products,
        };
        detached(py, || sum(self.0, group, &terms).map(Element))
    }
}

#[pymethods]
impl Pairing {
    #[new]
    #[pyo3(signature = (name = "bn462"))]
    fn new(py: Python<'_>, name: &str) -> PyResult<Self> {
        attached(py, || groups::Pairing::named(name).map(Self))
    }

    /// The name of every curve.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        groups::Pairing::all().map(groups::Pairing::name).collect()
    }

    /// Its name, such as `bn462`, `bls12-381` or `type-a`.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Whether G1 and G2 are one group.
    #[getter]
    fn is_symmetric(&self) -> bool {
        self.0.is_symmetric()
    }

    /// r, the order of each group.
    #[getter]
    pub(crate) fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, &self.0.order())
    }

    /// Zero among the scalars, and otherwise the neutral element.
    fn identity(&self, py: Python<'_>, group: Which) -> PyResult<Element> {
        attached(py, || Ok(Element(self.0.identity(group.0))))
    }

    /// One among the scalars, and otherwise the standard generator.
    fn generator(&self, py: Python<'_>, group: Which) -> PyResult<Element> {
        detached(py, || Ok(Element(self.0.generator(group.0))))
    }

    /// A uniformly random element, by default a scalar.
    #[pyo3(signature = (group = Which(Group::Scalars)))]
    fn random(&self, py: Python<'_>, group: Which) -> PyResult<Element> {
        detached(py, || self.0.random(group.0).map(Element))
    }

    /// An integer mod r.
    pub(crate) fn scalar(&self, value: &Bound<'_, PyInt>) -> PyResult<Element> {
        let magnitude = value.abs()?;
        let bits: usize = magnitude.call_method0("bit_length")?.extract()?;
        let bytes = magnitude.call_method1("to_bytes", (bits.div_ceil(8), "big"))?;
        let (is_negative, bytes) = (value.lt(0)?, bytes.extract::<Data>()?);
        Ok(Element(self.0.scalar(is_negative, &bytes)))
    }

    /// RFC 9380's hash to a scalar or a point. `tag` names the protocol and the use, and must not be empty.
    fn hash(&self, py: Python<'_>, group: Which, tag: Text, message: Text) -> PyResult<Element> {
        detached(py, || self.0.hash(group.0, &tag.0, &message.0).map(Element))
    }

    /// Reads either form of `Element.to_bytes`, and checks that the element is in its group.
    fn decode(&self, py: Python<'_>, group: Which, data: Data) -> PyResult<Element> {
        detached(py, || self.0.decode(group.0, &data).map(Element))
    }

    /// For pairs of an element and a scalar, the sum of the multiples; or, which is the same, the product of the powers.
    fn sum_of_products(&self, py: Python<'_>, group: Which, terms: Terms) -> PyResult<Element> {
        self.sum(py, group.0, terms, false)
    }

    /// The same, faster, for public values.
    fn sum_of_products_vartime(
        &self,
        py: Python<'_>,
        group: Which,
        terms: Terms,
    ) -> PyResult<Element> {
        self.sum(py, group.0, terms, true)
    }

    /// e(`first`, `second`).
    fn pair(&self, first: &Element, second: &Bound<'_, PyAny>) -> PyResult<Element> {
        let (py, second) = (second.py(), self::second(second)?);
        detached(py, || self.0.pair(&first.0, second).map(Element))
    }

    /// The product of the pairings of all the pairs, with one final exponentiation.
    fn product(
        &self,
        py: Python<'_>,
        pairs: Each<(Bound<'_, Element>, Bound<'_, PyAny>)>,
    ) -> PyResult<Element> {
        let pairs = pairs.0.iter().map(|it| Ok((&it.0.get().0, second(&it.1)?)));
        let pairs = pairs.collect::<PyResult<Vec<_>>>()?;
        detached(py, || self.0.product(&pairs).map(Element))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str,)) {
        (py.get_type::<Self>(), (self.name(),))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.name().into_pyobject(py)?.hash()
    }

    fn __repr__(&self) -> String {
        format!("Pairing('{}')", self.name())
    }
}
