//! Where each open square's record lies.
//!
//! The board is cut into *tiles* of 4×8 squares. The records of a tile are all as long as its longest
//! label, so a hard part of a map lengthens no record elsewhere.

use bytes::Bytes;

use crate::error::{Error, Result};
use crate::labels::record::{EntryLayout, Placement, RecordPlace};
use crate::model::square::Square;
use crate::model::tiling::Tiling;

const ROWS: usize = 4;
const COLS: usize = 8;
const TILE_BYTES: usize = 16;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// A bit for each open square, row by row.
    open: u32,
    /// The entries of each record.
    groups: u32,
    /// Where its first record starts.
    start: u64,
}

impl Tile {
    #[inline(always)]
    fn read(bytes: &[u8; TILE_BYTES]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        Self { open: word(0), groups: word(1), start: u64::from_le_bytes(bytes.as_chunks().0[1]) }
    }

    fn bytes(self) -> [u8; TILE_BYTES] {
        (u128::from(self.start) << 64 | u128::from(self.groups) << 32 | u128::from(self.open))
            .to_le_bytes()
    }

    /// Where the next tile's records start.
    fn end(self, layout: &EntryLayout) -> Option<u64> {
        self.start.checked_add(u64::from(self.open.count_ones()) * layout.record_bytes(self.groups))
    }
}

/// The tiles of a board, row by row. Their records lie within the table.
#[derive(Clone)]
pub(crate) struct Tiles {
    pub bytes: Bytes,
    across: usize,
}

impl Tiles {
    pub fn byte_len(grid: Tiling) -> usize {
        grid.rows.div_ceil(ROWS) * grid.cols.div_ceil(COLS) * TILE_BYTES
    }

    /// The tiles and the records' places, given each vertex's square and the length of its label.
    pub fn new(
        grid: Tiling,
        layout: EntryLayout,
        sides: usize,
        labels: impl Iterator<Item = (Square, u32)> + Clone,
    ) -> Option<(Self, Placement)> {
        let across = grid.cols.div_ceil(COLS);
        let mut tiles = vec![Tile::default(); Self::byte_len(grid) / TILE_BYTES];
        for (square, length) in labels.clone() {
            let spot = Spot::of(square, across);
            let tile = &mut tiles[spot.tile()];
            (tile.open, tile.groups) = (tile.open | spot.bit(), tile.groups.max(length));
        }
        let (mut bytes, mut start) = (Vec::with_capacity(Self::byte_len(grid)), 0);
        for tile in tiles {
            let placed = Tile { start, ..tile };
            bytes.extend(placed.bytes());
            start = placed.end(&layout)?;
        }
        let tiles = Self { bytes: bytes.into(), across };
        let place = |(square, _)| tiles.place(&layout, tiles.spot(square)).expect("it is open");
        let places = labels.map(place).collect();
        Some((tiles, Placement { layout, places, side_bytes: start.try_into().ok()?, sides }))
    }

    /// Validates the tiles of a file, and counts their open squares.
    pub fn read(
        bytes: Bytes,
        grid: Tiling,
        layout: &EntryLayout,
        side_bytes: u64,
    ) -> Result<(Self, usize)> {
        let (across, mut start, mut open) = (grid.cols.div_ceil(COLS), Some(0), 0);
        for (index, tile) in bytes.as_chunks().0.iter().map(Tile::read).enumerate() {
            let rows = ROWS.min(grid.rows - index / across * ROWS);
            let cols = COLS.min(grid.cols - index % across * COLS);
            let on_board =
                u32::from_le_bytes([u8::MAX >> (COLS - cols); ROWS]) >> (COLS * (ROWS - rows));
            let is_sound = Some(tile.start) == start
                && tile.open & !on_board == 0
                && (tile.open == 0) == (tile.groups == 0);
            start = tile.end(layout).filter(|_| is_sound);
            open += tile.open.count_ones() as usize;
        }
        if start != Some(side_bytes) {
            return Err(Error::damaged("a baked map has an impossible tile"));
        }
        Ok((Self { bytes, across }, open))
    }

    #[inline(always)]
    pub fn spot(&self, square: Square) -> Spot {
        Spot::of(square, self.across)
    }

    /// Whether a square has a record.
    #[inline(always)]
    pub fn holds(&self, square: Square) -> bool {
        self.tile(self.spot(square)).is_some()
    }

    /// The record of a square, if it has one.
    #[inline(always)]
    pub fn place(&self, layout: &EntryLayout, spot: Spot) -> Option<RecordPlace> {
        let Tile { open, groups, start } = self.tile(spot)?;
        let before = u64::from((open & (spot.bit() - 1)).count_ones());
        let start = start.wrapping_add(before * layout.record_bytes(groups));
        Some(RecordPlace { start: start as usize, groups })
    }

    /// The tile of an open square.
    #[inline(always)]
    fn tile(&self, spot: Spot) -> Option<Tile> {
        let tile = Tile::read(self.bytes.as_chunks().0.get(spot.tile())?);
        (tile.open & spot.bit() != 0).then_some(tile)
    }
}

/// A square of the board, as its tile and its place in that.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot(pub u32);

impl Spot {
    #[inline(always)]
    fn of(square: Square, tiles_across: usize) -> Self {
        let (row, col) = (square.row as usize, square.col as usize);
        let tile = row / ROWS * tiles_across + col / COLS;
        Self((tile * ROWS * COLS + row % ROWS * COLS + col % COLS) as u32)
    }

    #[inline(always)]
    fn tile(self) -> usize {
        self.0 as usize / (ROWS * COLS)
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        1 << (self.0 as usize % (ROWS * COLS))
    }
}
