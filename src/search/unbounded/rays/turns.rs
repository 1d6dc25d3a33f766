//! The lines on which a rook or a bishop needs to turn: a Hanan grid of the walls and the ends.
//!
//! Neighbouring lines without a wall are alike, so of each band of them that the piece reaches,
//! the outer two serve for all. Those lie next to a wall's line, or start where a ray ends. The
//! lines through the ends and through the board's corners complete the set.

use super::run::Run;
use super::terrain::{ENDLESS, axis_of};
use crate::model::map::Map;
use crate::model::moves::{Move, Offset, UNLIMITED};
use crate::model::square::Square;

const ROOK: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const BISHOP: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

#[derive(Default)]
pub(super) struct Turns {
    /// Sorted: an axis, and the `level` of a line across it. Empty if every square matters.
    lines: Vec<(Offset, i64)>,
}

/// How far along an axis a square lies. The squares of one level form a line across the axis.
fn level(square: Square, axis: Offset) -> i64 {
    square.row * i64::from(axis.0) + square.col * i64::from(axis.1)
}

/// The levels that one step covers.
fn stride(axis: Offset) -> i64 {
    (axis.0 * axis.0 + axis.1 * axis.1).into()
}

impl Turns {
    pub fn rebuild(&mut self, moves: &[Move], map: &Map, ends: [Square; 2]) {
        self.lines.clear();
        let rides = |steps: &[Offset; 4]| moves == steps.map(|step| Move::new(step, UNLIMITED));
        let Some(steps) = [ROOK, BISHOP].into_iter().find(rides) else { return };
        for &axis in &steps[2..] {
            let (stride, colour) = (stride(axis), level(ends[0], axis));
            let mut keep = |square: Square| {
                let around = (-stride..=stride).map(|shift| level(square, axis) + shift);
                let reachable = around.filter(|level| (level - colour) % stride == 0);
                self.lines.extend(reachable.map(|level| (axis, level)));
            };
            ends.into_iter().for_each(&mut keep);
            if let Some((rows, cols)) = map.board().size() {
                let (bottom, right) = (rows as i64 - 1, cols as i64 - 1);
                let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
                corners.into_iter().map(Square::from).for_each(&mut keep);
            }
            map.for_each_wall(keep);
        }
        self.lines.sort_unstable();
        self.lines.dedup();
    }

    /// How many squares [`Self::along`] lists.
    pub fn count(&self, run: &Run) -> u64 {
        let (lines, tail) = self.split(run);
        lines.len() as u64 + tail as u64
    }

    /// The squares of a run that are worth moving on from, as steps from its first.
    pub fn along(&self, run: Run) -> impl Iterator<Item = i64> {
        let (lines, tail) = self.split(&run);
        let steps =
            move |&(axis, at): &(Offset, i64)| (at - level(run.first, axis)).abs() / stride(axis);
        lines.iter().map(steps).chain(run.len - tail..run.len)
    }

    /// The lines that cross a run, and how many of its last squares count besides.
    fn split(&self, run: &Run) -> (&[(Offset, i64)], i64) {
        if self.lines.is_empty() || run.len == 1 {
            return (&[], run.len);
        }
        let axis = axis_of(run.step);
        let first = level(run.first, axis);
        let span = (run.len - 1).saturating_mul(stride(axis));
        let last = first.saturating_add(if run.step == axis { span } else { -span });
        let start = self.lines.partition_point(|&line| line < (axis, first.min(last)));
        let end = self.lines.partition_point(|&line| line <= (axis, first.max(last)));
        (&self.lines[start..end], i64::from(run.len != ENDLESS))
    }
}
