//! Paths: walked down known distances where the plan has them, and otherwise searched for.

use super::Solver;
use super::known::{Known, Purpose};
use super::limits::Limits;
use super::plan::Plan;
use crate::baked::route::Router;
use crate::baked::table::MapTable;
use crate::board::formula::Verdict;
use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::{Answer, Method, Route};
use crate::search::meter::Meter;
use crate::search::straighten::straighten;
use crate::search::walk::descend;

impl Solver {
    /// One shortest path. The same query always gives the same path. Only a baked map has paths of
    /// its own; other tables make no difference.
    ///
    /// A piece that steps one square walks straight along a row, column or diagonal that is a
    /// shortest way, and elsewhere makes few turns.
    ///
    /// A path of more than 16 million moves is refused.
    pub fn path(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Route<'_>> {
        let ends @ [from, to] = [from.into(), to.into()];
        map.board().check(from)?;
        map.board().check(to)?;
        if let Some((_, 1..)) = self.know(piece).baked(map, None, Purpose::Paths)
            && let Some((distance, _)) = self.total_past_walls(map, None, ends, Purpose::Paths)
        {
            self.searches.limits.check_path(distance.unwrap_or(0))?;
            let answer = Answer { distance, method: Method::Table, on_wall: [false; 2] };
            return Ok(Route {
                answer: answer.noting_walls(map, ends),
                squares: distance.map(|_| &self.path[..]),
            });
        }
        let Self { pieces, searches, router, path, .. } = self;
        let (known, limits) = (pieces.latest(), searches.limits);
        let plan = Plan::for_path(known, map, ends, &searches.meter);
        path.clear();
        let answer = match plan {
            Plan::Baked(baked) if baked.labelled().is_some() => {
                plan.answer(walk_labels(baked, router, ends, limits, path)?)
            }
            Plan::Baked(baked) => {
                plan.answer(walk_table(piece, map, ends, limits, |at| baked.moves(at, to), path)?)
            }
            Plan::Table(table, size) => {
                let read = table.reader(size);
                plan.answer(walk_table(piece, map, ends, limits, |at| read(at, to), path)?)
            }
            Plan::Formula(None) => plan.answer(None),
            Plan::Formula(Some(moves)) => {
                limits.check_path(moves)?;
                path.push(from);
                if walk_formula(known, map, ends, moves, &searches.meter, path) {
                    plan.answer(Some(moves))
                } else {
                    path.clear();
                    searches.run(Plan::search(map), known, map, ends, Some(path))?
                }
            }
            Plan::Bitboard | Plan::Grid(_) | Plan::Unbounded => {
                searches.run(plan, known, map, ends, Some(path))?
            }
        };
        limits.check_path(answer.distance.unwrap_or(0))?;
        // Labels choose their own turns, in less time than straightening takes.
        if answer.distance.is_some()
            && !matches!(plan, Plan::Baked(baked) if baked.labelled().is_some())
        {
            straighten(piece, map, path);
        }
        let answer = answer.noting_walls(map, ends);
        Ok(Route { answer, squares: answer.distance.map(|_| &path[..]) })
    }
}

/// Walks down a table's distances to the target, which cannot fail unless the table is damaged.
/// Gives the number of moves.
fn walk_table(
    piece: &Piece,
    map: &Map,
    [from, to]: [Square; 2],
    limits: Limits,
    to_target: impl Fn(Square) -> Option<u32>,
    path: &mut Vec<Square>,
) -> Result<Option<u64>> {
    let Some(moves) = to_target(from).map(u64::from) else { return Ok(None) };
    limits.check_path(moves)?;
    path.push(from);
    let is_at = |at, left| to_target(at) == Some(left as u32);
    let walked = descend(piece.moves(), |at| map.is_open(at), (from, to), moves, is_at, path);
    if walked.is_some() && path.last() == Some(&to) {
        return Ok(Some(moves));
    }
    Err(no_path([from, to]))
}

/// As [`walk_table`], for a baked map that has labels.
fn walk_labels(
    baked: &MapTable,
    router: &mut Router,
    ends @ [from, to]: [Square; 2],
    limits: Limits,
    path: &mut Vec<Square>,
) -> Result<Option<u64>> {
    let Some(moves) = baked.moves(from, to).map(u64::from) else { return Ok(None) };
    limits.check_path(moves)?;
    match router.route(baked, ends, path) {
        Some(()) if path.len() as u64 == moves + 1 => Ok(Some(moves)),
        _ => Err(no_path(ends)),
    }
}

/// Only a damaged table can give a total that no path has.
pub(super) fn no_path([from, to]: [Square; 2]) -> Error {
    Error::damaged(format_args!("no path from {from} to {to} has its length"))
}

/// Walks down a formula's distances. False unless it knew every square that was asked about, since
/// a square that it does not know might be the one that a table would choose.
fn walk_formula(
    known: &Known,
    map: &Map,
    [from, to]: [Square; 2],
    moves: u64,
    meter: &Meter,
    path: &mut Vec<Square>,
) -> bool {
    // Past a grid, a rider's moves are too many to try.
    if moves > 0 && known.piece.is_rider() && matches!(Plan::search(map), Plan::Unbounded) {
        return false;
    }
    let mut knew_all = true;
    let is_at = |at, left| {
        let verdict = known.formula(map.board(), [at, to], meter);
        knew_all &= verdict != Verdict::Unknown;
        verdict == Verdict::Moves(left)
    };
    let open = |at| map.is_open(at);
    descend(known.piece.moves(), open, (from, to), moves, is_at, path).is_some() && knew_all
}
