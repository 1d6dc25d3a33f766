//! Lower bounds on the total from a square to the target, which guide A*.
//!
//! Each is consistent: along an edge it falls by no more than the edge's weight. It
//! also rises by no more than the heaviest weight, which lets the queue be a ring.

use super::graph::{CostGraph, Place};
use super::total::Total;

pub(super) trait Bound<T> {
    fn left_from(&self, place: Place) -> T;
}

/// No bound, which makes the search Dijkstra's.
pub(super) struct Unguided;

impl<T: Total> Bound<T> for Unguided {
    #[inline(always)]
    fn left_from(&self, _: Place) -> T {
        T::default()
    }
}

/// The larger and the smaller of the rows and the columns between two places.
#[inline(always)]
fn sides(a: Place, b: Place) -> (u32, u32) {
    let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
    (rows.max(cols), rows.min(cols))
}

/// For a piece that steps along rows and columns: the wazir's exact total on the cheapest terrain.
pub(super) struct ManhattanBound<T> {
    target: Place,
    lightest: T,
}

impl<T: Total> ManhattanBound<T> {
    pub fn new(graph: &CostGraph<'_>, target: Place) -> Self {
        Self { target, lightest: T::from(graph.unit_range().0) * T::from(graph.scale.straight) }
    }
}

impl<T: Total> Bound<T> for ManhattanBound<T> {
    #[inline(always)]
    fn left_from(&self, Place { row, col }: Place) -> T {
        let steps = row.abs_diff(self.target.row) + col.abs_diff(self.target.col);
        self.lightest * T::from(steps.into())
    }
}

/// For a piece that steps one square, diagonally too: the king's exact total on an endless board of the
/// cheapest terrain, or the ferz's if it has no other steps.
pub(super) struct OctileBound<T> {
    target: Place,
    /// The total for each square of the longer side, and of the shorter.
    long: T,
    short: T,
    /// What a change of colour adds, where diagonal steps are the cheaper ones.
    odd: T,
}

impl<T: Total> OctileBound<T> {
    pub fn new(graph: &CostGraph<'_>, target: Place) -> Self {
        let has_straight = graph.piece.steps().any(|(rows, cols)| rows == 0 || cols == 0);
        let (straight, diagonal) = (graph.scale.straight, graph.scale.diagonal);
        let (long, short, odd) = if !has_straight {
            (diagonal, 0, 0)
        } else if diagonal < straight {
            // A zigzag beats a straight line.
            (diagonal, 0, straight - diagonal)
        } else {
            // Two straight steps can stand in for a diagonal one.
            (straight, (diagonal - straight).min(straight), 0)
        };
        let least = T::from(graph.unit_range().0);
        let [long, short, odd] = [long, short, odd].map(|factor| least * T::from(factor));
        Self { target, long, short, odd }
    }
}

impl<T: Total> Bound<T> for OctileBound<T> {
    #[inline(always)]
    fn left_from(&self, place: Place) -> T {
        let (long, short) = sides(place, self.target);
        let times = |weight: T, count: u32| weight * T::from(count.into());
        times(self.long, long) + times(self.short, short) + times(self.odd, (long ^ short) & 1)
    }
}

/// For any leaper: the lightest weight, times the moves that its longest leaps need.
pub(super) struct LeapBound<T> {
    target: Place,
    lightest: T,
    /// The most that a leap covers along one side, and along both together.
    reach: u32,
    both_sides: u32,
}

impl<T: Total> LeapBound<T> {
    pub fn new(graph: &CostGraph<'_>, target: Place) -> Self {
        let lightest = T::from(graph.unit_range().0) * T::from(graph.factor_range().0);
        let both_sides =
            graph.piece.steps().map(|(r, c)| r.unsigned_abs() + c.unsigned_abs()).max();
        let (reach, both_sides) = (graph.piece.reach() as u32, both_sides.unwrap_or(1));
        Self { target, lightest, reach, both_sides }
    }
}

impl<T: Total> Bound<T> for LeapBound<T> {
    #[inline(always)]
    fn left_from(&self, place: Place) -> T {
        let (long, short) = sides(place, self.target);
        let moves = long.div_ceil(self.reach).max((long + short).div_ceil(self.both_sides));
        self.lightest * T::from(moves.into())
    }
}
