//! The operations whose arguments are all text, as both languages offer them.

use neonpair_any::internal::{self, Fact};
use neonpair_any::{
    Attribute, Attributes, CurveName, Definition, Error, Holds, Kind, MasterKey, Policy, Schema,
    Scheme, SysRng, Terms, identify,
};

use crate::failure::{Failure, Result};

pub(crate) fn curve(name: &str) -> Result<CurveName> {
    CurveName::named(name).ok_or_else(|| Failure::argument(format!("no curve is called {name:?}")))
}

pub(crate) fn setup(name: &str, on: &str, definition: Option<&str>) -> Result<MasterKey> {
    let refuse = |reason| Failure::argument(format!("the scheme {name:?} {reason}"));
    let scheme = Scheme::named(name).ok_or_else(|| refuse("does not exist"))?;
    if (scheme.key_holds(), scheme.ciphertext_holds()) != (Holds::Attributes, Holds::Policy) {
        return Err(Failure::beyond_reach(name));
    }
    let definition = match (scheme.needs(), definition) {
        (Some(kind), Some(text)) => Some(Definition::from_file_contents(kind, text.as_bytes())?),
        (None, Some(_)) => return Err(refuse("takes no universe or schema")),
        (_, None) => None,
    };
    let master = MasterKey::generate(scheme, curve(on)?, definition.as_ref(), &mut SysRng);
    Ok(master?)
}

/// A stored key, unless it is for signatures, which have types of their own.
pub(crate) fn for_encryption(stored: &[u8], kind: Kind) -> Result<&[u8]> {
    let (found, suite) = identify(stored)?;
    if found == kind && Scheme::named(suite.scheme()).is_some_and(Scheme::signs) {
        return Err(Error::Unsupported(suite).into());
    }
    Ok(stored)
}

pub(crate) fn policy(text: &str) -> Result<Terms> {
    Ok(Terms::Policy(text.parse()?))
}

pub(crate) fn check(policy: &str, attributes: &Attributes, schema: Option<&str>) -> Result<()> {
    let schema = schema.map(|toml| Schema::from_file_contents(toml.as_bytes()));
    let (policy, schema) = (policy.parse()?, schema.transpose()?);
    Ok(internal::check(&policy, attributes, schema.as_ref())?)
}

/// The warnings about each text that is given, and about the policy and attributes together.
pub(crate) fn warnings(
    policy: Option<&str>,
    attributes: &[impl AsRef<str>],
    universe: Option<&str>,
) -> Result<Vec<String>> {
    let (attributes, mut all) = Attributes::parse_with_warnings(attributes)?;
    if let Some(text) = policy {
        let (policy, warnings) = Policy::parse_with_warnings(text)?;
        all.extend(warnings);
        all.extend(policy.warnings_for(&attributes));
    }
    if let Some(list) = universe {
        all.extend(Attributes::from_file_contents_with_warnings(list.as_bytes())?.1);
    }
    Ok(all.iter().map(ToString::to_string).collect())
}

/// `name = value`, quoted so that neither can be read as anything else.
pub(crate) fn attribute(name: &str, value: &str) -> Result<String> {
    Ok(Attribute::new(name, value)?.to_string())
}

/// A member of a summary, as a list of strings.
pub(crate) fn values(fact: Fact) -> Vec<String> {
    match fact {
        Fact::Text(text) => vec![text],
        Fact::Policy(policy) => vec![policy.to_string()],
        Fact::Number(number) => vec![number.to_string()],
        Fact::List(items) => items,
        Fact::Readers(sets) => {
            let authorities = sets.into_iter().flatten().filter(|it| it.0 == "authority");
            authorities.flat_map(|it| values(it.1)).collect()
        }
    }
}
