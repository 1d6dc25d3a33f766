//! A level's matrix, made a block of rows at a time so that it can be streamed.

use crate::error::Result;
use crate::level::Level;
use crate::model::costs::cost::Cost;
use crate::model::lists::check_matrix;
use crate::model::square::Square;
use crate::search::answer::Method;
use crate::solver::matrix::check_matrix_size;

/// The entries of a block. From a table, this many share the work of decoding the targets' labels.
const READ_BLOCK: usize = 1 << 20;

/// The entries of a block that is searched for by columns. Each block repeats the targets' fields,
/// so it is as large as memory comfortably allows.
const SEARCHED_BLOCK: usize = 1 << 23;

/// The rows of a matrix, one after the other.
pub struct MatrixRows<'a> {
    level: &'a mut Level,
    /// The sources whose rows are still to be worked out.
    from: &'a [Square],
    to: &'a [Square],
    /// The latest block is in one of these. Moves take a sixth of the room of costs.
    moves: Vec<i64>,
    costs: Vec<Option<Cost>>,
    /// The block's rows that are still to be given.
    rows: std::ops::Range<usize>,
}

impl<'a> MatrixRows<'a> {
    /// Works out the first block, so that most errors come before any output.
    pub fn new(level: &'a mut Level, [from, to]: [&'a [Square]; 2]) -> Result<Self> {
        check_matrix_size(from.len(), to.len())?;
        // A block would name a square by its place in the block, and only after the work before it.
        check_matrix(level.map().board(), from, to, from.len() * to.len())?;
        let mut rows = Self { level, from, to, moves: Vec::new(), costs: Vec::new(), rows: 0..0 };
        rows.fill_block(READ_BLOCK)?;
        Ok(rows)
    }

    /// The next source's length to each target, or `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<impl Iterator<Item = Option<Cost>>>> {
        let width = self.to.len();
        if self.rows.is_empty() && !self.from.is_empty() {
            let by_columns = self.level.method() == Method::Search && width < self.from.len();
            self.fill_block(if by_columns { SEARCHED_BLOCK } else { READ_BLOCK })?;
        }
        let Some(row) = self.rows.next() else { return Ok(None) };
        let entries = row * width..(row + 1) * width;
        let moves = self.moves.get(entries.clone()).unwrap_or_default().iter();
        let moves = moves.map(|&moves| u64::try_from(moves).ok().map(Cost::from));
        Ok(Some(moves.chain(self.costs.get(entries).unwrap_or_default().iter().copied())))
    }

    fn fill_block(&mut self, entries: usize) -> Result<()> {
        self.level.solver_mut().stop().check()?;
        let rows = (entries / self.to.len().max(1)).max(1).min(self.from.len());
        let (from, later) = self.from.split_at(rows);
        (self.from, self.rows) = (later, 0..rows);
        if self.level.costs().is_some() {
            self.costs.resize(rows * self.to.len(), None);
            self.level.matrix(from, self.to, &mut self.costs)
        } else {
            self.moves.resize(rows * self.to.len(), -1);
            self.level.matrix(from, self.to, &mut self.moves)
        }
    }
}
