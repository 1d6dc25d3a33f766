//! A place on a board.

use std::fmt;

/// A square: its row and column from 0, with row 0 on top.
///
/// Functions that take a square also take a `(row, column)` pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Rows run down from 0. Forward is toward row 0.
    pub row: i64,
    /// Columns run right from 0.
    pub col: i64,
}

impl Square {
    /// The square at this row and column.
    #[inline]
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }
}

impl<T: Into<i64>> From<(T, T)> for Square {
    #[inline]
    fn from((row, col): (T, T)) -> Self {
        Self::new(row.into(), col.into())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}
