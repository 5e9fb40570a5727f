//! The command line.

mod files;
mod keys;
mod protection;
mod roster;
mod setup;
mod signatures;
mod terms;

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
pub use files::{Decrypt, Encrypt, Files, List, Range, Reading, Rewrap, Writing};
pub use keys::{Delegate, Keygen, NewKey, PublicKey};
pub use protection::*;
pub use roster::{Revoke, Roster};
pub use setup::Setup;
pub use signatures::{Sign, Verify};
pub use terms::{AttributeSource, PolicySource, TermsSource, Warnings};

/// Encrypt a file under a policy, so that only keys with matching attributes open it
#[derive(Parser)]
#[command(name = "neonpair", version, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_STATUS: &str = "\
Exit status:
  0  done
  1  I/O trouble, or a damaged, foreign, wrongly signed or wrong kind of file
  2  a bad argument, policy, attribute or schema
  3  the policy is not satisfied, or the file is for another name";

#[derive(Subcommand)]
pub enum Command {
    /// Create an authority: a public key and a master key
    Setup(Setup),
    /// Issue a user key for some attributes, a policy or a name
    Keygen(Keygen),
    /// Issue a key for each new or changed row of a spreadsheet
    Roster(Roster),
    /// Add keys from a roster to the list that later files shut out
    Revoke(Revoke),
    /// Derive a user key that holds some of another's attributes
    Delegate(Delegate),
    /// Recover the public key from a master key or a user key
    PublicKey(PublicKey),
    /// Encrypt a file, a folder, or each line of a stream
    Encrypt(Encrypt),
    /// Decrypt a file, a range of one, a folder, or each line of a stream
    Decrypt(Decrypt),
    /// Narrow or replace the policy of an encrypted file or folder, or change its authorities
    Rewrap(Rewrap),
    /// Show the authority and policy of each encrypted file, and whether a key satisfies it
    List(List),
    /// Make a detached signature on any file
    Sign(Sign),
    /// Check a detached signature, and name its signer
    Verify(Verify),
    /// Describe a key or an encrypted file, showing no secret
    Inspect(Inspect),
    /// Say whether some attributes satisfy a policy; needs no key
    Check(Check),
    /// Print a completion script for a shell
    Completions(Completions),
    /// Time every layer, from a field product to encryption, on this machine
    #[cfg(feature = "speed")]
    Speed(crate::speed::Speed),
}

#[derive(Args)]
pub struct Inspect {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub unlock: Unlock,
    /// A key or an encrypted file; - is standard input
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Check {
    /// Answer for an fe authority with this schema, not for Waters and FABEO
    #[arg(long, value_name = "FILE")]
    pub schema: Option<PathBuf>,
    #[command(flatten)]
    pub policy: PolicySource,
    #[command(flatten)]
    pub attributes: AttributeSource,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Args)]
pub struct Completions {
    /// The shell that will load the script
    pub shell: Shell,
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}
