//! Squares, boards and queries from text, for every front end. Nothing here opens a file.

mod board;
mod line;
mod lines;
mod map;
mod notation;
mod number;
mod square;
mod square_list;

pub use crate::model::names::{NAMED_PIECES, NamedPiece};
pub use line::{Line, Query, parse_line, scan_numeric_line};
pub use lines::failed_cell;
pub use map::read_map;
pub use notation::Notation;
pub use number::leading_digits;
pub use square::{WrittenSquare, parse_squares};
pub use square_list::read_squares;

/// The squares of a board that is searched as a grid, for a front end that limits those.
pub fn grid_squares(board: crate::Board) -> Option<u64> {
    crate::model::tiling::Tiling::of(board).map(|tiling| (tiling.rows * tiling.cols) as u64)
}
