//! The entries of labels whose moves have weights, or cannot be taken back, one by one.

use super::baked::Baked;
use crate::format::baked::{Node, bits_at};
use crate::format::lanes;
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
}
