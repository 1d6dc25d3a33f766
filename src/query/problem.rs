//! A piece on a map, ready to ask.

use crate::text::notation::Notation;
use crate::text::square::WrittenSquare;
use crate::{Answer, Baked, Lookup, Map, OffBoard, Piece, Result, Route, Solver, Square};

/// What a query is about, with every default filled in.
#[derive(Clone)]
pub struct Problem {
    /// The piece.
    pub piece: Piece,
    /// The board and all its walls.
    pub map: Map,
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

    /// A copy whose piece and map may be changed.
    pub fn without_table(&self) -> Self {
        Self { piece: self.piece.clone(), map: self.map.clone(), table: None, ..*self }
    }

    /// The square that the user means.
    #[inline]
    pub fn place(&self, square: WrittenSquare) -> Result<Square> {
        self.notation.place(square, self.map.board())
    }

    /// The start and the target that the user means.
    #[inline]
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
