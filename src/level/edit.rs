//! Changing a level: for good, or for the length of one query.

use super::Level;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;

impl Level {
    /// Puts a wall on a square. Doing so twice is harmless; a square off the board is an error.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<()> {
        self.set_wall(square.into(), true)
    }

    /// Takes the wall off a square, if it has one. It is an error if the square has no cost, because it
    /// is a wall in the costs that the level was given: [`Level::set_cost`] opens such a square.
    pub fn unblock(&mut self, square: impl Into<Square>) -> Result<()> {
        let square = square.into();
        self.check_can_open(square)?;
        self.set_wall(square, false)
    }

    /// The cost of entering a square, or `None` for a wall. It is 1 on a level without costs, and an error
    /// on one whose costs are those of leaving.
    pub fn cost(&self, square: impl Into<Square>) -> Result<Option<f64>> {
        let square = square.into();
        self.map.board().check(square)?;
        let cost = self.costs.as_ref().map_or(Ok(Some(1.0)), |costs| costs.get(square))?;
        Ok(cost.filter(|_| !self.map.is_blocked(square)))
    }

    /// Changes the cost of entering a square, and takes its wall off. 0 or less, or infinity, puts a wall
    /// there instead, but 0 is refused where squares were free. A level that counted moves has costs from then on.
    ///
    /// It takes O(1), but for the first call, and the few that bring a finer fraction than all before.
    pub fn set_cost(&mut self, square: impl Into<Square>, cost: f64) -> Result<()> {
        let (square, board) = (square.into(), self.map.board());
        board.check(square)?;
        let mut terrain = self.costs.iter().flat_map(|costs| &costs.terrain);
        if cost == 0.0 && terrain.any(|terrain| terrain.had_free) {
            return Err(Error::input(format!(
                "0 is a free square in these costs, and no edit makes one: for a wall at {square}, write -1"
            )));
        }
        if cost <= 0.0 || cost == f64::INFINITY {
            return self.set_wall(square, true);
        }
        match &mut self.costs {
            Some(costs) => costs.set(board, square, cost)?,
            None => {
                let mut costs = Costs::new();
                costs.check(&self.piece, board)?;
                costs.set(board, square, cost)?;
                self.costs = Some(costs);
            }
        }
        self.set_wall(square, false)
    }

    /// Runs queries while these squares are walls too, such as those that other units stand on. They are
    /// then put back as they were.
    #[inline]
    pub fn with_walls<T>(
        &mut self,
        walls: &[Square],
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.with_changes(&[], walls, ask)
    }

    /// As [`Level::with_walls`], after taking the walls off the squares of `opened`.
    #[doc(hidden)]
    #[inline]
    pub fn with_changes<T>(
        &mut self,
        opened: &[Square],
        walls: &[Square],
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if opened.is_empty() && walls.is_empty() {
            return ask(self);
        }
        let before = self.lay(opened, walls)?;
        let was_paused = std::mem::replace(&mut self.own.is_paused, true);
        let answer = ask(self);
        self.own.is_paused = was_paused;
        before
            .into_iter()
            .rev()
            .try_for_each(|(square, is_wall)| self.set_wall(square, is_wall))?;
        answer
    }

    /// Gives each square that it changed, and whether that was a wall. It changes none if it fails.
    fn lay(&mut self, opened: &[Square], walls: &[Square]) -> Result<Vec<(Square, bool)>> {
        opened.iter().try_for_each(|&square| self.check_can_open(square))?;
        walls.iter().try_for_each(|&square| self.map.board().check(square))?;
        let mut before = Vec::new();
        for (squares, is_wall) in [(opened, false), (walls, true)] {
            for &square in squares {
                if self.map.is_blocked(square) != is_wall {
                    self.set_wall(square, is_wall)?;
                    before.push((square, !is_wall));
                }
            }
        }
        Ok(before)
    }

    /// An error unless [`Level::unblock`] would take this square.
    #[doc(hidden)]
    pub fn check_can_open(&self, square: Square) -> Result<()> {
        self.map.board().check(square)?;
        if self.costs.iter().flat_map(|costs| &costs.terrain).any(|terrain| terrain.is_wall(square))
        {
            return Err(Error::input(format!(
                "square {square} is a wall in the costs, so it has no cost to be opened with: give it one with set_cost"
            )));
        }
        Ok(())
    }

    /// Asks about another piece from now on. A query refuses one that does not suit the costs.
    #[doc(hidden)]
    #[inline]
    pub fn set_piece(&mut self, piece: Piece) {
        self.own.choose(&piece);
        self.piece = piece;
    }

    /// Exchanges the map and the costs for others, in O(1). The map must have the walls of the costs.
    #[doc(hidden)]
    #[inline]
    pub fn swap_ground(&mut self, map: &mut Map, costs: &mut Option<Costs>) {
        self.own = Default::default();
        std::mem::swap(&mut self.map, map);
        std::mem::swap(&mut self.costs, costs);
    }

    /// Puts a level with no costs and no table of its own on an empty board.
    #[cfg(feature = "bake")]
    #[inline]
    pub(crate) fn empty_to(&mut self, board: crate::model::board::Board) {
        self.map.reset(board);
    }

    /// Every change of a square ends here.
    fn set_wall(&mut self, square: Square, is_wall: bool) -> Result<()> {
        self.map.set(square, is_wall)?;
        self.own.note(square, &self.map, self.costs.as_ref());
        Ok(())
    }
}
