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

use std::ops::{Add, Range};

use super::{LabelSide, NO_PATH, NodeEntry};
use crate::format::lanes::Lane;
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// The targets in a tile. With the narrowest lanes, one hub's values fill a vector of AVX2.
const TILE: usize = 32;

/// Takes a source's place in its list, and its least sum with each target.
pub(in crate::lookup) type TakeRow<'a> = &'a mut dyn FnMut(usize, &[u64]);

/// Gives `take` the row of each source. There are far fewer than 2³² targets.
///
/// `None`, before any row, if the labels are damaged or their bases are too wide for their lanes.
#[inline(always)]
pub(super) fn product<L: Lane, const SIDES: usize>(
    baked: &Baked,
    lists: [&[Square]; 2],
    take: TakeRow<'_>,
) -> Option<()> {
    let sides = LabelSide::both(baked, SIDES)?;
    if L::BYTES <= 2 {
        product_in::<L, i32>(&sides, lists, take)
    } else {
        product_in::<L, i64>(&sides, lists, take)
    }
}

#[inline(always)]
fn product_in<L: Lane, S: Sum>(
    sides: &[LabelSide<'_>; 2],
    [from, to]: [&[Square]; 2],
    take: TakeRow<'_>,
) -> Option<()> {
    let tree = TargetTree::<L, S>::new(sides, to)?;
    let (mut sums, mut row) = (vec![S::FAR; to.len() + TILE], vec![NO_PATH; to.len()]);
    for (index, &source) in from.iter().enumerate() {
        sums.fill(S::FAR);
        tree.lower(&sides[0], source, &mut sums);
        unsort(&sums, &tree.places, &mut row);
        take(index, &row);
    }
    Some(())
}

/// Puts sums back into the order of the targets. Inlined, the loop would run out of registers.
#[inline(never)]
fn unsort<S: Sum>(sums: &[S], places: &[u32], row: &mut [u64]) {
    for (slot, &place) in row.iter_mut().zip(places) {
        let sum = sums[place as usize];
        *slot = if sum < S::FAR { sum.into() as u64 } else { NO_PATH };
    }
}

/// An integer type that sums are made in. It is signed, since AVX2 compares no unsigned words.
trait Sum: Copy + Ord + Add<Output = Self> + Into<i64> {
    /// No path. Three of these can be added.
    const FAR: Self;
    /// The bits of a base. Two bases and two lanes are then less than [`Sum::FAR`].
    const BASE_BITS: u8 = 8 * size_of::<Self>() as u8 - 5;

    /// The value, or [`Sum::FAR`] if that is less.
    fn capped(value: u64) -> Self;
}

macro_rules! sums {
    ($($sum:ty),*) => {$(
        impl Sum for $sum {
            const FAR: Self = 1 << (Self::BITS - 3);

            #[inline(always)]
            fn capped(value: u64) -> Self {
                value.min(Self::FAR as u64) as Self
            }
        }
    )*};
}

sums!(i32, i64);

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

struct TargetTree<L, S> {
    /// Level by level, and within one parent in the order of their nodes.
    spans: Vec<Span>,
    roots: Range<usize>,
    /// Each target's place in the order of the tree. That of a wall is past all the others.
    places: Vec<u32>,
    /// For each tile, its targets' bases.
    bases: Vec<[S; TILE]>,
    /// For each tile and then each hub, its targets' values beyond their bases.
    values: Vec<[L; TILE]>,
}

impl<L: Lane, S: Sum> TargetTree<L, S> {
    fn new([source_side, side]: &[LabelSide<'_>; 2], targets: &[Square]) -> Option<Self> {
        let (spans, bases, values) = Default::default();
        let places = vec![targets.len() as u32; targets.len()];
        let mut tree = Self { spans, roots: 0..0, places, bases, values };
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
            if node.bits[0].max(source_side.node(span.node)?.bits[0]) > S::BASE_BITS {
                return None;
            }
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
                let (mut bases, first) = ([S::FAR; TILE], self.values.len());
                self.values.resize(first + usize::from(node.hubs), [L::NONE; TILE]);
                for (column, target) in tile.iter().enumerate() {
                    let entry = side.entry::<L>(node, target.record, span.bit)?;
                    bases[column] = S::capped(entry.base);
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
    fn lower(&self, side: &LabelSide<'_>, source: Square, sums: &mut [S]) -> Option<()> {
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
fn lower_tile<L: Lane, S: Sum>(
    mut sums: [S; TILE],
    source: NodeEntry<'_>,
    bases: &[S; TILE],
    values: &[[L; TILE]],
) -> [S; TILE] {
    let mut nearest = [L::NONE; TILE];
    for (values, own) in values.iter().zip(L::all(source.pattern)) {
        for at in 0..TILE {
            nearest[at] = nearest[at].min(values[at].plus(own));
        }
    }
    for at in 0..TILE {
        let beyond = if nearest[at] == L::NONE { S::FAR } else { S::capped(nearest[at].into()) };
        sums[at] = sums[at].min(S::capped(source.base) + bases[at] + beyond);
    }
    sums
}
