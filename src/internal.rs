//! What the program and the bindings share with the library.
//!
//! Like every item that is hidden from the documentation, this is no part of the stable API: any
//! release may change it.

pub use crate::error::Remedy;
#[cfg(feature = "bake")]
pub use crate::files::{open_map, read_text};
pub use crate::format::publish::Staged;
pub use crate::model::names::{NAMED_PIECES, NamedPiece};
pub use crate::solver::limits::Limits;
#[cfg(feature = "bake")]
pub use crate::text::decode::decoded;
pub use crate::text::line::{Line, Query, parse_line, scan_numeric_line};
pub use crate::text::lines::failed_cell;
pub use crate::text::map::read_map;
pub use crate::text::notation::Notation;
pub use crate::text::number::leading_digits;
pub use crate::text::square::{WrittenSquare, parse_squares};
pub use crate::text::square_list::read_squares;
use crate::{Baked, Board, Piece, Tables};

/// The piece of a query that names none: a baked map's, else the files' only one, else the knight.
pub fn default_piece<'a>(
    baked: Option<&Baked>,
    files: impl IntoIterator<Item = &'a Tables>,
) -> Piece {
    let mut held = files.into_iter().flat_map(Tables::contents).map(|table| table.piece().clone());
    let only = held.next().filter(|first| held.all(|piece| piece == *first));
    baked.map(|baked| baked.piece().clone()).or(only).unwrap_or_else(Piece::knight)
}

/// The board of a query that names none and has no map.
pub fn default_board() -> Board {
    Board::square(8).expect("8 is a valid side")
}
