//! A baked map of either kind.

use crate::model::costs::terrain::Terrain;
use crate::{Baked, BakedCosts, Board, Costs, Map, Piece, Tables};

/// The baked map of a file.
#[derive(Clone)]
pub enum BakedMap {
    /// It counts moves.
    Moves(Baked),
    /// It was baked with costs.
    Costs(BakedCosts),
}

impl BakedMap {
    /// The one in this file, if it holds one.
    pub fn of(tables: &Tables) -> Option<Self> {
        tables.baked().map(Self::Moves).or_else(|| tables.baked_costs().map(Self::Costs))
    }

    /// The piece that it was baked for.
    pub fn piece(&self) -> &Piece {
        match self {
            Self::Moves(baked) => baked.piece(),
            Self::Costs(baked) => baked.piece(),
        }
    }

    /// The board.
    pub fn board(&self) -> Board {
        match self {
            Self::Moves(baked) => baked.board(),
            Self::Costs(baked) => baked.board(),
        }
    }

    /// As [`Baked::map`].
    pub fn map(&self) -> Map {
        match self {
            Self::Moves(baked) => baked.map(),
            Self::Costs(baked) => baked.map(),
        }
    }

    /// The costs that it was baked with.
    pub fn costs(&self) -> Option<Costs> {
        match self {
            Self::Moves(_) => None,
            Self::Costs(baked) => Some(baked.costs()),
        }
    }

    /// What its moves cost, in words, if it was baked with costs: of the terrain, and of a diagonal.
    pub fn describe_costs(&self) -> Option<(&'static str, String)> {
        let Costs { terrain, diagonal } = self.costs()?;
        let kind = |terrain: &Terrain| if terrain.steps.is_some() { "leaving" } else { "entering" };
        Some((terrain.as_deref().map_or("uniform", kind), diagonal.to_string()))
    }

    /// Whether it holds every distance of this piece on this map.
    pub(super) fn serves(&self, piece: &Piece, map: &Map) -> bool {
        let extra_walls = match self {
            Self::Moves(baked) => baked.0.extra_walls(map),
            Self::Costs(baked) => baked.0.extra_walls(map),
        };
        self.piece() == piece && extra_walls == Some(0)
    }
}
