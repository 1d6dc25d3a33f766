//! Reading hub labels: hierarchical cut labelling (Farhan and others), with shared patterns.
//!
//! A shortest path crosses the hubs of the first node that it touches, and stays in that node's
//! region. So a distance is the least sum of two labels over the nodes that both squares lie under.
//! [`pairs`] finds that sum for one pair or a batch, [`sweep`] for one square and a list, and
//! [`product`] for two lists. [`kernels`] picks the form of each that suits the file and the processor.

pub(super) mod kernels;
pub(super) mod pairs;
mod product;
mod sweep;

use super::baked::Baked;
use crate::format::baked::{Node, bits_at};
use crate::format::lanes::{Lane, Pattern};
use crate::model::square::Square;

/// A sum of this or more stands for no path. A baked total is far less, and three of these still fit
/// a signed word.
pub(super) const NO_PATH: u64 = 1 << 61;

/// An end of a path. Where the way back costs something else, each reads its own side of the labels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Source,
    Target,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Source { Self::Target } else { Self::Source }
    }
}

/// The labels as one [`End`] reads them. A read gives `None` only if the table is damaged.
#[derive(Clone, Copy)]
pub(super) struct LabelSide<'a> {
    baked: &'a Baked,
    /// Its records, with all that follows them.
    records: &'a [u8],
    record_bytes: usize,
    /// The nodes from its first on. Each node has an item for each side.
    nodes: &'a [[u8; 16]],
    sides: usize,
    patterns: &'a [u8],
}

/// What a record holds for one node.
#[derive(Clone, Copy)]
pub(super) struct NodeEntry<'a> {
    pub base: u64,
    pub pattern: &'a Pattern,
    /// The child that the square is under next, unless the node has fewer children.
    pub child: u64,
}

impl<'a> LabelSide<'a> {
    /// `sides` is the file's. It is an argument so that it can be a constant.
    #[inline(always)]
    pub fn new(baked: &'a Baked, end: End, sides: usize) -> Option<Self> {
        let (file, layout) = baked.parts();
        let (side, record_bytes) = (end as usize * (sides - 1), layout.sizes.record_bytes as usize);
        let first_record = side * layout.sizes.open as usize * record_bytes;
        Some(Self {
            baked,
            records: file.get(layout.records.start + first_record..layout.records.end)?,
            record_bytes,
            nodes: file.get(layout.nodes.clone())?.as_chunks().0.get(side..)?,
            sides,
            patterns: file.get(layout.patterns.clone())?,
        })
    }

    /// The side for each [`End`].
    #[inline(always)]
    pub fn both(baked: &'a Baked, sides: usize) -> Option<[Self; 2]> {
        Some([Self::new(baked, End::Source, sides)?, Self::new(baked, End::Target, sides)?])
    }

    /// The record of the open square with this number, and all that follows it.
    #[inline(always)]
    pub fn record(&self, number: usize) -> Option<&'a [u8]> {
        self.records.get(number * self.record_bytes..)
    }

    /// The record of a square that is on the board, or `None` for a wall.
    #[inline(always)]
    pub fn record_of(&self, square: Square) -> Option<&'a [u8]> {
        self.record(self.baked.number(square)?)
    }

    /// The first node of a record. Its entry starts at [`LabelSide::first_bit`].
    #[inline(always)]
    pub fn root(&self, record: &[u8]) -> Option<u32> {
        Some((bits_at(record, 0)? & !(u64::MAX << self.first_bit())) as u32)
    }

    #[inline(always)]
    pub fn first_bit(&self) -> usize {
        self.baked.root_bits()
    }

    #[inline(always)]
    pub fn node(&self, index: u32) -> Option<Node> {
        Some(Node::read(self.nodes.get(index as usize * self.sides)?))
    }

    #[inline(always)]
    pub fn pattern<L: Lane>(&self, node: Node, number: u64) -> Option<&'a Pattern> {
        node.pattern(self.patterns, number * L::BYTES as u64)
    }

    /// The entry for a node, which starts at this bit of a record.
    #[inline(always)]
    pub fn entry<L: Lane>(&self, node: Node, record: &[u8], bit: usize) -> Option<NodeEntry<'a>> {
        let [base, pattern, child] = node.entry(record, bit)?;
        Some(NodeEntry { base, pattern: self.pattern::<L>(node, pattern)?, child })
    }
}

impl NodeEntry<'_> {
    /// The least total by way of the node's hubs, between this entry's square and another's.
    #[inline(always)]
    pub fn least_sum<L: Lane>(self, other: Self, node: Node) -> u64 {
        let nearest = L::least_sum(self.pattern, other.pattern, node.hubs.into());
        self.base + other.base + nearest.map_or(NO_PATH, |sum| sum.min(NO_PATH))
    }

    /// The index of the node that its square is under next.
    #[inline(always)]
    pub fn next(self, node: Node) -> Option<u32> {
        (self.child < node.children.into()).then(|| node.first_child + self.child as u32)
    }
}
