//! The tree of a policy in normal form: negation at the leaves, every gate with two children or
//! more, and no `and` directly in an `and` or `or` directly in an `or`.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use crate::attributes::Attributes;
use crate::condition::{Condition, Test};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ROWS;
use crate::value::Kind;

/// A node of a policy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A condition.
    Leaf(Condition),
    /// At least `k` of the children.
    Gate {
        /// From 1 to the number of children.
        k: usize,
        /// Left to right.
        children: Vec<Node>,
    },
}

/// How a gate is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Or,
    And,
    Threshold,
}

impl Form {
    pub(crate) fn of(k: usize, n: usize) -> Self {
        match k {
            1 => Self::Or,
            _ if k == n => Self::And,
            _ => Self::Threshold,
        }
    }

    /// Whether a gate of this form prints parentheses under `parent`.
    pub(crate) fn is_parenthesised(self, parent: Option<Self>) -> bool {
        self == Self::Threshold || (self, parent) == (Self::Or, Some(Self::And))
    }

    /// Whether a gate of this form is merged into `parent`.
    pub(crate) fn merges_into(self, parent: Option<Self>) -> bool {
        self != Self::Threshold && parent == Some(self)
    }
}

impl Node {
    /// `k` of `parts`, in normal form. Fails unless 1 <= k <= n.
    pub(crate) fn gate(k: usize, parts: Vec<Self>) -> Result<Self> {
        let n = parts.len();
        if !(1..=n).contains(&k) {
            let message = match n {
                0 => "a policy needs at least one condition".into(),
                _ => format!("the threshold must be from 1 to {n}, the number of its parts"),
            };
            return Err(Error::new(ErrorKind::Threshold, message));
        }
        let parts = match <[Self; 1]>::try_from(parts) {
            Ok([only]) => return Ok(only),
            Err(parts) => parts,
        };
        let form = Form::of(k, n);
        let mut merged = Vec::with_capacity(n);
        for part in parts {
            match part {
                Self::Gate { k, children }
                    if Form::of(k, children.len()).merges_into(Some(form)) =>
                {
                    merged.extend(children);
                }
                other => merged.push(other),
            }
        }
        let k = if form == Form::And { merged.len() } else { k };
        Ok(Self::Gate {
            k,
            children: merged,
        })
    }

    /// NOT k-of-n is (n-k+1)-of-n over the negated children, which is again in normal form.
    pub(crate) fn negate(&mut self) {
        match self {
            Self::Leaf(condition) => condition.negate(),
            Self::Gate { k, children } => {
                *k = children.len() - *k + 1;
                children.iter_mut().for_each(Self::negate);
            }
        }
    }

    pub(crate) fn holds(&self, attributes: &Attributes) -> bool {
        match self {
            Self::Leaf(condition) => condition.holds(attributes),
            Self::Gate { k, children } => {
                children
                    .iter()
                    .filter(|child| child.holds(attributes))
                    .count()
                    >= *k
            }
        }
    }

    /// The children, if this is a gate of that form.
    pub(crate) fn joined_by(&self, form: Form) -> Option<&[Self]> {
        match self {
            Self::Gate { k, children } if Form::of(*k, children.len()) == form => Some(children),
            _ => None,
        }
    }

    /// The parts that a key must all meet.
    pub(crate) fn conjuncts(&self) -> &[Self] {
        let parts = self.joined_by(Form::And);
        parts.unwrap_or(core::slice::from_ref(self))
    }

    /// The leaves, left to right.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.descendants().filter_map(|node| match node {
            Self::Leaf(condition) => Some(condition),
            Self::Gate { .. } => None,
        })
    }

    /// This node and all below it, parents first, then left to right.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = alloc::vec![self];
        core::iter::from_fn(move || {
            let node = pending.pop()?;
            if let Self::Gate { children, .. } = node {
                pending.extend(children.iter().rev());
            }
            Some(node)
        })
    }

    /// The depth that the parser counts in the printed form.
    pub(crate) fn printed_depth(&self, parent: Option<Form>) -> usize {
        match self {
            Self::Leaf(leaf) => {
                usize::from(leaf.is_negated() && !matches!(leaf.test(), Test::OneOf(_)))
            }
            Self::Gate { k, children } => {
                let form = Form::of(*k, children.len());
                let below = children
                    .iter()
                    .map(|child| child.printed_depth(Some(form)))
                    .max();
                usize::from(form.is_parenthesised(parent)) + below.unwrap_or(0)
            }
        }
    }
}

/// The rules that span a whole policy, checked leaf by leaf so that a fault is found early.
pub(crate) struct Tally {
    kinds: BTreeMap<String, Kind>,
    rows: usize,
    max_rows: usize,
}

impl Tally {
    pub(crate) fn new(max_rows: usize) -> Self {
        Self {
            kinds: BTreeMap::new(),
            rows: 0,
            max_rows: max_rows.min(MAX_ROWS),
        }
    }

    pub(crate) fn admit(&mut self, condition: &Condition) -> Result<()> {
        let first = self
            .kinds
            .entry(condition.name().into())
            .or_insert(condition.kind());
        first.expect_same(condition.kind(), condition.name())?;
        let rows = condition.rows()?;
        self.expect_room(rows)?;
        self.rows += rows;
        Ok(())
    }

    pub(crate) fn admit_all(&mut self, node: &Node) -> Result<()> {
        node.conditions()
            .try_for_each(|condition| self.admit(condition))
    }

    /// Fails unless this many more rows fit.
    pub(crate) fn expect_room(&self, rows: usize) -> Result<()> {
        if rows > self.max_rows - self.rows {
            return Err(Error::too_many_rows(self.max_rows));
        }
        Ok(())
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }
}
