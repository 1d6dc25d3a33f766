//! One way of moving, and the one rule for when it is legal.

use super::square::Square;

/// Rows down and columns right.
pub(crate) type Offset = (i32, i32);

/// The longest step of any piece, in rows or in columns.
pub(crate) const MAX_STEP: i32 = 32;

/// The range of a rider that only walls and edges stop.
pub(crate) const UNLIMITED: u32 = u32::MAX;

/// Up to `range` equal steps in a line, at the cost of one move. A leap has range 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Move {
    pub step: Offset,
    pub range: u32,
}

impl Move {
    /// The squares that this move can end on, nearest first. `open` says whether a square is on
    /// the board and has no wall.
    pub fn landings(
        self,
        from: Square,
        open: impl Fn(Square) -> bool,
    ) -> impl Iterator<Item = Square> {
        (1..=i64::from(self.range))
            .map(move |steps| shifted(from, self.step, steps))
            .take_while(move |&square| open(square))
    }
}

/// The square that lies `times` offsets away.
#[inline]
pub(crate) fn shifted(square: Square, (rows, cols): Offset, times: i64) -> Square {
    Square::new(square.row + i64::from(rows) * times, square.col + i64::from(cols) * times)
}

/// The up to eight images of an offset under the board's rotations and mirrors.
pub(crate) fn all_directions((a, b): Offset) -> Vec<Offset> {
    let mut offsets = vec![(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}
