//! Input for the header parser, which serves slices and readers alike.

use alloc::{boxed::Box, vec::Vec};

use crate::Error;
use crate::prefix::{self, PREFIX_LEN, Prefix};

pub(crate) trait Source {
    /// Fills `buffer` unless the input ends first, and returns the number of bytes read.
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error>;

    /// Tells the source that the next reads will take `len` bytes in all.
    fn announce(&mut self, _len: usize) -> Result<(), Error> {
        Ok(())
    }
}

impl Source for &[u8] {
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let (head, rest) = self.split_at(buffer.len().min(self.len()));
        buffer[..head.len()].copy_from_slice(head);
        *self = rest;
        Ok(head.len())
    }
}

impl Source for Box<dyn Source + '_> {
    fn read_up_to(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        (**self).read_up_to(buffer)
    }
}

impl dyn Source + '_ {
    pub(crate) fn prefix(&mut self) -> Result<Prefix, Error> {
        let mut prefix = [0; PREFIX_LEN];
        let len = self.read_up_to(&mut prefix)?;
        prefix::decode(&prefix[..len])
    }

    fn read_exact(&mut self, buffer: &mut [u8]) -> Result<(), Error> {
        if self.read_up_to(buffer)? < buffer.len() {
            return Err(Error::Truncated);
        }
        Ok(())
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut array = [0; N];
        self.read_exact(&mut array)?;
        Ok(array)
    }

    /// A field, preceded by its length, which is taken out of `room`. Memory grows with the bytes that
    /// arrive, not with the length claimed.
    pub(crate) fn field(&mut self, room: &mut usize) -> Result<Vec<u8>, Error> {
        const STEP: usize = 16 << 10;
        let len = usize::try_from(u32::from_be_bytes(self.array()?))
            .ok()
            .filter(|&len| len <= *room)
            .ok_or(Error::Malformed("a length in its header is past the limit"))?;
        *room -= len;
        self.announce(len)?;
        let mut field = Vec::new();
        while field.len() < len {
            let start = field.len();
            field.resize(len.min(start + STEP), 0);
            self.read_exact(&mut field[start..])?;
        }
        Ok(field)
    }
}
