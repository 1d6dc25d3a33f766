//! One piece's table, read in place for any board that it covers.

use std::sync::Arc;

use bytes::Bytes;

use crate::board::generate::cost::Cost;
use crate::board::generate::generator;
use crate::error::Result;
use crate::format::container::{self, Section};
use crate::format::grid::{NO_PATH, Overhang, Span, TableLayout, overhang_word};
use crate::model::board::Board;
use crate::model::moves::Offset;
use crate::model::piece::Piece;
use crate::model::square::Square;

/// Start and target along one axis, and the board's side there.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub from: u32,
    pub to: u32,
    pub side: u32,
}

/// What a table needs to know of an [`Axis`].
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The displacement's place among the cells.
    pub place: usize,
    /// The free squares before and after the stretch from start to target.
    pub margins: [u16; 2],
}

/// Overhangs, and the extra moves of each.
type StoredList<'a> = (&'a [[u8; 8]], &'a [[u8; 2]]);

#[derive(Clone)]
pub(crate) struct Table {
    file: Bytes,
    pub layout: Arc<TableLayout>,
    /// What rows and columns are multiplied by, to serve a mirror image of the stored piece.
    pub(super) signs: Offset,
}

impl Table {
    /// Validates a section of a file.
    pub(crate) fn read(file: &Bytes, section: &Section) -> Result<Self> {
        let layout = Arc::new(TableLayout::read(file, section)?);
        Ok(Self { file: file.clone(), layout, signs: (1, 1) })
    }

    /// A table that lives only in memory, unless making it costs more than is allowed.
    pub fn generated(piece: &Piece, limit: u32, rectangles: bool, allowed: Cost) -> Option<Self> {
        let grid =
            generator::grid(piece, generator::shape(piece, limit, rectangles), allowed, |_| true)?;
        let file = Bytes::from(generator::file(&[grid]));
        Self::read(&file, container::open(&file).ok()?.first()?).ok()
    }

    /// This table as it serves `piece`, if that moves like its own or like a mirror image of it.
    pub fn serving(&self, piece: &Piece) -> Option<Self> {
        let mirrors = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
        let signs = mirrors.into_iter().find(|&signs| self.layout.piece.mirrors(piece, signs))?;
        Some(Self { signs, ..self.clone() })
    }

    /// The board's rows and columns, if the table covers it.
    #[inline]
    pub fn covers(&self, board: Board) -> Option<(u32, u32)> {
        let (shape, (rows, cols)) = (&self.layout.shape, board.size()?);
        (rows.max(cols) <= shape.limit.into() && (shape.rectangles || rows == cols))
            .then_some((rows as u32, cols as u32))
    }

    /// The distance on a board that the table covers, between squares that are on it.
    #[inline(always)]
    pub fn between(&self, (rows, cols): (u32, u32), from: Square, to: Square) -> Option<u32> {
        let row = self.placement(0, Axis { from: from.row as u32, to: to.row as u32, side: rows });
        let col = self.placement(1, Axis { from: from.col as u32, to: to.col as u32, side: cols });
        self.distance_with_margins(row, col, self.overhang_mask(rows, cols))
    }

    /// The least distance on any board that the table covers, for squares less than its limit
    /// apart.
    #[inline]
    pub fn lower_bound(&self) -> impl Fn(Square, Square) -> Option<u32> {
        let (cell, none) = (self.cell_reader(), self.layout.width.unreachable());
        move |from, to| Some(cell(from, to) & none).filter(|&moves| moves != none).map(u32::from)
    }

    /// As [`Table::between`], for many queries on one board.
    #[inline]
    pub fn reader(&self, size: (u32, u32)) -> impl Fn(Square, Square) -> Option<u32> {
        let (cell, none) = (self.cell_reader(), self.layout.width.unreachable());
        let mask = self.overhang_mask(size.0, size.1);
        move |from, to| match cell(from, to) {
            cell if cell & mask == 0 => (cell & none != none).then_some((cell & none).into()),
            _ => self.between_listed(size, from, to),
        }
    }

    #[cold]
    fn between_listed(&self, size: (u32, u32), from: Square, to: Square) -> Option<u32> {
        self.between(size, from, to)
    }

    #[inline]
    fn cell_reader(&self) -> impl Fn(Square, Square) -> u16 {
        let (cells, shape, width) = (self.cells(), self.layout.shape, self.layout.width as usize);
        let signs = (i64::from(self.signs.0), i64::from(self.signs.1));
        let origin = (shape.origin(0) as i64, shape.origin(1) as i64);
        move |from, to| {
            // From an unfolded axis's origin no place is negative, so `abs` only folds.
            let row = ((to.row - from.row) * signs.0 + origin.0).unsigned_abs() as usize;
            let col = ((to.col - from.col) * signs.1 + origin.1).unsigned_abs() as usize;
            let at = (row * shape.extent(1) + col) * width;
            let bytes = &cells[at..at + 2];
            u16::from_le_bytes([bytes[0], bytes[1]])
        }
    }

    /// The fewest moves of a path whose bounding box is within the limit, on a board that is at
    /// least that large each way, and for squares less than the limit apart.
    pub fn distance_near_edges(
        &self,
        (rows, cols): (u64, u64),
        from: Square,
        to: Square,
    ) -> Option<u32> {
        let limit = i64::from(self.layout.shape.limit);
        // No overhang is as large as the limit, so the rest of the board makes no difference.
        let cut = |axis: usize, from: i64, to: i64, side: u64| {
            let (first, end) =
                ((from.min(to) - limit).max(0), (from.max(to) + limit).min(side as i64));
            let [from, to, side] = [from, to, end].map(|at| (at - first) as u32);
            self.placement(axis, Axis { from, to, side })
        };
        let (row, col) = (cut(0, from.row, to.row, rows), cut(1, from.col, to.col, cols));
        self.distance_with_margins(row, col, self.layout.width.listed_on_squares())
    }

    /// The distance of a displacement within the limit, if it is the same wherever it lies on any
    /// square board.
    pub fn placement_free_distance(&self, (rows, cols): Offset) -> Option<u32> {
        let cell = self.cell_reader()(Square::default(), (rows, cols).into());
        let (width, moves) = (self.layout.width, cell & self.layout.width.unreachable());
        (cell & width.listed_on_squares() == 0 && moves != width.unreachable())
            .then_some(moves.into())
    }

    /// A displacement whose cell or list differs from that in a table of the same shape.
    pub fn first_difference(&self, other: &Self) -> Option<Offset> {
        let shape = self.layout.shape;
        let mut places =
            (0..shape.extent(0)).flat_map(|row| (0..shape.extent(1)).map(move |col| (row, col)));
        let (row, col) =
            places.find(|&(row, col)| self.contents(row, col) != other.contents(row, col))?;
        Some((row as i32 - shape.origin(0) as i32, col as i32 - shape.origin(1) as i32))
    }

    fn contents(&self, row: usize, col: usize) -> (Option<u16>, [bool; 2], Option<StoredList<'_>>) {
        let (cell, width) = (self.cell(row, col), self.layout.width);
        let flags = [width.listed(), width.listed_on_squares()].map(|mask| cell & mask != 0);
        let list = flags.contains(&true).then(|| {
            let (overhangs, extras) = self.list(row, col);
            let length = overhangs.iter().take_while(|&&overhang| overhang != [0; 8]).count() + 1;
            (&overhangs[..length], &extras[..length])
        });
        (
            Some(cell & width.unreachable()).filter(|&moves| moves != width.unreachable()),
            flags,
            list,
        )
    }

    /// The bit that marks a cell whose distance may depend on the margins, on a board of this size.
    #[inline]
    pub(super) fn overhang_mask(&self, rows: u32, cols: u32) -> u16 {
        let width = self.layout.width;
        if rows == cols { width.listed_on_squares() } else { width.listed() }
    }

    #[inline]
    pub(super) fn placement(&self, axis: usize, Axis { from, to, side }: Axis) -> Placement {
        let shape = &self.layout.shape;
        let sign = if axis == 0 { self.signs.0 } else { self.signs.1 };
        let displacement = (to as i32 - from as i32) * sign;
        let (before, after) = (from.min(to) as u16, (side - 1 - from.max(to)) as u16);
        let mirrored = (sign < 0) != (shape.folded[axis] & (displacement < 0));
        let margins = if mirrored { [after, before] } else { [before, after] };
        Placement { place: shape.place(axis, displacement), margins }
    }

    /// The distance of a displacement with these margins: that of the first overhang that fits.
    #[inline(always)]
    pub(super) fn distance_with_margins(
        &self,
        row: Placement,
        col: Placement,
        mask: u16,
    ) -> Option<u32> {
        let (cell, unreachable) =
            (self.cell(row.place, col.place), self.layout.width.unreachable());
        let base = u32::from(cell & unreachable);
        if cell & mask == 0 {
            return (base != u32::from(unreachable)).then_some(base);
        }
        let room = [row.margins[0], row.margins[1], col.margins[0], col.margins[1]];
        let (overhangs, extras) = self.list(row.place, col.place);
        let first = overhangs.iter().position(|&needs| fits(u64::from_le_bytes(needs), room))?;
        let extra = u16::from_le_bytes(extras[first]);
        (extra != NO_PATH).then(|| base + u32::from(extra))
    }

    /// The cells, followed by slack.
    #[inline]
    pub(super) fn cells(&self) -> &[u8] {
        &self.file[self.layout.cells.clone()]
    }

    /// A one-byte cell comes with the next one in its high byte, which every mask ignores.
    #[inline]
    pub(super) fn cell(&self, row: usize, col: usize) -> u16 {
        let at = (row * self.layout.shape.extent(1) + col) * self.layout.width as usize;
        let bytes = &self.cells()[at..at + 2];
        u16::from_le_bytes([bytes[0], bytes[1]])
    }

    #[inline]
    pub(super) fn span(&self, row: usize) -> Span {
        Span::read(self.file[self.layout.spans.clone()].as_chunks().0[row])
    }

    /// A listed cell's list, which runs on into the next ones.
    #[inline]
    pub(super) fn list(&self, row: usize, col: usize) -> StoredList<'_> {
        let (file, layout, span) = (&*self.file, &*self.layout, self.span(row));
        let head = span.start as usize + col - usize::from(span.first_col);
        let first = u32::from_le_bytes(file[layout.heads.clone()].as_chunks().0[head]) as usize;
        let overhangs = &file[layout.overhangs.clone()].as_chunks().0[first..];
        let extras = &file[layout.extras.clone()].as_chunks().0[first..];
        (overhangs, extras)
    }
}

/// Compares all four sides at once: a field's top bit survives the subtraction if there is room.
#[inline]
fn fits(overhang: u64, margins: Overhang) -> bool {
    const TOP_BITS: u64 = 0x8000_8000_8000_8000;
    ((overhang_word(margins) | TOP_BITS) - overhang) & TOP_BITS == TOP_BITS
}
