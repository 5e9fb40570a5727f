//! A reader of a file's chunks, whether its input blocks or is polled.

use core::task::{Poll, ready};
use std::io;

use crate::Error;
use crate::blocks::failed_earlier;
use crate::derive::SecretBytes;
use crate::payload::{CHUNK_LEN, Cutter, Payload, SEALED_CHUNK_LEN, TAG_LEN};
use crate::source::Source;

/// What one read gave: how many bytes, and whether the input is known to have ended.
pub(crate) type Progress = Poll<Result<(usize, bool), Error>>;

/// It releases only chunks that it has verified. After an error, every later call fails.
pub(crate) struct Chunks {
    cutter: Cutter,
    pub(crate) payload: Payload,
    /// In the states `More` and `Ended`, verified plaintext, of which `consumed` bytes have been handed out.
    chunk: SecretBytes,
    consumed: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// No chunk is held, and one must follow.
    Before,
    /// So many bytes of the next chunk have arrived.
    Filling(usize),
    /// Another chunk must follow this one.
    More,
    Ended,
    Damaged,
    InputFailed,
}

impl Chunks {
    pub(crate) fn new(payload: Payload) -> Self {
        let cutter = payload.cutter(usize::MAX);
        Self {
            chunk: cutter.buffer(),
            cutter,
            payload,
            consumed: 0,
            state: State::Before,
        }
    }

    /// Fails if an earlier call did.
    pub(crate) fn check(&self) -> io::Result<()> {
        match self.state {
            State::Damaged => Err(Error::Payload.into()),
            State::InputFailed => Err(failed_earlier()),
            _ => Ok(()),
        }
    }

    /// The plaintext at hand, which is empty only at the end. If there is none, this takes in a chunk
    /// through `read`. Until that is verified, the state is one that hides it.
    pub(crate) fn poll_fill(
        &mut self,
        read: &mut dyn FnMut(&mut [u8]) -> Progress,
    ) -> Poll<io::Result<&[u8]>> {
        self.check()?;
        if self.state == State::Before
            || (self.state == State::More && self.consumed == self.chunk.len())
        {
            self.state = State::Filling(self.cutter.begin(&mut self.chunk));
            self.consumed = 0;
        }
        while let State::Filling(filled) = self.state {
            // This stands if `read` fails or panics.
            self.state = State::InputFailed;
            let progress = read(&mut self.chunk[filled..])?;
            self.state = State::Filling(filled);
            let (more, ended) = ready!(progress);
            let filled = filled + more;
            self.state = State::Filling(filled);
            if ended || filled == self.chunk.len() {
                self.state = State::Damaged;
                let last = self.cutter.end(&mut self.chunk, filled);
                self.payload.open(&mut self.chunk, last)?;
                self.state = if last { State::Ended } else { State::More };
            }
        }
        Poll::Ready(Ok(&self.chunk[self.consumed..]))
    }

    /// The same from an input that blocks.
    pub(crate) fn fill(&mut self, source: &mut dyn Source) -> io::Result<&[u8]> {
        let mut read = |buffer: &mut [u8]| {
            Poll::Ready(
                source
                    .read_up_to(buffer)
                    .map(|len| (len, len < buffer.len())),
            )
        };
        match self.poll_fill(&mut read) {
            Poll::Ready(result) => result,
            Poll::Pending => unreachable!("the source is always ready"),
        }
    }

    pub(crate) fn consume(&mut self, amount: usize) {
        if self.index().is_some() {
            self.consumed = self.consumed.saturating_add(amount).min(self.chunk.len());
        }
    }

    /// The number of the verified chunk that is held.
    pub(crate) fn index(&self) -> Option<u64> {
        matches!(self.state, State::More | State::Ended).then(|| self.payload.position - 1)
    }

    /// The offset in the plaintext.
    pub(crate) fn position(&self) -> u64 {
        self.index().unwrap_or(self.payload.position) * CHUNK_LEN as u64 + self.consumed as u64
    }

    /// How far a blocking input has been read past the start of the first chunk.
    pub(crate) fn input_taken(&self) -> u64 {
        self.index().map_or(0, |index| {
            let ahead = self.payload.trailer_len() + usize::from(self.state == State::More);
            index * SEALED_CHUNK_LEN as u64 + (self.chunk.len() + TAG_LEN + ahead) as u64
        })
    }

    /// Goes back to the start of the chunk that is held.
    pub(crate) fn rewind(&mut self) {
        self.consumed = 0;
    }

    /// Expects chunk number `index` next, once `move_input` has put the input there.
    pub(crate) fn jump(
        &mut self,
        index: u64,
        move_input: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        self.state = State::InputFailed;
        move_input()?;
        (self.cutter, self.consumed) = (self.payload.cutter(usize::MAX), 0);
        (self.payload.position, self.state) = (index, State::Before);
        Ok(())
    }

    /// Fails unless the chunk that is held was sealed as the last.
    pub(crate) fn expect_last(&mut self) -> io::Result<()> {
        if self.state != State::Ended {
            self.state = State::Damaged;
        }
        self.check()
    }
}
