//! Which columns enter a key, and as what.

use std::str::FromStr;

use abe_policy::scheme::show;
use abe_policy::{Attribute, Revoked};

use crate::id::fold;
use crate::{Error, Problem, Result};

/// How the cells of a column are read. An empty cell gives no attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// One text value.
    Text,
    /// A list of text values, or `()` for the empty set.
    Set,
    /// A list of flags.
    Flags,
    /// A whole number.
    Integer,
    /// A day.
    Date,
}

/// A column that enters the keys. It parses from `COLUMN[=NAME]:TYPE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Take {
    pub(crate) column: String,
    /// Flags have none.
    pub(crate) name: Option<String>,
    pub(crate) of: Type,
}

impl Take {
    /// The attribute is called `name`, or else `column`. Flags take no name, and `serial` is reserved.
    pub fn new(column: &str, name: Option<&str>, of: Type) -> Result<Self> {
        let column = column.trim();
        let name = match (of, name) {
            _ if column.is_empty() => return Err(Error::new("the column has no name")),
            (Type::Flags, None) => None,
            (Type::Flags, Some(_)) => {
                let message = "flags are named by their cells: leave out `=NAME`, or use `set`";
                return Err(Error::new(message));
            }
            (_, name) => {
                let flag = Attribute::flag(name.unwrap_or(column).trim());
                Some(flag.map_err(Problem::from)?.name().to_owned())
            }
        };
        if name.as_deref().map(fold).as_deref() == Some(Revoked::ATTRIBUTE) {
            let message = "`serial` is the number of the key: give the column another `=NAME`";
            return Err(Error::new(message));
        }
        let column = column.into();
        Ok(Self { column, name, of })
    }

    /// How its cells are read.
    pub fn cell_type(&self) -> Type {
        self.of
    }
}

impl FromStr for Take {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const TYPES: &str = "text, set, flags, integer or date";
        let Some((named, of)) = text.rsplit_once(':') else {
            let message = format!("write COLUMN:TYPE or COLUMN=NAME:TYPE, where TYPE is {TYPES}");
            return Err(Error::new(message));
        };
        let of = match of.trim().to_ascii_lowercase().as_str() {
            "text" => Type::Text,
            "set" => Type::Set,
            "flags" => Type::Flags,
            "integer" => Type::Integer,
            "date" => Type::Date,
            _ => {
                let message = format!("{} is not a type: write {TYPES}", show(of));
                return Err(Error::new(message));
            }
        };
        match named.rsplit_once('=') {
            Some((column, name)) => Self::new(column, Some(name), of),
            None => Self::new(named, None, of),
        }
    }
}
