//! Answers any query: [`plan`] chooses the method, and distance, [`path`] and [`field`] follow it.

mod baked;
mod cache;
mod costs;
#[cfg(feature = "count")]
pub(crate) mod count;
mod field;
pub(crate) mod known;
pub(crate) mod limits;
mod lines;
pub(crate) mod matrix;
mod path;
pub(crate) mod pieces;
mod plan;
#[cfg(feature = "level")]
mod rent;
mod searches;
mod walled;

#[cfg(feature = "level")]
use {
    crate::baked::table::MapTable, crate::board::lookup::bound::Lookup, crate::model::board::Board,
    crate::model::costs::Costs, std::sync::Arc,
};

use self::known::{Known, Purpose};
use self::pieces::Pieces;
use self::plan::Plan;
use self::searches::Searches;
use crate::baked::route::Router;
use crate::error::Result;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method};
use crate::stop::Stop;
use crate::tables::Tables;

/// Answers any query, from a table where one covers it and otherwise by formula or search.
///
/// Keep one for many queries, and one for each thread. It reuses its scratch space, so once warm
/// it allocates nothing.
#[derive(Default)]
pub struct Solver {
    tables: Vec<Tables>,
    pieces: Pieces,
    cache_bytes: usize,
    #[cfg(feature = "level")]
    rent: rent::Rent,
    searches: Searches,
    router: Router,
    path: Vec<Square>,
}

impl Solver {
    /// A solver over the built-in tables, if the crate has them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds tables. They are tried in the order given, before the built-in ones.
    #[must_use]
    pub fn with_tables(mut self, tables: Tables) -> Self {
        self.tables.push(tables);
        self.pieces = Pieces::default();
        self
    }

    /// Whether to refuse a query that would need a search.
    #[must_use]
    pub fn table_only(mut self, table_only: bool) -> Self {
        self.searches.table_only = table_only;
        self
    }

    /// The most steps that a search on an infinite or huge board may take before it refuses. The
    /// default of 100 million is about a second's work.
    #[must_use]
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.searches.limits.work = steps;
        self
    }

    /// Makes every search from now on end with an error soon after `stop` is due.
    #[doc(hidden)]
    pub fn set_stop(&mut self, stop: Stop) {
        self.searches.meter.set_stop(stop);
    }

    /// The least number of moves between two squares.
    #[inline]
    pub fn distance(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Answer> {
        let (from, to) = (from.into(), to.into());
        map.board().check(from)?;
        map.board().check(to)?;
        let known = self.pieces.choose(piece, &self.tables);
        let plan = Plan::for_distance(known, map, [from, to], &self.searches.meter);
        match plan {
            Plan::Baked(baked) => {
                let answer = plan.answer(baked.moves(from, to).map(u64::from));
                Ok(answer.noting_walls(map, [from, to]))
            }
            Plan::Table(table, size) => {
                Ok(plan.answer(table.between(size, from, to).map(u64::from)))
            }
            Plan::Formula(distance) => Ok(plan.answer(distance).noting_walls(map, [from, to])),
            Plan::Bitboard => self.flood(map, [from, to]),
            Plan::Grid(tiling) => self.search(Plan::Grid(tiling), map, [from, to]),
            Plan::Unbounded => self.search(Plan::Unbounded, map, [from, to]),
        }
    }

    /// Whether a table holds every distance of this piece on this map, so that
    /// [`Solver::distance`] is certain not to search.
    pub fn has_table(&mut self, piece: &Piece, map: &Map) -> bool {
        Plan::stored(self.know(piece), map, Purpose::Distances).is_some()
    }

    /// Searches for the latest piece's distance. Out of line, to keep a lookup short.
    #[inline(never)]
    fn search(&mut self, plan: Plan<'_>, map: &Map, ends: [Square; 2]) -> Result<Answer> {
        if let Some((distance, _)) = self.total_past_walls(map, None, ends, Purpose::Distances) {
            return Ok(Answer { distance, method: Method::Table, on_wall: [false; 2] });
        }
        let answer = self.searches.run(plan, self.pieces.latest(), map, ends, None)?;
        self.count_search(map);
        Ok(answer)
    }

    /// The same, on a board that fits a word.
    #[inline(never)]
    fn flood(&mut self, map: &Map, ends: [Square; 2]) -> Result<Answer> {
        let (board, known) = (map.board(), self.pieces.latest_mut());
        self.searches.check_allowed(&known.piece, map)?;
        let [from, to] = ends.map(|end| board.bit_index(end));
        let distance = known.bitboard(board)?.distance(from, to, map.word())?;
        if map.wall_count() == 0 {
            self.count_search(map);
        }
        Ok(Plan::Bitboard.answer(distance.map(u64::from)))
    }

    /// Makes a piece the latest one.
    #[inline]
    fn know(&mut self, piece: &Piece) -> &Known {
        self.pieces.choose(piece, &self.tables)
    }
}

/// What a level asks of its solver.
#[cfg(feature = "level")]
impl Solver {
    /// A solver with the same tables and limits, and no scratch space yet.
    pub(crate) fn fresh(&self) -> Self {
        let solver = self.searches.limits.solver().table_only(self.searches.table_only);
        Self { tables: self.tables.clone(), cache_bytes: self.cache_bytes, ..solver }
    }

    /// As [`Solver::has_table`], with or without costs.
    #[inline]
    pub(crate) fn is_stored(&mut self, piece: &Piece, map: &Map, costs: Option<&Costs>) -> bool {
        match costs {
            None => self.has_table(piece, map),
            Some(_) => self.baked_table(piece, map, costs, Purpose::Distances).is_some(),
        }
    }

    /// The baked table that holds every answer on this map.
    #[inline]
    pub(crate) fn baked_table(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        purpose: Purpose,
    ) -> Option<&Arc<MapTable>> {
        self.know(piece).exact(map, costs, purpose)
    }

    /// Makes it trust a table for this piece on any map, as if that had so many walls more. `None` ends that.
    pub(crate) fn lend(&mut self, piece: &Piece, table: Option<(Arc<MapTable>, usize)>) {
        self.know(piece);
        self.pieces.latest_mut().lent = table;
    }

    /// The steps of all its searches so far.
    pub(crate) fn work(&self) -> u64 {
        self.searches.meter.steps()
    }

    pub(crate) fn stop(&self) -> &Stop {
        self.searches.meter.stop()
    }

    /// Binds a table that covers an empty board.
    pub(crate) fn bind(&mut self, piece: &Piece, board: Board) -> Option<Lookup> {
        self.know(piece).table(board).map(|(table, size)| Lookup::new(size, table.clone()))
    }

    /// Counts work that is no search, and gives an error if the solver's stop is due.
    #[inline]
    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        self.searches.meter.spend(steps)
    }

    /// The squares of the path that it found last.
    pub(crate) fn latest_path(&self) -> &[Square] {
        &self.path
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}
