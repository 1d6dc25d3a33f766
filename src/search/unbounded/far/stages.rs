//! The rounds of a search: lower bounds from a chain of windows, and paths that meet them.

use super::query::{FarQuery, LOOKUP_COST, NEVER};
use super::rim::WindowRole;
use super::strip::Strip;
use super::window::{FloodQueue, FloodWindow, Parallelogram};
use super::witness::Witness;
use crate::error::Result;
use crate::model::vector::Vector;
use crate::search::unbounded::Attempt;
use crate::search::unbounded::rng::Rng;

/// Attempts at a witness before a bound is given up as too low. More waste time on a bound that is
/// too low; fewer pay for a larger round when it was right.
const TRIES: usize = 12;

/// Walks from end to end before any window is flooded. They settle a query that no wall lengthens.
const DIRECT_TRIES: usize = TRIES / 2;

/// Walks across each gap of the chain, and how many more each slab adds, up to `TRIES` slabs. One
/// failure wastes the whole chain, so a longer one tries harder at each gap.
const GAP_TRIES: usize = 2;
const GAP_TRIES_PER_SLAB: usize = 4;

/// The squares of the target's rim that one attempt tests for a tie. Each test scans another rim.
const MAX_TIE_TESTS: usize = 16;

/// Walls up to this many margins apart share a slab. Two would make their slabs touch; the third
/// joins those that would have little room between them.
const CLUSTER_MARGINS: i64 = 3;

/// A lower bound, and the square on the target's rim that gives it.
type RimBound = (i64, Vector);

#[derive(Default)]
pub(super) struct Stages {
    pub witness: Witness,
    /// The start's window and then the slabs. Only the first `count` belong to this round.
    chain: Vec<FloodWindow>,
    count: usize,
    target: FloodWindow,
    queue: FloodQueue,
    strip: Strip,
    /// The walls near the straight line.
    walls: Vec<Vector>,
}

impl Stages {
    /// The distance, if there is one. It leaves its path in `witness`.
    pub fn solve(&mut self, query: &FarQuery) -> Result<Option<u64>> {
        self.witness.rng = Rng::default();
        self.witness.clear();
        let direct = query.free_distance(query.from, query.to);
        if direct == NEVER {
            return Ok(None);
        }
        for _ in 0..DIRECT_TRIES {
            if self.witness.walk(query, query.to, query.from)? {
                return Ok(Some(direct as u64));
            }
        }
        // A window's size limit ends this long before a shift overflows.
        let mut round = 0;
        loop {
            match self.round(query, round)? {
                Attempt::Found(moves) => return Ok(Some(moves as u64)),
                Attempt::Impossible => return Ok(None),
                Attempt::Unknown if round == 0 && self.strip.separates(query)? => return Ok(None),
                Attempt::Unknown => round += 1,
            }
        }
    }

    /// Tries to settle the query with windows that are doubled `round` times.
    fn round(&mut self, query: &FarQuery, round: u32) -> Result<Attempt<i64>> {
        let FarQuery { from, to, reach, .. } = *query;
        // The first windows hold every square within two hops of an end, and a little more.
        let radius = (2 * reach + 2) << round;
        // Ends whose windows would share rows get one shape, which spans them both.
        let apart = to.0 - from.0 > 2 * radius;
        let shape =
            |end, other| Parallelogram::around(query, end, if apart { end } else { other }, radius);

        self.count = 0;
        self.queue.seeds.clear();
        self.queue.seeds.push((0, from));
        self.extend(query, shape(from, to), WindowRole::Start)?;
        let inside = self.chain[0].moves(to);
        let mut join = (inside, to);
        if self.chain[0].rim.least() < inside {
            self.queue.seeds.push((0, to));
            self.target.flood(query, shape(to, from), WindowRole::Target, &mut self.queue)?;
            join = self.join(query, inside)?;
        }
        if join.0 == inside {
            // No path that leaves the start's window is shorter than the best inside it.
            if inside == NEVER {
                return Ok(Attempt::Impossible);
            }
            self.witness.clear();
            self.chain[0].descend(query, WindowRole::Start, to, &mut self.witness)?;
            return Ok(Attempt::Found(inside));
        }
        if self.find_witness_path(query, join)? {
            return Ok(Attempt::Found(join.0));
        }
        if !apart {
            return Ok(Attempt::Unknown);
        }
        let bypass = self.lay_slabs(query, round, join.0)?;
        if self.count == 1 {
            return Ok(Attempt::Unknown);
        }
        let join = self.join(query, NEVER)?;
        Ok(match join.0 {
            moves if moves > bypass => Attempt::Unknown,
            NEVER => Attempt::Impossible,
            moves if self.find_witness_path(query, join)? => Attempt::Found(moves),
            _ => Attempt::Unknown,
        })
    }

    /// Floods the next window of the chain from the queue's seeds.
    fn extend(&mut self, query: &FarQuery, shape: Parallelogram, role: WindowRole) -> Result<()> {
        if self.count == self.chain.len() {
            self.chain.push(FloodWindow::default());
        }
        self.count += 1;
        self.chain[self.count - 1].flood(query, shape, role, &mut self.queue)
    }

    /// Adds a slab for each cluster of walls near the straight line, unless passing beside it may
    /// take only `known` moves. Returns a lower bound on the paths that pass beside any of them.
    fn lay_slabs(&mut self, query: &FarQuery, round: u32, known: i64) -> Result<i64> {
        // A slab reaches from `narrow / 2` to `wide` columns to each side of the line. The least is
        // the radius of the ends' windows, and the most grows fourfold with each round.
        let narrow = (4 * query.reach + 4) << round;
        let wide = narrow << round;
        // The rows before and after a cluster, in which a path can swerve: one more hop each round.
        let margin = query.reach * (2 + i64::from(round));
        let first = self.chain[0].shape.bottom() + 1;
        let last = self.target.shape.corner.0 - 1;
        if first > last {
            return Ok(NEVER);
        }
        // Two columns more make up for rounding the line.
        let line = [first, last].map(|row| (row, query.line_col(row)));
        let mut walls = std::mem::take(&mut self.walls);
        query.walls_near(line, (0, wide + 2), &mut walls)?;
        walls.sort_unstable();
        // `clusters` goes through the walls twice.
        query.budget.spend(2 * LOOKUP_COST * walls.len() as u64)?;
        let clusters = |half: i64| {
            let near = walls.iter().filter(move |w| (w.1 - query.line_col(w.0)).abs() <= half);
            let mut rows = near.map(|wall| wall.0).peekable();
            let spans = std::iter::from_fn(move || {
                let row = rows.next()?;
                let mut end = row;
                while let Some(next) = rows.next_if(|&next| next - end <= CLUSTER_MARGINS * margin)
                {
                    end = next;
                }
                Some(((row - margin).max(first), (end + margin).min(last)))
            });
            spans.filter(|(top, bottom)| bottom - top >= query.reach)
        };
        // Slabs that are few and thin may be wide, for about the area of the ends' windows.
        let rows: i64 = clusters(wide).map(|(top, bottom)| bottom - top + 1).sum();
        let half = (narrow * narrow / rows.max(1)).clamp(narrow / 2, wide);
        let mut bypass = NEVER;
        for (top, bottom) in clusters(half) {
            let shape = Parallelogram::slab(query, top, bottom, half);
            let mut beside = NEVER;
            for row in top..=bottom {
                // Two sides, and for each the way there and the way on.
                query.budget.spend(4 * LOOKUP_COST)?;
                for col in [shape.left(row) - 1, shape.left(row) + shape.cols] {
                    beside = beside.min(query.bound_through((row, col)));
                }
            }
            if beside > known {
                bypass = bypass.min(beside);
                self.seed(query, shape, bypass)?;
                self.extend(query, shape, WindowRole::Slab)?;
            }
        }
        self.walls = walls;
        Ok(bypass)
    }

    /// Seeds the first rows of a slab, but for squares whose paths all take over `most` moves.
    fn seed(&mut self, query: &FarQuery, shape: Parallelogram, most: i64) -> Result<()> {
        let rim = &self.chain[self.count - 1].rim;
        for row in shape.corner.0..shape.corner.0 + query.reach {
            query.budget.spend(2 * LOOKUP_COST * shape.cols as u64)?;
            for p in (0..shape.cols).map(|col| (row, shape.left(row) + col)) {
                let rest = query.free_distance(p, query.to);
                if rest < NEVER && query.is_open(p) {
                    let limit = if most == NEVER { NEVER } else { most + 1 - rest };
                    let moves = rim.bound(query, (p, rest), limit)?;
                    if moves < limit {
                        query.budget.keep(size_of::<(i64, Vector)>())?;
                        self.queue.seeds.push((moves, p));
                    }
                }
            }
        }
        Ok(())
    }

    /// The bound by way of the chain's last rim and the target's, or `limit` if that is less.
    fn join(&self, query: &FarQuery, limit: i64) -> Result<RimBound> {
        let rim = &self.chain[self.count - 1].rim;
        let floor = rim.least();
        let mut best = (limit, query.to);
        for exit in &self.target.rim.leading {
            if best.0 > floor && exit.through < best.0 {
                let before = best.0 - exit.moves;
                let moves = rim.bound(query, (exit.at, exit.moves), before)?;
                if moves < before {
                    best = (moves + exit.moves, exit.at);
                }
            }
        }
        Ok(best)
    }

    /// Looks for a path that meets the bound.
    fn find_witness_path(&mut self, query: &FarQuery, (total, best): RimBound) -> Result<bool> {
        for attempt in 0..TRIES {
            let entry = if attempt == 0 { None } else { self.tied_entry(query, total)? };
            let entry = entry.unwrap_or(best);
            self.witness.clear();
            self.target.descend(query, WindowRole::Target, entry, &mut self.witness)?;
            self.witness.reverse();
            if self.trace(query, entry, total - self.target.moves(entry))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A random square of the target's rim that gives the bound too.
    fn tied_entry(&mut self, query: &FarQuery, total: i64) -> Result<Option<Vector>> {
        let (rim, rng) = (&self.chain[self.count - 1].rim, &mut self.witness.rng);
        let exits = &self.target.rim.all;
        query.budget.spend(exits.len() as u64)?;
        let (before, after) = exits.split_at(rng.below(exits.len()));
        let candidates = after.iter().chain(before).filter(|exit| exit.through <= total);
        for exit in candidates.take(MAX_TIE_TESTS) {
            if rim.source(query, exit.at, total - exit.moves, rng)?.is_some() {
                return Ok(Some(exit.at));
            }
        }
        Ok(None)
    }

    /// Continues the witness back through the chain, from a square that is `moves` from the start.
    fn trace(&mut self, query: &FarQuery, mut at: Vector, mut moves: i64) -> Result<bool> {
        let witness = &mut self.witness;
        let tries = GAP_TRIES + GAP_TRIES_PER_SLAB * TRIES.min(self.count - 1);
        'chain: for window in self.chain[..self.count].iter().rev() {
            for _ in 0..tries {
                if let Some(exit) = window.rim.source(query, at, moves, &mut witness.rng)?
                    && witness.walk(query, at, exit)?
                {
                    at = window.descend(query, WindowRole::Start, exit, witness)?;
                    moves = window.moves(at);
                    continue 'chain;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
