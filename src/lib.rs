//! Exact move distances on boards, precomputed.

mod error;
mod format;
mod generate;
mod lookup;
mod model;
mod search;
mod solver;
#[doc(hidden)]
pub mod text;
mod verify;

pub use error::{Error, ErrorKind, Result};
pub use generate::generator::Generator;
pub use lookup::bound::Lookup;
pub use lookup::tables::{TableInfo, Tables};
pub use model::board::{Board, OffBoard};
pub use model::map::Map;
pub use model::piece::Piece;
pub use model::square::Square;
pub use solver::{Answer, Method, Solver};
