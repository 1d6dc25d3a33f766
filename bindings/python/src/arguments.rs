//! Squares and pieces from Python values.

use hoptable::internal::{Notation, parse_squares};
use hoptable::{Piece, Square};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyIterator, PyList, PyMapping, PySequence,
    PySet, PyString, PyTuple,
};

use crate::error::raise;
use crate::letters::{Letter, Places, lone_character};
use crate::pairs::{Paired, SquareArray};

pub type Value<'py> = Bound<'py, PyAny>;
/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Value<'py>>;

#[cold]
pub fn wrong_type(expected: &str, found: &Value) -> PyErr {
    let shown = found.repr().map(|repr| repr.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{expected}, not {shown:.60}"))
}

/// An integer of Python or NumPy. One that does not fit is a ValueError, as any past a limit is.
#[inline(always)]
pub fn integer<T: TryFrom<i64>>(value: &Value, what: &str) -> PyResult<T> {
    match value.extract::<i64>().map(T::try_from) {
        // A nested list of booleans is a mask, and must not pass for squares.
        Ok(Ok(number)) if !value.is_instance_of::<PyBool>() => Ok(number),
        failed => Err(bad_integer(value, what, failed.err())),
    }
}

#[cold]
fn bad_integer(value: &Value, what: &str, cause: Option<PyErr>) -> PyErr {
    let overflows = cause.is_none_or(|cause| cause.is_instance_of::<PyOverflowError>(value.py()));
    if !overflows || value.is_instance_of::<PyBool>() {
        return wrong_type(&format!("{what} must be an integer"), value);
    }
    let shown = value.str().map(|text| text.to_string()).unwrap_or_default();
    PyValueError::new_err(format!("{what} is out of range: {shown:.60}"))
}

/// A real number as it prints, if that is a decimal. It is the shortest which rounds to the number, so
/// a `float32` keeps the meaning that widening it would lose.
pub fn real(value: &Value, expected: &str) -> PyResult<f64> {
    match value.extract() {
        Ok(exact) if value.is_instance_of::<PyFloat>() => Ok(exact),
        Ok(exact) if !value.is_instance_of::<PyBool>() => {
            Ok(value.str()?.to_str()?.parse().unwrap_or(exact))
        }
        _ => Err(wrong_type(expected, value)),
    }
}

/// The package's module for what takes NumPy's own functions.
pub fn grids(py: Python) -> PyResult<Bound<PyModule>> {
    py.import("hoptable._grids")
}

/// The array that a value offers through `__array__`, or else the value. One with a mask is refused.
pub fn arrayed<'py>(value: &Value<'py>) -> PyResult<Value<'py>> {
    let is_plain = value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyUntypedArray>();
    if is_plain || !value.hasattr(pyo3::intern!(value.py(), "__array__"))? {
        return Ok(value.clone());
    }
    grids(value.py())?.call_method1("arrayed", (value,))
}

/// The items of an iterable. A mapping is refused, since they would be only its keys.
pub fn iterated<'py>(value: &Value<'py>, expected: &str) -> PyResult<Bound<'py, PyIterator>> {
    if !is_sequence(value) && value.cast::<PyMapping>().is_ok() {
        return Err(PyTypeError::new_err(format!(
            "{expected}, not a dict, whose values would be ignored: list(the_dict) gives its keys"
        )));
    }
    value.try_iter().map_err(|_| wrong_type(expected, value))
}

/// Whether it is a sequence that is no text, or an array of one axis.
pub fn is_sequence(value: &Value) -> bool {
    if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        return true;
    }
    let is_text = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>();
    !is_text
        && match value.cast::<PyUntypedArray>() {
            Ok(array) => array.ndim() == 1,
            Err(_) => value.is_instance_of::<PySequence>(),
        }
}

/// The items of a sequence of two.
pub fn pair<'py>(value: &Value<'py>) -> PyResult<Option<[Value<'py>; 2]>> {
    if !is_sequence(value) || value.len()? != 2 {
        return Ok(None);
    }
    Ok(Some([value.get_item(0)?, value.get_item(1)?]))
}

/// A pair, a text or a letter of the map. A pair may yet be off the board.
#[inline(always)]
pub fn square(value: &Value, places: Places) -> PyResult<Square> {
    match value.cast_exact::<PyTuple>() {
        Ok(tuple) if tuple.len() == 2 => {
            let (row, col) = (tuple.get_borrowed_item(0)?, tuple.get_borrowed_item(1)?);
            coordinates(&row, &col)
        }
        _ => other_square(value, places),
    }
}

#[inline(always)]
fn coordinates(row: &Value, col: &Value) -> PyResult<Square> {
    Ok(Square::new(integer(row, "a row")?, integer(col, "a column")?))
}

fn other_square(value: &Value, places: Places) -> PyResult<Square> {
    if let Some(letter) = places.letter(value) {
        return letter.only();
    }
    if let Some(character) = lone_character(value) {
        return Err(PyValueError::new_err(format!(
            "{character:?} is not a square: one character names a source or target only if board \
             is a map of characters, and only alone or in a sequence or set"
        )));
    }
    if let Ok(text) = value.cast::<PyString>() {
        let written = text.to_str()?.parse().map_err(raise)?;
        return Notation::default().place(written, places.board).map_err(raise);
    }
    match pair(&arrayed(value)?)? {
        Some([row, col]) => coordinates(&row, &col),
        None => Err(wrong_type("a square is (row, column) or a text such as 'a1'", value)),
    }
}

/// Whether the value is one square, as opposed to a collection of them.
pub fn is_one_square(value: &Value) -> PyResult<bool> {
    if let Ok(text) = value.cast::<PyString>() {
        let is_letter = lone_character(value).is_some_and(|character| !character.is_whitespace());
        return Ok(is_letter || parse_squares(text.to_str()?).map_err(raise)?.len() == 1);
    }
    Ok(pair(value)?.is_some_and(|[first, _]| first.len().is_err()))
}

/// One square, a text that lists squares, an N×2 array, or any iterable of squares.
pub fn squares(value: &Value, places: Places) -> PyResult<Vec<Square>> {
    listed(value, places, |letter| Ok(vec![letter.only()?]))
}

/// As [`squares`], but a letter stands for every square that holds it.
pub fn every_square(value: &Value, places: Places) -> PyResult<Vec<Square>> {
    listed(value, places, Letter::all)
}

fn listed(
    value: &Value,
    places: Places,
    of_letter: fn(&Letter) -> PyResult<Vec<Square>>,
) -> PyResult<Vec<Square>> {
    let value = &arrayed(value)?;
    if let Some(letter) = places.letter(value) {
        return of_letter(letter);
    }
    if value.is_instance_of::<PyString>() && lone_character(value).is_none_or(char::is_whitespace) {
        let written = parse_squares(value.extract()?).map_err(raise)?;
        return Notation::default().place_all(&written, places.board).map_err(raise);
    }
    if is_one_square(value)? {
        return Ok(vec![square(value, places)?]);
    }
    if let Some(pairs) = SquareArray::read(value)? {
        return (0..pairs.len).map(|index| pairs.square(index).map_err(raise)).collect();
    }
    let mut all = Vec::new();
    for item in iterated(value, "expected some squares")? {
        let item = item?;
        match places.letter(&item) {
            Some(letter) => all.extend(of_letter(letter)?),
            None => all.push(square(&item, places)?),
        }
    }
    Ok(all)
}

/// As many sources as targets: a lone square serves every query.
pub fn paired(sides: [&Value; 2], places: Places) -> PyResult<Paired> {
    let side = |value: &Value| -> PyResult<_> {
        let value = &arrayed(value)?;
        let is_lone = places.letter(value).is_some() || is_one_square(value)?;
        if !is_lone && let Some(in_place) = SquareArray::read(value)? {
            return Ok((in_place, false));
        }
        Ok((SquareArray::of(value.py(), &squares(value, places)?)?, is_lone))
    };
    match (side(sides[0])?, side(sides[1])?) {
        ((from, true), (to, _)) => Ok(Paired([from.repeated(to.len), to])),
        ((from @ SquareArray { len, .. }, _), (to, true)) => Ok(Paired([from, to.repeated(len)])),
        ((from, _), (to, _)) if from.len == to.len => Ok(Paired([from, to])),
        ((from, _), (to, _)) => {
            let message = format!("there are {} sources and {} targets", from.len, to.len);
            Err(PyValueError::new_err(message))
        }
    }
}

/// The characters that these arguments name, alone or in a sequence, set or mapping. Other iterables are
/// not looked into, since that might use them up.
pub fn named_in(ends: &[&Value]) -> PyResult<Vec<char>> {
    let mut named = Vec::new();
    for end in ends {
        named.extend(lone_character(end));
        let is_set = end.is_instance_of::<PySet>() || end.is_instance_of::<PyFrozenSet>();
        if is_sequence(end) || is_set || end.cast::<PyMapping>().is_ok() {
            for item in end.try_iter()? {
                named.extend(lone_character(&item?));
            }
        }
    }
    named.sort_unstable();
    named.dedup();
    Ok(named)
}

pub fn piece_text<'a>(value: &'a Value) -> PyResult<&'a str> {
    let expected = "a piece is a text: a name, Betza notation or a leaper such as '1,3'";
    value.cast::<PyString>().map_err(|_| wrong_type(expected, value))?.to_str()
}

pub fn piece(value: &Value) -> PyResult<Piece> {
    piece_text(value)?.parse().map_err(raise)
}
