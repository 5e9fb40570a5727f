//! The arguments that protect secret keys, and unlock them.

use std::path::PathBuf;

use clap::Args;

use crate::protection::Secrets;

#[derive(Args)]
pub struct Unlock {
    /// Unlock a protected key with the passphrase in this file, not a prompt; - is standard input
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
    /// Open a sealed key with this age identity file or SSH private key; may be repeated
    #[arg(long, value_name = "FILE")]
    pub identity: Vec<PathBuf>,
    /// What those files hold, since a pipe can be read only once.
    #[arg(skip)]
    pub secrets: Secrets,
}

#[derive(Args)]
pub struct Protect {
    /// Ask for a passphrase, and protect the new secret key with it
    #[arg(long)]
    pub passphrase: bool,
    /// Seal the new secret key for this age or SSH public key; may be repeated
    #[arg(long, value_name = "PUBLIC_KEY", conflicts_with = "passphrase")]
    pub recipient: Vec<String>,
}
