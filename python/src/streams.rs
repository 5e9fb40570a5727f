//! The steps of a stream, of which `neonpair/_streams.py` makes file objects.

use std::io::{BufRead, Seek, SeekFrom, Write};

use neonpair_any::bindings::{Failure, Slot};
use neonpair_any::{Decryptor, Encryptor};
use pyo3::prelude::*;

use crate::arguments::{Data, Secret};
use crate::call::{attached, detached};
use crate::files::{Source, Target};

#[pyclass(frozen, module = "neonpair._native")]
pub(crate) struct Writing(pub(crate) Slot<Encryptor<Target>>);

#[pymethods]
impl Writing {
    fn write(&self, py: Python<'_>, data: Data) -> PyResult<usize> {
        detached(py, || self.0.step(|it| Ok(it.write_all(&data)?)))?;
        Ok(data.len())
    }

    fn flush(&self, py: Python<'_>) -> PyResult<()> {
        detached(py, || self.0.step(|it| Ok(it.flush()?)))
    }

    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        detached(py, || Ok(self.0.take()?.finish()?)).map(drop)
    }

    fn is_open(&self) -> bool {
        self.0.step(|_| Ok::<_, Failure>(())).is_ok()
    }

    fn abandon(&self) {
        drop(self.0.take());
    }
}

#[pyclass(frozen, module = "neonpair._native")]
pub(crate) struct Reading(pub(crate) Slot<Decryptor<Source>>);

#[pymethods]
impl Reading {
    fn read(&self, py: Python<'_>, limit: usize) -> PyResult<Secret> {
        detached(py, || {
            self.0.step(|it| {
                let ready = it.fill_buf()?;
                let part = ready[..limit.min(ready.len())].to_vec();
                it.consume(part.len());
                Ok(part.into())
            })
        })
    }

    fn seek(&self, py: Python<'_>, offset: i64, whence: i32) -> PyResult<u64> {
        detached(py, || {
            let place = match (whence, u64::try_from(offset)) {
                (0, Ok(offset)) => SeekFrom::Start(offset),
                (1, _) => SeekFrom::Current(offset),
                (2, _) => SeekFrom::End(offset),
                _ => return Err(Failure::argument("the seek leads to no position")),
            };
            // A refused seek need not end the stream. The decryptor knows when it does.
            Ok(self.0.step(|it| Ok::<_, Failure>(it.seek(place)))??)
        })
    }

    fn tell(&self, py: Python<'_>) -> PyResult<u64> {
        attached(py, || self.0.step(|it| Ok(it.stream_position()?)))
    }

    fn signer(&self) -> Option<Vec<u8>> {
        let name = self
            .0
            .step(|it| Ok::<_, Failure>(it.signer().map(Vec::from)));
        name.ok().flatten()
    }

    fn close(&self) {
        drop(self.0.take());
    }
}
