//! Walls gathered row by row, one bit a square, and the limit on a map's size.

use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::square::Square;
use crate::model::tiling::{MAX_GRID_SQUARES, set_bits};

pub(super) const MAX_SIDE: usize = 1_000_000;
const STRIP: usize = u16::BITS as usize;

/// Refuses a map of this size, or one that has grown to it.
pub(super) fn check_size(rows: usize, cols: usize) -> Result<()> {
    if rows.max(cols) > MAX_SIDE || rows as u64 * cols as u64 > MAX_GRID_SQUARES {
        return Err(too_large());
    }
    Ok(())
}

pub(super) fn too_large() -> Error {
    Error::limit(format!(
        "the map is too large: the limit is {MAX_GRID_SQUARES} squares (8192x8192), and {MAX_SIDE} \
         on a side"
    ))
}

/// Rows of equal length.
#[derive(Default)]
pub(super) struct WallRows {
    rows: usize,
    cols: usize,
    /// Each row starts a new word.
    words: Vec<u16>,
}

impl WallRows {
    pub fn push<T: Copy>(&mut self, row: &[T], is_wall: impl Fn(T) -> bool) {
        (self.rows, self.cols) = (self.rows + 1, row.len());
        let word = |squares: &[T]| {
            squares.iter().rfold(0, |word, &square| word << 1 | u16::from(is_wall(square)))
        };
        self.words.extend(row.chunks(STRIP).map(word));
    }

    pub fn map(&self) -> Result<Map> {
        let mut map = Map::new(Board::new(self.rows as u64, self.cols as u64)?);
        let strips = self.cols.div_ceil(STRIP);
        // Strip by strip is the order in which a map keeps its walls.
        for strip in 0..strips {
            for (row, &word) in self.words[strip..].iter().step_by(strips).enumerate() {
                for bit in set_bits(word.into()) {
                    map.block(Square::new(row as i64, (STRIP * strip + bit) as i64))?;
                }
            }
        }
        Ok(map)
    }
}

pub(super) fn no_squares() -> Error {
    Error::input("the map has no squares")
}
