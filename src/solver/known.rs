//! What can be said about one piece without a search.

use std::cell::OnceCell;

use super::cache::Demand;
use crate::formula::finite::{NearField, Rides};
use crate::formula::periodic::{Periodic, STRAY};
use crate::lookup::baked::Baked;
use crate::lookup::table::Table;
use crate::lookup::tables::Tables;
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::{Vector, extent};

pub(super) struct Known {
    pub piece: Piece,
    given: Vec<Table>,
    baked: Vec<Baked>,
    /// Opened only when the given tables fall short, since that checks all their bytes.
    builtin: OnceCell<Vec<Table>>,
    pub cached: Vec<Table>,
    pub demands: Vec<Demand>,
    periodic: OnceCell<Option<Periodic>>,
    near_field: OnceCell<Option<NearField>>,
    rides: OnceCell<Rides>,
}

impl Known {
    pub fn new(piece: &Piece, files: &[Tables]) -> Self {
        let given = files.iter().flat_map(|tables| tables.serving(piece)).collect();
        let baked =
            files.iter().filter_map(Tables::baked).filter(|baked| baked.piece() == piece).collect();
        let (builtin, cached, demands, periodic, near_field, rides) = Default::default();
        Self {
            piece: piece.clone(),
            given,
            baked,
            builtin,
            cached,
            demands,
            periodic,
            near_field,
            rides,
        }
    }

    /// A table that covers the board, and the board's size.
    #[inline]
    pub fn table(&self, board: Board) -> Option<(&Table, (u32, u32))> {
        board.size()?;
        let covering = |table| Some((table, Table::covers(table, board)?));
        let among = |tables| <[Table]>::iter(tables).find_map(covering);
        among(&self.given).or_else(|| among(self.builtin())).or_else(|| among(&self.cached))
    }

    /// The baked map that this map came from, and whether it has gained no wall since.
    #[inline]
    pub fn baked(&self, map: &Map) -> Option<(&Baked, bool)> {
        map.has_base().then_some(())?;
        self.baked.iter().find_map(|baked| Some((baked, baked.extra_walls(map)? == 0)))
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
        let (piece, apart) = (&self.piece, (to.row - from.row, to.col - from.col));
        if piece.is_rider() {
            return self.rides.get_or_init(|| Rides::of(piece)).distance(piece, board, apart);
        }
        let Some(size @ (rows, cols)) = board.size() else {
            return Some(self.periodic()?.distance(apart));
        };
        // A smaller board is searched in less time than the formula takes to work out.
        if rows.min(cols) < 16 * piece.reach() || rows.saturating_mul(cols) <= piece.reach().pow(5)
        {
            return None;
        }
        let periodic = self.periodic()?;
        let Some(least) = periodic.distance(apart) else { return Some(None) };
        if rows.min(cols) < NearField::limit(piece, periodic) {
            return None;
        }
        let near_field =
            self.near_field.get_or_init(|| NearField::new(piece, periodic)).as_ref()?;
        near_field.distance(periodic, size, [from, to], least).map(Some)
    }

    pub fn formula_bytes(&self) -> usize {
        self.periodic.get().into_iter().flatten().map(Periodic::byte_len).sum::<usize>()
            + self.near_field.get().into_iter().flatten().map(NearField::byte_len).sum::<usize>()
    }
}

#[inline(never)]
fn far_apart(periodic: &Periodic, apart: Vector) -> Option<u32> {
    u32::try_from(periodic.distance(apart)?).ok()
}
