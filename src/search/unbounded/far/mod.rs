//! Far search: bidirectional BFS near the walls, and the empty-board distance in between.
//!
//! It is a relaxation with a certificate. Leaving out the walls that lie outside a few windows
//! gives a lower bound, and a *witness*, a legal path of that length, proves it exact. It serves
//! every piece that has a formula, and wins where walls are few or clustered: its work follows the
//! walls that matter, and hardly the distance.
//!
//! ```text
//!    start's          slab         slab          target's
//!    window                                       window
//!   +-------+        +---+        +----+        +-------+
//!   | # S   | - - -  | # | - - -  | ## | - - -  |   T # |
//!   +-------+        +---+        +----+        +-------+
//!           ^ rim        ^ rim         ^ rim    ^ rim
//!
//!   boxes: BFS, with the real walls       - - - : the empty-board distance
//! ```
//!
//! A window's *rim* is the squares from which a move leaves it. Each round (`stages`) doubles the
//! windows, until a witness meets the bound:
//!
//! 1. Flood a window around each end, with its real walls and edges (`window`). A path that leaves
//!    the first and enters the second is at least as long as the two floods joined by the
//!    empty-board distance between their rims (`rim`). An empty rim means that an end is enclosed.
//! 2. Look for a witness (`witness`): a random walk down the empty-board distance, which repeats
//!    its last hops as often as arithmetic shows that they miss every wall and edge.
//! 3. If none turns up, walls may block a narrow corridor. Lay a *slab*, a window across the
//!    straight line, at each cluster. A path visits a slab's first rows a last time, and then
//!    either crosses the slab to its rim or strays out of its side. Floods, each seeded from the
//!    rim before, bound the first kind; the convex hull of the moves bounds the second. Then look
//!    for a witness again.

mod query;
mod rim;
mod stages;
mod strip;
#[cfg(test)]
mod tests;
mod window;
mod witness;

use self::query::{FarQuery, Hop, Orientation};
use self::stages::Stages;
use super::nearby::Nearby;
use crate::board::formula::periodic::Periodic;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::{Vector, plus};
use crate::search::budget::Budget;

/// The scratch of a search, and its last path.
#[derive(Default)]
pub(super) struct Far {
    orientation: Orientation,
    target: Vector,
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
        [from, to]: [Square; 2],
        budget: &Budget,
    ) -> Result<Option<u64>> {
        let orientation = Orientation::new(from, to);
        let turn = |square: Square| orientation.turned((square.row, square.col));
        (self.orientation, self.target) = (orientation, turn(to));
        orientation.hops(piece.moves(), &mut self.forward);
        orientation.hops(piece.reversed_moves(), &mut self.backward);
        let (first, last) = orientation.corners(map);
        let query = FarQuery {
            orientation,
            periodic,
            map,
            budget,
            nearby: Nearby::new(map, budget)?,
            forward: &self.forward,
            backward: &self.backward,
            reach: piece.reach() as i64,
            first,
            last,
            from: turn(from),
            to: turn(to),
        };
        self.stages.solve(&query)
    }

    /// Appends the path of the last answer, which must have been a distance, with both its ends.
    pub fn write_path(&self, out: &mut Vec<Square>) {
        let (mark, mut at) = (out.len(), self.target);
        out.push(self.orientation.real(at).into());
        self.stages.witness.for_each_step(|step| {
            at = plus(at, step, 1);
            out.push(self.orientation.real(at).into());
        });
        out[mark..].reverse();
    }
}
