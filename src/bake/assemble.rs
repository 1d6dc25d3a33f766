//! From trees to the arrays of a file.

use rustc_hash::FxHashMap;

use super::hubs::{put_bits, width};
use super::tree::Tree;
use crate::format::baked::{self, MAX_ENTRY_BITS, Node, RUN, Sizes, bits_at};
use crate::model::map::Map;
use crate::model::piece::Piece;

/// The nodes in their places, and each distinct run of patterns once: regions of one shape share it.
#[derive(Default)]
pub(super) struct Assembly<'a> {
    nodes: Vec<Node>,
    patterns: FxHashMap<&'a [u8], u32>,
    pattern_bytes: u32,
    longest_record: usize,
}

impl<'a> Assembly<'a> {
    /// `None` if something outgrows its field in the format.
    pub fn new(trees: &'a [Tree]) -> Option<Self> {
        let mut plan = Self::default();
        plan.place(trees, root_bits(trees).into())?;
        Some(plan)
    }

    /// Gives siblings places side by side, after all that are placed so far.
    fn place(&mut self, trees: &'a [Tree], bits_before: usize) -> Option<()> {
        let first = self.nodes.len();
        self.nodes.resize(first + trees.len(), Node::default());
        for (mut at, tree) in (first..).zip(trees) {
            let mut bits = bits_before;
            for (index, group) in tree.groups.iter().enumerate() {
                (group.node.entry_bits() <= MAX_ENTRY_BITS as usize).then_some(())?;
                bits += group.node.entry_bits();
                let patterns = *self.patterns.entry(&group.patterns).or_insert(self.pattern_bytes);
                if patterns == self.pattern_bytes {
                    self.pattern_bytes =
                        patterns.checked_add(group.patterns.len().try_into().ok()?)?;
                }
                let (is_last, next) = (index + 1 == tree.groups.len(), self.nodes.len());
                let children = if is_last { tree.parts.len() as u32 } else { 1 };
                let first_child = if children == 0 { 0 } else { next as u32 };
                self.nodes[at] = Node { patterns, first_child, children, ..group.node };
                if !is_last {
                    at = next;
                    self.nodes.push(Node::default());
                }
            }
            self.longest_record = self.longest_record.max(bits);
            self.place(&tree.parts, bits)?;
        }
        Some(())
    }

    pub fn sizes(&self, trees: &[Tree], board: Sizes) -> Sizes {
        Sizes {
            record_bytes: self.longest_record.div_ceil(8) as u32,
            root_bits: root_bits(trees),
            nodes: self.nodes.len() as u32,
            pattern_bytes: self.pattern_bytes,
            ..board
        }
    }

    /// `root_of` gives each open square's tree.
    pub fn file(
        &self,
        piece: &Piece,
        map: &Map,
        sizes: Sizes,
        trees: &[Tree],
        root_of: &[u32],
    ) -> Vec<u8> {
        baked::file(piece, sizes, |[squares, records, nodes, patterns]| {
            write_squares(map, sizes, squares);
            nodes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(&self.nodes)
                .for_each(|(to, node)| *to = node.bytes());
            for (run, &start) in &self.patterns {
                patterns[start as usize..][..run.len()].copy_from_slice(run);
            }
            let mut records = Records { bytes: records, stride: sizes.record_bytes as usize * 8 };
            let mut members = vec![Vec::new(); trees.len()];
            for (square, &root) in (0..).zip(root_of) {
                put_bits(records.bytes, square as usize * records.stride, root.into());
                members[root as usize].push(square);
            }
            records.write(trees, members, sizes.root_bits.into());
        })
    }
}

fn root_bits(trees: &[Tree]) -> u8 {
    width(trees.len().saturating_sub(1) as u32)
}

struct Records<'a> {
    bytes: &'a mut [u8],
    /// In bits.
    stride: usize,
}

impl Records<'_> {
    /// Appends each tree's entries to the records of its members.
    fn write(&mut self, trees: &[Tree], members: Vec<Vec<u32>>, bits_before: usize) {
        for (tree, members) in trees.iter().zip(members) {
            let mut parts = vec![Vec::new(); tree.parts.len()];
            let bits: usize = tree.groups.iter().map(|group| group.node.entry_bits()).sum();
            for (index, &square) in members.iter().enumerate() {
                let (mut at, mut child) = (square as usize * self.stride + bits_before, 0);
                for group in &tree.groups {
                    let width = group.node.entry_bits();
                    let entry = bits_at(&group.entries, index * width).expect("entries have slack");
                    put_bits(self.bytes, at, entry & !(u64::MAX << width));
                    (at, child) = (at + width, group.node.fields(entry)[2]);
                }
                if let Some(part) = parts.get_mut(child as usize) {
                    part.push(square);
                }
            }
            drop(members);
            self.write(&tree.parts, parts, bits_before + bits);
        }
    }
}

/// For each run of squares, which are open, and how many open ones come before.
pub(super) fn write_squares(map: &Map, Sizes { rows, cols, .. }: Sizes, bytes: &mut [u8]) {
    let mut squares = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let mut before = 0;
    for run in bytes.as_chunks_mut().0 {
        let bits = (0..RUN).zip(squares.by_ref());
        let open = bits.fold(0, |open, (bit, at)| open | u64::from(!map.is_blocked(at)) << bit);
        *run = (open | before << RUN).to_le_bytes();
        before += u64::from(open.count_ones());
    }
}
