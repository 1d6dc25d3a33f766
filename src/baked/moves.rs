//! A baked map that counts moves.

use std::fmt;
use std::sync::Arc;

use super::table::MapTable;
use crate::error::Result;
use crate::labels::Total;
use crate::model::board::{Board, OffBoard};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;

/// One piece's distances on one map with fixed walls, from [`Tables::baked`](crate::Tables::baked).
///
/// A query cannot search, allocate, lock or panic. The handle keeps its table alive, is cheap to
/// clone, and may be shared between threads.
#[derive(Clone)]
pub struct Baked(pub(crate) Arc<MapTable>);

impl Baked {
    /// The least number of moves, or `None` if either square is a wall or there is no path.
    #[inline]
    pub fn distance(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>, OffBoard> {
        let [from, to] = self.0.ends(from, to)?;
        Ok(self.0.moves(from, to))
    }

    /// Answers a slice of queries, as [`Lookup::distances`](crate::Lookup::distances) does. It gains
    /// most over a loop on a table that outgrows the cache.
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> Result<()> {
        self.0.distances(queries, answers)
    }

    /// Fills `out` with a row for each source: its distance to each target, or -1 for unreachable.
    /// Unlike a single query, it allocates.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [i32]) -> Result<()> {
        self.0.matrix(from, to, out)
    }

    /// The square after `from` on a shortest path, or `None` if there is no path or `from` is `to`.
    pub fn next_step(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Square>, OffBoard> {
        Ok(self.0.next_step(self.0.ends(from, to)?))
    }

    /// The piece that it was baked for.
    pub fn piece(&self) -> &Piece {
        &self.0.ground.piece
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.0.ground.board
    }

    /// The board with its walls. A [`Solver`](crate::Solver) that has these tables answers from them on
    /// any map that is equal to it.
    pub fn map(&self) -> Map {
        self.0.map()
    }

    /// Whether it holds each pair's distance, as a small map does, rather than labels.
    #[doc(hidden)]
    pub fn is_dense(&self) -> bool {
        self.0.labelled().is_none()
    }

    /// How many squares have no wall.
    pub fn open_squares(&self) -> usize {
        self.0.open_squares
    }
}

impl MapTable {
    /// The total as a number of moves. Only a damaged table's are too large for that.
    #[inline(always)]
    pub fn moves(&self, from: Square, to: Square) -> Option<u32> {
        self.total(from, to).filter(|&total| total <= i32::MAX as Total).map(|total| total as u32)
    }
}

impl fmt::Display for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Baked({self})")
    }
}
