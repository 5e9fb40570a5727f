//! What a key or an encrypted file says of itself.

use crate::policy::scheme::{EmptySet, escape};
use crate::{
    Attributes, Definition, Kind, MasterKey, Needs, Policy, PublicKey, Result, Scheme, Summary,
    SysRng, UserKey, inspect,
};

/// One thing known of a stored object.
#[derive(Clone, Debug)]
pub enum Fact {
    /// A name, an identity or a schema.
    Text(String),
    /// A policy.
    Policy(Policy),
    /// A count.
    Number(usize),
    /// Attributes, each as `Attributes::parse` takes it.
    List(Vec<String>),
    /// What is known of each further set of a file's readers.
    Readers(Vec<Facts>),
}

/// Facts by their names.
pub type Facts = Vec<(&'static str, Fact)>;

/// Describes a stored object, by the names that `neonpair inspect` prints.
///
/// A key is checked in full, and a secret one against the public key in it. Of an encrypted file the
/// start is enough, and nothing is authenticated.
pub fn facts(stored: &[u8]) -> Result<Facts> {
    let summary = inspect(stored)?;
    let mut facts = vec![("kind", text(summary.kind))];
    facts.extend(readers_facts(&summary));
    if summary.signed {
        facts.push(("signature", text("enclosed")));
    }
    if !summary.also.is_empty() {
        let each = summary.also.iter().map(readers_facts);
        facts.push(("also", Fact::Readers(each.collect())));
    }
    match summary.kind {
        Kind::PublicKey => match PublicKey::from_bytes(stored)?.definition() {
            Some(Definition::Universe(universe)) => facts.push(("universe", list(&universe))),
            Some(Definition::Schema(schema)) => facts.push(("schema", text(schema))),
            None => {}
        },
        Kind::MasterKey => MasterKey::from_bytes(stored)?.check(&mut SysRng)?,
        Kind::UserKey => UserKey::from_bytes(stored)?.check(&mut SysRng)?,
        _ => {}
    }
    Ok(facts)
}

/// The authority and the terms of one set of readers, or of a key.
pub fn readers_facts(summary: &Summary) -> Facts {
    let mut facts = vec![
        ("scheme", text(summary.suite.scheme())),
        ("curve", text(summary.suite.curve())),
        ("authority", text(summary.authority)),
    ];
    if let Some(policy) = &summary.policy {
        facts.push(("policy", Fact::Policy(policy.clone())));
        // Where there is a schema, the rows depend on it, and the file does not hold it.
        if Scheme::named(summary.suite.scheme()).and_then(Scheme::needs) != Some(Needs::Schema) {
            facts.push(("rows", Fact::Number(policy.rows())));
        }
    }
    facts.extend(
        summary
            .attributes
            .as_ref()
            .map(|it| ("attributes", list(it))),
    );
    facts.extend(summary.identity.as_deref().map(identity));
    facts
}

/// The identity as text, if it is UTF-8 with no control or invisible character.
pub fn printable(identity: &[u8]) -> Option<&str> {
    let text = str::from_utf8(identity).ok()?;
    (escape(text, usize::MAX) == text).then_some(text)
}

/// Either form is exact, and neither can act on a terminal or end a C string.
fn identity(bytes: &[u8]) -> (&'static str, Fact) {
    match printable(bytes) {
        Some(name) => ("identity", text(name)),
        None => {
            let digits = bytes.iter().map(|byte| format!("{byte:02x}"));
            ("identity_hex", Fact::Text(digits.collect()))
        }
    }
}

fn text(value: impl ToString) -> Fact {
    Fact::Text(value.to_string())
}

fn list(attributes: &Attributes) -> Fact {
    let held = attributes.iter().map(ToString::to_string);
    let empty = attributes.empty_sets().map(|it| EmptySet(it).to_string());
    Fact::List(held.chain(empty).collect())
}
