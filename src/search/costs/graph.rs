//! A piece, a map and costs, seen as a graph with weights.

use crate::model::costs::Costs;
use crate::model::costs::scale::Scale;
use crate::model::costs::terrain::Terrain;
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::moves::{Move, Offset, shifted};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

/// A square of a grid, in half the room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub row: u32,
    pub col: u32,
}

impl Place {
    #[inline(always)]
    pub fn of(square: Square) -> Self {
        Self { row: square.row as u32, col: square.col as u32 }
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        Square::new(self.row.into(), self.col.into())
    }

    /// Its place row by row.
    #[inline(always)]
    pub fn index(self, cols: usize) -> usize {
        self.row as usize * cols + self.col as usize
    }
}

/// The costs must have passed [`Costs::check`] for the piece and the map.
#[derive(Clone, Copy)]
pub(crate) struct CostGraph<'a> {
    pub piece: &'a Piece,
    pub map: &'a Map,
    pub costs: &'a Costs,
    pub tiling: Tiling,
    pub scale: Scale,
    /// Whether edges run against the moves, as for a search from the target.
    pub backward: bool,
}

impl<'a> CostGraph<'a> {
    pub fn reversed(self) -> Self {
        Self { backward: !self.backward, ..self }
    }

    #[inline(always)]
    pub fn terrain(&self) -> Option<&'a Terrain> {
        self.costs.terrain.as_deref()
    }

    /// Whether a square is on the board, and a wall of neither the map nor the terrain.
    #[inline(always)]
    pub fn is_open(&self, square: Square) -> bool {
        let is_clear = |map: &Map| map.bits().is_none_or(|bits| bits.is_open(square));
        self.tiling.contains(square)
            && is_clear(self.map)
            && self.terrain().is_none_or(|terrain| is_clear(&terrain.walls))
    }

    /// The least and the most units of a move.
    pub fn unit_range(&self) -> (u64, u64) {
        self.terrain()
            .map_or((1, 1), |terrain| (terrain.least_on(self.map).into(), terrain.most.into()))
    }

    /// The least and the most factor of the piece's steps.
    pub fn factor_range(&self) -> (u64, u64) {
        let factors = self.piece.moves().iter().map(|way| self.scale.factor(way.step));
        factors.fold((u64::MAX, 0), |(least, most), factor| (least.min(factor), most.max(factor)))
    }

    /// Each move as an edge runs, with the place of the piece's own step in [`Piece::steps`].
    #[inline(always)]
    pub fn ways(&self) -> impl Iterator<Item = (usize, Move)> {
        let turned = |(number, way): (usize, Move)| {
            (number, if self.backward { way.reversed() } else { way })
        };
        self.piece.numbered_moves().map(turned)
    }

    /// Where one of [`CostGraph::ways`] leads from an open square, and its weight, if it is allowed.
    #[inline(always)]
    pub fn edge(&self, at: Square, (number, way): (usize, Move)) -> Option<(Square, u128)> {
        let next = shifted(at, way.step, 1);
        let is_clear = |&leg: &Offset| self.is_open(shifted(at, leg, 1));
        if !self.is_open(next) || !way.legs.iter().flatten().all(is_clear) {
            return None;
        }
        let (from, to) = if self.backward { (next, at) } else { (at, next) };
        let weights = MoveWeights::new(Some(self.costs), self.tiling, &self.scale);
        Some((next, weights.of(from, (number, way.step), to)?))
    }
}
