//! Result codes, their messages, and the guard that keeps panics from C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hoptable::{Error, ErrorKind, OffBoard};

/// Success.
pub const HOPTABLE_OK: i32 = 0;
/// There is no path. This is an answer, not an error.
pub const HOPTABLE_UNREACHABLE: i32 = -1;
/// A pointer was null.
pub const HOPTABLE_ERROR_NULL: i32 = -2;
/// The input makes no sense: a square off the board, an unknown piece.
pub const HOPTABLE_ERROR_INPUT: i32 = -3;
/// The input is valid but past a stated limit.
pub const HOPTABLE_ERROR_LIMIT: i32 = -4;
/// A file could not be read or written.
pub const HOPTABLE_ERROR_IO: i32 = -5;
/// A table file is empty, truncated, damaged, foreign or too new.
pub const HOPTABLE_ERROR_TABLE: i32 = -6;
/// The answer does not fit the caller's buffer.
pub const HOPTABLE_ERROR_BUFFER: i32 = -7;
/// A bug in the library. Please report it, with its message.
pub const HOPTABLE_ERROR_INTERNAL: i32 = -8;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The UTF-8 message of this thread's last error, or "" if it has had none. It stays valid until
/// the thread's next error or its end. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The code of an error whose message has been recorded.
pub(crate) struct ErrorCode(i32);

pub(crate) type Coded<T> = std::result::Result<T, ErrorCode>;

impl ErrorCode {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(code: i32, message: impl Display) -> Self {
        let message = CString::new(message.to_string().replace('\0', "\\0")).unwrap_or_default();
        // A C++ destructor may call in after the thread's storage is gone. It gets only the code.
        let _ = MESSAGE.try_with(|last| last.replace(message));
        Self(code)
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(HOPTABLE_ERROR_INPUT, message)
    }
}

impl From<Error> for ErrorCode {
    #[cold]
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Input => HOPTABLE_ERROR_INPUT,
            ErrorKind::Limit => HOPTABLE_ERROR_LIMIT,
            ErrorKind::Io => HOPTABLE_ERROR_IO,
            ErrorKind::Table => HOPTABLE_ERROR_TABLE,
            _ => HOPTABLE_ERROR_INTERNAL,
        };
        Self::new(code, error)
    }
}

impl From<OffBoard> for ErrorCode {
    #[cold]
    fn from(off: OffBoard) -> Self {
        Error::from(off).into()
    }
}

/// Runs a function's body, and turns its failure or its panic into a code.
#[inline(always)]
pub(crate) fn guard<T: From<i32>>(body: impl FnOnce() -> Coded<T>) -> T {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given");
        Err(ErrorCode::new(HOPTABLE_ERROR_INTERNAL, format_args!("a bug in hoptable: {text}")))
    });
    result.unwrap_or_else(|ErrorCode(code)| code.into())
}

/// As `guard`, for a function that returns only HOPTABLE_OK or an error.
#[inline(always)]
pub(crate) fn status(body: impl FnOnce() -> Coded<()>) -> i32 {
    guard(|| body().map(|()| HOPTABLE_OK))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        let message = || MESSAGE.with_borrow(|message| message.to_str().unwrap().to_owned());
        assert_eq!(guard::<i32>(|| panic!("plain")), HOPTABLE_ERROR_INTERNAL);
        assert_eq!(message(), "a bug in hoptable: plain");
        assert_eq!(guard::<i64>(|| panic!("{:1}", '\0')), i64::from(HOPTABLE_ERROR_INTERNAL));
        assert_eq!(message(), "a bug in hoptable: \\0");
    }
}
