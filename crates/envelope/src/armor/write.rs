//! Writing armour.

use alloc::string::String;

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::{BEGIN, DASHES, END, label};
use crate::{Error, prefix};

const LINE_DIGITS: usize = 64;
const LINE_BYTES: usize = LINE_DIGITS / 4 * 3;
/// More than the first and last lines take together.
const BOUNDARIES_LEN: usize = 128;

/// Room for the armour of `len` bytes. It fits a `usize` for the length of any slice.
fn text_len(len: usize) -> usize {
    len.div_ceil(LINE_BYTES) * (LINE_DIGITS + 1) + BOUNDARIES_LEN
}

struct Encoder {
    /// Known once the first line is written.
    label: Option<String>,
    text: Zeroizing<String>,
}

impl Encoder {
    /// For blocks of at most `len` bytes, whose text then never moves in memory.
    fn new(len: usize) -> Self {
        let text = Zeroizing::new(String::with_capacity(text_len(len)));
        Self { label: None, text }
    }

    /// Replaces the text with that of `block`, which must fill whole lines unless it is the last.
    fn encode(&mut self, block: &[u8], last: bool) -> Result<(), Error> {
        self.text.clear();
        let label = match &self.label {
            Some(label) => label,
            None => {
                let label = self.label.insert(label(prefix::decode(block)?.kind));
                self.text.extend([BEGIN, label, DASHES, "\n"]);
                label
            }
        };
        let mut digits = Zeroizing::new([0; LINE_DIGITS]);
        for line in block.chunks(LINE_BYTES) {
            let line = Base64::encode(line, &mut *digits).expect("a line's digits fit");
            self.text.extend([line, "\n"]);
        }
        if last {
            self.text.extend([END, label, DASHES, "\n"]);
        }
        Ok(())
    }
}

/// The armoured form of a binary key, encrypted file or capsule.
pub fn encode(stored: &[u8]) -> Result<Zeroizing<String>, Error> {
    let mut encoder = Encoder::new(0);
    // With 32-bit addresses, the text can be longer than any string.
    let reserved = encoder.text.try_reserve_exact(text_len(stored.len()));
    reserved.map_err(|_| Error::TooLarge("the armour"))?;
    encoder.encode(stored, true)?;
    Ok(encoder.text)
}

#[cfg(feature = "std")]
pub use stream::Writer;

#[cfg(feature = "std")]
mod stream {
    use alloc::vec::Vec;
    use core::fmt;
    use std::io::{self, Write};

    use super::{Encoder, Error, LINE_BYTES};
    use crate::blocks::{Blocks, Transform};

    impl Transform for Encoder {
        const BLOCK_LEN: usize = 512 * LINE_BYTES;
        const ROOM: usize = Self::BLOCK_LEN;

        fn apply<'a>(&'a mut self, block: &'a mut Vec<u8>, last: bool) -> Result<&'a [u8], Error> {
            self.encode(block, last)?;
            Ok(self.text.as_bytes())
        }
    }

    /// Armours the one stored object that is written to it, in under 64 KiB of memory.
    ///
    /// Call [`finish`](Self::finish) at the end, or the result cannot be read. After an error,
    /// every later call fails.
    #[must_use = "the armour is incomplete until `finish` is called"]
    pub struct Writer<W>(Blocks<W, Encoder>);

    impl<W: Write> Writer<W> {
        /// Starts armour on `output`.
        pub fn new(output: W) -> Self {
            Self(Blocks::new(output, Encoder::new(Encoder::BLOCK_LEN)))
        }

        /// Writes the last lines, flushes the writer and returns it.
        pub fn finish(self) -> io::Result<W> {
            self.0.finish()
        }
    }

    impl<W: Write> Write for Writer<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }

        /// Flushes the lines written so far. Up to 24 KiB stay until more follow, or the end.
        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    impl<W> fmt::Debug for Writer<W> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.debug_struct("Writer").finish_non_exhaustive()
        }
    }
}
