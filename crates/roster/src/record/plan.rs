//! What a roster asks of a record.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::time::SystemTime;

use abe_policy::Attributes;
use abe_policy::scheme::show;
use jiff::Timestamp;

use super::{Entry, Record};
use crate::{Error, Person, Problem, Result, Roster, id};

/// How a roster differs from a record.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan<'a> {
    /// Who needs a key, in the roster's order.
    pub issue: Vec<(&'a Person, Reason)>,
    /// Whose key is still right.
    pub unchanged: Vec<&'a Person>,
    /// The latest keys of those who are not on the roster, unless they are revoked.
    pub left: Vec<Entry>,
}

/// Why a person needs a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The record does not have the ID.
    New,
    /// The latest key has other attributes.
    Changed,
    /// The latest key is revoked.
    Revoked,
    /// The latest key was reserved, and never completed. It keeps its serial.
    Unfinished,
}

impl Entry {
    pub(super) fn is_for(&self, person: &Person) -> bool {
        // Another version may have printed the same attributes otherwise.
        let parsed = || Attributes::from_file_contents(self.attributes.as_bytes());
        self.attributes == person.attributes().to_string()
            || parsed().as_ref() == Ok(person.attributes())
    }
}

impl Record {
    /// Compares a roster with the record. It fails for a new ID that could be taken for a recorded one.
    pub fn plan<'a>(&self, roster: &'a Roster) -> Result<Plan<'a>> {
        self.refuse_lookalikes(roster)?;
        let mut plan = Plan::default();
        for person in roster.people() {
            match self.reason(person) {
                Some(reason) => plan.issue.push((person, reason)),
                None => plan.unchanged.push(person),
            }
        }
        let present = BTreeSet::from_iter(roster.people().iter().map(Person::id));
        let absent = self
            .by_id
            .keys()
            .filter(|it| !present.contains(it.as_str()));
        let latest = absent.filter_map(|it| self.keys_of(it).next_back());
        plan.left
            .extend(latest.filter(|it| !self.is_revoked(it)).cloned());
        Ok(plan)
    }

    fn reason(&self, person: &Person) -> Option<Reason> {
        match self.keys_of(person.id()).next_back() {
            None => Some(Reason::New),
            Some(key) if self.is_revoked(key) => Some(Reason::Revoked),
            Some(key) if !key.is_for(person) => Some(Reason::Changed),
            Some(key) => (!key.is_complete()).then_some(Reason::Unfinished),
        }
    }

    fn refuse_lookalikes(&self, roster: &Roster) -> Result<()> {
        let known = BTreeMap::from_iter(self.by_id.keys().map(|it| (id::likeness(it), it)));
        let problems = roster.people().iter().filter_map(|person| {
            let other = known.get(&id::likeness(person.id()));
            let other = other.filter(|it| **it != person.id())?;
            let message = format!(
                "the ID {} differs from the recorded {} only in {}: \
                 write it as before, or give a new person another ID",
                show(person.id()),
                show(other),
                id::difference(person.id(), other),
            );
            Some(Problem::new(message).at(person.row(), &roster.id_column))
        });
        Error::unless_empty(problems.collect())
    }

    /// Enters the keys that `plan` calls for, and revokes those that they replace.
    ///
    /// Each gets the next of `serials` that is above all those recorded and is not revoked. Pass
    /// `None` if the scheme holds no serial. If there are too few, nothing changes.
    pub fn reserve(
        &mut self,
        plan: &Plan,
        serials: Option<RangeInclusive<i64>>,
        now: SystemTime,
    ) -> Result<()> {
        let now = Timestamp::try_from(now).map_err(|_| Error::new("the clock is out of range"))?;
        let people = plan.issue.iter().map(|it| it.0);
        let is_due = |it: &&Person| !matches!(self.reason(it), None | Some(Reason::Unfinished));
        let people = Vec::from_iter(people.filter(is_due));
        let fresh = serials.map(|it| self.fresh(it, people.len())).transpose()?;
        for (i, person) in people.into_iter().enumerate() {
            self.push(Entry {
                id: person.id().into(),
                serial: fresh.as_ref().map(|it| it[i]),
                attributes: person.attributes().to_string(),
                time: format!("{now:.0}"),
                digest: String::new(),
            });
        }
        Ok(())
    }

    fn fresh(&self, serials: RangeInclusive<i64>, needed: usize) -> Result<Vec<i64>> {
        let (first, last) = serials.into_inner();
        let highest = self.entries.iter().filter_map(Entry::serial).max();
        let unused = highest.map_or(first, |it| it.max(first))..=last;
        let unused = unused.filter(|&it| Some(it) != highest && !self.revoked.contains(it));
        let fresh = Vec::from_iter(unused.take(needed));
        if fresh.len() < needed {
            return Err(Error::new(format!(
                "the serials end at {last}, which leaves {} where {needed} are needed",
                fresh.len()
            )));
        }
        Ok(fresh)
    }
}
