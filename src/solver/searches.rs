//! Picks the search.

use super::known::Known;
use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::search::answer::{Answer, Method};
use crate::search::budget::DEFAULT_WORK_LIMIT;
use crate::search::grid::searcher::{Query, Searcher};

pub(super) struct Searches {
    pub ruled_out: bool,
    pub work_limit: u64,
    pub grid: Searcher,
}

impl Default for Searches {
    fn default() -> Self {
        let grid = Default::default();
        Self { ruled_out: false, work_limit: DEFAULT_WORK_LIMIT, grid }
    }
}

impl Searches {
    pub fn check_allowed(&self, piece: &Piece, map: &Map) -> Result<()> {
        if !self.ruled_out {
            return Ok(());
        }
        let (board, walls) = (map.board(), if map.wall_count() > 0 { " with walls" } else { "" });
        Err(Error::limit(format!(
            "no table covers the {piece} on the {board} board{walls}, and a search is ruled out \
             (--table-only)"
        )))
    }

    /// The distance between two different open squares, and a path if there is a list to put it in.
    pub fn run(
        &mut self,
        known: &Known,
        map: &Map,
        ends: [Square; 2],
        path: Option<&mut Vec<Square>>,
    ) -> Result<Answer> {
        let piece = &known.piece;
        self.check_allowed(piece, map)?;
        let distance = match Tiling::of(map.board()) {
            Some(tiling) => {
                self.on_grid(known, Query { piece, map, tiling, ends }, path).map(u64::from)
            }
            None => return Err(Error::limit("the board is too large to search")),
        };
        Ok(Answer { distance, method: Method::Search })
    }

    fn on_grid(
        &mut self,
        known: &Known,
        query: Query<'_>,
        mut path: Option<&mut Vec<Square>>,
    ) -> Option<u32> {
        let guided = query.guided_expansions().and_then(|expansions| {
            // A path must not depend on which tables are at hand, so they guide only distances.
            match known.table(query.map.board()).filter(|_| path.is_none()) {
                Some((table, _)) => self.grid.guided(query, expansions, table.lower_bound(), None),
                // Working out the period of a long leap takes longer than searching a small board.
                None if query.piece.reach().pow(5)
                    > (query.tiling.rows * query.tiling.cols) as u64 =>
                {
                    None
                }
                None => {
                    let periodic = known.periodic()?;
                    let bound = |a: Square, b: Square| {
                        let moves = periodic.distance((b.row - a.row, b.col - a.col))?;
                        u32::try_from(moves).ok()
                    };
                    self.grid.guided(query, expansions, bound, path.as_deref_mut())
                }
            }
        });
        guided.unwrap_or_else(|| self.grid.breadth_first(query, path))
    }
}
