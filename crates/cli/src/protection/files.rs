//! Passphrase files and identity files.

use std::path::Path;

use abe_envelope::scheme::SecretBytes;
use neonpair_protect::{Identity, MAX_FILE_LEN, Passphrase};

use crate::failure::{About, Failure, Result, Status};
use crate::input::InUse;

/// What [`InUse`] calls one.
pub const PASSPHRASE_FILE: &str = "passphrase file";

/// A passphrase, and the name of the file that it came from unless it was typed.
#[derive(Clone)]
pub struct Given {
    pub passphrase: Passphrase,
    pub file: Option<String>,
}

pub fn passphrase(path: &Path, in_use: &mut InUse) -> Result<Given> {
    let (name, contents) = read(PASSPHRASE_FILE, path, in_use)?;
    let passphrase = Passphrase::from_file_contents(&contents).about(&name)?;
    let file = Some(name);
    Ok(Given { passphrase, file })
}

/// The file's name, and the identity.
pub fn identity(path: &Path, in_use: &mut InUse) -> Result<(String, Identity)> {
    let (name, contents) = read("identity file", path, in_use)?;
    let identity = Identity::from_file_contents(&contents).about(&name)?;
    Ok((name, identity))
}

fn read(what: &'static str, path: &Path, in_use: &mut InUse) -> Result<(String, SecretBytes)> {
    let mut input = in_use.open(what, path)?;
    if input.is_terminal() {
        let message = format!("the {what} is a terminal, which would show what is typed");
        return Err(Failure::new(Status::Usage, message));
    }
    let contents = input.read_stored(|start| start.len() > MAX_FILE_LEN)?;
    if let Ok((kind, _)) = neonpair_any::identify(&contents) {
        let message = format!("this is a neonpair {kind}, but it was given as the {what}");
        return Err(Failure::new(Status::Usage, message)).about(&input.name);
    }
    Ok((input.name, contents))
}
