//! The arguments of the subcommands that write a key.

use std::path::PathBuf;

use clap::Args;

use super::{AttributeSource, Protect, TermsSource, Unlock, Warnings};

#[derive(Args)]
pub struct Keygen {
    /// The authority's master key; - is standard input
    #[arg(long, value_name = "FILE")]
    pub master: PathBuf,
    #[command(flatten)]
    pub terms: TermsSource,
    /// One attribute an argument, such as doctor, dept=cardiology or level=5
    #[arg(value_name = "ATTRIBUTE", group = "TermsSource")]
    #[arg(conflicts_with_all = ["policy", "policy_file", "name"])]
    pub attributes: Vec<String>,
    #[command(flatten)]
    pub new: NewKey,
}

#[derive(Args)]
pub struct Delegate {
    /// A user key that holds all of the attributes; - is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    #[command(flatten)]
    pub attributes: AttributeSource,
    #[command(flatten)]
    pub new: NewKey,
}

#[derive(Args)]
pub struct PublicKey {
    /// Where to write the public key; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
    /// Write the key as text
    #[arg(long)]
    pub armor: bool,
    #[command(flatten)]
    pub unlock: Unlock,
    /// A master key or a user key; - is standard input
    pub key: PathBuf,
}

const PASSPHRASE_FILE: &str = "The passphrase that unlocks the key read; \
                               if that needs none, it protects the new key";

#[derive(Args)]
#[command(mut_arg("passphrase_file", |it| it.help(PASSPHRASE_FILE)))]
pub struct NewKey {
    /// Where to write the user key; - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
    /// Write the key as text
    #[arg(long)]
    pub armor: bool,
    #[command(flatten)]
    pub unlock: Unlock,
    #[command(flatten)]
    pub protect: Protect,
    /// Protect the new key with the passphrase in this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["passphrase", "recipient"])]
    pub new_passphrase_file: Option<PathBuf>,
    #[command(flatten)]
    pub warnings: Warnings,
}
