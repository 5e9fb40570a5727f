//! The caller's callbacks, as a writer and a reader that may seek.
//!
//! They are declared as able to unwind, so that one which does is not undefined behaviour.

use std::ffi::{c_int, c_void};
use std::io::{self, Read, Seek, SeekFrom, Write};

use neonpair_any::Error;
use neonpair_any::bindings::Result;

use super::arguments::given;
use super::streams::{ReadFn, SeekFn};

pub(super) struct Sink(
    pub(super) unsafe extern "C-unwind" fn(*mut c_void, *const u8, usize) -> c_int,
    pub(super) *mut c_void,
);

pub(super) struct Source {
    read: unsafe extern "C-unwind" fn(*mut c_void, *mut u8, usize, *mut usize) -> c_int,
    seek: SeekFn,
    context: *mut c_void,
}

impl Source {
    pub(super) fn new(read: ReadFn, seek: SeekFn, context: *mut c_void) -> Result<Self> {
        let read = given(read, "read")?;
        Ok(Self {
            read,
            seek,
            context,
        })
    }
}

impl Write for Sink {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let Self(write, context) = *self;
        // SAFETY: the header has the caller keep both valid for as long as the stream.
        match unsafe { write(context, data.as_ptr(), data.len()) } {
            0 => Ok(data.len()),
            code => Err(io::Error::other(format!("`write` returned {code}"))),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { read, context, .. } = *self;
        // A callback that forgets to store a length then fails, and does not seem to have ended.
        let mut len = usize::MAX;
        // SAFETY: the header has the caller keep both valid for as long as the stream.
        match unsafe { read(context, buffer.as_mut_ptr(), buffer.len(), &mut len) } {
            0 if len <= buffer.len() => Ok(len),
            0 => Err(io::Error::other(
                "`read` gave no length within the capacity",
            )),
            code => Err(io::Error::other(format!("`read` returned {code}"))),
        }
    }
}

impl Seek for Source {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let lacking = Error::Inapplicable("this decryptor was made without a `seek` callback");
        let seek = self.seek.ok_or(lacking)?;
        let (offset, whence) = match place {
            SeekFrom::Start(offset) => (offset.try_into().map_err(io::Error::other)?, 0),
            SeekFrom::Current(offset) => (offset, 1),
            SeekFrom::End(offset) => (offset, 2),
        };
        // As with `read`, a callback that stores nothing fails.
        let mut position = u64::MAX;
        // SAFETY: the header has the caller keep both valid for as long as the stream.
        match unsafe { seek(self.context, offset, whence, &mut position) } {
            0 if i64::try_from(position).is_ok() => Ok(position),
            0 => Err(io::Error::other("`seek` gave no position")),
            code => Err(io::Error::other(format!("`seek` returned {code}"))),
        }
    }
}
