//! The witness of a lower bound: a path of any length, run-length encoded as a few repeated
//! patterns, and the randomised greedy walk that finds one.

use super::query::{FarQuery, Hop, LOOKUP_COST};
use crate::error::Result;
use crate::model::vector::{Vector, cross, extent, plus};
use crate::search::unbounded::rng::Rng;

/// The most moves in a pattern. It bounds how far each hop looks back for one.
const MAX_PATTERN: usize = 128;

/// A walk gives up after this many single hops, and this many more for each square of the piece's
/// reach. Repeats cover the distance, so single hops need only cover the turns, which take a longer
/// leaper more moves.
const MAX_HOPS: i64 = 256;
const MAX_HOPS_PER_REACH: i64 = 64;

/// One hop in this many tries to repeat its pattern. A try costs a binary search and a look for
/// walls, and the hops in between let longer patterns form.
const REPEAT_ODDS: usize = 3;

/// Half of all runs stop within this many repeats of their limit, and the rest anywhere. Stopping
/// short leaves room to turn before a wall, an edge or the goal.
const NEAR_LIMIT: i64 = 8;

/// The fewest repeats that are taken. Shorter runs would only break up the cycles of a narrow
/// board.
const MIN_REPEATS: i64 = 8;

/// The most rows or columns that one run covers. No shortest path is far longer than the board, and
/// this keeps every product in range.
const MAX_SPAN: i64 = 1 << 53;

/// A step, after which the last `pattern` steps are taken `again` more times.
#[derive(Clone, Copy)]
struct WitnessStep {
    step: Vector,
    pattern: usize,
    again: i64,
}

/// Runs from the target back to the start.
#[derive(Default)]
pub(super) struct Witness {
    pub rng: Rng,
    steps: Vec<WitnessStep>,
    /// The walk since its last repeat: each hop, and the square that it left.
    recent: Vec<(Vector, Hop)>,
    /// The walls near the pattern that is tried.
    walls: Vec<Vector>,
}

impl Witness {
    pub fn clear(&mut self) {
        self.steps.clear();
    }

    pub fn push(&mut self, step: Vector) {
        self.steps.push(WitnessStep { step, pattern: 0, again: 0 });
    }

    /// Swaps the ends of a path that has no repeats.
    pub fn reverse(&mut self) {
        self.steps.reverse();
        self.steps.iter_mut().for_each(|entry| entry.step = plus((0, 0), entry.step, -1));
    }

    pub fn for_each_step(&self, mut visit: impl FnMut(Vector)) {
        for (at, entry) in self.steps.iter().enumerate() {
            visit(entry.step);
            for _ in 0..entry.again {
                self.steps[at + 1 - entry.pattern..=at].iter().for_each(|e| visit(e.step));
            }
        }
    }

    /// Tries once to go back from `at` to `goal` in the empty-board distance, by legal moves.
    /// A failure leaves the path as it was.
    pub fn walk(&mut self, query: &FarQuery, mut at: Vector, goal: Vector) -> Result<bool> {
        let mark = self.steps.len();
        let mut left = query.free_distance(goal, at);
        self.recent.clear();
        for _ in 0..MAX_HOPS + MAX_HOPS_PER_REACH * query.reach {
            if left == 0 {
                break;
            }
            query.budget.spend(2 * LOOKUP_COST * query.backward.len() as u64)?;
            // Reservoir sampling, among the legal hops that bring the goal one move nearer.
            let (mut choice, mut choices) = (None, 0);
            for &hop in query.backward {
                if query.free_distance(goal, plus(at, hop.step, 1)) == left - 1
                    && query.allows(at, hop)
                {
                    choices += 1;
                    if self.rng.below(choices) == 0 {
                        choice = Some(hop);
                    }
                }
            }
            let Some(hop) = choice else { break };
            self.push(hop.step);
            self.recent.push((at, hop));
            (at, left) = (plus(at, hop.step, 1), left - 1);
            // A pattern that returns to its column follows an edge, or a narrow board, for ever.
            let cycle = self.recent.iter().rev().take(MAX_PATTERN).position(|(p, _)| p.1 == at.1);
            let pattern = cycle.map_or(1, |back| back + 1);
            if self.rng.below(REPEAT_ODDS) != 0 {
                continue;
            }
            let period = plus(at, self.recent[self.recent.len() - pattern].0, -1);
            let most = self.repeats(query, (at, goal), pattern, period)?;
            let spare = if self.rng.below(2) == 0 { most } else { most.min(NEAR_LIMIT) };
            let again = most - self.rng.up_to(spare);
            if again >= MIN_REPEATS {
                let last = self.steps.len() - 1;
                self.steps[last] = WitnessStep { step: hop.step, pattern, again };
                (at, left) = (plus(at, period, again), left - again * pattern as i64);
                self.recent.clear();
            }
        }
        if left != 0 {
            self.steps.truncate(mark);
        }
        Ok(left == 0)
    }

    /// How many more times the last hops stay legal and each bring the goal one move nearer.
    fn repeats(
        &mut self,
        query: &FarQuery,
        (at, goal): (Vector, Vector),
        pattern: usize,
        period: Vector,
    ) -> Result<i64> {
        let hops = &self.recent[self.recent.len() - pattern..];
        let left = query.free_distance(goal, at);
        let fits = |times: i64| {
            // Legs lie between the ends of a hop, so the landings decide what is on the board.
            hops.iter().all(|&(p, hop)| query.on_board(plus(plus(p, hop.step, 1), period, times)))
                && query.free_distance(goal, plus(at, period, times))
                    == left - times * pattern as i64
        };
        let span = MAX_SPAN / extent(period);
        // First a binary search, as if there were no walls.
        let (mut most, mut beyond) = (0, (left / pattern as i64).min(span) + 1);
        while beyond - most > 1 {
            query.budget.spend(LOOKUP_COST + pattern as u64 / 4)?;
            let middle = most + (beyond - most) / 2;
            if fits(middle) { most = middle } else { beyond = middle }
        }
        if most == 0 {
            return Ok(0);
        }
        // Then stop before the first copy of the pattern that lands on a wall or passes one.
        let end = plus(at, period, most);
        let margin = query.reach * pattern as i64;
        query.walls_near([at, end], (margin, margin), &mut self.walls)?;
        for &(from, hop) in hops {
            query.budget.spend(hop.cost() * (1 + self.walls.len() as u64 / 4))?;
            for p in hop.passes(from).chain([plus(from, hop.step, 1)]) {
                for &wall in &self.walls {
                    if let Some(times @ 1..) = multiple(plus(wall, p, -1), period) {
                        most = most.min(times - 1);
                    }
                }
            }
        }
        Ok(most)
    }
}

/// How many copies of `period` make `gap`, if a whole number does.
#[inline]
fn multiple(gap: Vector, period: Vector) -> Option<i64> {
    // A period that is longer than one hop has no columns, so only one product can be large.
    if period.1 == 0 && gap.1 != 0 || cross(gap, period) != 0 {
        return None;
    }
    let (gap, period) = if period.0 == 0 { (gap.1, period.1) } else { (gap.0, period.0) };
    (gap % period == 0).then(|| gap / period)
}
