//! What `roster` says: a line for each person on standard output, and a summary on standard error.

use neonpair_any::policy::scheme::escape;
use neonpair_roster::{Entry, Person, Plan, Reason, Record};

use super::directory::REVOKED;
use crate::failure::{Result, name_of};
use crate::{args, output, report};

const REASONS: [(Reason, &str); 4] = [
    (Reason::New, "new"),
    (Reason::Changed, "changed"),
    (Reason::Revoked, "reissued"),
    (Reason::Unfinished, "resumed"),
];

pub fn keys(issued: &[(&Person, Reason)], record: &Record) -> Result<()> {
    let mut lines = String::new();
    for (person, reason) in issued {
        let word = REASONS.iter().find(|it| it.0 == *reason);
        let word = word.map_or("issued", |it| it.1);
        let mut serials = record.keys_of(person.id()).rev().filter_map(Entry::serial);
        let serial = match (serials.next(), serials.next()) {
            (Some(new), Some(old)) if *reason == Reason::Revoked => {
                format!(", serial {new} replaces the revoked {old}")
            }
            (Some(new), Some(old)) => format!(", serial {new} replaces {old}"),
            (Some(new), None) => format!(", serial {new}"),
            (None, _) => String::new(),
        };
        lines += &format!(
            "{}: {word}{serial}: {}\n",
            shown(person.id()),
            person.attributes()
        );
    }
    output::print(lines.as_bytes())
}

/// Those who left, the counts, and what to do next.
pub fn outcome(args: &args::Roster, plan: &Plan, record: &Record) -> Result<()> {
    let left = plan.left.iter().map(|key| {
        let serial = key.serial().map(|it| format!(", serial {it}"));
        format!("{}: left{}\n", shown(key.id()), serial.unwrap_or_default())
    });
    output::print(String::from_iter(left).as_bytes())?;

    let count = |reason| plan.issue.iter().filter(|it| it.1 == reason).count();
    let counts = REASONS
        .map(|(reason, word)| (count(reason), word))
        .into_iter();
    let counts = counts.chain([
        (plan.unchanged.len(), "unchanged"),
        (plan.left.len(), "left"),
    ]);
    let counts = Vec::from_iter(
        counts
            .filter(|it| it.0 > 0)
            .map(|(n, word)| format!("{n} {word}")),
    );
    let verb = if args.dry_run { "would write" } else { "wrote" };
    let (keys, directory) = (counted(plan.issue.len(), "key"), name_of(&args.out));
    report(&format!(
        "{verb} {keys} to {directory}: {}",
        counts.join(", ")
    ));

    let replaces = |(person, reason): &&(&Person, Reason)| {
        let older = record.keys_of(person.id()).rev().nth(1);
        *reason != Reason::Revoked && older.and_then(Entry::serial).is_some()
    };
    let replaced = plan.issue.iter().filter(replaces).count();
    if replaced > 0 && !args.dry_run {
        let (keys, list) = (
            counted(replaced, "replaced key"),
            name_of(&args.out.join(REVOKED)),
        );
        report(&format!("added {keys} to {list}"));
    }
    let revocable = plan.left.iter().filter(|it| it.serial().is_some());
    let ids = Vec::from_iter(revocable.map(|it| quoted(shown(it.id()))));
    if !ids.is_empty() {
        report(&format!(
            "those who left keep their access until you run: neonpair revoke --keys {} {}",
            quoted(directory),
            ids.join(" "),
        ));
    }
    Ok(())
}

/// Joiners stay, since they are part of an ID that may have to be typed again.
pub fn shown(id: &str) -> String {
    let escaped = escape(id, usize::MAX);
    escaped
        .replace("\\u{200c}", "\u{200c}")
        .replace("\\u{200d}", "\u{200d}")
}

/// One word for a shell.
fn quoted(word: String) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_.@+/".contains(c))
    {
        return word;
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

pub fn counted(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
