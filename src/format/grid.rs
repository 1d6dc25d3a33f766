//! The section that holds one piece's distances on empty boards.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::container::{Draft, Section};
use super::wire::{self, WirePiece};
use crate::error::{Error, Result};
use crate::model::moves::Offset;
use crate::model::piece::Piece;

pub(crate) const KIND: u32 = 1;

/// The longest board side that a table can cover.
pub(crate) const MAX_LIMIT: u32 = 8000;

/// The longest side of the rectangles that a rider's table covers. It takes in the boards of the
/// chess variants, and a rider's lists on rectangles grow too fast to go much further.
pub(crate) const RIDER_RECTANGLES: u32 = 32;

/// The extra moves of a list's last entry when no path fits.
pub(crate) const NO_PATH: u16 = u16::MAX;

/// Squares needed above, below, left and right of the rectangle that start and target span.
pub(crate) type Overhang = [u16; 4];

/// Which displacements have a cell, and where.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub limit: u32,
    /// Whether it covers every rectangle up to the limit, or only the square boards.
    pub rectangles: bool,
    /// Whether rows, and columns, are folded: only displacements from 0 up have cells.
    pub folded: [bool; 2],
}

impl Shape {
    /// The number of cells along an axis: 0 for rows, 1 for columns.
    #[inline(always)]
    pub fn extent(&self, axis: usize) -> usize {
        self.origin(axis) + self.limit as usize
    }

    /// The place of displacement 0 along an axis.
    #[inline(always)]
    pub fn origin(&self, axis: usize) -> usize {
        if self.folded[axis] { 0 } else { self.limit as usize - 1 }
    }

    /// The place of a displacement along an axis.
    #[inline(always)]
    pub fn place(&self, axis: usize, displacement: i32) -> usize {
        let from_origin =
            if displacement < 0 && self.folded[axis] { -displacement } else { displacement };
        (from_origin + self.origin(axis) as i32) as usize
    }

    #[inline(always)]
    pub fn index(&self, (rows, cols): Offset) -> usize {
        self.place(0, rows) * self.extent(1) + self.place(1, cols)
    }

    pub fn cell_count(&self) -> usize {
        self.extent(0) * self.extent(1)
    }
}

/// The bytes of a cell. Its top two bits are flags, and the rest the least distance on any board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    One = 1,
    Two = 2,
}

impl Width {
    /// The mask of the distance, and its value where no board has a path.
    #[inline(always)]
    pub const fn unreachable(self) -> u16 {
        self.listed_on_squares() - 1
    }

    /// Flag: on some square board, the distance depends on the margins.
    #[inline(always)]
    pub const fn listed_on_squares(self) -> u16 {
        self.listed() >> 1
    }

    /// Flag: the cell has a list.
    #[inline(always)]
    pub const fn listed(self) -> u16 {
        1 << (8 * self as u16 - 1)
    }
}

/// The stretch of a row of cells that holds all its listed cells.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub first_col: u16,
    pub cols: u16,
    /// Where the stretch starts in the array of heads.
    pub start: u32,
}

impl Span {
    #[inline]
    pub fn read([a, b, c, d, start @ ..]: [u8; 8]) -> Self {
        let (first_col, cols) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
        Self { first_col, cols, start: u32::from_le_bytes(start) }
    }

    fn bytes(self) -> [u8; 8] {
        (u64::from(self.first_col) | u64::from(self.cols) << 16 | u64::from(self.start) << 32)
            .to_le_bytes()
    }
}

/// An overhang as one word, its first field lowest.
#[inline]
pub(crate) fn overhang_word([up, down, left, right]: Overhang) -> u64 {
    u64::from(up) | u64::from(down) << 16 | u64::from(left) << 32 | u64::from(right) << 48
}

#[derive(Serialize, Deserialize)]
struct Description {
    piece: WirePiece,
    shape: Shape,
    width: u8,
    heads: u32,
    entries: u32,
}

impl Description {
    fn lengths(&self) -> [u64; 5] {
        let (heads, entries) = (u64::from(self.heads), u64::from(self.entries));
        let cells = self.shape.cell_count() as u64 * u64::from(self.width);
        [cells, self.shape.extent(0) as u64 * 8, heads * 4, entries * 8, entries * 2]
    }
}

/// A table as the generator leaves it.
pub(crate) struct Grid {
    pub piece: Piece,
    pub shape: Shape,
    pub width: Width,
    pub cells: Vec<u8>,
    pub spans: Vec<Span>,
    /// For each cell of each span, the first entry of its list.
    pub heads: Vec<u32>,
    /// The lists, end to end. Each closes with an overhang of zero, which always fits.
    pub entries: Vec<(Overhang, u16)>,
}

impl Grid {
    pub fn draft(&self) -> Draft<5> {
        let described = Description {
            piece: WirePiece::new(&self.piece),
            shape: self.shape,
            width: self.width as u8,
            heads: self.heads.len() as u32,
            entries: self.entries.len() as u32,
        };
        Draft { kind: KIND, description: wire::encode(&described), lengths: described.lengths() }
    }

    pub fn write(&self, [cells, spans, heads, overhangs, extras]: [&mut [u8]; 5]) {
        cells.copy_from_slice(&self.cells);
        wire::fill(spans, self.spans.iter().map(|span| span.bytes()));
        wire::fill(heads, self.heads.iter().map(|head| head.to_le_bytes()));
        wire::fill(overhangs, self.entries.iter().map(|e| overhang_word(e.0).to_le_bytes()));
        wire::fill(extras, self.entries.iter().map(|e| e.1.to_le_bytes()));
    }
}

/// A validated table: where its arrays lie in the file.
pub(crate) struct TableLayout {
    pub piece: Piece,
    pub shape: Shape,
    pub width: Width,
    pub byte_len: usize,
    /// The cells, and the slack after them.
    pub cells: Range<usize>,
    pub spans: Range<usize>,
    pub heads: Range<usize>,
    pub overhangs: Range<usize>,
    pub extras: Range<usize>,
}

impl TableLayout {
    /// Validates a section, so that no read through its layout can leave its arrays.
    pub fn read(file: &[u8], section: &Section) -> Result<Self> {
        let description: Description = wire::decode(&section.description)?;
        let (piece, shape) = (description.piece.piece()?, description.shape);
        if !(1..=MAX_LIMIT).contains(&shape.limit) {
            return Err(Error::damaged(format_args!("a table has the limit {}", shape.limit)));
        }
        let width = match description.width {
            1 => Width::One,
            2 => Width::Two,
            other => return Err(Error::damaged(format_args!("a table has {other}-byte cells"))),
        };
        let [mut cells, spans, heads, overhangs, extras] =
            wire::locate(&section.bytes, description.lengths())?;
        cells.end += wire::SLACK;
        let byte_len = section.bytes.len();
        let layout = Self { piece, shape, width, byte_len, cells, spans, heads, overhangs, extras };
        layout.check_spans(file, description.heads)?;
        layout.check_lists(file, description.entries)?;
        Ok(layout)
    }

    /// Whether this section, coming just after `first`, adds the small rectangles to its table.
    pub fn completes(&self, first: &Self) -> bool {
        (self.shape.rectangles && !first.shape.rectangles)
            && self.shape.limit < first.shape.limit
            && self.piece == first.piece
    }

    fn check_spans(&self, file: &[u8], heads: u32) -> Result<()> {
        let width = self.width as usize;
        let rows = file[self.cells.clone()].chunks_exact(self.shape.extent(1) * width);
        let mut start = 0;
        for (row, &span) in rows.zip(file[self.spans.clone()].as_chunks().0) {
            let span = Span::read(span);
            let first = usize::from(span.first_col) * width;
            let after = row.get(first + usize::from(span.cols) * width..);
            let sound = u64::from(span.start) == start
                && after
                    .is_some_and(|after| !self.any_flag(after) && !self.any_flag(&row[..first]));
            if !sound {
                return Err(Error::damaged("a row's span does not hold its listed cells"));
            }
            start += u64::from(span.cols);
        }
        if start == u64::from(heads) {
            Ok(())
        } else {
            Err(Error::damaged("the spans do not add up to the heads"))
        }
    }

    fn any_flag(&self, cells: &[u8]) -> bool {
        let all = match self.width {
            Width::One => cells.iter().fold(0, |all, cell| all | cell).into(),
            Width::Two => cells.as_chunks().0.iter().fold(0, |all, &c| all | u16::from_le_bytes(c)),
        };
        all > self.width.unreachable()
    }

    fn check_lists(&self, file: &[u8], entries: u32) -> Result<()> {
        let heads = file[self.heads.clone()].as_chunks().0.iter();
        if heads.fold(0, |last, &head| last.max(u32::from_le_bytes(head))) >= entries {
            return Err(Error::damaged("a list starts past the last entry"));
        }
        let overhangs = &file[self.overhangs.clone()];
        if !overhangs.ends_with(&[0; 8]) {
            return Err(Error::damaged("the last list has no end"));
        }
        let sides = overhangs.as_chunks().0.iter();
        if u32::from(sides.fold(0, |most, &s| most.max(u16::from_le_bytes(s)))) >= self.shape.limit
        {
            return Err(Error::damaged("an overhang is larger than the limit"));
        }
        Ok(())
    }
}
