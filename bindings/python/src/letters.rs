//! Ends that are named by the character that a map has there, such as `"S"`.

use std::sync::Arc;

use hoptable::internal::MapFile;
use hoptable::{Board, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// Where one character stands in a map.
pub struct Letter {
    pub character: char,
    pub squares: Vec<Square>,
    /// Its only square, or the reason that it has no such thing.
    only: Result<Square, String>,
}

pub type Letters = Vec<Arc<Letter>>;

impl Letter {
    /// Reads the whole map.
    pub fn find(file: &MapFile, character: char) -> Arc<Self> {
        let only = file.find_one(character).map_err(|error| error.to_string());
        Arc::new(Self { character, squares: file.find(character), only })
    }

    pub fn only(&self) -> PyResult<Square> {
        self.only.clone().map_err(PyValueError::new_err)
    }

    /// All its squares, of which there must be one or more.
    pub fn all(&self) -> PyResult<Vec<Square>> {
        if self.squares.is_empty() { Ok(vec![self.only()?]) } else { Ok(self.squares.clone()) }
    }
}

/// What it takes to turn an argument into squares.
#[derive(Clone, Copy)]
pub struct Places<'a> {
    pub board: Board,
    pub letters: &'a [Arc<Letter>],
}

impl<'a> Places<'a> {
    pub fn unlettered(board: Board) -> Self {
        Self { board, letters: &[] }
    }

    /// The letter that the value names, if it names one.
    pub fn letter(self, value: &Bound<PyAny>) -> Option<&'a Letter> {
        let character = lone_character(value)?;
        self.letters.iter().find(|letter| letter.character == character).map(Arc::as_ref)
    }
}

/// Every other way to write a square takes two characters at least.
pub fn lone_character(value: &Bound<PyAny>) -> Option<char> {
    value.cast::<PyString>().ok()?.to_str().ok()?.parse().ok()
}
