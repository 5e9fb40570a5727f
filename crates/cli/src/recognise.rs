//! Keys and encrypted files where they should not be, or in forms that the libraries refuse.
//!
//! Nothing here decodes or accepts anything. It only chooses a message, or a precaution.

use neonpair_any::Error;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result, Status};

const MAGIC: &[u8] = b"NEONPAIR";
const MAGIC_IN_BASE64: &[u8] = b"TkVPTlBBSVI";
const AGE_MAGIC: &[u8] = b"age-encryption.org/v";
const AGE_BEGIN: &[u8] = b"BEGIN AGE ENCRYPTED FILE";
const MASTER_KIND: u8 = neonpair_any::Kind::MasterKey as u8;

/// Whether `bytes` show a stored object, or a part of one, in a form that people pass around.
pub fn holds_key_text(bytes: &[u8]) -> bool {
    let text = &narrow(bytes);
    let marks: [&[u8]; 8] = [
        b"BEGIN NEONPAIR",
        b"END NEONPAIR",
        b"NEONPAIR\x01",
        MAGIC_IN_BASE64,
        // The magic in hexadecimal, and a BEGIN line in base64.
        b"4e454f4e50414952",
        b"4E454F4E50414952",
        b"LS0tLS1CRUdJTiBORU9OUEFJU",
        AGE_BEGIN,
    ];
    marks.iter().any(|mark| find(text, mark).is_some())
        || holds_identity(text)
        || text.split(|&c| c == b'\n').any(starts_with_digits)
}

/// Whether `bytes` show an age secret key or an SSH private key.
pub fn holds_identity(bytes: &[u8]) -> bool {
    let text = &narrow(bytes);
    let marks: [&[u8]; 5] = [
        b"AGE-SECRET-KEY-",
        b"age-secret-key-1",
        b"AGE-PLUGIN-",
        b"PRIVATE KEY-----",
        // `openssh-key-v1` in base64.
        b"b3BlbnNzaC1rZXktdjE",
    ];
    marks.iter().any(|mark| find(text, mark).is_some())
}

/// Whether a file that starts so is in the age format, even if damaged or with text around it.
pub fn shows_protected_key(start: &[u8]) -> bool {
    neonpair_any::identify(start).is_err() && {
        let text = &narrow(start);
        text.starts_with(AGE_MAGIC) || find(text, AGE_BEGIN).is_some()
    }
}

/// Whether a line starts as one of armour does. Two fifths of random digits are letters of each
/// case, which is not so of paths and hashes.
fn starts_with_digits(line: &[u8]) -> bool {
    let mut words = line.trim_ascii_start().split(u8::is_ascii_whitespace);
    let word = words.next().unwrap_or_default();
    let count = |test: fn(&u8) -> bool| word.iter().filter(|c| test(c)).count();
    word.len() >= 64
        && count(|c| c.is_ascii_alphanumeric() || b"+/".contains(c)) == word.len()
        && count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) >= word.len() / 6
}

/// Whether a file that starts so is a master key, even a damaged one or one of a later version.
pub fn is_master_key(start: &[u8]) -> bool {
    // A sound key is not searched, since that takes a time that depends on its bytes.
    if let Ok((kind, _)) = neonpair_any::identify(start) {
        return kind == neonpair_any::Kind::MasterKey;
    }
    let text = &narrow(start);
    matches!(text.strip_prefix(MAGIC), Some([_, MASTER_KIND, ..]))
        || find(text, b"BEGIN NEONPAIR MASTER KEY").is_some()
        || find(text, b"TkVPTlBBSVIBAm").is_some()
        || find(text, b"TkVPTlBBSVIBAn").is_some()
}

/// The result of reading a file that has this `start`, with the cause of a failure if it shows.
pub fn explained<T>(result: std::result::Result<T, Error>, start: &[u8]) -> Result<T> {
    result.map_err(|error| {
        let cause = match error {
            Error::Unrecognised | Error::Malformed(_) | Error::Truncated => cause(start),
            _ => None,
        };
        cause.map_or_else(|| error.into(), |it| Failure::new(Status::Trouble, it))
    })
}

fn cause(start: &[u8]) -> Option<String> {
    let text = &narrow(start);
    let is_utf16 = start.iter().take(4).any(|&byte| byte == 0);
    if matches!(text.strip_prefix(MAGIC), Some([..b'\t', ..])) {
        let replaced = text.windows(3).filter(|it| *it == "\u{fffd}".as_bytes());
        let encoding = if is_utf16 { "UTF-16" } else { "UTF-8" };
        return (!start.starts_with(MAGIC) || replaced.count() >= 4).then(|| {
            format!(
                "this binary file was turned into {encoding} text, as PowerShell's > and | do, \
                 and cannot be repaired; make it again with --armor, or with -o FILE"
            )
        });
    }
    if crate::lines::starts_with_capsule(text) {
        return Some(
            "this starts as the lines of a channel do, which `decrypt --lines` reads".into(),
        );
    }
    if let Some(message) = age_cause(start) {
        return Some(message.into());
    }
    let mut lines = text.split(|&c| c == b'\n');
    let is_first = |line| find(line, b"BEGIN").is_some() && find(line, MAGIC).is_some();
    let Some(number) = lines.clone().position(is_first) else {
        let message = "this is base64 without armour's BEGIN line; \
                       copy the armour whole, or decode the base64";
        return find(text, MAGIC_IN_BASE64).map(|_| message.into());
    };
    let (offset, number) = (lines.by_ref().take(number), number + 1);
    let (above, armour) = text.split_at(offset.map(|line| line.len() + 1).sum());
    let armour = &armour[..find(armour, b"END NEONPAIR").unwrap_or(armour.len())];
    let lead = armour[..find(armour, b"BEGIN")?].trim_ascii_start();
    let message = if lead.starts_with(b">") {
        "the armour is quoted, as in a reply to mail; remove the `>` from each line"
    } else if armour.contains(&0xa0) {
        "the armour has no-break spaces, as text copied from a web page does; \
         replace them with ordinary spaces"
    } else if !armour.is_ascii() {
        "the armour has characters outside ASCII, such as typographic dashes or invisible \
         spaces; copy it again as plain text"
    } else if find(armour, b"\\n").is_some() {
        "the armour has `\\n` in place of its line ends; replace each with a line end"
    } else if !lead.ends_with(b"-----") {
        "the armour's BEGIN line does not start with five dashes"
    } else if lead != b"-----" {
        "other text, such as a quote or a comment sign, comes before the armour on its BEGIN \
         line; remove it"
    } else if !above.trim_ascii().is_empty() {
        return Some(format!(
            "other text, such as a comment, comes before the armour; \
             remove everything above line {number}"
        ));
    } else if is_utf16 && start[0] < 0xfe {
        "the armour is UTF-16 with no byte-order mark; save it as UTF-8"
    } else {
        return None;
    };
    Some(message.into())
}

fn age_cause(start: &[u8]) -> Option<&'static str> {
    Some(if neonpair_protect::is_protected(start) {
        "this is a protected secret key, or another file in the age format, which does not \
         belong here; `public-key` gives a protected key's public key"
    } else if narrow(start).starts_with(AGE_MAGIC) {
        "this protected key was turned into text, as PowerShell's > and | do, \
         and cannot be repaired; make it again with --armor, or with -o FILE"
    } else if shows_protected_key(start) {
        "this holds a protected key, but other text comes before its armour or the BEGIN line \
         is changed; keep only the armour, as plain text"
    } else if holds_identity(start) {
        "this is an age identity or an SSH private key, which goes with --identity"
    } else {
        return None;
    })
}

/// Without a byte-order mark and zeros, so that ASCII is found in UTF-16 as well.
fn narrow(bytes: &[u8]) -> Zeroizing<Vec<u8>> {
    let ([0xef, 0xbb, 0xbf, rest @ ..] | [0xff, 0xfe, rest @ ..] | [0xfe, 0xff, rest @ ..] | rest) =
        bytes;
    let mut text = Zeroizing::new(Vec::with_capacity(rest.len()));
    text.extend(rest.iter().filter(|&&byte| byte != 0));
    text
}

fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    text.windows(part.len()).position(|it| it == part)
}
