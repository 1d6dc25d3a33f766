//! Keeping a BFS to the squares that a path of a guessed length could use.
//!
//! No move gains more than one on the linear function that is 1 at both corners of a cone of the
//! moves' hull. So that function of the way still to go is a lower bound, and of the ring that a
//! BFS grows only the arc that faces the other end passes the test. This is A*'s pruning
//! with a fixed bound, applied to whole tiles. It wins on long ways past too many walls for a dive.
//!
//! ```text
//!        . . x x
//!      .         x        The ring around the start S grows only at x.
//!     .     S     x   T   From its other squares, T is more moves away than the guess leaves.
//!      .         x
//!        . . x x
//! ```

use super::End;
use crate::board::formula::cone::Cone;
use crate::model::square::Square;
use crate::model::tiling::TILE;
use crate::model::vector::Vector;

#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    /// Every path of at most this many moves lies inside.
    pub moves: u32,
    /// The function's gain a row and a column, times `scale`.
    slope: Vector,
    scale: i64,
    ends: [Square; 2],
}

impl Corridor {
    pub fn new(Cone { v, w, area }: Cone, ends: [Square; 2], moves: u32) -> Self {
        Self { moves, slope: (w.1 - v.1, v.0 - w.0), scale: area, ends }
    }

    /// Whether the tile with this top left square matters, if an end reaches it at this level.
    #[inline(always)]
    pub fn admits(&self, end: End, level: u32) -> impl Fn(Square) -> bool + use<> {
        let sign = if end == End::Start { 1 } else { -1 };
        let (rows, cols) = (self.slope.0 * sign, self.slope.1 * sign);
        let gain = move |square: Square| rows * square.row + cols * square.col;
        let within_tile = (rows.max(0) + cols.max(0)) * (TILE as i64 - 1);
        let left = (i64::from(self.moves) - i64::from(level)) * self.scale;
        let least = gain(self.ends[end.other() as usize]) - left - within_tile;
        move |corner| gain(corner) >= least
    }
}
