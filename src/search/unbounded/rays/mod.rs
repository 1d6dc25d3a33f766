//! Search for riders on boards too large for a grid.
//!
//! A ball grows from each end, a move at a time, and holds its rim as runs of squares, so that a
//! ray of any length is one item. If rims at depths `a` and `b` cross, the distance is `a + b`; if
//! one runs dry, there is no path. The rim with fewer squares grows next. A rook or bishop turns
//! only on the few lines that matter (`turns`), so its rims can always grow.
//!
//! When growing is dear, the gap between the rims is bridged instead. A gap of one move is decided
//! exactly (`join`). Wider gaps are tried in turn (`bridge`): a pair of runs is ruled out as if no
//! wall stood between them (`bounds`), or else a short run is followed square by square, and two
//! long ones are sampled. The first gap that is not ruled out is the answer once a path crosses it.
//! If the rims are too large for that, only their short runs grow on.
//! A flood of whole lanes (`flood`) tells when a large enclosure parts the ends. So every answer
//! is a proven lower bound that a path meets, and all else is refused.

mod ball;
mod bridge;
mod flood;
mod join;
mod terrain;
#[cfg(test)]
mod tests;
mod turns;

use self::ball::Ball;
use self::bridge::Bridge;
use self::flood::Flood;
use self::join::{Link, Verdict};
use self::terrain::{ENDLESS, Terrain, WallIndex};
use self::turns::Turns;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::bounds;
use crate::search::budget::{Budget, DEFAULT_WORK_LIMIT};

/// Growth that costs fewer steps than this is not worth avoiding.
const CHEAP: u64 = 2_000;

/// The steps of bridging that come before a flood: on open ground they are plenty.
const FIRST_TRY: u64 = 50_000;

/// Growth that costs more steps than this is out of reach.
const HOPELESS: u64 = DEFAULT_WORK_LIMIT;

/// Reusable scratch for the search.
#[derive(Default)]
pub(super) struct Rays {
    walls: WallIndex,
    turns: Turns,
    /// Around the start, and around the target.
    balls: [Ball; 2],
    flood: Flood,
    link: Option<Link>,
}

impl Rays {
    /// Both ends must be open squares of the board.
    pub fn distance(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: Square,
        to: Square,
        budget: &mut Budget,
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

    fn search(
        &mut self,
        map: &Map,
        ends: [Square; 2],
        budget: &mut Budget,
    ) -> Result<Option<Link>> {
        let Self { walls, turns, balls, flood, .. } = self;
        let terrain = Terrain { map, walls };
        let mut flooded = false;
        loop {
            if let Some(link) = join::crossing(balls, map.board(), budget)? {
                return Ok(Some(link));
            }
            let costs = balls.each_ref().map(|ball| ball.growth_cost(turns, ENDLESS));
            let side = usize::from(costs[1] < costs[0]);
            let cost = costs[side];
            if cost == 0 {
                return Ok(None);
            }
            if cost > HOPELESS
                && join::one_move_cost(balls) > FIRST_TRY
                && join::are_far_apart(balls)
            {
                if flood.parts(balls, terrain, ends, budget)? {
                    return Ok(None);
                }
                return Bridge::new(balls, terrain).finish(turns, budget).map(Some);
            }
            if cost > CHEAP.max(join::one_move_cost(balls)) {
                match join::one_move(
                    balls,
                    balls.each_ref().map(Ball::rim),
                    terrain,
                    u64::MAX,
                    budget,
                )? {
                    Verdict::Found(link) => return Ok(Some(link)),
                    Verdict::Unknown => {}
                    Verdict::Impossible => {
                        let mut bridge = Bridge::new(balls, terrain);
                        if let Some(link) = bridge.cross(FIRST_TRY.min(cost / 4), budget)? {
                            return Ok(Some(link));
                        }
                        if !flooded && cost > FIRST_TRY {
                            flooded = true;
                            if flood.parts(bridge.balls(), terrain, ends, budget)? {
                                return Ok(None);
                            }
                        }
                        if cost > HOPELESS && join::are_far_apart(bridge.balls()) {
                            return bridge.finish(turns, budget).map(Some);
                        }
                        if let Some(link) = bridge.cross(cost / 4, budget)? {
                            return Ok(Some(link));
                        }
                    }
                }
            }
            balls[side].grow(terrain, turns, ENDLESS, budget)?;
        }
    }
}
