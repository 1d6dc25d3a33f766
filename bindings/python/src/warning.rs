//! Warnings about queries that are answered, but may not be what was meant.

use std::ffi::CString;

use hoptable::internal::{Aim, Pairs};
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

/// An answer, and which of its squares are walls if any are.
pub type Noted<T> = (T, Option<String>);

/// The answer, after any warning.
#[inline]
pub fn passing_on<T>(py: Python, (answer, walls): Noted<T>) -> PyResult<T> {
    if let Some(what) = walls {
        let advice = "if that is a surprise, check that squares are (row, column), and what counts \
                      as a wall: in a boolean array, True does";
        warn::<WallWarning>(py, &format!("{what}; {advice}"))?;
    }
    Ok(answer)
}

/// For a query from one source. The squares are left out, so that Python shows the warning once for a
/// line that gives it in a loop.
#[inline]
pub fn of_aim(map: &Map, from: Square, aim: &Aim) -> Option<String> {
    let target_is_wall = match aim {
        Aim::Square(to) => map.is_blocked(*to),
        Aim::Closest(_) => false,
        Aim::Nearest(targets) => return of_lists(map, [&[from], targets]),
    };
    match [map.is_blocked(from), target_is_wall] {
        [false, false] => None,
        [true, false] => Some("the source is a wall".to_owned()),
        [false, true] => Some("the target is a wall".to_owned()),
        [true, true] => Some("the source and the target are walls".to_owned()),
    }
}

/// For those queries among the suspects that have an end on a wall.
pub fn of_queries(
    map: &Map,
    pairs: &impl Pairs,
    suspects: impl Iterator<Item = usize>,
) -> Option<String> {
    let is_on_wall = |[from, to]: [Square; 2]| map.is_blocked(from) || map.is_blocked(to);
    let indices = suspects.filter(|&index| pairs.get(index).is_ok_and(is_on_wall));
    counted(indices, "query has an end on a wall", "queries have an end on a wall")
}

/// For a field's sources.
pub fn of_sources(map: &Map, sources: &[Square]) -> Option<String> {
    let indices = walls_among(map, sources);
    counted(indices, "source is a wall and is ignored", "sources are walls and are ignored")
}

/// How many there are and where the first is, in the words for one or for many.
fn counted(mut indices: impl Iterator<Item = usize>, one: &str, many: &str) -> Option<String> {
    let first = indices.next()?;
    Some(match 1 + indices.count() {
        1 => format!("1 {one}, at index {first}"),
        count => format!("{count} {many}, the first at index {first}"),
    })
}

/// For a matrix's sources and targets.
pub fn of_lists(map: &Map, [from, to]: [&[Square]; 2]) -> Option<String> {
    let sources = walls_among(map, from).map(|index| ("source", index));
    let mut walls = sources.chain(walls_among(map, to).map(|index| ("target", index)));
    let (list, first) = walls.next()?;
    Some(match walls.count() {
        0 => format!("{list} {first} is a wall"),
        others => format!("{list} {first} and {others} more of the squares are walls"),
    })
}

fn walls_among(map: &Map, squares: &[Square]) -> impl Iterator<Item = usize> {
    (0..squares.len()).filter(|&index| map.is_blocked(squares[index]))
}
