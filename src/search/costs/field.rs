//! The costs to all squares.

use std::fmt;

use super::total::Total;
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::number::Number;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::model::window::Window;

/// The least cost of every square of a board, from [`Solver::cost_field`](crate::Solver::cost_field).
///
/// If it is [cropped](crate::FieldOptions::crop), it spans only the smallest rectangle that holds the
/// given squares and all that have a cost.
#[derive(Clone)]
pub struct CostField {
    /// The part of the board that it spans.
    window: Window,
    /// The board's columns. The totals cover all of the board.
    width: usize,
    pub(crate) scale: Scale,
    /// Which of the two lists starts with the totals, row by row. The other is kept for its memory.
    pub(super) is_wide: bool,
    pub(super) narrow: Vec<u64>,
    pub(super) wide: Vec<u128>,
}

impl CostField {
    /// The cost of one square. `None` for walls, and for squares out of reach or off the board.
    pub fn get(&self, square: impl Into<Square>) -> Option<Cost> {
        let square = Some(square.into()).filter(|&square| self.window.contains(square))?;
        self.total(self.index(square)).map(|total| self.scale.cost(total))
    }

    /// The top left square: 0,0 unless the field is cropped.
    pub fn origin(&self) -> Square {
        self.window.first
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.window.rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.window.cols()
    }

    /// The costs as floats, row by row, with -1 for walls and for squares out of reach.
    pub fn to_vec(&self) -> Vec<f64> {
        self.entries()
    }

    pub(crate) fn entries<N: Number>(&self) -> Vec<N> {
        let Window { first, last } = self.window;
        let mut entries = Vec::with_capacity(self.rows() * self.cols());
        for row in first.row..=last.row {
            let start = self.index(Square::new(row, first.col));
            let row = start..start + self.cols();
            if self.is_wide {
                let cost = |total: &u128| total.reached().map(|total| self.scale.cost(total));
                entries.extend(self.wide[row].iter().map(|total| N::of_cost(cost(total))));
            } else {
                let entry = |&total: &u64| N::of_total(total.reached().map(|_| total), &self.scale);
                entries.extend(self.narrow[row].iter().map(entry));
            }
        }
        entries
    }

    pub(super) fn empty() -> Self {
        let (scale, narrow, wide) = (Costs::new().scale(0), Vec::new(), Vec::new());
        let window = Window { first: Square::new(0, 0), last: Square::new(-1, -1) };
        Self { window, width: 0, scale, is_wide: false, narrow, wide }
    }

    /// Makes it span a whole board.
    pub(super) fn span(&mut self, tiling: Tiling, scale: Scale) {
        (self.window, self.width, self.scale) = (tiling.whole(), tiling.cols, scale);
    }

    /// Shrinks it to the sources and those of the squares with these places that have a total.
    pub(super) fn crop(&mut self, sources: &[Square], indices: &[u32]) {
        let Some(around_sources) = Window::around(sources, 0) else { return };
        let reached = indices.iter().map(|&at| at as usize).filter(|&at| self.total(at).is_some());
        self.window = reached.fold(around_sources, |window, index| {
            let square = Square::from((index / self.width, index % self.width));
            Window::around(&[window.first, window.last, square], 0).unwrap_or(window)
        });
    }

    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        square.row as usize * self.width + square.col as usize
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
        write!(f, "CostField({}x{} from {})", self.rows(), self.cols(), self.origin())
    }
}
