//! A direct-mapped cache of the totals from the squares that were asked about last.

use crate::format::baked::Ground;
use crate::labels::NO_PATH;
use crate::model::square::Square;

/// The board is cut into square tiles, and a square's slot is its place in its tile. So no two squares
/// of any window of a tile's side share a slot. A larger side than 8 would pass 1 KiB.
const MOST_SLOTS: usize = 8 * 8;

/// Packed, because padding would take a quarter of the cache.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot {
    tile: u32,
    total: u64,
}

/// In this order, so that the slots of small tiles follow the rest of the handle closely.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Nearby {
    tiles_across: u32,
    /// The logarithm of a tile's side.
    shift: u32,
    slots: [Slot; MOST_SLOTS],
}

impl Nearby {
    pub fn new(ground: &Ground) -> Self {
        // A baked board has far fewer tiles than this.
        let empty = Slot { tile: u32::MAX, total: NO_PATH };
        // Thousands of agents keep more of their slots in the processor's cache if they use few.
        let shift = if ground.piece.reach() == 1 { 2 } else { 3 };
        Self {
            tiles_across: (ground.grid.cols as u32 >> shift) + 1,
            shift,
            slots: [empty; MOST_SLOTS],
        }
    }

    /// The total from a square of the board, which `look_up` gives unless it is remembered.
    #[inline]
    pub fn total(&mut self, from: Square, look_up: impl FnOnce() -> Option<u64>) -> Option<u64> {
        let (row, col, within) = (from.row as u32, from.col as u32, !(u32::MAX << self.shift));
        let tile = (row >> self.shift) * self.tiles_across + (col >> self.shift);
        let slot =
            &mut self.slots[((row & within) << self.shift | col & within) as usize % MOST_SLOTS];
        if slot.tile != tile {
            *slot = Slot { tile, total: look_up().unwrap_or(NO_PATH) };
        }
        Some(slot.total).filter(|&total| total != NO_PATH)
    }
}
