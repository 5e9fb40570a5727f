//! `decrypt`: a file, a range of one, or the lines of channels.

use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};

use neonpair_any::{Error, Kind};

use super::transfer::{BUFFER_LEN, copy, limited, open};
use crate::failure::{About, Failure, Result, Status};
use crate::input::{InUse, Input};
use crate::key_file::KeyFile;
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::recognise::explained;
use crate::{args, lines};

pub fn decrypt(args: &args::Decrypt) -> Result<()> {
    let in_use = &mut InUse::default();
    let stored =
        KeyFile::read_secret(&args.reader.key, Kind::UserKey, &args.reader.unlock, in_use)?;
    let (input, output) = open(&args.files, Content::Plaintext, in_use)?;
    if args.lines {
        // It may meet many capsules, so the key is decoded once and whole.
        let key = limited(stored.user_key()?, &args.reader);
        lines::open(&key.recipient(), args.files.aad(), &input, output)
    } else if args.range.offset.or(args.range.length).is_some() {
        range(args, &stored, &input, output)
    } else {
        whole(args, &stored, &input, output)
    }
}

fn whole(args: &args::Decrypt, stored: &KeyFile, input: &Input, output: Output) -> Result<()> {
    let progress = Progress::transfer("decrypting", input, &output);
    let key = limited(stored.deferred_user_key()?, &args.reader);
    let start = input.read_start()?;
    let mut source = BufReader::with_capacity(BUFFER_LEN, progress.counting(input.whole(&start)));
    let decryptor = stored.blame(key.recipient().decryptor(&mut source, args.files.aad()))?;
    let mut decryptor = explained(decryptor, &start).about(&input.name)?;
    output.write(|sink| {
        loop {
            let chunk = decryptor.fill_buf().about(&input.name)?;
            if chunk.is_empty() {
                return Ok(());
            }
            sink.write_all(chunk)?;
            let len = chunk.len();
            decryptor.consume(len);
        }
    })
}

/// Reads the header, the last chunk, which vouches for the length, and the chunks of the range.
fn range(args: &args::Decrypt, stored: &KeyFile, input: &Input, output: Output) -> Result<()> {
    let args::Range { offset, length } = args.range;
    let refuse = |message: &str| Err(Failure::new(Status::Usage, message)).about(&input.name);
    if output.replaces_input() {
        return refuse("a range cannot replace its own file, since the rest would be lost");
    }
    let mut file = &input.file;
    let origin = match file.stream_position() {
        Err(error) if error.kind() == ErrorKind::NotSeekable => {
            return refuse(
                "--offset and --length need to seek, which a pipe or a terminal cannot; name a file",
            );
        }
        other => other.about(&input.name)?,
    };
    let key = limited(stored.deferred_user_key()?, &args.reader);
    let start = input.read_start()?;
    file.seek(SeekFrom::Start(origin)).about(&input.name)?;
    let decryptor = stored.blame(key.recipient().decryptor(file, args.files.aad()))?;
    let mut decryptor = explained(decryptor, &start).about(&input.name)?;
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
