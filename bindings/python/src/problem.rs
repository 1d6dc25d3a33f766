//! A piece on a map, with the table that answers for it.

use hoptable::{Baked, Lookup, Map, OffBoard, Piece, Square};

pub struct Problem {
    pub piece: Piece,
    pub map: Map,
    /// Without one, a solver answers.
    pub table: Option<Table>,
}

pub enum Table {
    Empty(Lookup),
    Baked(Baked),
}

impl Table {
    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Result<Option<u32>, OffBoard> {
        match self {
            Self::Empty(lookup) => lookup.distance(from, to),
            Self::Baked(baked) => baked.distance(from, to),
        }
    }

    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> hoptable::Result<()> {
        match self {
            Self::Empty(lookup) => lookup.distances(queries, answers),
            Self::Baked(baked) => baked.distances(queries, answers),
        }
    }
}
