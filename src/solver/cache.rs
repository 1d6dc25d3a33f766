//! Tables that are built in memory once searching has cost as much as they do.

use super::Solver;
use crate::format::grid::MAX_LIMIT;
use crate::generate::cost::Cost;
use crate::lookup::table::Table;
use crate::model::board::Board;

/// What the solver may keep of its pieces' formulas, whatever its cache.
const FORMULA_BYTES: usize = 64 << 20;

const MAX_PIECES: usize = 64;

/// The searches that one table would have saved.
pub(super) struct Demand {
    limit: u32,
    rectangles: bool,
    /// In the generator's units of work.
    spent: u64,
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

    /// Notes a search for the first known piece on an empty board. Nothing says ahead what a table
    /// costs, so one is attempted with as much work as the searches took, each time that doubles.
    pub(super) fn count_search(&mut self, board: Board) {
        let known = &mut self.known[0];
        let Some((rows, cols)) = board.size().filter(|&(r, c)| r.max(c) <= MAX_LIMIT.into()) else {
            return;
        };
        // Rounded up to one of four sizes an octave, so that similar boards pool their demand.
        let side = rows.max(cols).max(16) as u32;
        let limit = side.next_multiple_of(1 << (side.ilog2() - 2)).min(MAX_LIMIT);
        let rides = known.piece.is_rider();
        let rectangles = !rides || rows != cols;
        let wanted = |demand: &Demand| (demand.limit, demand.rectangles) == (limit, rectangles);
        let at = known.demands.iter().position(wanted).unwrap_or_else(|| {
            let next_attempt = 16 * u64::from(limit).pow(2);
            known.demands.push(Demand { limit, rectangles, spent: 0, next_attempt });
            known.demands.len() - 1
        });
        let demand = &mut known.demands[at];
        demand.spent += 100 + 4 * (rows + cols) + if rides { rows * cols / 4 } else { 0 };
        if demand.spent < demand.next_attempt {
            return;
        }
        demand.next_attempt = demand.spent.saturating_mul(2);
        let allowed = Cost { work: demand.spent, bytes: self.cache_bytes as u64 };
        if let Some(table) = Table::generated(&known.piece, limit, rectangles, allowed) {
            known.demands.swap_remove(at);
            known.cached.retain(|old| {
                old.layout.shape.limit > limit || old.layout.shape.rectangles && !rectangles
            });
            known.cached.insert(0, table);
            self.trim();
        }
    }

    /// Forgets what does not fit, starting with the pieces that were used longest ago.
    pub(super) fn trim(&mut self) {
        let (mut formulas, mut tables) = (0, 0);
        self.known.truncate(MAX_PIECES);
        self.known.retain_mut(|known| {
            known.cached.retain(|table| {
                let fits = tables + table.layout.byte_len <= self.cache_bytes;
                tables += if fits { table.layout.byte_len } else { 0 };
                fits
            });
            let is_kept = formulas <= FORMULA_BYTES;
            formulas += known.formula_bytes();
            is_kept
        });
    }
}
