//! The files that the command reads.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use abe_envelope::scheme::SecretBytes;
use neonpair_any::Error;

use crate::args::is_standard;
use crate::failure::{About, Failure, Result, Status, name_of};
use crate::report;
use crate::system::{self, INSTEAD_OF_DASH, Metadata, same};

/// Several times the largest key that the limits on attributes allow.
const MAX_KEY_LEN: usize = 16 << 20;
/// What is read of a file before it is judged.
const START_LEN: usize = 16 << 10;

pub struct Input {
    pub name: String,
    pub file: File,
    pub metadata: Metadata,
    is_standard: bool,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if is_standard(path) {
            // `Stdin` would keep plaintext in a buffer that is never wiped.
            let file = system::duplicate(io::stdin());
            Self::new("standard input".into(), file, true)
        } else {
            Self::named(path)
        }
    }

    /// Opens a file, even one called `-`.
    fn named(path: &Path) -> Result<Self> {
        Self::new(name_of(path), system::open_to_read(path), false)
    }

    fn new(name: String, file: io::Result<File>, is_standard: bool) -> Result<Self> {
        let file = file.about(&name)?;
        let metadata = Metadata::of(&file).about(&name)?;
        if metadata.is_dir() {
            return Err(io::Error::from(ErrorKind::IsADirectory)).about(&name);
        }
        Ok(Self {
            name,
            file,
            metadata,
            is_standard,
        })
    }

    /// The length, if it is known in advance.
    pub fn len(&self) -> Option<u64> {
        self.metadata.is_file().then_some(self.metadata.len())
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Reads the start, from which a failure to read the [`whole`](Self::whole) can be explained.
    pub fn read_start(&self) -> Result<SecretBytes> {
        let mut start = SecretBytes::default();
        read_until(&self.file, &mut start, START_LEN).about(&self.name)?;
        Ok(start)
    }

    /// What [`read_start`](Self::read_start) gave, and then the rest.
    pub fn whole<'a>(&'a self, start: &'a [u8]) -> impl Read + 'a {
        // A terminal reports its end only once.
        let ended = start.len() < START_LEN;
        start.chain((&self.file).take(if ended { 0 } else { u64::MAX }))
    }

    /// Reads to the end, unless `enough` accepts the start. Past `MAX_KEY_LEN`, it fails.
    pub fn read_stored(&mut self, enough: impl Fn(&[u8]) -> bool) -> Result<SecretBytes> {
        let mut bytes = SecretBytes::default();
        let mut room = START_LEN;
        while read_until(&self.file, &mut bytes, room).about(&self.name)? && !enough(&bytes) {
            if room >= MAX_KEY_LEN {
                return Err(Error::TooLarge("the key")).about(&self.name);
            }
            room *= 2;
        }
        Ok(bytes)
    }
}

/// The files that a command has read its keys, policy and attributes from.
#[derive(Default)]
pub struct InUse {
    files: Vec<(&'static str, Metadata)>,
    /// What was read from standard input.
    standard: Option<&'static str>,
}

impl InUse {
    /// Opens the file that holds `what`, or standard input for `-`.
    pub fn open(&mut self, what: &'static str, path: &Path) -> Result<Input> {
        // `-` has always been able to name a file here, and that meaning is promised.
        let input = if is_standard(path) && path.exists() && !path.is_dir() {
            report(&format!(
                "warning: the {what} is read from the file named -, not from standard input; \
                 {INSTEAD_OF_DASH}"
            ));
            Input::named(path)?
        } else {
            Input::open(path)?
        };
        self.check_unread(&input)?;
        if input.is_standard {
            self.standard = Some(what);
        }
        self.files.push((what, input.metadata.clone()));
        Ok(input)
    }

    /// What was read from this file, if anything.
    pub fn find(&self, file: &Metadata) -> Option<&'static str> {
        self.files
            .iter()
            .find(|(_, it)| same(it, file))
            .map(|&(what, _)| what)
    }

    /// Refuses a pipe or standard input that has been read, and would now pass for an empty file.
    pub fn check_unread(&self, input: &Input) -> Result<()> {
        let as_standard = self.standard.filter(|_| input.is_standard);
        let as_pipe = self
            .find(&input.metadata)
            .filter(|_| !input.metadata.is_file());
        let Some(what) = as_standard.or(as_pipe) else {
            return Ok(());
        };
        let message = format!(
            "{} has already been read for the {what}, and can give only one input; \
             name a file for the other",
            input.name
        );
        Err(Failure::new(Status::Usage, message))
    }
}

/// Extends `bytes` towards `len` bytes, and says whether the file had that many. It grows by hand
/// because a reallocation would leave an unwiped copy.
fn read_until(mut file: &File, bytes: &mut SecretBytes, len: usize) -> io::Result<bool> {
    let mut grown = SecretBytes::new(vec![0; len]);
    let mut filled = bytes.len();
    grown[..filled].copy_from_slice(bytes);
    while filled < len {
        match read_some(&mut file, &mut grown[filled..])? {
            0 => break,
            read => filled += read,
        }
    }
    grown.truncate(filled);
    *bytes = grown;
    Ok(filled == len)
}

/// One read, repeated if a signal interrupts it.
pub fn read_some(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
