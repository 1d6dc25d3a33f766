//! A part of a board.

use super::board::Board;
use super::square::Square;

/// A rectangle of squares, from its top left to its bottom right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub first: Square,
    pub last: Square,
}

impl Window {
    /// The smallest window that holds all squares within `margin` of these.
    pub fn around(squares: &[Square], margin: u64) -> Option<Self> {
        let margin = margin.min(4 * Board::MAX_SIDE) as i64;
        let (rows, cols) = (squares.iter().map(|s| s.row), squares.iter().map(|s| s.col));
        Some(Self {
            first: Square::new(rows.clone().min()? - margin, cols.clone().min()? - margin),
            last: Square::new(rows.max()? + margin, cols.max()? + margin),
        })
    }

    /// The part that lies in another window, which it must overlap.
    pub fn within(self, other: Self) -> Self {
        let (first, last) = (self.first, self.last);
        Self {
            first: Square::new(first.row.max(other.first.row), first.col.max(other.first.col)),
            last: Square::new(last.row.min(other.last.row), last.col.min(other.last.col)),
        }
    }

    pub fn contains(self, square: Square) -> bool {
        (self.first.row..=self.last.row).contains(&square.row)
            && (self.first.col..=self.last.col).contains(&square.col)
    }

    /// A square of the board, counted from the window's first.
    pub fn local(self, square: Square) -> Square {
        Square::new(square.row - self.first.row, square.col - self.first.col)
    }

    /// Its squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Square::new(row, col)))
    }

    pub fn rows(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    pub fn cols(self) -> usize {
        (self.last.col - self.first.col + 1) as usize
    }
}
