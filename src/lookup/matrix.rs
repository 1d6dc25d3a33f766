//! The distances from each of some squares to each of some others, on a baked map.

use super::baked::Baked;
use super::baked_costs::BakedCosts;
use super::labels::{End, NO_PATH};
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::costs::cost::Cost;
use crate::model::square::Square;

/// A list this short is swept square by square. A product must first sort and decode the whole
/// labels of its targets, which `cargo bench -- many=matrix` puts at about this many sweeps.
const MOST_SWEEPS: usize = 24;

/// The targets of one product. Their tiles for the upper nodes stay in the second cache.
const TARGETS_A_BLOCK: usize = 2048;

impl Baked {
    /// Fills `out` with a row for each source: its distance to each target, or -1 for unreachable.
    /// Unlike a single query, it allocates.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [i32]) -> Result<()> {
        self.fill_matrix(from, to, out)
    }

    /// As [`Baked::matrix`], in any integers that are wide enough.
    pub(crate) fn fill_matrix<T: From<i32>>(
        &self,
        from: &[Square],
        to: &[Square],
        out: &mut [T],
    ) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        if self.is_dense() {
            fill_by_pairs(from, to, out, |a, b| self.between(a, b).map_or(-1, |n| n as i32).into());
        } else {
            self.fill_from_labels(from, to, out, |_, _, sum| {
                i32::try_from(sum).unwrap_or(-1).into()
            });
        }
        Ok(())
    }

    /// Fills a matrix with what `entry` makes of each row, column and least sum of labels.
    fn fill_from_labels<T>(
        &self,
        from: &[Square],
        to: &[Square],
        out: &mut [T],
        entry: impl Fn(usize, usize, u64) -> T,
    ) {
        let (kernels, width) = (self.kernels(), to.len());
        if width < from.len() && width <= MOST_SWEEPS {
            let mut sums = vec![0; from.len()];
            for (column, &target) in to.iter().enumerate() {
                (kernels.sweep)(self, (target, End::Target), from, &mut sums);
                for (row, &sum) in sums.iter().enumerate() {
                    out[row * width + column] = entry(row, column, sum);
                }
            }
            return;
        }
        for (first, block) in (0..).step_by(TARGETS_A_BLOCK).zip(to.chunks(TARGETS_A_BLOCK)) {
            let mut take = |row: usize, sums: &[u64]| {
                let slots = out[row * width + first..].iter_mut().zip(sums);
                for (column, (slot, &sum)) in slots.enumerate() {
                    *slot = entry(row, first + column, sum);
                }
            };
            if from.len() <= MOST_SWEEPS
                || (kernels.product)(self, [from, block], &mut take).is_none()
            {
                let mut sums = vec![0; block.len()];
                for (row, &source) in from.iter().enumerate() {
                    (kernels.sweep)(self, (source, End::Source), block, &mut sums);
                    take(row, &sums);
                }
            }
        }
    }
}

impl BakedCosts {
    /// Fills `out` with a row for each source: its least cost to each target, or -1 for unreachable.
    /// Unlike a single query, it allocates.
    pub fn matrix(&self, from: &[Square], to: &[Square], out: &mut [f64]) -> Result<()> {
        self.fill_matrix(from, to, out, |cost| cost.map_or(-1.0, Cost::to_f64))
    }

    /// As [`BakedCosts::matrix`], with what `entry` makes of each cost.
    pub(crate) fn fill_matrix<T>(
        &self,
        from: &[Square],
        to: &[Square],
        out: &mut [T],
        entry: impl Fn(Option<Cost>) -> T,
    ) -> Result<()> {
        check_matrix(self.board(), from, to, out.len())?;
        let [sources, targets]: [Vec<_>; 2] =
            [from, to].map(|list| list.iter().map(|&at| self.round_trip_weight(at)).collect());
        let scale = self.scale();
        self.labels().fill_from_labels(
            from,
            to,
            out,
            #[inline(always)]
            |row, column, sum| {
                let total = self.total_of(sum, [sources[row], targets[column]]);
                entry((sum < NO_PATH).then(|| scale.cost(total.into())))
            },
        );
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
