//! Eight directions at once, laid out so that the compiler can give each a lane of a vector.
//!
//! A leap is a mask and a shift. A ride is a Kogge-Stone fill, which doubles its length each round:
//! <https://www.chessprogramming.org/Kogge-Stone_Algorithm>.

use std::array::from_fn;

use super::Mover;
use super::numbering::Numbering;
use super::word::Word;
use crate::model::moves::Offset;

/// Four `u64` fill an AVX2 register, and four lines hold a knight, a king or a queen.
const LANES: usize = 4;

/// Enough for a ride of eight steps.
const SHORT_DOUBLINGS: u32 = 3;

/// Up to [`LANES`] lines. A line is a step toward higher indices, and its opposite.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines<W> {
    shifts: [W; LANES],
    /// The squares from which the piece takes each step. Empty if it has no such step.
    up: [W; LANES],
    down: [W; LANES],
    /// The rounds that a fill needs to cross the board.
    doublings: u32,
}

impl<W: Word> Lines<W> {
    /// The lines of these steps, each of which must fit on the board.
    pub fn of(steps: &[Offset], numbering: Numbering) -> Vec<Self> {
        let opposite = |(down, right): Offset| (-down, -right);
        let upward = |&step: &Offset| if numbering.shift(step) > 0 { step } else { opposite(step) };
        let mut lines: Vec<Offset> = steps.iter().map(upward).collect();
        lines.sort_unstable();
        lines.dedup();
        let starts = |step| if steps.contains(&step) { numbering.starts(step) } else { W::EMPTY };
        let pack = |lines: &[Offset]| {
            let mut packed = Self::default();
            for (lane, &step) in lines.iter().enumerate() {
                packed.shifts[lane] = W::truncated(numbering.shift(step) as u128);
                packed.up[lane] = starts(step);
                packed.down[lane] = starts(opposite(step));
                let doublings = numbering.room(step).next_power_of_two().ilog2();
                packed.doublings = packed.doublings.max(doublings);
            }
            packed
        };
        lines.chunks(LANES).map(pack).collect()
    }

    /// The squares up to 2^`doublings` steps from any of `from`, with only `open` ones between.
    #[inline(always)]
    fn ride(&self, from: W, open: W, doublings: u32) -> W {
        let up = self.fill(from, open, doublings, &self.up, W::up);
        let down = self.fill(from, open, doublings, &self.down, W::down);
        union(from_fn(|lane| up[lane] | down[lane]))
    }

    /// The same for each line, in the one direction that `starts` and `go` give.
    #[inline(always)]
    fn fill(
        &self,
        from: W,
        open: W,
        doublings: u32,
        starts: &[W; LANES],
        go: impl Fn(W, W) -> W,
    ) -> [W; LANES] {
        let (mut reached, mut clear, mut shifts) = (*starts, *starts, self.shifts);
        for lane in 0..LANES {
            reached[lane] = go(from & starts[lane], shifts[lane]);
            // Where a ride as long as the shift can end. None can before a shift outgrows the word.
            clear[lane] = go(open & starts[lane], shifts[lane]);
        }
        for _ in 0..doublings {
            for lane in 0..LANES {
                reached[lane] = reached[lane] | clear[lane] & go(reached[lane], shifts[lane]);
                clear[lane] = clear[lane] & go(clear[lane], shifts[lane]);
                shifts[lane] = shifts[lane].doubled();
            }
        }
        reached
    }
}

/// One step along each line.
#[derive(Clone, Copy)]
pub(super) struct Leaps<W>(pub Lines<W>);

impl<W: Word> Mover<W> for Leaps<W> {
    const PASSES_BLOCKERS: bool = true;

    #[inline(always)]
    fn landings(&self, from: W, _open: W) -> W {
        let Lines { shifts, up, down, .. } = &self.0;
        union(from_fn(|lane| {
            (from & up[lane]).up(shifts[lane]) | (from & down[lane]).down(shifts[lane])
        }))
    }
}

/// Rides along each line that only blockers and edges stop.
#[derive(Clone, Copy)]
pub(super) struct Rides<W>(pub Lines<W>);

impl<W: Word> Rides<W> {
    pub fn as_short(self) -> Option<ShortRides<W>> {
        (self.0.doublings <= SHORT_DOUBLINGS).then_some(ShortRides(self.0))
    }
}

impl<W: Word> Mover<W> for Rides<W> {
    #[inline(always)]
    fn landings(&self, from: W, open: W) -> W {
        self.0.ride(from, open, self.0.doublings)
    }
}

/// The same, on a board of up to 9×9. A fixed number of rounds lets the compiler unroll them, and
/// work out once a query what is clear, which makes a search two or three times as fast.
#[derive(Clone, Copy)]
pub(super) struct ShortRides<W>(Lines<W>);

impl<W: Word> Mover<W> for ShortRides<W> {
    #[inline(always)]
    fn landings(&self, from: W, open: W) -> W {
        self.0.ride(from, open, SHORT_DOUBLINGS)
    }
}

#[inline(always)]
fn union<W: Word>(lanes: [W; LANES]) -> W {
    lanes.into_iter().fold(W::EMPTY, |all, lane| all | lane)
}
