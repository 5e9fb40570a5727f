//! A seek that fails ends in a status, and in a stream that gives nothing more.

use std::ffi::{c_int, c_void};
use std::io::Read;
use std::mem::MaybeUninit;
use std::ptr::null;
use std::slice;

use neonpair::c::*;

use crate::caller::{bytes, ends, last_error, made};

unsafe extern "C-unwind" fn read(
    file: *mut c_void,
    buffer: *mut u8,
    room: usize,
    len: *mut usize,
) -> c_int {
    // SAFETY: the context is a slice, and the library passes a buffer and a place.
    unsafe {
        let buffer = slice::from_raw_parts_mut(buffer, room);
        *len = (*file.cast::<&[u8]>()).read(buffer).unwrap();
    }
    0
}

/// It stores no position.
extern "C-unwind" fn seek<const CODE: c_int>(
    _: *mut c_void,
    _: i64,
    _: c_int,
    _: *mut u64,
) -> c_int {
    CODE
}

#[test]
fn each_bad_seek_has_its_status() {
    let (sender, recipient) = ends();
    // SAFETY: the plaintext is one byte, and the associated data is empty.
    let file =
        bytes(|out| unsafe { neonpair_sender_encrypt(Some(&sender), &7, 1, null(), 0, out) });
    let cases: [(SeekFn, _, _, _, _); 5] = [
        (None, 0, 0, Status::Unsupported, "without a `seek`"),
        (Some(seek::<5>), 0, 0, Status::Io, "`seek` returned 5"),
        (Some(seek::<0>), 0, 0, Status::Io, "gave no position"),
        (Some(seek::<0>), 0, 3, Status::Argument, "`whence`"),
        (Some(seek::<0>), -1, 0, Status::Argument, "`offset`"),
    ];
    for (seek, offset, whence, status, message) in cases {
        let mut rest = &file[..];
        let (recipient, context) = (Some(&*recipient), (&raw mut rest).cast());
        let (mut position, mut len) = (MaybeUninit::new(1), MaybeUninit::uninit());
        // SAFETY: the context outlives the stream, the buffer is one byte, and `position` has a value.
        unsafe {
            let stream = made(|out| {
                neonpair_recipient_decryptor(recipient, null(), 0, Some(read), seek, context, out)
            });
            let stream = &mut *stream.unwrap();
            assert_eq!(
                neonpair_decryptor_seek(stream, offset, whence, Some(&mut position)),
                status
            );
            assert!(last_error().contains(message), "{}", last_error());
            assert_eq!(position.assume_init(), 0);
            assert_eq!(
                neonpair_decryptor_read(stream, &mut 0, 1, Some(&mut len)),
                Status::State
            );
        }
    }
}
