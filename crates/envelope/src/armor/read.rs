//! Recognising armour and taking it off, a block at a time.

use alloc::{string::String, vec::Vec};

use base64::{Engine, engine::general_purpose::STANDARD};
use base64ct::{Base64, Encoding};
use bn_curve::internal::declassify;
use subtle::Choice;

use super::text::Text;
use super::{BEGIN, DASHES, END, label};
use crate::derive::SecretBytes;
use crate::source::Source;
use crate::{Error, Kind, prefix};

const BLOCK_DIGITS: usize = 4096;
const BLOCK_BYTES: usize = BLOCK_DIGITS / 4 * 3;
const MAX_LABEL_LEN: usize = 32;

const BAD_BEGIN: Error = Error::Malformed("the armour's BEGIN line is wrong");
const BAD_END: Error = Error::Malformed("the armour's END line is wrong");
const BAD_DIGITS: Error = Error::Malformed("the armour holds something other than whole base64");

/// The binary form of a stored object, whichever form `raw` has. After an error, drop it.
pub(crate) struct Decoded<S> {
    raw: S,
    form: Form,
}

enum Form {
    Unknown,
    Binary,
    Armoured(Armour),
}

impl<S> Decoded<S> {
    pub(crate) fn new(raw: S) -> Self {
        let form = Form::Unknown;
        Self { raw, form }
    }

    /// The input itself, which must have turned out to be binary.
    #[cfg(feature = "std")]
    pub(crate) fn binary(&mut self) -> Result<&mut S, Error> {
        match self.form {
            Form::Binary => Ok(&mut self.raw),
            _ => Err(Error::Armoured),
        }
    }
}

impl<S: Source> Source for Decoded<S> {
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        match &mut self.form {
            Form::Binary => self.raw.read_up_to(buffer),
            Form::Armoured(armour) => armour.read_up_to(&mut self.raw, buffer),
            Form::Unknown => {
                let (first, rest) = buffer.split_at_mut(buffer.len().min(1));
                if self.raw.read_up_to(first)? == 0 {
                    return Ok(0);
                }
                if first[0] == prefix::MAGIC[0] {
                    self.form = Form::Binary;
                    return Ok(1 + self.raw.read_up_to(rest)?);
                }
                self.form = Form::Armoured(Armour::begin(&mut self.raw, first[0])?);
                self.read_up_to(buffer)
            }
        }
    }
}

struct Armour {
    text: Text,
    label: String,
    digits: SecretBytes,
    /// The current block, of which `consumed` bytes have been handed out.
    block: SecretBytes,
    consumed: usize,
    /// Whether a block ended in padding, after which no digit may come.
    padded: bool,
    ended: bool,
    /// Whether the first block has shown an encrypted file, which is no secret and may be long.
    public: bool,
}

impl Armour {
    /// Reads the BEGIN line and the first block.
    fn begin(raw: &mut dyn Source, first_byte: u8) -> Result<Self, Error> {
        let mut text = Text::new(raw, first_byte)?;
        match text.next_visible(raw)? {
            Some(b'-') => text.expect(raw, &BEGIN[1..], Error::Unrecognised)?,
            Some(_) => return Err(Error::Unrecognised),
            None => return Err(Error::Truncated),
        }
        let mut stated = String::new();
        loop {
            match text.next(raw)?.ok_or(Error::Truncated)? {
                b'-' => break text.expect(raw, &DASHES[1..], BAD_BEGIN)?,
                c @ (b'A'..=b'Z' | b' ') if stated.len() < MAX_LABEL_LEN => stated.push(c.into()),
                _ => return Err(BAD_BEGIN),
            }
        }
        let mut armour = Self {
            text,
            label: stated,
            digits: SecretBytes::new(Vec::with_capacity(BLOCK_DIGITS)),
            block: SecretBytes::new(Vec::with_capacity(BLOCK_BYTES)),
            consumed: 0,
            padded: false,
            ended: false,
            public: false,
        };
        armour.read_block(raw)?;
        let kind = prefix::decode(&armour.block)?.kind;
        // A secret key must not travel under a public key's label.
        if label(kind) != armour.label {
            return Err(Error::Malformed("the armour's label is not what it holds"));
        }
        armour.public = kind == Kind::Ciphertext;
        Ok(armour)
    }

    fn read_up_to(&mut self, raw: &mut dyn Source, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut filled = 0;
        loop {
            let len = (&self.block[self.consumed..]).read_up_to(&mut buffer[filled..])?;
            self.consumed += len;
            filled += len;
            if filled == buffer.len() || self.ended {
                return Ok(filled);
            }
            self.read_block(raw)?;
        }
    }

    fn read_block(&mut self, raw: &mut dyn Source) -> Result<(), Error> {
        self.digits.clear();
        while self.digits.len() < BLOCK_DIGITS && !self.ended {
            if self.public {
                self.copy_lines_vartime(raw)?;
                if self.digits.len() == BLOCK_DIGITS {
                    break;
                }
            }
            let c = self.text.next(raw)?.ok_or(Error::Truncated)?;
            if !is_blank_or_dash(c) {
                self.digits.push(c);
            } else if c == b'-' {
                self.end(raw)?;
            } else if !c.is_ascii_whitespace() {
                return Err(BAD_DIGITS);
            }
        }
        if self.padded && !self.digits.is_empty() {
            return Err(BAD_DIGITS);
        }
        self.block.resize(BLOCK_BYTES, 0);
        let len = if self.public {
            STANDARD.decode_slice(&*self.digits, &mut self.block).ok()
        } else {
            let decoded = Base64::decode(&*self.digits, &mut self.block);
            decoded.ok().map(<[u8]>::len)
        };
        let len = len.ok_or(BAD_DIGITS)?;
        self.block.truncate(len);
        self.padded = len < BLOCK_BYTES;
        self.consumed = 0;
        Ok(())
    }

    /// Takes the digits at hand a line at a time, up to a dash, a control character or a full block.
    fn copy_lines_vartime(&mut self, raw: &mut dyn Source) -> Result<(), Error> {
        let pending = self.text.pending(raw)?;
        let mut rest = pending;
        loop {
            let len = count_digits_vartime(rest).min(BLOCK_DIGITS - self.digits.len());
            self.digits.extend_from_slice(&rest[..len]);
            rest = rest[len..].trim_ascii_start();
            if len == 0 {
                break;
            }
        }
        let taken = pending.len() - rest.len();
        self.text.consume(taken);
        Ok(())
    }

    /// Reads the END line after its first dash, and the rest of the input.
    fn end(&mut self, raw: &mut dyn Source) -> Result<(), Error> {
        let line = [&END[1..], &self.label, DASHES].concat();
        self.text.expect(raw, &line, BAD_END)?;
        if self.text.next_visible(raw)?.is_some() {
            return Err(Error::Malformed("other text follows the armour"));
        }
        self.ended = true;
        Ok(())
    }
}

/// False of every base64 digit, and computed so that no branch tells one digit from another.
fn is_blank_or_dash(c: u8) -> bool {
    let below = |x: u8, bound: u16| (u16::from(x).wrapping_sub(bound) >> 15) as u8;
    declassify(Choice::from(below(c, 0x21) | below(c ^ b'-', 1)))
}

/// How many characters come before the first blank or dash. Its time depends on them.
fn count_digits_vartime(text: &[u8]) -> usize {
    let ends = |c: &u8| (*c <= b' ') | (*c == b'-');
    // With no early exit inside a group, the compiler tests it as one vector.
    let is_digits = |group: &&[u8; 16]| !group.iter().fold(false, |any, c| any | ends(c));
    let whole = 16 * text.as_chunks().0.iter().take_while(is_digits).count();
    whole + text[whole..].iter().take_while(|c| !ends(c)).count()
}
