//! The distances from each of some squares to each of some others, on a baked map.

use super::baked::Baked;
use super::baked_costs::BakedCosts;
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::square::Square;

impl Baked {
    /// Fills `out` with a row for each source: its distance to each target, or -1 for unreachable.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [i32]) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        fill_by_pairs(from, to, out, |a, b| self.between(a, b).map_or(-1, |moves| moves as i32));
        Ok(())
    }
}

impl BakedCosts {
    /// Fills `out` with a row for each source: its least cost to each target, or -1 for unreachable.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [f64]) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        let float = |total: u64| self.scale().cost(total.into()).to_f64();
        fill_by_pairs(from, to, out, |a, b| self.total(a, b).map_or(-1.0, float));
        Ok(())
    }

    /// As [`BakedCosts::matrix`], in totals of its scale, with `u64::MAX` for unreachable.
    pub(crate) fn total_matrix(
        &self,
        from: &[Square],
        to: &[Square],
        out: &mut [u64],
    ) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        fill_by_pairs(from, to, out, |a, b| self.total(a, b).unwrap_or(u64::MAX));
        Ok(())
    }
}

/// Checks that the squares are on the board, and that a matrix of them has this many entries.
pub(crate) fn check_matrix(
    board: Board,
    from: &[Square],
    to: &[Square],
    entries: usize,
) -> Result<()> {
    for (list, squares) in [("source", from), ("target", to)] {
        for (index, &square) in squares.iter().enumerate() {
            board
                .check(square)
                .map_err(|off| Error::from(off).at(format_args!("{list} {index}")))?;
        }
    }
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
