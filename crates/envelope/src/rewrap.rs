//! Giving a file other readers: with its payload as it is, or encrypted again.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, mem};

use crate::armor::Decoded;
use crate::derive::SecretBytes;
use crate::file::{FileKey, Opened, begin_writing, reserve};
use crate::header::Stanza;
use crate::payload::Payload;
use crate::random::Entropy;
use crate::source::Source;
use crate::{Error, Recipient, Sender, Summary};

type Write<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Error>;

/// An encrypted file whose header a user key has opened, ready for a public key of any scheme or
/// curve to rewrap. It holds the file's key, which is wiped on drop.
#[must_use = "pass it to a public key's `rewrap` or `rewrap_stream`"]
pub struct Unlocked<'a> {
    /// The stanza that the key opened, which the new ones replace.
    own: Stanza,
    others: Vec<Stanza>,
    file_key: FileKey,
    payload: Payload,
    aad: SecretBytes,
    fresh: bool,
    source: Decoded<Box<dyn Source + 'a>>,
}

impl<'a> Unlocked<'a> {
    pub(crate) fn new(
        recipient: &Recipient<'_>,
        source: Box<dyn Source + 'a>,
        aad: &[u8],
    ) -> Result<Self, Error> {
        let mut source = Decoded::new(source);
        let Opened {
            mut header,
            index,
            file_key,
            payload,
        } = FileKey::read(recipient, &mut source, aad)?;
        Ok(Self {
            own: header.stanzas.remove(index),
            others: header.stanzas,
            file_key,
            payload,
            aad: aad.to_vec().into(),
            fresh: false,
            source,
        })
    }

    /// Describes the readers whom the key is one of, which rewrapping replaces. Those that it keeps are
    /// in [`Summary::also`].
    pub fn summary(&self) -> Summary {
        let stanzas = [&self.own].into_iter().chain(&self.others);
        let addresses = stanzas.map(|it| &it.capsule.address);
        Summary::of_file(addresses, self.payload.trailer_len() > 0)
    }

    /// Drops each of the file's other sets of readers for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Summary) -> bool) {
        let mut others = self.summary().also.into_iter();
        self.others
            .retain(|_| others.next().is_some_and(|it| keep(&it)));
    }

    /// Makes rewrapping encrypt the contents again, under a new key, so that no old header opens the result.
    ///
    /// The old signature, if any, is lost, and the sender's [signer](Sender::signed_by) signs anew. Other readers
    /// cannot be kept: rewrapping fails until [`retain`](Self::retain) has dropped them.
    pub fn refresh(&mut self) {
        self.fresh = true;
    }

    /// Writes a new header, and then each chunk once it has verified.
    fn rewrap(
        mut self,
        sender: &Sender<'_>,
        rng: &mut dyn Entropy,
        write: Write<'_>,
    ) -> Result<(), Error> {
        let kept = mem::take(&mut self.others);
        let (head, mut renewed) = match (self.fresh, &sender.signer) {
            (false, None) => (self.file_key.wrap(sender, kept, rng)?, None),
            (false, Some(_)) => {
                let reason = "a file can be signed only as its contents are encrypted";
                return Err(Error::Inapplicable(reason));
            }
            (true, _) if kept.is_empty() => {
                let (head, payload) = begin_writing(sender, &self.aad, rng)?;
                (head, Some(payload))
            }
            (true, _) => {
                let reason =
                    "encrypting the contents again would shut out the file's other readers";
                return Err(Error::Inapplicable(reason));
            }
        };
        write(&head)?;
        let mut cutter = self.payload.cutter(usize::MAX);
        let (mut sealed, mut opened) = (cutter.buffer(), cutter.buffer());
        loop {
            let last = cutter.next(&mut self.source, &mut sealed)?;
            opened.clear();
            opened.extend_from_slice(&sealed);
            self.payload.open(&mut opened, last)?;
            match &mut renewed {
                Some(payload) => payload
                    .seal(&mut opened, last)
                    .and_then(|()| write(&opened)),
                None => write(&sealed),
            }?;
            if last {
                return Ok(());
            }
        }
    }
}

impl fmt::Debug for Unlocked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unlocked").finish_non_exhaustive()
    }
}

/// The file with a header for the keys that `sender` addresses.
pub(crate) fn rewrap(
    sender: &Sender<'_>,
    file: Unlocked<'_>,
    rng: &mut dyn Entropy,
) -> Result<Vec<u8>, Error> {
    let mut output = Vec::new();
    file.rewrap(sender, rng, &mut |bytes| {
        if output.capacity() - output.len() < bytes.len() {
            let more = bytes.len().max(output.len());
            reserve(&mut output, more as u64)?;
        }
        output.extend_from_slice(bytes);
        Ok(())
    })?;
    Ok(output)
}

/// As [`rewrap`], to a writer, which is flushed.
#[cfg(feature = "std")]
pub(crate) fn rewrap_stream(
    sender: &Sender<'_>,
    file: Unlocked<'_>,
    output: &mut dyn std::io::Write,
    rng: &mut dyn Entropy,
) -> Result<(), Error> {
    file.rewrap(sender, rng, &mut |bytes| {
        output.write_all(bytes).map_err(Error::Io)
    })?;
    crate::blocks::uninterrupted(|| output.flush()).map_err(Error::Io)
}
