//! What each move of a graph weighs, and Dijkstra's algorithm over a region of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::Region;
use crate::error::{Error, Result};
use crate::labels::lanes::{PATTERN_BYTES, most_in_lane};

/// Every weight and every base in a label is below this.
const TOTAL_LIMIT: u64 = 1 << 56;

/// The weight of a move that cannot be made. It can be added to a total without overflow.
pub(crate) const NO_MOVE: u64 = 1 << 62;

/// The total of a vertex that no path reaches.
pub(super) const UNREACHED: u64 = NO_MOVE;

/// The moves that are sampled to choose the lanes.
const SAMPLE: usize = 1 << 12;

/// The weights of the links of a [`Region`], which joins two vertices if a move leads either way.
pub(crate) struct Weights {
    /// For each side of a label, each link's weight in a search that spreads from the hubs. Toward
    /// the hubs, that is the weight of the move that comes back along the link.
    pub sides: Vec<Vec<u64>>,
    pub lane_bytes: u8,
    /// The weight by which groups are sized.
    pub(super) typical: u64,
}

/// The least totals from some sources, and the vertices that have one, nearest first.
pub(super) struct Totals {
    pub totals: Vec<u64>,
    pub order: Vec<u32>,
}

impl Weights {
    /// Weights whose lanes suit moves that weigh 1.
    pub fn new(sides: Vec<Vec<u64>>) -> Self {
        Self { sides, lane_bytes: 1, typical: 1 }
    }

    /// Multiplies each vertex's links by these factors in turn, and chooses lanes to suit.
    pub fn multiply(&mut self, factors: &[u64]) -> Result<()> {
        for side in &mut self.sides {
            let links = side.iter_mut().zip(factors.iter().cycle());
            for (weight, &factor) in links.filter(|(weight, _)| **weight != NO_MOVE) {
                *weight = weight.saturating_mul(factor);
                if *weight >= TOTAL_LIMIT {
                    return Err(too_large());
                }
            }
        }
        self.typical = self.typical_weight();
        // The narrowest lanes that hold a row of as many hubs as the next wider ones have room for.
        let suits = |&bytes: &usize| {
            most_in_lane(bytes) / self.typical >= (PATTERN_BYTES / bytes / 2) as u64
        };
        self.lane_bytes = [1, 2, 4].into_iter().find(suits).unwrap_or(8) as u8;
        Ok(())
    }

    /// The mean, or more if a part of the graph is far heavier. Lanes that are too narrow for that part
    /// would split its groups into single hubs.
    fn typical_weight(&self) -> u64 {
        let moves = self.sides.iter().flatten().copied().filter(|&weight| weight != NO_MOVE);
        let (sum, count) =
            moves.clone().fold((0, 0), |(sum, count), own| (sum + u128::from(own), count + 1));
        let mut sample = Vec::from_iter(moves.step_by((count / SAMPLE) | 1));
        sample.sort_unstable();
        let heavy = sample.get(sample.len() * 49 / 50).copied().unwrap_or(0);
        (sum.div_ceil(count.max(1) as u128) as u64).max(heavy / 4).max(1)
    }

    /// No least total in a connected region exceeds the largest to one vertex plus the largest from
    /// it. If some vertex has no path there or back, this gives at least [`UNREACHED`].
    pub fn diameter_bound(&self, region: &Region) -> u64 {
        let middle = [region.len() as u32 / 2];
        let farthest = |side| {
            let found = self.dijkstra(region, side, &middle).ok();
            found.and_then(|found| found.totals.into_iter().max()).unwrap_or(UNREACHED)
        };
        let toward = farthest(0);
        toward + if self.sides.len() == 1 { toward } else { farthest(1) }
    }

    /// The vertices one move on from this one in a search of one side, and those moves' weights.
    #[inline(always)]
    pub fn moves(
        &self,
        region: &Region,
        side: usize,
        from: u32,
    ) -> impl Iterator<Item = (u32, u64)> {
        let links = region.neighbours(from);
        let weights = &self.sides[side][region.vertex(from) * links.len()..][..links.len()];
        links.iter().copied().zip(weights.iter().copied()).filter(|&(_, weight)| weight != NO_MOVE)
    }

    pub(super) fn dijkstra(&self, region: &Region, side: usize, sources: &[u32]) -> Result<Totals> {
        let mut totals = vec![UNREACHED; region.len()];
        let mut order = Vec::with_capacity(region.len());
        sources.iter().for_each(|&source| totals[source as usize] = 0);
        let mut queue: BinaryHeap<_> = sources.iter().map(|&source| Reverse((0, source))).collect();
        while let Some(Reverse((total, from))) = queue.pop() {
            if total > totals[from as usize] {
                continue;
            }
            if total >= TOTAL_LIMIT {
                return Err(too_large());
            }
            order.push(from);
            for (to, weight) in self.moves(region, side, from) {
                if total + weight < totals[to as usize] {
                    totals[to as usize] = total + weight;
                    queue.push(Reverse((total + weight, to)));
                }
            }
        }
        Ok(Totals { totals, order })
    }
}

pub(crate) fn too_large() -> Error {
    Error::limit(
        "these costs cannot be baked exactly: as whole numbers, their totals outgrow the 56 bits of \
         a label. Use costs with fewer digits, or a diagonal such as 1.4. Without a table, queries \
         are searched",
    )
}
