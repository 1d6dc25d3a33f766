//! The edges of a piece that steps one square, found without a branch for each.
//!
//! The walls of the 3×3 squares around a place are nine bits, row by row. A table turns those into
//! the set of legal steps, legs and all.

use super::best_first::Edges;
use super::field::CostField;
use super::graph::{CostGraph, Place};
use super::total::Total;
use crate::model::costs::terrain::CLOSED;
use crate::model::costs::weights::weight;
use crate::model::moves::Offset;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{Tiling, WallBits, set_bits};

const PATTERNS: usize = 1 << 9;

/// For each pattern of walls, a bit for each of [`Piece::steps`] that is legal.
pub(super) struct LegalSteps {
    piece: Piece,
    by_walls: [u8; PATTERNS],
}

impl LegalSteps {
    /// The table for a graph, or `None` if its piece leaps farther than one square. `kept` holds the
    /// last ones that were made, forward and backward.
    pub fn of<'a>(graph: &CostGraph<'_>, kept: &'a mut [Option<Self>; 2]) -> Option<&'a Self> {
        if graph.piece.reach() != 1 {
            return None;
        }
        let kept = &mut kept[usize::from(graph.backward)];
        kept.take_if(|kept| kept.piece != *graph.piece);
        Some(kept.get_or_insert_with(|| {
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
        }))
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

impl Step {
    #[inline(always)]
    fn after(&self, Place { row, col }: Place) -> Place {
        let (rows, cols) = self.offset;
        Place { row: row.wrapping_add_signed(rows), col: col.wrapping_add_signed(cols) }
    }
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

    /// Does what [`walk_down`](super::trace::walk_down) does, on a search's totals.
    pub fn walk_down(
        &self,
        mut at: Place,
        totals: &CostField,
        path: &mut Vec<Square>,
    ) -> Option<()> {
        let (mut left, mut heading) = (totals.total(at.index(self.tiling.cols))?, 0);
        path.clear();
        path.push(at.square());
        while left > 0 {
            let (index, legal) = (at.index(self.tiling.cols), self.legal_at(at));
            let descend = |number: usize| {
                let step = &self.steps[number];
                let rest = totals.total(index.wrapping_add_signed(step.to_next))?;
                let weight: u128 = weight(self.units(index, step), step.factor);
                (rest < left && rest + weight == left).then_some((number, rest))
            };
            let ahead = if legal >> heading & 1 == 1 { descend(heading) } else { None };
            (heading, left) = ahead.or_else(|| set_bits(legal.into()).find_map(descend))?;
            at = self.steps[heading].after(at);
            path.push(at.square());
        }
        Some(())
    }

    #[inline(always)]
    fn units(&self, index: usize, step: &Step) -> u32 {
        let units = self.units.get((index * self.stride).wrapping_add_signed(step.to_units));
        units.copied().unwrap_or(CLOSED)
    }

    /// A bit for each step that no wall blocks.
    #[inline(always)]
    fn legal_at(&self, place: Place) -> u32 {
        self.legal[self.walls_around(place) % PATTERNS].into()
    }

    /// The total through each step, and a bit for each that beats the known one, walls aside.
    #[inline(always)]
    fn compare<T: Total>(
        &self,
        (index, total): (usize, T),
        totals: &[T],
        units: impl Fn(&Step) -> u32,
    ) -> ([T; N], u32) {
        let (mut through, mut better) = ([total; N], 0);
        for (step, through) in self.steps.iter().zip(&mut through).rev() {
            let known = totals.get(index.wrapping_add_signed(step.to_next)).copied();
            let units = units(step);
            *through = total + weight(units, step.factor);
            better =
                2 * better + u32::from((*through < known.unwrap_or(total)) & (units != CLOSED));
        }
        (through, better)
    }

    /// The nine bits. A square off the board counts as a wall.
    #[inline(always)]
    fn walls_around(&self, Place { row, col }: Place) -> usize {
        let Tiling { rows, cols, height } = self.tiling;
        let corner = Square::new(i64::from(row) - 1, i64::from(col) - 1);
        let (word, bit) = self.tiling.locate(corner);
        let read = |bits: &WallBits| {
            three_by_three(
                [word, word + height].map(|at| four_rows(bits, at)),
                bit.trailing_zeros(),
            )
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

/// Four words of a strip, the first one lowest. The padding below the board always has a fourth.
#[inline(always)]
fn four_rows(bits: &WallBits, first: usize) -> u64 {
    bits.words[first..first + 4].iter().rev().fold(0, |rows, &row| rows << 16 | u64::from(row))
}

/// Three columns of the first three rows of two strips side by side, from this column of the left one.
#[inline(always)]
fn three_by_three([left, right]: [u64; 2], col: u32) -> usize {
    const EACH_ROW: u64 = 1 | 1 << 16 | 1 << 32;
    /// Multiplying by this brings the rows together, from bit 32 up.
    const GATHER: u64 = 1 << 32 | 1 << (35 - 16) | 1 << (38 - 32);
    let in_left = (0xffff >> col & 0b111) * EACH_ROW;
    let rows = (left >> col & in_left) | (right << (16 - col) & (in_left ^ (0b111 * EACH_ROW)));
    (rows.wrapping_mul(GATHER) >> 32) as usize % PATTERNS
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
        // What is read for a step off the board does not matter, since that step is not legal.
        let (through, mut better) = if N > 4 && self.stride == 0 {
            self.compare((index, total), totals, |_| 1)
        } else {
            self.compare((index, total), totals, |step| self.units(index, step))
        };
        better &= self.legal_at(place);
        while better != 0 {
            let number = better.trailing_zeros() as usize % N;
            better &= better - 1;
            let step = &self.steps[number];
            let known = &mut totals[index.wrapping_add_signed(step.to_next)];
            improve(step.after(place), through[number], known);
        }
    }
}
