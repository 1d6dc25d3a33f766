//! Where a board's squares and steps lie in a word.

use super::word::Word;
use crate::model::board::Board;
use crate::model::moves::{Offset, shifted};
use crate::model::square::Square;

/// A board whose squares are numbered from the bottom left, row by row upward.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    board: Board,
    rows: usize,
    cols: usize,
}

impl Numbering {
    /// For a board that fits a word.
    pub fn new(board: Board) -> Self {
        let (rows, cols) = board.size().unwrap_or_default();
        Self { board, rows: rows as usize, cols: cols as usize }
    }

    pub fn squares(self) -> usize {
        self.rows * self.cols
    }

    /// What a step adds to an index.
    pub fn shift(self, (down, right): Offset) -> i32 {
        right - down * self.cols as i32
    }

    /// The most of these steps in a line that fit on the board.
    pub fn room(self, (down, right): Offset) -> u32 {
        let fit = |side: usize, step: i32| (side as u32 - 1).checked_div(step.unsigned_abs());
        fit(self.rows, down).into_iter().chain(fit(self.cols, right)).min().unwrap_or(0)
    }

    /// The squares from which a step stays on the board.
    pub fn starts<W: Word>(self, step: Offset) -> W {
        let squares = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        squares
            .map(|(row, col)| Square::new(row as i64, col as i64))
            .filter(|&square| self.board.contains(shifted(square, step, 1)))
            .fold(W::EMPTY, |all, square| all | W::only(self.board.bit_index(square)))
    }
}
