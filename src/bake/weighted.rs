//! Every square's totals toward a group of hubs and from it, when moves have weights.
//!
//! Hubs that lie close together may still be far apart by cost, or one way only. So a group is
//! tried, and is split if its patterns do not fit their lanes. A single hub always fits.

use super::hubs::{Group, Numbered, Spread, grouped, relax};
use super::region::Region;
use super::weights::{Totals, UNREACHED, Weights};
use crate::error::Result;
use crate::format::lanes::{self, Lane, PATTERN_BYTES, most_in_lane};
use crate::generate::stop::Stop;

/// How often, on average, a square may pass its pattern on for each hub. Past that, the hubs are
/// too unlike to share one order of the squares.
const PASSES_A_HUB: usize = 4;

impl Weights {
    /// The groups that are likely to fit.
    pub fn spread(&self) -> Spread {
        let lane_bytes = usize::from(self.weighting.lane_bytes);
        let moves = (most_in_lane(lane_bytes) / self.mean).min(Spread::UNWEIGHTED.radius.into());
        Spread { hubs: PATTERN_BYTES / lane_bytes, radius: moves.max(1) as u32 }
    }

    /// The nodes of some hubs, each as its sides in turn. `parts` is as for [`Group::new`].
    pub fn groups(
        &self,
        region: &Region,
        hubs: &[u32],
        parts: Option<&[u32]>,
        stop: &Stop,
    ) -> Result<Vec<Group>> {
        let side = |side| match self.weighting.lane_bytes {
            1 => self.group::<u8>(region, side, hubs, parts),
            2 => self.group::<u16>(region, side, hubs, parts),
            4 => self.group::<u32>(region, side, hubs, parts),
            _ => self.group::<u64>(region, side, hubs, parts),
        };
        let side = |index| stop.check().and_then(|()| side(index));
        let sides: Result<Option<Vec<Group>>> = (0..self.weighting.sides()).map(side).collect();
        if let Some(sides) = sides? {
            return Ok(sides);
        }
        let smaller =
            grouped(region, hubs, Spread { hubs: hubs.len().div_ceil(2), ..self.spread() });
        let mut groups = Vec::new();
        for (index, hubs) in smaller.iter().enumerate() {
            groups.extend(self.groups(
                region,
                hubs,
                parts.filter(|_| index + 1 == smaller.len()),
                stop,
            )?);
        }
        Ok(groups)
    }

    /// One side of a node, or `None` if the hubs must be split.
    fn group<L: Lane>(
        &self,
        region: &Region,
        side: usize,
        hubs: &[u32],
        parts: Option<&[u32]>,
    ) -> Result<Option<Group>> {
        let Totals { totals, order } = self.dijkstra(region, side, hubs)?;
        let nearest = &totals[..];
        let moves = |from: u32| {
            let base = nearest[from as usize];
            let moves = self.moves(region, side, from);
            moves.map(move |(to, weight)| (to, base + weight - nearest[to as usize]))
        };
        let most_passes = PASSES_A_HUB * hubs.len() * order.len();
        let Some(patterns) = relax::<L, _>(region.len(), hubs, &order, most_passes, moves) else {
            return Ok(None);
        };
        let numbered = Numbered::new(patterns, hubs.len() * L::BYTES);

        // For each pattern, a bit for each hub that it has no path for.
        let mut pathless = Vec::new();
        for pattern in numbered.patterns.chunks_exact(hubs.len() * L::BYTES) {
            let (mut none, mut most) = (0_u32, 0);
            for (hub, extra) in lanes::values(pattern, L::BYTES).enumerate() {
                none |= u32::from(extra.is_none()) << hub;
                most = most.max(extra.unwrap_or(0));
            }
            if most > most_in_lane(L::BYTES) {
                return Ok(None);
            }
            pathless.push(none);
        }
        // A lane has overflowed if it has no path where that of the square before it has one.
        let none = |square: u32| pathless[numbered.numbers[square as usize] as usize];
        let loses_a_hub = |&from: &u32| moves(from).any(|(to, _)| none(to) & !none(from) != 0);
        if pathless.iter().any(|&none| none != 0) && order.iter().any(loses_a_hub) {
            return Ok(None);
        }
        let bases = nearest.iter().map(|&total| if total == UNREACHED { 0 } else { total });
        Ok(Some(Group::pack(hubs.len(), bases, numbered, parts)))
    }
}
