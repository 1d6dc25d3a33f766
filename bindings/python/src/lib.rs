//! hoptable for Python: the extension module `hoptable._native`.

mod arguments;
mod batch;
mod engine;
mod error;
mod pairs;
mod queries;
mod tables;
mod write;

use std::sync::LazyLock;

use pyo3::prelude::*;

use crate::arguments::{Given, Value};
use crate::engine::{Common, Engine};
use crate::queries::Pair;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(None).expect("the defaults agree"));

/// The least number of moves, or None if the target cannot be reached.
#[pyfunction]
#[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
fn distance(
    source: &Value,
    target: &Value,
    piece: Given,
    board: Given,
    blocked: Given,
    work_limit: Given,
) -> PyResult<Option<u64>> {
    ENGINE.distance(source, target, Common { piece, board, blocked, work_limit })
}

/// The distance from each source to its target, with -1 for unreachable.
///
/// Each side is an N×2 integer array, a list of squares, or one square for all queries.
#[pyfunction]
#[pyo3(signature = (sources, targets, piece=None, board=None, blocked=None, *, work_limit=None))]
fn distances<'py>(
    sources: &Value<'py>,
    targets: &Value<'py>,
    piece: Given,
    board: Given,
    blocked: Given,
    work_limit: Given,
) -> PyResult<Value<'py>> {
    ENGINE.distances(sources, targets, Common { piece, board, blocked, work_limit })
}

/// One shortest path as (row, column) pairs with both ends, or None if there is none.
#[pyfunction]
#[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
fn path(
    source: &Value,
    target: &Value,
    piece: Given,
    board: Given,
    blocked: Given,
    work_limit: Given,
) -> PyResult<Option<Vec<Pair>>> {
    ENGINE.path(source, target, Common { piece, board, blocked, work_limit })
}

/// A grid of each square's distance from the nearest source, or toward it, with -1 for walls and
/// unreachable squares.
///
/// On an infinite or huge board it needs `max_moves` and spans only what is in reach:
/// `with_origin` returns the grid and its top left square.
#[pyfunction]
#[pyo3(signature = (sources, piece=None, board=None, blocked=None, *, toward=false, max_moves=None, with_origin=false, work_limit=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn field<'py>(
    sources: &Value<'py>,
    piece: Given,
    board: Given,
    blocked: Given,
    toward: bool,
    max_moves: Given,
    with_origin: bool,
    work_limit: Given,
) -> PyResult<Value<'py>> {
    ENGINE.field(
        sources,
        Common { piece, board, blocked, work_limit },
        toward,
        max_moves,
        with_origin,
    )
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
    use crate::tables::{OpenFile, open, reopen};
    #[pymodule_export]
    use crate::write::{bake, generate};
    #[pymodule_export]
    use crate::{distance, distances, field, path, pieces};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
