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
    /// Squares that must be open for a leap, from where it starts. They lie in the rectangle that
    /// the leap spans, so an empty board never blocks them.
    pub legs: [Option<Offset>; 2],
}

impl Move {
    pub fn new(step: Offset, range: u32) -> Self {
        Self { step, range, legs: [None; 2] }
    }

    /// The squares that this move can end on, nearest first. `open` says whether a square is on
    /// the board and has no wall.
    #[inline]
    pub fn landings(
        self,
        from: Square,
        open: impl Fn(Square) -> bool,
    ) -> impl Iterator<Item = Square> {
        let clear = self.legs.iter().flatten().all(|&leg| open(shifted(from, leg, 1)));
        let steps = match self.range {
            _ if !clear => 0,
            UNLIMITED => i64::MAX,
            range => range.into(),
        };
        (0..steps)
            .map(move |taken| shifted(from, self.step, taken + 1))
            .take_while(move |&square| open(square))
    }

    /// The move that is legal from b to a exactly when this one is from a to b.
    pub fn reversed(self) -> Self {
        let (rows, cols) = self.step;
        let mut legs = self.legs.map(|leg| leg.map(|leg| (leg.0 - rows, leg.1 - cols)));
        legs.sort_unstable();
        Self { step: (-rows, -cols), legs, ..self }
    }

    /// Whether it is a leap that no wall can block on the way.
    pub fn is_plain_leap(self) -> bool {
        self.range == 1 && self.legs == [None; 2]
    }

    /// The most rows or columns that it covers.
    pub fn reach(self) -> u64 {
        u64::from(self.step.0.unsigned_abs().max(self.step.1.unsigned_abs()))
            * u64::from(self.range)
    }

    /// Whether it is legal wherever `other` is.
    pub(super) fn includes(self, other: Self) -> bool {
        self.step == other.step
            && self.range >= other.range
            && self.legs.iter().all(|leg| leg.is_none() || other.legs.contains(leg))
    }
}

/// Of the squares one move on that are `nearer` the target, the nearest as the crow flies. A path
/// made of these depends on the distances alone, and not on where they come from.
#[inline]
pub(crate) fn step_toward(
    ways: &[Move],
    (from, to): (Square, Square),
    open: impl Fn(Square) -> bool,
    mut nearer: impl FnMut(Square) -> bool,
) -> Option<Square> {
    let mut best = (i128::MAX, None);
    for next in ways.iter().flat_map(|way| way.landings(from, &open)) {
        let apart = i128::from(next.row - to.row).pow(2) + i128::from(next.col - to.col).pow(2);
        if apart < best.0 && nearer(next) {
            best = (apart, Some(next));
        }
    }
    best.1
}

/// Whether it is a diagonal step of one square, which may cost more than other steps.
#[inline(always)]
pub(crate) fn is_diagonal((rows, cols): Offset) -> bool {
    rows.abs() == 1 && cols.abs() == 1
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
