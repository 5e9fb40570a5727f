//! The arguments of `sign` and `verify`.

use std::path::PathBuf;

use clap::Args;

use super::Unlock;

#[derive(Args)]
pub struct Sign {
    /// A user key of the scheme cha-cheon; - is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Where to write the signature; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
    /// Write the signature as text
    #[arg(long)]
    pub armor: bool,
    /// The file to sign; - is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
}

#[derive(Args)]
pub struct Verify {
    /// The public key of the cha-cheon authority that issued the signer's key
    #[arg(long, value_name = "FILE", alias = "signed-by")]
    pub public: PathBuf,
    /// The signature that `sign` wrote
    #[arg(long, value_name = "FILE")]
    pub signature: PathBuf,
    /// Refuse every signer but this one
    #[arg(long, value_name = "NAME")]
    pub signer: Option<String>,
    /// The file that was signed; - is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
}
