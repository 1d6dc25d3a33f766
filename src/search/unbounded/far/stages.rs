//! The rounds of a search: lower bounds from a chain of windows, and paths that meet them.

use super::route::Route;
use super::scene::{LOOKUP, NEVER, Scene};
use super::strip::Strip;
use super::window::{Queue, Role, Shape, Window};
use crate::error::Result;
use crate::model::vector::Vector;
use crate::search::budget::Budget;
use crate::search::unbounded::dice::Dice;

/// Random walks before a bound is given up as too low.
const TRIES: usize = 12;

/// A lower bound, and the square on the target's rim that gives it.
type Join = (i64, Vector);

#[derive(Default)]
pub(super) struct Stages {
    pub route: Route,
    /// The start's window and then the slabs. Only the first `count` belong to this round.
    chain: Vec<Window>,
    count: usize,
    target: Window,
    queue: Queue,
    strip: Strip,
}

impl Stages {
    /// The distance or `NEVER`. A distance leaves its path in `route`.
    pub fn solve(&mut self, scene: &Scene, budget: &mut Budget) -> Result<i64> {
        self.route.dice = Dice::default();
        self.route.truncate(0);
        let direct = scene.free(scene.from, scene.to);
        if direct == NEVER {
            return Ok(NEVER);
        }
        for _ in 0..TRIES / 2 {
            if self.route.walk(scene, scene.to, scene.from, budget)? {
                return Ok(direct);
            }
        }
        // A window's size limit ends this long before a shift overflows.
        let mut round = 0;
        loop {
            if let Some(moves) = self.round(scene, round, budget)? {
                return Ok(moves);
            }
            if round == 0 && self.strip.separates(scene, budget)? {
                return Ok(NEVER);
            }
            round += 1;
        }
    }

    fn round(&mut self, scene: &Scene, round: u32, budget: &mut Budget) -> Result<Option<i64>> {
        let Scene { from, to, reach, .. } = *scene;
        let radius = (2 * reach + 2) << round;
        let apart = to.0 - from.0 > 2 * radius;
        let shape = |end, other| Shape::around(scene, end, if apart { end } else { other }, radius);

        self.count = 0;
        self.queue.seeds.clear();
        self.queue.seeds.push((0, from));
        self.extend(scene, shape(from, to), Role::Start, budget)?;
        let inside = self.chain[0].moves(to);
        let mut join = (inside, to);
        if self.chain[0].rim.least() < inside {
            self.queue.seeds.push((0, to));
            self.target.flood(scene, shape(to, from), Role::Target, &mut self.queue, budget)?;
            join = self.join(scene, inside, budget)?;
        }
        if join.0 == inside {
            self.route.truncate(0);
            if inside < NEVER {
                self.chain[0].descend(scene, Role::Start, to, &mut self.route, budget)?;
            }
            return Ok(Some(inside));
        }
        if self.exhibit(scene, join, budget)? {
            return Ok(Some(join.0));
        }
        if !apart {
            return Ok(None);
        }
        let bypass = self.lay_slabs(scene, round, join.0, budget)?;
        if self.count == 1 {
            return Ok(None);
        }
        let join = self.join(scene, NEVER, budget)?;
        let proven = join.0 <= bypass && (join.0 == NEVER || self.exhibit(scene, join, budget)?);
        Ok(proven.then_some(join.0))
    }

    /// Floods the next window of the chain from the queue's seeds.
    fn extend(
        &mut self,
        scene: &Scene,
        shape: Shape,
        role: Role,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.count == self.chain.len() {
            self.chain.push(Window::default());
        }
        self.count += 1;
        self.chain[self.count - 1].flood(scene, shape, role, &mut self.queue, budget)
    }

    /// Adds a slab for each cluster of walls near the straight line, unless passing beside it may
    /// take only `known` moves. Returns a lower bound on the paths that pass beside any of them.
    fn lay_slabs(
        &mut self,
        scene: &Scene,
        round: u32,
        known: i64,
        budget: &mut Budget,
    ) -> Result<i64> {
        let narrow = (4 * scene.reach + 4) << round;
        let wide = narrow << round;
        let margin = scene.reach * (2 + i64::from(round));
        let first = self.chain[0].shape.bottom() + 1;
        let last = self.target.shape.corner.0 - 1;
        let walls = scene.walls_in(first, last);
        budget.spend(2 * LOOKUP * walls.len() as u64)?;
        let clusters = |half: i64| {
            let near = walls.iter().filter(move |w| (w.1 - scene.line(w.0)).abs() <= half);
            let mut rows = near.map(|wall| wall.0).peekable();
            let spans = std::iter::from_fn(move || {
                let row = rows.next()?;
                let mut end = row;
                while let Some(next) = rows.next_if(|&next| next - end <= 3 * margin) {
                    end = next;
                }
                Some(((row - margin).max(first), (end + margin).min(last)))
            });
            spans.filter(|(top, bottom)| bottom - top >= scene.reach)
        };
        // Slabs that are few and thin may be wide, for about the area of the ends' windows.
        let rows: i64 = clusters(wide).map(|(top, bottom)| bottom - top + 1).sum();
        let half = (narrow * narrow / rows.max(1)).clamp(narrow / 2, wide);
        let mut bypass = NEVER;
        for (top, bottom) in clusters(half) {
            let shape = Shape::slab(scene, top, bottom, half);
            let mut beside = NEVER;
            for row in top..=bottom {
                budget.spend(4 * LOOKUP)?;
                for col in [shape.left(row) - 1, shape.left(row) + shape.cols] {
                    beside = beside.min(scene.detour((row, col)));
                }
            }
            if beside > known {
                bypass = bypass.min(beside);
                self.seed(scene, shape, bypass, budget)?;
                self.extend(scene, shape, Role::Slab, budget)?;
            }
        }
        Ok(bypass)
    }

    /// Seeds the first rows of a slab, but for squares whose paths all take over `most` moves.
    fn seed(&mut self, scene: &Scene, shape: Shape, most: i64, budget: &mut Budget) -> Result<()> {
        let rim = &self.chain[self.count - 1].rim;
        for row in shape.corner.0..shape.corner.0 + scene.reach {
            budget.spend(2 * LOOKUP * shape.cols as u64)?;
            for p in (0..shape.cols).map(|col| (row, shape.left(row) + col)) {
                let rest = scene.free(p, scene.to);
                if rest < NEVER && scene.is_open(p) {
                    let limit = if most == NEVER { NEVER } else { most + 1 - rest };
                    let moves = rim.bound(scene, (p, rest), limit, budget)?;
                    if moves < limit {
                        self.queue.seeds.push((moves, p));
                    }
                }
            }
        }
        Ok(())
    }

    /// The bound by way of the chain's last rim and the target's, or `limit` if that is less.
    fn join(&self, scene: &Scene, limit: i64, budget: &mut Budget) -> Result<Join> {
        let rim = &self.chain[self.count - 1].rim;
        let floor = rim.least();
        let mut best = (limit, scene.to);
        for exit in &self.target.rim.leading {
            if best.0 > floor && exit.through < best.0 {
                let before = best.0 - exit.moves;
                let moves = rim.bound(scene, (exit.at, exit.moves), before, budget)?;
                if moves < before {
                    best = (moves + exit.moves, exit.at);
                }
            }
        }
        Ok(best)
    }

    /// Looks for a path that meets the bound.
    fn exhibit(&mut self, scene: &Scene, (total, best): Join, budget: &mut Budget) -> Result<bool> {
        for attempt in 0..TRIES {
            let entry = if attempt == 0 { None } else { self.tied_entry(scene, total, budget)? };
            let entry = entry.unwrap_or(best);
            self.route.truncate(0);
            self.target.descend(scene, Role::Target, entry, &mut self.route, budget)?;
            self.route.reverse();
            if self.trace(scene, entry, total - self.target.moves(entry), budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A random square of the target's rim that gives the bound too.
    fn tied_entry(
        &mut self,
        scene: &Scene,
        total: i64,
        budget: &mut Budget,
    ) -> Result<Option<Vector>> {
        let (rim, dice) = (&self.chain[self.count - 1].rim, &mut self.route.dice);
        let exits = &self.target.rim.all;
        budget.spend(exits.len() as u64)?;
        let (before, after) = exits.split_at(dice.below(exits.len()));
        for exit in after.iter().chain(before).filter(|exit| exit.through <= total).take(16) {
            if rim.source(scene, exit.at, total - exit.moves, dice, budget)?.is_some() {
                return Ok(Some(exit.at));
            }
        }
        Ok(None)
    }

    /// Continues the route back through the chain, from a square that is `moves` from the start.
    fn trace(
        &mut self,
        scene: &Scene,
        mut at: Vector,
        mut moves: i64,
        budget: &mut Budget,
    ) -> Result<bool> {
        let route = &mut self.route;
        // One failure wastes the whole chain, so a longer one tries harder at each gap.
        let tries = 2 + TRIES.min(self.count - 1) * 4;
        'chain: for window in self.chain[..self.count].iter().rev() {
            for _ in 0..tries {
                if let Some(exit) = window.rim.source(scene, at, moves, &mut route.dice, budget)?
                    && route.walk(scene, at, exit, budget)?
                {
                    at = window.descend(scene, Role::Start, exit, route, budget)?;
                    moves = window.moves(at);
                    continue 'chain;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
