//! Keeps key text out of messages, and so out of terminals and logs.
//!
//! Messages quote arguments and text files in many ways: escaped, shortened, or in pieces. So
//! nothing is searched for in a message. Once an input is seen to hold key text, a notice takes the
//! place of every message. The command's work and its exit status stay as they would be.

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::Parser;

use crate::args::Cli;
use crate::failure::{Failure, Result, Status};
use crate::recognise::{holds_key_text, shows_protected_key};

static NOTICE: OnceLock<String> = OnceLock::new();

/// What to print in place of any message, if key text has been seen.
pub fn notice() -> Option<&'static str> {
    NOTICE.get().map(String::as_str)
}

/// Parses the command line, or exits as clap does if that repeats no key.
pub fn parse_arguments() -> Result<Cli> {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let parsed = Cli::try_parse_from(&arguments);
    let mut previous: &[u8] = b"";
    for (position, argument) in arguments.iter().enumerate().skip(1) {
        let argument = argument.as_encoded_bytes();
        // Associated data may well be a public key, and only clap would repeat it.
        let is_aad = previous == b"--aad" || argument.starts_with(b"--aad=");
        let value = argument.splitn(2, |&c| c == b'=').last();
        let flagged = value.filter(|_| argument.starts_with(b"--"));
        let is_key = holds_key_text(argument) || flagged.is_some_and(holds_key_text);
        if is_key && !(is_aad && parsed.is_ok()) {
            let advice = if previous == b"--recipient" || argument.starts_with(b"--recipient=") {
                "; --recipient takes a public key, such as age1... or ssh-ed25519 AAAA..."
            } else {
                "; a key is given by its file's name, or as - for standard input"
            };
            note(&format!("argument {position}"), advice);
        }
        previous = argument;
    }
    parsed.map_err(|error| match notice() {
        Some(notice) if error.use_stderr() => Failure::new(Status::Usage, notice),
        _ => error.exit(),
    })
}

/// Call it with the contents of any file that messages may quote.
pub fn screen_file(name: &str, contents: &[u8]) {
    if shows_protected_key(contents) {
        note(
            name,
            "; it is a protected key, or another file in the age format",
        );
    } else if holds_key_text(contents) {
        note(name, "");
    }
}

fn note(place: &str, advice: &str) {
    NOTICE.get_or_init(|| {
        format!(
            "{place} holds the text of a key or an encrypted file, \
             so a message that could repeat it is withheld{advice}"
        )
    });
}
