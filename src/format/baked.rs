//! The section that holds one piece's distances on one map, with weights or without.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::container::Section;
use super::lanes::{PATTERN_BYTES, Pattern};
#[cfg(feature = "bake")]
use super::weighted::PackedCosts;
use super::weighted::{self, Form, Weighted, Weighting};
use super::wire::{self, WirePiece};
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::costs::Costs;
use crate::model::costs::scale::Scale;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;

pub(crate) const KIND: u32 = 2;

/// The most hubs in a node.
pub(crate) const MAX_HUBS: usize = PATTERN_BYTES;

/// The most bits that one eight-byte read holds, wherever they start. An entry without weights has
/// no more. With weights, nor has its base, nor the rest of it.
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

    /// One of its patterns, and whatever follows that up to the longest pattern's length. The
    /// number is multiplied by the bytes of a lane.
    #[inline(always)]
    pub fn pattern(self, patterns: &[u8], number: u64) -> Option<&Pattern> {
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

    /// The fields of an entry of any length that starts at this bit, or `None` past the end.
    #[inline(always)]
    pub fn entry(self, bytes: &[u8], bit: usize) -> Option<[u64; 3]> {
        let [base, pattern, child] = self.bits;
        let low = |word: u64, bits: u8| word & !(u64::MAX << bits);
        let rest = bits_at(bytes, bit + usize::from(base))?;
        Some([low(bits_at(bytes, bit)?, base), low(rest, pattern), low(rest >> pattern, child)])
    }

    /// Writes an entry among zeros.
    #[cfg(feature = "bake")]
    #[inline(always)]
    pub fn put_entry(self, bytes: &mut [u8], bit: usize, [base, pattern, child]: [u64; 3]) {
        let rest = pattern | child << self.bits[1];
        if self.entry_bits() <= MAX_ENTRY_BITS as usize {
            put_bits(bytes, bit, base | rest << self.bits[0]);
        } else {
            put_bits(bytes, bit, base);
            put_bits(bytes, bit + usize::from(self.bits[0]), rest);
        }
    }

    /// Whether the format allows its widths, in a section with weights or without.
    pub fn has_valid_widths(self, is_weighted: bool) -> bool {
        let ([base, pattern, child], most) = (self.bits.map(u32::from), MAX_ENTRY_BITS);
        pattern < 30
            && if is_weighted {
                base <= most && pattern + child <= most
            } else {
                base < 30 && base + pattern + child <= most
            }
    }
}

/// At least [`MAX_ENTRY_BITS`] bits from this one on, or `None` past the end.
#[inline(always)]
pub(crate) fn bits_at(bytes: &[u8], bit: usize) -> Option<u64> {
    let word = bytes.get(bit / 8..bit / 8 + 8)?.try_into().ok()?;
    Some(u64::from_le_bytes(word) >> (bit % 8))
}

/// Sets up to [`MAX_ENTRY_BITS`] bits among zeros.
#[cfg(feature = "bake")]
#[inline]
pub(crate) fn put_bits(bytes: &mut [u8], bit: usize, value: u64) {
    let word: &mut [u8; 8] = bytes[bit / 8..].first_chunk_mut().expect("bit arrays have slack");
    *word = (u64::from_le_bytes(*word) | value << (bit % 8)).to_le_bytes();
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
    /// Each side of the labels has its own records and nodes.
    fn lengths(&self, sides: usize) -> [u64; 4] {
        let runs = (u64::from(self.rows) * u64::from(self.cols)).div_ceil(RUN as u64);
        let records = u64::from(self.open) * u64::from(self.record_bytes);
        let [records, nodes] =
            [records, u64::from(self.nodes) * 16].map(|each| each.saturating_mul(sides as u64));
        [runs * 8, records, nodes, self.pattern_bytes.into()]
    }

    /// With weights, the palette and the terrain follow.
    fn weighted_lengths(&self, Weighted { weighting, costs }: &Weighted) -> [u64; 6] {
        let [squares, records, nodes, patterns] = self.lengths(weighting.sides());
        let [palette, terrain] = costs.as_ref().map_or([0; 2], |costs| costs.lengths(*self));
        [squares, records, nodes, patterns, palette, terrain]
    }
}

/// The file of a baked map. `fill` writes its zeroed squares, records, nodes and patterns; the
/// records come with their slack.
#[cfg(feature = "bake")]
pub(crate) fn file(piece: &Piece, sizes: Sizes, mut fill: impl FnMut([&mut [u8]; 4])) -> Vec<u8> {
    use super::container::{Draft, assemble};
    let (mut arrays, length) =
        wire::place(0, sizes.lengths(1)).expect("the budget bounds the arrays");
    arrays[1].end += wire::SLACK;
    let description = wire::encode(&(WirePiece::new(piece), sizes));
    assemble(vec![Draft { kind: KIND, description, length }], |_, section| {
        fill(section.get_disjoint_mut(arrays.clone()).expect("the arrays follow one another"));
    })
}

/// As [`file`], for labels with weights.
#[cfg(feature = "bake")]
pub(crate) fn weighted_file(
    piece: &Piece,
    sizes: Sizes,
    weighting: Weighting,
    costs: Option<&PackedCosts<'_>>,
    mut fill: impl FnMut([&mut [u8]; 4]),
) -> Vec<u8> {
    use super::container::{Draft, assemble};
    let weighted = Weighted { weighting, costs: costs.map(PackedCosts::description) };
    let (mut arrays, length) =
        wire::place(0, sizes.weighted_lengths(&weighted)).expect("the budget bounds the arrays");
    arrays[1].end += wire::SLACK;
    arrays[5].end += wire::SLACK;
    let description = wire::encode(&(WirePiece::new(piece), sizes, weighted));
    assemble(vec![Draft { kind: weighted::KIND, description, length }], |_, section| {
        let [squares, records, nodes, patterns, palette, terrain] =
            section.get_disjoint_mut(arrays.clone()).expect("the arrays follow one another");
        fill([squares, records, nodes, patterns]);
        costs.inspect(|costs| costs.write(palette, terrain));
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
    /// Only a section of kind 3 has one.
    pub weighting: Option<Weighting>,
    /// Without them, it counts moves.
    pub costs: Option<(Costs, Scale)>,
}

impl BakedLayout {
    /// Validates all but the records, whose numbers a query checks as it reads them.
    pub fn read(file: &[u8], section: &Section) -> Result<Self> {
        let (piece, sizes, weighted): (WirePiece, Sizes, _) = if section.kind == weighted::KIND {
            let (piece, sizes, weighted) = wire::decode(&section.description)?;
            (piece, sizes, Some::<Weighted>(weighted))
        } else {
            let (piece, sizes) = wire::decode(&section.description)?;
            (piece, sizes, None)
        };
        let piece = piece.piece()?;
        let board = Board::new(sizes.rows.into(), sizes.cols.into()).ok();
        let board = (board.filter(|&board| Tiling::of(board).is_some()))
            .ok_or_else(|| Error::damaged("a baked map has an impossible size"))?;
        let mut costs = None;
        let [squares, mut records, nodes, mut patterns] = match &weighted {
            None => wire::locate(&section.bytes, sizes.lengths(1))?,
            Some(weighted) => {
                let [labels @ .., palette, terrain] =
                    wire::locate(&section.bytes, sizes.weighted_lengths(weighted))?;
                if let Some(wire) = &weighted.costs {
                    let terrain = &file[terrain.start..terrain.end + wire::SLACK];
                    costs = Some(wire.read((&piece, board, sizes), &file[palette], terrain)?);
                }
                labels
            }
        };
        let weighting = weighted.map(|weighted| weighted.weighting);
        records.end += wire::SLACK;
        patterns.end += wire::SLACK;
        let layout =
            Self { piece, board, sizes, squares, records, nodes, patterns, weighting, costs };
        let records_fit = match sizes.dense_width {
            0 => sizes.root_bits <= 32,
            width @ (1 | 2) if weighting.is_none() => {
                u64::from(sizes.record_bytes) == u64::from(sizes.open) * u64::from(width)
            }
            _ => false,
        };
        if !records_fit {
            return Err(Error::damaged("a baked map's records have an impossible size"));
        }
        layout.check_weighting()?;
        layout.check_squares(file)?;
        layout.check_nodes(file)?;
        Ok(layout)
    }

    fn check_weighting(&self) -> Result<()> {
        let Weighting { form, lane_bytes } = self.weighting.unwrap_or_default();
        let terrain = self.costs.as_ref().and_then(|(costs, _)| costs.terrain.as_ref());
        let is_entering = terrain.is_some_and(|terrain| terrain.steps.is_none());
        if matches!(lane_bytes, 1 | 2 | 4 | 8) && (form != Form::RoundTrip || is_entering) {
            Ok(())
        } else {
            Err(Error::damaged("a baked map's labels have an impossible form"))
        }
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
        let weighting = self.weighting.unwrap_or_default();
        let is_sound = |index: u32, node: Node| {
            let end = u64::from(node.first_child) + u64::from(node.children);
            (1..=MAX_HUBS / usize::from(weighting.lane_bytes)).contains(&node.hubs.into())
                && node.has_valid_widths(self.weighting.is_some())
                && node.patterns < self.sizes.pattern_bytes
                && (node.children == 0
                    || node.first_child > index && end <= self.sizes.nodes.into())
        };
        let shape = |node: Node| (node.hubs, node.first_child, node.children);
        let sides_are_sound = |(index, sides): (u32, &[[u8; 16]])| {
            let first = shape(Node::read(&sides[0]));
            sides.iter().map(Node::read).all(|node| is_sound(index, node) && shape(node) == first)
        };
        let nodes = file[self.nodes.clone()].as_chunks().0.chunks_exact(weighting.sides());
        if (0..).zip(nodes).all(sides_are_sound) {
            Ok(())
        } else {
            Err(Error::damaged("a baked map has an impossible node"))
        }
    }
}
