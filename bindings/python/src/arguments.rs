//! Squares, pieces and boards from Python values.

use std::path::PathBuf;

use hoptable::internal::{Notation, open_map, parse_squares};
use hoptable::{Board, Error, Map, Piece, Square};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::error::raise;
use crate::pairs::Pairs;

pub type Value<'py> = Bound<'py, PyAny>;
/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Value<'py>>;

#[cold]
fn wrong_type(expected: &str, found: &Value) -> PyErr {
    let shown = found.repr().map(|repr| repr.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{expected}, not {shown:.60}"))
}

/// An integer of Python or NumPy. One that does not fit is a ValueError, as any past a limit is.
#[inline]
pub fn integer<T: TryFrom<i64>>(value: &Value, what: &str) -> PyResult<T> {
    // A nested list of booleans is a mask, and must not pass for squares.
    if value.is_instance_of::<pyo3::types::PyBool>() {
        return Err(wrong_type(&format!("{what} must be an integer"), value));
    }
    match value.extract::<i64>().map(T::try_from) {
        Ok(Ok(number)) => Ok(number),
        failed => Err(bad_integer(value, what, failed.err())),
    }
}

#[cold]
fn bad_integer(value: &Value, what: &str, cause: Option<PyErr>) -> PyErr {
    if cause.is_some_and(|cause| !cause.is_instance_of::<PyOverflowError>(value.py())) {
        return wrong_type(&format!("{what} must be an integer"), value);
    }
    let shown = value.str().map(|text| text.to_string()).unwrap_or_default();
    PyValueError::new_err(format!("{what} is out of range: {shown:.60}"))
}

fn is_sequence(value: &Value) -> bool {
    value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>()
        || value.cast::<PyUntypedArray>().is_ok_and(|array| array.ndim() == 1)
}

/// The items of a tuple, list or array of two.
fn pair<'py>(value: &Value<'py>) -> PyResult<Option<[Value<'py>; 2]>> {
    if !is_sequence(value) || value.len()? != 2 {
        return Ok(None);
    }
    Ok(Some([value.get_item(0)?, value.get_item(1)?]))
}

/// A pair or a text. A pair may yet be off the board.
#[inline]
pub fn square(value: &Value, board: Board) -> PyResult<Square> {
    match value.cast_exact::<PyTuple>() {
        Ok(tuple) if tuple.len() == 2 => {
            let (row, col) = (tuple.get_borrowed_item(0)?, tuple.get_borrowed_item(1)?);
            coordinates(&row, &col)
        }
        _ => other_square(value, board),
    }
}

#[inline]
fn coordinates(row: &Value, col: &Value) -> PyResult<Square> {
    Ok(Square::new(integer(row, "a row")?, integer(col, "a column")?))
}

fn other_square(value: &Value, board: Board) -> PyResult<Square> {
    if let Ok(text) = value.cast::<PyString>() {
        let written = text.to_str()?.parse().map_err(raise)?;
        return Notation::default().place(written, board).map_err(raise);
    }
    match pair(value)? {
        Some([row, col]) => coordinates(&row, &col),
        None => Err(wrong_type("a square is (row, column) or a text such as 'a1'", value)),
    }
}

/// Whether the value is one square, as opposed to a collection of them.
pub fn is_one_square(value: &Value) -> PyResult<bool> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(parse_squares(text.to_str()?).map_err(raise)?.len() == 1);
    }
    Ok(pair(value)?.is_some_and(|[first, _]| first.len().is_err()))
}

/// One square, a text that lists squares, an N×2 array, or any iterable of squares.
pub fn squares(value: &Value, board: Board) -> PyResult<Vec<Square>> {
    if let Ok(text) = value.cast::<PyString>() {
        let written = parse_squares(text.to_str()?).map_err(raise)?;
        let place = |square| Notation::default().place(square, board).map_err(raise);
        return written.into_iter().map(place).collect();
    }
    if is_one_square(value)? {
        return Ok(vec![square(value, board)?]);
    }
    if let Some(pairs) = Pairs::of_array(value)? {
        return (0..pairs.len()).map(|index| pairs.square(index).map_err(raise)).collect();
    }
    let items = value.try_iter().map_err(|_| wrong_type("expected some squares", value))?;
    items.map(|item| square(&item?, board)).collect()
}

pub fn piece_text<'a>(value: &'a Value) -> PyResult<&'a str> {
    let expected = "a piece is a text: a name, Betza notation or a leaper such as '1,3'";
    value.cast::<PyString>().map_err(|_| wrong_type(expected, value))?.to_str()
}

pub fn piece(value: &Value) -> PyResult<Piece> {
    piece_text(value)?.parse().map_err(raise)
}

/// A `board` argument, read only as far as it takes to recognise it again.
pub enum Ground<'a> {
    Empty(Board),
    MapText(&'a str),
    Map(Map),
}

impl<'a> Ground<'a> {
    pub fn read(value: &'a Value) -> PyResult<Self> {
        let side = |value: &Value| integer(value, "a side of the board");
        if value.is_instance_of::<pyo3::types::PyInt>() {
            return Board::square(side(value)?).map(Self::Empty).map_err(raise);
        }
        if let Ok(text) = value.cast::<PyString>() {
            let text = text.to_str()?;
            if text.contains(['.', '#']) || text.trim().contains('\n') {
                return Ok(Self::MapText(text));
            }
            return text.parse().map(Self::Empty).map_err(raise);
        }
        if let Some([rows, cols]) = pair(value)? {
            return Board::new(side(&rows)?, side(&cols)?).map(Self::Empty).map_err(raise);
        }
        if let Some(board) = mask_board(value)? {
            let mut map = Map::new(board);
            add_walls(&mut map, value)?;
            return Ok(Self::Map(map));
        }
        if value.hasattr("__fspath__")? {
            let path: PathBuf = value.extract()?;
            return value.py().detach(|| open_map(&path)).map(Self::Map).map_err(raise);
        }
        if value.hasattr("__index__")? && !value.is_instance_of::<PyUntypedArray>() {
            return Board::square(side(value)?).map(Self::Empty).map_err(raise);
        }
        let expected = "a board is a side, (rows, columns), 'infinite', or a map as a text, a \
                        pathlib.Path or a 2-D array of booleans";
        Err(wrong_type(expected, value))
    }

    pub fn into_map(self) -> PyResult<Map> {
        match self {
            Self::Empty(board) => Ok(Map::new(board)),
            Self::MapText(text) => text.parse().map_err(|error: Error| {
                let hint = "board is read as a map's text; give a file as a pathlib.Path";
                raise(if text.contains('\n') { error } else { error.at(hint) })
            }),
            Self::Map(map) => Ok(map),
        }
    }
}

/// The board that a 2-D boolean array covers, if the value is one.
fn mask_board(value: &Value) -> PyResult<Option<Board>> {
    match value.cast::<PyUntypedArray>() {
        Ok(array) if array.ndim() == 2 && array.dtype().kind() == b'b' => {
            Board::new(array.shape()[0] as u64, array.shape()[1] as u64).map(Some).map_err(raise)
        }
        _ => Ok(None),
    }
}

/// Puts walls on some squares, or where a 2-D boolean array is true.
pub fn add_walls(map: &mut Map, blocked: &Value) -> PyResult<()> {
    let board = map.board();
    let Some(masked) = mask_board(blocked)? else {
        let mut walls = squares(blocked, board)?.into_iter();
        return walls.try_for_each(|wall| map.block(wall)).map_err(raise);
    };
    let Some((_, cols)) = board.size().filter(|_| masked == board) else {
        let message = format!("the blocked array is {masked}, but the board is {board}");
        return Err(PyValueError::new_err(message));
    };
    // Row by row, whatever the strides.
    let cells = blocked.call_method0("tobytes")?;
    let cells: &[u8] = cells.extract()?;
    let block = || {
        (0..).zip(cells.chunks(cols as usize)).try_for_each(|(row, cells)| {
            let mut walls = (0..).zip(cells).filter(|&(_, &cell)| cell != 0);
            walls.try_for_each(|(col, _)| map.block(Square::new(row, col)))
        })
    };
    blocked.py().detach(block).map_err(raise)
}
