//! A map that was baked with costs, read in place.

use std::fmt;

use super::baked::Baked;
use crate::format::weighted::Form;
use crate::model::board::{Board, OffBoard};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::costs::terrain::CLOSED;
use crate::model::map::Map;
use crate::model::moves::step_toward;
use crate::model::piece::Piece;
use crate::model::square::Square;

/// One piece's least costs on one map with fixed walls and costs, from
/// [`Tables::baked_costs`](crate::Tables::baked_costs).
///
/// A query cannot search, allocate, lock or panic. The handle keeps its table alive, is cheap to
/// clone, and may be shared between threads.
#[derive(Clone)]
pub struct BakedCosts {
    labels: Baked,
    form: Form,
    costs: Costs,
    scale: Scale,
    /// The factor of the piece's first step, which labels of round trips have for every step.
    factor: u64,
}

impl BakedCosts {
    /// `None` if the labels count moves.
    pub(super) fn new(labels: &Baked) -> Option<Self> {
        let (costs, scale) = labels.parts().1.costs.clone()?;
        let factor = labels.piece().steps().next().map_or(1, |step| scale.factor(step));
        let form = labels.weighting()?.form;
        Some(Self { labels: labels.clone(), form, costs, scale, factor })
    }

    /// The least total cost, or `None` if either square is a wall or there is no path. The start
    /// costs nothing.
    #[inline]
    pub fn distance(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Cost>, OffBoard> {
        let (from, to) = (from.into(), to.into());
        self.board().check(from)?;
        self.board().check(to)?;
        Ok(self.total(from, to).map(|total| self.scale.cost(total.into())))
    }

    /// The square after `from` on a cheapest path, or `None` if there is no path or `from` is `to`.
    pub fn next_step(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Square>, OffBoard> {
        let (from, to) = (from.into(), to.into());
        self.board().check(from)?;
        self.board().check(to)?;
        let Some(total @ 1..) = self.total(from, to) else { return Ok(None) };
        let open = |at| self.board().contains(at) && self.labels.number(at).is_some();
        Ok(step_toward(self.piece().moves(), (from, to), open, |next| {
            let left = self.weight(from, next).and_then(|weight| total.checked_sub(weight));
            left.is_some() && self.total(next, to) == left
        }))
    }

    /// The piece that it was baked for.
    pub fn piece(&self) -> &Piece {
        self.labels.piece()
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.labels.board()
    }

    /// The board with its walls, those of the costs included. A [`Solver`](crate::Solver) that has
    /// these tables answers from them when it is given this map and [`BakedCosts::costs`], and uses
    /// them as a guide once more walls are set.
    pub fn map(&self) -> Map {
        self.labels.map()
    }

    /// The costs that it was baked with.
    pub fn costs(&self) -> Costs {
        self.costs.clone()
    }

    /// How many squares have no wall.
    pub fn open_squares(&self) -> usize {
        self.labels.open_squares()
    }

    /// Its labels. They hold weights, so their distances are not counts of moves.
    pub(crate) fn labels(&self) -> &Baked {
        &self.labels
    }

    /// Whether these are the costs that [`BakedCosts::costs`] gives.
    #[inline]
    pub(crate) fn has_costs(&self, costs: &Costs) -> bool {
        self.costs.is_clone_of(costs)
    }

    /// The scale of its totals.
    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }

    /// How many walls a map has beyond the baked ones, if it came from [`BakedCosts::map`].
    pub(crate) fn extra_walls(&self, map: &Map) -> Option<usize> {
        self.labels.extra_walls(map)
    }

    /// The least total between squares that are on the board.
    #[inline]
    pub(crate) fn total(&self, from: Square, to: Square) -> Option<u64> {
        // Read before the labels, so that the waits for memory overlap.
        let weights = [from, to].map(|square| self.round_trip_weight(square));
        Some(self.total_of(self.labels.least_sum(from, to)?, weights))
    }

    /// The weight of entering a square, if labels count round trips, and otherwise 0.
    #[inline]
    pub(super) fn round_trip_weight(&self, square: Square) -> u64 {
        match &self.costs.terrain {
            Some(terrain) if self.form == Form::RoundTrip => {
                self.factor.wrapping_mul(terrain.units[self.place(square)].into())
            }
            _ => 0,
        }
    }

    /// The total that a least sum stands for, given each end's [`BakedCosts::round_trip_weight`].
    /// Only a damaged table's sums wrap.
    #[inline]
    pub(super) fn total_of(&self, sum: u64, [from, to]: [u64; 2]) -> u64 {
        sum.wrapping_add(to).wrapping_sub(from) >> u32::from(self.form == Form::RoundTrip)
    }

    /// The weight of a move of the piece, or `None` if the costs forbid it.
    pub(crate) fn weight(&self, from: Square, to: Square) -> Option<u64> {
        let offset = ((to.row - from.row) as i32, (to.col - from.col) as i32);
        let step = self.piece().steps().position(|step| step == offset)?;
        let terrain = self.costs.terrain.as_deref();
        let units =
            terrain.map_or(1, |terrain| terrain.of_move(self.place(from), step, self.place(to)));
        self.scale.factor(offset).checked_mul(units.into()).filter(|_| units != CLOSED)
    }

    /// A square's place on the board, row by row.
    #[inline(always)]
    fn place(&self, Square { row, col }: Square) -> usize {
        row as usize * self.labels.parts().1.sizes.cols as usize + col as usize
    }
}

impl fmt::Display for BakedCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with costs", self.labels)
    }
}

impl fmt::Debug for BakedCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BakedCosts({self})")
    }
}
