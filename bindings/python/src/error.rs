//! The library's errors as Python exceptions.

use std::path::Path;

use hoptable::internal::Remedy;
use hoptable::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    hoptable,
    TableError,
    PyException,
    "A table file is empty, truncated, damaged, foreign, too new or no longer the same."
);

#[cold]
pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into().advised(|remedy| match remedy {
        Remedy::MaxMoves => Some("max_moves bounds the moves"),
        Remedy::MemoryBudget => Some("memory_mib raises it"),
        _ => None,
    });
    let message = error.to_string();
    match (error.kind(), errno(&message)) {
        // Given the number, Python picks the subclass, such as FileNotFoundError.
        (ErrorKind::Io, Some((cause, number))) => PyOSError::new_err((number, cause.to_owned())),
        (ErrorKind::Io, None) => PyOSError::new_err(message),
        (ErrorKind::Table, _) => TableError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// As `raise`, for a table file that would not open. The library words those causes without errno.
pub fn raise_opening(error: Error, file: &Path) -> PyErr {
    match file.metadata() {
        Err(cause) if error.kind() == ErrorKind::Io => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => raise(error),
    }
}

/// Splits off the number that ends the message of a `std::io::Error`. It is an errno only on Unix.
fn errno(message: &str) -> Option<(&str, i32)> {
    let (cause, number) = message.strip_suffix(')')?.rsplit_once(" (os error ")?;
    Some((cause, number.parse().ok().filter(|_| cfg!(unix))?))
}
