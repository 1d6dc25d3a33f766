//! What can be said about one piece without a search.

use std::cell::OnceCell;

use crate::generate::periodic::{Periodic, STRAY, Vector, extent};
use crate::lookup::table::Table;
use crate::lookup::tables::Tables;
use crate::model::board::Board;
use crate::model::piece::Piece;
use crate::model::square::Square;

pub(super) struct Known {
    pub piece: Piece,
    given: Vec<Table>,
    /// Opened only when the given tables fall short, since that checks all their bytes.
    builtin: OnceCell<Vec<Table>>,
    periodic: OnceCell<Option<Periodic>>,
}

impl Known {
    pub fn new(piece: &Piece, files: &[Tables]) -> Self {
        let given = files.iter().flat_map(|tables| tables.serving(piece)).collect();
        Self { piece: piece.clone(), given, builtin: OnceCell::new(), periodic: OnceCell::new() }
    }

    /// A table that covers the board, and the board's size.
    #[inline]
    pub fn table(&self, board: Board) -> Option<(&Table, (u32, u32))> {
        board.size()?;
        let covering = |table| Some((table, Table::covers(table, board)?));
        self.given.iter().find_map(covering).or_else(|| self.builtin().iter().find_map(covering))
    }

    #[inline]
    fn builtin(&self) -> &[Table] {
        self.builtin.get_or_init(|| {
            #[cfg(feature = "builtin")]
            return Tables::builtin().serving(&self.piece).collect();
            #[cfg(not(feature = "builtin"))]
            Vec::new()
        })
    }

    /// The distances on the infinite board, for a piece that does not ride.
    pub fn periodic(&self) -> Option<&Periodic> {
        let find = || Periodic::new(&self.piece.hops(u32::MAX));
        self.periodic.get_or_init(|| (!self.piece.is_rider()).then(find).flatten()).as_ref()
    }

    /// The distance on the infinite board, as a guide for search. A table speeds it up, but gives
    /// the same values, so that no path depends on which tables are at hand.
    pub fn guide(&self) -> Option<impl Fn(Square, Square) -> Option<u32>> {
        let periodic = self.periodic()?;
        let table = self.given.first().or_else(|| self.builtin().first());
        let limit = table.map_or(0, |table| table.layout.shape.limit);
        let trusted = u64::from(limit).saturating_sub(2 * STRAY as u64 * self.piece.reach());
        let read = table.map(Table::lower_bound);
        Some(
            #[inline(always)]
            move |from: Square, to: Square| {
                let apart = (to.row - from.row, to.col - from.col);
                match &read {
                    Some(read) if (extent(apart) as u64) < trusted => read(from, to),
                    _ => far_apart(periodic, apart),
                }
            },
        )
    }

    /// The distance on an empty board in O(1), where there is a formula for it.
    pub fn formula(&self, board: Board, from: Square, to: Square) -> Option<Option<u64>> {
        if board != Board::INFINITE {
            return None;
        }
        Some(self.periodic()?.distance((to.row - from.row, to.col - from.col)))
    }
}

#[inline(never)]
fn far_apart(periodic: &Periodic, apart: Vector) -> Option<u32> {
    u32::try_from(periodic.distance(apart)?).ok()
}
