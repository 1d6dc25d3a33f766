//! The level at which a search reached each square, one grid of bits for each binary digit.
//!
//! Recording a tile then takes a few vector operations, however many squares it gained.

use super::bits::Bits;
use super::fills::{self, BLOCK_ROWS};
use crate::model::square::Square;
use crate::model::tiling::{TILE, Tiling, set_bits};
use crate::model::window::Window;
use crate::search::field::{Field, UNREACHED};

#[derive(Default)]
pub(super) struct Levels {
    /// All zero between searches.
    planes: Vec<Vec<u16>>,
    /// The binary digits of the highest level so far.
    used: usize,
}

impl Levels {
    /// Call it for each level before recording any of it.
    pub fn begin(&mut self, level: u32, tiling: Tiling) {
        if level >> self.used != 0 {
            if self.planes.len() == self.used {
                self.planes.push(Vec::new());
            }
            if self.planes[self.used].len() < tiling.words() {
                self.planes[self.used] = vec![0; tiling.words()];
            }
            self.used += 1;
        }
    }

    #[inline(always)]
    pub fn record<B: Bits>(&mut self, proof: B::Cpu, level: u32, at: usize, squares: B) {
        for digit in set_bits(level.into()) {
            squares.add_to(proof, &mut self.planes[digit], at);
        }
    }

    /// Records these squares of these blocks.
    pub fn record_blocks(&mut self, level: u32, blocks: &[(usize, u64)]) {
        for digit in set_bits(level.into()) {
            let plane = &mut self.planes[digit][..];
            blocks.iter().for_each(|&(block, squares)| fills::add_to(plane, block, squares));
        }
    }

    /// The level of a square that has been reached.
    pub fn of(&self, (word, bit): (usize, u16)) -> u32 {
        let digits = self.planes[..self.used].iter();
        digits.rfold(0, |level, plane| level << 1 | u32::from(plane[word] & bit != 0))
    }

    /// Writes the levels of a window's `seen` squares into the field.
    pub fn write(&self, tiling: Tiling, window: Window, seen: &[u16], field: &mut Field) {
        // All ones if the word has this column, and otherwise zero.
        let has = |word: u16, col: usize| -i32::from(i32::from(word) & 1 << col != 0);
        let first_col = window.first.col as usize / TILE * TILE;
        // Tile by tile, so that both the strips and the field's rows are read in runs.
        for top in (window.first.row..=window.last.row).step_by(TILE) {
            for left in (first_col..=window.last.col as usize).step_by(TILE) {
                let cols = TILE.min(tiling.cols - left);
                for row in top..=window.last.row.min(top + TILE as i64 - 1) {
                    let first = Square::new(row, left as i64);
                    let (word, _) = tiling.locate(first);
                    if seen[word] == 0 {
                        continue;
                    }
                    let mut values: [i32; TILE] =
                        std::array::from_fn(|col| UNREACHED & !has(seen[word], col));
                    for (digit, plane) in self.planes[..self.used].iter().enumerate() {
                        for (col, value) in values.iter_mut().enumerate() {
                            *value |= has(plane[word], col) & 1 << digit;
                        }
                    }
                    let at = field.index(first);
                    match field.values_mut()[at..at + cols].first_chunk_mut() {
                        Some(whole) => *whole = values,
                        None => field.values_mut()[at..at + cols].copy_from_slice(&values[..cols]),
                    }
                }
            }
        }
    }

    /// Zeroes the planes, given the blocks that hold all that was recorded.
    pub fn clear_blocks(&mut self, blocks: &[usize]) {
        for plane in &mut self.planes[..std::mem::take(&mut self.used)] {
            blocks.iter().for_each(|block| plane[block * BLOCK_ROWS..][..BLOCK_ROWS].fill(0));
        }
    }

    /// Zeroes the planes, given windows that hold all that was recorded.
    pub fn clear(&mut self, tiling: Tiling, windows: &[Option<Window>]) {
        for plane in &mut self.planes[..std::mem::take(&mut self.used)] {
            let strips = windows.iter().flatten().flat_map(|&window| tiling.words_of(window));
            strips.for_each(|words| plane[words].fill(0));
        }
    }
}
