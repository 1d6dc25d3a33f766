//! Paths from labels, without a whole query for each step.
//!
//! One query finds the *crossings*: the nodes with a hub on a shortest path. The path then goes
//! downhill from the source, reading only those nodes' entries, until it stands on a hub and they
//! lead no further. The target walks back toward that square in the same way. No hub is chosen
//! beforehand, since the path would have to bend to meet it.
//!
//! Every move is checked against the walls and the costs, and the weights must add up to the labels'
//! total. So a damaged table can give no path, but never an illegal one.

mod crossing;
mod ways;

use self::crossing::{Crossing, LabelArrays};
use self::ways::{LabelWeights, Way, Ways};
use super::baked::Baked;
use super::labels::End;
use crate::format::lanes::Lane;
use crate::model::moves::shifted;
use crate::model::square::Square;

/// A path is walked again from its other end if over one move in this many is a diagonal step that
/// open ground would not need. That makes it about 14% longer on the ground.
const MOVES_A_SPARE_DIAGONAL: u64 = 3;

/// Reads paths off labels, and keeps its scratch space.
#[derive(Default)]
pub(crate) struct Router {
    /// For each [`End`], its moves, and the squares walked from it.
    ways: [Ways; 2],
    halves: [Vec<Square>; 2],
    crossings: Vec<Crossing>,
}

impl Router {
    /// Makes `path` a shortest or cheapest path. `None` if the labels hold none, which for squares
    /// that have a distance means that the table is damaged. It must not be dense.
    pub fn route(
        &mut self,
        baked: &Baked,
        ends: [Square; 2],
        path: &mut Vec<Square>,
    ) -> Option<()> {
        let layout = baked.parts().1;
        let map = LabelledMap {
            baked,
            labels: LabelArrays::of(baked)?,
            weights: LabelWeights::of(layout),
            size: (layout.sizes.rows.into(), layout.sizes.cols.into()),
        };
        for end in [End::Source, End::Target] {
            self.ways[end as usize].reset(layout, end);
        }
        match layout.weighting.unwrap_or_default().lane_bytes {
            1 => self.route_in::<u8>(&map, ends, path),
            2 => self.route_in::<u16>(&map, ends, path),
            4 => self.route_in::<u32>(&map, ends, path),
            _ => self.route_in::<u64>(&map, ends, path),
        }
    }

    fn route_in<L: Lane>(
        &mut self,
        map: &LabelledMap<'_>,
        ends @ [from, to]: [Square; 2],
        path: &mut Vec<Square>,
    ) -> Option<()> {
        let forward = &self.ways[End::Source as usize];
        if let Some(total) = map.walk_straight(forward, ends, path)
            && total == map.find_crossings::<L>(End::Source, ends, &mut self.crossings)?
        {
            return Some(());
        }
        let avoids_diagonals = forward.avoids_diagonals();
        self.meet::<L>(map, ends, End::Source)?;
        self.join_halves(path);
        if avoids_diagonals {
            // Going straight for as long as possible can pass the near way round an obstacle.
            let taken = diagonal_steps(path);
            let needed = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
            if taken.saturating_sub(needed) * MOVES_A_SPARE_DIAGONAL >= path.len() as u64 {
                self.meet::<L>(map, ends, End::Target)?;
                if self.halves.iter().map(|half| diagonal_steps(half)).sum::<u64>() < taken {
                    self.join_halves(path);
                }
            }
        }
        Some(())
    }

    /// Walks from each end in turn, `end` first, until the halves meet. Once each is mostly enough.
    fn meet<L: Lane>(
        &mut self,
        map: &LabelledMap<'_>,
        ends: [Square; 2],
        mut end: End,
    ) -> Option<()> {
        let Self { ways, halves, crossings } = self;
        for (half, start) in halves.iter_mut().zip(ends) {
            half.clear();
            half.push(start);
        }
        let (mut expected, mut other_stood_still) = (None, false);
        loop {
            let (near, far) = (end as usize, end.other() as usize);
            let tips = [*halves[near].last()?, *halves[far].last()?];
            let total = map.find_crossings::<L>(end, tips, crossings)?;
            let left = map.walk::<L>(end, &mut ways[near], crossings, total, &mut halves[near])?;
            if left == 0 && expected.is_none_or(|expected| expected == total) {
                return (halves[near].last() == halves[far].last()).then_some(());
            }
            // In a sound table the totals agree, one end can move, and no square is entered twice.
            if expected.is_some_and(|expected| expected != total)
                || left == total && other_stood_still
                || halves[near].len() + halves[far].len() > map.baked.open_squares()
            {
                return None;
            }
            if let [.., previous, last] = halves[near][..] {
                // The halves join without a turn if the other one ends in this direction.
                let (rows, cols) = (previous.row - last.row, previous.col - last.col);
                ways[far].postpone((rows as i32, cols as i32));
            }
            (end, expected, other_stood_still) = (end.other(), Some(left), left == total);
        }
    }

    fn join_halves(&self, path: &mut Vec<Square>) {
        let [head, tail] = &self.halves;
        path.clone_from(head);
        path.extend(tail.iter().rev().skip(1));
    }
}

fn diagonal_steps(path: &[Square]) -> u64 {
    let is_diagonal = |two: &&[Square]| {
        two[0].row.abs_diff(two[1].row) == 1 && two[0].col.abs_diff(two[1].col) == 1
    };
    path.windows(2).filter(is_diagonal).count() as u64
}

/// What a walk reads.
struct LabelledMap<'a> {
    baked: &'a Baked,
    labels: LabelArrays<'a>,
    weights: LabelWeights<'a>,
    /// Rows and columns.
    size: (i64, i64),
}

impl LabelledMap<'_> {
    /// As [`Baked::number`], for a square that may be off the board.
    #[inline(always)]
    fn number(&self, square: Square) -> Option<usize> {
        let (rows, cols) = self.size;
        ((0..rows).contains(&square.row) && (0..cols).contains(&square.col)).then_some(())?;
        self.baked.number(square)
    }

    #[inline(always)]
    fn has_clear_legs(&self, way: &Way, at: Square) -> bool {
        way.taken.legs.iter().flatten().all(|&leg| self.number(shifted(at, leg, 1)).is_some())
    }

    fn find_crossings<L: Lane>(
        &self,
        end: End,
        [near, far]: [Square; 2],
        crossings: &mut Vec<Crossing>,
    ) -> Option<u64> {
        self.labels.find_crossings::<L>(end, [self.number(near)?, self.number(far)?], crossings)
    }

    /// Makes `path` the row, column or diagonal between two squares, and gives its total, if the
    /// piece can walk it one square at a time.
    fn walk_straight(
        &self,
        ways: &Ways,
        [from, to]: [Square; 2],
        path: &mut Vec<Square>,
    ) -> Option<u64> {
        let (rows, cols) = (to.row - from.row, to.col - from.col);
        (rows == 0 || cols == 0 || rows.abs() == cols.abs()).then_some(())?;
        let step = (rows.signum() as i32, cols.signum() as i32);
        let (mut at, mut total) = (from, 0_u64);
        path.clear();
        path.push(from);
        while at != to {
            let next = shifted(at, step, 1);
            self.number(next)?;
            let way = ways.along(step).find(|way| self.has_clear_legs(way, at))?;
            total = total.checked_add(self.weights.weight(End::Source, way, at, next)?)?;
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
    fn walk<L: Lane>(
        &self,
        end: End,
        ways: &mut Ways,
        crossings: &mut Vec<Crossing>,
        mut left: u64,
        half: &mut Vec<Square>,
    ) -> Option<u64> {
        let mut at = *half.last()?;
        while let Some(moved) = ways.take(|way| self.descend::<L>(end, way, (at, left), crossings))
        {
            (at, left) = moved;
            half.push(at);
        }
        Some(left)
    }

    /// Where a move leads downhill, if it does, and the total that is left there.
    #[inline(always)]
    fn descend<L: Lane>(
        &self,
        end: End,
        way: &Way,
        (at, left): (Square, u64),
        crossings: &mut Vec<Crossing>,
    ) -> Option<(Square, u64)> {
        let mut next = at;
        for _ in 0..way.taken.range {
            next = shifted(next, way.taken.step, 1);
            let number = self.number(next)?;
            let rest = left.checked_sub(self.weights.weight(end, way, at, next)?)?;
            let leads_on =
                |crossing: &mut _| self.labels.has_total::<L>(end, number, crossing, rest);
            if let Some(first) = crossings.iter_mut().position(leads_on) {
                self.has_clear_legs(way, at).then_some(())?;
                if crossings.len() > 1 {
                    keep_from(crossings, first, leads_on);
                }
                return Some((next, rest));
            }
        }
        None
    }
}

/// Keeps the crossing at `first`, and the later ones that pass.
#[inline(always)]
fn keep_from(crossings: &mut Vec<Crossing>, first: usize, passes: impl Fn(&mut Crossing) -> bool) {
    for place in (0..crossings.len()).rev() {
        if place < first || place > first && !passes(&mut crossings[place]) {
            crossings.swap_remove(place);
        }
    }
}
