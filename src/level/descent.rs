//! The moves that lead down a field toward some targets.

use super::field::LevelField;
use crate::model::costs::Costs;
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

/// A field that spans a whole grid, with the piece, map and costs that it was measured for.
pub(super) struct Descent<'a> {
    piece: &'a Piece,
    map: &'a Map,
    costs: Option<&'a Costs>,
    pub field: LevelField<'a>,
    grid: Tiling,
}

impl<'a> Descent<'a> {
    pub fn new(
        piece: &'a Piece,
        map: &'a Map,
        costs: Option<&'a Costs>,
        field: LevelField<'a>,
    ) -> Self {
        let grid = Tiling::of(map.board()).expect("the field spans a grid");
        Self { piece, map, costs, field, grid }
    }

    /// Visits each square one move on that lies on a cheapest way.
    #[inline]
    pub fn for_each_next(&self, from: Square, mut visit: impl FnMut(Square)) {
        let Some(total) = self.field.total(from) else { return };
        let weights =
            self.field.scale().map(|scale| MoveWeights::new(self.costs, self.grid, scale));
        for (number, way) in self.piece.numbered_moves() {
            for next in way.landings(from, |at| self.grid.contains(at) && !self.map.is_blocked(at))
            {
                let Some(rest) = self.field.total(next).filter(|&rest| rest < total) else {
                    continue;
                };
                let weight =
                    weights.map_or(Some(1), |weights| weights.of(from, (number, way.step), next));
                if weight == Some(total - rest) {
                    visit(next);
                }
            }
        }
    }
}
