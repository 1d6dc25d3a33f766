//! The sections that hold a baked map.

pub(crate) mod costs;
pub(crate) mod dense;
pub(crate) mod labels;
mod released;
pub(crate) mod tiles;

use std::ops::Range;

use bytes::Bytes;

use self::costs::{Form, WireCosts};
use self::dense::DenseTable;
use self::labels::LabelledSquares;
use super::container::Section;
use super::wire::{SLACK, WirePiece};
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::costs::Costs;
use crate::model::costs::scale::Scale;
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;

/// The kinds of section that hold a baked map.
pub(crate) const KINDS: [u32; 3] = [dense::KIND, released::WEIGHTED_KIND, labels::KIND];

/// A validated section.
pub(crate) struct BakedSection {
    pub ground: Ground,
    pub open_squares: usize,
    pub store: Store,
}

/// What a map was baked for, but for its walls.
#[derive(Clone)]
pub(crate) struct Ground {
    pub piece: Piece,
    pub board: Board,
    pub grid: Tiling,
    /// Without them, it counts moves.
    pub costs: Option<Costs>,
    pub scale: Scale,
}

#[derive(Clone)]
pub(crate) enum Store {
    Dense(DenseTable),
    Labels(LabelledSquares),
}

impl BakedSection {
    pub fn read(file: &Bytes, section: &Section) -> Result<Self> {
        match section.kind {
            labels::KIND => labels::read(file, section),
            dense::KIND => {
                dense::read(file, section)?.map_or_else(|| released::convert(file, section), Ok)
            }
            _ => released::convert(file, section),
        }
    }
}

impl Ground {
    fn read(piece: &WirePiece, rows: u32, cols: u32) -> Result<Self> {
        let (piece, board) = (piece.piece()?, Board::new(rows.into(), cols.into()).ok());
        let (board, grid) = (board.zip(board.and_then(Tiling::of)))
            .ok_or_else(|| Error::damaged("a baked map has an impossible size"))?;
        Ok(Self { piece, board, grid, costs: None, scale: Costs::new().scale(0) })
    }

    /// Adds the costs, if the section has any, and checks that labels of this form can hold them.
    fn read_costs(
        &mut self,
        wire: Option<&WireCosts>,
        form: Form,
        file: &[u8],
        [palette, terrain]: [Range<usize>; 2],
    ) -> Result<()> {
        if let Some(wire) = wire {
            let (costs, scale) =
                wire.read(self, &file[palette], &file[terrain.start..terrain.end + SLACK])?;
            (self.costs, self.scale) = (Some(costs), scale);
        }
        let terrain = self.costs.as_ref().and_then(|costs| costs.terrain.as_ref());
        if form == Form::RoundTrip && terrain.is_none_or(|terrain| terrain.steps.is_some()) {
            return Err(Error::damaged("a baked map's labels have an impossible form"));
        }
        Ok(())
    }
}
