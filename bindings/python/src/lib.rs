//! hoptable for Python: the extension module `hoptable._native`.

mod arguments;
mod batch;
mod engine;
mod error;
mod pairs;
mod problem;
mod queries;
mod tables;
mod write;

use std::sync::LazyLock;

use pyo3::prelude::*;

use crate::arguments::{Given, Value};
use crate::engine::{Engine, Setting};
use crate::queries::Pair;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(None));

/// The least number of moves, or None if the target cannot be reached.
#[pyfunction]
#[pyo3(signature = (source, target, piece=None, board=None, blocked=None))]
fn distance(
    source: &Value,
    target: &Value,
    piece: Given,
    board: Given,
    blocked: Given,
) -> PyResult<Option<u64>> {
    ENGINE.distance(source, target, Setting { piece, board, blocked })
}

/// The distance from each source to its target, with -1 for unreachable.
///
/// Each side is an N×2 integer array, a list of squares, or one square for all queries.
#[pyfunction]
#[pyo3(signature = (sources, targets, piece=None, board=None, blocked=None))]
fn distances<'py>(
    sources: &Value<'py>,
    targets: &Value<'py>,
    piece: Given,
    board: Given,
    blocked: Given,
) -> PyResult<Value<'py>> {
    ENGINE.distances(sources, targets, Setting { piece, board, blocked })
}

/// One shortest path as (row, column) pairs with both ends, or None if there is none.
#[pyfunction]
#[pyo3(signature = (source, target, piece=None, board=None, blocked=None))]
fn path(
    source: &Value,
    target: &Value,
    piece: Given,
    board: Given,
    blocked: Given,
) -> PyResult<Option<Vec<Pair>>> {
    ENGINE.path(source, target, Setting { piece, board, blocked })
}

/// A grid of each square's distance from the nearest source, or toward it, with -1 for walls and
/// unreachable squares.
///
/// On an infinite or huge board it needs `max_moves` and spans only what is in reach:
/// `with_origin` returns the grid and its top left square.
#[pyfunction]
#[pyo3(signature = (sources, piece=None, board=None, blocked=None, *, toward=false, max_moves=None, with_origin=false))]
fn field<'py>(
    sources: &Value<'py>,
    piece: Given,
    board: Given,
    blocked: Given,
    toward: bool,
    max_moves: Given,
    with_origin: bool,
) -> PyResult<Value<'py>> {
    ENGINE.field(sources, Setting { piece, board, blocked }, toward, max_moves, with_origin)
}

/// The pieces that have names, each with its moves in words.
#[pyfunction]
fn pieces(py: Python) -> PyResult<Bound<pyo3::types::PyDict>> {
    let named = hoptable::internal::NAMED_PIECES.iter();
    pyo3::types::IntoPyDict::into_py_dict(named.map(|piece| (piece.name, piece.description)), py)
}

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::error::TableError;
    #[pymodule_export]
    use crate::tables::{Tables, open, reopen};
    #[pymodule_export]
    use crate::write::{bake, generate};
    #[pymodule_export]
    use crate::{distance, distances, field, path, pieces};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
