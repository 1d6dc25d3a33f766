//! A matrix of lengths, made a block of rows at a time so that it can be streamed.

use super::length::Length;
use super::problem::{BoundTable, Problem};
use crate::model::lists::{check_matrix, fill_by_pairs};
use crate::solver::matrix::{MatrixJob, check_matrix_size};
use crate::{Cost, Method, Result, Solver, Square};

/// The entries of a block. From a table, this many share the work of decoding the targets' labels.
const READ_BLOCK: usize = 1 << 20;

/// The entries of a block that is searched for by columns. Each block repeats the targets' fields,
/// so it is as large as memory comfortably allows.
const SEARCHED_BLOCK: usize = 1 << 23;

impl BoundTable {
    /// As [`Baked::matrix`](crate::Baked::matrix), for a front end that has room for all of it.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [i32]) -> Result<()> {
        match self {
            Self::Baked(baked) => baked.matrix(from, to, out),
            Self::Empty(lookup) => {
                check_matrix(lookup.board(), from, to, out.len())?;
                let moves = |a, b| lookup.distance(a, b).ok().flatten();
                fill_by_pairs(from, to, out, |a, b| moves(a, b).map_or(-1, |moves| moves as i32));
                Ok(())
            }
        }
    }
}

/// The rows of a matrix, one after the other.
pub struct MatrixRows<'a> {
    problem: &'a Problem,
    solver: &'a mut Solver,
    /// The sources whose rows are still to be worked out.
    from: &'a [Square],
    to: &'a [Square],
    /// The latest block is in one of these.
    moves: Vec<i64>,
    costs: Vec<Option<Cost>>,
    block_rows: usize,
    rows_given: usize,
    /// How the latest block was found.
    method: Option<Method>,
}

impl<'a> MatrixRows<'a> {
    /// Works out the first block, so that most errors come before any output.
    pub fn new(
        problem: &'a Problem,
        solver: &'a mut Solver,
        [from, to]: [&'a [Square]; 2],
    ) -> Result<Self> {
        check_matrix_size(from.len(), to.len())?;
        // A block would name a square by its place in the block, and only after the work before it.
        check_matrix(problem.map.board(), from, to, from.len() * to.len())?;
        let (moves, costs) = Default::default();
        let mut rows = Self {
            problem,
            solver,
            from,
            to,
            moves,
            costs,
            block_rows: 0,
            rows_given: 0,
            method: None,
        };
        rows.fill_block()?;
        Ok(rows)
    }

    /// The next source's length to each target, or `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<impl Iterator<Item = Option<Length>> + Clone>> {
        if self.rows_given == self.block_rows {
            if self.from.is_empty() {
                return Ok(None);
            }
            self.fill_block()?;
        }
        let row = self.rows_given * self.to.len()..(self.rows_given + 1) * self.to.len();
        self.rows_given += 1;
        let moves = self.moves.get(row.clone()).unwrap_or_default().iter();
        let costs = self.costs.get(row).unwrap_or_default().iter();
        let moves = moves.map(|&moves| u64::try_from(moves).ok().map(Length::Moves));
        Ok(Some(moves.chain(costs.map(|cost| cost.map(Length::Cost)))))
    }

    fn fill_block(&mut self) -> Result<()> {
        let (Problem { piece, map, costs, .. }, to) = (self.problem, self.to);
        self.solver.check_stop()?;
        let by_columns = self.method == Some(Method::Search) && to.len() < self.from.len();
        let entries = if by_columns { SEARCHED_BLOCK } else { READ_BLOCK };
        let from;
        (from, self.from) =
            self.from.split_at((entries / to.len().max(1)).max(1).min(self.from.len()));
        (self.block_rows, self.rows_given) = (from.len(), 0);
        self.method = Some(match costs {
            None => {
                self.moves.resize(from.len() * to.len(), -1);
                self.solver.fill_matrix(
                    piece,
                    map,
                    None,
                    MatrixJob { from, to, out: &mut self.moves },
                )?
            }
            Some(costs) => {
                self.costs.resize(from.len() * to.len(), None);
                let job = MatrixJob { from, to, out: &mut self.costs };
                self.solver.fill_matrix(piece, map, Some(costs), job)?
            }
        });
        Ok(())
    }
}
