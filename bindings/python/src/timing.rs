//! The Rust side of bench.py.

use std::hint::black_box;
use std::time::Instant;

use hoptable::{Board, Piece, Tables};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::error::raise;

/// The least time, of `runs`, that `Lookup::distances` takes for the knight on these N×4 queries.
#[pyfunction(name = "_slice_seconds")]
pub fn slice_seconds(queries: PyReadonlyArray2<u32>, side: u64, runs: u32) -> PyResult<f64> {
    let board = Board::square(side).map_err(raise)?;
    let lookup = Tables::builtin().lookup(&Piece::knight(), board).map_err(raise)?;
    let (queries, _) = queries.as_slice()?.as_chunks();
    let mut answers = vec![0; queries.len()];
    (0..runs).try_fold(f64::INFINITY, |least, _| {
        let start = Instant::now();
        lookup.distances(black_box(queries), black_box(&mut answers)).map_err(raise)?;
        Ok(least.min(start.elapsed().as_secs_f64()))
    })
}
