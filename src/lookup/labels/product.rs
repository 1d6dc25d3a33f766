//! The least sums from many sources to many targets, as a blocked min-plus product.
//!
//! The targets are sorted into the order of the tree, so that those under a node lie side by side:
//! its *span*. A span's entries are decoded once, and stored transposed in *tiles*: for each hub, one
//! vector of the targets' values. A source then walks down its own nodes, and at each adds one of its
//! values to a whole vector at a time.
//!
//! ```text
//! targets in order   t t t t t t t t t t t t
//! root               [=====================]    a source under the first child and then the
//! children           [===========] [-------]    second meets only the spans drawn with =
//! grandchildren      [---] [=====] [-] [---]
//! ```

use std::ops::Range;

use super::{LabelSide, NO_PATH, NodeEntry};
use crate::format::lanes::Lane;
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// The targets in a tile. With the narrowest lanes, one hub's values fill a vector of AVX2.
const TILE: usize = 32;

/// Takes a source's place in its list, its sums in some order, and where each target's is in those.
pub(in crate::lookup) type TakeRow<'a> = &'a mut dyn FnMut(usize, &[u64], &[u32]);

/// Gives `take` the row of each source. There are far fewer than 2³² targets.
#[inline(always)]
pub(super) fn product<L: Lane, const SIDES: usize>(
    baked: &Baked,
    [from, to]: [&[Square]; 2],
    take: TakeRow<'_>,
) {
    let sides = LabelSide::both(baked, SIDES);
    let tree = sides.and_then(|[_, target]| TargetTree::<L>::new(&target, to));
    // A damaged table leaves every target with no path.
    let tree = tree.unwrap_or_else(|| TargetTree::unplaced(to.len()));
    let mut sums = vec![NO_PATH; to.len() + TILE];
    for (row, &square) in from.iter().enumerate() {
        sums.fill(NO_PATH);
        if let Some([source, _]) = &sides {
            tree.lower(source, square, &mut sums);
        }
        take(row, &sums, &tree.places);
    }
}

/// The targets under one node.
struct Span {
    node: u32,
    /// Where the node's entry starts in their records.
    bit: usize,
    targets: Range<usize>,
    /// The spans of the node's children.
    children: Range<usize>,
    /// Where its tiles start, in [`TargetTree::bases`] and in [`TargetTree::values`].
    first_bases: usize,
    first_values: usize,
}

/// A target while it is sorted.
struct Sorted<'a> {
    /// The node that it is under next.
    next: Option<u32>,
    slot: u32,
    record: &'a [u8],
}

struct TargetTree<L> {
    /// Level by level, and within one parent in the order of their nodes.
    spans: Vec<Span>,
    roots: Range<usize>,
    /// Each target's place in the order of the tree. That of a wall is past all the others.
    places: Vec<u32>,
    /// For each tile, its targets' bases.
    bases: Vec<[u64; TILE]>,
    /// For each tile and then each hub, its targets' values beyond their bases.
    values: Vec<[L; TILE]>,
}

impl<L: Lane> TargetTree<L> {
    fn unplaced(targets: usize) -> Self {
        let (spans, bases, values) = Default::default();
        Self { spans, roots: 0..0, places: vec![targets as u32; targets], bases, values }
    }

    fn new(side: &LabelSide<'_>, targets: &[Square]) -> Option<Self> {
        let mut tree = Self::unplaced(targets.len());
        let mut order: Vec<_> = (0..)
            .zip(targets)
            .filter_map(|(slot, &square)| {
                let record = side.record_of(square)?;
                Some(Sorted { next: side.root(record), slot, record })
            })
            .collect();
        tree.roots = tree.split(&mut order, 0, side.first_bit());
        let mut at = 0;
        while let Some(span) = tree.spans.get(at) {
            let (node, bit, first) = (side.node(span.node)?, span.bit, span.targets.start);
            let under = &mut order[span.targets.clone()];
            for target in &mut *under {
                target.next = side.entry::<L>(node, target.record, bit)?.next(node);
            }
            tree.spans[at].children = tree.split(under, first, bit + node.entry_bits());
            at += 1;
        }
        for (place, target) in (0..).zip(&order) {
            tree.places[target.slot as usize] = place;
        }
        tree.transpose(side, &order)?;
        Some(tree)
    }

    /// Sorts targets, the first of which has this place, by their next node, and adds a span for each.
    fn split(&mut self, targets: &mut [Sorted<'_>], mut place: usize, bit: usize) -> Range<usize> {
        let first_span = self.spans.len();
        targets.sort_unstable_by_key(|target| target.next);
        for alike in targets.chunk_by(|a, b| a.next == b.next) {
            let targets = place..place + alike.len();
            place = targets.end;
            if let Some(node) = alike[0].next {
                let (children, first_bases, first_values) = Default::default();
                self.spans.push(Span { node, bit, targets, children, first_bases, first_values });
            }
        }
        first_span..self.spans.len()
    }

    /// Makes each span's tiles. What is left of its last one has no path.
    fn transpose(&mut self, side: &LabelSide<'_>, order: &[Sorted<'_>]) -> Option<()> {
        for span in &mut self.spans {
            let node = side.node(span.node)?;
            (span.first_bases, span.first_values) = (self.bases.len(), self.values.len());
            for tile in order[span.targets.clone()].chunks(TILE) {
                let (mut bases, first) = ([NO_PATH; TILE], self.values.len());
                self.values.resize(first + usize::from(node.hubs), [L::NONE; TILE]);
                for (column, target) in tile.iter().enumerate() {
                    let entry = side.entry::<L>(node, target.record, span.bit)?;
                    bases[column] = entry.base;
                    for (values, value) in
                        self.values[first..].iter_mut().zip(L::all(entry.pattern))
                    {
                        values[column] = value;
                    }
                }
                self.bases.push(bases);
            }
        }
        Some(())
    }

    /// Lowers `sums`, which are in the order of the tree, to those from a source. It ends with `None`
    /// at the first of the source's nodes that no target is under.
    #[inline(always)]
    fn lower(&self, side: &LabelSide<'_>, source: Square, sums: &mut [u64]) -> Option<()> {
        let record = side.record_of(source)?;
        let (mut index, mut bit) = (side.root(record)?, side.first_bit());
        let mut spans = &self.spans[self.roots.clone()];
        loop {
            let span = &spans[spans.binary_search_by_key(&index, |span| span.node).ok()?];
            let node = side.node(index)?;
            let entry = side.entry::<L>(node, record, bit)?;
            let tiles = span.targets.len().div_ceil(TILE);
            let sums = &mut sums[span.targets.start..].as_chunks_mut::<TILE>().0[..tiles];
            let values = self.values[span.first_values..].chunks_exact(node.hubs.into());
            for ((sums, bases), values) in
                sums.iter_mut().zip(&self.bases[span.first_bases..]).zip(values)
            {
                *sums = lower_tile(*sums, entry, bases, values);
            }
            (index, bit) = (entry.next(node)?, bit + node.entry_bits());
            spans = &self.spans[span.children.clone()];
        }
    }
}

/// A tile's sums, lowered to those from a source by way of one node's hubs.
#[inline(always)]
fn lower_tile<L: Lane>(
    mut sums: [u64; TILE],
    source: NodeEntry<'_>,
    bases: &[u64; TILE],
    values: &[[L; TILE]],
) -> [u64; TILE] {
    let mut nearest = [L::NONE; TILE];
    for (values, own) in values.iter().zip(L::all(source.pattern)) {
        for at in 0..TILE {
            nearest[at] = nearest[at].min(values[at].plus(own));
        }
    }
    for at in 0..TILE {
        let lane = nearest[at].into();
        let beyond = if lane == L::NONE.into() { NO_PATH } else { lane.min(NO_PATH) };
        // AVX2 compares only signed words.
        sums[at] = (sums[at] as i64).min((source.base + bases[at] + beyond) as i64) as u64;
    }
    sums
}
