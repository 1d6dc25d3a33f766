//! The `board` argument.

use std::path::PathBuf;

use hoptable::internal::MapFile;
use hoptable::{Board, Error, Legend, Map};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use crate::arguments::{Value, arrayed, integer, is_sequence, pair, wrong_type};
use crate::error::raise;
use crate::letters::{Letter, Letters};
use crate::walls::{map_of, mask_board};

/// A `board` argument that is no `Map`, read only as far as it takes to recognise it again.
pub enum Ground<'a> {
    Empty(Board),
    MapText(&'a str),
    File(PathBuf),
    Mask(Map),
}

fn side(value: &Value) -> PyResult<u64> {
    integer(value, "a side of the board")
}

impl<'a> Ground<'a> {
    #[inline(always)]
    pub fn read(value: &'a Value) -> PyResult<Self> {
        if value.is_instance_of::<PyInt>() {
            return Board::square(side(value)?).map(Self::Empty).map_err(raise);
        }
        Self::read_other(value)
    }

    fn read_other(value: &'a Value) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_str()?;
            if text.contains(['.', '#']) || text.trim().contains('\n') {
                return Ok(Self::MapText(text));
            }
            return text.parse().map(Self::Empty).map_err(raise);
        }
        let value = &arrayed(value)?;
        if let Some([rows, cols]) = pair(value)? {
            let rows = side(&rows).map_err(|error| needs_a_map(value).unwrap_or(error))?;
            return Board::new(rows, side(&cols)?).map(Self::Empty).map_err(raise);
        }
        if let Some(board) = mask_board(value)? {
            return map_of(value, board).map(Self::Mask);
        }
        if value.hasattr("__fspath__")? {
            return value.extract().map(Self::File);
        }
        if value.hasattr("__index__")? && !value.is_instance_of::<PyUntypedArray>() {
            return Board::square(side(value)?).map(Self::Empty).map_err(raise);
        }
        let expected = "a board is a side, (rows, columns), 'infinite', a hoptable.Map, or a map as \
                        a text, a pathlib.Path or a 2-D array of booleans";
        Err(needs_a_map(value).unwrap_or_else(|| wrong_type(expected, value)))
    }

    pub fn parse_text(text: &str) -> PyResult<MapFile> {
        MapFile::from_text(text).map_err(|error| text_error(text, error))
    }

    /// The map with the `named` characters open, and where those are.
    pub fn into_map(self, py: Python, named: &[char]) -> PyResult<(Map, Letters)> {
        let read = |file: &MapFile| {
            let letters = named.iter().map(|&character| Letter::find(file, character)).collect();
            file.map(&Legend::new(), named).map(|map| (map, letters))
        };
        match self {
            Self::Empty(board) => Ok((Map::new(board), Letters::new())),
            Self::MapText(text) => {
                read(&Self::parse_text(text)?).map_err(|error| text_error(text, error))
            }
            Self::File(path) => py.detach(|| read(&MapFile::from_path(&path)?)).map_err(raise),
            Self::Mask(map) => Ok((map, Letters::new())),
        }
    }
}

/// The file that a value names. A string is a map's text, never a path.
pub fn path(value: &Value) -> Option<PathBuf> {
    if value.is_instance_of::<PyString>() { None } else { value.extract().ok() }
}

fn text_error(text: &str, error: Error) -> PyErr {
    let hint = "a string is read as a map's text; give a file as a pathlib.Path";
    raise(if text.contains('\n') { error } else { error.at(hint) })
}

/// The error for a value that only `Map` can read, if it is one.
#[cold]
fn needs_a_map(value: &Value) -> Option<PyErr> {
    let message = if let Ok(array) = value.cast::<PyUntypedArray>() {
        let is_numbers = array.ndim() == 2 && matches!(array.dtype().kind(), b'i' | b'u' | b'f');
        is_numbers.then_some(
            "an array of numbers does not say which are walls: write board=hoptable.Map(array, \
             walls=1) or hoptable.Map(array, open=0), or give booleans, such as board=(array == 1)",
        )?
    } else {
        (is_sequence(value) && value.get_item(0).ok()?.len().is_ok()).then_some(
            "a list of rows is read by Map: write board=hoptable.Map(rows), or for numbers \
             hoptable.Map(rows, walls=1)",
        )?
    };
    Some(PyTypeError::new_err(message))
}
