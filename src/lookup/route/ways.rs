//! The moves that one end of a path may take, what they weigh, and the order to try them in.

use crate::format::baked::BakedLayout;
use crate::format::weighted::Form;
use crate::lookup::labels::End;
use crate::model::costs::terrain::{CLOSED, Terrain};
use crate::model::moves::{Move, Offset};
use crate::model::square::Square;

/// A move as a walk takes it. From the target, moves are taken back.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub taken: Move,
    /// The place of the piece's own step in [`Piece::steps`](crate::Piece::steps).
    step_number: usize,
    /// The weight of one unit of terrain.
    factor: u64,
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
    pub fn reset(&mut self, layout: &BakedLayout, end: End) {
        let scale = layout.costs.as_ref().map(|&(_, scale)| scale);
        let diagonals_are_cheap = scale.is_none_or(|scale| scale.diagonal <= scale.straight);
        self.list.clear();
        self.first_reluctant = 0;
        let by_step = layout.piece.moves().chunk_by(|a, b| a.step == b.step);
        for (step_number, alike) in by_step.enumerate() {
            for &own in alike {
                let taken = if end == End::Source { own } else { own.reversed() };
                let factor = scale.map_or(1, |scale| scale.factor(own.step));
                let way = Way { taken, step_number, factor };
                if diagonals_are_cheap && own.step.0.abs() == 1 && own.step.1.abs() == 1 {
                    self.list.push(way);
                } else {
                    self.list.insert(self.first_reluctant, way);
                    self.first_reluctant += 1;
                }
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

/// What moves weigh in a file's labels.
#[derive(Clone, Copy)]
pub(super) struct LabelWeights<'a> {
    terrain: Option<&'a Terrain>,
    is_round_trip: bool,
    cols: usize,
}

impl<'a> LabelWeights<'a> {
    pub fn of(layout: &'a BakedLayout) -> Self {
        Self {
            terrain: layout.costs.as_ref().and_then(|(costs, _)| costs.terrain.as_deref()),
            is_round_trip: layout.weighting.unwrap_or_default().form == Form::RoundTrip,
            cols: layout.sizes.cols as usize,
        }
    }

    /// The weight of a walk's move between squares of the board, unless the costs forbid it.
    #[inline(always)]
    pub fn weight(self, end: End, way: &Way, at: Square, next: Square) -> Option<u64> {
        let Some(terrain) = self.terrain else { return Some(way.factor) };
        let place = |Square { row, col }| row as usize * self.cols + col as usize;
        let (from, to) = if end == End::Source { (at, next) } else { (next, at) };
        let there = terrain.of_move(place(from), way.step_number, place(to));
        let back = if self.is_round_trip { terrain.units[place(from)] } else { 0 };
        way.factor.checked_mul(u64::from(there) + u64::from(back)).filter(|_| there != CLOSED)
    }
}
