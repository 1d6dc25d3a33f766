//! A table bound to one board: the fast path.

use std::fmt;
use std::sync::Arc;

use super::classes::{self, Answers, Index};
use super::table::Table;
use crate::model::board::{Board, OffBoard};
use crate::model::square::Square;

/// The most bytes that are read at a cell's offset: two by a single query, and four by `gather`.
pub(super) const WIDEST_READ: usize = size_of::<i32>();

/// One piece's distances on one empty board, from [`Tables::lookup`](crate::Tables::lookup).
///
/// A query is a few instructions. It cannot search, allocate, lock or panic. The handle keeps its
/// table alive, is cheap to clone, and may be shared between threads.
#[derive(Clone)]
pub struct Lookup {
    pub(super) rows: u64,
    pub(super) cols: u64,
    // These point into `bound`, and spare each query the way there.
    row_offsets: *const u32,
    col_offsets: *const u32,
    cells: *const u8,
    row_stride: isize,
    col_stride: isize,
    /// The bits of a cell that hold the distance; all set if there is none.
    distance_mask: u32,
    /// The bit of a cell that sends the query to the cell's list.
    overhang_mask: u32,
    pub(super) bound: Arc<Bound>,
}

pub(super) struct Bound {
    pub table: Table,
    board: Board,
    sides: [u32; 2],
    index: [Index; 2],
    pub answers: Option<Answers>,
    /// Whether both axes are folded, and swapping them changes no cell.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub transposable: bool,
}

// SAFETY: the pointers are only read, and point into `Bound`, which is `Send` and `Sync`.
unsafe impl Send for Lookup {}
// SAFETY: as above.
unsafe impl Sync for Lookup {}

impl Lookup {
    /// The least number of moves, or `None` if the target cannot be reached.
    #[inline(always)]
    pub fn distance(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>, OffBoard> {
        let (from, to) = (from.into(), to.into());
        for square in [from, to] {
            if square.row as u64 >= self.rows || square.col as u64 >= self.cols {
                return Err(OffBoard::new(square, self.bound.board));
            }
        }
        let row = from.row as isize * self.row_stride + to.row as isize;
        let col = from.col as isize * self.col_stride + to.col as isize;
        // SAFETY: both squares are on the board, and `new` has checked that the index arrays hold
        // every such pair and that the cells go on for `WIDEST_READ` bytes from the sum of any two
        // offsets, of which this reads two.
        let cell = u32::from(u16::from_le(unsafe {
            let at =
                *self.row_offsets.offset(row) as usize + *self.col_offsets.offset(col) as usize;
            self.cells.add(at).cast::<u16>().read_unaligned()
        }));
        let moves = if cell & self.overhang_mask == 0 {
            u64::from(cell & self.distance_mask)
        } else {
            self.bound.listed(from.row as u32, from.col as u32, to.row as u32, to.col as u32)
        };
        Ok((moves != u64::from(self.distance_mask)).then_some(moves as u32))
    }

    /// The board that it is bound to.
    pub fn board(&self) -> Board {
        self.bound.board
    }

    /// Binds a table to the rows and columns of a board that it covers.
    pub(crate) fn new((rows, cols): (u32, u32), table: Table) -> Self {
        let sides = [rows, cols];
        let (index, answers) = match classes::classified(&table, sides) {
            Some((index, answers)) => (index, Some(answers)),
            None => (classes::in_place(&table, sides), None),
        };
        let board = Board::new(rows.into(), cols.into()).expect("a table covers only real boards");
        let layout = &table.layout;
        let transposable = layout.shape.folded == [true; 2] && layout.piece.is_transposable();
        let bound = Arc::new(Bound { table, board, sides, index, answers, transposable });
        let (cells, distance_mask, overhang_mask) = match &bound.answers {
            Some(answers) => (&answers.cells[..], (1 << (8 * answers.width)) - 1, 0),
            None => {
                let table = &bound.table;
                (
                    table.cells(),
                    table.layout.width.unreachable().into(),
                    table.overhang_mask(rows, cols),
                )
            }
        };

        let [row_index, col_index] = &bound.index;
        let last = row_index.last_offset(rows) + col_index.last_offset(cols);
        assert!(last + WIDEST_READ <= cells.len(), "binding keeps every read inside the cells");
        Self {
            rows: rows.into(),
            cols: cols.into(),
            row_offsets: row_index.offsets.as_ptr().wrapping_add(row_index.start),
            col_offsets: col_index.offsets.as_ptr().wrapping_add(col_index.start),
            cells: cells.as_ptr(),
            row_stride: row_index.stride,
            col_stride: col_index.stride,
            distance_mask,
            overhang_mask: overhang_mask.into(),
            bound: Arc::clone(&bound),
        }
    }
}

impl Bound {
    /// A listed cell's distance, or the mask if it has none: merging two `Option`s instead would
    /// slow every query by a third. Bit 32 keeps a real distance from looking like the mask.
    #[cold]
    #[inline(never)]
    fn listed(&self, from_row: u32, from_col: u32, to_row: u32, to_col: u32) -> u64 {
        let (from, to) = ((from_row, from_col).into(), (to_row, to_col).into());
        let none = self.table.layout.width.unreachable().into();
        self.table
            .between(self.sides.into(), from, to)
            .map_or(none, |moves| 1 << 32 | u64::from(moves))
    }
}

impl Index {
    /// The largest offset. Panics unless every pair on an axis of this side has one.
    pub(super) fn last_offset(&self, side: u32) -> usize {
        let last = side as isize - 1;
        let ends = [0, last, last * self.stride, last * self.stride + last];
        assert!(ends.iter().all(|&at| self.start.wrapping_add_signed(at) < self.offsets.len()));
        self.offsets.iter().copied().max().unwrap_or(0) as usize
    }
}

impl fmt::Debug for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lookup({}, {})", self.bound.table.layout.piece, self.board())
    }
}
