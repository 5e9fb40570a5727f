//! Encrypted files over `Read` and `Write`, one chunk at a time.

use alloc::vec::Vec;
use core::fmt;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom, Write};

use crate::armor::Decoded;
use crate::blocks::{Blocks, Transform, uninterrupted};
use crate::chunks::Chunks;
use crate::file::{FileKey, begin_writing};
use crate::payload::{CHUNK_LEN, Payload, SEALED_CHUNK_LEN};
use crate::random::Entropy;
use crate::signing::TRAILER_LEN;
use crate::source::Source;
use crate::{Error, Recipient, Sender};

/// Encrypts what is written to it, in 64 KiB of memory.
///
/// Call [`finish`](Self::finish) at the end. Dropping the encryptor abandons the file: its last
/// chunk is never written, so it does not decrypt. After an error, every later call fails.
#[must_use = "the file is incomplete until `finish` is called"]
pub struct Encryptor<W>(Blocks<W, Payload>);

impl Transform for Payload {
    const BLOCK_LEN: usize = CHUNK_LEN;
    const ROOM: usize = SEALED_CHUNK_LEN + TRAILER_LEN;

    fn apply<'a>(&'a mut self, chunk: &'a mut Vec<u8>, last: bool) -> Result<&'a [u8], Error> {
        self.seal(chunk, last)?;
        Ok(chunk)
    }
}

impl<W: Write> Encryptor<W> {
    /// Writes a new file's header to `output`.
    pub(crate) fn new(
        sender: &Sender<'_>,
        mut output: W,
        aad: &[u8],
        rng: &mut dyn Entropy,
    ) -> Result<Self, Error> {
        let (head, payload) = begin_writing(sender, aad, rng)?;
        output.write_all(&head).map_err(Error::Io)?;
        Ok(Self(Blocks::new(output, payload)))
    }

    /// Writes the last chunk, flushes the writer and returns it.
    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}

impl<W: Write> Write for Encryptor<W> {
    fn write(&mut self, plaintext: &[u8]) -> io::Result<usize> {
        self.0.write(plaintext)
    }

    /// Flushes the chunks written so far. The current one stays until it overflows or is finished:
    /// for messages that must leave at once, use a [`Channel`](crate::Channel).
    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<W> fmt::Debug for Encryptor<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encryptor").finish_non_exhaustive()
    }
}

/// Decrypts as it is read, in 64 KiB of memory.
///
/// It releases only chunks that it has verified, but the plaintext is known to be complete only
/// when a read returns 0. After an error, every later read fails. `Error::from` turns the
/// `io::Error` of a damaged file back into an [`Error`].
///
/// On a binary file it can also [`Seek`], at a cost that does not depend on the offset.
pub struct Decryptor<R> {
    input: Decoded<Input<R>>,
    chunks: Chunks,
    /// Known from the first seek on.
    extent: Option<Extent>,
    /// How far the last seek went past the end.
    beyond: u64,
}

/// Where a file's chunks are, as its last one has confirmed.
#[derive(Clone, Copy)]
struct Extent {
    /// The place of the first in the input.
    start: u64,
    last: u64,
    plaintext_len: u64,
}

impl<R: Read> Decryptor<R> {
    /// Reads a file's header from `input`, and verifies it.
    pub(crate) fn new(recipient: &Recipient<'_>, input: R, aad: &[u8]) -> Result<Self, Error> {
        let mut input = Decoded::new(Input(input));
        let payload = FileKey::read(recipient, &mut input, aad)?.payload;
        Ok(Self {
            input,
            chunks: Chunks::new(payload),
            extent: None,
            beyond: 0,
        })
    }

    /// Who signed the file, for a recipient that [asks](Recipient::signed_by). It is known once the last
    /// chunk has been read. A name may hold any bytes, so escape it before printing.
    pub fn signer(&self) -> Option<&[u8]> {
        self.chunks.payload.signer()
    }
}

impl<R: Read> BufRead for Decryptor<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.chunks.fill(&mut self.input)
    }

    fn consume(&mut self, amount: usize) {
        self.chunks.consume(amount);
    }
}

impl<R: Read + Seek> Decryptor<R> {
    /// Opens chunk number `index`, of those that begin at `start`.
    fn load(&mut self, start: u64, index: u64) -> io::Result<()> {
        let Input(input) = self.input.binary()?;
        let place = SeekFrom::Start(start + index * SEALED_CHUNK_LEN as u64);
        self.chunks.jump(index, || input.seek(place).map(drop))?;
        self.fill_buf().map(drop)
    }

    /// Opens the last chunk, so that a file that is cut or extended is refused whatever the range.
    fn measure(&mut self) -> io::Result<Extent> {
        if !self.chunks.payload.can_skip() {
            let reason = "a signature can be checked only on a whole file, read from its start";
            return Err(Error::Inapplicable(reason).into());
        }
        let Input(input) = self.input.binary()?;
        let (mut start, mut end, taken) = (0, 0, self.chunks.input_taken());
        self.chunks.jump(0, || {
            start = input.stream_position()?.saturating_sub(taken);
            end = input.seek(SeekFrom::End(0))?;
            Ok(())
        })?;
        let trailer = self.chunks.payload.trailer_len() as u64;
        let last = end.saturating_sub(start + trailer + 1) / SEALED_CHUNK_LEN as u64;
        self.load(start, last)?;
        self.chunks.expect_last()?;
        self.chunks.consume(usize::MAX);
        Ok(Extent {
            start,
            last,
            plaintext_len: self.chunks.position(),
        })
    }
}

/// Positions are those of the plaintext. As with a file, reading past the end gives nothing.
///
/// The first seek verifies the last chunk, which authenticates the length. After that, only the chunks
/// that are read are verified. Armour gives [`Error::Armoured`], and leaves the reader as it was.
/// So does checking a signature, with [`Error::Inapplicable`].
impl<R: Read + Seek> Seek for Decryptor<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let before = self.stream_position()?;
        let extent = match self.extent {
            Some(extent) => extent,
            None => self.measure()?,
        };
        self.extent = Some(extent);
        let wanted = match place {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => before.checked_add_signed(offset),
            SeekFrom::End(offset) => extent.plaintext_len.checked_add_signed(offset),
        };
        // Measuring may have moved the reader, so even a refused seek goes somewhere.
        let target = wanted.unwrap_or(before);
        let within = target.min(extent.plaintext_len);
        let index = extent.last.min(within / CHUNK_LEN as u64);
        if self.chunks.index() != Some(index) {
            self.load(extent.start, index)?;
        }
        self.chunks.rewind();
        self.chunks
            .consume((within - index * CHUNK_LEN as u64) as usize);
        self.beyond = target - within;
        wanted
            .ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "the seek leads to no position"))
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.chunks.check()?;
        Ok(self.chunks.position() + self.beyond)
    }
}

impl<R: Read> Read for Decryptor<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R> fmt::Debug for Decryptor<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decryptor").finish_non_exhaustive()
    }
}

pub(crate) struct Input<R>(pub(crate) R);

impl<R: Read> Source for Input<R> {
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut filled = 0;
        while filled < buffer.len() {
            match uninterrupted(|| self.0.read(&mut buffer[filled..])).map_err(Error::Io)? {
                0 => break,
                len => filled += len,
            }
        }
        Ok(filled)
    }
}
