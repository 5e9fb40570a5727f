//! Lists of revoked serial numbers.

use alloc::{collections::BTreeSet, format, vec::Vec};
use core::fmt;

use crate::condition::{Condition, Test};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ROWS;
use crate::text::{is_line_end, show};
use crate::tree::Node;
use crate::value::Value;
use crate::{Policy, syntax};

/// The serial numbers of keys that new ciphertexts must shut out. It holds nothing else, so it can be
/// published. It prints as its file: one number on each line, in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revoked(BTreeSet<i64>);

impl Revoked {
    /// The name of the integer attribute that numbers keys.
    pub const ATTRIBUTE: &str = "serial";

    /// Reads a list: UTF-8 or UTF-16, with one number on a line, and `#` comments. It may be empty.
    pub fn from_file_contents(contents: &[u8]) -> Result<Self> {
        let text = syntax::decode_file(contents)?;
        let (mut serials, mut start) = (BTreeSet::new(), 0);
        for line in text.split_inclusive(is_line_end) {
            let entry = line.split('#').next().unwrap_or_default().trim();
            if !entry.is_empty() {
                serials.insert(entry.parse().map_err(|_| {
                    let message = format!(
                        "{} is not a serial number: write one integer on each line",
                        show(entry)
                    );
                    let span = start..start + line.trim_end().len();
                    Error::new(ErrorKind::InvalidValue, message).at(&text, span)
                })?);
            }
            start += line.len();
        }
        Ok(Self(serials))
    }

    /// Adds a number, and says whether it is new.
    pub fn insert(&mut self, serial: i64) -> bool {
        self.0.insert(serial)
    }

    /// Whether the number is listed.
    pub fn contains(&self, serial: i64) -> bool {
        self.0.contains(&serial)
    }

    /// The numbers, in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().copied()
    }

    /// `policy and serial not in (...)`, which also refuses any key that has no serial. An empty list
    /// changes nothing.
    ///
    /// Numbers that `policy` already shuts out in this way join the list, so a policy has one such list
    /// however often it is narrowed. Where a list would pass its limit, its longest runs become
    /// `not (serial between ...)`.
    pub fn narrow(&self, policy: &Policy) -> Result<Policy> {
        if self.0.is_empty() {
            return Ok(policy.clone());
        }
        let mut runs = Vec::from_iter(self.iter().map(|serial| (serial, serial)));
        let mut parts = Vec::new();
        for part in policy.root.conjuncts() {
            match excluded(part) {
                Some(more) => runs.extend(more),
                None => parts.push(part.clone()),
            }
        }
        for test in tests(runs) {
            parts.push(Node::Leaf(Condition::new(Self::ATTRIBUTE, test, true)?));
        }
        Policy::from_tree(Node::gate(parts.len(), parts)?)
    }
}

/// The first and last of some consecutive numbers.
type Run = (i64, i64);

/// The serials that `part` shuts out, if that is all it does.
fn excluded(part: &Node) -> Option<Vec<Run>> {
    let Node::Leaf(condition) = part else {
        return None;
    };
    let integer = |value: &Value| match value {
        Value::Integer(n) => Some(*n),
        _ => None,
    };
    let run = |low, high| integer(low).zip(integer(high));
    match condition.test() {
        _ if condition.name() != Revoked::ATTRIBUTE || !condition.is_negated() => None,
        Test::OneOf(values) => values.iter().map(|it| run(it, it)).collect(),
        Test::Between(low, high) => run(low, high).map(|it| [it].into()),
        _ => None,
    }
}

/// Tests that between them hold exactly the numbers of `runs`, which may overlap.
fn tests(mut runs: Vec<Run>) -> Vec<Test> {
    runs.sort_unstable();
    runs.dedup_by(|next, run| {
        let joins = next.0 <= run.1.saturating_add(1);
        if joins {
            run.1 = run.1.max(next.1);
        }
        joins
    });
    let len = |&(low, high): &Run| u128::from(high.abs_diff(low)) + 1;
    runs.sort_by_key(len);
    let (mut listed, mut tests) = (Vec::new(), Vec::new());
    for run @ (low, high) in runs {
        if listed.len() as u128 + len(&run) <= MAX_ROWS as u128 {
            listed.extend((low..=high).map(Value::Integer));
        } else {
            tests.push(Test::Between(low.into(), high.into()));
        }
    }
    listed.sort_unstable();
    tests.extend((!listed.is_empty()).then_some(Test::OneOf(listed)));
    tests
}

impl FromIterator<i64> for Revoked {
    fn from_iter<I: IntoIterator<Item = i64>>(serials: I) -> Self {
        Self(serials.into_iter().collect())
    }
}

impl fmt::Display for Revoked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|serial| writeln!(f, "{serial}"))
    }
}
