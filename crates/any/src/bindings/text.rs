//! The operations whose arguments are all text, as every language offers them.

use crate::internal::{self, Fact};
use crate::{
    Attribute, Attributes, CurveName, Definition, Error, Holds, Kind, MasterKey, Policy, Schema,
    Scheme, SysRng, Terms, identify,
};

use super::{Failure, Result};
use crate::policy::Revoked;

/// The curve of an authority.
pub fn curve(name: &str) -> Result<CurveName> {
    CurveName::named(name).ok_or_else(|| Failure::argument(format!("no curve is called {name:?}")))
}

/// A new authority, with its universe or schema if its scheme needs one.
pub fn setup(name: &str, on: &str, definition: Option<&str>) -> Result<MasterKey> {
    let refuse = |reason| Failure::argument(format!("the scheme {name:?} {reason}"));
    let scheme = Scheme::named(name).ok_or_else(|| refuse("does not exist"))?;
    let definition = match (scheme.needs(), definition) {
        (Some(kind), Some(text)) => Some(Definition::from_file_contents(kind, text.as_bytes())?),
        (None, Some(_)) => return Err(refuse("takes no universe or schema")),
        (_, None) => None,
    };
    let master = MasterKey::generate(scheme, curve(on)?, definition.as_ref(), &mut SysRng);
    Ok(master?)
}

/// A stored key, unless it is for signatures, which have types of their own.
pub fn for_encryption(stored: &[u8], kind: Kind) -> Result<&[u8]> {
    let (found, suite) = identify(stored)?;
    if found == kind && Scheme::named(suite.scheme()).is_some_and(Scheme::signs) {
        return Err(Error::Unsupported(suite).into());
    }
    Ok(stored)
}

/// A policy, as terms.
pub fn policy(text: &str) -> Result<Terms> {
    Ok(Terms::Policy(text.parse()?))
}

/// Terms of the kind that a key takes, for its keys or its files: a policy, attributes as a list with commas,
/// or an identity, which may be any bytes.
pub fn terms(holds: Holds, text: &[u8]) -> Result<Terms> {
    match holds {
        Holds::Identity => Ok(Terms::Identity(text.into())),
        Holds::Attributes => Ok(Attributes::from_file_contents(text)?.into()),
        _ => {
            policy(str::from_utf8(text).map_err(|_| Failure::argument("the policy is not UTF-8"))?)
        }
    }
}

/// A policy narrowed by any further one, and by a list of revoked serials.
pub fn narrow(policy: &str, further: Option<&str>, revoked: &[i64]) -> Result<String> {
    let mut policy: Policy = policy.parse()?;
    if let Some(further) = further {
        policy = policy.narrow(&further.parse()?)?;
    }
    Ok(Revoked::from_iter(revoked.iter().copied())
        .narrow(&policy)?
        .to_string())
}

/// Fails unless the attributes would open a file under the policy.
pub fn check(policy: &str, attributes: &Attributes, schema: Option<&str>) -> Result<()> {
    let schema = schema.map(|toml| Schema::from_file_contents(toml.as_bytes()));
    let (policy, schema) = (policy.parse()?, schema.transpose()?);
    Ok(internal::check(&policy, attributes, schema.as_ref())?)
}

/// The warnings about each text that is given, and about the policy and attributes together.
pub fn warnings(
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
pub fn attribute(name: &str, value: &str) -> Result<String> {
    Ok(Attribute::new(name, value)?.to_string())
}

/// A member of a summary, as a list of strings.
pub fn values(fact: Fact) -> Vec<String> {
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
