//! Protecting a key.

use std::io::{self, Write};

use age::Encryptor;
use age::armor::{self, ArmoredWriter};

use crate::{Error, MAX_LEN, MAX_RECIPIENTS, Passphrase, Recipient, Result, WORK_FACTOR};

/// The two forms of an age file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The compact form.
    Binary,
    /// Text, which starts `-----BEGIN AGE ENCRYPTED FILE-----`.
    Armor,
}

/// Puts a stored key under a passphrase, with scrypt at [`WORK_FACTOR`].
pub fn protect(key: &[u8], passphrase: &Passphrase, format: Format) -> Result<Vec<u8>> {
    let mut recipient = age::scrypt::Recipient::new(passphrase.0.clone());
    recipient.set_work_factor(WORK_FACTOR);
    encrypt(key, [&recipient as _].into_iter(), format)
}

/// Seals a stored key so that any one of the recipients can open it.
pub fn seal(key: &[u8], recipients: &[Recipient], format: Format) -> Result<Vec<u8>> {
    if !(1..=MAX_RECIPIENTS).contains(&recipients.len()) {
        return Err(Error::RecipientCount);
    }
    encrypt(key, recipients.iter().map(Recipient::as_age), format)
}

fn encrypt<'a>(
    key: &[u8],
    recipients: impl Iterator<Item = &'a dyn age::Recipient>,
    format: Format,
) -> Result<Vec<u8>> {
    // age would panic.
    getrandom::u32().map_err(|_| Error::Random)?;
    let encryptor = Encryptor::with_recipients(recipients).map_err(|_| Error::MixedRecipients)?;
    (key.len() < MAX_LEN)
        .then(|| write(encryptor, key, format).expect("a vector takes every write"))
        .filter(|bytes| bytes.len() < MAX_LEN)
        .ok_or(Error::TooLarge("the key"))
}

fn write(encryptor: Encryptor, key: &[u8], format: Format) -> io::Result<Vec<u8>> {
    let format = match format {
        Format::Binary => armor::Format::Binary,
        Format::Armor => armor::Format::AsciiArmor,
    };
    let mut writer = encryptor.wrap_output(ArmoredWriter::wrap_output(Vec::new(), format)?)?;
    writer.write_all(key)?;
    writer.finish()?.finish()
}
