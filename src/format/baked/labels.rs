//! The section that holds one piece's labels on one map, for moves and costs alike.

use bytes::Bytes;
use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::costs::{Form, WireCosts};
use super::tiles::{Spot, Tiles};
use super::{BakedSection, Ground, Store};
use crate::error::{Error, Result};
use crate::format::container::Section;
use crate::format::storage;
use crate::format::wire::{self, WirePiece};
use crate::labels::assemble::Assembly;
use crate::labels::draft::Cut;
use crate::labels::lanes::PATTERN_BYTES;
use crate::labels::record::{EntryLayout, Placement, Record, SLACK, Widths};
use crate::labels::{End, Labels, NO_PATH, Total};
use crate::model::square::Square;
use crate::model::tiling::Tiling;

pub(crate) const KIND: u32 = 4;

/// Labels, and the squares that their vertices stand for. Every record of the tiles lies within the
/// labels.
#[derive(Clone)]
pub(crate) struct LabelledSquares {
    tiles: Tiles,
    labels: Labels,
    pub form: Form,
}

impl LabelledSquares {
    /// # Safety
    ///
    /// Every record of the tiles lies within the labels, on each side.
    #[cfg(feature = "level")]
    pub unsafe fn new(tiles: Tiles, labels: Labels, form: Form) -> Self {
        Self { tiles, labels, form }
    }

    #[inline(always)]
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    #[inline(always)]
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The record of a square of the board, or `None` for a wall.
    #[inline(always)]
    pub fn record(&self, square: Square, end: End) -> Option<Record<'_>> {
        self.record_at(self.tiles.spot(square), end)
    }

    #[inline(always)]
    fn record_at(&self, spot: Spot, end: End) -> Option<Record<'_>> {
        let place = self.tiles.place(&self.labels.layout, spot)?;
        // SAFETY: the tiles were validated against these records, or made for them.
        Some(unsafe { self.labels.record(place, end) })
    }

    #[inline(always)]
    pub fn spots(&self, from: Square, to: Square) -> [Spot; 2] {
        [self.tiles.spot(from), self.tiles.spot(to)]
    }

    /// The records of a source and a target, unless either is a wall.
    #[inline(always)]
    pub fn records(&self, [from, to]: [Spot; 2]) -> Option<[Record<'_>; 2]> {
        Some([self.record_at(from, End::Source)?, self.record_at(to, End::Target)?])
    }

    /// As [`Labels::least_sum`].
    #[inline(always)]
    pub fn least_sum(&self, simd: impl Simd, spots: [Spot; 2]) -> Total {
        let Some(records @ [from, to]) = self.records(spots) else { return NO_PATH };
        // Which rest it needs is known only once the keys have come.
        from.prefetch_rests();
        to.prefetch_rests();
        self.labels.least_sum(simd, records)
    }
}

#[derive(Serialize, Deserialize)]
struct Description {
    piece: WirePiece,
    rows: u32,
    cols: u32,
    form: Form,
    widths: Widths,
    /// The bytes of one side's records.
    side_bytes: u64,
    patterns: u32,
    /// Without them, labels count moves.
    costs: Option<WireCosts>,
}

impl Description {
    /// The bytes of the tiles, records, patterns, palette and terrain.
    fn lengths(&self, grid: Tiling) -> [u64; 5] {
        let records =
            self.side_bytes.saturating_mul(self.form.sides() as u64).saturating_add(SLACK as u64);
        let patterns = u64::from(self.patterns) * PATTERN_BYTES as u64;
        let [palette, terrain] = self.costs.as_ref().map_or([0; 2], |costs| costs.lengths(grid));
        [Tiles::byte_len(grid) as u64, records, patterns, palette, terrain]
    }
}

/// Validates all but the records, whose numbers a query checks as it reads them.
pub(super) fn read(file: &Bytes, section: &Section) -> Result<BakedSection> {
    let described: Description = wire::decode(&section.description)?;
    let form = described.form;
    let mut ground = Ground::read(&described.piece, described.rows, described.cols)?;
    let layout = EntryLayout::new(described.widths)
        .ok_or_else(|| Error::damaged("a baked map's entries have impossible widths"))?;
    let [tiles, records, patterns, palette, terrain] =
        wire::locate(&section.bytes, described.lengths(ground.grid))?;
    ground.read_costs(described.costs.as_ref(), form, file, [palette, terrain])?;
    let (tiles, open_squares) =
        Tiles::read(file.slice(tiles), ground.grid, &layout, described.side_bytes)?;
    let labels = Labels::new(layout, form.sides(), file.slice(records), file.slice(patterns));
    let store = Store::Labels(LabelledSquares { tiles, labels, form });
    Ok(BakedSection { ground, open_squares, store })
}

/// A map's labels, measured and given their places.
pub(crate) struct LaidOut<'a> {
    assembly: Assembly<'a>,
    form: Form,
    tiles: Tiles,
    placement: Placement,
}

impl<'a> LaidOut<'a> {
    /// `squares` has each vertex's. `None` if the labels outgrow the format.
    pub fn new(
        grid: Tiling,
        squares: impl Iterator<Item = Square> + Clone,
        cuts: &'a [Cut],
        form: Form,
        lane_bytes: u8,
    ) -> Option<Self> {
        let assembly = Assembly::new(cuts, squares.clone().count(), form.sides(), lane_bytes)?;
        let lengths = squares.zip(assembly.lengths.iter().copied());
        let (tiles, placement) = Tiles::new(grid, assembly.layout, form.sides(), lengths)?;
        Some(Self { assembly, form, tiles, placement })
    }

    fn pattern_bytes(&self) -> usize {
        self.assembly.patterns as usize * PATTERN_BYTES
    }

    /// Its own bytes, and those of the labels that it is to write.
    #[cfg(feature = "level")]
    pub fn memory_usage(&self) -> u64 {
        let own = size_of_val(&self.placement.places[..]) + self.tiles.bytes.len();
        (own + self.tiles.bytes.len() + self.placement.byte_len() + self.pattern_bytes()) as u64
    }

    /// The labels in memory, as they would be read from a file.
    pub(super) fn in_memory(self) -> LabelledSquares {
        let (pattern_bytes, placement) = (self.pattern_bytes(), &self.placement);
        let mut patterns = storage::filled(pattern_bytes + placement.byte_len(), |both| {
            let (patterns, records) = both.split_at_mut(pattern_bytes);
            self.assembly.write(placement, records, patterns);
        });
        let records = patterns.split_off(pattern_bytes);
        let labels = Labels::new(placement.layout, placement.sides, records, patterns);
        LabelledSquares { tiles: self.tiles, labels, form: self.form }
    }

    /// The file of these labels.
    #[cfg(feature = "level")]
    pub fn file(
        &self,
        piece: &crate::model::piece::Piece,
        grid: Tiling,
        costs: Option<&super::costs::PackedCosts<'_>>,
    ) -> Vec<u8> {
        use crate::format::container::{Draft, assemble};
        let described = Description {
            piece: WirePiece::new(piece),
            rows: grid.rows as u32,
            cols: grid.cols as u32,
            form: self.form,
            widths: self.assembly.layout.widths,
            side_bytes: self.placement.side_bytes as u64,
            patterns: self.assembly.patterns,
            costs: costs.map(|costs| costs.description()),
        };
        let (description, lengths) = (wire::encode(&described), described.lengths(grid));
        let draft = Draft { kind: KIND, description, lengths };
        assemble(vec![draft], |_, [tiles, records, patterns, palette, terrain]| {
            tiles.copy_from_slice(&self.tiles.bytes);
            self.assembly.write(&self.placement, records, patterns);
            costs.inspect(|costs| costs.write(palette, terrain));
        })
    }
}
