//! The squares from which a move leaves a window, and the empty-board bound from them.

use super::scene::{LOOKUP, NEVER, Scene};
use super::window::Role;
use crate::error::Result;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;
use crate::search::unbounded::dice::Dice;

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
    fn new(scene: &Scene) -> Self {
        let whole = scene.frame.real(plus(scene.to, scene.from, -1));
        scene.periodic.reduce(whole).map_or(Self { weights: (0, 0), unit: 1 }, |reduced| {
            let (rows, cols) = plus(reduced.cone.w, reduced.cone.v, -1);
            Self { weights: scene.frame.turned((cols, -rows)), unit: reduced.cone.area }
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
    pub fn clear(&mut self) {
        self.all.clear();
        self.leading.clear();
    }

    pub fn push(&mut self, scene: &Scene, role: Role, at: Vector, moves: i64) {
        if self.all.is_empty() {
            self.gain = Gain::new(scene);
        }
        let (rest, sign) = match role {
            Role::Target => (scene.free(scene.from, at), -1),
            _ => (scene.free(at, scene.to), 1),
        };
        if rest < NEVER {
            let slack = self.gain.slack(plus((0, 0), at, sign), moves);
            self.all.push(Exit { at, moves, through: moves + rest, slack });
        }
    }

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
    pub fn bound(
        &self,
        scene: &Scene,
        (p, rest): (Vector, i64),
        limit: i64,
        budget: &mut Budget,
    ) -> Result<i64> {
        let floor = scene.free(scene.from, p);
        let (mut best, mut work) = (limit, LOOKUP);
        for exit in &self.leading {
            if best <= floor || exit.slack > self.gain.slack(p, best - 1) {
                break;
            }
            work += 1;
            if exit.through < best + rest {
                work += LOOKUP;
                best = best.min(exit.moves + scene.free(exit.at, p));
            }
        }
        budget.spend(work).map(|()| best)
    }

    /// A random exit by way of which [`Rim::bound`] reaches `p` in just this many moves.
    pub fn source(
        &self,
        scene: &Scene,
        p: Vector,
        moves: i64,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Result<Option<Vector>> {
        let most = self.gain.slack(p, moves);
        let near = &self.all[..self.all.partition_point(|exit| exit.slack <= most)];
        let (before, after) = near.split_at(dice.below(near.len().max(1)));
        for exit in after.iter().chain(before) {
            budget.spend(LOOKUP)?;
            if exit.moves + scene.free(exit.at, p) == moves {
                return Ok(Some(exit.at));
            }
        }
        Ok(None)
    }
}
