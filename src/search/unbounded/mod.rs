//! Search on boards that are too large to hold as a grid: infinite ones, and huge ones.
//!
//! [`Unbounded`] is the one way in. The piece alone decides which of three engines runs:
//!
//! | Piece | Engine | Work grows with |
//! |---|---|---|
//! | has a formula for the empty board | [`far`] | the walls near the way, and the detours that they force |
//! | a rider | [`rays`] | the walls near the way, and the number of moves |
//! | any other leaper | [`sparse`] | the square of the distance |
//!
//! Each gives an exact answer, or refuses once it has spent its [`Budget`]. So their tuning
//! numbers decide how soon an answer comes and which shortest path is found, but never a distance.
//! Those named `_COST` are in steps of that limit.

mod far;
mod nearby;
mod rays;
mod rng;
mod sparse;

use self::far::Far;
use self::rays::Rays;
use self::sparse::Sparse;
use super::budget::Budget;
use crate::board::formula::periodic::Periodic;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::moves::{Move, UNLIMITED};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::extent;

/// What one attempt at a question shows.
enum Attempt<T> {
    Found(T),
    /// It is proved that there is no path of the kind asked for.
    Impossible,
    Unknown,
}

#[derive(Default)]
enum UnboundedEngine {
    #[default]
    Far,
    Rays,
    Sparse,
}

/// The scratch of the three engines, kept from one query to the next.
#[derive(Default)]
pub(crate) struct Unbounded {
    far: Far,
    rays: Rays,
    sparse: Sparse,
    last_used: UnboundedEngine,
}

impl Unbounded {
    /// The distance between two different open squares, or `None` if no path joins them.
    /// `periodic` is the piece's formula for the empty infinite board, if it has one.
    pub fn distance(
        &mut self,
        piece: &Piece,
        periodic: Option<&Periodic>,
        map: &Map,
        ends: [Square; 2],
        budget: Budget,
    ) -> Result<Option<u64>> {
        let least = || least_moves(piece, map, ends);
        if let Some(periodic) = periodic {
            self.last_used = UnboundedEngine::Far;
            self.far.distance(piece, periodic, map, ends, &budget)
        } else if piece.is_rider() {
            self.last_used = UnboundedEngine::Rays;
            let budget = budget.for_slow_steps().with_least_levels(least());
            self.rays.distance(piece, map, ends, &budget)
        } else {
            self.last_used = UnboundedEngine::Sparse;
            let budget = budget.with_least_levels(least());
            self.sparse.distance(piece, map, ends, &budget)
        }
    }

    /// Appends the path of the last answer, which must have been a distance, with both its ends.
    pub fn write_path(&mut self, path: &mut Vec<Square>) {
        match self.last_used {
            UnboundedEngine::Far => self.far.write_path(path),
            UnboundedEngine::Rays => self.rays.write_path(path),
            UnboundedEngine::Sparse => self.sparse.write_path(path),
        }
    }
}

/// A lower bound on the distance, from the longest move that the board has room for.
fn least_moves(piece: &Piece, map: &Map, [from, to]: [Square; 2]) -> u64 {
    let (rows, cols) = map.board().size().unwrap_or((u64::MAX, u64::MAX));
    let length = |m: &Move| {
        let [down, across] = [m.step.0, m.step.1].map(|step| u64::from(step.unsigned_abs()));
        let range = (m.range != UNLIMITED).then_some(m.range.into());
        let most = [range, (rows - 1).checked_div(down), (cols - 1).checked_div(across)];
        most.into_iter().flatten().min().unwrap_or(0).saturating_mul(down.max(across))
    };
    let longest = piece.moves().iter().map(length).max().unwrap_or(0);
    extent((to.row - from.row, to.col - from.col)) as u64 / longest.max(1)
}
