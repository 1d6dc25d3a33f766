//! The distances from each source to each target, as an array.

use hoptable::Square;
use hoptable::internal::{Length, MatrixRows, check_matrix_size};
use pyo3::prelude::*;

use crate::arguments::Value;
use crate::arrays::{filled, needs_int64};
use crate::engine::Call;
use crate::error::raise;

/// The matrix, in the type that `distances` would give.
pub fn measure<'py>(py: Python<'py>, call: &Call, lists: [&[Square]; 2]) -> PyResult<Value<'py>> {
    let ([from, to], problem) = (lists, call.problem);
    check_matrix_size(from.len(), to.len()).map_err(raise)?;
    let shape = &[from.len(), to.len()];
    if let Some(table) = &problem.table {
        return filled(py, shape, |out| py.detach(|| table.matrix(from, to, out)).map_err(raise));
    }
    if let Some(table) = call.cost_table() {
        return filled(py, shape, |out| py.detach(|| table.matrix(from, to, out)).map_err(raise));
    }
    if problem.costs.is_some() {
        solved(py, call, lists, |length| length.map_or(-1.0, Length::to_f64))
    } else if needs_int64(problem) {
        solved(py, call, lists, moves)
    } else {
        solved(py, call, lists, |length| moves(length) as i32)
    }
}

fn moves(length: Option<Length>) -> i64 {
    match length {
        // Coordinates are at most 10¹⁵ apart, so a distance is far below 2⁶³.
        Some(Length::Moves(moves)) => moves as i64,
        _ => -1,
    }
}

/// The matrix from a solver.
fn solved<'py, T: numpy::Element>(
    py: Python<'py>,
    call: &Call,
    lists: [&[Square]; 2],
    entry: impl Fn(Option<Length>) -> T + Send,
) -> PyResult<Value<'py>> {
    filled(py, &lists.map(<[_]>::len), |out| {
        call.solve(py, move |solver| {
            let mut rows = MatrixRows::new(call.problem, solver, lists)?;
            let mut slots = out.iter_mut();
            while let Some(row) = rows.next_row()? {
                row.zip(&mut slots).for_each(|(length, slot)| *slot = entry(length));
            }
            Ok(())
        })
    })
}
