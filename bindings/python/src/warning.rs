//! Warnings about queries that are answered, but may not be what was meant.

use std::ffi::CString;

use hoptable::{Map, Square};
use pyo3::PyTypeInfo;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

pyo3::create_exception!(
    hoptable,
    WallWarning,
    PyUserWarning,
    "A source or target is a wall, which often means swapped coordinates or a misread map."
);

/// Warns at the caller's line. It is an error if the caller's filters make it one.
#[cold]
pub fn warn<Category: PyTypeInfo>(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<Category>(), &CString::new(message)?, 1)
}

fn warn_of_walls(py: Python, what: &str) -> PyResult<()> {
    let advice = "if that is a surprise, check that squares are (row, column), and what counts as \
                  a wall: in a boolean array, True does";
    warn::<WallWarning>(py, &format!("{what}; {advice}"))
}

/// Says which ends are walls, if any are. The squares are left out, so that Python shows the
/// warning once for a line that gives it in a loop.
#[cold]
pub fn check_ends(py: Python, map: &Map, ends: [Square; 2]) -> PyResult<()> {
    match ends.map(|end| map.is_blocked(end)) {
        [false, false] => Ok(()),
        [true, false] => warn_of_walls(py, "the source is a wall"),
        [false, true] => warn_of_walls(py, "the target is a wall"),
        [true, true] => warn_of_walls(py, "the source and the target are walls"),
    }
}

/// One warning for all the queries at these indices, each of which has an end on a wall.
pub fn of_queries(py: Python, mut indices: impl Iterator<Item = usize>) -> PyResult<()> {
    let Some(first) = indices.next() else { return Ok(()) };
    let what = match 1 + indices.count() {
        1 => format!("1 query has an end on a wall, at index {first}"),
        count => format!("{count} queries have an end on a wall, the first at index {first}"),
    };
    warn_of_walls(py, &what)
}

/// One warning for all of a field's sources that are walls.
pub fn check_sources(py: Python, map: &Map, sources: &[Square]) -> PyResult<()> {
    let walls = sources.iter().filter(|&&source| map.is_blocked(source));
    let Some(first) = sources.iter().position(|&source| map.is_blocked(source)) else {
        return Ok(());
    };
    let what = match walls.count() {
        1 => format!("1 source is a wall and is ignored, at index {first}"),
        count => format!("{count} sources are walls and are ignored, the first at index {first}"),
    };
    warn_of_walls(py, &what)
}

/// One warning for all of a matrix's sources and targets that are walls.
pub fn check_lists(py: Python, map: &Map, lists: [&[Square]; 2]) -> PyResult<()> {
    let mut walls = ["source", "target"].into_iter().zip(lists).flat_map(|(list, squares)| {
        let indices = (0..squares.len()).filter(|&index| map.is_blocked(squares[index]));
        indices.map(move |index| (list, index))
    });
    let Some((list, first)) = walls.next() else { return Ok(()) };
    let what = match walls.count() {
        0 => format!("{list} {first} is a wall"),
        others => format!("{list} {first} and {others} more of the squares are walls"),
    };
    warn_of_walls(py, &what)
}
