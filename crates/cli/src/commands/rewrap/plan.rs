//! What becomes of each set of readers in a file. None is dropped, or kept, without a word.

use neonpair_any::{Fingerprint, Summary, Terms};

use crate::failure::{Failure, Result, Status};
use crate::readers::{Authority, Narrowing, Readers, sets_of, terms_of};
use crate::show;

pub struct Plan<'a> {
    /// The authority of the key that opens the files, and what that key holds.
    pub old: Fingerprint,
    pub key_terms: Terms,
    /// The authority that takes its place, which may be the same.
    pub authority: &'a Authority,
    /// Without them, each file keeps its own.
    pub terms: Option<Terms>,
    pub narrowing: Narrowing,
    pub partners: &'a [(Authority, Terms)],
    /// The starts of fingerprints.
    pub dropped: Vec<String>,
    pub fresh: bool,
}

pub struct Change<'a, 's> {
    /// The sets of readers that get new capsules. There is at least one.
    pub sets: Vec<Readers<'a>>,
    /// Those whose capsules are copied.
    pub kept: Vec<&'s Summary>,
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    /// Whether files go to another authority.
    pub fn moves(&self) -> bool {
        self.old != self.authority.fingerprint()
    }

    /// The change to a file, whose first set of readers in `old` is the key's.
    pub fn change<'s>(&self, old: &'s Summary) -> Result<Change<'a, 's>> {
        let own = self.carried(old, self.terms.as_ref())?;
        // New terms replace the old ones whole, and a condition left out is easily missed.
        let notes =
            [("old", terms_of(old)), ("new", Some(own.terms.clone()))].map(|(age, terms)| {
                let (word, text) = show::some_terms(terms.as_ref());
                format!("{age} {word}: {text}")
            });
        let mut change = Change {
            notes: notes.into(),
            kept: Vec::new(),
            sets: Vec::new(),
        };
        change.notes.extend(self.lockout(&own).map(String::from));
        change.sets.push(own);
        let mut added = Vec::new();
        for (partner, terms) in self.partners {
            self.narrowing
                .apply(partner, terms.clone())?
                .join(&mut added);
        }
        for other in &old.also {
            self.settle(other, &added, &mut change)?;
        }
        for readers in added {
            let is_new = !old.also.iter().any(|it| readers.are(it));
            change.note(if is_new { "added" } else { "kept" }, &readers);
            readers.join(&mut change.sets);
        }
        for digits in &self.dropped {
            if !old.also.iter().any(|it| starts_with(it, digits)) {
                let note = format!("warning: no further readers of authority {digits:.16} to drop");
                change.notes.push(note);
            }
        }
        Ok(change)
    }

    /// Decides on a set of readers other than the key's.
    fn settle<'s>(
        &self,
        other: &'s Summary,
        added: &[Readers<'a>],
        change: &mut Change<'a, 's>,
    ) -> Result<()> {
        let note = |word| show::readers(word, other.authority, terms_of(other).as_ref());
        // One policy can say all that an authority needs, but names and attributes add up.
        let is_replaced = other.policy.is_some()
            && (added.iter()).any(|it| it.authority.fingerprint() == other.authority);
        if added.iter().any(|it| it.are(other)) {
            // They get a new capsule with the rest of `added`.
        } else if is_replaced || self.dropped.iter().any(|it| starts_with(other, it)) {
            change.notes.push(note("dropped"));
        } else if [self.old, self.authority.fingerprint()].contains(&other.authority) {
            // Left as they are, these would escape the narrowing or the move.
            let readers = self.carried(other, None)?;
            change.note("kept", &readers);
            readers.join(&mut change.sets);
        } else if self.fresh {
            let message = format!(
                "--fresh cannot keep the readers of authority {0:.16} without its public key; \
                 give --also PUBLIC POLICY, or --drop {0:.16}",
                other.authority
            );
            return Err(Failure::new(Status::Usage, message));
        } else {
            change.notes.push(note("kept"));
            change.kept.push(other);
        }
        Ok(())
    }

    /// A set of readers under the new authority, with these terms or its own.
    fn carried(&self, old: &Summary, terms: Option<&Terms>) -> Result<Readers<'a>> {
        let message = "its policy cannot be read, and so cannot be kept";
        let terms = terms.cloned().or_else(|| terms_of(old));
        let terms = terms.ok_or_else(|| Failure::new(Status::Trouble, message))?;
        self.narrowing.apply(self.authority, terms)
    }

    /// A warning if the key is shutting itself out without having named a policy, as when it has no serial.
    fn lockout(&self, own: &Readers) -> Option<&'static str> {
        let (Terms::Policy(policy), Terms::Attributes(held)) = (&own.terms, &self.key_terms) else {
            return None;
        };
        let is_lost = self.terms.is_none() && !self.moves() && !policy.is_satisfied_by(held);
        is_lost.then_some("warning: this key does not satisfy the new policy")
    }

    /// Whether a file already has exactly the readers that it would be given.
    pub fn leaves_alone(&self, found: &Summary) -> bool {
        self.change(found).is_ok_and(|change| {
            change.sets[0].are(found)
                && change.sets.len() + change.kept.len() == 1 + found.also.len()
                && (change.sets.iter()).all(|set| sets_of(found).any(|it| set.are(it)))
        })
    }
}

impl Change<'_, '_> {
    fn note(&mut self, word: &str, Readers { authority, terms }: &Readers) {
        let note = show::readers(word, authority.fingerprint(), Some(terms));
        self.notes.push(note);
    }
}

fn starts_with(set: &Summary, digits: &str) -> bool {
    set.authority.to_string().starts_with(digits)
}
