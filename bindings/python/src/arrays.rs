//! The arrays that calls with many queries read and fill.

use hoptable::internal::Problem;
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Value, is_one_square, squares};
use crate::letters::Places;
use crate::pairs::Pairs;

/// As many sources as targets: a lone square serves every query. What is no array goes into `copies`.
pub fn paired<'a>(
    [sources, targets]: [&'a Value; 2],
    places: Places,
    [from_copy, to_copy]: &'a mut [Vec<[i64; 2]>; 2],
) -> PyResult<[Pairs<'a>; 2]> {
    let ends = match (side(sources, places, from_copy)?, side(targets, places, to_copy)?) {
        ((from, true), (to, _)) => [from.repeated(to.len()), to],
        ((from, _), (to, true)) => [from, to.repeated(from.len())],
        ((from, _), (to, _)) => [from, to],
    };
    let [sources, targets] = ends.map(|pairs| pairs.len());
    if sources != targets {
        let message = format!("there are {sources} sources and {targets} targets");
        return Err(PyValueError::new_err(message));
    }
    Ok(ends)
}

/// The sources or the targets, in place if they are an array, and whether they are a lone square.
fn side<'a>(
    value: &'a Value,
    places: Places,
    copy: &'a mut Vec<[i64; 2]>,
) -> PyResult<(Pairs<'a>, bool)> {
    let lone = places.letter(value).is_some() || is_one_square(value)?;
    if !lone && let Some(pairs) = Pairs::of_array(value)? {
        return Ok((pairs, false));
    }
    copy.extend(squares(value, places)?.iter().map(|square| [square.row, square.col]));
    Ok((Pairs::of_slice(copy), lone))
}

/// Whether a distance may be too large for an `int32`. A shortest path lands on no square twice.
pub fn needs_int64(problem: &Problem) -> bool {
    let area = problem.map.board().size().and_then(|(rows, cols)| rows.checked_mul(cols));
    problem.table.is_none() && area.is_none_or(|area| area > 1 << 31)
}

/// A new array. NumPy's own function makes it, so that lack of memory is a MemoryError.
pub fn filled<'py, T: numpy::Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Value<'py>> {
    let arguments = (PyTuple::new(py, shape)?, T::get_dtype(py));
    let array = py.import("numpy")?.call_method1("zeros", arguments)?;
    fill(array.cast::<PyArrayDyn<T>>()?.readwrite().as_slice_mut()?)?;
    Ok(array)
}
