//! Tests of the public interface, in one binary to keep the build short.

mod builder;
mod cases;
mod comparisons;
mod empty_sets;
mod field;
mod files;
mod language;
mod limits;
mod messages;
mod model;
mod narrowing;
mod properties;
mod sharing;
mod stored;
mod unicode;
mod warnings;

use neonpair_policy::scheme::Monotone;
use neonpair_policy::{Attributes, Error, Policy};

use crate::field::Scalar;

#[track_caller]
fn policy(text: &str) -> Policy {
    text.parse().unwrap()
}

#[track_caller]
fn error(text: &str) -> Error {
    text.parse::<Policy>().unwrap_err()
}

#[track_caller]
fn compile(text: &str) -> Monotone {
    Monotone::new(&policy(text)).unwrap()
}

#[track_caller]
fn key(list: &str) -> Attributes {
    if list.is_empty() {
        return Attributes::new();
    }
    Attributes::from_file_contents(list.as_bytes()).unwrap()
}

/// `item(0)`, `item(1)` and so on, with `separator` between them.
fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn assert_round_trips(policy: &Policy) {
    assert_eq!(policy.to_string().parse().as_ref(), Ok(policy), "{policy}");
    assert_eq!(
        Policy::from_bytes(&policy.to_bytes()).as_ref(),
        Ok(policy),
        "{policy}"
    );
}
