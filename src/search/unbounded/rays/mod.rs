//! Ray search: bidirectional BFS over line segments, as in the line-search routing of Mikami and
//! Tabuchi, here for any rider.
//!
//! It wins where paths have few moves, however long they are. A *run* is the squares that one move
//! can land on, so a ray of any length is one item. A *ball* is the runs found from one end, level
//! by level, and its *rim* is the last level. If rims at depths `a` and `b` cross, the distance is
//! `a + b`; if one runs dry, there is no path. The rim with fewer squares grows next.
//!
//! ```text
//!        rims that cross              a gap of one move
//!
//!             |                      S-------o-----#
//!     S-------X-----#                        :
//!             |                              :
//!             T                         #----o---------T
//! ```
//!
//! Growing means moving on from every square of the rim, which an endless ray forbids. A rook or
//! bishop turns only on the few lines that matter (`turns`), so its rims can always grow. For other
//! pieces the gap between the rims is bridged instead, and [`Strategy::choose`] says when:
//!
//! ```text
//!   cost of growing:  0 ------ CHEAP_GROWTH ------ HOPELESS_GROWTH ------>
//!                        Grow         BridgeThenGrow       GrowShortRuns
//! ```
//!
//! A gap of one move is decided exactly (`join`). Wider gaps are tried in turn (`bridge`). A flood
//! of whole lanes (`flood`) tells when a large enclosure parts the ends. So every answer is a
//! proven lower bound that a path meets, and all else is refused. A map with many walls is first
//! searched without those that are far from the way (`relax`).

mod ball;
mod bridge;
mod flood;
mod join;
mod relax;
mod run;
mod terrain;
#[cfg(test)]
mod tests;
mod turns;

use self::ball::{Ball, MAX_GROWTH};
use self::bridge::Bridge;
use self::flood::LaneFlood;
use self::join::Link;
use self::relax::Relaxation;
use self::terrain::{ENDLESS, Terrain, WallIndex};
use self::turns::Turns;
use super::Attempt;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::bounds;
use crate::search::budget::{Budget, DEFAULT_WORK_LIMIT};

/// Growth that costs fewer steps than this is not worth avoiding.
const CHEAP_GROWTH: u64 = 2_000;

/// Growth that costs more steps than this is out of reach. It is the default limit and not the
/// query's, so that the limit does not change which path is found.
const HOPELESS_GROWTH: u64 = DEFAULT_WORK_LIMIT;

/// The steps of bridging that come before a flood: on open ground they are plenty.
const FIRST_TRY: u64 = 50_000;

/// An attempt to bridge may take the cost of growing divided by this, so that the two attempts of a
/// level add at most about half to it when they fail.
const BRIDGE_SHARE: u64 = 4;

/// What to do about rims that do not cross.
enum Strategy {
    /// Add a level to the cheaper ball.
    Grow,
    /// Try to bridge the gap for a share of what growing costs, and grow if that fails.
    BridgeThenGrow,
    /// The rims are too large to grow or to pair up. Grow their short runs, and pair the long ones.
    GrowShortRuns,
}

impl Strategy {
    fn choose(balls: &[Ball; 2], growth_cost: u64) -> Self {
        let pairing_cost = join::one_move_cost(balls);
        if growth_cost > HOPELESS_GROWTH && pairing_cost > FIRST_TRY && join::are_far_apart(balls) {
            Self::GrowShortRuns
        } else if growth_cost > CHEAP_GROWTH.max(pairing_cost) {
            Self::BridgeThenGrow
        } else {
            Self::Grow
        }
    }
}

/// Reusable scratch for the search.
#[derive(Default)]
pub(super) struct Rays {
    walls: WallIndex,
    turns: Turns,
    /// Around the start, and around the target.
    balls: [Ball; 2],
    flood: LaneFlood,
    relaxation: Relaxation,
    /// Where the last path passes from one ball to the other.
    link: Option<Link>,
}

impl Rays {
    /// The search itself, which begins by sorting every wall of the map.
    fn among_all_walls(
        &mut self,
        piece: &Piece,
        map: &Map,
        [from, to]: [Square; 2],
        budget: &Budget,
    ) -> Result<Option<u64>> {
        self.link = None;
        if !bounds::steps_can_span(piece.moves(), from, to) {
            return Ok(None);
        }
        self.walls.rebuild(piece.moves(), map, budget)?;
        self.turns.rebuild(piece.moves(), map, [from, to]);
        self.balls[0].reset(piece.moves(), from);
        self.balls[1].reset(piece.reversed_moves(), to);
        self.link = self.search(map, [from, to], budget)?;
        Ok(self.link.map(|link| {
            let moves = |side: usize| self.balls[side].trail(link[side]).count() as u64 - 1;
            moves(0) + moves(1) + u64::from(link[0].square != link[1].square)
        }))
    }

    /// Appends the path of the last answer, with both ends.
    pub fn write_path(&self, out: &mut Vec<Square>) {
        let Some([near, far]) = self.link else { return };
        let start = out.len();
        out.extend(self.balls[0].trail(near));
        out[start..].reverse();
        out.extend(self.balls[1].trail(far).skip(usize::from(near.square == far.square)));
    }

    /// Where a shortest path passes from one ball to the other, if there is a path.
    fn search(&mut self, map: &Map, ends: [Square; 2], budget: &Budget) -> Result<Option<Link>> {
        let Self { walls, turns, balls, flood, .. } = self;
        let terrain = Terrain { map, walls, budget };
        let mut flooded = false;
        loop {
            if let Some(link) = join::crossing(balls, terrain)? {
                return Ok(Some(link));
            }
            let costs = balls.each_ref().map(|ball| ball.growth_cost(turns, ENDLESS));
            let side = usize::from(costs[1] < costs[0]);
            let cost = costs[side];
            if cost == 0 {
                return Ok(None);
            }
            let rims = balls.each_ref().map(Ball::rim);
            match Strategy::choose(balls, cost) {
                Strategy::Grow => {}
                Strategy::GrowShortRuns => {
                    if flood.separates(balls, terrain, ends)? {
                        return Ok(None);
                    }
                    return Bridge::new(balls, terrain).grow_short_runs(turns).map(Some);
                }
                Strategy::BridgeThenGrow => match join::one_move(balls, rims, terrain, u64::MAX)? {
                    Attempt::Found(link) => return Ok(Some(link)),
                    // While one move may do, a path across a wider gap would prove nothing.
                    Attempt::Unknown => {}
                    Attempt::Impossible => {
                        let mut bridge = Bridge::new(balls, terrain);
                        if let Some(link) = bridge.cross(FIRST_TRY.min(cost / BRIDGE_SHARE))? {
                            return Ok(Some(link));
                        }
                        if !flooded && cost > FIRST_TRY {
                            flooded = true;
                            if flood.separates(bridge.balls, terrain, ends)? {
                                return Ok(None);
                            }
                        }
                        if cost > HOPELESS_GROWTH && join::are_far_apart(bridge.balls) {
                            return bridge.grow_short_runs(turns).map(Some);
                        }
                        if let Some(link) = bridge.cross(cost.min(MAX_GROWTH) / BRIDGE_SHARE)? {
                            return Ok(Some(link));
                        }
                    }
                },
            }
            balls[side].grow(terrain, turns, ENDLESS)?;
        }
    }
}
