//! Adding conditions to a policy, without keeping any that the others make needless.

use alloc::vec::Vec;

use crate::Policy;
use crate::condition::Condition;
use crate::error::Result;
use crate::tree::{Form, Node};

/// The most work that one call spends on finding needless parts, in nodes and intervals compared.
const EFFORT: usize = 1 << 22;

impl Policy {
    /// `self and further`. A part of either that visibly follows from a part of the other is left out, so
    /// narrowing twice changes nothing more, and `epoch >= 3` takes the place of `epoch >= 2`.
    pub fn narrow(&self, further: &Self) -> Result<Self> {
        let search = &mut Search { effort: EFFORT };
        let mut parts = Vec::from_iter(self.root.conjuncts());
        for new in further.root.conjuncts() {
            if !parts.contains(&new) && !parts.iter().any(|old| search.implies(old, new)) {
                parts.retain(|old| !search.implies(new, old));
                parts.push(new);
            }
        }
        let parts = Vec::from_iter(parts.into_iter().cloned());
        Self::from_tree(Node::gate(parts.len(), parts)?)
    }
}

struct Search {
    effort: usize,
}

impl Search {
    fn afford(&mut self, cost: usize) -> bool {
        self.effort = self.effort.saturating_sub(cost);
        self.effort > 0
    }

    /// True only if every key that meets `a` meets `b`. False proves nothing.
    fn implies(&mut self, a: &Node, b: &Node) -> bool {
        if !self.afford(1) {
            return false;
        }
        if let (Node::Leaf(a), Node::Leaf(b)) = (a, b) {
            return a == b || self.is_within(a, b);
        }
        if let Some(parts) = b.joined_by(Form::And) {
            return parts.iter().all(|b| self.implies(a, b));
        }
        if let Some(parts) = a.joined_by(Form::Or) {
            return parts.iter().all(|a| self.implies(a, b));
        }
        let [all_of, any_of] =
            [a.joined_by(Form::And), b.joined_by(Form::Or)].map(Option::unwrap_or_default);
        a == b
            || all_of.iter().any(|a| self.implies(a, b))
            || any_of.iter().any(|b| self.implies(a, b))
    }

    /// Whether both test one integer or date, and `b` admits every value that `a` does.
    fn is_within(&mut self, a: &Condition, b: &Condition) -> bool {
        if (a.name(), a.kind()) != (b.name(), b.kind()) {
            return false;
        }
        let (inner, outer) = (a.intervals(), b.intervals());
        let covered = |&(low, high): &_| outer.iter().any(|it| it.0 <= low && high <= it.1);
        !inner.is_empty() && self.afford(inner.len() * outer.len()) && inner.iter().all(covered)
    }
}
