//! What an authority's keys can hold.

use std::ops::RangeInclusive;

use neonpair_any::internal::integer_range;
use neonpair_any::policy::scheme::expect_declared;
use neonpair_any::policy::{self, Revoked, Value};
use neonpair_any::{Attribute, Attributes, Definition, Holds, PublicKey, Schema, Suite, Terms};
use neonpair_roster::Type;

use crate::args;
use crate::failure::{Failure, Result, Status};

pub struct Scheme {
    pub authority: String,
    pub suite: Suite,
    pub definition: Option<Definition>,
    /// The serials that keys may have, or why they have none.
    pub serials: std::result::Result<RangeInclusive<i64>, String>,
}

impl Scheme {
    pub fn new(public: &PublicKey, args: &args::Roster) -> Result<Self> {
        let (suite, definition) = (public.suite(), public.definition());
        let name = suite.scheme();
        let is_one_text = matches!(&args.take[..], [it] if it.cell_type() == Type::Text);
        let refusal = |message| Err(Failure::new(Status::Usage, message));
        let serials = match (suite.key_holds(), &definition) {
            (Holds::Attributes, None) => Ok(1..=i64::MAX),
            (Holds::Attributes, Some(Definition::Schema(schema))) => declared_serials(schema)
                .ok_or_else(|| "the schema has no integer `serial`".to_owned()),
            (Holds::Attributes, Some(_)) => {
                Err(format!("{name} holds no integer, not even a serial"))
            }
            (Holds::Identity, _) if is_one_text => {
                Err(format!("a key of {name} holds a name and no serial"))
            }
            (Holds::Identity, _) => {
                return refusal(format!(
                    "a key of {name} holds only a name: give exactly one --take COLUMN:text"
                ));
            }
            _ => {
                return refusal(format!(
                    "a key of {name} holds a policy, not a roster's attributes or a serial: \
                     issue each with `keygen --policy`"
                ));
            }
        };
        let serials = serials.map(|all| match args.first_serial {
            Some(first) => first.max(*all.start())..=*all.end(),
            None => all,
        });
        Ok(Self {
            authority: public.fingerprint().to_string(),
            suite,
            definition,
            serials,
        })
    }
}

fn declared_serials(schema: &Schema) -> Option<RangeInclusive<i64>> {
    let (min, max) = integer_range(schema, Revoked::ATTRIBUTE)?.into_inner();
    Some(if max < 0 { min } else { min.max(0) }..=max)
}

/// Fails for attributes outside the universe or schema.
pub fn check(definition: &Definition, held: &Attributes) -> std::result::Result<(), policy::Error> {
    match definition {
        Definition::Universe(universe) => expect_declared(universe, held),
        Definition::Schema(schema) => schema.check_attributes(held),
        _ => Ok(()),
    }
}

/// Where a key holds a name, that is the one text that was taken.
pub fn terms(suite: Suite, attributes: Attributes) -> Terms {
    match attributes.iter().next().and_then(Attribute::value) {
        Some(Value::Text(name)) if suite.key_holds() == Holds::Identity => {
            Terms::Identity(name.clone().into())
        }
        _ => attributes.into(),
    }
}
