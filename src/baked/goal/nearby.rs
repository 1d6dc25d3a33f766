//! A direct-mapped cache of the totals from the squares that were asked about last.

use crate::labels::NO_PATH;
use crate::model::board::Board;
use crate::model::square::Square;

/// The board is cut into tiles of this side, and a square's slot is its place in its tile. So no
/// two squares of any window of this side share a slot. A larger power of two would pass 1 KiB.
const SIDE: usize = 8;

/// Packed, because padding would take a quarter of the cache.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot {
    tile: u32,
    total: u64,
}

#[derive(Clone)]
pub(super) struct Nearby {
    slots: [[Slot; SIDE]; SIDE],
    tiles_across: usize,
}

impl Nearby {
    pub fn new(board: Board) -> Self {
        // A baked board has far fewer tiles than this.
        let empty = Slot { tile: u32::MAX, total: NO_PATH };
        let cols = board.size().map_or(0, |(_, cols)| cols as usize);
        Self { slots: [[empty; SIDE]; SIDE], tiles_across: cols.div_ceil(SIDE) }
    }

    /// The total from a square of the board, which `look_up` gives unless it is remembered.
    #[inline]
    pub fn total(&mut self, from: Square, look_up: impl FnOnce() -> Option<u64>) -> Option<u64> {
        let (row, col) = (from.row as usize, from.col as usize);
        let tile = (row / SIDE * self.tiles_across + col / SIDE) as u32;
        let slot = &mut self.slots[row % SIDE][col % SIDE];
        if slot.tile != tile {
            *slot = Slot { tile, total: look_up().unwrap_or(NO_PATH) };
        }
        Some(slot.total).filter(|&total| total != NO_PATH)
    }
}
