//! `decrypt`: a file, a range of one, a folder, or the lines of channels.

use std::io::{BufRead, ErrorKind, Read, Seek, SeekFrom};

use neonpair_any::{Error, Recipient};
use zeroize::Zeroizing;

use super::transfer::{self, Keys, buffered, copy};
use crate::failure::{About, Failure, Result, Status};
use crate::folder::{Conversion, Suffix, Verb};
use crate::header::Header;
use crate::input::{InUse, Input};
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::{args, lines, show, system};

pub fn decrypt(args: &args::Decrypt) -> Result<()> {
    let (files, in_use) = (&args.files, &mut InUse::default());
    let for_many = args.lines || files.recursive;
    let keys = &Keys::read(&args.key, &args.reading, for_many, in_use)?;
    let decryption = Decryption {
        keys,
        recipient: keys.recipient(),
        aad: files.aad(),
    };
    if !args.lines && args.range.offset.or(args.range.length).is_none() {
        return transfer::run(files, &decryption, in_use);
    }
    let (input, output) = transfer::open(files, Content::Plaintext, in_use)?;
    if args.lines {
        let verdict = lines::open(&decryption.recipient, files.aad(), &input, &output)?;
        output.finish(input).and(verdict)
    } else {
        range(&args.range, &decryption, &input, output)
    }
}

struct Decryption<'a> {
    keys: &'a Keys,
    recipient: Recipient<'a>,
    aad: &'a [u8],
}

impl Conversion for Decryption<'_> {
    fn verb(&self) -> Verb {
        Verb {
            doing: "decrypting",
            done: "decrypted",
            suffix: Suffix::Remove,
        }
    }

    fn content(&self) -> Content {
        Content::Plaintext
    }

    fn convert(&self, input: &Input, output: &Output, progress: &Progress) -> Result<Vec<String>> {
        self.read(input, progress, |plaintext| {
            output.fill(|sink| each_chunk(plaintext, input, |chunk| Ok(sink.write_all(chunk)?)))
        })
    }

    fn finished(&self, input: Input, output: Input) -> Result<Option<Vec<String>>> {
        if !self.keys.need_signature() {
            let header = Header::read(input)?;
            return Ok(header.could_hold(output.metadata.len()).then(Vec::new));
        }
        // Nothing shows that the earlier run checked the signature, so this one does.
        let (mut earlier, mut is_same) = (&output.file, true);
        let notes = self.read(&input, &Progress::hidden(), |plaintext| {
            each_chunk(plaintext, &input, |chunk| {
                let mut found = Zeroizing::new(vec![0; chunk.len()]);
                is_same &= earlier.read_exact(&mut found).is_ok() && *found == chunk;
                Ok(())
            })
        })?;
        Ok((is_same && earlier.read(&mut [0]).about(&output.name)? == 0).then_some(notes))
    }
}

impl Decryption<'_> {
    /// Opens a file, lets `consume` read all of its plaintext, and names any signer.
    fn read(
        &self,
        input: &Input,
        progress: &Progress,
        consume: impl FnOnce(&mut dyn BufRead) -> Result<()>,
    ) -> Result<Vec<String>> {
        let start = input.read_start()?;
        let decryptor = self
            .recipient
            .decryptor(buffered(input, &start, progress), self.aad);
        let mut decryptor = self.keys.judge(decryptor, input, &start)?;
        consume(&mut decryptor)?;
        Ok(Vec::from_iter(decryptor.signer().map(show::signed_by)))
    }
}

fn each_chunk(
    plaintext: &mut dyn BufRead,
    input: &Input,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    loop {
        let chunk = plaintext.fill_buf().about(&input.name)?;
        if chunk.is_empty() {
            return Ok(());
        }
        take(chunk)?;
        let len = chunk.len();
        plaintext.consume(len);
    }
}

/// Reads the header, the last chunk, which vouches for the length, and the chunks of the range.
fn range(range: &args::Range, with: &Decryption, input: &Input, output: Output) -> Result<()> {
    let args::Range { offset, length } = *range;
    let refuse = |message: &str| Err(Failure::new(Status::Usage, message)).about(&input.name);
    if output.replaces_input() {
        return refuse("a range cannot replace its own file, since the rest would be lost");
    }
    let mut file = &input.file;
    let origin = match system::position(file) {
        Err(error) if error.kind() == ErrorKind::NotSeekable => {
            return refuse(
                "--offset and --length need to seek, which a pipe or a terminal cannot; name a file",
            );
        }
        other => other.about(&input.name)?,
    };
    let start = input.read_start()?;
    file.seek(SeekFrom::Start(origin)).about(&input.name)?;
    let decryptor = with.recipient.decryptor(file, with.aad);
    let mut decryptor = with.keys.judge(decryptor, input, &start)?;
    let total = match decryptor.seek(SeekFrom::End(0)).map_err(Error::from) {
        Err(Error::Armoured) => {
            return refuse(
                "--offset and --length need a binary file, and this one is armoured; \
                 decrypt it whole, or make it binary with `rewrap`",
            );
        }
        other => other.about(&input.name)?,
    };
    let offset = offset.unwrap_or(0);
    let Some(rest) = total.checked_sub(offset) else {
        return refuse(&format!(
            "--offset {offset} is past the end of the plaintext, which has {total} bytes"
        ));
    };
    let length = length.map_or(rest, |it| it.min(rest));
    decryptor.seek(SeekFrom::Start(offset)).about(&input.name)?;
    let progress = Progress::part("decrypting", Some(length), input, &output);
    let mut source = progress.counting(decryptor.take(length));
    output.write(|sink| copy(&mut source, &input.name, sink))
}
