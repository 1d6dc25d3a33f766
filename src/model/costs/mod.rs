//! What moves cost: terrain, one-way lanes and diagonals.
//!
//! Costs stand beside a [`Map`], never in it, so that code which counts moves is never handed a cost.

pub(crate) mod cost;
pub(crate) mod decimals;
pub(crate) mod scale;
pub(crate) mod terrain;
pub(crate) mod weights;

use std::f64::consts::SQRT_2;
use std::fmt;
use std::sync::Arc;

use self::decimals::{MAX_FINER, thousandths};
use self::scale::{Diagonal, Scale};
use self::terrain::{CLOSED, FREE, Terrain};
use super::board::Board;
use super::map::Map;
use super::piece::Piece;
use super::square::Square;
use super::tiling::{MAX_GRID_SQUARES, Tiling};
use crate::error::{Error, Result};

/// What each move costs: that of the square that it lands on, times a factor for a diagonal step.
///
/// A cost is at most 1,000,000. Totals are exact if no cost has more than three decimals, and otherwise within
/// one part in a million. Cloning is cheap.
///
/// ```
/// use hoptable::{Board, Costs, Solver};
///
/// let swamp = Costs::entering(Board::new(2, 3)?, &[1.0, 9.0, 1.0, 1.0, 1.0, 1.0])?;
/// let (map, costs) = (swamp.map(), swamp.diagonal_sqrt2());
/// let map = map.expect("these costs have a board");
/// let answer = Solver::new().cost(&"king".parse()?, &map, &costs, (0, 0), (0, 2))?;
/// assert_eq!(answer.distance().map(|cost| cost.to_string()).as_deref(), Some("2.82842712"));
/// # Ok::<(), hoptable::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Costs {
    /// Without one, every square costs 1.
    pub(crate) terrain: Option<Arc<Terrain>>,
    pub(crate) diagonal: Diagonal,
}

impl Costs {
    /// Every move costs 1, on any board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cost of entering each square of a board, row by row. 0 or less, or infinity, is a wall.
    ///
    /// The values may be `f32` or `f64`. One that is within its own rounding of a number with three
    /// decimals is that number. If others need rounding, it is an error if the largest is over about a
    /// thousand times the smallest.
    pub fn entering<T: Copy + Into<f64>>(board: Board, values: &[T]) -> Result<Self> {
        Terrain::new(board, None, values, CLOSED).map(Self::on)
    }

    /// As [`Costs::entering`], but a square of 0 is free to enter. Such costs cannot be baked.
    pub fn entering_or_free<T: Copy + Into<f64>>(board: Board, values: &[T]) -> Result<Self> {
        Terrain::new(board, None, values, FREE).map(Self::on)
    }

    /// The cost of leaving each square by each of a piece's steps, which allows one-way lanes. 0 or
    /// less, or infinity, forbids that step.
    ///
    /// Each square in turn has `steps` values. Steps are in order of row, then column: for the wazir
    /// up, left, right, down.
    pub fn leaving<T: Copy + Into<f64>>(board: Board, steps: usize, values: &[T]) -> Result<Self> {
        Terrain::new(board, Some(steps), values, CLOSED).map(Self::on)
    }

    /// The same, with this factor for a diagonal step of one square. It has up to three decimals, or is
    /// the float nearest √2.
    pub fn diagonal(&self, factor: f64) -> Result<Self> {
        if factor == SQRT_2 || factor == f64::from(SQRT_2 as f32) {
            return Ok(self.diagonal_sqrt2());
        }
        let diagonal = thousandths(factor, f64::EPSILON).map(Diagonal::Thousandths).ok_or_else(|| {
            Error::input(format!(
                "the diagonal's factor must be a positive number up to 1000000 with no more than three decimals, \
                 and {factor} is not: round it"
            ))
        })?;
        Ok(Self { diagonal, ..self.clone() })
    }

    /// The same, with a factor of exactly √2 for a diagonal step of one square.
    #[must_use]
    pub fn diagonal_sqrt2(&self) -> Self {
        Self { diagonal: Diagonal::Sqrt2, ..self.clone() }
    }

    /// The board that it has a cost for each square of, with a wall on each that cannot be entered.
    /// `None` if every square costs 1.
    ///
    /// Such a square is a wall in a query on any map. Costs that a legend read give that file's map,
    /// whose walls belong to the map alone.
    pub fn map(&self) -> Option<Map> {
        self.terrain.as_deref().map(Terrain::map)
    }

    /// The cost of entering a square, or `None` for a wall. It is an error if the square is off their
    /// board, or if the costs are those of leaving.
    pub fn get(&self, square: impl Into<Square>) -> Result<Option<f64>> {
        let Some(terrain) = &self.terrain else { return Ok(Some(1.0)) };
        let square = square.into();
        terrain.check_has_one_cost(square)?;
        Ok(terrain.value(terrain.index(square)))
    }

    /// Changes the cost of entering a square of a board, as [`Costs::entering`] would take it. Clones keep
    /// their costs, so the first change after cloning copies them. Any other takes O(1), but for the few
    /// that bring a finer fraction than all before.
    pub fn set(&mut self, board: Board, square: impl Into<Square>, cost: f64) -> Result<()> {
        let square = square.into();
        board.check(square)?;
        let here = |error: Error| error.at(format_args!("square {square}"));
        decimals::checked(cost).map_err(here)?;
        let terrain = match &mut self.terrain {
            Some(terrain) => terrain,
            none => none.insert(Arc::new(Terrain::uniform(board)?)),
        };
        terrain.check_board(board)?;
        terrain.check_has_one_cost(square)?;
        Arc::make_mut(terrain).set_value(square, cost).map_err(here)
    }

    /// The shape and the values of the array that gives these costs, with infinity for what is closed.
    /// `None` if every square costs 1.
    #[doc(hidden)]
    pub fn to_values(&self) -> Option<(Vec<usize>, Vec<f64>)> {
        let terrain = self.terrain.as_deref()?;
        let (rows, cols) = terrain.board.size()?;
        let shape = [rows as usize, cols as usize].into_iter().chain(terrain.steps).collect();
        Some((
            shape,
            (0..terrain.units.len()).map(|at| terrain.value(at).unwrap_or(f64::INFINITY)).collect(),
        ))
    }

    /// The factor for a diagonal step, as a front end takes it.
    #[doc(hidden)]
    pub fn diagonal_text(&self) -> String {
        self.diagonal.to_string()
    }

    /// Takes over the cost of entering one square from costs of the same form and unit.
    #[cfg(feature = "level")]
    pub(crate) fn copy_square(&mut self, other: &Self, square: Square) {
        if let Some((own, other)) = self.terrain.as_mut().zip(other.terrain.as_ref())
            && own.steps.is_none()
            && own.units[own.index(square)] != other.units[own.index(square)]
        {
            Arc::make_mut(own).set(square, other.units[other.index(square)] * other.unit);
        }
    }

    /// The same costs on a board, in a unit that divides these start values too, and those in that unit.
    /// They are given in thousandths.
    #[cfg(feature = "level")]
    pub(crate) fn with_starts(mut self, board: Board, starts: &[u32]) -> Result<(Self, Vec<u64>)> {
        /// With any path it stays below what a scale holds.
        const MAX_UNITS: u64 = 1 << 58;
        let (own, finer) =
            self.terrain.as_ref().map_or((1000, 0), |terrain| (terrain.unit, terrain.finer));
        let starts = starts.iter().map(|&start| u64::from(start) * 10_u64.pow(finer.into()));
        let unit = starts
            .clone()
            .fold(own, |unit, start| scale::gcd((start % u64::from(unit)) as u32, unit));
        if unit != own {
            let terrain =
                self.terrain.take().map_or_else(|| Terrain::uniform(board).map(Arc::new), Ok)?;
            Arc::make_mut(self.terrain.insert(terrain)).refine(unit);
        }
        let starts = Vec::from_iter(starts.map(|start| start / u64::from(unit)));
        if starts.iter().any(|&start| start > MAX_UNITS) {
            return Err(Error::limit("a start value is too large beside costs as small as these"));
        }
        Ok((self, starts))
    }

    /// Whether it is a clone of `other`, or as good as one. O(1), unlike `==`.
    #[inline]
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        let address = |costs: &Self| costs.terrain.as_ref().map(Arc::as_ptr);
        self.diagonal == other.diagonal && address(self) == address(other)
    }

    /// Whether both have one diagonal, and as many values for each square of this board.
    pub(crate) fn has_form_of(&self, other: &Self, board: Board) -> bool {
        let steps = |costs: &Self| costs.terrain.as_ref().and_then(|terrain| terrain.steps);
        let mut terrains = self.terrain.iter().chain(&other.terrain);
        self.diagonal == other.diagonal
            && steps(self) == steps(other)
            && terrains.all(|it| it.board == board)
    }

    /// Whether costs of one form are the same for the square with this place, row by row.
    pub(crate) fn agree_at(&self, other: &Self, square: usize) -> bool {
        let each = self.terrain.as_ref().and_then(|terrain| terrain.steps).unwrap_or(1);
        let cost = |costs: &Self, at: usize| {
            costs
                .terrain
                .as_ref()
                .map_or(Some(1000 * 10_u64.pow(MAX_FINER.into())), |it| it.exact(at))
        };
        (square * each..(square + 1) * each).all(|at| cost(self, at) == cost(other, at))
    }

    /// Whether every move on this map costs the same with both. What its walls would cost may differ.
    #[cfg(feature = "bake")]
    pub(crate) fn agree_on(&self, other: &Self, map: &Map) -> bool {
        let agree = |grid: Tiling| {
            grid.whole()
                .squares()
                .all(|at| map.is_blocked(at) || self.agree_at(other, grid.index(at)))
        };
        self.has_form_of(other, map.board())
            && (self.is_clone_of(other) || Tiling::of(map.board()).is_some_and(agree))
    }

    /// Puts a wall on each square of a map that cannot be entered.
    #[doc(hidden)]
    pub fn add_walls_to(&self, map: &mut Map) -> Result<()> {
        let Some(terrain) = &self.terrain else { return Ok(()) };
        terrain.check_board(map.board())?;
        terrain.walls.for_each_wall(|wall| map.block(wall).expect("the boards are the same"));
        Ok(())
    }

    /// The same costs, in the coarsest unit that holds them, as a table file has them. None is free.
    #[cfg(feature = "level")]
    pub(crate) fn tidied(&self) -> Self {
        let tidy =
            |old: &Terrain| Terrain::from_scaled(old.board, old.steps, old.finer, old.to_scaled());
        match self.terrain.as_deref() {
            Some(terrain) if terrain.is_edited => {
                Self { diagonal: self.diagonal, ..Self::on(tidy(terrain)) }
            }
            _ => self.clone(),
        }
    }

    pub(crate) fn on(terrain: Terrain) -> Self {
        Self { terrain: Some(Arc::new(terrain)), diagonal: Diagonal::default() }
    }

    /// Checks that the costs suit a piece and a board, and gives the board as a grid. O(1) in the
    /// size of the board.
    pub(crate) fn check(&self, piece: &Piece, board: Board) -> Result<Tiling> {
        if piece.moves().iter().any(|way| way.range > 1) {
            return Err(Error::input(format!(
                "costs need a piece whose every move is one step, and the {piece} rides or has a range"
            )));
        }
        self.terrain.iter().try_for_each(|terrain| terrain.check(piece, board))?;
        Tiling::of(board).ok_or_else(|| {
            Error::limit(format!(
                "costs need a board that fits a grid, of up to {MAX_GRID_SQUARES} squares, and the \
                 {board} board does not"
            ))
        })
    }

    /// The most units of terrain that a path which enters no square twice can cost on this grid.
    pub(crate) fn longest_path(&self, tiling: Tiling) -> u64 {
        self.terrain.as_ref().map_or(tiling.squares(), |terrain| terrain.sum)
    }

    /// The scale that is exact wherever the cheapest path costs at most this many units of terrain,
    /// its diagonal factors included or not. [`Costs::longest_path`] is always enough.
    pub(crate) fn scale(&self, most_units: u64) -> Scale {
        let (unit, finer, free) =
            self.terrain.as_ref().map_or((1000, 0, 0), |it| (it.unit, it.finer, it.free));
        Scale::new(unit, self.diagonal, most_units).refined(finer, free)
    }

    /// Whether a square costs nothing to enter.
    #[cfg(feature = "level")]
    pub(crate) fn has_free_squares(&self) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain.free > 0)
    }

    /// As [`Costs::check`], for a table.
    #[cfg(feature = "level")]
    pub(crate) fn check_to_bake(&self, piece: &Piece, board: Board) -> Result<()> {
        self.check(piece, board)?;
        if self.has_free_squares() {
            return Err(Error::limit(
                "costs with a free square cannot be baked: give such squares a small cost. Without a table, \
                 queries are searched",
            ));
        }
        Ok(())
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.terrain.as_ref().map(|terrain| terrain.board);
        f.debug_struct("Costs").field("board", &board).field("diagonal", &self.diagonal).finish()
    }
}
