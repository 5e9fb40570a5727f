//! `decrypt --lines`.

use std::collections::VecDeque;

use encoding_rs_io::DecodeReaderBytesBuilder;
use neonpair_any::{ChannelId, Channels, Error, Kind, Recipient, identify};
use zeroize::Zeroizing;

use super::each::{Verdict, each_line};
use super::{MAX_ENCODED_LEN, decode, trim};
use crate::failure::{About, Failure, Result, Status};
use crate::input::Input;
use crate::output::Output;

/// The channels whose keys are kept.
const MAX_CHANNELS: usize = 10_000;
/// The refused capsules that are remembered, to explain their messages.
const MAX_REFUSED: usize = 1_000;

/// Writes a line for each message whose capsule has come before it, and has opened.
pub fn open(recipient: &Recipient, aad: &[u8], input: &Input, output: &Output) -> Result<Verdict> {
    let mut reader = Reader {
        recipient,
        aad,
        channels: Channels::new(MAX_CHANNELS),
        refused: VecDeque::new(),
    };
    // With a byte-order mark, UTF-16 becomes UTF-8. Anything else passes as it is.
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(&input.file);
    let from = (input, text, MAX_ENCODED_LEN);
    each_line(from, (output, b""), |number, line, sink| {
        // In a pipe, this may be one sender's mistake among the lines of others.
        if number == 1 && input.len().is_some() && is_whole_object(line) {
            let message = "this is a whole key or encrypted file, not the lines of a channel; \
                           leave out --lines";
            return Err(Failure::new(Status::Trouble, message)).about(&input.name);
        }
        match reader.read(number, trim(line)) {
            Ok(Some(record)) => sink.write_all(&record)?,
            Ok(None) => {}
            Err(failure) => return Ok(Err(failure)),
        }
        Ok(Ok(()))
    })
}

fn is_whole_object(line: &[u8]) -> bool {
    matches!(line.strip_prefix(b"NEONPAIR"), Some([1 | 2, ..]))
        || trim(line).starts_with(b"-----BEGIN NEONPAIR")
}

struct Reader<'a> {
    recipient: &'a Recipient<'a>,
    aad: &'a [u8],
    channels: Channels,
    /// The latest capsules that the key does not satisfy, each with the number of its line.
    refused: VecDeque<(ChannelId, u64)>,
}

impl Reader<'_> {
    /// What to write for a line, if it is a message.
    fn read(&mut self, number: u64, line: &[u8]) -> Result<Option<Zeroizing<Vec<u8>>>> {
        if line.is_empty() {
            return Ok(None);
        }
        if line.contains(&b'\r') {
            let message = "it holds a carriage return; end lines with LF or CRLF, not CR alone";
            return Err(Failure::new(Status::Trouble, message));
        }
        let bytes =
            decode(line).ok_or_else(|| Failure::new(Status::Trouble, "it is not base64"))?;
        if let Ok((Kind::Channel, _)) = identify(&bytes) {
            return self.admit(number, &bytes).map(|()| None);
        }
        let opened = self.channels.open(&bytes, self.aad);
        let plaintext = Zeroizing::new(opened.map_err(|error| self.explain(error))?);
        if plaintext.contains(&b'\n') {
            let message = "the message holds a line feed, and would pass for more than one line";
            return Err(Failure::new(Status::Trouble, message));
        }
        Ok(Some(Zeroizing::new([&plaintext[..], b"\n"].concat())))
    }

    fn admit(&mut self, number: u64, capsule: &[u8]) -> Result<()> {
        let Err(error) = self.channels.admit(self.recipient, capsule) else {
            return Ok(());
        };
        let failure = Failure::from(error);
        if failure.status == Status::Refused {
            let id = ChannelId::of_capsule(capsule)?;
            if self.refusal(id).is_none() {
                self.refused.truncate(MAX_REFUSED - 1);
                self.refused.push_front((id, number));
            }
        }
        Err(failure)
    }

    /// The line on which the capsule of this channel was refused.
    fn refusal(&self, id: ChannelId) -> Option<u64> {
        let found = self.refused.iter().find(|(it, _)| *it == id);
        found.map(|&(_, number)| number)
    }

    fn explain(&self, error: Error) -> Failure {
        if let Error::UnknownChannel(id) = error
            && let Some(number) = self.refusal(id)
        {
            let message = format!("the key was refused its channel's capsule, on line {number}");
            return Failure::new(Status::Refused, message);
        }
        error.into()
    }
}
