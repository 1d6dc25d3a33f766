//! The least costs of all squares.

use super::Level;
use super::targets::Targets;
use crate::error::{Error, Remedy, Result};
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::costs::scale::Scale;
use crate::model::map::Map;
use crate::model::number::{Number, NumberType};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::search::answer::Method;
use crate::search::costs::field::CostField;
use crate::search::costs::searcher::Spread;
use crate::search::field::{Field, FieldOptions, Until};
use crate::solver::Solver;

/// The least cost of every square, from [`Level::field`].
///
/// If it is [cropped](FieldOptions::crop), and on an infinite or huge board, it spans only a part of the board.
#[derive(Clone, Copy, Debug)]
pub struct LevelField<'a> {
    values: Values<'a>,
    method: Method,
}

#[derive(Clone, Copy, Debug)]
enum Values<'a> {
    Moves(&'a Field),
    Costs(&'a CostField),
}

impl Level {
    /// The least cost of every square from the nearest of `squares`, or toward it. Walls among them are
    /// ignored. The field lives in the level until the next query.
    ///
    /// A level with costs is bounded by [`FieldOptions::max_cost`], and one without by
    /// [`FieldOptions::max_moves`], which an infinite or huge board needs.
    pub fn field(&mut self, squares: &[Square], options: FieldOptions) -> Result<LevelField<'_>> {
        let Self { piece, map, costs, solver, .. } = self;
        let field = Sources::at(squares).measure(
            solver,
            (piece, map, costs.as_ref()),
            options,
            Until::End,
        )?;
        self.method = field.method;
        Ok(field)
    }

    /// As [`Level::field`], with each square starting at its value. If any has one, the field is one of costs.
    pub fn field_of(&mut self, squares: &Targets, options: FieldOptions) -> Result<LevelField<'_>> {
        let Self { piece, map, costs, solver, .. } = self;
        let sources = Sources::new(squares, map, costs.as_ref())?;
        let costs = sources.costs.as_ref().or(costs.as_ref());
        let field = sources.measure(solver, (piece, map, costs), options, Until::End)?;
        self.method = field.method;
        Ok(field)
    }
}

/// The squares that a field spreads from.
pub(super) struct Sources<'a> {
    pub squares: &'a [Square],
    /// If they have start values: those in units of terrain, and costs whose unit divides them all.
    pub starts: Vec<u64>,
    pub costs: Option<Costs>,
}

impl<'a> Sources<'a> {
    pub fn at(squares: &'a [Square]) -> Self {
        Self { squares, starts: Vec::new(), costs: None }
    }

    pub fn new(targets: &'a Targets, map: &Map, costs: Option<&Costs>) -> Result<Self> {
        if targets.starts.is_empty() {
            return Ok(Self::at(&targets.squares));
        }
        let (costs, starts) =
            costs.cloned().unwrap_or_default().with_starts(map.board(), &targets.starts)?;
        Ok(Self { squares: &targets.squares, starts, costs: Some(costs) })
    }

    /// Past what `until` asks for, its values may be too large or missing.
    pub fn measure<'s>(
        &self,
        solver: &'s mut Solver,
        (piece, map, costs): (&Piece, &Map, Option<&Costs>),
        options: FieldOptions,
        until: Until<'_>,
    ) -> Result<LevelField<'s>> {
        let Some(costs) = costs else {
            if options.max_cost.is_some() {
                return Err(Error::input(
                    "there are no costs, so a field is bounded by its moves, not by its cost",
                )
                .avoided_by(Remedy::MaxMoves));
            }
            let field = solver.field_until(piece, map, self.squares, options, until)?;
            return Ok(LevelField { values: Values::Moves(field), method: field.method() });
        };
        let (method, spread) = (
            solver.cost_field_method(),
            Spread { sources: self.squares, starts: &self.starts, until },
        );
        Ok(LevelField {
            values: Values::Costs(solver.spread_costs(piece, map, costs, spread, options)?),
            method,
        })
    }
}

impl LevelField<'_> {
    /// The cost of one square. `None` for walls, and for squares out of reach or off the board.
    #[inline]
    pub fn get(&self, square: impl Into<Square>) -> Option<Cost> {
        match self.values {
            Values::Moves(field) => field.get(square).map(|moves| u64::from(moves).into()),
            Values::Costs(field) => field.get(square),
        }
    }

    /// The same as a whole number, of a square that lies on the board.
    #[inline(always)]
    pub(super) fn total(&self, square: Square) -> Option<u128> {
        match self.values {
            Values::Moves(field) => field.get(square).map(u128::from),
            Values::Costs(field) => field.total(field.index(square)),
        }
    }

    /// That of its totals, if they are costs.
    pub(super) fn scale(&self) -> Option<&Scale> {
        if let Values::Costs(field) = self.values { Some(&field.scale) } else { None }
    }

    /// The top left square: 0,0 unless the field is cropped, or the board is infinite or huge.
    #[inline]
    pub fn origin(&self) -> Square {
        match self.values {
            Values::Moves(field) => field.origin(),
            Values::Costs(field) => field.origin(),
        }
    }

    /// Its rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        match self.values {
            Values::Moves(field) => (field.rows(), field.cols()),
            Values::Costs(field) => (field.rows(), field.cols()),
        }
    }

    /// The square at this row and column of the field.
    #[doc(hidden)]
    #[inline]
    pub fn square(&self, row: usize, col: usize) -> Square {
        let origin = self.origin();
        Square::new(origin.row + row as i64, origin.col + col as i64)
    }

    /// Each row's costs, top row first.
    #[doc(hidden)]
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Option<Cost>>> {
        let (rows, cols) = self.shape();
        (0..rows).map(move |row| (0..cols).map(move |col| self.get(self.square(row, col))))
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether it holds costs. Otherwise it counts moves, which on any board fit an `i32`.
    pub fn has_costs(&self) -> bool {
        matches!(self.values, Values::Costs(_))
    }

    /// The type in which a front end gives its values.
    #[doc(hidden)]
    pub fn number_type(&self) -> NumberType {
        if self.has_costs() { NumberType::Float64 } else { NumberType::Int32 }
    }

    /// Its values row by row. It is an error to ask for costs as integers.
    pub fn to_vec<T: Number>(&self) -> Result<Vec<T>> {
        match self.values {
            Values::Moves(field) => Ok(field
                .as_slice()
                .iter()
                .map(|&moves| T::of_moves(moves.try_into().ok()))
                .collect()),
            Values::Costs(field) if T::HOLDS == NumberType::Float64 => Ok(field.entries()),
            Values::Costs(_) => {
                Err(Error::input("the field has costs, which integers cannot hold: ask for f64"))
            }
        }
    }
}
