//! An opened table file.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::arguments::{Given, Value};
use crate::engine::{Common, Engine};
use crate::error::{TableError, raise};
use crate::queries::Pair;

/// A table file, from `hoptable.open`. Threads may share it, and it pickles as its path and checksum.
#[pyclass(frozen, name = "Tables", module = "hoptable")]
pub struct OpenFile {
    engine: Engine,
    /// The file's absolute path.
    #[pyo3(get)]
    file: PathBuf,
    /// The CRC-32 of the file's contents.
    #[pyo3(get)]
    checksum: u32,
    mmap: bool,
}

/// Opens and checks a table file or a baked map.
///
/// The file is mapped, so nothing may write into it while it is open; replacing it by a rename, as
/// `generate` and `bake` do, is fine. `mmap=False` reads a private copy instead.
#[pyfunction]
#[pyo3(signature = (path, *, mmap=true))]
pub fn open(py: Python, path: PathBuf, mmap: bool) -> PyResult<OpenFile> {
    let file = std::path::absolute(path)?;
    let read = || {
        // SAFETY: the docstring passes the promise on to the caller.
        if mmap { unsafe { hoptable::Tables::map(&file) } } else { hoptable::Tables::load(&file) }
    };
    let tables = py.detach(read).map_err(raise)?;
    let checksum = tables.checksum();
    // With the GIL, so that no `fork` happens while the built-in tables are half opened.
    let engine = Engine::new(Some((file.clone(), tables))).map_err(raise)?;
    Ok(OpenFile { engine, file, checksum, mmap })
}

/// Unpickles a `Tables`.
#[pyfunction(name = "_reopen")]
pub fn reopen(py: Python, path: PathBuf, checksum: u32, mmap: bool) -> PyResult<OpenFile> {
    let tables = open(py, path, mmap)?;
    if tables.checksum != checksum {
        return Err(TableError::new_err(format!(
            "{} has changed since it was opened (checksum {checksum:08x}, now {:08x}): open it again",
            tables.file.display(),
            tables.checksum
        )));
    }
    Ok(tables)
}

#[pymethods]
impl OpenFile {
    /// The least number of moves, or None if the target cannot be reached.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn distance(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<u64>> {
        self.engine.distance(source, target, Common { piece, board, blocked, work_limit })
    }

    /// The distance from each source to its target, with -1 for unreachable.
    ///
    /// Each side is an N×2 integer array, a list of squares, or one square for all queries.
    #[pyo3(signature = (sources, targets, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn distances<'py>(
        &self,
        sources: &Value<'py>,
        targets: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        self.engine.distances(sources, targets, Common { piece, board, blocked, work_limit })
    }

    /// One shortest path as (row, column) pairs with both ends, or None if there is none.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn path(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<Vec<Pair>>> {
        self.engine.path(source, target, Common { piece, board, blocked, work_limit })
    }

    /// A grid of each square's distance from the nearest source, or toward it, with -1 for walls and
    /// unreachable squares.
    ///
    /// On an infinite or huge board it needs `max_moves` and spans only what is in reach:
    /// `with_origin` returns the grid and its top left square.
    #[pyo3(signature = (sources, piece=None, board=None, blocked=None, *, toward=false, max_moves=None, with_origin=false, work_limit=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn field<'py>(
        &self,
        sources: &Value<'py>,
        piece: Given,
        board: Given,
        blocked: Given,
        toward: bool,
        max_moves: Given,
        with_origin: bool,
        work_limit: Given,
    ) -> PyResult<Value<'py>> {
        self.engine.field(
            sources,
            Common { piece, board, blocked, work_limit },
            toward,
            max_moves,
            with_origin,
        )
    }

    /// The square after the source on a shortest path, or None if there is no path or it has arrived.
    #[pyo3(signature = (source, target, piece=None, board=None, blocked=None, *, work_limit=None))]
    fn next_step(
        &self,
        source: &Value,
        target: &Value,
        piece: Given,
        board: Given,
        blocked: Given,
        work_limit: Given,
    ) -> PyResult<Option<Pair>> {
        self.engine.next_step(source, target, Common { piece, board, blocked, work_limit })
    }

    /// The piece of a query that names none: the file's only piece, or else the knight.
    #[getter]
    fn piece(&self) -> String {
        self.engine.default.piece.to_string()
    }

    /// The rows and columns for a query that names no board: the baked map's, or else 8×8.
    #[getter]
    fn board(&self) -> Option<(u64, u64)> {
        self.engine.default.map.board().size()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (PathBuf, u32, bool))> {
        let reopen = py.import("hoptable._native")?.getattr("_reopen")?;
        Ok((reopen, (self.file.clone(), self.checksum, self.mmap)))
    }

    fn __repr__(&self) -> String {
        format!("<hoptable.Tables {}, checksum {:08x}>", self.file.display(), self.checksum)
    }
}
