//! A cost for each square, or for each step from each square, in whole units.

use std::sync::Arc;

use super::cost::thousandths;
use super::scale::gcd;
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::stamp::Stamp;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};

/// The units of a square that cannot be entered, or of a step that is forbidden.
pub(crate) const CLOSED: u32 = 0;

#[derive(Clone)]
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
    /// Whether a cost has changed. The unit may then be finer than it need be, and the range wider.
    pub is_edited: bool,
    pub stamp: Stamp,
}

/// The map of the file that the costs were read from. Its walls have costs, for when they open.
#[derive(Clone)]
struct Drawn {
    map: Arc<Map>,
    /// The least units of its open squares.
    least: u32,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.steps) == (other.board, other.steps)
            && self.thousandths().eq(other.thousandths())
    }
}

impl Eq for Terrain {}

impl Terrain {
    pub fn new<T: Copy + Into<f64>>(
        board: Board,
        steps: Option<usize>,
        values: &[T],
    ) -> Result<Self> {
        let tiling = grid_of(board)?;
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

    /// A cost of 1 for each square.
    pub fn uniform(board: Board) -> Result<Self> {
        Ok(Self::from_thousandths(board, None, vec![1000; grid_of(board)?.squares() as usize]))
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
        let mut terrain = Self {
            board,
            steps,
            units,
            unit,
            least,
            most,
            sum,
            walls: board.into(),
            drawn: None,
            is_edited: false,
            stamp: Stamp::default(),
        };
        let cols = board.size().map_or(1, |(_, cols)| cols as usize);
        for at in
            (0..terrain.units.len()).filter(|&at| steps.is_none() && terrain.units[at] == CLOSED)
        {
            terrain.walls.block((at / cols, at % cols)).expect("the square is on the board");
        }
        terrain
    }

    /// Every cost in turn.
    pub fn thousandths(&self) -> impl Iterator<Item = u32> {
        self.units.iter().map(|units| units * self.unit)
    }

    /// Changes the cost of entering a square of the board, given in thousandths.
    pub fn set(&mut self, square: Square, cost: u32) {
        self.refine(cost);
        let (units, at) = (cost / self.unit, self.index(square));
        let old = std::mem::replace(&mut self.units[at], units);
        self.sum = self.sum - u64::from(old) + u64::from(units);
        if units != CLOSED {
            (self.least, self.most) = (self.least.min(units), self.most.max(units));
            self.drawn.iter_mut().for_each(|drawn| drawn.least = drawn.least.min(units));
        }
        self.walls.set(square, units == CLOSED).expect("the square is on the board");
        (self.is_edited, self.stamp) = (true, Stamp::default());
    }

    /// Makes the unit divide a number of thousandths.
    pub fn refine(&mut self, cost: u32) {
        let finer = self.unit / gcd(cost, self.unit);
        if finer > 1 {
            // The unit at least halves, so this happens at most 30 times.
            let bounds = [&mut self.least, &mut self.most].into_iter();
            let drawn = self.drawn.iter_mut().map(|drawn| &mut drawn.least);
            self.units.iter_mut().chain(bounds).chain(drawn).for_each(|units| *units *= finer);
            (self.unit, self.sum) = (self.unit / finer, self.sum * u64::from(finer));
        }
    }

    /// The place of a square of the board, row by row.
    #[inline]
    pub fn index(&self, Square { row, col }: Square) -> usize {
        row as usize * self.board.size().map_or(0, |(_, cols)| cols as usize) + col as usize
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
    pub fn is_wall(&self, square: Square) -> bool {
        self.steps.is_none() && self.units[self.index(square)] == CLOSED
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

    pub fn check_has_one_cost(&self, square: Square) -> Result<()> {
        if self.steps.is_some() {
            return Err(Error::input(
                "the costs are those of leaving by each step, so a square has no one cost",
            ));
        }
        Ok(self.board.check(square)?)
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

fn grid_of(board: Board) -> Result<Tiling> {
    Tiling::of(board).ok_or_else(|| {
        Error::limit(format!(
            "costs for the {board} board are past the limit of {MAX_GRID_SQUARES} squares"
        ))
    })
}
