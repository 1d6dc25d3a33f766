//! Exact search with walls on infinite and huge boards, for every piece but riders.
//!
//! An answer is a proven lower bound that an exhibited path meets. Rounds grow until one does:
//!
//! 1. Flood a window around each end, with its real walls and edges. A path that leaves the first
//!    and enters the second is at least as long as the two floods joined by the empty-board
//!    distance between their rims. An empty rim means that an end is enclosed.
//! 2. Look for a path of that length: a random walk down the empty-board distance, which repeats
//!    its last hops as often as arithmetic shows that they miss every wall and edge.
//! 3. If none turns up, walls may block a narrow corridor. Lay a slab across it at each cluster.
//!    A path visits a slab's first rows a last time, and then either crosses the slab to its rim
//!    or strays out of its side. Floods, each seeded from the rim before, bound the first kind;
//!    the convex hull of the moves bounds the second. Then look for a path again.
//!
//! ```text
//!   +-----+          +---+        +---+         +-----+
//!   |  S  | - - - -  | # | - - -  |## | - - - - |  T  |
//!   +-----+          +---+        +---+         +-----+
//! ```

mod rim;
mod route;
mod scene;
mod stages;
mod strip;
#[cfg(test)]
mod tests;
mod window;

use self::scene::{Frame, Hop, NEVER, Scene};
use self::stages::Stages;
use crate::error::Result;
use crate::formula::periodic::Periodic;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;

/// The scratch of a search, and its last path.
#[derive(Default)]
pub(super) struct Far {
    frame: Frame,
    target: Vector,
    walls: Vec<Vector>,
    forward: Vec<Hop>,
    backward: Vec<Hop>,
    stages: Stages,
}

impl Far {
    /// Both ends must be on the board and open, and `periodic` must be the piece's.
    pub fn distance(
        &mut self,
        piece: &Piece,
        periodic: &Periodic,
        map: &Map,
        from: Square,
        to: Square,
        budget: &mut Budget,
    ) -> Result<Option<u64>> {
        let frame = Frame::new(from, to);
        let turn = |square: Square| frame.turned((square.row, square.col));
        (self.frame, self.target) = (frame, turn(to));
        budget.spend(8 * map.wall_count() as u64)?;
        self.walls.clear();
        map.for_each_wall(|wall| self.walls.push(turn(wall)));
        self.walls.sort_unstable();
        frame.hops(piece.moves(), &mut self.forward);
        frame.hops(piece.reversed_moves(), &mut self.backward);
        let (first, last) = frame.corners(map);
        let scene = Scene {
            frame,
            periodic,
            map,
            walls: &self.walls,
            forward: &self.forward,
            backward: &self.backward,
            reach: piece.reach() as i64,
            first,
            last,
            from: turn(from),
            to: turn(to),
        };
        let moves = self.stages.solve(&scene, budget)?;
        Ok((moves < NEVER).then_some(moves as u64))
    }

    /// Appends the path of the last answer, which must have been a distance, with both its ends.
    pub fn write_path(&self, out: &mut Vec<Square>) {
        let (mark, mut at) = (out.len(), self.target);
        out.push(self.frame.real(at).into());
        self.stages.route.for_each_step(|step| {
            at = plus(at, step, 1);
            out.push(self.frame.real(at).into());
        });
        out[mark..].reverse();
    }
}
