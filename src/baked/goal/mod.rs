//! Distances to one goal on a baked map, for planners that ask about nearby squares again and
//! again: the map's own query, behind a small cache.

mod nearby;
mod ranking;

use std::fmt;

use self::nearby::Nearby;
use self::ranking::Ranking;
use super::costs::BakedCosts;
use super::moves::Baked;
use crate::model::board::OffBoard;
use crate::model::costs::cost::Cost;
use crate::model::square::Square;

/// The way to one square of a baked map, from [`Baked::goal`] or [`BakedCosts::goal`].
///
/// It remembers the squares that it was asked about last, so keep one for each agent. It takes at
/// most 1 KiB, keeps its table alive, and never allocates.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Goal<M = Baked> {
    map: M,
    square: Square,
    nearby: Nearby,
}

const _: () = assert!(size_of::<Goal>() <= 1024 && size_of::<Goal<BakedCosts>>() <= 1024);

impl Baked {
    /// A handle for many queries that all end on this square.
    pub fn goal(&self, square: impl Into<Square>) -> Result<Goal, OffBoard> {
        let square = square.into();
        self.board().check(square)?;
        Ok(Goal { map: self.clone(), square, nearby: Nearby::new(&self.0.ground) })
    }
}

impl BakedCosts {
    /// A handle for many queries that all end on this square.
    pub fn goal(&self, square: impl Into<Square>) -> Result<Goal<Self>, OffBoard> {
        let square = square.into();
        self.board().check(square)?;
        Ok(Goal { map: self.clone(), square, nearby: Nearby::new(&self.0.ground) })
    }
}

impl<M> Goal<M> {
    /// The square that it leads to.
    pub fn square(&self) -> Square {
        self.square
    }
}

impl Goal {
    /// The least number of moves to the goal, or `None` if either square is a wall or there is no
    /// path.
    #[inline]
    pub fn distance(&mut self, from: impl Into<Square>) -> Result<Option<u32>, OffBoard> {
        let (Self { map, square, nearby }, from) = (self, from.into());
        map.0.ends(from, *square)?;
        let moves = nearby.total(from, || map.0.total(from, *square));
        Ok(moves.map(|moves| moves as u32))
    }

    /// The squares one move on that have a path to the goal, each with its distance: the nearest
    /// first, and equals by row and then column. A wall has none.
    #[inline]
    pub fn neighbours(
        &mut self,
        from: impl Into<Square>,
    ) -> Result<impl Iterator<Item = (Square, u32)>, OffBoard> {
        let (Self { map, square, nearby }, from) = (self, from.into());
        map.0.ends(from, *square)?;
        let moves = |next| nearby.total(next, || map.0.total(next, *square));
        Ok(Ranking::new(&map.0, from, moves).map(|(next, moves)| (next, moves as u32)))
    }
}

impl Goal<BakedCosts> {
    /// The least total cost to the goal, or `None` if either square is a wall or there is no path.
    #[inline]
    pub fn distance(&mut self, from: impl Into<Square>) -> Result<Option<Cost>, OffBoard> {
        let (Self { map, square, nearby }, from) = (self, from.into());
        map.0.ends(from, *square)?;
        let total = nearby.total(from, || map.0.total(from, *square));
        Ok(total.map(|total| map.0.cost(total)))
    }

    /// The squares one move on that have a path to the goal, each with the least cost from `from`
    /// by way of it: the cheapest first, and equals by row and then column. A wall has none.
    ///
    /// The move's own cost counts, so that the first square is on a cheapest path.
    pub fn neighbours(
        &mut self,
        from: impl Into<Square>,
    ) -> Result<impl Iterator<Item = (Square, Cost)>, OffBoard> {
        let (Self { map, square, nearby }, from) = (self, from.into());
        let (map, square) = (&*map.0, *square);
        map.ends(from, square)?;
        let by_way_of = move |next| {
            map.weight(from, next)?.checked_add(nearby.total(next, || map.total(next, square))?)
        };
        Ok(Ranking::new(map, from, by_way_of).filter_map(move |(next, total)| {
            // The scale decodes only cheapest paths, and this way may double back.
            let weight = map.weight(from, next)?;
            Some((next, map.cost(weight) + map.cost(total - weight)))
        }))
    }
}

impl<M: fmt::Display> fmt::Debug for Goal<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goal({} for {})", self.square, self.map)
    }
}
