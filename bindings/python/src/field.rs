//! The distances or costs of all squares, as an array.

use hoptable::internal::Problem;
use hoptable::{FieldOptions, Square};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Given, Value, integer, number_text};
use crate::engine::Call;
use crate::error::raise;

/// A field's keywords, for a problem that has costs or does not.
pub fn options(
    problem: &Problem,
    toward: bool,
    max_moves: Given,
    max_cost: Given,
) -> PyResult<FieldOptions> {
    let options = FieldOptions::new().toward(toward);
    match (&problem.costs, max_moves, max_cost) {
        (_, None, None) => Ok(options),
        (None, Some(moves), None) => Ok(options.max_moves(integer(moves, "max_moves")?)),
        (Some(_), None, Some(cost)) => Ok(options.max_cost(bound(cost)?)),
        (None, ..) => Err(PyValueError::new_err(
            "max_cost bounds a field of costs, and this map has none: give max_moves",
        )),
        (Some(_), ..) => Err(PyValueError::new_err(
            "a field of costs is bounded by its cost, not by its moves: give max_cost",
        )),
    }
}

fn bound(value: &Value) -> PyResult<f64> {
    hoptable::internal::max_cost(&number_text(value, "max_cost must be a number")?).map_err(raise)
}

/// The grid, and its top left square.
pub fn measure<'py>(
    py: Python<'py>,
    call: &Call,
    sources: &[Square],
    options: FieldOptions,
) -> PyResult<(Value<'py>, Square)> {
    let Problem { piece, map, costs, .. } = call.problem;
    if let Some(costs) = costs {
        let (values, shape, origin) = call.solve(py, |solver| {
            let field = solver.cost_field(piece, map, costs, sources, options)?;
            Ok((field.to_vec(), [field.rows(), field.cols()], field.origin()))
        })?;
        return Ok((values.into_pyarray(py).reshape(shape)?.into_any(), origin));
    }
    let (values, shape, origin) = call.solve(py, |solver| {
        let field = solver.field(piece, map, sources, options)?;
        Ok((field.as_slice().to_vec(), [field.rows(), field.cols()], field.origin()))
    })?;
    Ok((values.into_pyarray(py).reshape(shape)?.into_any(), origin))
}
