//! The nodes whose hubs lie on a shortest path, and the total from a square by way of them.

use super::ways::End;
use crate::format::baked::{Node, bits_at};
use crate::format::lanes::{Lane, Pattern};
use crate::lookup::baked::Baked;

/// The arrays of a baked map's labels.
#[derive(Clone, Copy)]
pub(super) struct LabelArrays<'a> {
    baked: &'a Baked,
    /// The side that is read for each [`End`], with all that follows it.
    records: [&'a [u8]; 2],
    record_bytes: usize,
    nodes: &'a [[u8; 16]],
    patterns: &'a [u8],
    sides: usize,
}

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
        let (file, layout) = baked.parts();
        let sides = layout.weighting.unwrap_or_default().sides();
        let (records, record_bytes) =
            (&file[layout.records.clone()], layout.sizes.record_bytes as usize);
        let last_side = records.get((sides - 1) * layout.sizes.open as usize * record_bytes..)?;
        Some(Self {
            baked,
            records: [records, last_side],
            record_bytes,
            nodes: file[layout.nodes.clone()].as_chunks().0,
            patterns: &file[layout.patterns.clone()],
            sides,
        })
    }

    #[inline(always)]
    fn record(&self, end: End, number: usize) -> Option<&'a [u8]> {
        self.records[end as usize].get(number * self.record_bytes..)
    }

    #[inline(always)]
    fn node(&self, end: End, index: u32) -> Option<Node> {
        let side = end as usize * (self.sides - 1);
        Some(Node::read(self.nodes.get(index as usize * self.sides + side)?))
    }

    fn root(&self, record: &[u8]) -> Option<u32> {
        Some((bits_at(record, 0)? & !(u64::MAX << self.baked.root_bits())) as u32)
    }

    /// The least total between the squares with these numbers, of which `near` is the given end.
    /// `crossings` becomes the nodes that give it.
    pub fn find_crossings<L: Lane>(
        &self,
        end: End,
        [near, far]: [usize; 2],
        crossings: &mut Vec<Crossing>,
    ) -> Option<u64> {
        let far_end = end.other();
        let (near, far) = (self.record(end, near)?, self.record(far_end, far)?);
        let mut index = self.root(near).filter(|&root| Some(root) == self.root(far))?;
        let (mut bit, mut far_bit) = (self.baked.root_bits(), self.baked.root_bits());
        let mut best = None;
        loop {
            let (node, far_node) = (self.node(end, index)?, self.node(far_end, index)?);
            let [base, pattern_number, child] = node.entry(near, bit)?;
            let [far_base, far_number, far_child] = far_node.entry(far, far_bit)?;
            let pattern = node.pattern(self.patterns, pattern_number * L::BYTES as u64)?;
            let far_pattern = *far_node.pattern(self.patterns, far_number * L::BYTES as u64)?;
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
        let Some(record) = self.record(end, number) else { return false };
        let Some([base, pattern_number, _]) = node.entry(record, bit) else { return false };
        if pattern_number != crossing.pattern_number {
            let pattern = node.pattern(self.patterns, pattern_number * L::BYTES as u64);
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
        let (mut index, mut bit) = (self.root(record)?, self.baked.root_bits());
        while index != wanted {
            let node = self.node(end, index)?;
            let [.., child] = node.entry(record, bit)?;
            (child < node.children.into()).then_some(())?;
            (index, bit) = (node.first_child + child as u32, bit + node.entry_bits());
        }
        Some(())
    }
}
