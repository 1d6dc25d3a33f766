//! Many queries at once.

use super::bound::Lookup;
use crate::error::{Error, Result};
use crate::model::board::OffBoard;

impl Lookup {
    /// Answers a slice of queries, each `[from row, from column, to row, to column]`, with -1 for
    /// unreachable. It uses vector instructions where the processor has them.
    ///
    /// It is an error if the slices differ in length, or if a square is off the board; the error
    /// names the first such query, and the answers before it are valid.
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> Result<()> {
        check_lengths(queries, answers)?;
        #[cfg(target_arch = "x86_64")]
        let done = super::gather::answer_leading(self, queries, answers);
        #[cfg(not(target_arch = "x86_64"))]
        let done = 0;
        answer_each(queries, answers, done, |from, to| self.distance(from, to))
    }
}

/// Answers the queries from this one on, one by one.
#[inline(always)]
pub(super) fn answer_each(
    queries: &[[u32; 4]],
    answers: &mut [i32],
    first: usize,
    distance: impl Fn((u32, u32), (u32, u32)) -> Result<Option<u32>, OffBoard>,
) -> Result<()> {
    for (index, (&[a, b, c, d], answer)) in queries.iter().zip(answers).enumerate().skip(first) {
        let moves = distance((a, b), (c, d)).map_err(|off| at_query(off.into(), index))?;
        *answer = moves.map_or(-1, |moves| moves as i32);
    }
    Ok(())
}

pub(super) fn check_lengths(queries: &[[u32; 4]], answers: &[i32]) -> Result<()> {
    let (queries, answers) = (queries.len(), answers.len());
    if queries == answers {
        return Ok(());
    }
    Err(Error::input(format!("there are {queries} queries and room for {answers} answers")))
}

#[cold]
fn at_query(error: Error, index: usize) -> Error {
    error.at(format_args!("query {index}"))
}
