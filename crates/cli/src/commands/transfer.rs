//! What `encrypt`, `decrypt` and `rewrap` share.

use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use neonpair_any::{Error, Kind, Recipient, Scheme, TableSize, UserKey, Verifier};
use zeroize::Zeroizing;

use super::signatures;
use crate::failure::{About, Failure, Result, Status};
use crate::folder::{self, Conversion};
use crate::input::{InUse, Input, read_some};
use crate::key_file::KeyFile;
use crate::output::{Content, Output};
use crate::progress::Progress;
use crate::recognise::explained;
use crate::{args, report};

const BUFFER_LEN: usize = 64 << 10;

/// Converts the file that the arguments name, or with `--recursive` the folder.
pub fn run(files: &args::Files, conversion: &dyn Conversion, in_use: &InUse) -> Result<()> {
    if files.recursive {
        return folder::run(files, conversion, in_use);
    }
    let (input, output) = open(files, conversion.content(), in_use)?;
    let progress = Progress::transfer(conversion.verb().doing, &input, &output);
    let notes = conversion.convert(&input, &output, &progress)?;
    output.finish(input)?;
    drop(progress);
    notes.iter().for_each(|note| report(note));
    Ok(())
}

pub fn open(files: &args::Files, content: Content, in_use: &InUse) -> Result<(Input, Output)> {
    let input = Input::open(&files.input).map_err(|mut failure| {
        if files.input.is_dir() {
            failure.message += "; --recursive takes a folder";
        }
        failure
    })?;
    in_use.check_unread(&input)?;
    let mut output = Output::open(&files.output, content, files.force, in_use)?;
    output.note_input(&input)?;
    Ok((input, output))
}

/// The keys that a command opens files with, and the signature that it asks of them.
pub struct Keys {
    /// At least one.
    pub held: Vec<(UserKey, Arc<KeyFile>)>,
    verifier: Option<Verifier>,
}

impl Keys {
    /// Keys `for_many` capsules are decoded once and whole, and get tables.
    pub fn read(
        paths: &[impl AsRef<Path>],
        reading: &args::Reading,
        for_many: bool,
        in_use: &mut InUse,
    ) -> Result<Self> {
        let read = |path| signatures::verifier(path, reading.signer.as_deref(), in_use);
        let verifier = reading.signed_by.as_deref().map(read).transpose()?;
        let mut held = Vec::new();
        for path in paths {
            let stored =
                KeyFile::read_secret(path.as_ref(), Kind::UserKey, &reading.unlock, in_use)?;
            let mut key = match for_many {
                true => stored.user_key()?,
                false => stored.deferred_user_key()?,
            };
            if Scheme::named(key.suite().scheme()).is_some_and(Scheme::signs) {
                let message = "this key signs, and does not decrypt";
                return Err(Failure::new(Status::Trouble, message)).about(&stored.name);
            }
            if for_many {
                key.prepare(TableSize::default(), &[]).about(&stored.name)?;
            }
            key.set_max_rows(reading.max_rows);
            key.set_max_points(reading.max_points);
            held.push((key, Arc::new(stored)));
        }
        Ok(Self { held, verifier })
    }

    pub fn need_signature(&self) -> bool {
        self.verifier.is_some()
    }

    pub fn recipient(&self) -> Recipient<'_> {
        let all = self.held.iter().map(|(key, _)| key.recipient());
        let recipient = all.reduce(Recipient::or).expect("there is a key");
        match &self.verifier {
            Some(verifier) => recipient.signed_by(verifier.clone()),
            None => recipient,
        }
    }

    /// The outcome of opening the header of a file with this `start`. A failure names the file at fault.
    pub fn judge<T>(
        &self,
        mut outcome: std::result::Result<T, Error>,
        input: &Input,
        start: &[u8],
    ) -> Result<T> {
        for (_, stored) in &self.held {
            outcome = stored.blame(outcome)?;
        }
        explained(outcome, start).about(&input.name)
    }
}

/// All of an encrypted input, whose `start` has been read.
pub fn buffered<'a>(input: &'a Input, start: &'a [u8], progress: &Progress) -> impl Read + 'a {
    BufReader::with_capacity(BUFFER_LEN, progress.counting(input.whole(start)))
}

/// Copies plaintext through a buffer that is wiped. A failure to read is blamed on `name`.
pub fn copy(source: &mut dyn Read, name: &str, sink: &mut dyn Write) -> Result<()> {
    let mut buffer = Zeroizing::new(vec![0; BUFFER_LEN]);
    loop {
        match read_some(source, &mut buffer).about(name)? {
            0 => return Ok(()),
            len => sink.write_all(&buffer[..len])?,
        }
    }
}
