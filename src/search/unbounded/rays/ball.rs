//! A breadth-first search from one end, whose levels are runs of squares.

use std::collections::{HashMap, HashSet};

use super::run::{Run, Spot};
use super::terrain::{ENDLESS, Terrain, axis_of, opposite, place};
use super::turns::Turns;
use crate::error::{Error, Result};
use crate::model::moves::{Move, Offset, UNLIMITED, shifted};
use crate::model::square::Square;
use crate::model::vector::Vector;
use crate::search::budget::out_of_reach;

/// The steps that it costs to try a move: a search of the walls, and a hash.
pub(super) const MOVE_COST: u64 = 12;

/// The steps that it costs to keep a run or a square.
const STORE_COST: u64 = 40;

/// The bytes of a run and of a square, with their share of a hash table.
const RUN_BYTES: usize = size_of::<Run>() + 96;
const SQUARE_BYTES: usize = 48;

/// The most steps that one level may take, whatever the work limit. Endless rays are past it.
pub(super) const MAX_GROWTH: u64 = 10_000_000_000;

pub(super) fn too_many_turns() -> Error {
    out_of_reach("the piece's rides have too many squares to turn on, on a board this large")
}

#[derive(Default)]
pub(super) struct Ball {
    pub moves: Vec<Move>,
    /// Level after level. The first holds only the centre.
    pub runs: Vec<Run>,
    rim_start: usize,
    moved_from: HashSet<Square>,
    /// For a step, a line and the place where rays stop on it: where the longest one began.
    ridden: HashMap<(Offset, Vector, i64), i64>,
}

impl Ball {
    pub fn reset(&mut self, moves: &[Move], centre: Square) {
        moves.clone_into(&mut self.moves);
        self.runs.clear();
        let parent = Spot { run: 0, square: centre };
        self.runs.push(Run {
            first: centre,
            step: (0, 1),
            len: 1,
            depth: 0,
            forward_covered: false,
            backward_covered: false,
            parent,
        });
        self.rim_start = 0;
        self.moved_from.clear();
        self.ridden.clear();
    }

    /// The runs of the last level.
    pub fn rim(&self) -> std::ops::Range<usize> {
        self.rim_start..self.runs.len()
    }

    /// The squares from a spot back to the centre.
    pub fn trail(&self, spot: Spot) -> impl Iterator<Item = Square> {
        let back = |spot: &Spot| (spot.run != 0).then(|| self.runs[spot.run].parent);
        std::iter::successors(Some(spot), back).map(|spot| spot.square)
    }

    /// Whether the piece repeats this step without limit.
    fn rides(&self, step: Offset) -> bool {
        self.moves.iter().any(|m| m.step == step && m.range == UNLIMITED)
    }

    /// The run of `len` squares that a move makes from a spot.
    pub fn run(&self, parent: Spot, m: Move, len: i64) -> Run {
        let depth = self.runs[parent.run].depth + 1;
        let (first, step) = (shifted(parent.square, m.step, 1), m.step);
        let forward_covered = m.range == UNLIMITED;
        let backward_covered = forward_covered && self.rides(opposite(step));
        Run { first, step, len, depth, forward_covered, backward_covered, parent }
    }

    /// About the steps that the next level takes: 0 if the rim leads nowhere.
    pub fn growth_cost(&self, turns: &Turns, longest: i64) -> u64 {
        let cost = |run: &Run| {
            let moves = self.moves.iter().filter(|&&m| run.allows(m)).count() as u64;
            turns.count(run).saturating_mul(moves * MOVE_COST)
        };
        self.runs[self.rim()]
            .iter()
            .filter(|run| run.len <= longest)
            .map(cost)
            .fold(0, u64::saturating_add)
    }

    /// Adds a level, from the runs of up to `longest` squares.
    pub fn grow(&mut self, terrain: Terrain, turns: &Turns, longest: i64) -> Result<()> {
        let cost = self.growth_cost(turns, longest);
        if cost > MAX_GROWTH {
            return Err(too_many_turns());
        }
        terrain.budget.spend(cost)?;
        terrain.budget.begin_level();
        let rim = self.rim();
        self.rim_start = rim.end;
        // Only leaps and limited rides can return to a square for ever.
        let may_cycle = self.moves.iter().any(|m| m.range != UNLIMITED);
        for index in rim {
            let run = self.runs[index];
            if run.len > longest || !self.moves.iter().any(|&m| run.allows(m)) {
                continue;
            }
            for steps in turns.along(run) {
                let spot = Spot { run: index, square: run.at(steps) };
                if may_cycle {
                    if !self.moved_from.insert(spot.square) {
                        continue;
                    }
                    terrain.budget.spend(STORE_COST)?;
                    terrain.budget.keep(SQUARE_BYTES)?;
                }
                for index in 0..self.moves.len() {
                    let m = self.moves[index];
                    let len =
                        if run.allows(m) { self.new_landings(terrain, spot.square, m) } else { 0 };
                    if len > 0 {
                        terrain.budget.spend(STORE_COST)?;
                        terrain.budget.keep(RUN_BYTES)?;
                        self.runs.push(self.run(spot, m, len));
                    }
                }
            }
        }
        Ok(())
    }

    /// How many of a move's landings to keep: earlier runs hold the rest.
    fn new_landings(&mut self, terrain: Terrain, from: Square, m: Move) -> i64 {
        let len = terrain.landings(from, m);
        if m.range != UNLIMITED {
            let known = len == 1 && self.moved_from.contains(&shifted(from, m.step, 1));
            return if known { 0 } else { len };
        }
        let (line, along) = place(from, axis_of(m.step));
        let start = if m.step == axis_of(m.step) { along } else { -along };
        let stop = if len == ENDLESS { ENDLESS } else { start + len };
        // The first square of a lane to be moved from covers it all, if the piece rides both ways.
        let covered = if self.rides(opposite(m.step)) { i64::MIN } else { start };
        let earliest = self.ridden.entry((m.step, line, stop)).or_insert(ENDLESS);
        let before = *earliest;
        *earliest = covered.min(before);
        if before == ENDLESS { len } else { before.saturating_sub(start).max(0) }
    }
}
