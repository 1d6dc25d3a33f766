//! Answers that are numbers of moves or costs, whichever the problem has.

use std::fmt;

use crate::{Cost, CostField, Field, Method, Square};

/// How far one square is from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The least number of moves.
    Moves(u64),
    /// The least total cost.
    Cost(Cost),
}

impl Length {
    /// As a float, which may round it.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Moves(moves) => moves as f64,
            Self::Cost(cost) => cost.to_f64(),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Cost(cost) => cost.fmt(f),
        }
    }
}

/// A field of either kind.
#[derive(Clone, Copy)]
pub enum Lengths<'a> {
    /// Of moves.
    Moves(&'a Field),
    /// Of costs, and how it was found.
    Costs(&'a CostField, Method),
}

impl Lengths<'_> {
    /// Its rows and columns.
    pub fn shape(self) -> (usize, usize) {
        match self {
            Self::Moves(field) => (field.rows(), field.cols()),
            Self::Costs(field, _) => (field.rows(), field.cols()),
        }
    }

    /// The square at this row and column of the field.
    pub fn square(self, row: usize, col: usize) -> Square {
        let origin = if let Self::Moves(field) = self { field.origin() } else { Square::default() };
        Square::new(origin.row + row as i64, origin.col + col as i64)
    }

    /// How it was found.
    pub fn method(self) -> Method {
        match self {
            Self::Moves(field) => field.method(),
            Self::Costs(_, method) => method,
        }
    }

    /// The length at this row and column of the field, or `None` for a square that is not reached.
    #[inline]
    pub fn get(self, row: usize, col: usize) -> Option<Length> {
        match self {
            Self::Moves(field) => {
                u64::try_from(field.as_slice()[row * field.cols() + col]).ok().map(Length::Moves)
            }
            Self::Costs(field, _) => field.get((row, col)).map(Length::Cost),
        }
    }

    /// Each row's lengths, top row first.
    pub fn rows(
        self,
    ) -> impl Iterator<Item = impl Iterator<Item = Option<Length>> + Clone> + Clone {
        let (rows, cols) = self.shape();
        (0..rows).map(move |row| (0..cols).map(move |col| self.get(row, col)))
    }
}
