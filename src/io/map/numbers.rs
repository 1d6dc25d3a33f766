//! Grids of numbers, and their rows as text.

use super::walls::check_size;
use crate::error::{Error, Result, quoted};
use crate::io::lines::{failed_cell, is_filler};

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

    /// Adds a row of text that has no empty fields at either end.
    pub(super) fn push_line(&mut self, text: &str) -> Result<()> {
        let delimiter = [';', ','].into_iter().find(|&delimiter| text.contains(delimiter));
        for (index, field) in text.split(delimiter.unwrap_or('\t')).enumerate() {
            let field = field.trim_matches(is_filler);
            if field.is_empty() {
                return Err(Error::input(format!("field {} of the row is empty", index + 1)));
            }
            if delimiter.is_some() {
                self.push_field(field)?;
            } else {
                field.split_whitespace().try_for_each(|word| self.push_field(word))?;
            }
        }
        self.end_row()
    }

    /// Whether the first row numbers the columns from 0, as pandas does, up to a value that no
    /// other row holds. A row as short as `0,1` is too likely to be squares.
    pub(super) fn may_have_labels(&self) -> bool {
        let (first, rest) = self.values.split_at(self.shape[1]);
        first.len() > 2
            && first.iter().enumerate().all(|(col, &value)| value == col as f64)
            && !rest.is_empty()
            && !rest.contains(&first[first.len() - 1])
    }

    fn push_field(&mut self, field: &str) -> Result<()> {
        let value = number(field.trim_matches('"')).ok_or_else(|| {
            let hint = if field.contains(',') { ": write decimals with a point" } else { "" };
            failed_cell(field.as_bytes())
                .unwrap_or_else(|| Error::input(format!("{} is not a number{hint}", quoted(field))))
        })?;
        self.values.push(value);
        Ok(())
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

/// Whether the line is numbers and not characters. `0110` and `1.1` are characters; a number that
/// stands alone shows itself by a sign, as in `-1` and `1.0e+00`.
pub(super) fn is_row_of_numbers(text: &str) -> bool {
    count_numbers(text).is_some_and(|count| count > 1 || count == 1 && text.contains(['-', '+']))
}
