//! Eight directions at once, laid out so that the compiler can give each a lane of a vector.
//!
//! A leap is a mask and a shift. A ride is a Kogge-Stone fill, which doubles its length each round:
//! <https://www.chessprogramming.org/Kogge-Stone_Algorithm>.

use std::array::from_fn;

use super::mover::Mover;
use super::numbering::Numbering;
use super::word::Word;
use crate::model::moves::Offset;

/// Four `u64` fill an AVX2 register, and four lines hold a knight, a king or a queen.
const LANES: usize = 4;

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

    /// For each line, the squares any number of steps from any of `from`, with only `open` ones
    /// between. `starts` and `go` give the direction.
    #[inline(always)]
    fn fill(&self, from: W, open: W, starts: &[W; LANES], go: impl Fn(W, W) -> W) -> [W; LANES] {
        let mut shifts = self.shifts;
        let mut reached: [W; LANES] = from_fn(|lane| go(from & starts[lane], shifts[lane]));
        // Where a ride as long as the shift can end. It is empty before a shift outgrows the word.
        let mut clear: [W; LANES] = from_fn(|lane| go(open & starts[lane], shifts[lane]));
        for _ in 0..self.doublings {
            reached = from_fn(|lane| reached[lane] | clear[lane] & go(reached[lane], shifts[lane]));
            clear = from_fn(|lane| clear[lane] & go(clear[lane], shifts[lane]));
            shifts = from_fn(|lane| shifts[lane].doubled());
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

impl<W: Word> Mover<W> for Rides<W> {
    #[inline(always)]
    fn landings(&self, from: W, open: W) -> W {
        let up = self.0.fill(from, open, &self.0.up, W::up);
        let down = self.0.fill(from, open, &self.0.down, W::down);
        union(from_fn(|lane| up[lane] | down[lane]))
    }
}

#[inline(always)]
fn union<W: Word>(lanes: [W; LANES]) -> W {
    lanes.into_iter().fold(W::EMPTY, |all, lane| all | lane)
}
