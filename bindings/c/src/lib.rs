//! The C interface: four functions that carry lines of the text protocol.
//!
//! This file checks pointers and stops panics, and its comments become `include/fourfold.h`.

mod connection;
mod replies;

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::time::Duration;

pub use connection::Connection;

/// The result of a call. A bad command is not a failed call: the engine answers it with a line that
/// starts with `info string error:`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The text was sent, or a line was received.
    Ok = 0,
    /// No line came in time.
    Timeout = 1,
    /// The engine has quit.
    Closed = 2,
    /// An argument was null, and nothing was done.
    NullArgument = 3,
    /// A bug in fourfold, which is described on stderr. Free the engine, and make another.
    InternalError = 4,
}

/// Starts an engine with the default options, on a thread of its own. Engines are independent of each
/// other. Returns null if the system refuses the memory or the thread.
#[expect(unsafe_code, reason = "C needs the plain name")]
#[unsafe(no_mangle)]
pub extern "C" fn fourfold_new() -> *mut Connection {
    let engine = catch_unwind(Connection::open).ok().flatten();
    engine.map_or(ptr::null_mut(), |it| Box::into_raw(Box::new(it)))
}

/// Sends a command in UTF-8, or several with line breaks between them. The text is copied. The call
/// does not wait for the engine, unless 4 MiB of commands are already waiting.
///
/// # Safety
///
/// `engine` is null or a live engine, and `text` is null or ends in a zero byte. Any thread may send
/// at any time, even while another sends or receives.
#[expect(unsafe_code, reason = "C passes raw pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_send(engine: *mut Connection, text: *const c_char) -> Status {
    // SAFETY: The caller promises that each pointer is null or valid.
    let arguments = unsafe { (engine.as_ref(), (!text.is_null()).then(|| CStr::from_ptr(text))) };
    let (Some(engine), Some(text)) = arguments else { return Status::NullArgument };
    guard(|| engine.send(text.to_bytes()))
}

/// Takes the engine's next line, and waits at most `timeout_ms` for it: not at all if that is 0, and
/// without limit if it is negative. Lines are kept until they are taken, even after `quit`.
///
/// `*line` is set to UTF-8 with no line break, or to null if there is no line. The engine owns that
/// text, which is valid until the engine's next `fourfold_receive` or `fourfold_free`.
///
/// # Safety
///
/// `engine` is null or a live engine, and `line` is null or writable. Only one thread at a time may
/// receive from an engine.
#[expect(unsafe_code, reason = "C passes raw pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_receive(
    engine: *mut Connection,
    timeout_ms: c_int,
    line: *mut *const c_char,
) -> Status {
    // SAFETY: The caller promises that each pointer is null or valid. `*line` may be uninitialized.
    let (engine, line) = unsafe { (engine.as_ref(), line.cast::<MaybeUninit<_>>().as_mut()) };
    let Some(line) = line else { return Status::NullArgument };
    let line = line.write(ptr::null());
    let Some(engine) = engine else { return Status::NullArgument };
    let timeout = u64::try_from(timeout_ms).map_or(Duration::MAX, Duration::from_millis);
    guard(|| engine.receive(timeout).map(|text| *line = text))
}

/// Stops any search, discards the commands and lines that wait, and frees the engine. Null is ignored.
/// A thread that was preparing memory may end just after this call, so do not unload the library.
///
/// # Safety
///
/// `engine` is null or a live engine, which no other call is using or will use. To release a thread
/// that waits in `fourfold_receive`, send `quit` first: it then gets `FOURFOLD_STATUS_CLOSED`.
#[expect(unsafe_code, reason = "C passes raw pointers")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_free(engine: *mut Connection) {
    if !engine.is_null() {
        // SAFETY: `fourfold_new` made this box, and the caller gives it up.
        let engine = unsafe { Box::from_raw(engine) };
        // The panic hook has reported any failure, and the caller could do nothing about it.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(engine)));
    }
}

/// Keeps a panic from reaching C, where it would abort the program.
fn guard(call: impl FnOnce() -> Result<(), Status>) -> Status {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(Status::InternalError));
    result.err().unwrap_or(Status::Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_call_becomes_a_status() {
        assert_eq!(guard(|| panic!("a bug")), Status::InternalError);
    }
}
