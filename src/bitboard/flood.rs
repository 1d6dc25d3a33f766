//! Breadth-first search in which each level is one word: a flood fill.

use super::Mover;
use super::lines::{Leaps, ShortRides};
use super::mover::AllMoves;
use super::numbering::Numbering;
use super::word::Word;
use crate::model::board::Board;
use crate::model::piece::Piece;
use crate::model::tiling::set_bits;

/// The searches for one piece on one board. Their indices must be on the board.
///
/// Each pair of movers holds the piece's moves, and then the same moves backward.
#[derive(Clone)]
pub(super) struct Flood<W> {
    movers: [AllMoves<W>; 2],
    shortcut: Shortcut<W>,
    is_lame: bool,
    /// By index.
    unblocked: Vec<Unblocked<W>>,
}

/// Movers with no loop over kinds of move, for a piece that has only one kind.
#[derive(Clone)]
enum Shortcut<W> {
    Leaps([Leaps<W>; 2]),
    Rides([ShortRides<W>; 2]),
    None,
}

/// What holds for one square of the empty board.
#[derive(Clone, Copy)]
struct Unblocked<W> {
    /// The squares one move after it, and one move before it.
    after: W,
    before: W,
    reachable: W,
}

impl<W: Word> Flood<W> {
    pub fn new(piece: &Piece, board: Board) -> Self {
        let numbering = Numbering::new(board);
        let forward = AllMoves::new(piece.moves(), numbering);
        let backward = AllMoves::new(piece.reversed_moves(), numbering);
        let leaps = forward.only_leaps().zip(backward.only_leaps());
        let rides = forward.only_rides().zip(backward.only_rides());
        let shortcut = match (leaps, rides) {
            (Some(both), _) => Shortcut::Leaps(both.into()),
            (_, Some(both)) => Shortcut::Rides(both.into()),
            _ => Shortcut::None,
        };
        let unblocked = (0..numbering.squares()).map(|at| Unblocked {
            after: forward.landings(W::only(at), !W::EMPTY),
            before: backward.landings(W::only(at), !W::EMPTY),
            reachable: spread(&forward, at, u32::MAX, W::EMPTY),
        });
        let unblocked = unblocked.collect();
        let is_lame = piece.moves().iter().any(|way| way.legs != [None; 2]);
        Self { movers: [forward, backward], shortcut, is_lame, unblocked }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.unblocked) + self.movers.iter().map(AllMoves::heap_bytes).sum::<usize>()
    }

    /// The least number of moves, with both ends counted as empty.
    #[inline]
    pub fn distance(&self, from: usize, to: usize, occupied: W) -> Option<u32> {
        match &self.shortcut {
            Shortcut::Leaps(movers) => self.meet_vectorised(movers, from, to, occupied),
            Shortcut::Rides(movers) => self.meet_vectorised(movers, from, to, occupied),
            Shortcut::None => self.meet_vectorised(&self.movers, from, to, occupied),
        }
    }

    /// The squares whose [`Flood::distance`] is at most `moves`.
    #[inline]
    pub fn within(&self, from: usize, moves: u32, occupied: W) -> W {
        let forward = &self.movers[0];
        let reached = spread(forward, from, moves, occupied);
        if !self.is_lame {
            return reached;
        }
        // A target counts as empty, so the way to an occupied one may use it as a leg.
        let doubtful: u128 = (spread(forward, from, moves, W::EMPTY) & occupied & !reached).into();
        set_bits(doubtful as u64)
            .chain(set_bits((doubtful >> 64) as u64).map(|bit| bit + 64))
            .filter(|&to| self.distance(from, to, occupied).is_some_and(|least| least <= moves))
            .fold(reached, |all, to| all | W::only(to))
    }

    /// [`Flood::meet`], with AVX2 where the processor has it.
    #[inline]
    fn meet_vectorised<M: Mover<W>>(
        &self,
        movers: &[M; 2],
        from: usize,
        to: usize,
        occupied: W,
    ) -> Option<u32> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.meet_with_avx2(movers, from, to, occupied) };
        }
        self.meet(movers, from, to, occupied)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn meet_with_avx2<M: Mover<W>>(
        &self,
        movers: &[M; 2],
        from: usize,
        to: usize,
        occupied: W,
    ) -> Option<u32> {
        self.meet(movers, from, to, occupied)
    }

    /// Grows the squares around both ends by a move at a time, until they meet or one is shut in.
    #[inline(always)]
    fn meet<M: Mover<W>>(
        &self,
        [forward, backward]: &[M; 2],
        from: usize,
        to: usize,
        occupied: W,
    ) -> Option<u32> {
        let apart = |a: W, b: W| a & b == W::EMPTY;
        let (start, target) = (self.unblocked.get(from)?, self.unblocked.get(to)?);
        let (mut ahead, mut behind, mut moves) = (W::only(from), W::only(to), 0);
        if apart(start.reachable, behind) {
            return None;
        }
        let open = !occupied | ahead | behind;
        let (mut after, mut before) = if M::PASSES_BLOCKERS {
            (start.after, target.before)
        } else {
            (forward.landings(ahead, open), backward.landings(behind, open))
        };
        loop {
            let (next_ahead, next_behind) = (ahead | after & open, behind | before & open);
            let met = !apart(next_ahead, next_behind);
            // One branch for every way out, since it is the one that a processor cannot predict.
            if met | (next_ahead == ahead) | (next_behind == behind) {
                let more = u32::from(apart(ahead, behind)) + u32::from(apart(next_ahead, behind));
                return met.then_some(moves + more);
            }
            (ahead, behind, moves) = (next_ahead, next_behind, moves + 2);
            (after, before) = (forward.landings(ahead, open), backward.landings(behind, open));
        }
    }
}

/// The squares that up to `moves` moves can end on.
#[inline]
fn spread<W: Word>(mover: &AllMoves<W>, from: usize, moves: u32, occupied: W) -> W {
    let mut reached = W::only(from);
    let open = !occupied | reached;
    for _ in 0..moves {
        let next = reached | mover.landings(reached & open, open);
        if next == reached {
            break;
        }
        reached = next;
    }
    reached
}
