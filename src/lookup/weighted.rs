//! Labels whose moves have weights, or cannot be taken back.

use super::baked::Baked;
use crate::format::baked::{Node, bits_at};
use crate::format::lanes::{self, Lane};
use crate::format::weighted::Weighting;

/// What one side of a square's label holds for one node.
pub(crate) struct WeightedEntry<'a> {
    base: u64,
    pattern: &'a [u8],
    lane_bytes: usize,
    /// The node that the square is under next, and where its entry for that one starts.
    pub child: Option<u32>,
    pub next_bit: usize,
}

impl WeightedEntry<'_> {
    /// The total for each hub, or `None` where there is no path.
    pub fn totals(&self) -> impl Iterator<Item = Option<u64>> {
        let lanes = lanes::values(self.pattern, self.lane_bytes);
        lanes.map(|extra| Some(self.base.saturating_add(extra?)))
    }

    /// Whether each lane is small enough for a query to add it to another.
    pub fn fits_lanes(&self) -> bool {
        let most = lanes::most_in_lane(self.lane_bytes);
        lanes::values(self.pattern, self.lane_bytes).flatten().all(|extra| extra <= most)
    }
}

impl Baked {
    /// How its labels are weighted, if it is a section of kind 3.
    pub(crate) fn weighting(&self) -> Option<Weighting> {
        self.parts().1.weighting
    }

    /// One side of the record of the open square with this number, and all that follows it.
    #[inline(always)]
    fn record(&self, side: usize, number: usize) -> Option<&[u8]> {
        let (file, layout) = self.parts();
        let place = side * layout.sizes.open as usize + number;
        file[layout.records.clone()].get(place * layout.sizes.record_bytes as usize..)
    }

    /// As [`Baked::root`], for one side.
    pub(crate) fn weighted_root(&self, side: usize, number: usize) -> Option<u32> {
        Some((bits_at(self.record(side, number)?, 0)? & !(u64::MAX << self.root_bits())) as u32)
    }

    /// As [`Baked::entry`], for one side. It reads labels of either kind.
    pub(crate) fn weighted_entry(
        &self,
        side: usize,
        number: usize,
        node: u32,
        bit: usize,
    ) -> Option<WeightedEntry<'_>> {
        let ((file, layout), weighting) = (self.parts(), self.weighting().unwrap_or_default());
        let nodes = file[layout.nodes.clone()].as_chunks().0;
        let node = Node::read(nodes.get(node as usize * weighting.sides() + side)?);
        let [base, pattern, child] = node.entry(self.record(side, number)?, bit)?;
        let lane_bytes = usize::from(weighting.lane_bytes);
        let pattern = node.pattern(&file[layout.patterns.clone()], pattern * lane_bytes as u64)?;
        Some(WeightedEntry {
            base,
            pattern: &pattern[..usize::from(node.hubs) * lane_bytes],
            lane_bytes,
            child: (child < node.children.into()).then(|| node.first_child + child as u32),
            next_bit: bit + node.entry_bits(),
        })
    }

    /// The least sum of the labels of the open squares with these numbers.
    #[inline]
    pub(super) fn least_total(&self, weighting: Weighting, from: usize, to: usize) -> Option<u64> {
        match (weighting.lane_bytes, weighting.sides()) {
            (1, 1) => self.descend::<u8, 1>(from, to),
            (1, _) => self.descend::<u8, 2>(from, to),
            (2, 1) => self.descend::<u16, 1>(from, to),
            (2, _) => self.descend::<u16, 2>(from, to),
            (4, 1) => self.descend::<u32, 1>(from, to),
            (4, _) => self.descend::<u32, 2>(from, to),
            (_, 1) => self.descend::<u64, 1>(from, to),
            (_, _) => self.descend::<u64, 2>(from, to),
        }
    }

    /// The walk of [`Baked::between`], with the first side of `from` and the last side of `to`.
    #[inline(never)]
    fn descend<L: Lane, const SIDES: usize>(&self, from: usize, to: usize) -> Option<u64> {
        let (file, layout) = self.parts();
        let nodes = file[layout.nodes.clone()].as_chunks().0.as_chunks::<SIDES>().0;
        let patterns = &file[layout.patterns.clone()];
        let (a, b) = (self.record(0, from)?, self.record(SIDES - 1, to)?);
        let (mut bit_a, mut bit_b) = (self.root_bits(), self.root_bits());
        let roots = !(u64::MAX << self.root_bits());
        let mut index = bits_at(a, 0)? & roots;
        if index != bits_at(b, 0)? & roots {
            return None;
        }
        let mut best = u64::MAX;
        loop {
            let sides = nodes.get(index as usize)?;
            let (node_a, node_b) = (Node::read(&sides[0]), Node::read(&sides[SIDES - 1]));
            let [base_a, pattern_a, child_a] = node_a.entry(a, bit_a)?;
            let [base_b, pattern_b, child_b] = node_b.entry(b, bit_b)?;
            let nearest = L::least_sum(
                node_a.pattern(patterns, pattern_a * L::BYTES as u64)?,
                node_b.pattern(patterns, pattern_b * L::BYTES as u64)?,
                node_a.hubs.into(),
            );
            best = best.min(nearest.map_or(u64::MAX, |sum| sum.saturating_add(base_a + base_b)));
            if (child_a != child_b) | (child_a >= node_a.children.into()) {
                return (best != u64::MAX).then_some(best);
            }
            index = u64::from(node_a.first_child) + child_a;
            (bit_a, bit_b) = (bit_a + node_a.entry_bits(), bit_b + node_b.entry_bits());
        }
    }
}
