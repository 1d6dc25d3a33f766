//! Picks table, formula or search.

mod cache;
mod field;
mod known;
pub(crate) mod limits;
mod path;
mod searches;

use self::known::Known;
use self::searches::Searches;
use crate::error::Result;
use crate::lookup::tables::Tables;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method};

/// Answers any query, from a table where one covers it and otherwise by formula or search.
///
/// Keep one for many queries, and one for each thread. It reuses its scratch space, so once warm
/// it allocates nothing.
#[derive(Default)]
pub struct Solver {
    tables: Vec<Tables>,
    /// The piece of the last query comes first.
    known: Vec<Known>,
    cache_bytes: usize,
    searches: Searches,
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
        self.known.clear();
        self
    }

    /// Whether to refuse a query that would need a search.
    #[must_use]
    pub fn table_only(mut self, table_only: bool) -> Self {
        self.searches.ruled_out = table_only;
        self
    }

    /// The most steps that a search on an infinite or huge board may take before it refuses. The
    /// default of 100 million is about a second's work.
    #[must_use]
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.searches.limits.work = steps;
        self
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
        let ends = [from.into(), to.into()];
        match self.without_search(piece, map, ends)? {
            Some(answer) => Ok(answer),
            None => self.search(map, ends),
        }
    }

    /// Whether a table holds every distance of this piece on this map, so that
    /// [`Solver::distance`] is certain to take O(1).
    pub fn has_table(&mut self, piece: &Piece, map: &Map) -> bool {
        let known = self.know(piece);
        known.baked(map).is_some_and(|(_, unchanged)| unchanged)
            || map.wall_count() == 0 && known.table(map.board()).is_some()
    }

    fn search(&mut self, map: &Map, ends: [Square; 2]) -> Result<Answer> {
        let answer = self.searches.run(&self.known[0], map, ends, None)?;
        if self.cache_bytes > 0 && map.wall_count() == 0 {
            self.count_search(map.board());
        }
        Ok(answer)
    }

    /// Checks a query, makes its piece the first known one, and answers it if that takes O(1).
    #[inline]
    fn without_search(
        &mut self,
        piece: &Piece,
        map: &Map,
        ends: [Square; 2],
    ) -> Result<Option<Answer>> {
        let (board, [from, to]) = (map.board(), ends);
        board.check(from)?;
        board.check(to)?;
        let known = self.know(piece);
        let by_formula = |distance| Answer { distance, method: Method::Formula };
        if let Some((baked, true)) = known.baked(map) {
            let distance = baked.between(from, to).map(u64::from);
            return Ok(Some(Answer { distance, method: Method::Table }));
        }
        if map.wall_count() == 0 {
            if let Some((table, size)) = known.table(board) {
                let distance = table.between(size, from, to).map(u64::from);
                return Ok(Some(Answer { distance, method: Method::Table }));
            }
            if let Some(distance) = known.formula(board, from, to) {
                return Ok(Some(by_formula(distance)));
            }
        } else if map.is_blocked(from) || map.is_blocked(to) {
            return Ok(Some(by_formula(None)));
        }
        Ok((from == to).then(|| by_formula(Some(0))))
    }

    #[inline]
    fn know(&mut self, piece: &Piece) -> &Known {
        if self.known.first().is_none_or(|known| known.piece != *piece) {
            self.bring_to_front(piece);
        }
        &self.known[0]
    }

    fn bring_to_front(&mut self, piece: &Piece) {
        match self.known.iter().position(|known| known.piece == *piece) {
            Some(at) => self.known[..=at].rotate_right(1),
            None => {
                self.known.insert(0, Known::new(piece, &self.tables));
                self.trim();
            }
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("tables", &self.tables).finish_non_exhaustive()
    }
}
