//! Encrypting to an `AsyncWrite`.

use alloc::vec::Vec;
use core::fmt;
use core::future::poll_fn;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, ErrorKind};

use tokio::io::AsyncWrite;

use crate::blocks::{Blocks, failed_earlier};
use crate::file::begin_writing;
use crate::payload::Payload;
use crate::random::Entropy;
use crate::{Error, Sender};

/// Encrypts what is written to it, in 128 KiB of memory.
///
/// End the file with [`finish`](Self::finish), or with `shutdown`, which also shuts the writer down. Either
/// declares the plaintext complete, so call neither after your source has failed. Dropping the encryptor
/// abandons the file, which then does not decrypt. After an error, every later call fails.
#[must_use = "the file is incomplete until `finish` or `shutdown` is called"]
pub struct AsyncEncryptor<W> {
    output: W,
    /// Its own output holds the header or one sealed chunk, of which `sent` bytes have gone out.
    blocks: Blocks<Vec<u8>, Payload>,
    sent: usize,
    ended: bool,
    /// The output has been flushed and told to shut down. Some writers panic if they are flushed again.
    shutting: bool,
    failed: bool,
}

impl<W> AsyncEncryptor<W> {
    pub(crate) fn new(
        sender: &Sender<'_>,
        output: W,
        aad: &[u8],
        rng: &mut dyn Entropy,
    ) -> Result<Self, Error> {
        let (head, payload) = begin_writing(sender, aad, rng)?;
        Ok(Self {
            output,
            blocks: Blocks::new(head, payload),
            sent: 0,
            ended: false,
            shutting: false,
            failed: false,
        })
    }
}

impl<W: AsyncWrite + Unpin> AsyncEncryptor<W> {
    /// Writes the last chunk, flushes the writer and returns it.
    pub async fn finish(mut self) -> io::Result<W> {
        poll_fn(|context| self.poll_end(context)).await?;
        Ok(self.output)
    }

    /// Polls `step` unless an earlier one failed or panicked.
    fn guarded<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if self.failed {
            return Poll::Ready(Err(failed_earlier()));
        }
        self.failed = true;
        let outcome = step(self)?;
        self.failed = false;
        outcome.map(Ok)
    }

    /// Sends all that is sealed.
    fn poll_send(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.guarded(|this| {
            let sealed = &mut this.blocks.output;
            while this.sent < sealed.len() {
                match ready!(Pin::new(&mut this.output).poll_write(context, &sealed[this.sent..]))?
                {
                    0 => return Poll::Ready(Err(ErrorKind::WriteZero.into())),
                    len => this.sent += len,
                }
            }
            sealed.clear();
            this.sent = 0;
            Poll::Ready(Ok(()))
        })
    }

    fn poll_end(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.ended {
            ready!(self.poll_send(context))?;
            self.blocks.write_last()?;
            self.ended = true;
        }
        Pin::new(self).poll_flush(context)
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncEncryptor<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        plaintext: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.ended {
            return Poll::Ready(Err(io::Error::new(
                ErrorKind::BrokenPipe,
                "the file has been ended",
            )));
        }
        ready!(self.poll_send(context))?;
        Poll::Ready(self.blocks.write(plaintext))
    }

    /// Flushes the header and the chunks sealed so far. The current one stays until it overflows or is ended.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_send(context))?;
        if self.shutting {
            return Poll::Ready(Ok(()));
        }
        self.guarded(|this| Pin::new(&mut this.output).poll_flush(context))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_end(context))?;
        self.shutting = true;
        self.guarded(|this| Pin::new(&mut this.output).poll_shutdown(context))
    }
}

impl<W> fmt::Debug for AsyncEncryptor<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AsyncEncryptor").finish_non_exhaustive()
    }
}
