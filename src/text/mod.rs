//! Squares, boards and queries from text, for every front end. Nothing here opens a file.

mod board;
mod line;
mod notation;
mod number;
mod square;

pub use crate::model::names::{NAMED_PIECES, NamedPiece};
pub use line::{Line, Query, parse_line, scan_numeric_line};
pub use notation::Notation;
pub use square::{WrittenSquare, parse_squares};
