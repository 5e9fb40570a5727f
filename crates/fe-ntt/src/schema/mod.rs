//! Typed attributes, and the categories that stand for them.

mod encode;
mod file;
mod keys;
mod print;
mod range;
mod rows;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;
use core::str::FromStr;

use abe_policy::scheme::{Kind, decode_file, error, kind_of, show};
use abe_policy::{Attributes, Error, ErrorKind, Policy, Refusal, Value};
use bn_pairing::Curve;

use self::range::Range;
use crate::language::{Language, Sealed};
use crate::program::{Held, Program};
use crate::shape::{Category, Shape};

/// The names that an authority's keys and policies can use, each with its type.
///
/// It is written in TOML, and prints as TOML that parses to an equal schema.
///
/// ```
/// let schema: fe_ntt::Schema = r#"
///     [attributes]
///     doctor  = { type = "flag" }
///     dept    = { type = "text", values = ["cardiology", "oncology", "hr"], uses = 3 }
///     project = { type = "set", max = 4, open = true }
///     level   = { type = "integer", min = 0, max = 15 }
///     hired   = { type = "date", min = 2000-01-01, max = 2099-12-31 }
/// "#.parse()?;
/// assert_eq!(schema.rows(&"doctor and dept != hr and level >= 4".parse()?)?, 4);
/// assert!(schema.rows(&"dept != HR".parse()?).is_err());
/// # Ok::<(), fe_ntt::policy::Error>(())
/// ```
///
/// - Every key gets every flag, as true or false. A key that lacks any other name fails its tests,
///   negated or not.
/// - `text` holds one value and `set` up to `max`. Negating either takes a list of the allowed
///   `values`, or `open = true`, because a misspelt value under `not` lets everyone in.
/// - `uses`, 2 unless given, is how often one policy can test the name. Each value of a list
///   counts, and `between` counts twice. Keys grow in proportion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    /// Each name's declaration, and the first of its categories.
    names: BTreeMap<String, (Declaration, usize)>,
    shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Declaration {
    of: Type,
    uses: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Type {
    Flag,
    Text(Vocabulary),
    /// With the most values that a key can hold.
    Set(Vocabulary, usize),
    Ordered(Range),
}

/// The values that text or a set can take.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Vocabulary {
    /// Any, but policies cannot negate them.
    Unstated,
    Open,
    Listed(BTreeSet<String>),
}

impl Declaration {
    /// One category, or for an integer or date one for each length of prefix, shortest first.
    fn categories(&self) -> impl Iterator<Item = Category> {
        let (count, dimension) = match &self.of {
            Type::Flag | Type::Text(_) => (1, 2),
            Type::Set(_, max) => (1, max + 1),
            Type::Ordered(range) => (range.width() as usize, 2),
        };
        let copies = self.uses;
        core::iter::repeat_n(Category { dimension, copies }, count)
    }

    fn kind(&self) -> Kind {
        match &self.of {
            Type::Flag => Kind::Flag,
            Type::Text(_) | Type::Set(..) => Kind::Text,
            Type::Ordered(range) => kind_of(&range.min),
        }
    }
}

impl Vocabulary {
    /// The text of a value of `name`, if it is allowed.
    fn admit<'a>(&self, name: &str, value: &'a Value) -> Result<&'a str, Error> {
        let hint = match (self, value) {
            (Self::Listed(all), Value::Text(text)) if !all.contains(text) => {
                suggestion(text, all.iter())
            }
            (_, Value::Text(text)) => return Ok(text),
            _ => String::new(),
        };
        let (value, name) = (show(&value.to_string()), show(name));
        Err(undeclared(format!(
            "{value} is not among the schema's values for {name}{hint}"
        )))
    }
}

fn undeclared(message: String) -> Error {
    error(ErrorKind::Undeclared, message)
}

/// The end of a message about a word that is not `known`: what was probably meant, or the choices.
fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a String> + Clone) -> String {
    const SHOWN: usize = 8;
    let folded = word.to_lowercase();
    if let Some(meant) = known.clone().find(|it| it.to_lowercase() == folded) {
        return format!(": letter case matters, so write {}", show(meant));
    }
    let more = known.clone().nth(SHOWN).map_or("", |_| " and others");
    let shown: Vec<_> = known.take(SHOWN).map(|it| show(it)).collect();
    format!(": it has {}{more}", shown.join(", "))
}

/// The values that a schema allows `name`, if it declares that as an integer.
pub fn integer_range(schema: &Schema, name: &str) -> Option<RangeInclusive<i64>> {
    match schema.names.get(name)?.0.of {
        Type::Ordered(Range {
            min: Value::Integer(min),
            max: Value::Integer(max),
        }) => Some(min..=max),
        _ => None,
    }
}

impl Schema {
    /// The stored form.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.to_string().into()
    }

    /// Accepts only what [`to_bytes`](Self::to_bytes) writes.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        text.parse().ok().filter(|it: &Self| it.to_string() == text)
    }

    /// Reads a schema file: TOML, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn from_file_contents(contents: &[u8]) -> Result<Self, Error> {
        decode_file(contents)?.parse()
    }

    /// The number of rows in a ciphertext under `policy`, which sets its size and cost. It fails
    /// if the schema does not allow the policy.
    pub fn rows(&self, policy: &Policy) -> Result<usize, Error> {
        self.lay_out(policy).map(|(sharing, _)| sharing.rows())
    }

    /// Fails unless a key can be issued for these attributes.
    pub fn check_attributes(&self, attributes: &Attributes) -> Result<(), Error> {
        self.holdings(attributes).map(drop)
    }

    /// The declaration of a name that is used as `kind`, and the first of its categories.
    fn find(&self, name: &str, kind: Kind) -> Result<(&Declaration, usize), Error> {
        let Some((declaration, first)) = self.names.get(name) else {
            let (shown, hint) = (show(name), suggestion(name, self.names.keys()));
            return Err(undeclared(format!("{shown} is not in the schema{hint}")));
        };
        let hint = match (declaration.kind(), kind) {
            (declared, used) if declared == used => return Ok((declaration, *first)),
            (Kind::Flag, _) => ": write the name alone, or leave it out",
            (_, Kind::Flag) => ": give it a value",
            (Kind::Text, _) => ": put the value in quotes",
            (Kind::Date, _) => ": write YYYY-MM-DD, without quotes",
            (Kind::Integer, _) => "",
        };
        let (name, declared) = (show(name), declaration.kind());
        Err(undeclared(format!(
            "{name} is {declared} in the schema, not {kind}{hint}"
        )))
    }
}

impl FromStr for Schema {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        file::parse(text)
    }
}

impl Sealed for Schema {}

impl<E: Curve> Language<E> for Schema {
    type Attributes = Attributes;
    type Policy = Policy;

    const SCHEME: &'static str = "fe";

    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn vectors(&self, attributes: &Attributes) -> Result<Held<E::Fr>, Error> {
        let holdings = self.holdings(attributes)?.into_iter();
        let vectors = holdings.map(|(t, holding)| (t, encode::key_vector::<E>(&holding)));
        Ok(vectors.collect())
    }

    fn compile(&self, policy: &Policy) -> Result<Program<E::Fr>, Error> {
        let (sharing, tests) = self.lay_out(policy)?;
        let rows = tests.iter().map(encode::row::<E>).collect();
        Program::new(&self.shape, sharing, rows)
    }

    fn explain(policy: &Policy, attributes: &Attributes) -> Option<Refusal> {
        policy.check(attributes).err()
    }

    fn write(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        Self::from_bytes(bytes)
    }

    fn write_attributes(attributes: &Attributes) -> Vec<u8> {
        attributes.to_bytes()
    }

    fn read_attributes(bytes: &[u8]) -> Result<Attributes, Error> {
        Attributes::from_bytes(bytes)
    }

    fn write_policy(policy: &Policy) -> Vec<u8> {
        policy.to_bytes()
    }

    fn read_policy(bytes: &[u8]) -> Result<Policy, Error> {
        Policy::from_bytes(bytes)
    }
}
