//! Exact move distances on boards, precomputed.
//!
//! A [`Generator`] writes a table file, [`Tables`] opens one, and a [`Lookup`] answers from it in
//! O(1). For a map with fixed walls, `Baker` writes the file and [`Baked`] answers. A [`Solver`]
//! answers anything else too: changing walls, huge boards and the infinite one.
//!
//! ```
//! use hoptable::{Board, Map, Piece, Solver};
//!
//! let board = Map::new(Board::square(8)?);
//! let answer = Solver::new().distance(&Piece::knight(), &board, (0, 0), (7, 7))?;
//! assert_eq!(answer.distance(), Some(6));
//! # Ok::<(), hoptable::Error>(())
//! ```
//!
//! The default features include a whole program. Turn them off, and name those that you need:
//! `builtin` for `Tables::builtin`, `level` for `Level` and `Baker`, `bake` for those with `Legend` and
//! `build::map`, and `count` for `Solver::count`. The manual is in the crate's `docs` folder.

mod baked;
mod bitboard;
mod board;
pub mod build;
mod error;
mod export;
mod format;
#[doc(hidden)]
pub mod internal;
mod io;
mod labels;
#[cfg(feature = "level")]
mod level;
mod model;
#[cfg(feature = "bake")]
mod query;
mod search;
mod solver;
mod stop;
mod tables;
mod verify;

#[cfg(feature = "level")]
pub use baked::baker::Baker;
pub use baked::costs::BakedCosts;
pub use baked::goal::Goal;
pub use baked::moves::Baked;
pub use bitboard::{Bitboard, IndexOffBoard};
pub use board::generate::generator::Generator;
pub use board::lookup::bound::Lookup;
pub use board::lookup::coverage::TableInfo;
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "bake")]
pub use io::map::legend::Legend;
#[cfg(feature = "level")]
pub use level::{Level, Path, field::LevelField};
#[cfg(feature = "level")]
pub use level::{flow::Flow, nearest::Nearest, targets::Targets};
pub use model::board::{Board, OffBoard};
pub use model::costs::Costs;
pub use model::costs::cost::Cost;
pub use model::map::Map;
pub use model::number::Number;
pub use model::piece::Piece;
pub use model::square::Square;
pub use search::answer::{Answer, Method, Route};
pub use search::costs::field::CostField;
pub use search::field::{Field, FieldOptions};
pub use solver::Solver;
#[cfg(feature = "count")]
pub use solver::count::PathCount;
pub use tables::Tables;

#[cfg(all(doctest, feature = "bake", feature = "builtin"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/levels.md")]
#[doc = include_str!("../docs/baked.md")]
#[doc = include_str!("../docs/costs.md")]
#[doc = include_str!("../docs/planners.md")]
struct Manual;
