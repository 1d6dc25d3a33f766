//! The one rule for what a move weighs.

use std::ops::Mul;

use super::Costs;
use super::scale::Scale;
use super::terrain::{CLOSED, FREE, Terrain};
use crate::model::moves::Offset;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

/// Costs on a grid, in a scale.
#[derive(Clone, Copy)]
pub(crate) struct MoveWeights<'a> {
    terrain: Option<&'a Terrain>,
    grid: Tiling,
    scale: &'a Scale,
}

impl<'a> MoveWeights<'a> {
    /// Without costs, every square is one unit of terrain.
    #[inline(always)]
    pub fn new(costs: Option<&'a Costs>, grid: Tiling, scale: &'a Scale) -> Self {
        Self { terrain: costs.and_then(|costs| costs.terrain.as_deref()), grid, scale }
    }

    /// The weight of a move between squares of the board, unless the costs forbid it. It goes along
    /// this step, which has this place in [`Piece::steps`](crate::Piece::steps).
    #[inline(always)]
    pub fn of(self, from: Square, (number, step): (usize, Offset), to: Square) -> Option<u128> {
        let of_move =
            |terrain: &Terrain| terrain.of_move(self.grid.index(from), number, self.grid.index(to));
        let units = self.terrain.map_or(1, of_move);
        (units != CLOSED).then(|| weight(units, self.scale.factor(step)))
    }
}

/// The weight of a move of so many units, along a step with this factor.
#[inline(always)]
pub(crate) fn weight<T: From<u64> + Mul<Output = T>>(units: u32, factor: u64) -> T {
    if units == FREE { T::from(1) } else { T::from(units.into()) * T::from(factor) }
}
