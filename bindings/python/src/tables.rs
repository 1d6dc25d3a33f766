//! An opened table file.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::arguments::Value;
use crate::engine::Engine;
use crate::error::{TableError, raise};
use crate::map::LiveMap;
use crate::queries::Queries;

/// A table file, from `hoptable.open`. Threads may share it, and it pickles as its path and checksum.
#[pyclass(frozen, extends = Queries, name = "Tables", module = "hoptable")]
pub struct OpenFile {
    /// The file's absolute path.
    #[pyo3(get)]
    file: PathBuf,
    /// The CRC-32 of the file's contents.
    #[pyo3(get)]
    checksum: u32,
    mmap: bool,
    tables: hoptable::Tables,
}

/// Opens and checks a table file or a baked map.
///
/// It is read into memory, so what then happens to the file does not matter. `mmap=True` maps it
/// instead, and processes share its pages. Then nothing may write into it while it is open, as `cp`
/// does; replacing it by a rename, as `generate` and `bake` do, is fine.
#[pyfunction]
#[pyo3(signature = (path, *, mmap=false))]
pub fn open(py: Python, path: PathBuf, mmap: bool) -> PyResult<Bound<OpenFile>> {
    let file = std::path::absolute(path)?;
    let read = || {
        // SAFETY: the docstring passes the promise on to the caller.
        if mmap { unsafe { hoptable::Tables::map(&file) } } else { hoptable::Tables::load(&file) }
    };
    let tables = py.detach(read).map_err(raise)?;
    let checksum = tables.checksum();
    let engine = Engine::new(Some((file.clone(), tables.clone())))?;
    let queries = PyClassInitializer::from(Queries(engine));
    Bound::new(py, queries.add_subclass(OpenFile { file, checksum, mmap, tables }))
}

/// Unpickles a `Tables`.
#[pyfunction(name = "_reopen")]
pub fn reopen(py: Python, path: PathBuf, checksum: u32, mmap: bool) -> PyResult<Bound<OpenFile>> {
    let opened = open(py, path, mmap)?;
    let tables = opened.get();
    if tables.checksum != checksum {
        return Err(TableError::new_err(format!(
            "{} has changed since it was opened (checksum {checksum:08x}, now {:08x}): open it again",
            tables.file.display(),
            tables.checksum
        )));
    }
    Ok(opened)
}

#[pymethods]
impl OpenFile {
    /// The piece of a query that names none: the file's only piece, or else the knight.
    #[getter]
    fn piece(this: PyRef<Self>) -> String {
        this.as_super().0.default.piece.to_string()
    }

    /// The rows and columns for a query that names no board: the baked map's, or else 8×8.
    #[getter]
    fn board(this: PyRef<Self>) -> Option<(u64, u64)> {
        this.as_super().0.default.board.size()
    }

    /// A new `Map` of the baked map, with its costs and its table. Edits never reach the file.
    fn map(&self) -> PyResult<LiveMap> {
        hoptable::Level::from_tables(&self.tables).map(LiveMap::of_file).map_err(raise)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (PathBuf, u32, bool))> {
        let reopen = py.import("hoptable._native")?.getattr("_reopen")?;
        Ok((reopen, (self.file.clone(), self.checksum, self.mmap)))
    }

    fn __repr__(&self) -> String {
        format!("<hoptable.Tables {}, checksum {:08x}>", self.file.display(), self.checksum)
    }
}
