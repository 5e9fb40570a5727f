//! The streams for tokio against the blocking ones, over a pipe that is often not ready.

use std::io::{self, ErrorKind};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker, ready};

use abe_envelope::{AsyncDecryptor, AsyncEncryptor, AsyncHeader, Error, armor};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};

use crate::toy::{CHUNK, Pen, SEALED_CHUNK, at, encrypt, message, partner, rng, toy};

fn run<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            return value;
        }
    }
}

/// Is not ready on every other call, and moves few bytes on the rest. It fails once on reaching
/// `fails_at` bytes, and then works again.
#[derive(Default)]
struct Pipe {
    bytes: Vec<u8>,
    moved: usize,
    calls: usize,
    fails_at: Option<usize>,
    is_shut: bool,
}

impl Pipe {
    fn holding(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.to_vec(),
            ..Self::default()
        }
    }

    fn allowance(&mut self, wanted: usize) -> Poll<io::Result<usize>> {
        self.calls += 1;
        if self.calls % 2 == 1 {
            return Poll::Pending;
        }
        if self.fails_at.take_if(|at| self.moved >= *at).is_some() {
            return Poll::Ready(Err(ErrorKind::ConnectionReset.into()));
        }
        let len = wanted.min(self.calls * self.calls % 997 + 1);
        self.moved += len;
        Poll::Ready(Ok(len))
    }
}

impl AsyncRead for Pipe {
    fn poll_read(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let (start, left) = (self.moved, self.bytes.len() - self.moved);
        let len = ready!(self.allowance(buffer.remaining().min(left)))?;
        buffer.put_slice(&self.bytes[start..][..len]);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Pipe {
    fn poll_write(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let len = ready!(self.allowance(bytes.len()))?;
        self.bytes.extend(&bytes[..len]);
        Poll::Ready(Ok(len))
    }

    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        assert!(!self.is_shut, "it was flushed after a shutdown");
        self.allowance(0).map_ok(drop)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.is_shut = true;
        self.allowance(0).map_ok(drop)
    }
}

fn writer(pipe: &mut Pipe) -> AsyncEncryptor<&mut Pipe> {
    toy()
        .sender()
        .async_encryptor(pipe, b"", &mut rng())
        .unwrap()
}

/// The slow step is on another thread, as it would be in `spawn_blocking`.
fn reader(pipe: Pipe) -> Result<AsyncDecryptor<Pipe>, Error> {
    let header = run(AsyncHeader::read(pipe))?;
    std::thread::spawn(|| toy().recipient().async_decryptor(header, b""))
        .join()
        .unwrap()
}

fn decrypt(file: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plaintext = Vec::new();
    run(reader(Pipe::holding(file))?.read_to_end(&mut plaintext))?;
    Ok(plaintext)
}

#[test]
fn both_directions_give_the_blocking_bytes() {
    for len in [0, 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
        let (plaintext, file) = (message(len), encrypt(&message(len)));
        for shut in [false, true] {
            let mut pipe = Pipe::default();
            let mut writer = writer(&mut pipe);
            run(writer.write_all(&plaintext)).unwrap();
            if shut {
                run(writer.shutdown()).unwrap();
                assert!(run(writer.write_all(b"more")).is_err());
            }
            run(writer.finish()).unwrap();
            assert!(pipe.bytes == file && pipe.is_shut == shut);
        }
        assert!(decrypt(&file).unwrap() == plaintext);
        let mut pipe = Pipe::holding(&file);
        assert_eq!(
            run(AsyncHeader::read(&mut pipe)).unwrap().as_bytes(),
            &file[..at::CHUNKS]
        );
        assert_eq!(pipe.moved, at::CHUNKS);
    }
}

#[test]
fn damage_gives_the_blocking_errors() {
    let file = encrypt(&message(CHUNK + 9));
    for place in (0..at::CHUNKS + 2).chain([at::CHUNKS + SEALED_CHUNK, file.len() - 1]) {
        let mut changed = file.clone();
        changed[place] ^= 0x81;
        for bad in [&changed, &file[..place]] {
            let errors = [decrypt(bad), toy().recipient().decrypt(bad, b"")];
            let [ours, theirs] = errors.map(|it| format!("{:?}", it.unwrap_err()));
            assert_eq!(ours, theirs, "at {place}");
        }
    }
    for file in [file, encrypt(b"")] {
        let text = armor::encode(&file).unwrap();
        assert!(matches!(decrypt(text.as_bytes()), Err(Error::Armoured)));
    }
}

#[test]
fn after_a_failure_nothing_goes_on() {
    let fails_at = Some(at::CHUNKS + 100);
    let mut pipe = Pipe {
        fails_at,
        ..Pipe::default()
    };
    let mut writer = writer(&mut pipe);
    let error = run(writer.write_all(&message(3 * CHUNK))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    assert!(run(writer.shutdown()).is_err() && run(writer.finish()).is_err());
    assert!(decrypt(&pipe.bytes).is_err());

    let mut reader = reader(Pipe {
        fails_at,
        ..Pipe::holding(&encrypt(&message(CHUNK)))
    })
    .unwrap();
    assert_eq!(
        run(reader.read_u8()).unwrap_err().kind(),
        ErrorKind::ConnectionReset
    );
    assert!(run(reader.read_u8()).is_err());
}

#[test]
fn an_abandoned_file_does_not_decrypt() {
    let mut pipe = Pipe::default();
    let mut writer = writer(&mut pipe);
    run(writer.write_all(&message(CHUNK + 1))).unwrap();
    run(writer.flush()).unwrap();
    drop(writer);
    assert_eq!(pipe.bytes.len(), at::CHUNKS + SEALED_CHUNK);
    assert!(matches!(decrypt(&pipe.bytes), Err(Error::Payload)));
}

#[test]
fn a_signed_file_for_partners_goes_through_in_both_directions() {
    let (pen, contents) = (Pen::of(b"ann"), message(CHUNK + 300));
    let sender = partner()
        .sender()
        .also(toy().sender())
        .signed_by(pen.signer());
    let mut writer = sender
        .async_encryptor(Pipe::default(), b"", &mut rng())
        .unwrap();
    run(writer.write_all(&contents)).unwrap();
    let file = run(writer.finish()).unwrap().bytes;
    assert!(file == sender.encrypt(&contents, b"", &mut rng()).unwrap());

    let header = run(AsyncHeader::read(Pipe::holding(&file))).unwrap();
    let len = header.as_bytes().len();
    assert_eq!(file.len() - len, contents.len() + 2 * 16 + 512);
    for cut in 0..len - 80 {
        assert!(matches!(
            run(AsyncHeader::read(&file[..cut])),
            Err(Error::Truncated)
        ));
    }
    let recipient = toy().recipient().signed_by(pen.verifier());
    let (mut reader, mut opened) = (recipient.async_decryptor(header, b"").unwrap(), Vec::new());
    run(reader.read_to_end(&mut opened)).unwrap();
    assert!(opened == contents && reader.signer() == Some(b"ann"));
}
