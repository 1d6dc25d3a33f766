//! Grids of numbers, and their rows as text.

use super::walls::check_size;
use crate::error::{Error, Result};
use crate::io::lines::is_filler;

/// What stands for a square that a raster has no value for. It is a wall.
pub(super) const NO_DATA: f64 = f64::NEG_INFINITY;

/// An array of numbers whose first two axes are a map's rows and columns.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberGrid {
    /// The length of each axis. There are two or three.
    pub shape: Vec<usize>,
    /// The values, with the last axis running fastest.
    pub values: Vec<f64>,
    /// Whether they were stored as `float32`, and so were rounded to it.
    pub single: bool,
}

impl NumberGrid {
    pub(super) fn empty() -> Self {
        Self { shape: vec![0, 0], values: Vec::new(), single: false }
    }

    /// Takes the values that were pushed since the last row as a row.
    pub(super) fn end_row(&mut self) -> Result<()> {
        let (rows, cols) = (self.shape[0], self.shape[1]);
        let width = self.values.len() - rows * cols;
        if rows > 0 && width != cols {
            return Err(Error::input(format!(
                "the map is ragged: this row has {width} numbers, but the first has {cols}"
            )));
        }
        self.shape.copy_from_slice(&[rows + 1, width]);
        check_size(rows + 1, width)
    }
}

/// A decimal number, `inf` or `nan`. `true` is 1 and `false` is 0, as in a saved mask.
pub(super) fn number(text: &str) -> Option<f64> {
    if let Some(digits) = text.strip_prefix(['−', '–']) {
        return digits.parse().ok().map(|value: f64| -value);
    }
    let truth = || ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(text));
    text.parse().ok().or_else(|| truth().map(|value| value as f64))
}

/// How many fields the line has, if all are numbers.
pub(super) fn count_numbers(text: &str) -> Option<usize> {
    let mut fields = text.split(is_filler).filter(|field| !field.is_empty());
    fields.try_fold(0, |count, field| number(field).map(|_| count + 1))
}
