//! What can be said about one piece without a search.

use std::cell::OnceCell;
use std::sync::Arc;

use super::baked::Candidate;
use super::cache::Demand;
use crate::baked::table::MapTable;
use crate::bitboard::Bitboard;
use crate::board::formula::Verdict;
use crate::board::formula::finite::{NearField, RiderFormula};
use crate::board::formula::periodic::{Periodic, STRAY, period_setup_cost};
use crate::board::lookup::table::Table;
use crate::error::Result;
use crate::model::board::Board;
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::vector::{Vector, extent};
use crate::search::meter::Meter;
use crate::tables::Tables;

/// A board with a side of fewer leaps than this is searched, without working out the piece's period
/// only to find that the board is too narrow for its [`NearField`].
const MIN_LEAPS_A_SIDE: u64 = 16;

/// What a baked table is wanted for. No path may depend on what the cache holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Distances,
    Paths,
}

/// A piece's tables and formulas. Each formula is worked out when a query first needs it.
pub(super) struct Known {
    pub piece: Piece,
    /// From the solver's files.
    given: Vec<Table>,
    baked: Vec<Candidate>,
    /// Baked on the way, with its size in bytes.
    pub made: Option<(Candidate, usize)>,
    /// A level's own, for one query, with the walls that its map has gained.
    pub lent: Option<(Arc<MapTable>, usize)>,
    /// Opened only when the given tables fall short, since that checks all their bytes.
    builtin: OnceCell<Vec<Table>>,
    /// Built in memory, for the `demands` that have been met.
    pub cached: Vec<Table>,
    pub demands: Vec<Demand>,
    periodic: OnceCell<Option<Periodic>>,
    near_field: OnceCell<Option<NearField>>,
    rides: OnceCell<RiderFormula>,
    /// One for each small board that was searched, the latest first.
    bitboards: Vec<Bitboard>,
}

impl Known {
    pub fn new(piece: &Piece, files: &[Tables]) -> Self {
        let given = files.iter().flat_map(|tables| tables.serving(piece)).collect();
        let baked = files.iter().filter_map(|tables| tables.baked.clone());
        let baked =
            baked.filter(|table| table.ground.piece == *piece).map(Candidate::new).collect();
        let (builtin, cached, demands, periodic, near_field, rides) = Default::default();
        let piece = piece.clone();
        Self {
            piece,
            given,
            baked,
            made: None,
            lent: None,
            builtin,
            cached,
            demands,
            periodic,
            near_field,
            rides,
            bitboards: Vec::new(),
        }
    }

    /// A table that covers the board, and the board's size.
    #[inline(always)]
    pub fn table(&self, board: Board) -> Option<(&Table, (u32, u32))> {
        board.size()?;
        if let found @ Some(_) = covering(&self.given, board) {
            return found;
        }
        if let found @ Some(_) = covering(self.builtin(), board) {
            return found;
        }
        covering(&self.cached, board)
    }

    /// The table that was baked with these costs and this map, and how many walls the map has gained since.
    #[inline(always)]
    pub fn baked(
        &self,
        map: &Map,
        costs: Option<&Costs>,
        purpose: Purpose,
    ) -> Option<(&Arc<MapTable>, usize)> {
        let has_none = self.baked.is_empty() && self.made.is_none() && self.lent.is_none();
        if has_none { None } else { self.best_baked(map, costs, purpose) }
    }

    #[inline]
    fn best_baked(
        &self,
        map: &Map,
        costs: Option<&Costs>,
        purpose: Purpose,
    ) -> Option<(&Arc<MapTable>, usize)> {
        let mut best = self.lent.as_ref().map(|(table, added_walls)| (table, *added_walls));
        let made =
            self.made.as_ref().map(|(made, _)| made).filter(|_| purpose == Purpose::Distances);
        for candidate in self.baked.iter().chain(made) {
            match (best, candidate.added_walls(map, costs)) {
                (Some((_, least)), Some(added_walls)) if least <= added_walls => {}
                (_, added_walls) => {
                    best = added_walls.map(|added| (&candidate.table, added)).or(best)
                }
            }
        }
        best
    }

    /// The same, if the map has gained none.
    #[inline(always)]
    pub fn exact(
        &self,
        map: &Map,
        costs: Option<&Costs>,
        purpose: Purpose,
    ) -> Option<&Arc<MapTable>> {
        self.baked(map, costs, purpose)
            .and_then(|(table, added_walls)| (added_walls == 0).then_some(table))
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

    /// The piece bound to a board that fits a word.
    #[inline]
    pub fn bitboard(&mut self, board: Board) -> Result<&Bitboard> {
        if self.bitboards.first().is_none_or(|latest| latest.board() != board) {
            self.bind(board)?;
        }
        Ok(&self.bitboards[0])
    }

    #[cold]
    fn bind(&mut self, board: Board) -> Result<()> {
        match self.bitboards.iter().position(|bound| bound.board() == board) {
            Some(at) => self.bitboards.swap(0, at),
            None => self.bitboards.insert(0, Bitboard::new(&self.piece, board)?),
        }
        Ok(())
    }

    /// The distances on the infinite board, for a piece that does not ride. If the meter stops the
    /// work, nothing is kept, and the search that follows gives the error.
    pub fn periodic(&self, meter: &Meter) -> Option<&Periodic> {
        if self.periodic.get().is_none() {
            let find = || Periodic::new(&self.piece.hops(u32::MAX), &|| meter.look());
            let found = (!self.piece.is_rider()).then(find).flatten();
            meter.check().ok()?;
            _ = self.periodic.set(found);
        }
        self.periodic.get()?.as_ref()
    }

    /// The distance on the infinite board, as a guide for search. A table speeds it up, but gives
    /// the same values, so that no path depends on which tables are at hand.
    pub fn guide(&self, periodic: &Periodic) -> impl Fn(Square, Square) -> Option<u32> {
        let table = self.given.first().or_else(|| self.builtin().first());
        let limit = table.map_or(0, |table| table.layout.shape.limit);
        // Up to here a shortest path on the infinite board fits in the table's largest board.
        let trusted = u64::from(limit).saturating_sub(2 * STRAY as u64 * self.piece.reach());
        let read = table.map(Table::lower_bound);
        #[inline(always)]
        move |from: Square, to: Square| {
            let apart = (to.row - from.row, to.col - from.col);
            match &read {
                Some(read) if (extent(apart) as u64) < trusted => read(from, to),
                _ => far_apart(periodic, apart),
            }
        }
    }

    /// The distance on an empty board in O(1), where there is a formula for it.
    pub fn formula(&self, board: Board, [from, to]: [Square; 2], meter: &Meter) -> Verdict {
        let (piece, apart) = (&self.piece, (to.row - from.row, to.col - from.col));
        if piece.is_rider() {
            return self
                .rides
                .get_or_init(|| RiderFormula::of(piece))
                .distance(piece, board, apart);
        }
        let is_quicker_to_search = board.size().is_some_and(|(rows, cols)| {
            rows.min(cols) < MIN_LEAPS_A_SIDE * piece.reach()
                || rows.saturating_mul(cols) <= period_setup_cost(piece)
        });
        let periodic = if is_quicker_to_search { None } else { self.periodic(meter) };
        let Some(periodic) = periodic else { return Verdict::Unknown };
        let Some(least) = periodic.distance(apart) else { return Verdict::Unreachable };
        let Some(size @ (rows, cols)) = board.size() else { return Verdict::Moves(least) };
        if rows.min(cols) < NearField::limit(piece, periodic) {
            return Verdict::Unknown;
        }
        let near_field = self.near_field.get_or_init(|| NearField::new(piece, periodic)).as_ref();
        let moves = near_field.and_then(|table| table.distance(periodic, size, [from, to], least));
        moves.map_or(Verdict::Unknown, Verdict::Moves)
    }

    /// The memory that the formulas and bitboards take.
    pub fn formula_bytes(&self) -> usize {
        self.periodic.get().into_iter().flatten().map(Periodic::byte_len).sum::<usize>()
            + self.near_field.get().into_iter().flatten().map(NearField::byte_len).sum::<usize>()
            + self.bitboards.iter().map(Bitboard::byte_len).sum::<usize>()
    }
}

/// The first of these tables that covers the board. A plain loop is sure to inline into a lookup.
#[inline(always)]
fn covering(tables: &[Table], board: Board) -> Option<(&Table, (u32, u32))> {
    for table in tables {
        if let Some(size) = table.covers(board) {
            return Some((table, size));
        }
    }
    None
}

/// Out of line, to keep the loop of the guided search small.
#[inline(never)]
fn far_apart(periodic: &Periodic, apart: Vector) -> Option<u32> {
    u32::try_from(periodic.distance(apart)?).ok()
}
