//! What a `Map` is made from, from Python values.

use std::path::PathBuf;

use hoptable::Map;
use hoptable::internal::{MapFile, NumberGrid};
use numpy::{
    PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arguments::{Given, Value, arrayed, offered_array, refusing_masked};
use crate::error::raise;
use crate::ground::Ground;
use crate::legend::GivenLegend;
use crate::letters::lone_character;

/// The map, and the characters that it was read from if it was.
pub fn read(source: &Value, walls: Given, open: Given) -> PyResult<(Map, Option<MapFile>)> {
    let (py, has_legend) = (source.py(), walls.is_some() || open.is_some());
    let mut given = GivenLegend::read(walls, open)?;
    let layout = given.for_layout();
    let mut source = arrayed(source)?;
    let file = if let Some(rows) = text_rows(&source)? {
        MapFile::from_rows(&rows, &layout).map_err(raise)?
    } else if has_legend && let Ok(text) = source.cast::<PyString>() {
        Ground::parse_text(text.to_str()?, &layout)?
    } else {
        if let Some(array) = nested_lists(&source, refusing_masked)? {
            source = array;
        }
        match source.cast::<PyUntypedArray>() {
            Ok(array) if array.ndim() > 1 && (has_legend || array.dtype().kind() != b'b') => {
                let file = numbers(array)?;
                given.suit(array)?;
                file
            }
            _ => match Ground::read(&source)? {
                Ground::MapText(text) => Ground::parse_text(text, &layout)?,
                Ground::File(path) => {
                    py.detach(|| MapFile::from_path(&path, &layout)).map_err(raise)?
                }
                _ if has_legend => {
                    let message = "walls and open say how to read characters or numbers, and this \
                                   source has none; put walls on squares with Map.block";
                    return Err(PyValueError::new_err(message));
                }
                ground => return Ok((ground.into_map(py, &[])?.0, None)),
            },
        }
    };
    let characters = file.characters().is_some();
    let legend = if characters { given.for_characters()? } else { given.for_numbers() };
    let map = py.detach(|| file.map(&legend, &[])).map_err(raise)?;
    Ok((map, characters.then_some(file)))
}

/// The file that a source names. A string is a map's text, never a path.
pub fn path(source: &Value) -> Option<PathBuf> {
    if source.is_instance_of::<PyString>() { None } else { source.extract().ok() }
}

/// The items of a list, a tuple, or an array of strings or objects.
fn items<'py>(value: &Value<'py>) -> PyResult<Option<Vec<Value<'py>>>> {
    let is_listed = |array: &Bound<PyUntypedArray>| {
        array.ndim() > 0 && matches!(array.dtype().kind(), b'U' | b'T' | b'O')
    };
    let has_items = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.cast::<PyUntypedArray>().is_ok_and(is_listed);
    has_items.then(|| value.try_iter()?.collect()).transpose()
}

/// The rows of a list of strings, or of a list of lists of characters.
fn text_rows(source: &Value) -> PyResult<Option<Vec<String>>> {
    let text = |row: &Value| -> PyResult<Option<String>> {
        if let Ok(text) = row.cast::<PyString>() {
            // As from `readlines`.
            return Ok(Some(text.to_str()?.trim_end_matches(['\r', '\n']).to_owned()));
        }
        let cells = items(row)?.filter(|cells| !cells.is_empty());
        Ok(cells.and_then(|cells| cells.iter().map(lone_character).collect()))
    };
    items(source)?.map_or(Ok(None), |rows| rows.iter().map(text).collect())
}

/// Settles what an array's masked values mean, and passes any other value on.
type Unmask<'py> = fn(&Value<'py>) -> PyResult<Value<'py>>;

/// A list of rows as an array. NumPy would drop the masks of any arrays in it.
pub fn nested_lists<'py>(source: &Value<'py>, unmask: Unmask<'py>) -> PyResult<Option<Value<'py>>> {
    let Some(rows) = items(source)? else { return Ok(None) };
    let Some(Ok(width)) = rows.first().map(|row| row.len()) else { return Ok(None) };
    if let Some(at) = rows.iter().position(|row| row.len().ok() != Some(width)) {
        let message = format!("row {at} of the map does not have {width} values, as row 0 does");
        return Err(PyValueError::new_err(message));
    }
    let unmasked = |row: &Value<'py>| {
        let row = unmask(&offered_array(row)?)?;
        // In a list with three axes, each square may be an array.
        if row.get_item(0).is_ok_and(|square| square.len().is_ok())
            && let Some(squares) = items(&row)?
        {
            let squares = squares.iter().map(unmask).collect::<PyResult<Vec<_>>>()?;
            return squares.into_bound_py_any(row.py());
        }
        Ok(row)
    };
    let rows = rows.iter().map(unmasked).collect::<PyResult<Vec<_>>>()?;
    source.py().import("numpy")?.call_method1("asarray", (rows,)).map(Some)
}

fn numbers(array: &Bound<PyUntypedArray>) -> PyResult<MapFile> {
    let dtype = array.dtype();
    if array.ndim() != 2 {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!("a map has two dimensions, not shape {shape}")));
    }
    if !matches!(dtype.kind(), b'b' | b'i' | b'u' | b'f') {
        let message =
            format!("a map's cells are all numbers or all single characters, not {dtype}");
        return Err(PyTypeError::new_err(message));
    }
    MapFile::from_numbers(number_grid(array)?).map_err(raise)
}

/// The values of an array of real numbers.
pub fn number_grid(array: &Bound<PyUntypedArray>) -> PyResult<NumberGrid> {
    let dtype = array.dtype();
    let wide = array.py().import("numpy")?.call_method1("require", (array, "float64", "CAE"))?;
    let values = wide.cast::<PyArrayDyn<f64>>()?.to_vec()?;
    let single = dtype.kind() == b'f' && dtype.itemsize() == size_of::<f32>();
    Ok(NumberGrid { shape: array.shape().to_vec(), values, single })
}
