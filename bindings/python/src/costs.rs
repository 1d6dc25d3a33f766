//! The `costs` and `diagonal` of a `Map`.

use hoptable::internal::{costs_from_numbers, with_diagonal};
use hoptable::{Costs, Map};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Given, Value, is_masked, number_text, offered_array, wrong_type};
use crate::error::raise;
use crate::source::{nested_lists, number_grid};

/// Costs, with the arguments that pickling makes them from again.
pub struct GivenCosts {
    pub costs: Costs,
    /// The board of the array, with a wall on each square that has no cost of entering.
    pub closed: Option<Map>,
    /// A private copy, in the caller's type.
    pub array: Option<Py<PyAny>>,
    pub diagonal: Option<String>,
}

impl GivenCosts {
    /// `None` if neither argument is given.
    pub fn read(array: Given, diagonal: Given) -> PyResult<Option<Self>> {
        if array.is_none() && diagonal.is_none() {
            return Ok(None);
        }
        let diagonal = diagonal.map(diagonal_text).transpose()?;
        let array = array.map(copied).transpose()?;
        let mut costs = array.as_ref().map_or(Ok(Costs::new()), terrain)?;
        if let Some(text) = &diagonal {
            costs = with_diagonal(&costs, text).map_err(raise)?;
        }
        let array = array.map(|array| array.into_any().unbind());
        Ok(Some(Self { closed: costs.map(), costs, array, diagonal }))
    }

    /// These with the arguments that are given in place of their own.
    pub fn amended(&self, py: Python, array: Given, diagonal: Given) -> PyResult<Option<Self>> {
        let own_array = self.array.as_ref().map(|array| array.bind(py));
        let own_diagonal = self.diagonal.as_ref().map(|text| PyString::new(py, text).into_any());
        Self::read(array.or(own_array), diagonal.or(own_diagonal.as_ref()))
    }
}

fn diagonal_text(value: &Value) -> PyResult<String> {
    value.extract().or_else(|_| number_text(value, "diagonal is a number or 'sqrt2'"))
}

/// An array or nested lists as a new array of numbers, with 0 for any value that is masked.
fn copied<'py>(value: &Value<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let numpy = value.py().import("numpy")?;
    let mut source = masked_as_walls(&offered_array(value)?)?;
    if source.cast::<PyUntypedArray>().is_ok_and(|array| array.dtype().kind() == b'O') {
        source = source.call_method0("tolist")?;
    }
    source = nested_lists(&source, masked_as_walls)?.unwrap_or(source);
    if !source.is_instance_of::<PyUntypedArray>() {
        return Err(wrong_type("costs is a 2-D or 3-D array or list of numbers", value));
    }
    let array = numpy.call_method1("array", (source,))?.cast_into::<PyUntypedArray>()?;
    let dtype = array.dtype();
    if !matches!(dtype.kind(), b'b' | b'i' | b'u' | b'f') {
        return Err(PyTypeError::new_err(format!("costs must be real numbers, not {dtype}")));
    }
    if !matches!(array.ndim(), 2 | 3) {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "costs has the shape (rows, columns) or (rows, columns, steps), not {shape}"
        )));
    }
    Ok(array)
}

fn masked_as_walls<'py>(value: &Value<'py>) -> PyResult<Value<'py>> {
    if is_masked(value)? { value.call_method1("filled", (0,)) } else { Ok(value.clone()) }
}

fn terrain(array: &Bound<PyUntypedArray>) -> PyResult<Costs> {
    let is_half = array.dtype().kind() == b'f' && array.dtype().itemsize() == 2;
    let numbers = if is_half { number_grid(&from_half(array)?) } else { number_grid(array) }?;
    array.py().detach(|| costs_from_numbers(&numbers)).map_err(raise)
}

/// The library allows for the rounding of `float32` and `float64`. This does so for `float16`: a
/// value becomes the nearest number of three decimals, if that number rounds to it.
fn from_half<'py>(half: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let wide = half.call_method1("astype", ("float64",))?;
    let nearest = wide.call_method1("round", (3,))?;
    let numpy = half.py().import("numpy")?;
    let rounded = nearest.call_method1("astype", ("float16",))?;
    let is_same = numpy.call_method1("equal", (rounded, half))?;
    Ok(numpy.call_method1("where", (is_same, nearest, wide))?.cast_into()?)
}
