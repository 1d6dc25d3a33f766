//! A cost for each square, or for each step from each square, in whole units.

use std::sync::Arc;

use super::decimals::{self, MAX_FINER, checked, finer_for, one, thousandths};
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

/// Those of a square that costs nothing to enter.
pub(crate) const FREE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Terrain {
    pub board: Board,
    /// With it, each square has this many values: the cost of leaving by each of [`Piece::steps`].
    /// Without, it has one: the cost of entering.
    pub steps: Option<usize>,
    /// Row by row.
    pub units: Vec<u32>,
    /// The greatest common factor of all costs, as a whole number with `finer` decimals beyond three.
    pub unit: u32,
    pub finer: u8,
    /// How many squares are [`FREE`].
    pub free: u64,
    /// Whether any was, before edits.
    pub had_free: bool,
    /// The least and the most units of a square or a step that is not closed.
    pub least: u32,
    pub most: u32,
    /// The sum of each square's most units. It is below 2²⁶ × 2³², so it cannot overflow.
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
            && (0..self.units.len()).all(|at| self.exact(at) == other.exact(at))
    }
}

impl Eq for Terrain {}

impl Terrain {
    /// A value of 0 stands for `zero`: [`CLOSED`] or [`FREE`].
    pub fn new<T: Copy + Into<f64>>(
        board: Board,
        steps: Option<usize>,
        values: &[T],
        zero: u32,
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
        let cost = |at: usize| checked(values[at].into()).map_err(|error| error.at(place(at)));
        let other = |at: usize| if values[at].into() == 0.0 { zero } else { CLOSED };
        let (mut costs, mut finer) = (Vec::with_capacity(values.len()), None);
        for at in 0..values.len() {
            let Some(cost) = cost(at)? else {
                costs.push(other(at));
                continue;
            };
            let exact = thousandths(cost, epsilon);
            if exact.is_none() {
                finer =
                    Some(finer_for(cost, finer.unwrap_or(0)).map_err(|error| error.at(place(at)))?);
            }
            costs.push(exact.unwrap_or(CLOSED));
        }
        if let Some(finer) = finer {
            for (at, slot) in costs.iter_mut().enumerate() {
                let Some(given) = cost(at)? else { continue };
                let meant = if *slot == CLOSED { given } else { f64::from(*slot) / 1e3 };
                *slot = decimals::scaled(meant, finer).map_err(|error| error.at(place(at)))?;
            }
        }
        Ok(Self::from_scaled(board, steps, finer.unwrap_or(0), costs))
    }

    /// A cost of 1 for each square.
    pub fn uniform(board: Board) -> Result<Self> {
        Ok(Self::from_scaled(board, None, 0, vec![1000; grid_of(board)?.squares() as usize]))
    }

    /// From whole numbers with `finer` decimals beyond three, as many as the board and `steps` call for.
    pub fn from_scaled(board: Board, steps: Option<usize>, finer: u8, mut units: Vec<u32>) -> Self {
        let free = units.iter().filter(|&&cost| cost == FREE).count() as u64;
        let unit = units.iter().fold(0, |unit, &cost| gcd(paid(cost), unit));
        let unit = if unit == 0 { 1000 } else { unit };
        units.iter_mut().filter(|cost| **cost != FREE).for_each(|cost| *cost /= unit);
        let open = units.iter().copied().filter(|&cost| cost != CLOSED).map(paid);
        let (least, most) = (open.clone().min().unwrap_or(1), open.max().unwrap_or(1).max(1));
        let dearest = |square: &[u32]| square.iter().copied().map(paid).max().map_or(0, u64::from);
        let sum = units.chunks(steps.unwrap_or(1)).map(dearest).sum();
        let mut terrain = Self {
            board,
            steps,
            units,
            unit,
            finer,
            free,
            had_free: free > 0,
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

    /// The whole numbers that [`Terrain::from_scaled`] takes.
    pub fn to_scaled(&self) -> Vec<u32> {
        let scaled = |&units: &u32| if units == FREE { FREE } else { units * self.unit };
        self.units.iter().map(scaled).collect()
    }

    /// The cost with this place among all, or `None` if it is closed.
    pub fn value(&self, at: usize) -> Option<f64> {
        let units = Some(self.units[at]).filter(|&units| units != CLOSED)?;
        Some(f64::from(paid(units) * self.unit) / one(self.finer))
    }

    /// The same as a whole number, with the most decimals that any terrain has.
    pub fn exact(&self, at: usize) -> Option<u64> {
        let units = Some(self.units[at]).filter(|&units| units != CLOSED)?;
        Some(u64::from(paid(units) * self.unit) * 10_u64.pow((MAX_FINER - self.finer).into()))
    }

    /// Changes the cost of entering a square of the board to any float, or leaves all as it is.
    pub fn set_value(&mut self, square: Square, value: f64) -> Result<()> {
        match checked(value)? {
            None => self.set(square, CLOSED),
            Some(cost) if self.set_within_range(square, cost).is_ok() => {}
            Some(cost) => {
                // The range may be that of costs which are gone.
                let mut narrowed = self.narrowed_without(square);
                narrowed.set_within_range(square, cost)?;
                *self = narrowed;
            }
        }
        Ok(())
    }

    /// The same with a square closed, in as few decimals and as narrow a range as the others need.
    fn narrowed_without(&self, square: Square) -> Self {
        let (mut costs, mut finer) = (self.to_scaled(), self.finer);
        costs[self.index(square)] = CLOSED;
        while finer > 0 && costs.iter().all(|&cost| paid(cost).is_multiple_of(10)) {
            costs.iter_mut().filter(|cost| **cost != FREE).for_each(|cost| *cost /= 10);
            finer -= 1;
        }
        let narrowed = Self::from_scaled(self.board, None, finer, costs);
        let drawn = self.drawn.clone().map(|drawn| Drawn { least: narrowed.least, ..drawn });
        Self { drawn, had_free: self.had_free, ..narrowed }
    }

    fn set_within_range(&mut self, square: Square, cost: f64) -> Result<()> {
        let finer = thousandths(cost, f64::EPSILON)
            .map_or_else(|| finer_for(cost, self.finer), |_| Ok(self.finer))?;
        let scaled = decimals::scaled(cost, finer)?;
        if finer > self.finer {
            decimals::scaled(f64::from(self.most * self.unit) / one(self.finer), finer)?;
            (self.unit, self.finer) = (self.unit * 10_u32.pow((finer - self.finer).into()), finer);
        }
        self.set(square, scaled);
        Ok(())
    }

    /// The same, given a whole number with its own decimals.
    pub fn set(&mut self, square: Square, cost: u32) {
        self.refine(cost);
        let (units, at) = (cost / self.unit, self.index(square));
        let old = std::mem::replace(&mut self.units[at], units);
        self.sum = self.sum - u64::from(paid(old)) + u64::from(units);
        self.free -= u64::from(old == FREE);
        if units != CLOSED {
            (self.least, self.most) = (self.least.min(units), self.most.max(units));
            self.drawn.iter_mut().for_each(|drawn| drawn.least = drawn.least.min(units));
        }
        self.walls.set(square, units == CLOSED).expect("the square is on the board");
        (self.is_edited, self.stamp) = (true, Stamp::default());
    }

    /// Makes the unit divide a whole number with its own decimals.
    pub fn refine(&mut self, cost: u32) {
        let finer = self.unit / gcd(cost, self.unit);
        if finer > 1 {
            // The unit at least halves, so this happens at most 30 times.
            let bounds = [&mut self.least, &mut self.most].into_iter();
            let drawn = self.drawn.iter_mut().map(|drawn| &mut drawn.least);
            self.units
                .iter_mut()
                .filter(|units| **units != FREE)
                .chain(bounds)
                .chain(drawn)
                .for_each(|units| *units *= finer);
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
        let squares = Tiling::of(self.board).into_iter().flat_map(|grid| grid.whole().squares());
        let open =
            squares.zip(&self.units).filter(|&(at, &units)| units != CLOSED && !map.is_blocked(at));
        let least = open.map(|(_, &units)| paid(units)).min().unwrap_or(self.least);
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

/// The units that count toward a cost.
fn paid(units: u32) -> u32 {
    if units == FREE { 0 } else { units }
}

fn grid_of(board: Board) -> Result<Tiling> {
    Tiling::of(board).ok_or_else(|| {
        Error::limit(format!(
            "costs for the {board} board are past the limit of {MAX_GRID_SQUARES} squares"
        ))
    })
}
