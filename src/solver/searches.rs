//! Picks the search.

use super::known::Known;
use super::limits::Limits;
use crate::error::{Error, Remedy, Result};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method};
use crate::search::grid::searcher::{Query, Searcher};
use crate::search::unbounded::Unbounded;

#[derive(Default)]
pub(super) struct Searches {
    pub ruled_out: bool,
    pub limits: Limits,
    pub grid: Searcher,
    unbounded: Unbounded,
}

impl Searches {
    pub fn check_allowed(&self, piece: &Piece, map: &Map) -> Result<()> {
        if !self.ruled_out {
            return Ok(());
        }
        let walls = if map.wall_count() > 0 { " with walls" } else { "" };
        Err(Error::limit(format!(
            "no table covers the {piece} on this board{walls}, and a search is ruled out"
        ))
        .avoided_by(Remedy::AllowSearch))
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
        let distance = match self.limits.grid(map.board()) {
            Some(tiling) => {
                self.on_grid(known, Query { piece, map, tiling, ends }, path).map(u64::from)
            }
            None => self.beyond_grid(known, map, ends, path)?,
        };
        Ok(Answer { distance, method: Method::Search })
    }

    fn on_grid(
        &mut self,
        known: &Known,
        query: Query<'_>,
        path: Option<&mut Vec<Square>>,
    ) -> Option<u32> {
        if let Some((baked, _)) = known.baked(query.map) {
            return self.grid.with_baked(query, |from, to| baked.between(from, to), path);
        }
        match query.wants_guide().then(|| known.periodic().zip(known.guide())).flatten() {
            Some((periodic, guide)) => self.grid.with_guide(query, periodic, guide, path),
            None => self.grid.breadth_first(query, path),
        }
    }

    fn beyond_grid(
        &mut self,
        known: &Known,
        map: &Map,
        ends: [Square; 2],
        path: Option<&mut Vec<Square>>,
    ) -> Result<Option<u64>> {
        let (piece, periodic, limit) = (&known.piece, known.periodic(), self.limits.work);
        let distance = self.unbounded.distance(piece, periodic, map, ends, limit)?;
        if let (Some(moves), Some(path)) = (distance, path) {
            self.limits.check_path(moves)?;
            self.unbounded.write_path(path);
        }
        Ok(distance)
    }
}
