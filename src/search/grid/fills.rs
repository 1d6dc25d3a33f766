//! A rider's moves as operations on *blocks*: 4 rows of 16 squares, which are one `u64`.
//!
//! A ride crosses a block by a Kogge-Stone fill, which doubles its length each round. A block is a
//! quarter of a tile, so that it costs little where a level has only a square or two in it.

use crate::model::moves::{Move, Offset};
use crate::model::square::Square;
use crate::model::tiling::{TILE, Tiling, WallBits};

pub(super) const BLOCK_ROWS: usize = u64::BITS as usize / TILE;

/// The block and the bit of a square.
pub(super) fn locate(tiling: Tiling, square: Square) -> (usize, u64) {
    let (word, bit) = tiling.locate(square);
    (word / BLOCK_ROWS, u64::from(bit) << (word % BLOCK_ROWS * TILE))
}

/// The square of one of a block's bits.
#[inline(always)]
pub(super) fn square(tiling: Tiling, block: usize, bit: usize) -> Square {
    let Square { row, col } = tiling.square(block * BLOCK_ROWS);
    Square::new(row + (bit / TILE) as i64, col + (bit % TILE) as i64)
}

#[inline(always)]
pub(super) fn walls_in(walls: &WallBits, block: usize) -> u64 {
    read(&walls.words, block)
}

/// Sets these squares of a block in a grid of bits.
#[inline(always)]
pub(super) fn add_to(words: &mut [u16], block: usize, squares: u64) {
    let merged = read(words, block) | squares;
    words.as_chunks_mut::<BLOCK_ROWS>().0[block] =
        std::array::from_fn(|row| (merged >> (row * TILE)) as u16);
}

#[inline(always)]
fn read(words: &[u16], block: usize) -> u64 {
    let rows = &words.as_chunks::<BLOCK_ROWS>().0[block];
    (0..BLOCK_ROWS).fold(0, |all, row| all | u64::from(rows[row]) << (row * TILE))
}

/// A step takes a block's squares into up to four blocks. This is the share of one of those.
#[derive(Clone, Copy, Default)]
pub(super) struct Carry {
    /// Blocks from where the step starts to where it lands.
    pub apart: isize,
    rotation: u32,
    /// The squares that it can land on.
    lands: u64,
}

impl Carry {
    fn all((rows, cols): Offset, tiling: Tiling) -> impl Iterator<Item = Self> {
        const FIRST_COLUMN: u64 = u64::MAX / u16::MAX as u64;
        let (height, width) = (BLOCK_ROWS as i32, TILE as i32);
        let (down, right) = (rows.rem_euclid(height), cols.rem_euclid(width));
        let lower_rows = u64::MAX << (down * width);
        let right_cols = u64::from(u16::MAX << right) * FIRST_COLUMN;
        let per_strip = (tiling.height / BLOCK_ROWS) as i32;
        let nearest = rows.div_euclid(height) + cols.div_euclid(width) * per_strip;
        // Squares that pass the bottom or the right edge wrap round into the block beyond it.
        let carry = |(below, beside): (i32, i32)| Self {
            apart: (nearest + below + beside * per_strip) as isize,
            rotation: ((down - beside) * width + right).rem_euclid(u64::BITS as i32) as u32,
            lands: [lower_rows, !lower_rows][below as usize]
                & [right_cols, !right_cols][beside as usize],
        };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(carry).into_iter().filter(|carry| carry.lands != 0)
    }

    #[inline(always)]
    pub fn landings(self, squares: u64) -> u64 {
        squares.rotate_left(self.rotation) & self.lands
    }
}

/// One way of moving, on blocks.
#[derive(Default)]
pub(super) struct Fill {
    /// The most times that a move takes one of `carries`.
    pub range: u32,
    /// The steps that [`Fill::spread`] does not take.
    pub carries: Vec<Carry>,
    /// The step within a block, and the rounds of doubling that take it across.
    inside: Carry,
    rounds: u32,
    /// These carry each wall to the squares whose move it blocks as a leg.
    legs: Vec<Carry>,
}

impl Fill {
    pub fn prepare(&mut self, way: Move, tiling: Tiling) {
        self.legs.clear();
        for &(rows, cols) in way.legs.iter().flatten() {
            self.legs.extend(Carry::all((-rows, -cols), tiling));
        }
        self.carries.clear();
        (self.range, self.rounds) = (way.range, 0);
        // Doubling loses count of the steps, so a range that can run out goes step by step.
        let endless = way.reach() >= tiling.rows.max(tiling.cols) as u64;
        for carry in Carry::all(way.step, tiling) {
            if endless && carry.apart == 0 {
                let fit =
                    |side: usize, step: i32| (side as u32 - 1).checked_div(step.unsigned_abs());
                let steps = [fit(BLOCK_ROWS, way.step.0), fit(TILE, way.step.1)];
                self.rounds = steps.into_iter().flatten().min().map_or(0, |most| most.ilog2() + 1);
                self.inside = carry;
            } else {
                self.carries.push(carry);
            }
        }
    }

    /// The squares of a block from which a wall on a leg rules the move out.
    #[inline(always)]
    pub fn lamed(&self, walls: &WallBits, block: usize) -> u64 {
        let by = |leg: &Carry| leg.landings(walls_in(walls, block.wrapping_add_signed(-leg.apart)));
        self.legs.iter().fold(0, |all, leg| all | by(leg))
    }

    /// These squares, and those that they ride on to over `open` ones without leaving the block.
    #[inline(always)]
    pub fn spread(&self, mut squares: u64, open: u64) -> u64 {
        let (mut clear, mut rotation) = (open & self.inside.lands, self.inside.rotation);
        for _ in 0..self.rounds {
            squares |= clear & squares.rotate_left(rotation);
            clear &= clear.rotate_left(rotation);
            rotation *= 2;
        }
        squares
    }
}

#[test]
fn every_step_carries_every_square_of_a_block_to_its_landing_alone() {
    use crate::model::board::Board;
    use crate::model::moves::{MAX_STEP, shifted};

    let tiling = Tiling::of(Board::new(4, 16).unwrap()).unwrap();
    let lengths = || -MAX_STEP..=MAX_STEP;
    for step in lengths().flat_map(|rows| lengths().map(move |cols| (rows, cols))) {
        let carries: Vec<_> = Carry::all(step, tiling).collect();
        for from in tiling.whole().squares() {
            let (block, bit) = locate(tiling, from);
            let land =
                |carry: &Carry| (block.wrapping_add_signed(carry.apart), carry.landings(bit));
            let landings: Vec<_> = carries.iter().map(land).filter(|to| to.1 != 0).collect();
            assert_eq!(landings, [locate(tiling, shifted(from, step, 1))], "{step:?} from {from}");
        }
    }
}
