//! The nodes whose hubs lie on a shortest path, and the total from a square by way of them.

use crate::format::baked::Node;
use crate::format::lanes::{Lane, Pattern};
use crate::lookup::baked::Baked;
use crate::lookup::labels::{End, LabelSide};

/// A baked map's labels, as each [`End`] reads them.
#[derive(Clone, Copy)]
pub(super) struct LabelArrays<'a>([LabelSide<'a>; 2]);

/// A node that a shortest path crosses, as a walk from one end reads it.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    index: u32,
    node: Node,
    /// Where the node's entry starts, in the record of every square under it.
    bit: usize,
    /// The entry of the end that stands still.
    far_base: u64,
    far_pattern: Pattern,
    /// The last pattern read, and its least sum with the far one. Neighbours mostly share it.
    pattern_number: u64,
    least_sum: Option<u64>,
}

impl<'a> LabelArrays<'a> {
    pub fn of(baked: &'a Baked) -> Option<Self> {
        LabelSide::both(baked, baked.weighting().unwrap_or_default().sides()).map(Self)
    }

    /// The least total between the squares with these numbers, of which `near` is the given end.
    /// `crossings` becomes the nodes that give it.
    pub fn find_crossings<L: Lane>(
        &self,
        end: End,
        [near, far]: [usize; 2],
        crossings: &mut Vec<Crossing>,
    ) -> Option<u64> {
        let (side, far_side) = (&self.0[end as usize], &self.0[end.other() as usize]);
        let (near, far) = (side.record(near)?, far_side.record(far)?);
        let mut index = side.root(near).filter(|&root| Some(root) == far_side.root(far))?;
        let (mut bit, mut far_bit) = (side.first_bit(), far_side.first_bit());
        let mut best = None;
        loop {
            let (node, far_node) = (side.node(index)?, far_side.node(index)?);
            let [base, pattern_number, child] = node.entry(near, bit)?;
            let [far_base, far_number, far_child] = far_node.entry(far, far_bit)?;
            let pattern = side.pattern::<L>(node, pattern_number)?;
            let far_pattern = *far_side.pattern::<L>(far_node, far_number)?;
            let least_sum = L::least_sum(pattern, &far_pattern, node.hubs.into());
            if let Some(total) = least_sum.and_then(|sum| sum.checked_add(base + far_base))
                && best.is_none_or(|best| total <= best)
            {
                if best.replace(total) != Some(total) {
                    crossings.clear();
                }
                let crossing =
                    Crossing { index, node, bit, far_base, far_pattern, pattern_number, least_sum };
                crossings.push(crossing);
            }
            if child != far_child || child >= node.children.into() {
                return best;
            }
            index = node.first_child + child as u32;
            (bit, far_bit) = (bit + node.entry_bits(), far_bit + far_node.entry_bits());
        }
    }

    /// Whether a neighbour of a square under a crossing has this total by way of its hubs.
    #[inline(always)]
    pub fn has_total<L: Lane>(
        &self,
        end: End,
        number: usize,
        crossing: &mut Crossing,
        total: u64,
    ) -> bool {
        let Crossing { index, node, bit, far_base, .. } = *crossing;
        let side = &self.0[end as usize];
        let Some(record) = side.record(number) else { return false };
        let Some([base, pattern_number, _]) = node.entry(record, bit) else { return false };
        if pattern_number != crossing.pattern_number {
            let pattern = side.pattern::<L>(node, pattern_number);
            crossing.pattern_number = pattern_number;
            crossing.least_sum = pattern
                .and_then(|pattern| L::least_sum(pattern, &crossing.far_pattern, node.hubs.into()));
        }
        // The only neighbours outside a node's region are hubs of the nodes above it. Their records
        // have ended by this bit, and the padding reads as a base of 0.
        crossing.least_sum.and_then(|sum| sum.checked_add(base + far_base)) == Some(total)
            && (base != 0 || self.is_under(end, record, index).is_some())
    }

    /// `Some` if a record has an entry for this node.
    #[cold]
    fn is_under(&self, end: End, record: &[u8], wanted: u32) -> Option<()> {
        let side = &self.0[end as usize];
        let (mut index, mut bit) = (side.root(record)?, side.first_bit());
        while index != wanted {
            let node = side.node(index)?;
            let [.., child] = node.entry(record, bit)?;
            (child < node.children.into()).then_some(())?;
            (index, bit) = (node.first_child + child as u32, bit + node.entry_bits());
        }
        Some(())
    }
}
