//! Exact move distances on boards, precomputed.

mod error;
mod model;

pub use error::{Error, ErrorKind, Result};
pub use model::board::{Board, OffBoard};
pub use model::map::Map;
pub use model::piece::Piece;
pub use model::square::Square;
