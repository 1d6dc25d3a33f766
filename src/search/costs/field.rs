//! The costs to all squares.

use std::fmt;

use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::square::Square;

/// The least cost of every square of a board, from [`Solver::cost_field`](crate::Solver::cost_field).
#[derive(Clone)]
pub struct CostField {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) scale: Scale,
    pub(crate) totals: Vec<Option<u128>>,
}

impl CostField {
    /// The cost of one square. `None` for walls, and for squares out of reach or off the board.
    pub fn get(&self, square: impl Into<Square>) -> Option<Cost> {
        let Square { row, col } = square.into();
        let row = usize::try_from(row).ok().filter(|&row| row < self.rows)?;
        let col = usize::try_from(col).ok().filter(|&col| col < self.cols)?;
        self.totals[row * self.cols + col].map(|total| self.scale.cost(total))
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
        let float = |total: &Option<u128>| total.map_or(-1.0, |t| self.scale.cost(t).to_f64());
        self.totals.iter().map(float).collect()
    }
}

impl fmt::Debug for CostField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CostField({}x{})", self.rows, self.cols)
    }
}
