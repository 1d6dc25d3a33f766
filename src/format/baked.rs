//! The section that holds one piece's distances on one map.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::container::Section;
use super::wire::{self, WirePiece};
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;

pub(crate) const KIND: u32 = 2;

/// The most hubs in a node, and so the most bytes in a pattern.
pub(crate) const MAX_HUBS: usize = 32;

/// The most bits of an entry: wherever it starts, one eight-byte read holds it.
pub(crate) const MAX_ENTRY_BITS: u32 = 57;

/// Squares for each item of the array of squares.
pub(crate) const RUN: usize = 32;

/// Some hubs that cut a region, and how to read each square's distances to them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    /// Where its patterns start.
    pub patterns: u32,
    pub first_child: u32,
    pub children: u32,
    pub hubs: u8,
    /// The widths of an entry's base, pattern number and child number.
    pub bits: [u8; 3],
}

impl Node {
    #[inline(always)]
    pub fn read(bytes: &[u8; 16]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        let [.., hubs, base, pattern, child] = *bytes;
        Self {
            patterns: word(0),
            first_child: word(1),
            children: word(2),
            hubs,
            bits: [base, pattern, child],
        }
    }

    #[cfg(feature = "bake")]
    pub fn bytes(self) -> [u8; 16] {
        let [base, pattern, child] = self.bits;
        let [a, b, c] = [self.patterns, self.first_child, self.children].map(u32::to_le_bytes);
        let words = [a, b, c, [self.hubs, base, pattern, child]];
        std::array::from_fn(|at| words[at / 4][at % 4])
    }

    #[inline(always)]
    pub fn entry_bits(self) -> usize {
        self.bits.iter().map(|&bits| usize::from(bits)).sum()
    }

    /// One of its patterns, and whatever follows that up to the longest pattern's length.
    #[inline(always)]
    pub fn pattern(self, patterns: &[u8], number: u64) -> Option<&[u8; MAX_HUBS]> {
        let start = u64::from(self.patterns) + number * u64::from(self.hubs);
        patterns.get(usize::try_from(start).ok()?..)?.first_chunk()
    }

    /// Splits an entry, which may have other bits above it, into its three fields.
    #[inline(always)]
    pub fn fields(self, mut entry: u64) -> [u64; 3] {
        self.bits.map(|bits| {
            let field = entry & !(u64::MAX << bits);
            entry >>= bits;
            field
        })
    }
}

/// At least [`MAX_ENTRY_BITS`] bits from this one on, or `None` past the end.
#[inline(always)]
pub(crate) fn bits_at(bytes: &[u8], bit: usize) -> Option<u64> {
    let word = bytes.get(bit / 8..bit / 8 + 8)?.try_into().ok()?;
    Some(u64::from_le_bytes(word) >> (bit % 8))
}

/// The sizes of a baked map's arrays.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Sizes {
    pub rows: u32,
    pub cols: u32,
    pub open: u32,
    /// The bytes of a distance in a dense table, or 0 for labels.
    pub dense_width: u8,
    pub record_bytes: u32,
    /// The width of the number of a square's root node, which starts its record.
    pub root_bits: u8,
    pub nodes: u32,
    pub pattern_bytes: u32,
}

impl Sizes {
    fn lengths(&self) -> [u64; 4] {
        let runs = (u64::from(self.rows) * u64::from(self.cols)).div_ceil(RUN as u64);
        let records = u64::from(self.open) * u64::from(self.record_bytes);
        [runs * 8, records, u64::from(self.nodes) * 16, self.pattern_bytes.into()]
    }
}

/// The file of a baked map. `fill` writes its zeroed squares, records, nodes and patterns; the
/// records come with their slack.
#[cfg(feature = "bake")]
pub(crate) fn file(piece: &Piece, sizes: Sizes, mut fill: impl FnMut([&mut [u8]; 4])) -> Vec<u8> {
    use super::container::{Draft, assemble};
    let (mut arrays, length) =
        wire::place(0, sizes.lengths()).expect("the budget bounds the arrays");
    arrays[1].end += wire::SLACK;
    let description = wire::encode(&(WirePiece::new(piece), sizes));
    assemble(vec![Draft { kind: KIND, description, length }], |_, section| {
        fill(section.get_disjoint_mut(arrays.clone()).expect("the arrays follow one another"));
    })
}

/// A validated baked map: where its arrays lie in the file. Records and patterns have their slack.
pub(crate) struct BakedLayout {
    pub piece: Piece,
    pub board: Board,
    pub sizes: Sizes,
    pub squares: Range<usize>,
    pub records: Range<usize>,
    pub nodes: Range<usize>,
    pub patterns: Range<usize>,
}

impl BakedLayout {
    /// Validates all but the records, whose numbers a query checks as it reads them.
    pub fn read(file: &[u8], section: &Section) -> Result<Self> {
        let (piece, sizes): (WirePiece, Sizes) = wire::decode(&section.description)?;
        let board = Board::new(sizes.rows.into(), sizes.cols.into()).ok();
        let board = (board.filter(|&board| Tiling::of(board).is_some()))
            .ok_or_else(|| Error::damaged("a baked map has an impossible size"))?;
        let [squares, mut records, nodes, mut patterns] =
            wire::locate(&section.bytes, sizes.lengths())?;
        records.end += wire::SLACK;
        patterns.end += wire::SLACK;
        let layout =
            Self { piece: piece.piece()?, board, sizes, squares, records, nodes, patterns };
        let records_fit = match sizes.dense_width {
            0 => sizes.root_bits <= 32,
            width @ (1 | 2) => {
                u64::from(sizes.record_bytes) == u64::from(sizes.open) * u64::from(width)
            }
            _ => false,
        };
        if !records_fit {
            return Err(Error::damaged("a baked map's records have an impossible size"));
        }
        layout.check_squares(file)?;
        layout.check_nodes(file)?;
        Ok(layout)
    }

    fn check_squares(&self, file: &[u8]) -> Result<()> {
        let mut left = u64::from(self.sizes.rows) * u64::from(self.sizes.cols);
        let count = |before: u64, &run: &[u8; 8]| {
            let (run, squares) = (u64::from_le_bytes(run), left.min(RUN as u64));
            left -= squares;
            let open = run & u64::from(u32::MAX);
            (run >> RUN == before && open >> squares == 0)
                .then(|| before + u64::from(open.count_ones()))
        };
        let open = file[self.squares.clone()].as_chunks().0.iter().try_fold(0, count);
        if open == Some(self.sizes.open.into()) {
            Ok(())
        } else {
            Err(Error::damaged("a baked map's open squares are miscounted"))
        }
    }

    /// A child comes after its parent, so every walk down the nodes ends.
    fn check_nodes(&self, file: &[u8]) -> Result<()> {
        let is_sound = |(index, bytes): (u32, &[u8; 16])| {
            let node = Node::read(bytes);
            let end = u64::from(node.first_child) + u64::from(node.children);
            (1..=MAX_HUBS).contains(&node.hubs.into())
                && node.bits[0] < 30
                && node.bits[1] < 30
                && node.entry_bits() <= MAX_ENTRY_BITS as usize
                && node.patterns < self.sizes.pattern_bytes
                && (node.children == 0
                    || node.first_child > index && end <= self.sizes.nodes.into())
        };
        if (0..).zip(file[self.nodes.clone()].as_chunks().0).all(is_sound) {
            Ok(())
        } else {
            Err(Error::damaged("a baked map has an impossible node"))
        }
    }
}
