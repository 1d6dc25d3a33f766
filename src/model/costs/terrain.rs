//! A cost for each square, or for each step from each square, in whole units.

use std::sync::Arc;

use super::cost::thousandths;
use super::scale::gcd;
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};

/// The units of a square that cannot be entered, or of a step that is forbidden.
pub(crate) const CLOSED: u32 = 0;

pub(crate) struct Terrain {
    pub board: Board,
    /// With it, each square has this many values: the cost of leaving by each of [`Piece::steps`].
    /// Without, it has one: the cost of entering.
    pub steps: Option<usize>,
    /// Row by row.
    pub units: Vec<u32>,
    /// The thousandths in a unit: the greatest common factor of all costs.
    pub unit: u32,
    /// The least and the most units of a square or a step that is not closed.
    pub least: u32,
    pub most: u32,
    /// The sum of each square's most units. It is below 2²⁶ × 10⁹, so it cannot overflow.
    pub sum: u64,
    /// The squares that cannot be entered.
    pub walls: Map,
    drawn: Option<Drawn>,
}

/// The map of the file that the costs were read from. Its walls have costs, for when they open.
struct Drawn {
    map: Arc<Map>,
    /// The least units of its open squares.
    least: u32,
}

/// All its other fields follow from these.
impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.steps, self.unit) == (other.board, other.steps, other.unit)
            && self.units == other.units
    }
}

impl Eq for Terrain {}

impl Terrain {
    pub fn new<T: Copy + Into<f64>>(
        board: Board,
        steps: Option<usize>,
        values: &[T],
    ) -> Result<Self> {
        let tiling = Tiling::of(board).ok_or_else(|| {
            Error::limit(format!(
                "costs for the {board} board are past the limit of {MAX_GRID_SQUARES} squares"
            ))
        })?;
        let each = steps.unwrap_or(1);
        if each == 0 || Some(values.len()) != (tiling.rows * tiling.cols).checked_mul(each) {
            let found = values.len();
            return Err(Error::input(format!(
                "there are {found} costs, which is not {each} for each square of the {board} board"
            )));
        }
        // Integers convert exactly, so the narrow float's precision does them no harm.
        let epsilon = if size_of::<T>() <= 4 { f32::EPSILON.into() } else { f64::EPSILON };
        let place = |at: usize| {
            let (row, col) = (at / each / tiling.cols, at / each % tiling.cols);
            let step = steps.map_or(String::new(), |_| format!(", step {}", at % each));
            format!("row {row}, column {col}{step} (from 0)")
        };
        let mut costs = Vec::with_capacity(values.len());
        for (at, &value) in values.iter().enumerate() {
            let cost = thousandths(value.into(), epsilon).map_err(|error| error.at(place(at)))?;
            costs.push(cost.unwrap_or(CLOSED));
        }
        Ok(Self::from_thousandths(board, steps, costs))
    }

    /// From costs of up to 10⁹ thousandths, as many as the board and `steps` call for.
    pub fn from_thousandths(board: Board, steps: Option<usize>, mut units: Vec<u32>) -> Self {
        let unit = units.iter().fold(0, |unit, &cost| gcd(cost, unit));
        let unit = if unit == 0 { 1000 } else { unit };
        units.iter_mut().for_each(|cost| *cost /= unit);
        let open = units.iter().copied().filter(|&cost| cost != CLOSED);
        let (least, most) = (open.clone().min().unwrap_or(1), open.max().unwrap_or(1));
        let dearest = |square: &[u32]| square.iter().copied().max().map_or(0, u64::from);
        let sum = units.chunks(steps.unwrap_or(1)).map(dearest).sum();
        let mut terrain =
            Self { board, steps, units, unit, least, most, sum, walls: board.into(), drawn: None };
        let mut walls = Map::new(board);
        terrain.add_walls_to(&mut walls);
        terrain.walls = walls;
        terrain
    }

    /// The units of a move between two squares, given by their places row by row, along the step
    /// with this place in [`Piece::steps`]. It may be [`CLOSED`].
    #[inline(always)]
    pub fn of_move(&self, from: usize, step: usize, to: usize) -> u32 {
        match self.steps {
            None => self.units[to],
            Some(steps) => self.units[from * steps + step],
        }
    }

    /// Whether a square of the board cannot be entered. Forbidden steps make no walls.
    #[inline]
    pub fn is_wall(&self, Square { row, col }: Square) -> bool {
        let cols = self.board.size().map_or(0, |(_, cols)| cols as usize);
        self.steps.is_none() && self.units[row as usize * cols + col as usize] == CLOSED
    }

    pub fn map(&self) -> Map {
        self.drawn.as_ref().map_or_else(|| self.walls.clone(), |drawn| Map::based_on(&drawn.map))
    }

    /// The same costs of entering, as those of a file that holds this map.
    #[cfg(feature = "bake")]
    pub fn drawn_as(self, map: Map) -> Self {
        let costs = self.entering_on(&map).into_iter().flatten().flatten();
        let least = costs.filter(|&cost| cost != CLOSED).min();
        let least = least.map_or(self.least, |cost| cost / self.unit);
        Self { drawn: Some(Drawn { map: Arc::new(map), least }), ..self }
    }

    /// No move on this map takes fewer units. Walls that still stand are left out where that takes
    /// O(1), since a cheap one would weaken the bound of A*.
    pub fn least_on(&self, map: &Map) -> u32 {
        match &self.drawn {
            Some(drawn) if map.walls_beyond(&drawn.map).is_some() => drawn.least,
            _ => self.least,
        }
    }

    /// Each row's costs of entering in thousandths, with 0 for a wall of this map. `None` if the
    /// costs are those of leaving.
    #[cfg(feature = "bake")]
    pub fn entering_on(
        &self,
        map: &Map,
    ) -> Option<impl Iterator<Item = impl Iterator<Item = u32>>> {
        let (_, cols) = self.board.size().filter(|_| self.steps.is_none())?;
        Some(self.units.chunks(cols as usize).enumerate().map(move |(row, units)| {
            let cost =
                move |(col, units)| if map.is_blocked((row, col)) { 0 } else { units * self.unit };
            units.iter().enumerate().map(cost)
        }))
    }

    /// Puts its walls on a map of the same board.
    pub fn add_walls_to(&self, map: &mut Map) {
        let (rows, cols) = self.board.size().unwrap_or_default();
        for square in (0..rows).flat_map(|row| (0..cols).map(move |col| Square::from((row, col)))) {
            if self.is_wall(square) {
                map.block(square).expect("the square is on the board");
            }
        }
    }

    pub fn check_board(&self, board: Board) -> Result<()> {
        if board != self.board {
            let own = self.board;
            return Err(Error::input(format!(
                "the costs are for a {own} board, but the map is {board} (rows x columns)"
            )));
        }
        Ok(())
    }

    pub fn check(&self, piece: &Piece, board: Board) -> Result<()> {
        self.check_board(board)?;
        match (self.steps, piece.steps().count()) {
            (Some(given), steps) if given != steps => Err(Error::input(format!(
                "the costs give {given} steps from each square, but the {piece} has {steps}"
            ))),
            _ => Ok(()),
        }
    }
}
