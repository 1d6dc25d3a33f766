//! The costs to all squares.

use std::fmt;

use super::total::Total;
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::square::Square;

/// The least cost of every square of a board, from [`Solver::cost_field`](crate::Solver::cost_field).
#[derive(Clone)]
pub struct CostField {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) scale: Scale,
    /// Which of the two lists starts with the totals, row by row. The other is kept for its memory.
    pub(super) is_wide: bool,
    pub(super) narrow: Vec<u64>,
    pub(super) wide: Vec<u128>,
}

impl CostField {
    /// The cost of one square. `None` for walls, and for squares out of reach or off the board.
    pub fn get(&self, square: impl Into<Square>) -> Option<Cost> {
        let Square { row, col } = square.into();
        let row = usize::try_from(row).ok().filter(|&row| row < self.rows)?;
        let col = usize::try_from(col).ok().filter(|&col| col < self.cols)?;
        self.total(row * self.cols + col).map(|total| self.scale.cost(total))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The costs as floats, row by row, with -1 for walls and for squares out of reach.
    pub fn to_vec(&self) -> Vec<f64> {
        fn floats<T: Total>(totals: &[T], scale: Scale) -> Vec<f64> {
            let float =
                |total: &T| total.reached().map_or(-1.0, |total| scale.cost(total).to_f64());
            totals.iter().map(float).collect()
        }
        let squares = self.rows * self.cols;
        if self.is_wide {
            floats(&self.wide[..squares], self.scale)
        } else {
            floats(&self.narrow[..squares], self.scale)
        }
    }

    pub(super) fn empty() -> Self {
        let (scale, narrow, wide) = (Costs::new().scale(0), Vec::new(), Vec::new());
        Self { rows: 0, cols: 0, scale, is_wide: false, narrow, wide }
    }

    /// The total of the square with this place, row by row.
    #[inline]
    pub(crate) fn total(&self, index: usize) -> Option<u128> {
        if self.is_wide { self.wide[index].reached() } else { self.narrow[index].reached() }
    }

    /// Of the squares with these places, forgets those that cost more than `most` hundred-millionths.
    pub(super) fn drop_dearer(&mut self, indices: &[u32], most: u128) {
        for index in indices.iter().map(|&index| index as usize) {
            if self.total(index).is_none_or(|total| self.scale.cost(total).printed() <= most) {
                continue;
            }
            if self.is_wide {
                self.wide[index] = Total::UNREACHED;
            } else {
                self.narrow[index] = Total::UNREACHED;
            }
        }
    }
}

impl fmt::Debug for CostField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CostField({}x{})", self.rows, self.cols)
    }
}
