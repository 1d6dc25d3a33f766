//! Paths.

use super::Solver;
use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::model::moves::Move;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::search::answer::{Answer, Method, Route};
use crate::search::field::FieldOptions;
use crate::search::walk::descend;

impl Solver {
    /// One shortest path. The same query always gives the same path. Only a baked map has paths of
    /// its own; other tables make no difference.
    ///
    /// A path of more than 16 million moves is refused.
    pub fn path(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Route<'_>> {
        let ends = [from.into(), to.into()];
        let known = self.without_search(piece, map, ends)?;
        let answer = match known {
            Some(answer) if self.walk(map, ends, answer)? => answer,
            _ => self.search_path(piece, map, ends)?,
        };
        self.searches.limits.check_path(answer.distance.unwrap_or(0))?;
        Ok(Route { answer, squares: answer.distance.map(|_| &self.path[..]) })
    }

    /// Follows the table or formula that gave this answer, if it serves all the way.
    fn walk(&mut self, map: &Map, [from, to]: [Square; 2], answer: Answer) -> Result<bool> {
        let Some(moves) = answer.distance else { return Ok(true) };
        self.searches.limits.check_path(moves)?;
        let (known, board, path) = (&self.known[0], map.board(), &mut self.path);
        let ways = known.piece.moves();
        path.clear();
        path.push(from);
        if let Some((baked, true)) = known.baked(map) {
            return follow(ways, map, (from, to), moves, |at| baked.between(at, to), path);
        }
        if let Some((table, size)) = known.table(board) {
            let read = table.reader(size);
            return follow(ways, map, (from, to), moves, |at| read(at, to), path);
        }
        // Past a grid, a rider's moves are too many to try.
        if moves > 0 && known.piece.is_rider() && Tiling::of(board).is_none() {
            return Ok(false);
        }
        let mut serves = true;
        let is_at = |at, left| {
            let found = known.formula(board, at, to);
            serves &= found.is_some();
            found == Some(Some(left))
        };
        let open = |at| map.is_open(at);
        Ok(descend(ways, open, (from, to), moves, is_at, path).is_some() && serves)
    }

    fn search_path(&mut self, piece: &Piece, map: &Map, ends: [Square; 2]) -> Result<Answer> {
        self.path.clear();
        let grid = self.searches.limits.grid(map.board());
        let Some(tiling) = grid.filter(|_| map.wall_count() == 0) else {
            return self.searches.run(&self.known[0], map, ends, Some(&mut self.path));
        };
        // An empty board's path is walked as a table's is, so that both give the same one.
        self.searches.check_allowed(piece, map)?;
        let ([from, to], toward) = (ends, FieldOptions::new().toward(true));
        let area = (tiling.whole(), tiling);
        let field = self.searches.grid.field((piece, map), area, &[to], toward, Some(from));
        self.path.push(from);
        let distance = field.get(from).map(u64::from).filter(|&moves| {
            let is_at = |at, left| field.get(at) == Some(left as u32);
            descend(piece.moves(), |at| map.is_open(at), (from, to), moves, is_at, &mut self.path)
                .is_some()
        });
        Ok(Answer { distance, method: Method::Search })
    }
}

/// Walks a table, which cannot fail unless it is damaged.
fn follow(
    ways: &[Move],
    map: &Map,
    (from, to): (Square, Square),
    moves: u64,
    distance: impl Fn(Square) -> Option<u32>,
    path: &mut Vec<Square>,
) -> Result<bool> {
    let is_at = |at, left| distance(at) == Some(left as u32);
    let walked = descend(ways, |at| map.is_open(at), (from, to), moves, is_at, path);
    if walked.is_some() && path.last() == Some(&to) {
        return Ok(true);
    }
    Err(Error::damaged(format_args!("no path from {from} to {to} has its length")))
}
