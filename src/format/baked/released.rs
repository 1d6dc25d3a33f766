//! The labels of sections of kinds 2 and 3, which are converted in memory. Nothing else knows their layout.
//!
//! | Kind | Description | Arrays |
//! |---|---|---|
//! | 2, with a `width` of 0 | it ends with the bits of a root number, the number of nodes and the bytes of patterns. The form is symmetric and `lane` is 1 | squares, records, nodes, patterns |
//! | 3 | the same, then the form, `lane`, and the fields of kind 4 from "whether it has costs" on | the same, then palette and terrain. Records go side by side, and each node has an item for each side in turn |
//!
//! A *node* is a group of hubs in a tree: `u32` start of its patterns, `u32` first child, `u32` number
//! of children, `u8` hubs, and three `u8`: the bits of a base, a pattern number and a child number. A
//! pattern is `hubs` values at `start + pattern number × hubs × lane`.
//!
//! A record is a run of bit fields, lowest bit first: the number of its root node, and then a base, a
//! pattern number and a child number for each node that the square lies under. A child number below the
//! number of children leads to node `first child + child number`, and any other ends the label. The
//! least sum is taken over the nodes that both squares lie under.

use bytes::Bytes;
use serde::Deserialize;

use super::costs::{Form, WireCosts};
use super::dense::{OpenSquares, Sizes};
use super::labels::LaidOut;
use super::{BakedSection, Ground, Store};
use crate::error::{Error, Result};
use crate::format::container::Section;
use crate::format::wire::{self, WirePiece};
use crate::labels::draft::{Cut, Group, Numbered, bits_at, padded};
use crate::labels::lanes::PATTERN_BYTES;

pub(crate) const WEIGHTED_KIND: u32 = 3;

/// The end of the description in kind 3.
#[derive(Deserialize)]
struct Weighted {
    form: Form,
    lane_bytes: u8,
    costs: Option<WireCosts>,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where its patterns start.
    patterns: usize,
    first_child: u64,
    children: u64,
    hubs: usize,
    /// The widths of an entry's base, pattern number and child.
    bits: [usize; 3],
}

/// The arrays of a section. The records and the patterns have their slack.
struct Tree<'a> {
    sizes: Sizes,
    sides: usize,
    lane_bytes: usize,
    records: &'a [u8],
    nodes: &'a [[u8; 16]],
    patterns: &'a [u8],
}

/// The open squares under one node, and where its entry starts in their records on each side.
struct Under {
    node: u64,
    bits: [usize; 2],
    squares: Vec<u32>,
}

pub(super) fn convert(file: &Bytes, section: &Section) -> Result<BakedSection> {
    let (piece, sizes, Weighted { form, lane_bytes, costs }): (WirePiece, Sizes, _) =
        if section.kind == WEIGHTED_KIND {
            wire::decode(&section.description)?
        } else {
            let (piece, sizes) = wire::decode(&section.description)?;
            (piece, sizes, Weighted { form: Form::Symmetric, lane_bytes: 1, costs: None })
        };
    let mut ground = Ground::read(&piece, sizes.rows, sizes.cols)?;
    let lengths @ [a, b, c, d] = sizes.lengths(form.sides());
    let [runs, records, nodes, patterns] = if section.kind == WEIGHTED_KIND {
        let [e, f] = costs.as_ref().map_or([0; 2], |costs| costs.lengths(ground.grid));
        let [labels @ .., palette, terrain] = wire::locate(&section.bytes, [a, b, c, d, e, f])?;
        ground.read_costs(costs.as_ref(), form, file, [palette, terrain])?;
        labels
    } else {
        wire::locate(&section.bytes, lengths)?
    };
    let most_root_bits = (8 * u64::from(sizes.record_bytes)).min(32);
    if sizes.width != 0 || u64::from(sizes.root_bits) > most_root_bits {
        return Err(Error::damaged("a baked map's records have an impossible size"));
    }
    if !matches!(lane_bytes, 1 | 2 | 4 | 8) {
        return Err(Error::damaged("a baked map's labels have an impossible form"));
    }
    let open = OpenSquares::read(file.slice(runs), sizes)?;
    let tree = Tree {
        sizes,
        sides: form.sides(),
        lane_bytes: lane_bytes.into(),
        records: &file[records.start..records.end + wire::SLACK],
        nodes: file[nodes].as_chunks().0,
        patterns: &file[patterns.start..patterns.end + wire::SLACK],
    };
    let impossible = || Error::damaged("a baked map has an impossible node or entry");
    let cuts = tree.cuts().ok_or_else(impossible)?;
    let squares = ground.grid.whole().squares().filter(|&square| open.number(square).is_some());
    let squares = Vec::from_iter(squares);
    let laid_out = LaidOut::new(ground.grid, squares.iter().copied(), &cuts, form, lane_bytes)
        .ok_or_else(impossible)?;
    let store = Store::Labels(laid_out.in_memory());
    Ok(BakedSection { ground, open_squares: squares.len(), store })
}

impl Tree<'_> {
    /// Each node as a cut of one group. `None` if the tree is damaged.
    fn cuts(&self) -> Option<Vec<Cut>> {
        let (all, root_bits) = (Vec::from_iter(0..self.sizes.open), self.sizes.root_bits.into());
        let roots = self.fields(0, &all, 0, root_bits)?.into_iter().map(Some).collect();
        let mut waiting = Vec::new();
        let mut cuts = vec![cut(Vec::new(), &all, roots, [root_bits; 2], &mut waiting)];
        while let Some(Under { node: number, mut bits, squares }) = waiting.pop() {
            // A tree reaches each node once. Shared ones would let a small file hold very many cuts.
            if cuts.len() > self.sizes.nodes as usize {
                return None;
            }
            let (mut groups, mut next_nodes) = (Vec::new(), Vec::new());
            let first = self.node(number, 0)?;
            for (side, bit) in bits.iter_mut().enumerate().take(self.sides) {
                let node = self.node(number, side)?;
                let is_alike = (node.hubs, node.first_child, node.children)
                    == (first.hubs, first.first_child, first.children);
                // An entry of no bits serves a lone square. Any other would let a small file hold endless labels.
                let is_bounded = node.bits != [0; 3] || squares.len() == 1 && node.children == 0;
                if !is_alike || !is_bounded {
                    return None;
                }
                let [bases, numbers, children] = node.bits.map(|width| {
                    *bit += width;
                    self.fields(side, &squares, *bit - width, width)
                });
                groups.push(self.group(node, bases?, numbers?)?);
                let next = |child| (child < node.children).then(|| node.first_child + child);
                next_nodes = children?.into_iter().map(next).collect();
            }
            cuts.push(cut(groups, &squares, next_nodes, bits, &mut waiting));
        }
        Some(cuts)
    }

    /// A child comes after its parent, so every walk down the nodes ends.
    fn node(&self, number: u64, side: usize) -> Option<Node> {
        let bytes = self.nodes.get(usize::try_from(number * self.sides as u64).ok()? + side)?;
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        let [.., hubs, base, pattern, child] = bytes.map(usize::from);
        let (first_child, children) = (word(1).into(), word(2).into());
        let is_sound = (1..=PATTERN_BYTES / self.lane_bytes).contains(&hubs)
            && base <= 57
            && pattern < 30
            && pattern + child <= 57
            && (children == 0 || first_child > number);
        let (patterns, bits) = (word(0) as usize, [base, pattern, child]);
        is_sound.then_some(Node { patterns, first_child, children, hubs, bits })
    }

    /// One bit field of each of these squares' records.
    fn fields(&self, side: usize, squares: &[u32], first: usize, width: usize) -> Option<Vec<u64>> {
        let record_bytes = self.sizes.record_bytes as usize;
        let field = |&square: &u32| {
            let start = (side * self.sizes.open as usize + square as usize) * record_bytes;
            bits_at(self.records.get(start..)?, first, width)
        };
        if (first + width).div_ceil(8) > record_bytes {
            return None;
        }
        squares.iter().map(field).collect()
    }

    fn group(&self, node: Node, bases: Vec<u64>, numbers: Vec<u64>) -> Option<Group> {
        let length = node.hubs * self.lane_bytes;
        let patterns = self.patterns.get(node.patterns..)?;
        let stored = patterns.len().saturating_sub(wire::SLACK) / length;
        if numbers.iter().any(|&number| number >= stored as u64) {
            return None;
        }
        let each =
            numbers.into_iter().map(|number| padded(&patterns[number as usize * length..], length));
        Some(Group::new(node.hubs, self.lane_bytes, bases.into_iter(), Numbered::new(each)))
    }
}

/// The cut whose squares go on to these nodes. Its parts join `waiting`, with the first one on top.
fn cut(
    groups: Vec<Group>,
    squares: &[u32],
    next_nodes: Vec<Option<u64>>,
    bits: [usize; 2],
    waiting: &mut Vec<Under>,
) -> Cut {
    let mut nodes = Vec::from_iter(next_nodes.iter().flatten().copied());
    // Neighbours mostly go to the same node, so this leaves little to sort.
    nodes.dedup();
    nodes.sort_unstable();
    nodes.dedup();
    let mut parts =
        Vec::from_iter(nodes.iter().map(|&node| Under { node, bits, squares: Vec::new() }));
    let mut part_of = vec![nodes.len() as u32; squares.len()];
    for ((next, &square), part_of) in next_nodes.iter().zip(squares).zip(&mut part_of) {
        if let Some(part) = next.and_then(|next| nodes.binary_search(&next).ok()) {
            parts[part].squares.push(square);
            *part_of = part as u32;
        }
    }
    waiting.extend(parts.into_iter().rev());
    Cut::new(groups, part_of, nodes.len())
}
