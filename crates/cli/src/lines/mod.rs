//! `--lines`: channels as text. Each line is a capsule or a message, in base64.

mod each;
mod open;
mod seal;
mod split;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub use open::open;
pub use seal::seal;

/// Bytes in a line of plaintext, without its line feed.
const MAX_PLAIN_LEN: usize = 1 << 20;
/// Bytes in a line of base64. A large policy's capsule needs more than the longest message.
const MAX_ENCODED_LEN: usize = 4 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The base64 of the magic, the version and the kind of a channel's capsule. The last digit also holds half
/// of the scheme's first letter.
const CAPSULE_STARTS: [&[u8]; 2] = [b"TkVPTlBBSVICB2", b"TkVPTlBBSVICB3"];

/// Makes `line` the base64 of `bytes`, and a line feed.
fn encode(bytes: &[u8], line: &mut Vec<u8>) {
    line.clear();
    line.resize(bytes.len().div_ceil(3) * 4 + 1, b'\n');
    STANDARD
        .encode_slice(bytes, line)
        .expect("the line has room");
}

/// A line without what editors put around it. A mark can start any line of files that were joined.
fn trim(line: &[u8]) -> &[u8] {
    let unmarked = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    unmarked.trim_ascii()
}

fn decode(line: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = vec![0; base64::decoded_len_estimate(line.len())];
    let len = STANDARD.decode_slice(line, &mut bytes).ok()?;
    bytes.truncate(len);
    Some(bytes)
}

pub fn starts_with_capsule(text: &[u8]) -> bool {
    CAPSULE_STARTS.iter().any(|it| trim(text).starts_with(it))
}

/// The capsule on the first line, if there is one.
pub fn first_capsule(text: &[u8]) -> Option<Vec<u8>> {
    let text = starts_with_capsule(text).then(|| trim(text))?;
    decode(trim(text.split(|&c| c == b'\n').next()?))
}
