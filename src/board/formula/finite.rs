//! Distances on large empty boards in O(1).
//!
//! Each formula answers only where it can prove the answer, and leaves the rest to a search.

use super::Verdict;
use super::periodic::{Periodic, Reduced, STRAY};
use crate::board::generate::cost::Cost;
use crate::board::lookup::table::Table;
use crate::model::board::Board;
use crate::model::moves::{Move, Offset, UNLIMITED, all_directions};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::{Vector, extent, plus};

/// The most to spend on a piece's near field: about a tenth of a second.
const NEAR_FIELD_COST: Cost = Cost { work: 30_000_000, bytes: 32 << 20 };

/// Copies of each corner that stay beyond those that the infinite board needs, to be clear of the
/// displacements near the origin where the edges matter.
const SPARE_COPIES: i64 = 2;

/// A leaper on a board too large for a table.
///
/// The edges lengthen only short ways, and a small table knows those. A long way is a short one
/// plus copies of two moves that stay between its ends, so it is as long as on the infinite board.
pub(crate) struct NearField(Table);

impl NearField {
    /// The least side of a board that it serves: room for what remains of any displacement, and
    /// for a path to stray on both sides.
    pub fn limit(piece: &Piece, periodic: &Periodic) -> u64 {
        periodic.core_radius(SPARE_COPIES + 1) as u64 + 2 * STRAY as u64 * piece.reach()
    }

    pub fn new(piece: &Piece, periodic: &Periodic) -> Option<Self> {
        let limit = Self::limit(piece, periodic) as u32;
        Table::generated(piece, limit, false, NEAR_FIELD_COST).map(Self)
    }

    pub fn byte_len(&self) -> usize {
        self.0.layout.byte_len
    }

    /// The distance, given that it is `least` on the infinite board. `None` if it cannot be proved.
    pub fn distance(
        &self,
        periodic: &Periodic,
        size: (u64, u64),
        [from, to]: [Square; 2],
        least: u64,
    ) -> Option<u64> {
        let (apart, layout) = ((to.row - from.row, to.col - from.col), &self.0.layout);
        let limit = i64::from(layout.shape.limit);
        if extent(apart) < limit
            && let Some(moves) = self.0.distance_near_edges(size, from, to).map(u64::from)
        {
            // A path that the table does not know goes to both ends of a box as long as the limit.
            let unknown = ((2 * limit - extent(apart)) as u64).div_ceil(layout.piece.reach());
            if moves <= least.max(unknown) {
                return Some(moves);
            }
        }

        let Reduced { cone, copies, .. } = periodic.reduce(apart)?;
        let (i, j) = ((copies.0 - SPARE_COPIES).max(0), (copies.1 - SPARE_COPIES).max(0));
        let short_way =
            |rest: Vector| self.0.placement_free_distance((rest.0 as i32, rest.1 as i32));
        // Whether `i` copies of `v`, `j` of `w` and a short way make `least` moves on the board.
        let proves = |(i, j): Vector| {
            let rest = plus(plus(apart, cone.v, -i), cone.w, -j);
            let pairs = i.min(j);
            // Two moves that mirror each other stray by one move, for which one side has room.
            let (pair, mirrored) =
                (plus(cone.v, cone.w, 1), [(cone.v.0, -cone.v.1), (-cone.v.0, cone.v.1)]);
            let runs = if mirrored.contains(&cone.w) {
                [(pair, pairs), (cone.v, i - pairs), (cone.w, j - pairs)]
            } else {
                [(pair, 0), (cone.v, i), (cone.w, j)]
            };
            pairs >= 0
                && extent(rest) < limit
                && heads_like(rest, apart)
                && runs.iter().all(|&(step, times)| times == 0 || heads_like(step, apart))
                && short_way(rest).is_some_and(|moves| i64::from(moves) + i + j == least as i64)
        };
        [(i, j), (i - 1, j), (i, j - 1)].into_iter().any(proves).then_some(least)
    }
}

/// Whether `part` goes no way that `whole` does not.
fn heads_like(part: Vector, whole: Vector) -> bool {
    let agrees = |part: i64, whole: i64| part == 0 || part.signum() == whole.signum();
    agrees(part.0, whole.0) && agrees(part.1, whole.1)
}

/// A piece that rides like a rook or a bishop, and so needs at most two moves.
#[derive(Clone, Copy)]
pub(crate) struct RiderFormula {
    rook: bool,
    bishop: bool,
    keeps_colour: bool,
}

impl RiderFormula {
    pub fn of(piece: &Piece) -> Self {
        let rides = |atom: Offset| {
            all_directions(atom)
                .into_iter()
                .all(|step| piece.moves().contains(&Move::new(step, UNLIMITED)))
        };
        let keeps_colour = piece.moves().iter().all(|way| (way.step.0 + way.step.1) % 2 == 0);
        Self { rook: rides((0, 1)), bishop: rides((1, 1)), keeps_colour }
    }

    pub fn distance(self, piece: &Piece, board: Board, apart: Vector) -> Verdict {
        let same_colour = (apart.0 + apart.1) % 2 == 0;
        if self.keeps_colour && !same_colour {
            return Verdict::Unreachable;
        }
        // Of a bishop's two turning points, one lies on any square board that holds both ends.
        let is_square = board.size().is_none_or(|(rows, cols)| rows == cols);
        if !(self.rook || self.bishop && same_colour && is_square) {
            return Verdict::Unknown;
        }
        let is_move = |way: &Move| {
            let step = (i64::from(way.step.0), i64::from(way.step.1));
            let steps = extent(apart) / extent(step);
            (way.range == UNLIMITED || steps <= way.range.into())
                && plus((0, 0), step, steps) == apart
        };
        match apart {
            (0, 0) => Verdict::Moves(0),
            _ if piece.moves().iter().any(is_move) => Verdict::Moves(1),
            _ => Verdict::Moves(2),
        }
    }
}
