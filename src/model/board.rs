//! The shape of a board.

use std::fmt;

use super::square::Square;
use crate::error::{Error, Result};

/// A rectangle of squares, or the infinite board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    // Both are 0 on the infinite board.
    rows: u64,
    cols: u64,
}

impl Board {
    /// The board without edges. Its coordinates run to ±[`Board::MAX_SIDE`].
    pub const INFINITE: Self = Self { rows: 0, cols: 0 };

    /// The longest side of a board, and the largest coordinate on the infinite one: 10^15.
    pub const MAX_SIDE: u64 = 1_000_000_000_000_000;

    /// A board of `rows` × `cols` squares. Each side runs from 1 to [`Board::MAX_SIDE`].
    #[inline]
    pub fn new(rows: u64, cols: u64) -> Result<Self> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&cols) {
            Ok(Self { rows, cols })
        } else {
            Err(bad_size(rows, cols))
        }
    }

    /// A board of `side` × `side` squares.
    #[inline]
    pub fn square(side: u64) -> Result<Self> {
        Self::new(side, side)
    }

    /// Rows and columns, or `None` for the infinite board.
    #[inline]
    pub fn size(self) -> Option<(u64, u64)> {
        (self.rows != 0).then_some((self.rows, self.cols))
    }

    /// Whether a query may name this square.
    #[inline]
    pub fn contains(self, square: impl Into<Square>) -> bool {
        let Square { row, col } = square.into();
        match self.size() {
            Some((rows, cols)) => (row as u64) < rows && (col as u64) < cols,
            None => row.unsigned_abs().max(col.unsigned_abs()) <= Self::MAX_SIDE,
        }
    }

    /// How many squares it has, if a `u128` has a bit for each.
    #[inline]
    pub(crate) fn squares_in_word(self) -> Option<usize> {
        let squares = self.rows.saturating_mul(self.cols);
        (1..=u128::BITS.into()).contains(&squares).then_some(squares as usize)
    }

    /// The bit of a square in such a word: from 0 at the bottom left, row by row upward.
    #[inline]
    pub(crate) fn bit_index(self, Square { row, col }: Square) -> usize {
        ((self.rows - 1 - row as u64) * self.cols + col as u64) as usize
    }

    #[inline]
    pub(crate) fn check(self, square: Square) -> Result<(), OffBoard> {
        if self.contains(square) { Ok(()) } else { Err(OffBoard::new(square, self)) }
    }
}

#[cold]
fn bad_size(rows: u64, cols: u64) -> Error {
    if rows == 0 || cols == 0 {
        Error::input(format!("a {rows}x{cols} board has no squares: each side must be at least 1"))
    } else {
        Error::limit(format!("a {rows}x{cols} board is too large: a side may be at most 10^15"))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size() {
            Some((rows, cols)) => write!(f, "{rows}x{cols}"),
            None => f.write_str("infinite"),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// A square that is not on the board: the only way a lookup can fail.
///
/// Making one allocates nothing. `?` turns it into an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffBoard {
    square: Square,
    board: Board,
}

impl OffBoard {
    #[inline]
    pub(crate) fn new(square: Square, board: Board) -> Self {
        Self { square, board }
    }

    /// The square at fault.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The message for someone whose first row and column have this number.
    pub(crate) fn message(&self, first: u64) -> String {
        let Self { square, board } = self;
        let Some((rows, cols)) = board.size() else {
            return format!("square {square} is too far out: coordinates run to ±10^15");
        };
        let run = |side| format!("from {first} to {}", side - 1 + first);
        let ranges = if rows == cols {
            format!("rows and columns run {}", run(rows))
        } else {
            format!("rows run {}, columns {}", run(rows), run(cols))
        };
        format!("square {square} is off the {board} board ({ranges})")
    }
}

impl fmt::Display for OffBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(0))
    }
}

impl std::error::Error for OffBoard {}

impl From<OffBoard> for Error {
    #[cold]
    fn from(error: OffBoard) -> Self {
        match error.board.size() {
            Some(_) => Self::input(error.to_string()),
            None => Self::limit(error.to_string()),
        }
    }
}
