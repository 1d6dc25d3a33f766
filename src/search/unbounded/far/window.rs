//! A part of the board, flooded by breadth-first search with its real walls and edges. The seeds of
//! a flood may start at different numbers of moves: each joins when the search reaches its level.

use super::query::{FarQuery, Hop, LOOKUP_COST, NEVER};
use super::rim::{Exit, Rim, WindowRole};
use super::witness::Witness;
use crate::error::Result;
use crate::model::vector::{Vector, plus};
use crate::search::budget::out_of_reach;

/// A square's label is one of these two, or its moves from the window's base.
const WALL: u32 = u32::MAX;
const UNSEEN: u32 = WALL - 1;

/// Bounds a window's labels at 256 MiB, whatever the work limit.
const MAX_SQUARES: i64 = 1 << 26;

/// Setting up one square's label.
const LABEL_COST: u64 = 2;

/// Keeping one exit, besides trying its hops: its empty-board distance, and its share of the sorts.
const EXIT_COST: u64 = 8 * LOOKUP_COST;

/// The fractional bits of a slope. Over the most rows that a window can have, rounding then shifts
/// it by less than a column.
const SLOPE_BITS: u32 = 30;

/// A parallelogram: rows of one width, each shifted against the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Parallelogram {
    pub corner: Vector,
    pub rows: i64,
    pub cols: i64,
    slope: i64,
}

impl Parallelogram {
    /// The part of the board within `radius` of the rectangle that two squares span.
    pub fn around(query: &FarQuery, a: Vector, b: Vector, radius: i64) -> Self {
        let top = (a.0.min(b.0) - radius).max(query.first.0);
        let left = (a.1.min(b.1) - radius).max(query.first.1);
        let bottom = (a.0.max(b.0) + radius).min(query.last.0);
        let right = (a.1.max(b.1) + radius).min(query.last.1);
        Self { corner: (top, left), rows: bottom - top + 1, cols: right - left + 1, slope: 0 }
    }

    /// These rows, for `half` columns on each side of the straight line between the ends.
    pub fn slab(query: &FarQuery, top: i64, bottom: i64, half: i64) -> Self {
        let (rows, cols) = (bottom - top + 1, 2 * half + 1);
        let width = query.last.1 - query.first.1 + 1;
        if width <= cols {
            return Self { corner: (top, query.first.1), rows, cols: width, slope: 0 };
        }
        let (down, across) = plus(query.to, query.from, -1);
        let slope = ((i128::from(across) << SLOPE_BITS) / i128::from(down)) as i64;
        Self { corner: (top, query.line_col(top) - half), rows, cols, slope }
    }

    pub fn bottom(&self) -> i64 {
        self.corner.0 + self.rows - 1
    }

    /// The first column of one of its rows.
    #[inline]
    pub fn left(&self, row: i64) -> i64 {
        self.corner.1 + (((row - self.corner.0) * self.slope) >> SLOPE_BITS)
    }

    #[inline]
    fn index(&self, p: Vector) -> Option<usize> {
        let row = p.0 - self.corner.0;
        if row as u64 >= self.rows as u64 {
            return None;
        }
        let col = p.1 - self.left(p.0);
        ((col as u64) < self.cols as u64).then(|| (row * self.cols + col) as usize)
    }
}

/// The scratch of a flood.
#[derive(Default)]
pub(super) struct FloodQueue {
    /// Moves so far, and the square.
    pub seeds: Vec<(i64, Vector)>,
    now: Vec<Vector>,
    next: Vec<Vector>,
}

#[derive(Default)]
pub(super) struct FloodWindow {
    pub shape: Parallelogram,
    pub rim: Rim,
    /// Labels count from this many moves.
    base: i64,
    labels: Vec<u32>,
    /// The walls in and beside the shape.
    walls: Vec<Vector>,
}

impl FloodWindow {
    /// Labels every square that the queue's seeds reach inside the shape, and finds the rim.
    pub fn flood(
        &mut self,
        query: &FarQuery,
        shape: Parallelogram,
        role: WindowRole,
        queue: &mut FloodQueue,
    ) -> Result<()> {
        self.reset(query, shape)?;
        let hops = if role == WindowRole::Target { query.backward } else { query.forward };
        let cost = hops.iter().map(|hop| hop.cost()).sum::<u64>();
        let FloodQueue { seeds, now, next } = queue;
        seeds.sort_unstable_by(|a, b| b.cmp(a));
        now.clear();
        next.clear();
        self.base = seeds.last().map_or(0, |seed| seed.0);
        let mut moves = self.base;
        while !(now.is_empty() && seeds.is_empty()) {
            // A look at a label counts as half a step.
            query.budget.spend(1 + now.len() as u64 * cost / 2)?;
            let label = u32::try_from(moves - self.base).ok().filter(|&label| label < UNSEEN - 1);
            let label = label.ok_or_else(|| out_of_reach("a detour is too long"))?;
            while let Some((_, seed)) = seeds.pop_if(|seed| seed.0 == moves) {
                if let Some(at) = shape.index(seed).filter(|&at| self.labels[at] > label)
                    && self.labels[at] != WALL
                {
                    self.labels[at] = label;
                    now.push(seed);
                }
            }
            for p in now.drain(..) {
                let mut leaves = false;
                for hop in hops {
                    let q = plus(p, hop.step, 1);
                    match shape.index(q) {
                        Some(at) if self.labels[at] == UNSEEN && self.clears(query, p, hop) => {
                            self.labels[at] = label + 1;
                            next.push(q);
                        }
                        None if !leaves && (role != WindowRole::Slab || q.0 > shape.bottom()) => {
                            leaves = query.allows(p, *hop);
                        }
                        _ => {}
                    }
                }
                if leaves {
                    query.budget.spend(2 * cost + EXIT_COST)?;
                    query.budget.keep(2 * size_of::<Exit>())?;
                    self.rim.push(query, role, p, moves);
                }
            }
            std::mem::swap(now, next);
            moves += 1;
        }
        let mut rim = std::mem::take(&mut self.rim);
        rim.finish(|p, moves| self.parents(query, role, p, moves));
        self.rim = rim;
        Ok(())
    }

    /// The label of a square, or `NEVER`.
    pub fn moves(&self, p: Vector) -> i64 {
        match self.shape.index(p).map(|at| self.labels[at]) {
            Some(label) if label < UNSEEN => self.base + i64::from(label),
            _ => NEVER,
        }
    }

    /// Adds the way from `p` back to a seed to the witness, and returns that seed.
    pub fn descend(
        &self,
        query: &FarQuery,
        role: WindowRole,
        mut p: Vector,
        witness: &mut Witness,
    ) -> Result<Vector> {
        loop {
            query.budget.spend(2 * query.forward.len() as u64)?;
            let parents = || self.parents(query, role, p, self.moves(p));
            let pick = witness.rng.below(parents().count().max(1));
            let Some(parent) = parents().nth(pick) else { return Ok(p) };
            witness.push(plus(parent, p, -1));
            p = parent;
        }
    }

    /// The squares from which the flood can have reached `p`, whose label is `moves`.
    fn parents<'a>(
        &'a self,
        query: &'a FarQuery,
        role: WindowRole,
        p: Vector,
        moves: i64,
    ) -> impl Iterator<Item = Vector> + 'a {
        let hops = if role == WindowRole::Target { query.forward } else { query.backward };
        hops.iter().filter_map(move |hop| {
            let q = plus(p, hop.step, 1);
            (self.moves(q) == moves - 1 && self.clears(query, p, hop)).then_some(q)
        })
    }

    /// Whether the squares that a hop passes are open.
    #[inline]
    fn clears(&self, query: &FarQuery, from: Vector, hop: &Hop) -> bool {
        hop.passes(from).all(|p| match self.shape.index(p) {
            Some(at) => self.labels[at] != WALL,
            None => query.is_open(p),
        })
    }

    /// Marks the walls of a new shape, and all else as unseen. Refuses a shape that is too large.
    fn reset(&mut self, query: &FarQuery, shape: Parallelogram) -> Result<()> {
        let squares = shape.rows.saturating_mul(shape.cols);
        if squares > MAX_SQUARES {
            return Err(out_of_reach(format!("the detours span over {MAX_SQUARES} squares")));
        }
        query.budget.spend(squares as u64 * LABEL_COST)?;
        query.budget.keep(squares as usize * size_of::<u32>())?;
        self.shape = shape;
        self.rim.reset(query);
        self.labels.clear();
        for row in shape.corner.0..=shape.bottom() {
            let left = shape.left(row);
            let label = |col| if query.on_board((row, col)) { UNSEEN } else { WALL };
            self.labels.extend((left..left + shape.cols).map(label));
        }
        // Two columns more make up for rounding the middle line.
        let middle =
            [shape.corner.0, shape.bottom()].map(|row| (row, shape.left(row) + shape.cols / 2));
        query.walls_near(middle, (0, shape.cols / 2 + 2), &mut self.walls)?;
        for at in self.walls.iter().filter_map(|&wall| shape.index(wall)) {
            self.labels[at] = WALL;
        }
        Ok(())
    }
}
