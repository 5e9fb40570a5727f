//! A file's contents, as a STREAM (Hoang, Reyhanitabar, Rogaway and Vizár) of ChaCha20-Poly1305
//! chunks. Each nonce holds the chunk's position and whether it is the last.

use alloc::{boxed::Box, vec::Vec};

use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use bn_curve::internal::FixedTiming;
use chacha20poly1305::ChaCha20Poly1305;

use crate::Error;
use crate::derive::SecretBytes;
use crate::signing::{TRAILER_LEN, Trailer};
use crate::source::Source;

pub(crate) const CHUNK_LEN: usize = 64 << 10;
pub(crate) const TAG_LEN: usize = 16;
pub(crate) const SEALED_CHUNK_LEN: usize = CHUNK_LEN + TAG_LEN;

/// The cipher and the position of the next chunk. The key is wiped on drop.
///
/// In a signed file, the trailer goes in and out with the last chunk.
pub(crate) struct Payload {
    stream: StreamBE32<ChaCha20Poly1305>,
    pub(crate) position: u64,
    trailer: Option<Box<Trailer>>,
}

impl Payload {
    pub(crate) fn new(key: &[u8; 32], trailer: Option<Trailer>) -> Self {
        // A key serves one file, so the fixed part of the nonce is zero.
        Self {
            stream: StreamBE32::new(key.into(), &Default::default()),
            position: 0,
            trailer: trailer.map(Box::new),
        }
    }

    pub(crate) fn trailer_len(&self) -> usize {
        self.trailer.as_ref().map_or(0, |_| TRAILER_LEN)
    }

    /// Whether chunks can be opened in any order, which checking a signature forbids.
    #[cfg(feature = "std")]
    pub(crate) fn can_skip(&self) -> bool {
        !self.trailer.as_ref().is_some_and(|it| it.needs_contents())
    }

    /// The name whose signature has been verified.
    pub(crate) fn signer(&self) -> Option<&[u8]> {
        self.trailer.as_ref()?.signer.as_deref()
    }

    /// A cutter for input of at most `limit` bytes.
    pub(crate) fn cutter(&self, limit: usize) -> Cutter {
        let longest = SEALED_CHUNK_LEN + self.trailer_len();
        Cutter {
            ahead: Vec::new(),
            longest,
            room: limit.min(longest) + 1,
        }
    }

    fn advance(&mut self) -> Option<u32> {
        let position = u32::try_from(self.position).ok()?;
        self.position += 1;
        Some(position)
    }

    /// Encrypts the next chunk in place. `chunk` must have spare capacity for the tag.
    pub(crate) fn seal(&mut self, chunk: &mut Vec<u8>, last: bool) -> Result<(), Error> {
        let _timing = FixedTiming::new();
        self.trailer.iter_mut().for_each(|it| it.absorb(chunk));
        self.advance()
            .and_then(|at| self.stream.encrypt_in_place(at, last, &[], chunk).ok())
            .ok_or(Error::TooLarge("the plaintext"))?;
        if let (Some(trailer), true) = (&mut self.trailer, last) {
            chunk.extend_from_slice(&trailer.seal()?);
        }
        Ok(())
    }

    /// Verifies the next chunk, and decrypts it in place. After an error it must not be released.
    pub(crate) fn open(&mut self, chunk: &mut Vec<u8>, last: bool) -> Result<(), Error> {
        let _timing = FixedTiming::new();
        let after = if last { self.trailer_len() } else { 0 };
        let end = chunk.len().checked_sub(after).ok_or(Error::Payload)?;
        let sealed_trailer = SecretBytes::new(chunk.drain(end..).collect());
        if chunk.len() < TAG_LEN {
            return Err(Error::Payload);
        }
        // Only an empty message has an empty chunk, so each message has one encoding.
        if chunk.len() == TAG_LEN && self.position > 0 {
            return Err(Error::Payload);
        }
        self.advance()
            .and_then(|at| self.stream.decrypt_in_place(at, last, &[], chunk).ok())
            .ok_or(Error::Payload)?;
        self.trailer.iter_mut().for_each(|it| it.absorb(chunk));
        match &mut self.trailer {
            Some(trailer) if last => trailer.open(sealed_trailer),
            _ => Ok(()),
        }
    }
}

/// The length of the chunks for so much plaintext, if the counter reaches that far.
pub fn sealed_len(plaintext_len: u64) -> Result<u64, Error> {
    match plaintext_len.div_ceil(CHUNK_LEN as u64).max(1) {
        chunks if chunks <= 1 << 32 => Ok(plaintext_len + chunks * TAG_LEN as u64),
        _ => Err(Error::TooLarge("the plaintext")),
    }
}

/// Cuts input into sealed chunks. It reads ahead by any trailer and one byte, to learn which is the last.
pub(crate) struct Cutter {
    ahead: Vec<u8>,
    /// The most that the last chunk can take.
    longest: usize,
    room: usize,
}

impl Cutter {
    /// A buffer that [`next`](Self::next) never has to move.
    pub(crate) fn buffer(&self) -> SecretBytes {
        SecretBytes::new(Vec::with_capacity(self.room))
    }

    /// Puts the next chunk in `chunk`, and says whether it is the last.
    pub(crate) fn next(
        &mut self,
        source: &mut dyn Source,
        chunk: &mut Vec<u8>,
    ) -> Result<bool, Error> {
        let carried = self.begin(chunk);
        let len = carried + source.read_up_to(&mut chunk[carried..])?;
        Ok(self.end(chunk, len))
    }

    /// Makes `chunk` as long as what must be read, and says how much of that it already holds.
    pub(crate) fn begin(&mut self, chunk: &mut Vec<u8>) -> usize {
        chunk.resize(self.room, 0);
        let carried = self.ahead.as_slice();
        chunk[..carried.len()].copy_from_slice(carried);
        carried.len()
    }

    /// Cuts `chunk`, once it is full or the input has ended at `len`. Says whether it is the last.
    pub(crate) fn end(&mut self, chunk: &mut Vec<u8>, len: usize) -> bool {
        let last = len <= self.longest;
        let end = if last { len } else { SEALED_CHUNK_LEN };
        self.ahead.clear();
        self.ahead.extend_from_slice(&chunk[end..len]);
        chunk.truncate(end);
        last
    }
}
