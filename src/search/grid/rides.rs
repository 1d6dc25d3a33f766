//! Bit-parallel BFS for riders, whose moves are too long for tiles.
//!
//! Each block of the frontier is filled along every move, and what rides over its edge is followed
//! from block to block. A ride stops at the first square of an earlier level: whatever lies farther
//! on, that square reaches it as soon. So each move passes over a square at most once.

use super::End;
use super::fills::{self, BLOCK_ROWS, Fill};
use super::levels::Levels;
use crate::model::moves::Move;
use crate::model::square::Square;
use crate::model::tiling::{TILE, Tiling, WallBits, set_bits};
use crate::search::field::Field;

/// Blocks of the frontier whose rides are followed side by side: enough to overlap their reads of
/// memory, and few enough to stay in the cache.
const BATCH: usize = 16;

/// The squares of a block that each end has seen, and then those that the growing level has gained.
type Marks = [u64; 3];
const GAINED: usize = 2;

/// The BFS from one end.
#[derive(Default)]
struct RideSide {
    fills: Vec<Fill>,
    /// The blocks that the last level added to, and the squares it added.
    frontier: Vec<(usize, u64)>,
    level: u32,
}

/// Squares that a move has just carried into a block.
#[derive(Clone, Copy)]
struct Ride {
    block: u32,
    fill: u32,
    squares: u64,
}

#[derive(Default)]
pub(super) struct RideSearch {
    sides: [RideSide; 2],
    tiling: Tiling,
    /// All zero between searches.
    marks: Vec<Marks>,
    /// The blocks in which an end has seen something, and those in which the growing level has.
    touched: Vec<usize>,
    gaining: Vec<usize>,
    /// The rides being followed, and those that they lead to.
    waves: [Vec<Ride>; 2],
    levels: Levels,
}

impl RideSearch {
    /// Starts one end's BFS from these open squares.
    pub fn seed(&mut self, end: End, ways: &[Move], tiling: Tiling, squares: &[Square]) {
        self.tiling = tiling;
        if self.marks.len() < tiling.words() / BLOCK_ROWS {
            self.marks = vec![[0; 3]; tiling.words() / BLOCK_ROWS];
        }
        let side = &mut self.sides[end as usize];
        side.level = 0;
        side.fills.resize_with(ways.len(), Fill::default);
        side.fills.iter_mut().zip(ways).for_each(|(fill, &way)| fill.prepare(way, tiling));
        for &square in squares {
            let (block, bit) = fills::locate(tiling, square);
            gain(&mut self.marks, &mut self.gaining, block, bit);
        }
        self.settle(end, false);
    }

    pub fn frontiers(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.frontier.len())
    }

    pub fn levels(&self) -> [u32; 2] {
        self.sides.each_ref().map(|side| side.level)
    }

    /// The level at which an end reached a square, if levels were recorded.
    pub fn level_of(&self, end: End, square: Square) -> Option<u32> {
        let (block, bit) = fills::locate(self.tiling, square);
        let is_seen = self.marks[block][end as usize] & bit != 0;
        is_seen.then(|| self.levels.of(self.tiling.locate(square)))
    }

    /// Writes the last level of the start's side into a field.
    pub fn write_frontier(&self, field: &mut Field) {
        let (side, cols) = (&self.sides[End::Start as usize], field.cols());
        for &(block, squares) in &side.frontier {
            let first = field.index(fills::square(self.tiling, block, 0));
            let values = &mut field.values_mut()[first..];
            for bit in set_bits(squares) {
                values[bit / TILE * cols + bit % TILE] = side.level as i32;
            }
        }
    }

    /// Zeroes what the search has set.
    pub fn clear(&mut self) {
        self.levels.clear_blocks(&self.touched);
        for block in self.touched.drain(..).chain(self.gaining.drain(..)) {
            self.marks[block] = [0; 3];
        }
    }

    /// Grows one end by a level. Stops at the first square that the other end has seen too, and
    /// gives it.
    pub fn grow(&mut self, end: End, walls: &WallBits, record: bool) -> Option<Square> {
        self.sides[end as usize].level += 1;
        let meeting = self.ride(end, walls);
        if meeting.is_none() {
            self.settle(end, record);
        }
        meeting
    }

    /// Gains all that is one move from an end's frontier, unless the other end is met first.
    fn ride(&mut self, end: End, walls: &WallBits) -> Option<Square> {
        let RideSide { fills, frontier, .. } = &self.sides[end as usize];
        let (marks, [wave, next]) = (&mut self.marks[..], &mut self.waves);
        let open = |marks: &[Marks], block: usize| {
            !(fills::walls_in(walls, block) | marks[block][end as usize])
        };
        let carry_on = |marks: &[Marks], next: &mut Vec<Ride>, from: Ride| {
            for carry in &fills[from.fill as usize].carries {
                let block = (from.block as usize).wrapping_add_signed(carry.apart);
                let squares = carry.landings(from.squares) & open(marks, block);
                // Dropping it afterward spares a branch that would often be mispredicted.
                next.push(Ride { block: block as u32, squares, ..from });
                next.truncate(next.len() - usize::from(squares == 0));
            }
        };
        let mut arrive = |marks: &mut [Marks], block: usize, squares: u64| {
            gain(marks, &mut self.gaining, block, squares);
            let shared = set_bits(squares & marks[block][end.other() as usize]).next();
            shared.map(|bit| fills::square(walls.tiling, block, bit))
        };

        next.clear();
        for batch in frontier.chunks(BATCH) {
            for &(block, starts) in batch {
                let (open, mut reached) = (open(marks, block), 0);
                for (index, fill) in (0..).zip(fills) {
                    let squares = fill.spread(starts & !fill.lamed(walls, block), open);
                    reached |= squares;
                    carry_on(marks, next, Ride { block: block as u32, fill: index, squares });
                }
                if let Some(meeting) = arrive(marks, block, reached & open) {
                    return Some(meeting);
                }
            }
            let mut carried = 0;
            while !next.is_empty() {
                carried += 1;
                std::mem::swap(wave, next);
                next.clear();
                for &ride in &*wave {
                    let (fill, block) = (&fills[ride.fill as usize], ride.block as usize);
                    let squares = fill.spread(ride.squares, open(marks, block));
                    if let Some(meeting) = arrive(marks, block, squares) {
                        return Some(meeting);
                    }
                    if carried < fill.range {
                        carry_on(marks, next, Ride { squares, ..ride });
                    }
                }
            }
        }
        None
    }

    /// Makes the gained squares an end's frontier.
    fn settle(&mut self, end: End, record: bool) {
        let side = &mut self.sides[end as usize];
        side.frontier.clear();
        for block in self.gaining.drain(..) {
            let marks = &mut self.marks[block];
            let squares = std::mem::take(&mut marks[GAINED]);
            if *marks == [0; 3] {
                self.touched.push(block);
            }
            marks[end as usize] |= squares;
            side.frontier.push((block, squares));
        }
        if record {
            self.levels.begin(side.level, self.tiling);
            self.levels.record_blocks(side.level, &side.frontier);
        }
    }
}

/// Adds squares, which may be none, to the growing level.
#[inline(always)]
fn gain(marks: &mut [Marks], gaining: &mut Vec<usize>, block: usize, squares: u64) {
    let gained = &mut marks[block][GAINED];
    gaining.push(block);
    gaining.truncate(gaining.len() - usize::from((*gained != 0) | (squares == 0)));
    *gained |= squares;
}
