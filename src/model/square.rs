//! A place on a board.

use std::fmt;

/// A square: its row and column from 0, with row 0 on top.
///
/// Functions that take a square also take a reference to one, or a `(row, column)` pair of any integer type.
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

    /// The square of the straight line to another square. Both lie on a grid, or within a leap of one.
    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> i64 {
        (self.row - other.row).pow(2) + (self.col - other.col).pow(2)
    }

    /// The king's moves to another square.
    #[inline]
    pub(crate) fn king_distance(self, other: Self) -> u64 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl From<&Self> for Square {
    #[inline]
    fn from(square: &Self) -> Self {
        *square
    }
}

macro_rules! from_pairs_of {
    ($($integer:ty),*) => {$(
        impl From<($integer, $integer)> for Square {
            /// A coordinate past `i64::MAX` becomes that, which is off every board.
            #[inline]
            #[allow(clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn from((row, col): ($integer, $integer)) -> Self {
                Self::new(row.try_into().unwrap_or(i64::MAX), col.try_into().unwrap_or(i64::MAX))
            }
        }
    )*};
}
from_pairs_of!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

#[test]
fn an_unsigned_coordinate_does_not_wrap() {
    assert_eq!(Square::from((u64::MAX, 3)), Square::new(i64::MAX, 3));
}
