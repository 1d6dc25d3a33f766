//! What slices of queries and matrices share, whatever answers them.

use super::board::{Board, OffBoard};
use super::square::Square;
use crate::error::{Error, Result};

pub(crate) fn check_lengths(queries: usize, answers: usize) -> Result<()> {
    if queries == answers {
        return Ok(());
    }
    Err(Error::input(format!("there are {queries} queries and room for {answers} answers")))
}

/// Answers the queries from this one on, one by one.
#[inline(always)]
pub(crate) fn answer_each<T>(
    queries: &[[u32; 4]],
    answers: &mut [T],
    first: usize,
    ask: impl Fn([u32; 4]) -> Result<T, OffBoard>,
) -> Result<()> {
    for (index, (&query, answer)) in queries.iter().zip(answers).enumerate().skip(first) {
        *answer = ask(query).map_err(|off| at_query(off.into(), index))?;
    }
    Ok(())
}

#[cold]
fn at_query(error: Error, index: usize) -> Error {
    error.at(format_args!("query {index}"))
}

/// Checks that the squares from this index on are on the board. An error calls each by `name`.
#[inline]
pub(crate) fn check_list(board: Board, name: &str, squares: &[Square], first: usize) -> Result<()> {
    for (index, &square) in squares.iter().enumerate().skip(first) {
        board.check(square).map_err(|off| Error::from(off).at(format_args!("{name} {index}")))?;
    }
    Ok(())
}

/// Checks that the squares are on the board, and that a matrix of them has this many entries.
pub(crate) fn check_matrix(
    board: Board,
    from: &[Square],
    to: &[Square],
    entries: usize,
) -> Result<()> {
    check_list(board, "source", from, 0)?;
    check_list(board, "target", to, 0)?;
    let (sources, targets) = (from.len(), to.len());
    if sources.checked_mul(targets) != Some(entries) {
        return Err(Error::input(format!(
            "{sources} sources and {targets} targets do not fill a matrix of {entries} entries"
        )));
    }
    Ok(())
}

/// Fills a matrix one pair at a time.
#[inline]
pub(crate) fn fill_by_pairs<T>(
    from: &[Square],
    to: &[Square],
    out: &mut [T],
    entry: impl Fn(Square, Square) -> T,
) {
    for (&source, row) in from.iter().zip(out.chunks_mut(to.len().max(1))) {
        row.iter_mut().zip(to).for_each(|(slot, &target)| *slot = entry(source, target));
    }
}
