//! The arguments of `roster` and `revoke`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use neonpair_roster::Take;

use super::{Unlock, Warnings};

#[derive(Args)]
pub struct Roster {
    /// The authority's master key; - is standard input
    #[arg(long, value_name = "FILE")]
    pub master: PathBuf,
    #[command(flatten)]
    pub unlock: Unlock,
    /// The directory for ID.key, issued.csv and revoked.txt; use the same one every time
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The heading of the column that tells people apart, and names their keys
    #[arg(long, value_name = "COLUMN")]
    pub id: String,
    /// A column that enters the keys, as text, set, flags, integer or date; repeat it for more
    #[arg(long, value_name = "COLUMN[=NAME]:TYPE", required = true)]
    pub take: Vec<Take>,
    /// Seal each key for the age or SSH public key in this column
    #[arg(long, value_name = "COLUMN")]
    pub recipient: Option<String>,
    /// Check everything and say what would be issued, but write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Write the keys as text
    #[arg(long)]
    pub armor: bool,
    /// Use no serial below this, to keep clear of keys that were issued in another way
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..))]
    pub first_serial: Option<i64>,
    #[command(flatten)]
    pub warnings: Warnings,
    /// The encoding of a file with no byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,
    /// The sheet to read, if several have the columns
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// How to read a date such as 03/04/2027
    #[arg(long, value_name = "ORDER")]
    pub date_order: Option<DateOrder>,
    /// The characters between the items of a set or of flags [default: ;]
    #[arg(long, value_name = "CHARACTERS")]
    pub list_separator: Option<String>,
    /// A CSV, TSV or xlsx file with a row for each person; - is standard input
    pub roster: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl From<DateOrder> for neonpair_roster::DateOrder {
    fn from(order: DateOrder) -> Self {
        match order {
            DateOrder::DayFirst => Self::DayFirst,
            DateOrder::MonthFirst => Self::MonthFirst,
        }
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true).multiple(true))]
pub struct Revoke {
    /// The directory that `roster` wrote
    #[arg(long, value_name = "DIR")]
    pub keys: PathBuf,
    /// The serial of one key; repeat it for more
    #[arg(long, value_name = "N", group = "which")]
    pub serial: Vec<i64>,
    /// A person, all of whose keys are revoked
    #[arg(value_name = "ID", group = "which")]
    pub ids: Vec<String>,
}
