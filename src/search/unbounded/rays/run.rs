//! The squares that one move of a search reaches along a line.

use super::terrain::opposite;
use crate::model::moves::{Move, Offset, shifted};
use crate::model::square::Square;

/// A square, and the run that it was reached on.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub run: usize,
    pub square: Square,
}

/// Open squares in a line, all one move from `parent`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Square,
    pub step: Offset,
    pub len: i64,
    /// The moves from the centre.
    pub depth: usize,
    /// Whether the parent's own ray covers all that riding on from here would reach.
    pub forward_covered: bool,
    /// Whether the parent's rays cover all that riding back would reach.
    pub backward_covered: bool,
    pub parent: Spot,
}

impl Run {
    pub fn at(&self, steps: i64) -> Square {
        shifted(self.first, self.step, steps)
    }

    /// Whether a shortest path may go on from here with this move.
    pub fn allows(&self, m: Move) -> bool {
        !(self.forward_covered && m.step == self.step
            || self.backward_covered && m.step == opposite(self.step))
    }
}
