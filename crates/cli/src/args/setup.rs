//! The arguments of `setup`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use neonpair_any::Scheme;

use super::{Protect, Warnings};

#[derive(Args)]
pub struct Setup {
    /// The directory to write public.key and master.key in; created if missing
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The encryption scheme
    #[arg(long, value_parser = schemes(), ignore_case = true, default_value_t)]
    pub scheme: Scheme,
    /// The pairing-friendly curve
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub curve: CurveName,
    /// For waters-small: a file of all the flags and text values that will be used
    #[arg(long, value_name = "FILE")]
    pub universe: Option<PathBuf>,
    /// For fe: a TOML file that gives each attribute's name and type
    #[arg(long, value_name = "FILE")]
    pub schema: Option<PathBuf>,
    /// Write the keys as text
    #[arg(long)]
    pub armor: bool,
    /// Replace an existing authority, whose master key is then lost
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub protect: Protect,
    /// Protect the master key with the passphrase in this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["passphrase", "recipient"])]
    pub passphrase_file: Option<PathBuf>,
    #[command(flatten)]
    pub warnings: Warnings,
}

fn schemes() -> impl TypedValueParser<Value = Scheme> {
    let values = Scheme::all().map(|it| PossibleValue::new(it.name()).help(it.description()));
    PossibleValuesParser::new(values)
        .try_map(|name| Scheme::named(&name.to_ascii_lowercase()).ok_or("no such scheme"))
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum CurveName {
    /// About 134 bits of security
    #[default]
    Bn462,
    /// Faster, with about 126 bits of security
    #[value(name = "bls12-381", aliases = ["bls12_381", "bls12381"])]
    Bls12_381,
    /// Fastest, but only about 100 bits of security today
    Bn254,
    /// Slower, with about 157 bits of security
    Bn638,
}

impl From<CurveName> for neonpair_any::CurveName {
    fn from(name: CurveName) -> Self {
        match name {
            CurveName::Bn462 => Self::Bn462,
            CurveName::Bls12_381 => Self::Bls12_381,
            CurveName::Bn254 => Self::Bn254,
            CurveName::Bn638 => Self::Bn638,
        }
    }
}
