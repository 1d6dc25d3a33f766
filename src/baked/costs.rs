//! A map that was baked with costs.

use std::fmt;
use std::sync::Arc;

use super::table::MapTable;
use crate::error::Result;
use crate::labels::Total;
use crate::model::board::{Board, OffBoard};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;

/// One piece's least costs on one map with fixed walls and costs, from
/// [`Tables::baked_costs`](crate::Tables::baked_costs).
///
/// A query cannot search, allocate, lock or panic. The handle keeps its table alive, is cheap to
/// clone, and may be shared between threads.
#[derive(Clone)]
pub struct BakedCosts(pub(crate) Arc<MapTable>);

impl BakedCosts {
    /// The least total cost, or `None` if either square is a wall or there is no path. The start
    /// costs nothing.
    #[inline]
    pub fn distance(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Cost>, OffBoard> {
        let [from, to] = self.0.ends(from, to)?;
        Ok(self.0.total(from, to).map(|total| self.0.cost(total)))
    }

    /// Answers a slice of queries with their costs, as [`Baked::distances`](crate::Baked::distances)
    /// does with moves.
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [f64]) -> Result<()> {
        self.0.distances(queries, answers)
    }

    /// Fills `out` with a row for each source: its least cost to each target, or -1 for unreachable.
    /// Unlike a single query, it allocates.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [f64]) -> Result<()> {
        self.0.matrix(from, to, out)
    }

    /// The square after `from` on a cheapest path, or `None` if there is no path or `from` is `to`.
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

    /// The board with its walls, those of the costs included. A [`Solver`](crate::Solver) that has these
    /// tables answers from them on any map and costs that are equal to these.
    pub fn map(&self) -> Map {
        self.0.map()
    }

    /// The costs that it was baked with.
    pub fn costs(&self) -> Costs {
        self.0.ground.costs.clone().unwrap_or_default()
    }

    /// How many squares have no wall.
    pub fn open_squares(&self) -> usize {
        self.0.open_squares
    }
}

impl MapTable {
    /// The cost of a cheapest path with this total.
    #[inline(always)]
    pub fn cost(&self, total: Total) -> Cost {
        self.ground.scale.cost(total.into())
    }
}

impl fmt::Display for BakedCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for BakedCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BakedCosts({self})")
    }
}
