//! What a query gives back.

use crate::model::map::Map;
use crate::model::square::Square;

/// A distance, and how it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) distance: Option<u64>,
    pub(crate) method: Method,
    pub(crate) on_wall: [bool; 2],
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

    /// Whether the start, and the target, is a wall. That is often a sign of a misread map.
    #[doc(hidden)]
    pub fn on_wall(&self) -> [bool; 2] {
        self.on_wall
    }

    /// The same answer, saying which ends are walls. Only one with no distance can have any.
    #[inline(always)]
    pub(crate) fn noting_walls(self, map: &Map, ends: [Square; 2]) -> Self {
        match self.distance {
            Some(_) => self,
            None => Self { on_wall: ends.map(|end| map.is_blocked(end)), ..self },
        }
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
