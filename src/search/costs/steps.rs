//! The edges of a piece that steps one square, found without a branch for each.
//!
//! The walls of the 3×3 squares around a place are nine bits, row by row. A table turns those into
//! the set of legal steps, legs and all.

use super::best_first::Edges;
use super::graph::{CostGraph, Place};
use super::total::Total;
use crate::model::costs::terrain::CLOSED;
use crate::model::moves::Offset;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{Tiling, WallBits};

const PATTERNS: usize = 1 << 9;

/// For each pattern of walls, a bit for each of [`Piece::steps`] that is legal.
pub(super) struct LegalSteps {
    piece: Piece,
    by_walls: [u8; PATTERNS],
}

impl LegalSteps {
    /// The table for a graph. `kept` holds the last one that was made for its direction.
    pub fn of<'a>(graph: &CostGraph<'_>, kept: &'a mut Option<Self>) -> &'a Self {
        kept.take_if(|kept| kept.piece != *graph.piece);
        kept.get_or_insert_with(|| {
            let bit = |&(rows, cols): &Offset| 1_usize << (3 * (rows + 1) + cols + 1);
            let mut by_walls = [0; PATTERNS];
            for (number, way) in graph.ways() {
                let needed =
                    way.legs.iter().flatten().fold(bit(&way.step), |all, leg| all | bit(leg));
                for (walls, legal) in by_walls.iter_mut().enumerate() {
                    *legal |= u8::from(walls & needed == 0) << number;
                }
            }
            Self { piece: graph.piece.clone(), by_walls }
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Step {
    offset: Offset,
    /// From a square's index to that of the next.
    to_next: isize,
    /// From a square's first units to those of this edge.
    to_units: isize,
    factor: u64,
}

/// The edges of a piece with up to `N` steps. Steps that it lacks are never legal.
pub(super) struct StepEdges<'a, const N: usize> {
    steps: [Step; N],
    legal: &'a [u8; PATTERNS],
    tiling: Tiling,
    /// Those of the map and of the terrain.
    walls: [Option<&'a WallBits>; 2],
    units: &'a [u32],
    /// How many units each square has. With 0, all share one.
    stride: usize,
}

impl<'a, const N: usize> StepEdges<'a, N> {
    pub fn new(graph: &CostGraph<'a>, legal: &'a LegalSteps) -> Self {
        let (terrain, tiling) = (graph.terrain(), graph.tiling);
        let (units, stride) =
            terrain.map_or((&[1][..], 0), |terrain| (&terrain.units, terrain.steps.unwrap_or(1)));
        let leaving = terrain.is_some_and(|terrain| terrain.steps.is_some());
        let mut steps = [Step::default(); N];
        for (number, way) in graph.ways() {
            let to_next = way.step.0 as isize * tiling.cols as isize + way.step.1 as isize;
            // The square that a move enters, or leaves, holds its units.
            let to_holder = if leaving == graph.backward { to_next } else { 0 };
            let to_units = to_holder * stride as isize + if leaving { number as isize } else { 0 };
            let factor = graph.scale.factor(way.step);
            steps[number] = Step { offset: way.step, to_next, to_units, factor };
        }
        let walls = [graph.map.bits(), terrain.and_then(|terrain| terrain.walls.bits())];
        Self { steps, legal: &legal.by_walls, tiling, walls, units, stride }
    }

    /// The nine bits. A square off the board counts as a wall.
    #[inline(always)]
    fn walls_around(&self, Place { row, col }: Place) -> usize {
        let Tiling { rows, cols, height } = self.tiling;
        let corner = Square::new(i64::from(row) - 1, i64::from(col) - 1);
        let (word, bit) = self.tiling.locate(corner);
        let read = |bits: &WallBits| {
            let (left, right) = (&bits.words[word..word + 3], &bits.words[word + height..][..3]);
            let both = |row: usize| usize::from(left[row]) | usize::from(right[row]) << 16;
            let three = |row: usize| both(row) >> bit.trailing_zeros() & 0b111;
            three(0) | three(1) << 3 | three(2) << 6
        };
        match self.walls {
            [Some(map), Some(terrain)] => read(map) | read(terrain),
            [Some(bits), None] | [None, Some(bits)] => read(bits),
            [None, None] => {
                let side = |is_at_edge: bool, squares: usize| if is_at_edge { squares } else { 0 };
                side(row == 0, 0b000_000_111)
                    | side(row as usize == rows - 1, 0b111_000_000)
                    | side(col == 0, 0b001_001_001)
                    | side(col as usize == cols - 1, 0b100_100_100)
            }
        }
    }
}

impl<const N: usize> Edges for StepEdges<'_, N> {
    #[inline(always)]
    fn relax<T: Total>(
        &self,
        (place, total): (Place, T),
        totals: &mut [T],
        mut improve: impl FnMut(Place, T, &mut T),
    ) {
        let index = place.index(self.tiling.cols);
        let (mut through, mut better) = ([total; N], 0_u32);
        for (number, step) in self.steps.iter().enumerate() {
            // What is read for a step off the board does not matter, since that step is not legal.
            let units = self.units.get((index * self.stride).wrapping_add_signed(step.to_units));
            let units = units.copied().unwrap_or(CLOSED);
            let known = totals.get(index.wrapping_add_signed(step.to_next)).copied();
            through[number] = total + T::from(units.into()) * T::from(step.factor);
            let is_better = (through[number] < known.unwrap_or(total)) & (units != CLOSED);
            better |= u32::from(is_better) << number;
        }
        better &= u32::from(self.legal[self.walls_around(place) % PATTERNS]);
        while better != 0 {
            let number = better.trailing_zeros() as usize % N;
            better &= better - 1;
            let Step { offset: (rows, cols), to_next, .. } = self.steps[number];
            let (row, col) =
                (place.row.wrapping_add_signed(rows), place.col.wrapping_add_signed(cols));
            let known = &mut totals[index.wrapping_add_signed(to_next)];
            improve(Place { row, col }, through[number], known);
        }
    }
}
