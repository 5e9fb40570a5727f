//! A checked policy, and the ways to make one.

use alloc::vec::Vec;
use core::str::FromStr;

use crate::attribute::Attribute;
use crate::attributes::Attributes;
use crate::condition::{Comparison, Condition, Test};
use crate::error::{Error, Result};
use crate::limits::{MAX_DEPTH, MAX_ROWS, MAX_TEXT_LEN};
use crate::print::printed_len;
use crate::refusal::Refusal;
use crate::tree::{Node, Tally};
use crate::value::Value;
use crate::warning::{self, Warning};
use crate::{bytes, syntax};

/// Who may decrypt: conditions on attributes, joined by `and`, `or`, `not` and thresholds.
///
/// Parse one from text, convert an [`Attribute`], or build one with [`all`](Self::all) and its
/// siblings. Every policy prints as text that parses to an equal policy. Equality compares
/// structure, so `a and (b and c)` equals `a and b and c` but not `b and a and c`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Policy {
    pub(crate) root: Node,
    rows: usize,
}

impl Policy {
    /// Finishes a tree whose leaves `tally` has admitted, if its printed form can be read back.
    pub(crate) fn seal(root: Node, tally: &Tally) -> Result<Self> {
        if root.printed_depth(None) > MAX_DEPTH {
            return Err(Error::too_deep("the policy, in its printed form,"));
        }
        if printed_len(&root) > MAX_TEXT_LEN {
            return Err(Error::too_long("the policy, in its printed form,"));
        }
        Ok(Self {
            root,
            rows: tally.rows(),
        })
    }

    pub(crate) fn from_tree(root: Node) -> Result<Self> {
        let mut tally = Tally::new(MAX_ROWS);
        tally.admit_all(&root)?;
        Self::seal(root, &tally)
    }

    fn leaf(name: &str, test: Test) -> Result<Self> {
        Self::from_tree(Node::Leaf(Condition::new(name, test, false)?))
    }

    /// A gate over `parts`. With no `k`, all are needed.
    fn gate(k: Option<usize>, parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let mut tally = Tally::new(MAX_ROWS);
        let admit = |part: Self| tally.admit_all(&part.root).map(|()| part.root);
        let children = parts.into_iter().map(admit).collect::<Result<Vec<_>>>()?;
        Self::seal(Node::gate(k.unwrap_or(children.len()), children)?, &tally)
    }

    /// `name in (values)`.
    pub fn one_of(name: &str, values: impl IntoIterator<Item = impl Into<Value>>) -> Result<Self> {
        // One value past the limit is enough to be refused.
        let values = values
            .into_iter()
            .take(MAX_ROWS + 1)
            .map(Into::into)
            .collect();
        Self::leaf(name, Test::OneOf(values))
    }

    /// `name < bound` and the like, for an integer or a date.
    pub fn compare(name: &str, comparison: Comparison, bound: impl Into<Value>) -> Result<Self> {
        Self::leaf(name, Test::Compare(comparison, bound.into()))
    }

    /// `name between low and high`, with both ends included.
    pub fn between(name: &str, low: impl Into<Value>, high: impl Into<Value>) -> Result<Self> {
        Self::leaf(name, Test::Between(low.into(), high.into()))
    }

    /// The parts joined by `and`. An empty list is an error.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        Self::gate(None, parts)
    }

    /// The parts joined by `or`. An empty list is an error.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        Self::gate(Some(1), parts)
    }

    /// `k of (parts)`, for `k` from 1 to the number of parts.
    pub fn at_least(k: usize, parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        Self::gate(Some(k), parts)
    }

    /// `not (self)`. A key that lacks a name with a value fails its test, negated or not.
    pub fn negate(mut self) -> Result<Self> {
        self.root.negate();
        Self::from_tree(self.root)
    }

    /// Reads a policy file: UTF-8 or UTF-16, with `#` comments.
    pub fn from_file_contents(contents: &[u8]) -> Result<Self> {
        syntax::policy_file(contents)
    }

    /// As [`str::parse`], with warnings about text that probably does not say what was meant,
    /// such as `dept = R&D` or `a or b and c`. After twenty, a last one counts the rest.
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<Warning>)> {
        syntax::warned_policy(text)
    }

    /// As [`from_file_contents`](Self::from_file_contents), with the warnings of
    /// [`parse_with_warnings`](Self::parse_with_warnings) and those about comments.
    pub fn from_file_contents_with_warnings(contents: &[u8]) -> Result<(Self, Vec<Warning>)> {
        syntax::warned_policy_file(contents)
    }

    /// The canonical stored form. It fixes the tree, the order of the rows and their labels.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes::write_policy(self)
    }

    /// Reads the stored form. Only what [`to_bytes`](Self::to_bytes) writes is accepted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        bytes::read_policy(bytes, MAX_ROWS)
    }

    /// As [`from_bytes`](Self::from_bytes), stopping as soon as there are more than `max_rows`
    /// rows. This can lower [`MAX_ROWS`] but not raise it.
    pub fn from_bytes_with_max_rows(bytes: &[u8], max_rows: usize) -> Result<Self> {
        bytes::read_policy(bytes, max_rows)
    }

    /// The number of rows, which sets the size and cost of a ciphertext. A flag or a listed value
    /// is one row; a comparison is several.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Whether a key with these attributes meets the policy.
    ///
    /// This is the meaning of the language, whatever the scheme: `not suspended` holds for a key
    /// without that name, although a monotone scheme refuses to encrypt under it.
    pub fn is_satisfied_by(&self, attributes: &Attributes) -> bool {
        self.root.holds(attributes)
    }

    /// As [`is_satisfied_by`](Self::is_satisfied_by), with an account of what is missing.
    pub fn check(&self, attributes: &Attributes) -> core::result::Result<(), Refusal> {
        if self.is_satisfied_by(attributes) {
            Ok(())
        } else {
            Err(Refusal::new(self, attributes))
        }
    }

    /// Parts that are valid but probably not what the author meant, as in `dept = hr or legal`.
    ///
    /// Most slips show only in the text: see [`parse_with_warnings`](Self::parse_with_warnings).
    pub fn warnings(&self) -> Vec<Warning> {
        warning::find(&self.root)
    }

    /// Exclusions that these attributes pass only by their spelling, as `project = Merger`
    /// passes `project != merger`.
    pub fn warnings_for(&self, attributes: &Attributes) -> Vec<Warning> {
        warning::near_exclusions(&self.root, attributes)
    }
}

impl From<Attribute> for Policy {
    fn from(attribute: Attribute) -> Self {
        Self {
            root: Node::Leaf(attribute.into()),
            rows: 1,
        }
    }
}

impl FromStr for Policy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        syntax::policy(text)
    }
}
