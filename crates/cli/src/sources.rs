//! Policies, attributes, names and schemas, from arguments and from files.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use abe_envelope::scheme::MAX_SIGNER_LEN;
use neonpair_any::internal::{MAX_IDENTITY_LEN, printable};
use neonpair_any::policy::{Error, Revoked, Warning, limits::MAX_ENCODED_LEN};
use neonpair_any::{Attributes, Holds, Policy, Schema, Scheme, Suite, Terms};
use unicode_normalization::is_nfc;

use crate::args::{AttributeSource, PolicySource, TermsSource, Warnings};
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::input::InUse;
use crate::{report, show};

type Parse<T> = fn(&[u8]) -> std::result::Result<T, Error>;

/// Whichever was given of a policy, a name and attributes, to which `more` are added.
pub fn terms(
    source: &TermsSource,
    more: &[String],
    rule: Warnings,
    in_use: &mut InUse,
) -> Result<Terms> {
    if let Some(name) = &source.name {
        identity(name, rule).map(Terms::Identity)
    } else if source.policy.is_some() || source.policy_file.is_some() {
        let source = PolicySource {
            policy: source.policy.clone(),
            policy_file: source.policy_file.clone(),
        };
        policy(&source, rule, in_use).map(Terms::Policy)
    } else {
        let source = AttributeSource {
            attributes: [&source.attribute, more].concat(),
            attributes_file: source.attributes_file.clone(),
        };
        attributes(&source, rule, in_use).map(Terms::Attributes)
    }
}

/// Terms of the kind that a scheme takes, from one argument. Attributes are a list, as in a file.
pub fn terms_in(text: &str, holds: Holds, rule: Warnings) -> Result<Terms> {
    match holds {
        Holds::Identity => identity(text, rule).map(Terms::Identity),
        Holds::Attributes => {
            let (attributes, warnings) =
                Attributes::from_file_contents_with_warnings(text.as_bytes())?;
            heed(&warnings, rule).map(|()| attributes.into())
        }
        _ => policy(&PolicySource::text(text), rule, &mut InUse::default()).map(Terms::Policy),
    }
}

/// Fails if the key would be one that signs, with a name that no signature can hold.
pub fn check_signer(suite: Suite, terms: &Terms) -> Result<()> {
    let signs = Scheme::named(suite.scheme()).is_some_and(Scheme::signs);
    if signs && matches!(terms, Terms::Identity(name) if name.len() > MAX_SIGNER_LEN) {
        let message = format!("a signer's name has at most {MAX_SIGNER_LEN} bytes");
        return Err(Failure::new(Status::Usage, message));
    }
    Ok(())
}

/// A name's bytes, which are never changed, once any warning about them has been heeded.
fn identity(name: &str, rule: Warnings) -> Result<Vec<u8>> {
    // An empty one most likely comes from a variable that a script did not set.
    if !(1..=MAX_IDENTITY_LEN).contains(&name.len()) {
        let message = format!("a name has from 1 to {MAX_IDENTITY_LEN} bytes");
        return Err(Failure::new(Status::Usage, message));
    }
    let fault = if printable(name.as_bytes()).is_none() {
        Some("has a control or invisible character")
    } else if name.trim() != name {
        Some("starts or ends with a space")
    } else {
        (!is_nfc(name)).then_some("is not in Unicode's usual form, NFC")
    };
    let shown = show::name(name.as_bytes());
    let warning = fault.map(|it| format!("the name {shown} {it}, and names are compared exactly"));
    heed(warning.as_slice(), rule).map(|()| name.into())
}

/// The policy, once any warnings about it have been heeded.
pub fn policy(source: &PolicySource, rule: Warnings, in_use: &mut InUse) -> Result<Policy> {
    let (policy, warnings) = match &source.policy_file {
        Some(path) => {
            let parse = Policy::from_file_contents_with_warnings;
            doubted_file("policy file", path, in_use, parse)?
        }
        None => as_text(Policy::parse_with_warnings(
            source.policy.as_deref().unwrap_or_default(),
        )?),
    };
    heed(&warnings, rule).map(|()| policy)
}

/// The attributes, once any warnings about them have been heeded.
pub fn attributes(
    source: &AttributeSource,
    rule: Warnings,
    in_use: &mut InUse,
) -> Result<Attributes> {
    let (mut attributes, mut warnings) =
        as_text(Attributes::parse_with_warnings(&source.attributes)?);
    if let Some(path) = &source.attributes_file {
        let (listed, more) = attributes_file(path, in_use)?;
        warnings.extend(more);
        for attribute in &listed {
            attributes.insert(attribute.clone())?;
        }
        for name in listed.empty_sets() {
            attributes.insert_empty_set(name)?;
        }
    }
    heed(&warnings, rule).map(|()| attributes)
}

/// A small universe, once any warnings about it have been heeded.
pub fn universe(path: &Path, rule: Warnings, in_use: &mut InUse) -> Result<Attributes> {
    let (universe, warnings) = attributes_file(path, in_use)?;
    heed(&warnings, rule).map(|()| universe)
}

/// Shows the warnings, and with `--strict` fails if there is one.
pub fn heed(warnings: &[impl Display], rule: Warnings) -> Result<()> {
    for warning in warnings {
        report(&format!("warning: {warning}"));
    }
    if rule.strict && !warnings.is_empty() {
        let message = "--strict makes warnings errors, so nothing was written";
        return Err(Failure::new(Status::Usage, message));
    }
    Ok(())
}

fn attributes_file(path: &Path, in_use: &mut InUse) -> Result<(Attributes, Vec<String>)> {
    let parse = Attributes::from_file_contents_with_warnings;
    doubted_file("attributes file", path, in_use, parse)
}

fn as_text<T>((read, warnings): (T, Vec<Warning>)) -> (T, Vec<String>) {
    (read, warnings.iter().map(Warning::to_string).collect())
}

/// What a file holds, and the warnings about it, each with the file's name.
fn doubted_file<T>(
    what: &'static str,
    path: &Path,
    in_use: &mut InUse,
    parse: Parse<(T, Vec<Warning>)>,
) -> Result<(T, Vec<String>)> {
    let (read, warnings) = parse_file(what, path, in_use, parse)?;
    let named = warnings.iter().map(|it| format!("{}: {it}", name_of(path)));
    Ok((read, named.collect()))
}

pub fn schema_file(path: &Path, in_use: &mut InUse) -> Result<Schema> {
    parse_file("schema file", path, in_use, Schema::from_file_contents)
}

pub fn revoked_file(path: &Path, in_use: &mut InUse) -> Result<Revoked> {
    parse_file(
        "list of revoked serials",
        path,
        in_use,
        Revoked::from_file_contents,
    )
}

fn parse_file<T>(
    what: &'static str,
    path: &Path,
    in_use: &mut InUse,
    parse: Parse<T>,
) -> Result<T> {
    let input = in_use.open(what, path)?;
    // One byte past the limit is enough for the parser to refuse.
    let mut contents = Vec::new();
    let mut limited = input.file.take(MAX_ENCODED_LEN as u64 + 1);
    limited.read_to_end(&mut contents).about(&input.name)?;
    // A syntax error quotes the text around it, which in a key would be secret.
    let stored = match neonpair_any::identify(&contents) {
        Ok((kind, _)) => Some(kind.to_string()),
        Err(neonpair_any::Error::LaterVersion { found, .. }) => {
            Some(format!("file of format version {found}"))
        }
        Err(_) => None,
    };
    if let Some(kind) = stored {
        let message = format!("this is a neonpair {kind}, but it was given as the {what}");
        return Err(Failure::new(Status::Usage, message)).about(&input.name);
    }
    crate::withhold::screen_file(&input.name, &contents);
    parse(&contents).about(&input.name)
}
