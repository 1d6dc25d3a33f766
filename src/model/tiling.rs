//! A board as bits, laid out for searching.
//!
//! The board is cut into strips 16 columns wide. A strip is a run of `u16` words, one a row, so 16
//! words in a row are a 16×16 tile, and a move up or down is a step through memory. Padding as
//! thick as the longest leap surrounds the board, so that no leap needs a bounds test.

use std::ops::Range;

use super::board::Board;
use super::moves::MAX_STEP;
use super::square::Square;
use super::window::Window;

/// The side of a tile.
pub(crate) const TILE: usize = 16;

/// The most squares for which a board is held, and searched, as a grid: 8,192 × 8,192.
pub(crate) const MAX_GRID_SQUARES: u64 = 1 << 26;

/// Padding makes a thin board dearer than its squares.
const MAX_WORDS: usize = 1 << 25;

const PADDING: usize = MAX_STEP as usize;

/// Strips of padding on either side. Shifting a tile by the longest leap reads one strip more.
const SIDE_STRIPS: usize = PADDING / TILE + 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tiling {
    pub rows: usize,
    pub cols: usize,
    /// Words from one strip to the next. The padding above a strip is also below the one before.
    pub height: usize,
}

impl Tiling {
    /// `None` if the board is too large to be a grid.
    #[inline]
    pub fn of(board: Board) -> Option<Self> {
        let (rows, cols) = board.size()?;
        if rows.checked_mul(cols)? > MAX_GRID_SQUARES {
            return None;
        }
        let (rows, cols) = (rows as usize, cols as usize);
        let tiling = Self { rows, cols, height: rows.next_multiple_of(TILE) + PADDING };
        (tiling.words() <= MAX_WORDS).then_some(tiling)
    }

    #[inline]
    pub fn squares(self) -> u64 {
        (self.rows * self.cols) as u64
    }

    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        ((square.row as u64) < self.rows as u64) & ((square.col as u64) < self.cols as u64)
    }

    /// The place of a square of the board, row by row.
    #[inline(always)]
    pub fn index(self, square: Square) -> usize {
        square.row as usize * self.cols + square.col as usize
    }

    #[inline]
    pub fn words(self) -> usize {
        (self.cols.div_ceil(TILE) + 2 * SIDE_STRIPS) * self.height + PADDING
    }

    /// The word and the bit of a square that is on the board or in the padding.
    #[inline(always)]
    pub fn locate(self, Square { row, col }: Square) -> (usize, u16) {
        let col = (col + (SIDE_STRIPS * TILE) as i64) as usize;
        (col / TILE * self.height + (row + PADDING as i64) as usize, 1 << (col % TILE))
    }

    /// The square of a word's lowest bit.
    #[inline]
    pub fn square(self, word: usize) -> Square {
        let (strip, row) = (word as u32 / self.height as u32, word as u32 % self.height as u32);
        let col = (i64::from(strip) - SIDE_STRIPS as i64) * TILE as i64;
        Square::new(i64::from(row) - PADDING as i64, col)
    }

    /// The words that hold a part of the board, strip by strip.
    pub fn words_of(self, window: Window) -> impl Iterator<Item = Range<usize>> {
        let first = self.locate(window.first).0;
        let last = self.locate(Square::new(window.first.row, window.last.col)).0;
        (first..=last).step_by(self.height).map(move |start| start..start + window.rows())
    }

    pub fn whole(self) -> Window {
        let last = Square::new(self.rows as i64 - 1, self.cols as i64 - 1);
        Window { first: Square::new(0, 0), last }
    }
}

/// One bit a square, set for walls and for the padding.
#[derive(Clone, Default)]
pub(crate) struct WallBits {
    pub tiling: Tiling,
    pub words: Vec<u16>,
}

impl WallBits {
    /// Makes it an empty board of this size.
    pub fn reset(&mut self, tiling: Tiling) {
        self.tiling = tiling;
        self.words.clear();
        if self.words.capacity() < tiling.words() {
            // Fresh zeros cost nothing until they are touched.
            self.words = vec![0; tiling.words()];
        }
        self.words.resize(tiling.words(), 0);
        let mut board_ends = 0;
        for (strip, words) in tiling.words_of(tiling.whole()).enumerate() {
            self.words[board_ends..words.start].fill(u16::MAX);
            board_ends = words.end;
            let cols = tiling.cols - strip * TILE;
            if cols < TILE {
                self.words[words].fill(u16::MAX << cols);
            }
        }
        self.words[board_ends..].fill(u16::MAX);
    }

    /// For a square on the board or within a leap of it.
    #[inline(always)]
    pub fn is_open(&self, square: Square) -> bool {
        let (word, bit) = self.tiling.locate(square);
        self.words[word] & bit == 0
    }

    #[inline]
    pub fn toggle(&mut self, square: Square) {
        let (word, bit) = self.tiling.locate(square);
        self.words[word] ^= bit;
    }
}

/// The positions of the ones in a word, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
