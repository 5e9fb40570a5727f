//! Policies, attributes and names as messages show them. Nothing in them can act on a terminal.

use neonpair_any::policy::scheme::{EmptySet, Grouped, Kind, escape, kind_of};
use neonpair_any::{Attributes, Fingerprint, Terms};

/// A word for the kind of terms, and their text.
pub fn terms(terms: &Terms) -> (&'static str, String) {
    match terms {
        Terms::Policy(policy) => ("policy", Grouped(policy).to_string()),
        Terms::Attributes(attributes) => ("attributes", attributes.to_string()),
        Terms::Identity(identity) => ("name", name(identity)),
        other => ("terms", other.holds().to_string()),
    }
}

/// As [`terms`], for a file's, which may be of a scheme that this release cannot read.
pub fn some_terms(found: Option<&Terms>) -> (&'static str, String) {
    found.map_or_else(|| ("terms", "(unreadable)".into()), terms)
}

/// What was done with a set of readers.
pub fn readers(done: &str, authority: Fingerprint, terms: Option<&Terms>) -> String {
    let (word, text) = some_terms(terms);
    format!("{done} authority {authority:.16}, with the {word} {text}")
}

pub fn signed_by(identity: &[u8]) -> String {
    format!("signed by {}", name(identity))
}

/// What a new key holds.
pub fn issued(held: &Terms) -> String {
    if let Terms::Attributes(attributes) = held {
        return with_kinds(attributes);
    }
    let (word, text) = terms(held);
    format!("a key for the {word} {text}")
}

/// An identity, in quotes that show where it ends.
pub fn name(identity: &[u8]) -> String {
    let text = String::from_utf8_lossy(identity).replace('\t', "\\t");
    format!("`{}`", escape(&text, usize::MAX))
}

/// The attributes as they were understood, as in `doctor (flag), level = 7 (integer)`.
fn with_kinds(attributes: &Attributes) -> String {
    let held = attributes.iter().map(|attribute| {
        let kind = match attribute.value().map_or(Kind::Flag, kind_of) {
            Kind::Flag => "flag",
            Kind::Text => "text",
            Kind::Integer => "integer",
            Kind::Date => "date",
        };
        format!("{attribute} ({kind})")
    });
    let empty = attributes.empty_sets();
    let empty = empty.map(|name| format!("{} (empty set)", EmptySet(name)));
    Vec::from_iter(held.chain(empty)).join(", ")
}
