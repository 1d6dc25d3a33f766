//! One move of a piece from a whole set of squares at once.

use super::word::Word;
use crate::model::board::Board;
use crate::model::moves::{Move, Offset, shifted};
use crate::model::square::Square;

/// A piece's moves on one board.
#[derive(Clone)]
pub(super) struct Mover<W>(Vec<Stepwise<W>>);

#[derive(Clone)]
struct Stepwise<W> {
    starts: W,
    shift: i32,
    legs: [Option<i32>; 2],
    range: u32,
}

impl<W: Word> Mover<W> {
    pub fn new(moves: &[Move], board: Board) -> Self {
        let (rows, cols) = board.size().unwrap_or_default();
        let shift = |(down, right): Offset| right - down * cols as i32;
        let stepwise = |way: &Move| {
            let square = |at: u64| Square::new((rows - 1 - at / cols) as i64, (at % cols) as i64);
            let starts =
                (0..rows * cols).filter(|&at| board.contains(shifted(square(at), way.step, 1)));
            Stepwise {
                starts: starts.fold(W::EMPTY, |all, at| all | W::only(at as usize)),
                shift: shift(way.step),
                legs: way.legs.map(|leg| leg.map(shift)),
                range: way.range.min(rows.max(cols) as u32),
            }
        };
        Self(moves.iter().map(stepwise).collect())
    }

    #[inline]
    pub fn landings(&self, from: W, open: W) -> W {
        let mut all = W::EMPTY;
        for way in &self.0 {
            let mut at = way.legs.iter().flatten().fold(from, |at, leg| at & open.rotated(-leg));
            for _ in 0..way.range {
                at = (at & way.starts).rotated(way.shift);
                all = all | at;
                at = at & open;
            }
        }
        all
    }
}
