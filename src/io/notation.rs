//! Between the squares that a user writes and those of the library.

use super::square::WrittenSquare;
use crate::error::{Error, Remedy, Result};
use crate::model::board::{Board, OffBoard};
use crate::model::square::Square;

/// The widest board whose columns all have a letter.
const LETTERS: u64 = 26;

/// How a user counts squares, in input, output and messages. The default counts from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// Numeric squares count from 1.
    pub one_based: bool,
    /// Numeric squares are column,row and boards are width × height.
    pub xy: bool,
}

impl Notation {
    /// A row and a column in the order that the user writes them. It is its own inverse.
    #[inline]
    pub fn order<T>(self, row: T, col: T) -> (T, T) {
        if self.xy { (col, row) } else { (row, col) }
    }

    /// The board that the user means by one parsed as written. It is its own inverse, so it also
    /// gives the board to display.
    #[inline]
    pub fn board(self, written: Board) -> Board {
        match written.size() {
            Some((width, height)) if self.xy => Board::new(height, width).unwrap_or(written),
            _ => written,
        }
    }

    /// The square that the user means. One off the board is an error in the user's own terms.
    #[inline(always)]
    pub fn place(self, written: WrittenSquare, board: Board) -> Result<Square> {
        match written {
            WrittenSquare::Numbers(a, b) => {
                let (row, col) = self.order(a, b);
                let first = self.first(board);
                // Only i64::MIN wraps, to a number that is off every board too.
                let square = Square::new(row.wrapping_sub(first), col.wrapping_sub(first));
                if board.contains(square) { Ok(square) } else { Err(self.off(row, col, board)) }
            }
            WrittenSquare::Letter(file, rank) => place_letter(file, rank, board, self.board(board)),
        }
    }

    /// The start and the target that the user means.
    #[inline(always)]
    pub fn place_ends(self, [from, to]: [WrittenSquare; 2], board: Board) -> Result<[Square; 2]> {
        Ok([self.place(from, board)?, self.place(to, board)?])
    }

    /// The squares that the user means.
    pub fn place_all(self, squares: &[WrittenSquare], board: Board) -> Result<Vec<Square>> {
        squares.iter().map(|&square| self.place(square, board)).collect()
    }

    /// A square of the board for output: with a letter if `like` has one and the board allows it.
    pub fn write(self, square: Square, board: Board, like: WrittenSquare) -> WrittenSquare {
        match (like, lettered_size(board)) {
            (WrittenSquare::Letter(..), Some((rows, _))) if board.contains(square) => {
                WrittenSquare::Letter((b'a' + square.col as u8).into(), rows - square.row)
            }
            _ => {
                let (first, second) = self.numbers(square, board);
                WrittenSquare::Numbers(first, second)
            }
        }
    }

    /// A square of the board for output, as two numbers in the order to write them.
    pub fn numbers(self, square: Square, board: Board) -> (i64, i64) {
        let first = self.first(board);
        self.order(square.row.saturating_add(first), square.col.saturating_add(first))
    }

    /// The number of the first row and column. An infinite board has none, and looks the same from
    /// every square, so its coordinates are taken as they stand.
    #[inline]
    fn first(self, board: Board) -> i64 {
        i64::from(self.one_based && board.size().is_some())
    }

    #[cold]
    fn off(self, row: i64, col: i64, board: Board) -> Error {
        let (a, b) = self.order(row, col);
        let shown = self.board(board);
        let error = OffBoard::new(Square::new(a, b), shown);
        let Some((rows, cols)) = board.size() else {
            return error.into();
        };
        let first = u64::from(self.one_based);
        let (last_x, last_y) = (cols - 1 + first, rows - 1 + first);
        let error = Error::input(if self.xy {
            format!(
                "square {a},{b} is off the {shown} board (x runs from {first} to {last_x}, y from \
                 {first} to {last_y})"
            )
        } else {
            error.message(first)
        });
        let just_off = (row as u64) <= rows && (col as u64) <= cols;
        match (just_off, self.one_based) {
            (false, _) => error,
            (true, false) => error.avoided_by(Remedy::CountFromOne),
            (true, true) => error.avoided_by(Remedy::CountFromZero),
        }
    }
}

/// Rows and columns, if the board's squares can be named by letter.
fn lettered_size(board: Board) -> Option<(i64, i64)> {
    let (rows, cols) = board.size()?;
    (cols <= LETTERS).then_some((rows as i64, cols as i64))
}

fn place_letter(file: char, rank: i64, board: Board, shown: Board) -> Result<Square> {
    let Some((rows, cols)) = lettered_size(board) else {
        return Err(Error::input(format!(
            "square {file}{rank} has no place on the {shown} board: letters need a finite board \
             of at most {LETTERS} columns, so write two numbers"
        )));
    };
    let square = Square::new(rows.saturating_sub(rank), file as i64 - 'a' as i64);
    if board.contains(square) {
        return Ok(square);
    }
    let last = char::from(b'a' + cols as u8 - 1);
    Err(Error::input(format!(
        "square {file}{rank} is off the {shown} board (squares run from a1 to {last}{rows})"
    )))
}
