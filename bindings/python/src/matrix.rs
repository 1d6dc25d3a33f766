//! The distances from each source to each target, as an array.

use std::cell::{Cell, RefCell};

use hoptable::internal::{Length, MatrixRows, Problem, check_matrix_size};
use hoptable::{Error, Solver, Square};
use pyo3::prelude::*;

use crate::arguments::Value;
use crate::arrays::{filled, needs_int64};
use crate::batch::Interrupts;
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

/// The matrix from a solver, which Ctrl-C can stop between searches.
fn solved<'py, T: numpy::Element>(
    py: Python<'py>,
    call: &Call,
    lists: [&[Square]; 2],
    entry: impl Fn(Option<Length>) -> T + Send,
) -> PyResult<Value<'py>> {
    filled(py, &lists.map(<[_]>::len), |out| {
        call.solve(py, move |solver| {
            let (interrupts, raised) = (RefCell::new(Interrupts::new()), Cell::new(None));
            let check_in = || {
                interrupts.borrow_mut().check().map_err(|exception| {
                    raised.set(Some(exception));
                    Error::input("interrupted")
                })
            };
            copy_rows(call.problem, solver, lists, &check_in, out, entry)
                .map_err(|error| raised.take().unwrap_or_else(|| raise(error)))
        })
    })
}

fn copy_rows<T>(
    problem: &Problem,
    solver: &mut Solver,
    lists: [&[Square]; 2],
    check_in: &dyn Fn() -> hoptable::Result<()>,
    out: &mut [T],
    entry: impl Fn(Option<Length>) -> T,
) -> hoptable::Result<()> {
    let mut rows = MatrixRows::new(problem, solver, lists, check_in)?;
    let mut slots = out.iter_mut();
    while let Some(row) = rows.next_row()? {
        row.zip(&mut slots).for_each(|(length, slot)| *slot = entry(length));
    }
    Ok(())
}
