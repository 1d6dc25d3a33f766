//! Scanline flood fill, which finds that walls enclose an end in time that follows the enclosure's
//! width and not its area.
//!
//! A lane is a stretch of open squares along one axis, from wall to wall. The flood takes whole
//! lanes and ignores legs, so it covers at least what the piece can reach.

use std::collections::HashSet;

use super::ball::{Ball, MOVE_COST};
use super::terrain::{ENDLESS, Terrain, opposite};
use crate::error::Result;
use crate::model::moves::{Move, Offset, shifted};
use crate::model::square::Square;

/// The most steps that one test for an enclosure takes. A ray search's steps count twice, so this
/// leaves a fifth of the default work limit for the rest.
const MAX_WORK: u64 = 40_000_000;

/// Finding the lane through a square, which searches the walls in both directions.
const PROBE_COST: u64 = 2 * MOVE_COST;

/// The lanes allowed besides those that walls end, for an enclosure that the board's edges close.
const SPARE_LANES: u64 = 256;

/// The probes allowed for each lane and move: the lane beside it, and a wall at either end.
const PROBES_PER_LANE: u64 = 3;

/// Beside a lane longer than this, a line that is off the board is skipped, not probed square by
/// square.
const LONG_LANE: i64 = 64;

#[derive(Default)]
pub(super) struct LaneFlood {
    /// The first square of each lane found.
    seen: HashSet<Square>,
    /// Lanes in the order found: the first square, and the length.
    lanes: Vec<(Square, i64)>,
}

impl LaneFlood {
    /// True only if no path joins the ends.
    pub fn separates(
        &mut self,
        balls: &[Ball; 2],
        terrain: Terrain,
        ends: [Square; 2],
    ) -> Result<bool> {
        // Each lane of an enclosure ends at a wall, and each wall ends two lanes at most.
        let lanes = 2 * terrain.map.wall_count() as u64 + SPARE_LANES;
        let enough = PROBES_PER_LANE * lanes * balls[0].moves.len() as u64;
        let mut left = MAX_WORK / PROBE_COST;
        for &axis in &terrain.walls.axes {
            for side in 0..2 {
                // No flood takes more than half, so that the later ones get a turn.
                let allowed = enough.min(left / 2);
                let mut probes = allowed;
                let ends = [ends[side], ends[1 - side]];
                let closed = self.fill(&balls[side].moves, terrain, axis, ends, &mut probes);
                left -= allowed - probes;
                terrain.budget.spend((allowed - probes) * PROBE_COST)?;
                if closed.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// `None` if the flood meets the other end, escapes, or runs out of probes.
    fn fill(
        &mut self,
        moves: &[Move],
        terrain: Terrain,
        axis: Offset,
        [start, other]: [Square; 2],
        probes: &mut u64,
    ) -> Option<()> {
        self.seen.clear();
        self.lanes.clear();
        let goal = lane(terrain, other, axis).map(|(first, ..)| first);
        // Notes the lane through a square, and gives the steps to the next square worth a probe.
        let mut enter = |flood: &mut Self, square: Square| {
            *probes = probes.checked_sub(1)?;
            if !terrain.map.is_open(square) {
                return Some(1);
            }
            let (first, behind, ahead) = lane(terrain, square, axis)?;
            if flood.seen.insert(first) {
                flood.lanes.push((first, behind + 1 + ahead));
            }
            (Some(first) != goal).then_some(ahead + 2)
        };
        enter(self, start)?;
        let mut next = 0;
        while let Some(&(first, len)) = self.lanes.get(next) {
            next += 1;
            for m in moves {
                let beside = shifted(first, m.step, 1);
                let board = terrain.map.board();
                let off = |steps| !board.contains(shifted(beside, axis, steps));
                // A line along an edge is off the board from end to end.
                let may_follow_edge = board.size().is_some() && (axis.0 == 0 || axis.1 == 0);
                if may_follow_edge && len > LONG_LANE && off(len / 2) {
                    continue;
                }
                let mut steps = 0;
                while steps < len {
                    steps += enter(self, shifted(beside, axis, steps))?;
                }
            }
        }
        Some(())
    }
}

/// The first square of the lane through an open square, and the squares behind and ahead of that
/// one. `None` if the lane is endless.
fn lane(terrain: Terrain, square: Square, axis: Offset) -> Option<(Square, i64, i64)> {
    let [behind, ahead] = [opposite(axis), axis].map(|step| terrain.clearance(square, step));
    (behind != ENDLESS && ahead != ENDLESS).then(|| (shifted(square, axis, -behind), behind, ahead))
}
