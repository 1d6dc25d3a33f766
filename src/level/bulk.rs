//! Many answers at once: for a list of pairs, or for a matrix.

use super::Level;
use super::descent::Descent;
use crate::board::lookup::bound::Lookup;
use crate::error::{Error, Result};
use crate::model::lists::{check_lengths, check_matrix};
use crate::model::number::{Number, NumberType};
use crate::model::square::Square;
use crate::solver::known::Purpose;
use crate::solver::matrix::MatrixJob;

/// The queries that go to a table at a time. They stay in the first cache.
const CHUNK: usize = 512;

/// Binding a table for an empty board costs as much as this many of a solver's lookups.
const QUERIES_WORTH_BINDING: usize = 200;

/// About the work of reading one entry of a matrix from a table.
const STEPS_AN_ENTRY: u64 = 8;

/// A matrix of no more searches than this is not worth one more to judge them.
const MOST_LINES_UNSAMPLED: usize = 4;

/// A list of queries in a front end's own form, each a start and a target.
pub trait Pairs {
    /// How many there are.
    fn count(&self) -> usize;

    /// One of them.
    fn get(&self, index: usize) -> Result<[Square; 2]>;

    /// Fills `queries` with those from `first` on, as a table takes them. False if one has no such form.
    fn narrow(&self, first: usize, queries: &mut [[u32; 4]]) -> bool {
        let narrow = |index| {
            let [from, to] = self.get(index).ok()?;
            let [a, b, c, d] = [from.row, from.col, to.row, to.col].map(u32::try_from);
            Some([a.ok()?, b.ok()?, c.ok()?, d.ok()?])
        };
        (first..)
            .zip(queries)
            .all(|(index, slot)| narrow(index).map(|query| *slot = query).is_some())
    }
}

impl Pairs for &[(Square, Square)] {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, index: usize) -> Result<[Square; 2]> {
        Ok(self[index].into())
    }
}

impl Level {
    /// Fills `out` with the least cost from each start to its target. An error names its query, and the
    /// answers before that one are valid.
    pub fn distances<T: Number>(
        &mut self,
        pairs: &[(Square, Square)],
        out: &mut [T],
    ) -> Result<()> {
        self.fill_distances(&pairs, out)
    }

    /// As [`Level::distances`], for a list in any form.
    #[doc(hidden)]
    pub fn fill_distances<T: Number>(&mut self, pairs: &impl Pairs, out: &mut [T]) -> Result<()> {
        self.check_holds(T::HOLDS)?;
        check_room(pairs, out)?;
        let done = self.read_leading(pairs, out)?;
        let ask = |level: &mut Self, [from, to]: [Square; 2]| {
            let distance = level.distance(from, to)?;
            level.pay_rent(1);
            Ok(T::of_cost(distance))
        };
        let read =
            |descent: &Descent<'_>, [other, _]: [Square; 2]| T::of_cost(descent.field.get(other));
        self.ask_each((pairs, done), out, Purpose::Distances, ask, read)
    }

    /// Fills `out` with the square after each start on a path of the least cost to its target. A start that
    /// has arrived, or has no path, stays where it is.
    pub fn next_steps(&mut self, pairs: &[(Square, Square)], out: &mut [Square]) -> Result<()> {
        self.fill_next_steps(&pairs, out, |step| step)
    }

    /// As [`Level::next_steps`], for a list and steps in any form.
    #[doc(hidden)]
    pub fn fill_next_steps<T>(
        &mut self,
        pairs: &impl Pairs,
        out: &mut [T],
        convert: impl Fn(Square) -> T,
    ) -> Result<()> {
        check_room(pairs, out)?;
        let ask = |level: &mut Self, [from, to]: [Square; 2]| {
            Ok(convert(level.next_step(from, to)?.unwrap_or(from)))
        };
        let read = |descent: &Descent<'_>, [from, to]: [Square; 2]| {
            let mut best = (i64::MAX, from);
            descent.for_each_next(from, |next| best = best.min((next.squared_distance(to), next)));
            convert(best.1)
        };
        self.ask_each((pairs, 0), out, Purpose::Paths, ask, read)
    }

    /// Fills `out` with a row for each source: its least cost to each target.
    pub fn matrix<T: Number>(
        &mut self,
        from: &[Square],
        to: &[Square],
        out: &mut [T],
    ) -> Result<()> {
        self.check_holds(T::HOLDS)?;
        check_matrix(self.map.board(), from, to, out.len())?;
        if self.needs_mending() {
            // Even a table takes this long over it. One that fails is dropped.
            _ = self.mend_by(STEPS_AN_ENTRY * out.len() as u64);
        }
        let lines = from.len().min(to.len());
        if lines > MOST_LINES_UNSAMPLED
            && (self.needs_mending() || self.solver.may_bake() && !self.has_table())
            && !self.solve(0, |solver, piece, map, costs| {
                Ok(solver.reads_matrix(piece, map, costs, [from.len(), to.len()]))
            })?
        {
            // One line shows what searching all would cost, and so whether a table should come first.
            let (from, to) = if lines == from.len() { (&from[..1], to) } else { (from, &to[..1]) };
            let out = &mut out[..from.len() * to.len()];
            self.fill_matrix(MatrixJob { from, to, out }, lines as u64)?;
            self.pay_rent(lines as u64);
        }
        self.fill_matrix(MatrixJob { from, to, out }, 1)?;
        self.pay_rent(1);
        Ok(())
    }

    fn fill_matrix<T: Number>(&mut self, job: MatrixJob<'_, T>, repeats: u64) -> Result<()> {
        self.method = self.solve(repeats, |solver, piece, map, costs| {
            solver.fill_matrix(piece, map, costs, job)
        })?;
        Ok(())
    }

    pub(super) fn check_holds(&self, given: NumberType) -> Result<()> {
        match self.number_type() {
            needed if needed <= given => Ok(()),
            NumberType::Float64 => {
                Err(Error::input("the level has costs, which integers cannot hold: ask for f64"))
            }
            _ => Err(Error::input("moves on this board may outgrow an i32: ask for i64")),
        }
    }

    /// Answers from a table, up to the first chunk with a square off the board, and says how many.
    fn read_leading<T: Number>(&mut self, pairs: &impl Pairs, out: &mut [T]) -> Result<usize> {
        let baked = self.table(Purpose::Distances).cloned();
        let lookup = self.lookup_for(out.len()).filter(|_| baked.is_none());
        let mut queries = [[0; 4]; CHUNK];
        for (first, out) in (0..).step_by(CHUNK).zip(out.chunks_mut(CHUNK)) {
            let queries = &mut queries[..out.len()];
            let is_answered = match (&baked, lookup.as_ref().zip(T::as_i32s(out))) {
                (_, Some((lookup, out))) => {
                    pairs.narrow(first, queries) && lookup.distances(queries, out).is_ok()
                }
                (Some(table), None) => {
                    pairs.narrow(first, queries) && table.distances(queries, out).is_ok()
                }
                (None, None) => false,
            };
            if !is_answered {
                return Ok(first);
            }
            self.solver.spend(out.len() as u64)?;
        }
        Ok(out.len())
    }

    /// The table for the level's empty board, if it has one that is bound, or worth binding for so many queries.
    fn lookup_for(&mut self, queries: usize) -> Option<Lookup> {
        if self.costs.is_some() || self.map.wall_count() > 0 {
            return None;
        }
        self.lookup
            .take_if(|(piece, lookup)| *piece != self.piece || lookup.board() != self.map.board());
        if self.lookup.is_none() && queries >= QUERIES_WORTH_BINDING {
            self.lookup =
                Some((self.piece.clone(), self.solver.bind(&self.piece, self.map.board())?));
        }
        self.lookup.as_ref().map(|(_, lookup)| lookup.clone())
    }
}

fn check_room<T>(pairs: &impl Pairs, out: &[T]) -> Result<()> {
    check_lengths(pairs.count(), out.len())
}
