//! Many queries at once.

use super::bound::Lookup;
use crate::error::Result;
use crate::model::lists::{answer_each, check_lengths, check_matrix, fill_by_pairs};
use crate::model::square::Square;

impl Lookup {
    /// Fills `out` with a row for each source: its moves to each target, or -1.
    #[doc(hidden)]
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [i32]) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        let moves = |a, b| self.distance(a, b).ok().flatten();
        fill_by_pairs(from, to, out, |a, b| moves(a, b).map_or(-1, |moves| moves as i32));
        Ok(())
    }

    /// Answers a slice of queries, each `[from row, from column, to row, to column]`, with -1 for
    /// unreachable. It uses vector instructions where the processor has them.
    ///
    /// It is an error if the slices differ in length, or if a square is off the board; the error
    /// names the first such query, and the answers before it are valid.
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> Result<()> {
        check_lengths(queries.len(), answers.len())?;
        #[cfg(target_arch = "x86_64")]
        let done = super::gather::answer_leading(self, queries, answers);
        #[cfg(not(target_arch = "x86_64"))]
        let done = 0;
        answer_each(queries, answers, done, |[a, b, c, d]| {
            Ok(self.distance((a, b), (c, d))?.map_or(-1, |moves| moves as i32))
        })
    }
}
