//! hoptable for Python: the extension module `hoptable._native`.

mod arguments;
mod arrays;
mod bitboard;
mod call;
mod engine;
mod error;
mod ground;
mod interrupts;
mod letters;
mod map;
mod pairs;
mod queries;
mod source;
mod tables;
mod targets;
mod walls;
mod warning;
mod write;

use pyo3::prelude::*;

/// The pieces that have names, each with its moves in words.
#[pyfunction]
fn pieces(py: Python) -> PyResult<Bound<pyo3::types::PyDict>> {
    let named = hoptable::internal::NAMED_PIECES.iter();
    pyo3::types::IntoPyDict::into_py_dict(named.map(|piece| (piece.name, piece.description)), py)
}

/// A piece's steps as (rows down, columns right), in the order of the last axis of a 3-D array of costs.
#[pyfunction]
fn steps(piece: &arguments::Value) -> PyResult<Vec<(i32, i32)>> {
    Ok(arguments::piece(piece)?.steps().collect())
}

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bitboard::{BoundBitboard, bitboard};
    #[pymodule_export]
    use crate::error::TableError;
    #[pymodule_export]
    use crate::map::{LiveMap, restore_map};
    #[pymodule_export]
    use crate::tables::{OpenFile, open, reopen};
    #[pymodule_export]
    use crate::warning::WallWarning;
    #[pymodule_export]
    use crate::write::{bake, generate};
    #[pymodule_export]
    use crate::{pieces, queries::Queries, steps};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::interrupts::find_main_thread(module)
    }
}
