//! One piece's least totals on one map.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::format::baked::costs::Form;
use crate::format::baked::labels::LabelledSquares;
use crate::format::baked::tiles::Spot;
use crate::format::baked::{BakedSection, Ground, Store};
use crate::labels::cpu::vectorised;
use crate::labels::{NO_PATH, Total};
use crate::model::board::OffBoard;
use crate::model::costs::terrain::Terrain;
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::moves::step_toward;
use crate::model::square::Square;

/// Its methods take squares that are on the board, unless they say otherwise.
pub(crate) struct MapTable {
    pub ground: Ground,
    pub open_squares: usize,
    pub store: Store,
    /// If labels count round trips: the terrain, and the factor that every step has.
    round_trips: Option<(Arc<Terrain>, u64)>,
    map: OnceLock<Arc<Map>>,
    /// In a table that follows a map, walls may have labels too. These are its walls.
    closed: Option<Arc<Map>>,
}

impl MapTable {
    pub fn new(BakedSection { ground, open_squares, store }: BakedSection) -> Self {
        let is_round_trip =
            matches!(&store, Store::Labels(labelled) if labelled.form == Form::RoundTrip);
        let terrain = ground.costs.as_ref().and_then(|costs| costs.terrain.clone());
        let factor = ground.piece.steps().next().map(|step| ground.scale.factor(step));
        let round_trips = terrain.zip(factor).filter(|_| is_round_trip);
        Self { ground, open_squares, store, round_trips, map: OnceLock::new(), closed: None }
    }

    /// One whose store has a place for so many squares, some of which may be among these walls.
    #[cfg(feature = "level")]
    pub fn with_walls(ground: Ground, open_squares: usize, store: Store, walls: &Arc<Map>) -> Self {
        let table = Self::new(BakedSection { ground, open_squares, store });
        Self { map: walls.clone().into(), closed: Some(walls.clone()), ..table }
    }

    /// `None` for a dense table.
    #[inline(always)]
    pub fn labelled(&self) -> Option<&LabelledSquares> {
        if let Store::Labels(labelled) = &self.store { Some(labelled) } else { None }
    }

    /// Checks that both squares are on the board.
    #[inline(always)]
    pub fn ends(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<[Square; 2], OffBoard> {
        let ends @ [from, to] = [from.into(), to.into()];
        if !(self.ground.grid.contains(from) & self.ground.grid.contains(to)) {
            ends.into_iter().try_for_each(|end| self.ground.board.check(end))?;
        }
        Ok(ends)
    }

    /// Whether any square is on the board and has no wall.
    #[inline(always)]
    pub fn is_open(&self, square: Square) -> bool {
        self.ground.grid.contains(square)
            && self.closed.as_ref().is_none_or(|walls| !walls.is_blocked(square))
            && match &self.store {
                Store::Labels(labelled) => labelled.tiles().holds(square),
                Store::Dense(dense) => dense.squares.number(square).is_some(),
            }
    }

    /// The least total, or `None` if either square is a wall or there is no path.
    #[inline(always)]
    pub fn total(&self, from: Square, to: Square) -> Option<Total> {
        match &self.store {
            Store::Dense(dense) => dense.between(from, to),
            Store::Labels(labelled) if self.round_trips.is_none() => {
                Some(least_sum(labelled, labelled.spots(from, to))).filter(|&sum| sum != NO_PATH)
            }
            Store::Labels(labelled) => self.round_trip_total(labelled, from, to),
        }
    }

    #[inline(never)]
    fn round_trip_total(
        &self,
        labelled: &LabelledSquares,
        from: Square,
        to: Square,
    ) -> Option<Total> {
        // Read before the labels, so that the waits for memory overlap.
        let difference = self.round_trip_difference(from, to);
        self.total_of(least_sum(labelled, labelled.spots(from, to)), difference)
    }

    /// Whether a least sum is not yet a total.
    pub(super) fn has_round_trips(&self) -> bool {
        self.round_trips.is_some()
    }

    /// The weight of entering a square, if labels count round trips, and otherwise 0.
    #[inline(always)]
    pub(super) fn round_trip_weight(&self, square: Square) -> u64 {
        let weight = |(terrain, factor): &(Arc<Terrain>, u64)| {
            factor.wrapping_mul(terrain.units[self.ground.grid.index(square)].into())
        };
        self.round_trips.as_ref().map_or(0, weight)
    }

    #[inline(always)]
    pub(super) fn round_trip_difference(&self, from: Square, to: Square) -> u64 {
        self.round_trip_weight(to).wrapping_sub(self.round_trip_weight(from))
    }

    /// The total that a least sum stands for, given the target's round trip weight less the source's.
    /// Only a damaged table's totals wrap.
    #[inline(always)]
    pub(super) fn total_of(&self, sum: Total, difference: u64) -> Option<Total> {
        (sum != NO_PATH)
            .then(|| sum.wrapping_add(difference) >> u32::from(self.round_trips.is_some()))
    }

    #[inline(always)]
    pub fn weights(&self) -> MoveWeights<'_> {
        MoveWeights::new(self.ground.costs.as_ref(), self.ground.grid, &self.ground.scale)
    }

    /// The weight of a move of the piece, or `None` if the costs forbid it.
    #[inline]
    pub fn weight(&self, from: Square, to: Square) -> Option<Total> {
        if self.ground.costs.is_none() {
            return Some(1);
        }
        let step = ((to.row - from.row) as i32, (to.col - from.col) as i32);
        let number = self.ground.piece.steps().position(|own| own == step)?;
        self.weights().of(from, (number, step), to)?.try_into().ok()
    }

    /// The square after `from` on a path of the least total, unless there is none or it has arrived.
    pub fn next_step(&self, [from, to]: [Square; 2]) -> Option<Square> {
        let total = self.total(from, to).filter(|&total| total > 0)?;
        let is_on_the_way = |next| {
            let left = self.weight(from, next).and_then(|weight| total.checked_sub(weight));
            left.is_some() && self.total(next, to) == left
        };
        step_toward(self.ground.piece.moves(), (from, to), |at| self.is_open(at), is_on_the_way)
    }

    /// The board with its walls.
    pub fn map(&self) -> Map {
        Map::based_on(self.walls())
    }

    pub fn walls(&self) -> &Arc<Map> {
        self.map.get_or_init(|| {
            let mut map = Map::new(self.ground.board);
            for wall in self.ground.grid.whole().squares().filter(|&square| !self.is_open(square)) {
                map.block(wall).expect("the square is on the board");
            }
            Arc::new(map)
        })
    }

    /// How many walls a map has beyond the baked ones, if it came from [`MapTable::map`] and has those.
    pub fn extra_walls(&self, map: &Map) -> Option<usize> {
        map.walls_beyond(self.map.get()?)
    }
}

/// Not generic, so that callers in other crates share its code.
#[inline(never)]
fn least_sum(labelled: &LabelledSquares, [from, to]: [Spot; 2]) -> Total {
    // Two words go to the vector code in registers.
    let both = u64::from(from.0) << 32 | u64::from(to.0);
    vectorised!(labelled.labels().cpu, simd => labelled.least_sum(simd, [Spot((both >> 32) as u32), Spot(both as u32)]))
}

impl fmt::Display for MapTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ground { piece, board, costs, .. } = &self.ground;
        let with_costs = if costs.is_some() { " with costs" } else { "" };
        write!(f, "the {piece} on one baked {board} map{with_costs}")
    }
}
