//! What becomes of each set of readers in a file. None is dropped, or kept, without a word.

use abe_envelope::scheme::admits_alone;
use neonpair_any::policy::Revoked;
use neonpair_any::policy::scheme::{conditions, too_many_rows};
use neonpair_any::{Error, Summary, Terms};

use crate::failure::{Failure, Result, Status};
use crate::readers::{Authority, Narrowing, Readers, sets_of, terms_of};
use crate::show;

pub struct Plan<'a> {
    /// The key that opens the files.
    pub key: Summary,
    pub max_rows: usize,
    /// The authority that takes the place of the key's, and may be the same.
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
        self.key.authority != self.authority.fingerprint()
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
        change.notes.extend(self.doubt(old, &own).map(String::from));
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
        let is_ours = [self.key.authority, self.authority.fingerprint()].contains(&other.authority);
        let is_dropped = self.dropped.iter().any(|it| starts_with(other, it));
        if added.iter().any(|it| it.are(other)) {
            // They get a new capsule with the rest of `added`.
        } else if is_replaced || is_dropped || (is_ours && self.terms.is_some()) {
            // Any reader can add a set, and none may outlive the terms that shut that reader out.
            change.notes.push(note("dropped"));
        } else if is_ours {
            if other
                .policy
                .as_ref()
                .is_some_and(|it| it.rows() > self.max_rows)
            {
                return Err(Error::StoredPolicy(too_many_rows(self.max_rows)).into());
            }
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

    /// A warning about a policy that is kept, since nobody has looked at the result.
    fn doubt(&self, old: &Summary, own: &Readers) -> Option<&'static str> {
        let (None, Some(before), Terms::Policy(after)) = (&self.terms, &old.policy, &own.terms)
        else {
            return None;
        };
        if self.moves() {
            let has_serials = conditions(before).any(|it| it.name() == Revoked::ATTRIBUTE);
            has_serials.then_some("warning: its serials now stand for keys of the new authority")
        } else {
            let is_lost = !after.is_satisfied_by(self.key.attributes.as_ref()?);
            is_lost.then_some("warning: this key does not satisfy the new policy")
        }
    }

    /// Whether a file with the readers of `old` would be given exactly those of `new`.
    pub fn leads(&self, old: &Summary, new: &Summary) -> bool {
        // Where the key is shut out, as after an earlier run, its set would have been put first.
        let mut sets = Vec::from_iter(sets_of(old).cloned());
        let own = sets.iter().position(|it| admits_alone(it, &self.key));
        sets[0].also.clear();
        let mut unlocked = sets.remove(own.unwrap_or(0));
        unlocked.also = sets;
        self.change(&unlocked).is_ok_and(|change| {
            let found = || sets_of(new);
            let is_like =
                |a: &Summary, b: &Summary| (a.authority, terms_of(a)) == (b.authority, terms_of(b));
            change.sets.len() + change.kept.len() == found().count()
                && change.sets.iter().all(|set| found().any(|it| set.are(it)))
                && change
                    .kept
                    .iter()
                    .all(|set| found().any(|it| is_like(set, it)))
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
