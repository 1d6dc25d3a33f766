//! Labels whose moves have weights, or cannot be taken back.

use super::baked::Baked;
use crate::format::baked::{Node, bits_at};
use crate::format::lanes::{self, Lane};
use crate::format::weighted::Weighting;
use crate::model::square::Square;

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

    /// The least sum of the labels of two squares that are on the board: the walk of
    /// [`Baked::between`], with the first side of `from` and the last side of `to`.
    #[inline(always)]
    fn descend<L: Lane, const SIDES: usize>(&self, from: Square, to: Square) -> Option<u64> {
        let (from, to) = (self.number(from)?, self.number(to)?);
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

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn descend_avx2<L: Lane, const SIDES: usize>(&self, from: Square, to: Square) -> Option<u64> {
        self.descend::<L, SIDES>(from, to)
    }
}

/// The least sum of the labels of two squares that are on the board.
pub(super) type LeastSum = fn(&Baked, Square, Square) -> Option<u64>;

/// The query that is compiled for these labels and this processor.
pub(super) fn least_sum_for(weighting: Weighting) -> LeastSum {
    match (weighting.lane_bytes, weighting.sides()) {
        (1, 1) => fastest::<u8, 1>(),
        (1, _) => fastest::<u8, 2>(),
        (2, 1) => fastest::<u16, 1>(),
        (2, _) => fastest::<u16, 2>(),
        (4, 1) => fastest::<u32, 1>(),
        (4, _) => fastest::<u32, 2>(),
        (_, 1) => fastest::<u64, 1>(),
        (_, _) => fastest::<u64, 2>(),
    }
}

/// Before AVX2, x86 has no least of unsigned lanes wider than a byte, and its shifts are slow.
fn fastest<L: Lane, const SIDES: usize>() -> LeastSum {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has every feature that the function is compiled for.
        return |baked, from, to| unsafe { baked.descend_avx2::<L, SIDES>(from, to) };
    }
    Baked::descend::<L, SIDES>
}

#[cfg(all(test, feature = "bake"))]
mod tests {
    use super::*;
    use crate::{Baker, Board, Costs, Map, Tables};

    /// Bakes a grid whose costs run up to `most`, and compares the two queries on every pair.
    fn compare<L: Lane, const SIDES: usize>(most: u32) {
        let (board, mut random) = (Board::square(12).unwrap(), fastrand::Rng::with_seed(1));
        let mut values = |count| -> Vec<f64> {
            (0..count).map(|_| f64::from(random.u32(0..=most)) / 1e3).collect()
        };
        let costs = match SIDES {
            1 => Costs::entering(board, &values(144)),
            _ => Costs::leaving(board, 4, &values(4 * 144)),
        };
        let (piece, map, costs) = ("wazir".parse().unwrap(), Map::new(board), costs.unwrap());
        let file = Baker::new(&piece, &map).costs(&costs).bake().unwrap();
        let baked = Tables::from_bytes(file).unwrap().baked_costs().unwrap();
        let (labels, weighting) = (baked.labels(), baked.labels().weighting().unwrap());
        assert_eq!((weighting.lane_bytes.into(), weighting.sides()), (L::BYTES, SIDES));
        let squares = (0..144).map(|at| Square::new(at / 12, at % 12));
        for (from, to) in squares.clone().flat_map(|from| squares.clone().map(move |to| (from, to)))
        {
            let portable = labels.descend::<L, SIDES>(from, to);
            assert_eq!(portable, least_sum_for(weighting)(labels, from, to), "{from} to {to}");
        }
    }

    #[test]
    fn the_portable_query_agrees_with_the_one_for_this_processor() {
        compare::<u8, 1>(4);
        compare::<u8, 2>(4);
        compare::<u16, 1>(500);
        compare::<u16, 2>(500);
        compare::<u32, 1>(1_000_000);
        compare::<u32, 2>(1_000_000);
        compare::<u64, 1>(1_000_000_000);
    }
}
