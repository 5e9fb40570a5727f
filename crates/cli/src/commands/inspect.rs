//! `inspect`: what a key or an encrypted file says of itself.
//!
//! Names and values have passed the policy language's checks, which admit no control or
//! invisible character that could act on a terminal. An identity that has one is given in hexadecimal.

use neonpair_any::internal::{Fact, Facts, facts};
use neonpair_any::policy::scheme::Grouped;
use neonpair_any::{Error, Kind, identify};
use neonpair_protect::Protection;
use serde_json::{Value, json};

use crate::failure::{About, Result};
use crate::input::{InUse, Input};
use crate::output::print;
use crate::protection::{Unlocker, is_protected, warn_if_exposed};
use crate::recognise::explained;
use crate::{args, lines};

const INDENT: usize = 12;

pub fn inspect(args: &args::Inspect) -> Result<()> {
    let in_use = &mut InUse::default();
    let mut unlocker = Unlocker::new(&args.unlock, in_use)?;
    let mut input = Input::open(&args.file)?;
    in_use.check_unread(&input)?;
    let mut bytes = input.read_stored(is_enough)?;
    let mut protection = None;
    if is_protected(&bytes) {
        let (key, how) = unlocker.open(&input.name, &bytes)?;
        (bytes, protection) = (key, Some(protection_fact(how)));
        input.name += ", once unlocked";
    } else if let Some(capsule) = lines::first_capsule(&bytes) {
        bytes = capsule.into();
    } else if let Ok((kind, _)) = identify(&bytes) {
        warn_if_exposed(&input, kind);
    }
    let mut facts = explained(facts(&bytes), &bytes).about(&input.name)?;
    facts.extend(protection);
    let text = match args.json {
        true => format!("{}\n", object(facts)),
        false => table(facts),
    };
    print(text.as_bytes())
}

fn protection_fact(protection: Protection) -> (&'static str, Fact) {
    let text = match protection {
        Protection::Passphrase => "passphrase",
        _ => "recipients",
    };
    ("protection", Fact::Text(text.into()))
}

/// A key is read whole, and anything else only until it can be described or refused.
fn is_enough(start: &[u8]) -> bool {
    if lines::starts_with_capsule(start) {
        return start.contains(&b'\n');
    }
    let is_key = matches!(
        identify(start),
        Ok((Kind::PublicKey | Kind::MasterKey | Kind::UserKey, _))
    );
    !is_key
        && !is_protected(start)
        && !matches!(neonpair_any::inspect(start), Err(Error::Truncated))
}

pub fn object(facts: Facts) -> Value {
    Value::from_iter(facts.into_iter().map(|(name, fact)| (name, member(fact))))
}

fn table(facts: Facts) -> String {
    let line = |(name, fact)| {
        // A schema has several lines, and so have further readers.
        let value = plain(fact)
            .trim_end_matches('\n')
            .replace('\n', &format!("\n{:INDENT$}", ""));
        format!("{:INDENT$}{value}\n", format!("{name}: "))
    };
    facts.into_iter().map(line).collect()
}

fn member(fact: Fact) -> Value {
    match fact {
        Fact::Text(text) => json!(text),
        Fact::Policy(policy) => json!(policy.to_string()),
        Fact::Number(number) => json!(number),
        Fact::List(items) => json!(items),
        Fact::Readers(sets) => sets.into_iter().map(object).collect(),
    }
}

fn plain(fact: Fact) -> String {
    match fact {
        Fact::Text(text) => text,
        Fact::Policy(policy) => Grouped(&policy).to_string(),
        Fact::Number(number) => number.to_string(),
        Fact::List(items) => items.join(", "),
        Fact::Readers(sets) => sets.into_iter().map(table).collect(),
    }
}
