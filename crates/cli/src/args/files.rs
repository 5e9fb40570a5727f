//! The arguments of the subcommands that turn one file into another.

use std::ffi::OsString;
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
    #[command(flatten)]
    pub writing: Writing,
    /// Write a capsule, and then each line of the input as one line of base64, as soon as it is read
    #[arg(long, conflicts_with_all = ["armor", "also", "sign", "recursive"])]
    pub lines: bool,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub unlock: Unlock,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Args)]
pub struct Decrypt {
    /// A user key that opens the file; - is standard input. Repeat it to try several
    #[arg(long, value_name = "FILE", required = true)]
    pub key: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// Read what `encrypt --lines` writes; a line that does not open is reported and skipped
    #[arg(long, conflicts_with_all = ["offset", "length", "signed_by", "recursive"])]
    pub lines: bool,
    #[command(flatten)]
    pub range: Range,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Args)]
#[group(conflicts_with_all = ["signed_by", "recursive"])]
pub struct Range {
    /// Start at this byte of the plaintext, counting from 0; needs a binary file, not a pipe
    #[arg(long, value_name = "N")]
    pub offset: Option<u64>,
    /// Write at most this many bytes; needs a binary file, not a pipe
    #[arg(long, value_name = "N")]
    pub length: Option<u64>,
}

#[derive(Args)]
#[command(mut_group("TermsSource", |group| group.required(false)))]
#[command(mut_arg("resume", |resume| resume.conflicts_with("signed_by")))]
#[command(mut_arg("sign", |sign| sign.requires("fresh")))]
pub struct Rewrap {
    /// A user key that opens the file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    /// The new authority's public key; without it, the authority stays
    #[arg(long, value_name = "FILE")]
    pub public: Option<PathBuf>,
    /// Refuse to encrypt to an authority without this fingerprint: 64 digits, or at least the first 32
    #[arg(long, value_name = "HEX")]
    pub expect_authority: Option<ExpectedAuthority>,
    #[command(flatten)]
    pub terms: TermsSource,
    /// Narrow the policy, which without --policy is each file's own, by this further one
    #[arg(long, value_name = "TEXT")]
    pub and: Vec<String>,
    /// Drop another authority's readers: give its public key, or 16 digits or more of its fingerprint
    #[arg(long, value_name = "PUBLIC")]
    pub drop: Vec<PathBuf>,
    /// Encrypt the contents again, so that no old copy of the header opens the result
    #[arg(long)]
    pub fresh: bool,
    /// Let --fresh drop a file's signature, which it cannot keep
    #[arg(long, requires = "fresh", conflicts_with = "sign")]
    pub drop_signature: bool,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub warnings: Warnings,
}

#[derive(Args)]
pub struct Writing {
    /// A list of serial numbers, such as `revoke` writes; adds `serial not in (...)` to the policy
    #[arg(long, value_name = "FILE")]
    pub revoked: Option<PathBuf>,
    /// Let another authority's readers open the file too: its public key, and then a policy, or the
    /// attributes or name that its scheme takes. Repeat it for more
    #[arg(long, num_args = 2, value_names = ["PUBLIC", "POLICY"])]
    pub also: Vec<OsString>,
    /// Sign the contents, inside the encryption, with this cha-cheon key
    #[arg(long, value_name = "KEY")]
    pub sign: Option<PathBuf>,
    /// Write the encrypted file as text
    #[arg(long)]
    pub armor: bool,
    /// Give each file of a folder a capsule of its own: slower, but nothing shows that they are one batch
    #[arg(long, requires = "recursive")]
    pub separate_capsules: bool,
}

#[derive(Args)]
pub struct Reading {
    /// Refuse a file whose policy or attributes have more rows than this
    #[arg(long, value_name = "N", default_value_t = MAX_ROWS)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_ROWS as u64))]
    pub max_rows: usize,
    /// In `fe`, refuse a file whose rows use more points of the public key than this
    #[arg(long, value_name = "N", default_value_t = MAX_PUBLIC_POINTS)]
    pub max_points: usize,
    /// Refuse a file that is not signed with a key from this cha-cheon authority
    #[arg(long, value_name = "PUBLIC")]
    pub signed_by: Option<PathBuf>,
    /// Refuse every signer but this one
    #[arg(long, value_name = "NAME", requires = "signed_by")]
    pub signer: Option<String>,
    #[command(flatten)]
    pub unlock: Unlock,
}

#[derive(Args)]
pub struct Files {
    /// Associated data: not stored, and needed again to open the file
    #[arg(long, value_name = "TEXT")]
    aad: Option<OsString>,
    /// The file to write, or with --recursive the folder; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    pub force: bool,
    /// Take every file in a folder, and mirror its tree in the output folder
    #[arg(short, long)]
    pub recursive: bool,
    /// Skip the files that an earlier run of the same command finished
    #[arg(long, requires = "recursive")]
    pub resume: bool,
    /// The file to read, or with --recursive the folder; - is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
}

impl Files {
    pub fn aad(&self) -> &[u8] {
        self.aad.as_deref().unwrap_or_default().as_encoded_bytes()
    }
}

#[derive(Args)]
pub struct List {
    /// Say whether this user key satisfies each file
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    #[command(flatten)]
    pub unlock: Unlock,
    /// Print one JSON array, with an object for each file
    #[arg(long)]
    pub json: bool,
    /// Encrypted files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}
