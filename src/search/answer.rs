//! What a query gives back.

use crate::model::square::Square;

/// A distance, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) distance: Option<u64>,
    pub(crate) method: Method,
}

/// How an answer was found. Every method is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Read from a table.
    Table,
    /// Worked out in O(1).
    Formula,
    /// Searched for.
    Search,
}

impl Answer {
    /// The least number of moves, or `None` if the target cannot be reached.
    pub fn distance(&self) -> Option<u64> {
        self.distance
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        self.method
    }
}

impl Method {
    /// `table`, `formula` or `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Formula => "formula",
            Self::Search => "search",
        }
    }
}

/// One shortest path, from [`Solver::path`](crate::Solver::path).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<'a> {
    pub(crate) answer: Answer,
    pub(crate) squares: Option<&'a [Square]>,
}

impl<'a> Route<'a> {
    /// Its length, and how it was found.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// The squares that it lands on, both ends included, or `None` if there is no path.
    pub fn squares(&self) -> Option<&'a [Square]> {
        self.squares
    }
}
