//! The costs that a baked map's section holds, and the forms of its labels.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Ground;
use crate::error::{Error, Result};
use crate::labels::draft::bits_at;
use crate::model::costs::Costs;
use crate::model::costs::decimals::{MAX_FINER, MAX_SCALED};
use crate::model::costs::scale::{Diagonal, Scale};
use crate::model::costs::terrain::Terrain;
use crate::model::tiling::Tiling;

/// The largest cost of a square, and the largest factor of a diagonal, in thousandths.
const MAX_THOUSANDTHS: u32 = 1_000_000_000;

const UNIT_BITS: u32 = 60;

/// How the way back relates to the way there, and so how many labels a square has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    /// Each move weighs what its reverse does. One label serves.
    Symmetric,
    /// A move weighs what the square that it lands on does. One label serves, in which each move
    /// counts together with its reverse: a to b is half of (their total + b's weight − a's).
    RoundTrip,
    /// Side 0 has the totals toward the hubs, and side 1 those from them.
    Directed,
}

impl Form {
    /// The labels of each square.
    pub fn sides(self) -> usize {
        1 + usize::from(self == Self::Directed)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireCosts {
    /// In thousandths, or 0 for √2.
    diagonal: u32,
    /// The bound that the scale follows from, and above its [`UNIT_BITS`] the costs' decimals beyond three.
    scale: u64,
    /// The distinct costs of the terrain. It is 0 without one.
    palette: u32,
    /// The costs of leaving that each square has, or 0 for one cost of entering.
    steps: u32,
}

impl WireCosts {
    /// Enough for any place in the palette, and at least one, so that the size of a file bounds
    /// that of its terrain.
    fn index_bits(&self) -> usize {
        (u32::BITS - (self.palette.saturating_sub(1) | 1).leading_zeros()) as usize
    }

    fn values(&self, grid: Tiling) -> u64 {
        let each = if self.palette == 0 { 0 } else { self.steps.max(1) };
        grid.squares().saturating_mul(each.into())
    }

    /// The bytes of the palette and the terrain.
    pub(super) fn lengths(&self, grid: Tiling) -> [u64; 2] {
        let bits = self.values(grid).saturating_mul(self.index_bits() as u64);
        [4 * u64::from(self.palette), bits.div_ceil(8)]
    }

    /// Validates and unpacks the costs. The terrain comes with its slack.
    pub(super) fn read(
        &self,
        &Ground { ref piece, board, grid, .. }: &Ground,
        palette: &[u8],
        terrain: &[u8],
    ) -> Result<(Costs, Scale)> {
        let impossible = || Error::damaged("a baked map has impossible costs");
        let diagonal = match self.diagonal {
            0 => Diagonal::Sqrt2,
            factor @ ..=MAX_THOUSANDTHS => Diagonal::Thousandths(factor),
            _ => return Err(impossible()),
        };
        let (finer, most_units) = ((self.scale >> UNIT_BITS) as u8, self.scale % (1 << UNIT_BITS));
        let (palette, bits) = (palette.as_chunks().0, self.index_bits());
        let cost = |at: usize| {
            let index = bits_at(terrain, at * bits, bits)?;
            let cost = u32::from_le_bytes(*palette.get(index as usize)?);
            (cost <= if finer == 0 { MAX_THOUSANDTHS } else { MAX_SCALED }).then_some(cost)
        };
        if finer > MAX_FINER || finer > 0 && self.palette == 0 {
            return Err(impossible());
        }
        let values: Option<Vec<u32>> = (0..self.values(grid) as usize).map(cost).collect();
        let values = values.ok_or_else(impossible)?;
        let steps = (self.steps > 0).then_some(self.steps as usize);
        let terrain =
            (self.palette > 0).then(|| Arc::new(Terrain::from_scaled(board, steps, finer, values)));
        let costs = Costs { terrain, diagonal };
        costs.check(piece, board).map_err(Error::damaged)?;
        let scale = costs.scale(most_units);
        Ok((costs, scale))
    }
}

/// Costs that are about to be written.
#[cfg(feature = "level")]
pub(crate) struct PackedCosts<'a> {
    costs: &'a Costs,
    most_units: u64,
    /// The terrain's distinct units, in order.
    palette: Vec<u32>,
}

#[cfg(feature = "level")]
impl<'a> PackedCosts<'a> {
    pub fn new(costs: &'a Costs, most_units: u64) -> Self {
        let units = costs.terrain.iter().flat_map(|terrain| &terrain.units);
        let distinct: rustc_hash::FxHashSet<u32> = units.copied().collect();
        let mut palette = Vec::from_iter(distinct);
        palette.sort_unstable();
        Self { costs, most_units, palette }
    }

    pub(super) fn description(&self) -> WireCosts {
        let steps = self.costs.terrain.as_ref().and_then(|terrain| terrain.steps);
        let finer = self.costs.terrain.as_ref().map_or(0, |terrain| terrain.finer);
        WireCosts {
            diagonal: match self.costs.diagonal {
                Diagonal::Thousandths(factor) => factor,
                Diagonal::Sqrt2 => 0,
            },
            scale: u64::from(finer) << UNIT_BITS | self.most_units,
            palette: self.palette.len() as u32,
            steps: steps.unwrap_or(0) as u32,
        }
    }

    /// Fills the arrays of a section.
    pub(super) fn write(&self, palette: &mut [u8], indices: &mut [u8]) {
        let Some(terrain) = &self.costs.terrain else { return };
        let costs = self.palette.iter().map(|units| (units * terrain.unit).to_le_bytes());
        crate::format::wire::fill(palette, costs);
        let index = |units| self.palette.partition_point(|other| other < units) as u64;
        let largest = (self.palette.len() as u64 - 1) | 1;
        let packed = crate::labels::draft::Packed::new(terrain.units.iter().map(index), largest);
        indices.copy_from_slice(&packed.bytes[..indices.len()]);
    }
}
