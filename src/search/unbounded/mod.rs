//! Search on boards that are too large to hold as a grid: infinite ones, and huge ones.
//!
//! [`Unbounded`] is the one way in. The piece alone decides which of three engines runs:
//!
//! | Piece | Engine | Work grows with |
//! |---|---|---|
//! | has a formula for the empty board | [`far`] | the walls, and the detours that they force |
//! | a rider | [`rays`] | the walls, and the number of moves |
//! | any other leaper | [`sparse`] | the square of the distance |
//!
//! Each gives an exact answer, or refuses once it has spent the work limit. So their tuning
//! numbers decide how soon an answer comes and which shortest path is found, but never a distance.
//! Those named `_COST` are in steps of that limit.

mod far;
mod rays;
mod rng;
mod sparse;

use self::far::Far;
use self::rays::Rays;
use self::sparse::Sparse;
use super::budget::Budget;
use crate::error::Result;
use crate::formula::periodic::Periodic;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;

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
        work_limit: u64,
    ) -> Result<Option<u64>> {
        if let Some(periodic) = periodic {
            self.last_used = UnboundedEngine::Far;
            self.far.distance(piece, periodic, map, ends, &Budget::new(work_limit))
        } else if piece.is_rider() {
            self.last_used = UnboundedEngine::Rays;
            self.rays.distance(piece, map, ends, &Budget::for_slow_steps(work_limit))
        } else {
            self.last_used = UnboundedEngine::Sparse;
            self.sparse.distance(piece, map, ends, &Budget::new(work_limit))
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
