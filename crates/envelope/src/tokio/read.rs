//! Decrypting from an `AsyncRead`.

use alloc::vec::Vec;
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io;

use tokio::io::{AsyncBufRead, AsyncRead, AsyncReadExt, ReadBuf};

use crate::chunks::Chunks;
use crate::file::FileKey;
use crate::header::Partial;
use crate::prefix::MAGIC;
use crate::source::Source;
use crate::{Error, Recipient, identify};

/// Enough to tell armour from other data.
const ARMOUR_START: usize = 16 << 10;

/// The header of an encrypted file, read but not opened, and the input that the rest will come from.
/// Pass it to [`Recipient::async_decryptor`](crate::Recipient::async_decryptor).
pub struct AsyncHeader<R> {
    input: R,
    bytes: Vec<u8>,
}

/// The bytes that have arrived. It notes how many more the parser wanted.
struct Arrived<'a> {
    rest: &'a [u8],
    missing: usize,
}

impl Source for Arrived<'_> {
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        self.missing = buffer.len().saturating_sub(self.rest.len());
        self.rest.read_up_to(buffer)
    }

    fn announce(&mut self, len: usize) -> Result<(), Error> {
        self.missing = len.saturating_sub(self.rest.len());
        if self.missing > 0 {
            Err(Error::Truncated)
        } else {
            Ok(())
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncHeader<R> {
    /// Reads the header of a binary file, and no byte more. Armour gives [`Error::Armoured`].
    ///
    /// A header can have 17 MiB, and memory grows with the bytes that arrive.
    pub async fn read(input: R) -> Result<Self, Error> {
        let mut header = Self {
            input,
            bytes: Vec::new(),
        };
        header.extend(1).await?;
        if !MAGIC.starts_with(&header.bytes) {
            let more_follows = header.extend(ARMOUR_START).await?;
            return Err(match identify(&header.bytes) {
                Err(error) if !(more_follows && matches!(error, Error::Truncated)) => error,
                _ => Error::Armoured,
            });
        }
        let mut partial = header.parse(0, Partial::start).await?;
        while !partial.is_whole() {
            let start = header.bytes.len();
            header.parse(start, |source| partial.step(source)).await?;
        }
        header.extend(FileKey::STORED_LEN).await?;
        Ok(header)
    }

    /// Reads what `parser` wants, from `start` on. It blocks, so it starts again whenever one of its dozen
    /// fields has arrived.
    async fn parse<T>(
        &mut self,
        start: usize,
        mut parser: impl FnMut(&mut dyn Source) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let mut arrived = Arrived {
                rest: &self.bytes[start..],
                missing: 0,
            };
            let missing = match (parser(&mut arrived), arrived.missing) {
                (Err(Error::Truncated), missing @ 1..) => missing,
                (outcome, _) => return outcome,
            };
            let before = self.bytes.len();
            self.extend(missing).await?;
            if self.bytes.len() == before {
                return Err(Error::Truncated);
            }
        }
    }

    /// Reads `len` more bytes, and says whether there were so many.
    async fn extend(&mut self, len: usize) -> Result<bool, Error> {
        let mut part = (&mut self.input).take(len as u64);
        Ok(part.read_to_end(&mut self.bytes).await.map_err(Error::Io)? == len)
    }
}

impl<R> AsyncHeader<R> {
    /// The start of the file. [`inspect`](crate::inspect) tells from it which key is needed.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn open(
        self,
        recipient: &Recipient<'_>,
        aad: &[u8],
    ) -> Result<AsyncDecryptor<R>, Error> {
        let payload = FileKey::read(recipient, &mut self.as_bytes(), aad)?.payload;
        Ok(AsyncDecryptor {
            input: self.input,
            chunks: Chunks::new(payload),
        })
    }
}

impl<R> fmt::Debug for AsyncHeader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncHeader").finish_non_exhaustive()
    }
}

/// As [`Decryptor`](crate::Decryptor), for tokio. A read that is cancelled loses nothing.
pub struct AsyncDecryptor<R> {
    input: R,
    chunks: Chunks,
}

impl<R> AsyncDecryptor<R> {
    /// As [`Decryptor::signer`](crate::Decryptor::signer).
    pub fn signer(&self) -> Option<&[u8]> {
        self.chunks.payload.signer()
    }
}

impl<R: AsyncRead + Unpin> AsyncBufRead for AsyncDecryptor<R> {
    fn poll_fill_buf(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let Self { input, chunks } = self.get_mut();
        chunks.poll_fill(&mut |buffer| {
            let buffer = &mut ReadBuf::new(buffer);
            ready!(Pin::new(&mut *input).poll_read(context, buffer)).map_err(Error::Io)?;
            Poll::Ready(Ok((buffer.filled().len(), buffer.filled().is_empty())))
        })
    }

    fn consume(mut self: Pin<&mut Self>, amount: usize) {
        self.chunks.consume(amount);
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for AsyncDecryptor<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let plaintext = ready!(self.as_mut().poll_fill_buf(context))?;
        let len = plaintext.len().min(buffer.remaining());
        buffer.put_slice(&plaintext[..len]);
        self.consume(len);
        Poll::Ready(Ok(()))
    }
}

impl<R> fmt::Debug for AsyncDecryptor<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncDecryptor").finish_non_exhaustive()
    }
}
