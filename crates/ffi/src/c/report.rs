//! What the library tells a C caller about itself: the last failure, and the back end.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use neonpair_any::bindings::{Result, Status, contain};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an entry point, and keeps the message if it fails.
pub(super) fn call(body: impl FnOnce() -> Result<()>) -> Status {
    let Err(failure) = contain(body) else {
        return Status::Ok;
    };
    // A thread that is exiting may have nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&failure.message)));
    failure.status
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// The message of this thread's latest failure, or "" if there was none. It holds no secret, and is
/// valid until the thread's next failure or its exit.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|last| last.borrow().as_ptr());
    message.unwrap_or(c"".as_ptr())
}

/// The name of the arithmetic that runs on this CPU, such as "neon-armv7". It is valid for ever.
#[unsafe(no_mangle)]
pub extern "C" fn neonpair_backend() -> *const c_char {
    // An array, so that leak checkers find nothing left at exit.
    static NAME: LazyLock<[u8; 32]> = LazyLock::new(|| {
        let mut name = [0; 32];
        for (to, from) in name[..31].iter_mut().zip(bn_field::backend_name().bytes()) {
            *to = from;
        }
        name
    });
    NAME.as_ptr().cast()
}
