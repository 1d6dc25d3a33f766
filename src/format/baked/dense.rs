//! The section that holds every pair's distance on a small map.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{BakedSection, Ground, Store};
use crate::error::{Error, Result};
use crate::format::container::Section;
use crate::format::wire::{self, WirePiece};
use crate::labels::draft::bits_at;
use crate::model::square::Square;

pub(crate) const KIND: u32 = 2;

/// Squares for each item of the array of squares.
const RUN: usize = 32;

/// The sizes of a section's arrays. Only released labels have any of the last three.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sizes {
    pub rows: u32,
    pub cols: u32,
    pub open: u32,
    /// The bytes of a distance, or 0 for released labels.
    pub width: u8,
    pub record_bytes: u32,
    pub root_bits: u8,
    pub nodes: u32,
    pub pattern_bytes: u32,
}

impl Sizes {
    /// The bytes of the squares, records, nodes and patterns.
    pub fn lengths(&self, sides: usize) -> [u64; 4] {
        let runs = (u64::from(self.rows) * u64::from(self.cols)).div_ceil(RUN as u64);
        let records = u64::from(self.open) * u64::from(self.record_bytes);
        let [records, nodes] =
            [records, u64::from(self.nodes) * 16].map(|each| each.saturating_mul(sides as u64));
        [runs * 8, records, nodes, self.pattern_bytes.into()]
    }
}

/// The open squares, numbered row by row: for each run of squares, which are open, and how many open
/// ones come before.
#[derive(Clone)]
pub(crate) struct OpenSquares {
    runs: Bytes,
    cols: usize,
}

impl OpenSquares {
    pub(super) fn read(runs: Bytes, sizes: Sizes) -> Result<Self> {
        let mut left = u64::from(sizes.rows) * u64::from(sizes.cols);
        let count = |before: u64, &run: &[u8; 8]| {
            let (run, squares) = (u64::from_le_bytes(run), left.min(RUN as u64));
            left -= squares;
            let open = run & u64::from(u32::MAX);
            (run >> RUN == before && open >> squares == 0)
                .then(|| before + u64::from(open.count_ones()))
        };
        if runs.as_chunks().0.iter().try_fold(0, count) != Some(sizes.open.into()) {
            return Err(Error::damaged("a baked map's open squares are miscounted"));
        }
        Ok(Self { runs, cols: sizes.cols as usize })
    }

    /// The place of a square of the board among the open ones.
    #[inline(always)]
    pub fn number(&self, square: Square) -> Option<usize> {
        let at = square.row as usize * self.cols + square.col as usize;
        let run = u64::from_le_bytes(*self.runs.as_chunks().0.get(at / RUN)?);
        let up_to_it = (run as u32) << (RUN - 1 - at % RUN);
        (up_to_it >> (RUN - 1) == 1)
            .then(|| (run >> RUN) as usize + up_to_it.count_ones() as usize - 1)
    }
}

#[derive(Clone)]
pub(crate) struct DenseTable {
    pub squares: OpenSquares,
    /// A row for each open square, and then slack.
    distances: Bytes,
    open: usize,
    bits: usize,
}

impl DenseTable {
    /// The distance between squares of the board.
    pub fn between(&self, from: Square, to: Square) -> Option<u64> {
        let pair = self.squares.number(from)? * self.open + self.squares.number(to)?;
        bits_at(&self.distances, pair * self.bits, self.bits)
            .filter(|moves| (moves + 1) >> self.bits == 0)
    }
}

/// `None` if the section holds released labels instead.
pub(super) fn read(file: &Bytes, section: &Section) -> Result<Option<BakedSection>> {
    let (piece, sizes): (WirePiece, Sizes) = wire::decode(&section.description)?;
    if sizes.width == 0 {
        return Ok(None);
    }
    let ground = Ground::read(&piece, sizes.rows, sizes.cols)?;
    let [runs, distances, ..] = wire::locate(&section.bytes, sizes.lengths(1))?;
    if sizes.width > 2
        || u64::from(sizes.record_bytes) != u64::from(sizes.open) * u64::from(sizes.width)
    {
        return Err(Error::damaged("a baked map's records have an impossible size"));
    }
    let table = DenseTable {
        squares: OpenSquares::read(file.slice(runs), sizes)?,
        distances: file.slice(distances.start..distances.end + wire::SLACK),
        open: sizes.open as usize,
        bits: 8 * usize::from(sizes.width),
    };
    Ok(Some(BakedSection { ground, open_squares: table.open, store: Store::Dense(table) }))
}

/// The file of these distances between a map's open squares, in which all ones is no path.
#[cfg(feature = "level")]
pub(crate) fn file(
    piece: &crate::model::piece::Piece,
    map: &crate::model::map::Map,
    distances: &[u16],
) -> Vec<u8> {
    use crate::format::container::{Draft, assemble};
    let is_small = distances.iter().all(|&moves| moves < u8::MAX.into() || moves == u16::MAX);
    let (width, open) = (if is_small { 1 } else { 2 }, distances.len().isqrt() as u32);
    let (rows, cols) = map.board().size().map_or((0, 0), |(rows, cols)| (rows as u32, cols as u32));
    let record_bytes = open * u32::from(width);
    let sizes = Sizes { rows, cols, open, width, record_bytes, ..Sizes::default() };
    let description = wire::encode(&(WirePiece::new(piece), sizes));
    let draft = Draft { kind: KIND, description, lengths: sizes.lengths(1) };
    assemble(vec![draft], |_, [runs, records, ..]| {
        let mut squares = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let mut before = 0;
        for run in runs.as_chunks_mut().0 {
            let bits = (0..RUN).zip(squares.by_ref());
            let open = bits.fold(0, |open, (bit, at)| open | u64::from(!map.is_blocked(at)) << bit);
            *run = (open | before << RUN).to_le_bytes();
            before += u64::from(open.count_ones());
        }
        for (bytes, moves) in records.chunks_exact_mut(width.into()).zip(distances) {
            bytes.copy_from_slice(&moves.to_le_bytes()[..width.into()]);
        }
    })
}
