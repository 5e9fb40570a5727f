//! The readers that seek, and those for tokio, against decryption in memory.

use std::io::{Cursor, Read, Seek, SeekFrom};
use std::pin::pin;
use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};

use cpabe::{AsyncHeader, Bn254, Error, Recipient};
use pairing_identity::{BonehFranklin, UserKey};
use tokio::io::AsyncReadExt;

use crate::authorities::{AAD, AUTHORITIES, IDENTITY, rng};
use crate::input::take;
use crate::messages::accepted;
use crate::outline;

/// A key, a plaintext of two chunks, and the only file that was ever made for the key.
struct Reader {
    key: UserKey<BonehFranklin, Bn254>,
    plaintext: Vec<u8>,
    file: Vec<u8>,
}

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let key = AUTHORITIES.boneh_franklin.issue(IDENTITY).unwrap();
    let plaintext = Vec::from_iter((0..(64 << 10) + 5).map(|i: u32| (i % 251) as u8));
    let file = key
        .public_key()
        .encrypt(IDENTITY, &plaintext, AAD, &mut rng(3))
        .unwrap();
    Reader {
        key,
        plaintext,
        file,
    }
});

/// Four seeks of four bytes each come before the file.
const SEEKS_LEN: usize = 16;

/// The file, as an outline and as it is stored.
pub fn seeds() -> Vec<Vec<u8>> {
    let files = [outline::of_ciphertext(&READER.file), READER.file.clone()];
    files
        .map(|file| [&[1; SEEKS_LEN][..], &file].concat())
        .into()
}

/// A range is that of the original or an error, and tokio's reader ends as the one in memory does.
pub fn check(mut input: &[u8]) -> bool {
    let seeks = take(&mut input, SEEKS_LEN);
    let (file, recipient) = (&outline::to_ciphertext(input)[..], &READER.key.recipient());
    let whole = recipient
        .decrypt(file, AAD)
        .map_err(|error| error.to_string());
    match poll_once(through_tokio(recipient, file)) {
        Err(Error::Armoured) => assert!(!file.starts_with(b"N")),
        // Text that is not binary is read only far enough to name it.
        Err(_) if !file.starts_with(b"N") => assert!(whole.is_err()),
        outcome => assert!(outcome.map_err(|error| error.to_string()) == whole),
    }

    if let Ok(mut reader) = recipient.decryptor(Cursor::new(file), AAD) {
        let mut model = Cursor::new(&READER.plaintext);
        for &[kind, a, b, c] in seeks.as_chunks().0 {
            let offset = i64::from(i32::from_be_bytes([a, b, c, 0]) >> 13);
            let places = [
                SeekFrom::Start(offset.unsigned_abs()),
                SeekFrom::Current(offset),
                SeekFrom::End(offset),
            ];
            let place = places[usize::from(kind % 3)];
            let Some(position) = accepted(reader.seek(place)) else {
                assert!(file != READER.file || model.seek(place).is_err());
                continue;
            };
            assert_eq!(
                (position, file.len()),
                (model.seek(place).unwrap(), READER.file.len())
            );
            let [ours, theirs] = &mut [[0; 9]; 2];
            let Some(len) = accepted(Read::read(&mut reader, ours)) else {
                assert!(file != READER.file);
                break;
            };
            Read::read_exact(&mut model, &mut theirs[..len]).unwrap();
            assert_eq!(ours, theirs);
        }
    }
    whole.is_ok()
}

pub(crate) async fn through_tokio(
    recipient: &Recipient<'_>,
    file: &[u8],
) -> Result<Vec<u8>, Error> {
    let mut plaintext = Vec::new();
    let mut reader = recipient.async_decryptor(AsyncHeader::read(file).await?, AAD)?;
    reader.read_to_end(&mut plaintext).await?;
    Ok(plaintext)
}

pub(crate) fn poll_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => panic!("a slice is always ready"),
    }
}
