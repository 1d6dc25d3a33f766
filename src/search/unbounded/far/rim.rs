//! The squares from which a move leaves a window, and the empty-board bound from them.
//!
//! The bound at a square is a minimum over the rim. A linear potential ([`Gain`]) spares most of
//! that scan: exits are sorted by their *slack*, the moves that they have wasted against the
//! potential, and no path gets slack back. So a scan ends at the first exit that has too much.

use super::query::{FarQuery, LOOKUP_COST, NEVER};
use crate::error::Result;
use crate::model::vector::{Vector, plus};
use crate::search::unbounded::rng::Rng;

/// Which window a rim belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WindowRole {
    Start,
    /// Flooded against the moves.
    Target,
    /// Only its last rows count as its rim.
    Slab,
}

/// A square of a rim, and the moves between it and the end that the flood came from.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub at: Vector,
    pub moves: i64,
    /// `moves` plus the empty-board distance to the other end.
    pub through: i64,
    /// `moves` less the progress made, in the unit of [`Gain`].
    slack: i128,
}

/// A linear function that no move raises by more than `unit`, and that the best moves from the
/// start toward the target raise by just that.
#[derive(Clone, Copy, Default)]
struct Gain {
    weights: Vector,
    unit: i64,
}

impl Gain {
    fn new(query: &FarQuery) -> Self {
        let whole = query.orientation.real(plus(query.to, query.from, -1));
        query.periodic.reduce(whole).map_or(Self { weights: (0, 0), unit: 1 }, |reduced| {
            let (rows, cols) = plus(reduced.cone.w, reduced.cone.v, -1);
            Self { weights: query.orientation.turned((cols, -rows)), unit: reduced.cone.area }
        })
    }

    fn slack(self, p: Vector, moves: i64) -> i128 {
        i128::from(moves) * i128::from(self.unit)
            - i128::from(self.weights.0 * p.0 + self.weights.1 * p.1)
    }
}

#[derive(Default)]
pub(super) struct Rim {
    gain: Gain,
    /// By slack.
    pub all: Vec<Exit>,
    /// Those that no other exit leads to, by slack. The rest cannot lower a bound.
    pub leading: Vec<Exit>,
}

impl Rim {
    pub fn reset(&mut self, query: &FarQuery) {
        self.gain = Gain::new(query);
        self.all.clear();
        self.leading.clear();
    }

    pub fn push(&mut self, query: &FarQuery, role: WindowRole, at: Vector, moves: i64) {
        let (rest, sign) = match role {
            WindowRole::Target => (query.free_distance(query.from, at), -1),
            _ => (query.free_distance(at, query.to), 1),
        };
        if rest < NEVER {
            let slack = self.gain.slack(plus((0, 0), at, sign), moves);
            self.all.push(Exit { at, moves, through: moves + rest, slack });
        }
    }

    /// Sorts the exits, and picks the leading ones. `parents` lists a square's predecessors in the
    /// flood.
    pub fn finish<I: Iterator<Item = Vector>>(&mut self, parents: impl Fn(Vector, i64) -> I) {
        self.all.sort_unstable_by_key(|exit| exit.at);
        let is_exit = |p| self.all.binary_search_by_key(&p, |exit| exit.at).is_ok();
        let leads = |exit: &&Exit| !parents(exit.at, exit.moves).any(is_exit);
        self.leading.extend(self.all.iter().filter(leads));
        for exits in [&mut self.all, &mut self.leading] {
            exits.sort_unstable_by_key(|exit| (exit.slack, exit.through, exit.at));
        }
    }

    /// A lower bound on whole paths by way of this rim.
    pub fn least(&self) -> i64 {
        self.leading.iter().map(|exit| exit.through).min().unwrap_or(NEVER)
    }

    /// The fewest moves to `p` by way of the rim and then the empty board, or `limit` if that is
    /// less. `rest` is at least the empty-board distance from `p` to the target.
    pub fn bound(&self, query: &FarQuery, (p, rest): (Vector, i64), limit: i64) -> Result<i64> {
        let floor = query.free_distance(query.from, p);
        let (mut best, mut work) = (limit, LOOKUP_COST);
        for exit in &self.leading {
            if best <= floor || exit.slack > self.gain.slack(p, best - 1) {
                break;
            }
            work += 1;
            if exit.through < best + rest {
                work += LOOKUP_COST;
                best = best.min(exit.moves + query.free_distance(exit.at, p));
            }
        }
        query.budget.spend(work).map(|()| best)
    }

    /// A random exit by way of which [`Rim::bound`] reaches `p` in just this many moves.
    pub fn source(
        &self,
        query: &FarQuery,
        p: Vector,
        moves: i64,
        rng: &mut Rng,
    ) -> Result<Option<Vector>> {
        let most = self.gain.slack(p, moves);
        let near = &self.all[..self.all.partition_point(|exit| exit.slack <= most)];
        let (before, after) = near.split_at(rng.below(near.len().max(1)));
        for exit in after.iter().chain(before) {
            query.budget.spend(LOOKUP_COST)?;
            if exit.moves + query.free_distance(exit.at, p) == moves {
                return Ok(Some(exit.at));
            }
        }
        Ok(None)
    }
}
