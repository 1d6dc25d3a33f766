//! A path of any length as a few repeated patterns, and the random walk that finds one.

use super::scene::{Hop, LOOKUP, Scene};
use crate::error::Result;
use crate::model::vector::{Vector, cross, plus};
use crate::search::budget::Budget;
use crate::search::unbounded::dice::Dice;

/// The most moves in a pattern.
const MAX_PATTERN: usize = 128;

/// A step, after which the last `pattern` steps are taken `again` more times.
#[derive(Clone, Copy)]
struct Entry {
    step: Vector,
    pattern: usize,
    again: i64,
}

/// Runs from the target back to the start.
#[derive(Default)]
pub(super) struct Route {
    pub dice: Dice,
    entries: Vec<Entry>,
    /// The walk since its last repeat: each hop, and the square that it left.
    recent: Vec<(Vector, Hop)>,
}

impl Route {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    pub fn push(&mut self, step: Vector) {
        self.entries.push(Entry { step, pattern: 0, again: 0 });
    }

    /// Swaps the ends of a route that has no repeats.
    pub fn reverse(&mut self) {
        self.entries.reverse();
        self.entries.iter_mut().for_each(|entry| entry.step = plus((0, 0), entry.step, -1));
    }

    pub fn for_each_step(&self, mut visit: impl FnMut(Vector)) {
        for (at, entry) in self.entries.iter().enumerate() {
            visit(entry.step);
            for _ in 0..entry.again {
                self.entries[at + 1 - entry.pattern..=at].iter().for_each(|e| visit(e.step));
            }
        }
    }

    /// Tries once to go back from `at` to `goal` in the empty-board distance, by legal moves.
    /// A failure leaves the route as it was.
    pub fn walk(
        &mut self,
        scene: &Scene,
        mut at: Vector,
        goal: Vector,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mark = self.len();
        let mut left = scene.free(goal, at);
        self.recent.clear();
        for _ in 0..256 + 64 * scene.reach {
            if left == 0 {
                break;
            }
            budget.spend(2 * LOOKUP * scene.backward.len() as u64)?;
            let (mut choice, mut choices) = (None, 0);
            for &hop in scene.backward {
                if scene.free(goal, plus(at, hop.step, 1)) == left - 1 && scene.allows(at, hop) {
                    choices += 1;
                    if self.dice.below(choices) == 0 {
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
            if self.dice.below(3) != 0 {
                continue;
            }
            let period = plus(at, self.recent[self.recent.len() - pattern].0, -1);
            let most = self.repeats(scene, (at, goal), pattern, period, budget)?;
            // Stopping short leaves room to turn before a wall, an edge or the goal.
            let spare = if self.dice.below(2) == 0 { most } else { most.min(8) };
            let again = most - self.dice.up_to(spare);
            // Short runs would only break up the cycles of a narrow board.
            if again >= 8 {
                let last = self.len() - 1;
                self.entries[last] = Entry { step: hop.step, pattern, again };
                (at, left) = (plus(at, period, again), left - again * pattern as i64);
                self.recent.clear();
            }
        }
        if left != 0 {
            self.truncate(mark);
        }
        Ok(left == 0)
    }

    /// How many more times the last hops stay legal and each bring the goal one move nearer.
    fn repeats(
        &self,
        scene: &Scene,
        (at, goal): (Vector, Vector),
        pattern: usize,
        period: Vector,
        budget: &mut Budget,
    ) -> Result<i64> {
        let hops = &self.recent[self.recent.len() - pattern..];
        let left = scene.free(goal, at);
        let fits = |times: i64| {
            // Legs lie between the ends of a hop, so the landings decide what is on the board.
            hops.iter().all(|&(p, hop)| scene.on_board(plus(plus(p, hop.step, 1), period, times)))
                && scene.free(goal, plus(at, period, times)) == left - times * pattern as i64
        };
        // No shortest path is far longer than the board, and this keeps every product in range.
        let span = (1 << 53) / period.0.abs().max(period.1.abs());
        let (mut most, mut beyond) = (0, (left / pattern as i64).min(span) + 1);
        while beyond - most > 1 {
            budget.spend(LOOKUP + pattern as u64 / 4)?;
            let middle = most + (beyond - most) / 2;
            if fits(middle) { most = middle } else { beyond = middle }
        }
        let end = plus(at, period, most);
        let margin = scene.reach * pattern as i64;
        let walls = scene.walls_in(at.0.min(end.0) - margin, at.0.max(end.0) + margin);
        for &(from, hop) in hops {
            budget.spend(hop.cost() * (1 + walls.len() as u64 / 4))?;
            for p in hop.passes(from).chain([plus(from, hop.step, 1)]) {
                for &wall in walls {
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
