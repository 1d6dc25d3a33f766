//! A part of the board, flooded with its real walls and edges.

use super::rim::Rim;
use super::route::Route;
use super::scene::{Hop, LOOKUP, NEVER, Scene};
use crate::error::Result;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;

const WALL: u32 = u32::MAX;
const UNSEEN: u32 = WALL - 1;

/// Bounds a window's labels at 256 MiB, whatever the work limit.
const MAX_SQUARES: i64 = 1 << 26;

/// The fractional bits of a slope.
const SLOPE_BITS: u32 = 30;

/// A parallelogram: rows of one width, each shifted against the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub corner: Vector,
    pub rows: i64,
    pub cols: i64,
    slope: i64,
}

impl Shape {
    /// The part of the board within `radius` of the rectangle that two squares span.
    pub fn around(scene: &Scene, a: Vector, b: Vector, radius: i64) -> Self {
        let top = (a.0.min(b.0) - radius).max(scene.first.0);
        let left = (a.1.min(b.1) - radius).max(scene.first.1);
        let bottom = (a.0.max(b.0) + radius).min(scene.last.0);
        let right = (a.1.max(b.1) + radius).min(scene.last.1);
        Self { corner: (top, left), rows: bottom - top + 1, cols: right - left + 1, slope: 0 }
    }

    /// These rows, for `half` columns on each side of the straight line between the ends.
    pub fn slab(scene: &Scene, top: i64, bottom: i64, half: i64) -> Self {
        let (rows, cols) = (bottom - top + 1, 2 * half + 1);
        let width = scene.last.1 - scene.first.1 + 1;
        if width <= cols {
            return Self { corner: (top, scene.first.1), rows, cols: width, slope: 0 };
        }
        let (down, across) = plus(scene.to, scene.from, -1);
        let slope = ((i128::from(across) << SLOPE_BITS) / i128::from(down)) as i64;
        Self { corner: (top, scene.line(top) - half), rows, cols, slope }
    }

    pub fn bottom(&self) -> i64 {
        self.corner.0 + self.rows - 1
    }

    /// The first column of one of its rows.
    #[inline]
    pub fn left(&self, row: i64) -> i64 {
        self.corner.1 + (((row - self.corner.0) * self.slope) >> SLOPE_BITS)
    }

    /// Refuses a shape that is too large, and pays for the labels of any other.
    pub fn afford(&self, budget: &mut Budget) -> Result<()> {
        match self.rows.saturating_mul(self.cols) {
            squares @ ..=MAX_SQUARES => budget.spend(squares as u64 * 2),
            _ => Err(budget.exhausted()),
        }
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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Start,
    /// Flooded against the moves.
    Target,
    /// Only its last rows count as its rim.
    Slab,
}

/// The scratch of a flood.
#[derive(Default)]
pub(super) struct Queue {
    /// Moves so far, and the square.
    pub seeds: Vec<(i64, Vector)>,
    now: Vec<Vector>,
    next: Vec<Vector>,
}

#[derive(Default)]
pub(super) struct Window {
    pub shape: Shape,
    pub rim: Rim,
    /// Labels count from this many moves.
    base: i64,
    labels: Vec<u32>,
}

impl Window {
    /// Labels every square that the queue's seeds reach inside the shape, and finds the rim.
    pub fn flood(
        &mut self,
        scene: &Scene,
        shape: Shape,
        role: Role,
        queue: &mut Queue,
        budget: &mut Budget,
    ) -> Result<()> {
        self.reset(scene, shape, budget)?;
        let hops = if role == Role::Target { scene.backward } else { scene.forward };
        let cost = hops.iter().map(|hop| hop.cost()).sum::<u64>();
        let Queue { seeds, now, next } = queue;
        seeds.sort_unstable_by(|a, b| b.cmp(a));
        now.clear();
        next.clear();
        self.base = seeds.last().map_or(0, |seed| seed.0);
        let mut moves = self.base;
        while !(now.is_empty() && seeds.is_empty()) {
            budget.spend(1 + now.len() as u64 * cost / 2)?;
            let label = u32::try_from(moves - self.base).ok().filter(|&label| label < UNSEEN - 1);
            let label = label.ok_or_else(|| budget.exhausted())?;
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
                        Some(at) if self.labels[at] == UNSEEN && self.clears(scene, p, hop) => {
                            self.labels[at] = label + 1;
                            next.push(q);
                        }
                        None if !leaves && (role != Role::Slab || q.0 > shape.bottom()) => {
                            leaves = scene.allows(p, *hop);
                        }
                        _ => {}
                    }
                }
                if leaves {
                    budget.spend(2 * cost + 8 * LOOKUP)?;
                    self.rim.push(scene, role, p, moves);
                }
            }
            std::mem::swap(now, next);
            moves += 1;
        }
        let mut rim = std::mem::take(&mut self.rim);
        rim.finish(|p, moves| self.parents(scene, role, p, moves));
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

    /// Adds the way from `p` back to a seed to the route, and returns that seed.
    pub fn descend(
        &self,
        scene: &Scene,
        role: Role,
        mut p: Vector,
        route: &mut Route,
        budget: &mut Budget,
    ) -> Result<Vector> {
        loop {
            budget.spend(2 * scene.forward.len() as u64)?;
            let parents = || self.parents(scene, role, p, self.moves(p));
            let pick = route.dice.below(parents().count().max(1));
            let Some(parent) = parents().nth(pick) else { return Ok(p) };
            route.push(plus(parent, p, -1));
            p = parent;
        }
    }

    fn parents<'a>(
        &'a self,
        scene: &'a Scene,
        role: Role,
        p: Vector,
        moves: i64,
    ) -> impl Iterator<Item = Vector> + 'a {
        let hops = if role == Role::Target { scene.forward } else { scene.backward };
        hops.iter().filter_map(move |hop| {
            let q = plus(p, hop.step, 1);
            (self.moves(q) == moves - 1 && self.clears(scene, p, hop)).then_some(q)
        })
    }

    #[inline]
    fn clears(&self, scene: &Scene, from: Vector, hop: &Hop) -> bool {
        hop.passes(from).all(|p| match self.shape.index(p) {
            Some(at) => self.labels[at] != WALL,
            None => scene.is_open(p),
        })
    }

    fn reset(&mut self, scene: &Scene, shape: Shape, budget: &mut Budget) -> Result<()> {
        shape.afford(budget)?;
        self.shape = shape;
        self.rim.clear();
        self.labels.clear();
        for row in shape.corner.0..=shape.bottom() {
            let left = shape.left(row);
            let label = |col| if scene.on_board((row, col)) { UNSEEN } else { WALL };
            self.labels.extend((left..left + shape.cols).map(label));
        }
        let walls = scene.walls_in(shape.corner.0, shape.bottom());
        budget.spend(walls.len() as u64)?;
        for at in walls.iter().filter_map(|&wall| shape.index(wall)) {
            self.labels[at] = WALL;
        }
        Ok(())
    }
}
