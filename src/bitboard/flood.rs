//! Breadth-first search in which each level is one word: a flood fill.

use super::mover::Mover;
use super::word::Word;
use crate::model::board::Board;
use crate::model::piece::Piece;
use crate::model::tiling::set_bits;

/// The searches for one piece on one board. Their indices must be on the board.
#[derive(Clone)]
pub(super) struct Flood<W> {
    forward: Mover<W>,
    backward: Mover<W>,
    is_lame: bool,
}

impl<W: Word> Flood<W> {
    pub fn new(piece: &Piece, board: Board) -> Self {
        Self {
            forward: Mover::new(piece.moves(), board),
            backward: Mover::new(piece.reversed_moves(), board),
            is_lame: piece.moves().iter().any(|way| way.legs != [None; 2]),
        }
    }

    /// Grows the squares around both ends by a move at a time, until they meet or one is shut in.
    #[inline]
    pub fn distance(&self, from: usize, to: usize, occupied: W) -> Option<u32> {
        let (mut ahead, mut behind, mut moves) = (W::only(from), W::only(to), 0);
        let open = !occupied | ahead | behind;
        let apart = |a: W, b: W| a & b == W::EMPTY;
        loop {
            let next_ahead = ahead | self.forward.landings(ahead, open) & open;
            let next_behind = behind | self.backward.landings(behind, open) & open;
            if !apart(next_ahead, next_behind) {
                let more = u32::from(apart(ahead, behind)) + u32::from(apart(next_ahead, behind));
                return Some(moves + more);
            }
            if next_ahead == ahead || next_behind == behind {
                return None;
            }
            (ahead, behind, moves) = (next_ahead, next_behind, moves + 2);
        }
    }

    /// The squares whose [`Flood::distance`] is at most `moves`.
    #[inline]
    pub fn within(&self, from: usize, moves: u32, occupied: W) -> W {
        let reached = self.spread(from, moves, occupied);
        if !self.is_lame {
            return reached;
        }
        // A target counts as empty, so the way to an occupied one may use it as a leg.
        let doubtful: u128 = (self.spread(from, moves, W::EMPTY) & occupied & !reached).into();
        set_bits(doubtful as u64)
            .chain(set_bits((doubtful >> 64) as u64).map(|bit| bit + 64))
            .filter(|&to| self.distance(from, to, occupied).is_some_and(|least| least <= moves))
            .fold(reached, |all, to| all | W::only(to))
    }

    /// The squares that up to `moves` moves can end on.
    #[inline]
    fn spread(&self, from: usize, moves: u32, occupied: W) -> W {
        let mut reached = W::only(from);
        let open = !occupied | reached;
        for _ in 0..moves {
            let next = reached | self.forward.landings(reached & open, open);
            if next == reached {
                break;
            }
            reached = next;
        }
        reached
    }
}
