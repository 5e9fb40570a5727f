//! The arguments of the subcommands that turn one file into another.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use neonpair_any::internal::MAX_PUBLIC_POINTS;
use neonpair_any::policy::limits::MAX_ROWS;

use super::{TermsSource, Unlock, Warnings};
use crate::expected::ExpectedAuthority;

#[derive(Args)]
pub struct Encrypt {
    /// The authority's public key; - is standard input
    #[arg(long, value_name = "FILE")]
    pub public: PathBuf,
    /// Refuse a public key without this fingerprint: 64 digits, or at least the first 32
    #[arg(long, value_name = "HEX")]
    pub expect_authority: Option<ExpectedAuthority>,
    #[command(flatten)]
    pub terms: TermsSource,
    /// Write the encrypted file as text
    #[arg(long)]
    pub armor: bool,
    /// Write a capsule, and then each line of the input as one line of base64, as soon as it is read
    #[arg(long, conflicts_with = "armor")]
    pub lines: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Args)]
pub struct Decrypt {
    #[command(flatten)]
    pub reader: Reader,
    /// Read what `encrypt --lines` writes; a line that does not open is reported and skipped
    #[arg(long, conflicts_with_all = ["offset", "length"])]
    pub lines: bool,
    #[command(flatten)]
    pub range: Range,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
pub struct Range {
    /// Start at this byte of the plaintext, counting from 0; needs a binary file, not a pipe
    #[arg(long, value_name = "N")]
    pub offset: Option<u64>,
    /// Write at most this many bytes; needs a binary file, not a pipe
    #[arg(long, value_name = "N")]
    pub length: Option<u64>,
}

#[derive(Args)]
pub struct Rewrap {
    #[command(flatten)]
    pub reader: Reader,
    /// The new authority's public key; without it, the authority stays
    #[arg(long, value_name = "FILE")]
    pub public: Option<PathBuf>,
    /// Refuse to encrypt to an authority without this fingerprint: 64 digits, or at least the first 32
    #[arg(long, value_name = "HEX")]
    pub expect_authority: Option<ExpectedAuthority>,
    #[command(flatten)]
    pub terms: TermsSource,
    /// Write the encrypted file as text
    #[arg(long)]
    pub armor: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Args)]
pub struct Reader {
    /// A user key that opens the file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    /// Refuse a file whose policy or attributes have more rows than this
    #[arg(long, value_name = "N", default_value_t = MAX_ROWS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_ROWS as u64))]
    pub max_rows: usize,
    /// In `fe`, refuse a file whose rows use more points of the public key than this
    #[arg(long, value_name = "N", default_value_t = MAX_PUBLIC_POINTS)]
    pub max_points: usize,
    #[command(flatten)]
    pub unlock: Unlock,
}

#[derive(Args)]
pub struct Files {
    /// Associated data: not stored, and needed again to open the file
    #[arg(long, value_name = "TEXT")]
    aad: Option<OsString>,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
    /// The file to read; - is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
}

impl Files {
    pub fn aad(&self) -> &[u8] {
        self.aad.as_deref().unwrap_or_default().as_bytes()
    }
}
