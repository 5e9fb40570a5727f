//! The functions that need no key.

use neonpair_any::bindings::text;
use neonpair_any::internal::{Fact, Facts, facts};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Data, Each, Terms};
use crate::call::{attached, detached};

/// Describes a key or an encrypted file, as `neonpair inspect --json` does.
///
/// A key is checked in full. Of a file the start is enough, and nothing is authenticated.
#[pyfunction]
pub(crate) fn inspect(py: Python<'_>, data: Data) -> PyResult<Bound<'_, PyDict>> {
    dictionary(py, detached(py, || Ok(facts(&data)?))?)
}

fn dictionary(py: Python<'_>, facts: Facts) -> PyResult<Bound<'_, PyDict>> {
    let all = PyDict::new(py);
    for (name, fact) in facts {
        match fact {
            Fact::Text(text) => all.set_item(name, text),
            Fact::Policy(policy) => all.set_item(name, policy.to_string()),
            Fact::Number(number) => all.set_item(name, number),
            Fact::List(items) => all.set_item(name, items),
            Fact::Readers(sets) => {
                let sets = sets.into_iter().map(|it| dictionary(py, it));
                all.set_item(name, sets.collect::<PyResult<Vec<_>>>()?)
            }
        }?;
    }
    Ok(all)
}

/// Raises `Unsatisfied`, saying what is missing, unless the attributes would open a file under the policy.
#[pyfunction]
#[pyo3(signature = (policy, attributes, schema = None))]
pub(crate) fn check(
    py: Python<'_>,
    policy: &str,
    attributes: Terms,
    schema: Option<&str>,
) -> PyResult<()> {
    detached(py, || {
        text::check(policy, &attributes.attributes()?, schema)
    })
}

/// A policy that also requires `further`, and shuts out the keys with the `revoked` serials.
#[pyfunction]
#[pyo3(signature = (policy, further = None, revoked = Each(Vec::new())))]
pub(crate) fn narrow(
    py: Python<'_>,
    policy: &str,
    further: Option<&str>,
    revoked: Each<i64>,
) -> PyResult<String> {
    detached(py, || text::narrow(policy, further, &revoked.0))
}

/// Points out text that is valid, but probably does not say what was meant.
#[pyfunction]
#[pyo3(signature = (policy = None, attributes = Each(Vec::new()), universe = None))]
pub(crate) fn warnings(
    py: Python<'_>,
    policy: Option<&str>,
    attributes: Each<String>,
    universe: Option<&str>,
) -> PyResult<Vec<String>> {
    detached(py, || text::warnings(policy, &attributes.0, universe))
}

/// `name = value`, quoted so that neither can be read as anything else. Use it for text from outside.
#[pyfunction]
pub(crate) fn attribute(py: Python<'_>, name: &str, value: &str) -> PyResult<String> {
    attached(py, || text::attribute(name, value))
}
