//! From trees to the arrays of a file.

use rustc_hash::FxHashMap;

use super::hubs::width;
use super::tree::Tree;
use crate::format::baked::{Node, RUN, Sizes, put_bits};
use crate::format::weighted::Weighting;
use crate::model::map::Map;

/// The nodes in their places, and each distinct run of patterns once: regions of one shape share it.
#[derive(Default)]
pub(super) struct Assembly<'a> {
    is_weighted: bool,
    sides: usize,
    /// Each node as its sides in turn.
    nodes: Vec<Node>,
    patterns: FxHashMap<&'a [u8], u32>,
    pattern_bytes: u32,
    longest_record: usize,
}

impl<'a> Assembly<'a> {
    /// `None` if something outgrows its field in the format.
    pub fn new(trees: &'a [Tree], weighting: Option<Weighting>) -> Option<Self> {
        let sides = weighting.unwrap_or_default().sides();
        let mut plan = Self { is_weighted: weighting.is_some(), sides, ..Self::default() };
        plan.place(trees, [root_bits(trees).into(); 2])?;
        Some(plan)
    }

    /// Makes room for nodes after all that are placed so far, and gives the first one's number.
    fn reserve(&mut self, count: usize) -> usize {
        let first = self.nodes.len() / self.sides;
        self.nodes.resize((first + count) * self.sides, Node::default());
        first
    }

    /// Gives siblings places side by side. `bits_before` has the length of each side's record.
    fn place(&mut self, trees: &'a [Tree], bits_before: [usize; 2]) -> Option<()> {
        for (mut at, tree) in (self.reserve(trees.len())..).zip(trees) {
            let mut bits = bits_before;
            for (index, sides) in tree.groups.chunks(self.sides).enumerate() {
                let is_last = (index + 1) * self.sides == tree.groups.len();
                let next = self.reserve(usize::from(!is_last));
                let children = if is_last { tree.parts.len() as u32 } else { 1 };
                let first_child = if children == 0 { 0 } else { next as u32 };
                for (side, group) in sides.iter().enumerate() {
                    group.node.has_valid_widths(self.is_weighted).then_some(())?;
                    bits[side] += group.node.entry_bits();
                    let patterns = self.share(&group.patterns)?;
                    self.nodes[at * self.sides + side] =
                        Node { patterns, first_child, children, ..group.node };
                }
                at = next;
            }
            self.longest_record = self.longest_record.max(bits[0]).max(bits[1]);
            self.place(&tree.parts, bits)?;
        }
        Some(())
    }

    /// Where a run of patterns starts.
    fn share(&mut self, run: &'a [u8]) -> Option<u32> {
        let start = *self.patterns.entry(run).or_insert(self.pattern_bytes);
        if start == self.pattern_bytes {
            self.pattern_bytes = start.checked_add(run.len().try_into().ok()?)?;
        }
        Some(start)
    }

    pub fn sizes(&self, trees: &[Tree], board: Sizes) -> Sizes {
        Sizes {
            record_bytes: self.longest_record.div_ceil(8) as u32,
            root_bits: root_bits(trees),
            nodes: (self.nodes.len() / self.sides) as u32,
            pattern_bytes: self.pattern_bytes,
            ..board
        }
    }

    /// Fills the arrays of a file. `root_of` gives each open square's tree.
    pub fn write(
        &self,
        map: &Map,
        sizes: Sizes,
        trees: &[Tree],
        root_of: &[u32],
        [squares, records, nodes, patterns]: [&mut [u8]; 4],
    ) {
        write_squares(map, sizes, squares);
        let nodes = nodes.as_chunks_mut().0.iter_mut();
        nodes.zip(&self.nodes).for_each(|(to, node)| *to = node.bytes());
        for (run, &start) in &self.patterns {
            patterns[start as usize..][..run.len()].copy_from_slice(run);
        }
        let record_bytes = sizes.record_bytes as usize;
        for side in 0..self.sides {
            let bytes = &mut records[side * root_of.len() * record_bytes..];
            let mut records = Records { bytes, stride: record_bytes * 8, side, sides: self.sides };
            let mut members = vec![Vec::new(); trees.len()];
            for (square, &root) in (0..).zip(root_of) {
                put_bits(records.bytes, square as usize * records.stride, root.into());
                members[root as usize].push(square);
            }
            records.write(trees, members, sizes.root_bits.into());
        }
    }
}

fn root_bits(trees: &[Tree]) -> u8 {
    width(trees.len().saturating_sub(1) as u64)
}

/// One side of every square's label.
struct Records<'a> {
    bytes: &'a mut [u8],
    /// In bits.
    stride: usize,
    side: usize,
    sides: usize,
}

impl Records<'_> {
    /// Appends each tree's entries to the records of its members.
    fn write(&mut self, trees: &[Tree], members: Vec<Vec<u32>>, bits_before: usize) {
        for (tree, members) in trees.iter().zip(members) {
            let mut parts = vec![Vec::new(); tree.parts.len()];
            let groups = tree.groups[self.side..].iter().step_by(self.sides);
            let bits: usize = groups.clone().map(|group| group.node.entry_bits()).sum();
            for (index, &square) in members.iter().enumerate() {
                let (mut at, mut child) = (square as usize * self.stride + bits_before, 0);
                for group in groups.clone() {
                    let width = group.node.entry_bits();
                    let entry = group.node.entry(&group.entries, index * width);
                    let entry = entry.expect("entries have slack");
                    group.node.put_entry(self.bytes, at, entry);
                    (at, child) = (at + width, entry[2]);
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
