//! Python's file objects, as Rust's readers and writers.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use neonpair_any::Zeroizing;
use pyo3::exceptions::{PyBlockingIOError, PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Data, wrong_type};
use crate::call::callback;

/// The most that one call of a file object moves: a chunk, and its tag or more.
const STEP: usize = 1 << 17;

/// A bytes-like object, or a binary file from its current position.
pub(crate) enum Source {
    Memory(Cursor<Data>),
    File(Py<PyAny>),
}

impl Source {
    /// All that is left.
    pub(crate) fn whole(self) -> io::Result<Data> {
        match self {
            Self::Memory(cursor) => Ok(cursor.into_inner()),
            file => gather(file).map(Data::Copied),
        }
    }

    pub(crate) fn is_seekable(&self, py: Python<'_>) -> PyResult<bool> {
        match self {
            Self::Memory(_) => Ok(true),
            Self::File(file) => match file.bind(py).getattr_opt("seekable")? {
                Some(seekable) => seekable.call0()?.is_truthy(),
                None => file.bind(py).hasattr("seek"),
            },
        }
    }
}

/// Reads to the end in pieces, since growing one vector would leave copies that are not wiped.
pub(crate) fn gather(mut input: impl Read) -> io::Result<Zeroizing<Vec<u8>>> {
    let (mut pieces, mut buffer) = (Vec::new(), Zeroizing::new(vec![0; STEP]));
    while let len @ 1.. = input.read(&mut buffer)? {
        pieces.push(Zeroizing::new(buffer[..len].to_vec()));
    }
    let pieces = Vec::from_iter(pieces.iter().map(|it| it.as_slice()));
    Ok(pieces.concat().into())
}

/// Copies a chunk at a time, through a buffer that is wiped.
pub(crate) fn copy(input: &mut dyn Read, output: &mut dyn Write) -> io::Result<()> {
    let mut buffer = Zeroizing::new(vec![0; STEP]);
    while let len @ 1.. = input.read(&mut buffer)? {
        output.write_all(&buffer[..len])?;
    }
    Ok(())
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // An mmap is both, and as a file it is not copied.
        if object.hasattr("read")? {
            return Ok(Self::File(object.to_owned().unbind()));
        }
        match object.extract::<Data>() {
            Ok(data) => Ok(Self::Memory(Cursor::new(data))),
            Err(error) if !error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
            Err(_) => Err(wrong_type("bytes or a binary file", &object)),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let file = match self {
            Self::Memory(cursor) => return cursor.read(buffer),
            Self::File(file) => file,
        };
        callback(|py| {
            let wanted = buffer.len().min(STEP);
            let data = file.bind(py).call_method1("read", (wanted,))?;
            let data = data.extract::<Option<Data>>()?.ok_or_else(not_blocking)?;
            if data.len() > wanted {
                return Err(PyOSError::new_err("read() gave more than was asked for"));
            }
            buffer[..data.len()].copy_from_slice(&data);
            Ok(data.len())
        })
    }
}

impl Seek for Source {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let file = match self {
            Self::Memory(cursor) => return cursor.seek(place),
            Self::File(file) => file,
        };
        callback(|py| {
            let file = file.bind(py);
            match place {
                SeekFrom::Start(offset) => file.call_method1("seek", (offset, 0)),
                SeekFrom::Current(offset) => file.call_method1("seek", (offset, 1)),
                SeekFrom::End(offset) => file.call_method1("seek", (offset, 2)),
            }?;
            // Not every `seek` returns the position.
            file.call_method0("tell")?.extract()
        })
    }
}

/// A binary file to write to.
pub(crate) struct Target(Py<PyAny>);

impl FromPyObject<'_, '_> for Target {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if !object.hasattr("write")? {
            return Err(wrong_type("a binary file", &object));
        }
        Ok(Self(object.to_owned().unbind()))
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(STEP)];
        callback(|py| {
            let file = self.0.bind(py);
            let written = file.call_method1("write", (PyBytes::new(py, bytes),))?;
            match written.extract::<Option<usize>>()? {
                Some(len) if len <= bytes.len() => Ok(len),
                Some(_) => Err(PyOSError::new_err("write() took more than it was given")),
                // From a raw file this means that nothing was written. Other writers just return no count.
                None if file.is_instance(&py.import("io")?.getattr("RawIOBase")?)? => {
                    Err(not_blocking())
                }
                None => Ok(bytes.len()),
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        callback(|py| match self.0.bind(py).getattr_opt("flush")? {
            Some(flush) => flush.call0().map(drop),
            None => Ok(()),
        })
    }
}

fn not_blocking() -> PyErr {
    PyBlockingIOError::new_err("the file is not ready; neonpair needs one that blocks")
}
