//! Tables that are built in memory once searching has cost as much as they do.
//!
//! This is the ski-rental rule: rent until the rent has come to the price, and then buy.

use super::Solver;
use crate::board::generate::cost::Cost;
use crate::board::lookup::table::Table;
use crate::format::grid::MAX_LIMIT;
use crate::model::map::Map;

/// The limit of the smallest table that is built.
const MIN_LIMIT: u64 = 16;

/// The work for each cell that a table's first attempt gets.
const FIRST_WORK_A_CELL: u64 = 16;

/// The searches that one table would have saved.
pub(super) struct Demand {
    limit: u32,
    rectangles: bool,
    /// In the generator's units of work.
    search_work: u64,
    /// The work at which to try building the table.
    next_attempt: u64,
}

impl Solver {
    /// Lets the solver build tables in memory, up to this many bytes in all, for pieces and boards
    /// that it is asked about often. No distance or path depends on them.
    ///
    /// The default is 0, because the query that builds one takes much longer than the others.
    #[must_use]
    pub fn cache_bytes(mut self, bytes: usize) -> Self {
        self.cache_bytes = bytes;
        self.trim();
        self
    }

    /// Notes a search for the latest piece, if a table could have saved it. Nothing says ahead
    /// what a table costs, so one is attempted with as much work as the searches took, each time
    /// that doubles.
    pub(super) fn count_search(&mut self, map: &Map) {
        let Some((rows, cols)) = map.board().size() else { return };
        if self.cache_bytes == 0 || map.wall_count() > 0 || rows.max(cols) > MAX_LIMIT.into() {
            return;
        }
        let known = self.pieces.latest_mut();
        // Rounded up to one of four sizes an octave, so that similar boards pool their demand.
        let side = rows.max(cols).max(MIN_LIMIT) as u32;
        let limit = side.next_multiple_of(1 << (side.ilog2() - 2)).min(MAX_LIMIT);
        let rides = known.piece.is_rider();
        let rectangles = !rides || rows != cols;
        let wanted = |demand: &Demand| (demand.limit, demand.rectangles) == (limit, rectangles);
        let at = known.demands.iter().position(wanted).unwrap_or_else(|| {
            let next_attempt = FIRST_WORK_A_CELL * u64::from(limit).pow(2);
            known.demands.push(Demand { limit, rectangles, search_work: 0, next_attempt });
            known.demands.len() - 1
        });
        let demand = &mut known.demands[at];
        // A rough price: a leaper's search grows with the board's side, a rider's with its area.
        demand.search_work += 100 + 4 * (rows + cols) + if rides { rows * cols / 4 } else { 0 };
        if demand.search_work < demand.next_attempt {
            return;
        }
        demand.next_attempt = demand.search_work.saturating_mul(2);
        let allowed = Cost { work: demand.search_work, bytes: self.cache_bytes as u64 };
        if let Some(table) = Table::generated(&known.piece, limit, rectangles, allowed) {
            known.demands.swap_remove(at);
            known.cached.retain(|old| {
                old.layout.shape.limit > limit || old.layout.shape.rectangles && !rectangles
            });
            known.cached.insert(0, table);
            self.trim();
        }
    }

    /// Drops the tables that do not fit, sparing the latest piece's.
    fn trim(&mut self) {
        let mut room = self.cache_bytes;
        let mut take_room = |bytes: usize| {
            let fits = bytes <= room;
            if fits {
                room -= bytes;
            }
            fits
        };
        for known in self.pieces.iter_mut() {
            known.cached.retain(|table| take_room(table.layout.byte_len));
            known.made.take_if(|(_, bytes)| !take_room(*bytes));
        }
    }
}
