//! The moves that one end of a path may take, and the order to try them in.

use crate::format::baked::Ground;
use crate::labels::End;
use crate::model::moves::{Move, Offset, is_diagonal};

/// A move as a walk takes it. From the target, moves are taken back.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub taken: Move,
    /// The place of the piece's own step in [`Piece::steps`](crate::Piece::steps).
    pub step_number: usize,
}

/// One end's moves, the one to try first in front.
///
/// The last move taken comes first, which makes for few turns. But a diagonal step that weighs no
/// more than a straight one is longer on the ground, so it is taken only when no other move serves.
#[derive(Default)]
pub(super) struct Ways {
    list: Vec<Way>,
    /// Where those diagonal steps start in the list.
    first_reluctant: usize,
}

impl Ways {
    pub fn reset(&mut self, ground: &Ground, end: End) {
        let diagonals_are_cheap = ground.scale.diagonal <= ground.scale.straight;
        self.list.clear();
        self.first_reluctant = 0;
        for (step_number, own) in ground.piece.numbered_moves() {
            let way =
                Way { taken: if end == End::Source { own } else { own.reversed() }, step_number };
            if diagonals_are_cheap && is_diagonal(own.step) {
                self.list.push(way);
            } else {
                self.list.insert(self.first_reluctant, way);
                self.first_reluctant += 1;
            }
        }
    }

    /// What `attempt` gives for the first move that it accepts, which is then tried sooner.
    #[inline(always)]
    pub fn take<T>(&mut self, mut attempt: impl FnMut(&Way) -> Option<T>) -> Option<T> {
        for place in 0..self.list.len() {
            if let Some(found) = attempt(&self.list[place]) {
                let front = if place < self.first_reluctant { 0 } else { self.first_reluctant };
                (front..place).rev().for_each(|before| self.list.swap(before, before + 1));
                return Some(found);
            }
        }
        None
    }

    /// Whether it has diagonal steps to avoid, and other moves to avoid them with.
    pub fn avoids_diagonals(&self) -> bool {
        (1..self.list.len()).contains(&self.first_reluctant)
    }

    /// Puts a step behind the others of its kind.
    pub fn postpone(&mut self, step: Offset) {
        let (willing, reluctant) = self.list.split_at_mut(self.first_reluctant);
        for kind in [willing, reluctant] {
            if let Some(place) = kind.iter().position(|way| way.taken.step == step) {
                kind[place..].rotate_left(1);
            }
        }
    }

    pub fn along(&self, step: Offset) -> impl Iterator<Item = &Way> {
        self.list.iter().filter(move |way| way.taken.step == step)
    }
}
