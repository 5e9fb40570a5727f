//! Giving a file other readers.

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;

use neonpair_any::bindings::{self, Result, Status};

use super::arguments::{array, create, given, strings};
use super::bytes::Bytes;
use super::callbacks::{Sink, Source};
use super::recipients::Recipient;
use super::report::call;
use super::senders::Sender;
use super::streams::{ReadFn, WriteFn};

/// The options of rewrapping. With zeros, a file keeps its key and its other sets of readers.
#[repr(C)]
pub struct Rewrapping {
    /// If not 0, the contents are encrypted again under a new key, which no old header opens. The
    /// old signature is lost, any signer of the sender's signs anew, and other readers must be dropped.
    pub fresh: c_int,
    /// The authorities whose further readers are dropped, as `neonpair_inspect` names them.
    pub drop: *const *const c_char,
    /// Their number.
    pub drop_count: usize,
}

/// # Safety
///
/// As for [`strings`], on the list in `options`.
unsafe fn checked(options: Option<&Rewrapping>) -> Result<bindings::Rewrapping> {
    let Some(options) = options else {
        return Ok(bindings::Rewrapping::default());
    };
    // SAFETY: the contract is the same.
    let drop = unsafe { strings(options.drop, options.drop_count, "drop") }?;
    bindings::Rewrapping::new(options.fresh != 0, &drop)
}

/// Gives a file the readers of `sender`, in place of the set that `recipient` belongs to. It keeps its
/// associated data and, without `fresh`, any signature. `options` may be NULL.
///
/// Without `fresh` this is not revocation: an old copy of the header still opens the new file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_rewrap(
    sender: Option<&Sender>,
    recipient: Option<&Recipient>,
    options: Option<&Rewrapping>,
    ciphertext: *const u8,
    ciphertext_len: usize,
    aad: *const u8,
    aad_len: usize,
    out: Option<&mut MaybeUninit<*mut Bytes>>,
) -> Status {
    create(out, || {
        // SAFETY: the header's rule for pointers.
        let (ciphertext, aad) = unsafe {
            (
                array(ciphertext, ciphertext_len, "ciphertext")?,
                array(aad, aad_len, "aad")?,
            )
        };
        // SAFETY: the header's rule for pointers.
        let options = unsafe { checked(options) }?;
        let (sender, recipient) = (
            &given(sender, "sender")?.0,
            &given(recipient, "recipient")?.0,
        );
        let mut file = Vec::new();
        sender.rewrap(recipient, (ciphertext, &mut file), aad, &options)?;
        Ok(Bytes::new(file))
    })
}

/// As `neonpair_rewrap`, a chunk at a time. After a failure, discard what was written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn neonpair_rewrap_stream(
    sender: Option<&Sender>,
    recipient: Option<&Recipient>,
    options: Option<&Rewrapping>,
    aad: *const u8,
    aad_len: usize,
    read: ReadFn,
    read_context: *mut c_void,
    write: WriteFn,
    write_context: *mut c_void,
) -> Status {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let aad = unsafe { array(aad, aad_len, "aad") }?;
        // SAFETY: the header's rule for pointers.
        let options = unsafe { checked(options) }?;
        let (sender, recipient) = (
            &given(sender, "sender")?.0,
            &given(recipient, "recipient")?.0,
        );
        let input = Source::new(read, None, read_context)?;
        let output = Sink(given(write, "write")?, write_context);
        sender.rewrap(recipient, (input, output), aad, &options)
    })
}
