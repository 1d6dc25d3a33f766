//! Search on a board that is small enough to hold as a grid.
//!
//! | Engine | Runs | Good at |
//! |---|---|---|
//! | `guided` | A* on a lower bound, for a limited time | long ways past few walls |
//! | `tiles` | BFS on 16×16 squares at once | dense walls, short ways and fields |
//! | `corridor` | the same BFS, only where a path of a guessed length could run | long ways past many walls |
//! | `crossing` | the lines through both ends | a rider's ways of one or two moves |
//! | `rides` | BFS by `fills`, on 4×16 squares at once | riders |
//!
//! `searcher` tries them in turn.

mod bfs;
mod bits;
mod corridor;
mod crossing;
mod fills;
mod guided;
mod levels;
mod rides;
pub(crate) mod searcher;
mod taps;
mod tiles;

use crate::model::moves::Move;
use crate::model::piece::Piece;

/// Which end a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Start = 0,
    Target = 1,
}

impl End {
    const BOTH: [Self; 2] = [Self::Start, Self::Target];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    fn ways(self, piece: &Piece) -> &[Move] {
        if self == Self::Start { piece.moves() } else { piece.reversed_moves() }
    }
}

/// The end that a two-ended BFS should grow next, given the size of each frontier.
fn cheaper_end(frontiers: [usize; 2]) -> End {
    End::BOTH[usize::from(frontiers[1] < frontiers[0])]
}
