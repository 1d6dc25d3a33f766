//! Every square's totals toward a group of hubs and from it, when moves have weights.
//!
//! Hubs that lie close together may still be far apart by cost, or one way only. So a group is
//! tried, and is split if its patterns do not fit their lanes. A single hub always fits.

use super::hubs::{Spread, grouped};
use super::region::Region;
use super::unweighted::relax;
use super::weights::{Totals, UNREACHED, Weights};
use crate::error::Result;
use crate::labels::cpu::{Cpu, vectorised};
use crate::labels::draft::{Group, Numbered};
use crate::labels::lanes::{self, Lane, PATTERN_BYTES, most_in_lane, with_lane};
use crate::stop::Stop;

/// How often, on average, a square may pass its pattern on for each hub. Past that, the hubs are
/// too unlike to share one order of the squares.
const PASSES_A_HUB: usize = 4;

impl Weights {
    /// The groups that are likely to fit.
    pub(super) fn spread(&self) -> Spread {
        let lane_bytes = usize::from(self.lane_bytes);
        let moves = (most_in_lane(lane_bytes) / self.typical).min(Spread::UNWEIGHTED.radius.into());
        Spread { hubs: PATTERN_BYTES / lane_bytes, radius: moves.max(1) as u32 }
    }

    /// The groups of some hubs, each as its sides in turn.
    pub(super) fn groups(&self, region: &Region, hubs: &[u32], stop: &Stop) -> Result<Vec<Group>> {
        let side = |side| with_lane!(self.lane_bytes, L => self.group::<L>(region, side, hubs));
        let side = |index| stop.check().and_then(|()| side(index));
        let sides: Result<Option<Vec<Group>>> = (0..self.sides.len()).map(side).collect();
        if let Some(sides) = sides? {
            return Ok(sides);
        }
        let smaller =
            grouped(region, hubs, Spread { hubs: hubs.len().div_ceil(2), ..self.spread() });
        let mut groups = Vec::new();
        for hubs in smaller {
            groups.extend(self.groups(region, &hubs, stop)?);
        }
        Ok(groups)
    }

    /// One side of a group, or `None` if the hubs must be split.
    fn group<L: Lane>(&self, region: &Region, side: usize, hubs: &[u32]) -> Result<Option<Group>> {
        let Totals { totals, order } = self.dijkstra(region, side, hubs)?;
        let nearest = &totals[..];
        let moves = |from: u32| {
            let base = nearest[from as usize];
            let moves = self.moves(region, side, from);
            moves.map(move |(to, weight)| (to, base + weight - nearest[to as usize]))
        };
        let most_passes = PASSES_A_HUB * hubs.len() * order.len();
        let order = &order[..];
        let relaxed = vectorised!(Cpu::new(), _simd => relax::<L, _>(region.len(), hubs, order, most_passes, moves));
        let Some(patterns) = relaxed else {
            return Ok(None);
        };
        let numbered = Numbered::new(patterns.into_iter());
        let largest = numbered.patterns.iter().map(lanes::largest::<L>).max();
        if largest > Some(most_in_lane(L::BYTES)) {
            return Ok(None);
        }
        // For each pattern, a bit for each hub that it has no path for.
        let without_path = |pattern| {
            let lanes = L::all(pattern).take(hubs.len()).enumerate();
            lanes.fold(0, |none, (hub, lane)| none | u32::from(lane == L::NONE) << hub)
        };
        let pathless = Vec::from_iter(numbered.patterns.iter().map(without_path));
        // A lane has overflowed if it has no path where that of the square before it has one.
        let none = |square: u32| pathless[numbered.numbers[square as usize] as usize];
        let loses_a_hub = |&from: &u32| moves(from).any(|(to, _)| none(to) & !none(from) != 0);
        if pathless.iter().any(|&none| none != 0) && order.iter().any(loses_a_hub) {
            return Ok(None);
        }
        let bases = nearest.iter().map(|&total| if total == UNREACHED { 0 } else { total });
        Ok(Some(Group::new(hubs.len(), L::BYTES, bases, numbered)))
    }
}
