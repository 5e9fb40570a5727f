//! Asking for a passphrase at the terminal.

use std::io::{self, ErrorKind, IsTerminal};

use neonpair_protect::Passphrase;
use zeroize::Zeroizing;

use super::files::Given;
use crate::failure::{Failure, Result, Status};
use crate::withhold;

/// The passphrase of `key`, which exists.
pub fn existing(key: &str) -> Result<Given> {
    let absent = format!(
        "{key} is protected by a passphrase, and there is no terminal to ask for it; \
         use --passphrase-file FILE"
    );
    ask(&format!("Passphrase to unlock {key}: "), &absent)
}

/// A passphrase for `key`, typed twice. `option` gives one from a file.
pub fn new(key: &str, option: &str) -> Result<Given> {
    let absent = format!("--passphrase needs a terminal to ask at; use {option} FILE");
    let first = ask(&format!("New passphrase for {key}: "), &absent)?;
    if ask("The same again: ", &absent)?.passphrase != first.passphrase {
        let message = "the two passphrases differ, so nothing was written";
        return Err(Failure::new(Status::Usage, message));
    }
    Ok(first)
}

fn ask(question: &str, absent: &str) -> Result<Given> {
    let absent = || Failure::new(Status::Usage, absent);
    // A program that has taken over both streams would wait for ever.
    if !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        return Err(absent());
    }
    let question = withhold::notice().map_or(question, |_| "Passphrase: ");
    let typed = match rpassword::prompt_password(question) {
        Ok(typed) => Zeroizing::new(typed),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::UnexpectedEof | ErrorKind::Interrupted
            ) =>
        {
            return Err(Failure::new(Status::Usage, "no passphrase was typed"));
        }
        Err(_) => return Err(absent()),
    };
    let (passphrase, file) = (Passphrase::new(&typed)?, None);
    Ok(Given { passphrase, file })
}
