//! Matrices: read whole from a table, or else filled one row or column at a time.

use super::Solver;
use super::known::Purpose;
use super::plan::Plan;
use crate::board::formula::Verdict;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::lists::{check_matrix, fill_by_pairs};
use crate::model::map::Map;
use crate::model::number::Number;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::Method;
use crate::search::costs::searcher::Spread;
use crate::search::field::{FieldOptions, Until};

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
        if let Some(costs) = costs {
            return self.cost_matrix_by_lines(piece, map, costs, job);
        }
        let allows_fields = self.allows_fields(map);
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
            _ => self.matrix_by_pairs(piece, map, job),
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
        job.by_lines(|square, options, others, line| {
            self.searches.meter.spend(others.len() as u64)?;
            let known = self.know(piece);
            let formula = |&other: &Square| {
                let (from, to) = if options.toward { (other, square) } else { (square, other) };
                let verdict = known.formula(map.board(), from, to);
                (verdict != Verdict::Unknown).then(|| T::of_moves(verdict.moves()))
            };
            proved.clear();
            if map.wall_count() == 0 {
                proved.extend(others.iter().map_while(formula));
            }
            if proved.len() == others.len() {
                line.zip(&proved).for_each(|(slot, &moves)| *slot = moves);
                return Ok(());
            }
            method = Method::Search;
            let field = self.field_until(piece, map, &[square], options, Until::All(others))?;
            line.zip(others)
                .for_each(|(slot, &other)| *slot = T::of_moves(field.get(other).map(u64::from)));
            Ok(())
        })?;
        Ok(method)
    }

    /// For a board that is too large for a field.
    fn matrix_by_pairs<T: Number>(
        &mut self,
        piece: &Piece,
        map: &Map,
        job: MatrixJob<'_, T>,
    ) -> Result<Method> {
        let mut method = Method::Formula;
        let pairs = job.from.iter().flat_map(|&from| job.to.iter().map(move |&to| (from, to)));
        for (slot, (from, to)) in job.out.iter_mut().zip(pairs) {
            self.searches.meter.spend(1)?;
            let answer = self.distance(piece, map, from, to)?;
            *slot = T::of_moves(answer.distance);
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
        job.by_lines(|square, options, others, line| {
            self.searches.meter.spend(others.len() as u64)?;
            let spread = Spread { sources: &[square], starts: &[], until: Until::All(others) };
            let field = self.spread_costs(piece, map, costs, spread, options)?;
            line.zip(others).for_each(|(slot, &other)| *slot = T::of_cost(field.get(other)));
            Ok(())
        })?;
        Ok(Method::Search)
    }
}

/// The entries of one row or one column.
type MatrixLine<'a, T> = std::iter::StepBy<std::slice::IterMut<'a, T>>;

impl<T> MatrixJob<'_, T> {
    /// Has `measure` fill a line for each square of the shorter list: a row from each source, or a
    /// column toward each target. It is given the other list too.
    fn by_lines(
        self,
        mut measure: impl FnMut(Square, FieldOptions, &[Square], MatrixLine<'_, T>) -> Result<()>,
    ) -> Result<()> {
        let (width, by_columns) = (self.to.len(), self.to.len() < self.from.len());
        let (shorter, others) =
            if by_columns { (self.to, self.from) } else { (self.from, self.to) };
        for (index, &square) in shorter.iter().enumerate() {
            let (start, stride) = if by_columns { (index, width) } else { (index * width, 1) };
            let line = self.out[start..].iter_mut().step_by(stride);
            measure(square, FieldOptions::new().toward(by_columns), others, line)?;
        }
        Ok(())
    }
}
