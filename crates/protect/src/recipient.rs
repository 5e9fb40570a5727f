//! The public keys that a key is sealed for.

// age deprecates X25519 and SSH recipients as not post-quantum, which pairings are not either.
#![allow(deprecated)]

use std::fmt;
use std::str::FromStr;

use age::ssh::ParseRecipientKeyError;

use crate::{Error, Result};

/// Room for the longest public key, and a comment.
const MAX_TEXT_LEN: usize = 8 << 10;

const UNKNOWN: &str = "this is not an age public key (age1...) or an SSH public key \
                       (ssh-ed25519 AAAA... or ssh-rsa AAAA...)";
const SECRET: &str = "this is a secret key; give its public key";
const SEVERAL: &str = "this holds several lines or public keys; give one at a time";
const BAD_AGE: &str = "the age public key is mistyped or cut short, or needs a plugin";
const BAD_SSH: &str = "the SSH public key is mistyped or cut short";
const SSH_TYPE: &str = "of SSH keys, only ssh-ed25519 and ssh-rsa can be recipients";
const RSA_SIZE: &str = "an ssh-rsa key must have from 2048 to 4096 bits";
const WEAK: &str = "the public key is a point of small order, which would hide nothing";

/// An age public key (`age1...`), or an `ssh-ed25519` or `ssh-rsa` one as a line of a `.pub` file.
///
/// Get one with [`str::parse`]. `Display` gives it back without any comment.
#[derive(Clone, Debug)]
pub struct Recipient(Key);

#[derive(Clone, Debug)]
enum Key {
    X25519(age::x25519::Recipient),
    PostQuantum(Box<age::pq::Recipient>),
    Ssh(Box<age::ssh::Recipient>),
}

impl Recipient {
    pub(crate) fn as_age(&self) -> &dyn age::Recipient {
        match &self.0 {
            Key::X25519(key) => key,
            Key::PostQuantum(key) => &**key,
            Key::Ssh(key) => &**key,
        }
    }
}

impl FromStr for Recipient {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_TEXT_LEN {
            return Err(Error::TooLarge("the public key"));
        }
        parse(text.trim())
            .map(Self)
            .map_err(Error::InvalidRecipient)
    }
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Key::X25519(key) => key.fmt(f),
            Key::PostQuantum(key) => key.fmt(f),
            Key::Ssh(key) => key.fmt(f),
        }
    }
}

type Parsed = std::result::Result<Key, &'static str>;

fn parse(text: &str) -> Parsed {
    if text.contains("AGE-SECRET-KEY-") || text.contains("PRIVATE KEY-----") {
        return Err(SECRET);
    }
    // A second key would pass for the comment of an SSH key, and be left out.
    let is_key = |word: &&str| word.len() >= 60 && (word.contains("age1") || word.contains("AAAA"));
    if text.contains(['\r', '\n']) || text.split_whitespace().filter(is_key).count() > 1 {
        return Err(SEVERAL);
    }
    let mut words = text.split_whitespace();
    match (words.next().unwrap_or_default(), words.next()) {
        (first, _) if first.starts_with("age1pq1") => {
            let key = text.parse().map_err(|_| BAD_AGE)?;
            Ok(Key::PostQuantum(Box::new(key)))
        }
        (first, _) if first.starts_with("age1") => x25519(text),
        (kind @ ("ssh-ed25519" | "ssh-rsa"), digits) => ssh(kind, digits.unwrap_or_default()),
        (_, Some(digits)) if digits.starts_with("AAAA") => Err(SSH_TYPE),
        _ => Err(UNKNOWN),
    }
}

fn x25519(text: &str) -> Parsed {
    let key = text.parse().map_err(|_| BAD_AGE)?;
    let point = bech32::decode(text)
        .ok()
        .and_then(|it| it.1.try_into().ok());
    // Every secret gives zero with a point of small order, and age then panics.
    if x25519_dalek::x25519([1; 32], point.ok_or(BAD_AGE)?) == [0; 32] {
        return Err(WEAK);
    }
    Ok(Key::X25519(key))
}

fn ssh(kind: &str, digits: &str) -> Parsed {
    use ParseRecipientKeyError::{RsaModulusTooLarge, RsaModulusTooSmall};
    match format!("{kind} {digits}").parse() {
        Ok(age::ssh::Recipient::SshEd25519(_, point)) if point.is_small_order() => Err(WEAK),
        Ok(key) => Ok(Key::Ssh(Box::new(key))),
        Err(RsaModulusTooLarge | RsaModulusTooSmall) => Err(RSA_SIZE),
        Err(_) => Err(BAD_SSH),
    }
}
