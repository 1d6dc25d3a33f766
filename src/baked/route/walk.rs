//! Walking downhill from one end of a path, by way of the groups that a shortest path crosses.

use fearless_simd::Simd;

use super::ways::{Way, Ways};
use crate::baked::table::MapTable;
use crate::format::baked::labels::LabelledSquares;
use crate::labels::cpu::vectorised;
use crate::labels::record::{Entry, PatternId};
use crate::labels::{End, NO_PATH, Total};
use crate::model::costs::weights::MoveWeights;
use crate::model::moves::shifted;
use crate::model::square::Square;

/// A group that a shortest path crosses, as a walk from one end reads it.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    group: usize,
    /// The entry of the end that stands still.
    far: Entry,
    /// The last pattern read, and its least sum with the far entry. Neighbours mostly share it.
    pattern: PatternId,
    beyond_base: Total,
}

/// What a walk reads. Its totals are those of the labels, which may count round trips.
pub(super) struct Walker<'a> {
    pub table: &'a MapTable,
    labelled: &'a LabelledSquares,
    weights: MoveWeights<'a>,
}

impl<'a> Walker<'a> {
    pub fn new(table: &'a MapTable) -> Option<Self> {
        Some(Self { table, labelled: table.labelled()?, weights: table.weights() })
    }

    /// The least total between two squares, of which `near` is the given end. `crossings` becomes the
    /// groups that give it.
    pub fn find_crossings(
        &self,
        end: End,
        [near, far]: [Square; 2],
        crossings: &mut Vec<Crossing>,
    ) -> Option<Total> {
        let (labelled, labels) = (self.labelled, self.labelled.labels());
        let [from, to] = if end == End::Source { [near, far] } else { [far, near] };
        let (near, far) = (labelled.record(near, end)?, labelled.record(far, end.other())?);
        crossings.clear();
        vectorised!(labels.cpu, simd => {
            let total = labelled.least_sum(simd, labelled.spots(from, to));
            if total == NO_PATH {
                return None;
            }
            for group in 0..near.groups().min(far.groups()) {
                let both @ [own, theirs] = [near.entry(group)?, far.entry(group)?];
                if own.base + theirs.base <= total && labels.sum_of(simd, both)? == total {
                    let (pattern, beyond_base) = (own.pattern, total - own.base);
                    crossings.push(Crossing { group, far: theirs, pattern, beyond_base });
                }
                if near.child(group) != far.child(group) {
                    break;
                }
            }
            Some(total)
        })
    }

    /// Makes `path` the row, column or diagonal between two squares, and gives its total, if the
    /// piece can walk it one square at a time.
    pub fn walk_straight(
        &self,
        ways: &Ways,
        [from, to]: [Square; 2],
        path: &mut Vec<Square>,
    ) -> Option<Total> {
        let (rows, cols) = (to.row - from.row, to.col - from.col);
        if rows != 0 && cols != 0 && rows.abs() != cols.abs() {
            return None;
        }
        let step = (rows.signum() as i32, cols.signum() as i32);
        let (mut at, mut total) = (from, 0_u64);
        path.clear();
        path.push(from);
        while at != to {
            let next = Some(shifted(at, step, 1)).filter(|&next| self.table.is_open(next))?;
            let way = ways.along(step).find(|way| self.has_clear_legs(way, at))?;
            total = total.checked_add(self.weight(End::Source, way, at, next)?)?;
            at = next;
            path.push(at);
        }
        Some(total)
    }

    /// Extends one half of a path, whose tip has this total `left`, for as long as a crossing leads
    /// downhill. Gives what is then left.
    ///
    /// A crossing is dropped once a move leaves its shortest paths. So the last one has had a smaller
    /// total at each square, and even a damaged table cannot bring the walk to a square twice.
    pub fn walk(
        &self,
        end: End,
        ways: &mut Ways,
        crossings: &mut Vec<Crossing>,
        mut left: Total,
        half: &mut Vec<Square>,
    ) -> Option<Total> {
        let mut at = *half.last()?;
        vectorised!(self.labelled.labels().cpu, simd => {
            while let Some(moved) = ways.take(#[inline(always)] |way| self.descend(simd, end, way, (at, left), crossings)) {
                (at, left) = moved;
                half.push(at);
            }
            Some(left)
        })
    }

    /// Where a move leads downhill, if it does, and the total that is left there.
    ///
    /// The only neighbours outside a group's region are hubs of the cuts above it. Their labels have
    /// ended by that group, so they have no path in it.
    #[inline(always)]
    fn descend(
        &self,
        simd: impl Simd,
        end: End,
        way: &Way,
        (at, left): (Square, Total),
        crossings: &mut Vec<Crossing>,
    ) -> Option<(Square, Total)> {
        let (labels, mut next) = (&self.labelled.labels(), at);
        for _ in 0..way.taken.range {
            next = Some(shifted(next, way.taken.step, 1))
                .filter(|&next| self.table.ground.grid.contains(next))?;
            let record = self.labelled.record(next, end)?;
            let rest = left.checked_sub(self.weight(end, way, at, next)?)?;
            let mut kept = 0;
            for index in 0..crossings.len() {
                let crossing = &mut crossings[index];
                let Entry { base, pattern } =
                    record.entry(crossing.group).unwrap_or(Entry::PATHLESS);
                if pattern != crossing.pattern {
                    crossing.beyond_base =
                        labels.sum_of(simd, [Entry { base: 0, pattern }, crossing.far])?;
                    crossing.pattern = pattern;
                }
                if crossing.beyond_base.saturating_add(base) == rest {
                    if kept == 0 && !self.has_clear_legs(way, at) {
                        return None;
                    }
                    if kept < index {
                        crossings[kept] = crossings[index];
                    }
                    kept += 1;
                }
            }
            if kept > 0 {
                crossings.truncate(kept);
                return Some((next, rest));
            }
            // In a table that is mended, a wall may have a record.
            if way.taken.range > 1 && !self.table.is_open(next) {
                return None;
            }
        }
        None
    }

    #[inline(always)]
    fn has_clear_legs(&self, way: &Way, at: Square) -> bool {
        way.taken.legs.iter().flatten().all(|&leg| self.table.is_open(shifted(at, leg, 1)))
    }

    /// The weight of a walk's move between squares of the board, unless the costs forbid it.
    #[inline(always)]
    fn weight(&self, end: End, way: &Way, at: Square, next: Square) -> Option<Total> {
        let (from, to) = if end == End::Source { (at, next) } else { (next, at) };
        let there =
            Total::try_from(self.weights.of(from, (way.step_number, way.taken.step), to)?).ok()?;
        there.checked_add(self.table.round_trip_weight(from))
    }
}
