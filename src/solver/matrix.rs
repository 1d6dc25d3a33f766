//! Matrices: read whole from a table, or else filled one row or column at a time.

use super::Solver;
use super::known::Purpose;
use super::lines::by_lines;
use super::plan::Plan;
use crate::board::formula::Verdict;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::lists::{check_matrix, fill_by_pairs};
use crate::model::map::Map;
use crate::model::number::Number;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::Method;
use crate::search::costs::searcher::Spread;

/// The most entries of a matrix that a front end makes.
const MAX_ENTRIES: usize = 100_000_000;

/// Refuses a matrix that is too large, before any of it is worked out.
pub fn check_matrix_size(sources: usize, targets: usize) -> Result<()> {
    if sources.saturating_mul(targets) <= MAX_ENTRIES {
        return Ok(());
    }
    Err(Error::limit(format!(
        "a matrix of {sources} sources and {targets} targets is past the limit of {MAX_ENTRIES} entries"
    )))
}

/// The sources and targets of a matrix, and where its entries go, row by row.
pub(crate) struct MatrixJob<'a, T> {
    pub from: &'a [Square],
    pub to: &'a [Square],
    pub out: &'a mut [T],
}

impl Solver {
    /// Fills `out` with a row for each source: its distance to each target, or -1 for unreachable.
    ///
    /// Where no table or formula serves, it searches from each square of the shorter list until it has
    /// reached all of the other.
    pub fn matrix(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: &[Square],
        to: &[Square],
        out: &mut [i64],
    ) -> Result<Method> {
        self.fill_matrix(piece, map, None, MatrixJob { from, to, out })
    }

    /// As [`Solver::matrix`], for the least costs.
    pub fn cost_matrix(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        from: &[Square],
        to: &[Square],
        out: &mut [f64],
    ) -> Result<Method> {
        self.fill_matrix(piece, map, Some(costs), MatrixJob { from, to, out })
    }

    pub(crate) fn fill_matrix<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        mut job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        let (from, to) = (job.from, job.to);
        costs.map(|costs| costs.check(piece, map.board())).transpose()?;
        check_matrix(map.board(), from, to, job.out.len())?;
        if let Some((baked, added_walls)) = self.know(piece).baked(map, costs, Purpose::Distances) {
            if added_walls == 0 {
                return baked.matrix(from, to, job.out).map(|()| Method::Table);
            }
            let baked = baked.clone();
            if let Some(method) =
                self.matrix_past_walls((&baked, added_walls), map, costs, &mut job)?
            {
                return Ok(method);
            }
        }
        self.search_matrix(piece, map, costs, job)
    }

    /// Fills a matrix without a baked map.
    pub(super) fn search_matrix<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        let (from, to) = (job.from, job.to);
        let allows_fields = self.allows_fields(map);
        match costs {
            Some(costs) if allows_fields => {
                return self.cost_matrix_by_lines(piece, map, costs, job);
            }
            Some(_) => return self.matrix_by_pairs(piece, map, costs, job),
            None => {}
        }
        let known = self.know(piece);
        let plan =
            Plan::stored(known, map, Purpose::Distances).unwrap_or_else(|| Plan::search(map));
        match plan {
            Plan::Table(table, size) => {
                let read = table.reader(size);
                fill_by_pairs(from, to, job.out, |a, b| T::of_moves(read(a, b).map(u64::from)));
                Ok(Method::Table)
            }
            _ if allows_fields => self.matrix_by_lines(piece, map, job),
            _ => self.matrix_by_pairs(piece, map, None, job),
        }
    }

    /// Fills each row or column from a formula if that knows all of it, and otherwise from a field.
    /// No one pair can decide this, since a formula may know only the easy ones.
    fn matrix_by_lines<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        let (mut method, mut proved) = (Method::Formula, Vec::new());
        by_lines(job.from, job.to, job.out, |line| {
            self.searches.meter.spend(line.others.len() as u64)?;
            let (known, meter) = (self.pieces.latest(), &self.searches.meter);
            let formula = |&other: &Square| {
                let verdict = known.formula(map.board(), line.ends(other), meter);
                (verdict != Verdict::Unknown).then(|| T::of_moves(verdict.moves()))
            };
            proved.clear();
            if map.wall_count() == 0 {
                proved.extend(line.others.iter().map_while(formula));
            }
            if proved.len() == line.others.len() {
                line.slots.zip(&proved).for_each(|(slot, &moves)| *slot = moves);
                return Ok(());
            }
            method = Method::Search;
            let field = self.field_until(piece, map, &[line.square], line.options, line.until())?;
            line.fill(|other| field.get(other).map(u64::from), T::of_moves);
            Ok(())
        })?;
        Ok(method)
    }

    /// For a board that is too large for a field.
    fn matrix_by_pairs<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        let mut method = Method::Formula;
        let pairs = job.from.iter().flat_map(|&from| job.to.iter().map(move |&to| (from, to)));
        for (slot, (from, to)) in job.out.iter_mut().zip(pairs) {
            self.searches.meter.spend(1)?;
            let answer = match costs {
                None => self.distance(piece, map, from, to)?.map(Cost::from),
                Some(costs) => self.cost(piece, map, costs, from, to)?,
            };
            *slot = T::of_cost(answer.distance);
            if answer.method == Method::Search {
                method = Method::Search;
                self.searches.meter.stop().check()?;
            }
        }
        Ok(method)
    }

    fn cost_matrix_by_lines<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        costs: &Costs,
        job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        by_lines(job.from, job.to, job.out, |line| {
            self.searches.meter.spend(line.others.len() as u64)?;
            let spread = Spread { sources: &[line.square], starts: &[], until: line.until() };
            let field = self.spread_costs(piece, map, costs, spread, line.options)?;
            line.fill(|other| field.get(other), T::of_cost);
            Ok(())
        })?;
        Ok(Method::Search)
    }
}
