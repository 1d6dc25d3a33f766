//! What a query gives back.

use crate::model::map::Map;
use crate::model::square::Square;

/// A distance, and how it was found. It is a number of moves, or a [`Cost`](crate::Cost).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<D = u64> {
    pub(crate) distance: Option<D>,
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

impl<D: Copy> Answer<D> {
    /// The least number of moves or the least cost, or `None` if the target cannot be reached.
    pub fn distance(&self) -> Option<D> {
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

    /// The same answer, with its distance in another type.
    #[inline(always)]
    pub(crate) fn map<E>(self, convert: impl FnOnce(D) -> E) -> Answer<E> {
        Answer { distance: self.distance.map(convert), method: self.method, on_wall: self.on_wall }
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
    /// The slower of two.
    #[cfg(feature = "level")]
    pub(crate) fn or_slower(self, other: Self) -> Self {
        if other as u8 > self as u8 { other } else { self }
    }

    /// `table`, `formula` or `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Formula => "formula",
            Self::Search => "search",
        }
    }
}

/// One shortest path, from [`Solver::path`](crate::Solver::path), or one cheapest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route<'a, D = u64> {
    pub(crate) answer: Answer<D>,
    pub(crate) squares: Option<&'a [Square]>,
}

impl<'a, D: Copy> Route<'a, D> {
    /// Its length, and how it was found.
    pub fn answer(&self) -> Answer<D> {
        self.answer
    }

    /// The squares that it lands on, both ends included, or `None` if there is no path.
    pub fn squares(&self) -> Option<&'a [Square]> {
        self.squares
    }
}
