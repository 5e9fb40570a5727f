//! Text as editors and shells save it, in buffers that are wiped.

use zeroize::Zeroizing;

use crate::{Error, Result};

/// UTF-8, or UTF-16 with a byte-order mark, and whether all of it was well formed.
pub fn decode_lossy(bytes: &[u8]) -> (Zeroizing<String>, bool) {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = Zeroizing::new(String::with_capacity(room.expect("lengths are limited")));
    let (_, _, replaced) = decoder.decode_to_string(bytes, &mut text, true);
    (text, !replaced)
}

/// Zeros are refused, since UTF-16 with no byte-order mark would pass for other text.
pub fn decode(bytes: &[u8]) -> Result<Zeroizing<String>> {
    match decode_lossy(bytes) {
        (text, true) if !text.contains('\0') => Ok(text),
        _ => Err(Error::Encoding),
    }
}

/// The lines that are not blank, whatever ends them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n'])
        .filter(|line| !line.trim().is_empty())
}

/// The text as age's parsers take it: no blank lines, no spaces around a line, and line feeds.
pub fn tidy(bytes: &[u8]) -> Result<Zeroizing<String>> {
    let text = decode(bytes)?;
    let mut tidy = Zeroizing::new(String::with_capacity(text.len() + 1));
    tidy.extend(lines(&text).flat_map(|line| [line.trim(), "\n"]));
    Ok(tidy)
}
