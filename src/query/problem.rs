//! A piece on a map, ready to ask.

use super::length::{Length, Lengths};
use crate::io::notation::Notation;
use crate::io::square::WrittenSquare;
use crate::{
    Answer, Baked, Cost, Costs, Error, FieldOptions, Lookup, Map, OffBoard, Piece, Result, Route,
    Solver, Square,
};

/// What a query is about, with every default filled in.
#[derive(Clone)]
pub struct Problem {
    /// The piece.
    pub piece: Piece,
    /// The board and all its walls.
    pub map: Map,
    /// With them, a query asks for the least cost in place of the fewest moves.
    pub costs: Option<Costs>,
    /// How the user writes its squares.
    pub notation: Notation,
    /// Answers without a solver. Whoever changes the piece or the map must drop it.
    pub table: Option<BoundTable>,
}

/// A table that holds every distance of one piece on one map.
#[derive(Clone)]
pub enum BoundTable {
    /// That of an empty board.
    Empty(Lookup),
    /// That of a baked map.
    Baked(Baked),
}

impl Problem {
    /// As [`Solver::distance`].
    #[inline(always)]
    pub fn distance(&self, solver: &mut Solver, [from, to]: [Square; 2]) -> Result<Answer> {
        solver.distance(&self.piece, &self.map, from, to)
    }

    /// As [`Solver::path`].
    pub fn path<'s>(&self, solver: &'s mut Solver, [from, to]: [Square; 2]) -> Result<Route<'s>> {
        solver.path(&self.piece, &self.map, from, to)
    }

    /// As [`Solver::cost`]. Without costs, every move costs 1.
    pub fn cost(&self, solver: &mut Solver, [from, to]: [Square; 2]) -> Result<Answer<Cost>> {
        solver.cost(&self.piece, &self.map, self.costs.as_ref().unwrap_or(&Costs::new()), from, to)
    }

    /// As [`Solver::cheapest_path`]. Without costs, every move costs 1.
    pub fn cheapest_path<'s>(
        &self,
        solver: &'s mut Solver,
        [from, to]: [Square; 2],
    ) -> Result<Route<'s, Cost>> {
        solver.cheapest_path(
            &self.piece,
            &self.map,
            self.costs.as_ref().unwrap_or(&Costs::new()),
            from,
            to,
        )
    }

    /// The least cost if it has costs, and otherwise the fewest moves.
    #[inline(always)]
    pub fn length(&self, solver: &mut Solver, ends: [Square; 2]) -> Result<Answer<Length>> {
        Ok(match self.costs {
            None => self.distance(solver, ends)?.map(Length::Moves),
            Some(_) => self.cost(solver, ends)?.map(Length::Cost),
        })
    }

    /// A path of that length.
    pub fn route<'s>(
        &self,
        solver: &'s mut Solver,
        ends: [Square; 2],
    ) -> Result<Route<'s, Length>> {
        Ok(if self.costs.is_none() {
            let Route { answer, squares } = self.path(solver, ends)?;
            Route { answer: answer.map(Length::Moves), squares }
        } else {
            let Route { answer, squares } = self.cheapest_path(solver, ends)?;
            Route { answer: answer.map(Length::Cost), squares }
        })
    }

    /// A field of such lengths.
    pub fn lengths<'s>(
        &self,
        solver: &'s mut Solver,
        squares: &[Square],
        options: FieldOptions,
    ) -> Result<Lengths<'s>> {
        let Self { piece, map, .. } = self;
        match &self.costs {
            None if options.max_cost.is_some() => Err(Error::input(
                "there are no costs, so a field is bounded by its moves, not by its cost",
            )),
            None => solver.field(piece, map, squares, options).map(Lengths::Moves),
            Some(costs) => {
                let method = solver.cost_field_method();
                Ok(Lengths::Costs(solver.cost_field(piece, map, costs, squares, options)?, method))
            }
        }
    }

    /// As [`Solver::count`].
    #[cfg(feature = "count")]
    pub fn count(&self, solver: &mut Solver, [from, to]: [Square; 2]) -> Result<crate::PathCount> {
        if self.costs.is_some() {
            return Err(Error::input(
                "count is for the paths with the fewest moves, and takes no costs",
            ));
        }
        solver.count(&self.piece, &self.map, from, to)
    }

    /// A copy whose piece and map may be changed.
    pub fn without_table(&self) -> Self {
        Self {
            piece: self.piece.clone(),
            map: self.map.clone(),
            costs: self.costs.clone(),
            table: None,
            ..*self
        }
    }

    /// The square that the user means.
    #[inline(always)]
    pub fn place(&self, square: WrittenSquare) -> Result<Square> {
        self.notation.place(square, self.map.board())
    }

    /// The start and the target that the user means.
    #[inline(always)]
    pub fn place_ends(&self, [from, to]: [WrittenSquare; 2]) -> Result<[Square; 2]> {
        Ok([self.place(from)?, self.place(to)?])
    }

    /// The squares that the user means.
    pub fn place_all(&self, squares: &[WrittenSquare]) -> Result<Vec<Square>> {
        squares.iter().map(|&square| self.place(square)).collect()
    }
}

impl BoundTable {
    /// As [`Lookup::distance`].
    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Result<Option<u32>, OffBoard> {
        match self {
            Self::Empty(lookup) => lookup.distance(from, to),
            Self::Baked(baked) => baked.distance(from, to),
        }
    }

    /// As [`Lookup::distances`].
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> Result<()> {
        match self {
            Self::Empty(lookup) => lookup.distances(queries, answers),
            Self::Baked(baked) => baked.distances(queries, answers),
        }
    }
}
