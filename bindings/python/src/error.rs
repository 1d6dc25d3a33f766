//! The library's errors as Python exceptions.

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
        Remedy::GiveLegend => Some("say which with hoptable.Map(source, walls=...) or open=..."),
        Remedy::GivePiece => Some("give one as piece"),
        Remedy::OnlyBakedMap => Some("leave board out, and give further walls as blocked"),
        Remedy::WorkLimit => Some("work_limit raises it"),
        Remedy::MaxCost => Some("max_cost bounds the cost"),
        Remedy::MaxMoves => Some("max_moves bounds the moves"),
        Remedy::MemoryBudget => Some("memory_mib raises it"),
        _ => None,
    });
    let message = error.to_string();
    // The system's number is an errno only on Unix.
    match (error.kind(), error.os_code().filter(|_| cfg!(unix))) {
        // Given the number, Python picks the subclass, such as FileNotFoundError.
        (ErrorKind::Io, Some(errno)) => PyOSError::new_err((errno, message)),
        (ErrorKind::Io, None) => PyOSError::new_err(message),
        (ErrorKind::Table, _) => TableError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
