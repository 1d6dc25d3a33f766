//! The least sums from many sources to many targets, as a blocked min-plus product.
//!
//! The targets are sorted by their records' children, so that those under a cut lie side by side: its
//! *span*. A span's entries are decoded once, and stored transposed in *blocks*: for each hub, one vector
//! of the targets' values. A source then goes through the spans that it lies under, and adds one of its
//! values to a whole vector at a time. It skips a block whose bases already rule it out.
//!
//! ```text
//! targets in order   t t t t t t t t t t t t
//! root               [=====================]    a source under the first child and then the
//! children           [===========] [-------]    second meets only the spans drawn with =
//! grandchildren      [---] [=====] [-] [---]
//! ```

use std::ops::{Add, Range};

use fearless_simd::Simd;

use super::cpu::vectorised;
use super::lanes::{Lane, PATTERN_BYTES, Pattern};
use super::record::{CHILDREN, PatternId, Record};
use super::{Labels, NO_PATH, Total};

/// The targets in a block. With the narrowest lanes, one hub's values fill a vector of AVX2.
const WIDTH: usize = 32;

/// A span of up to this many targets is not worth decoding: a source that reaches it asks about each.
const FEW_TARGETS: usize = 4;

/// Takes a source's place in its list, and its least sum with each target.
pub(crate) type TakeRow<'a> = &'a mut dyn FnMut(usize, &[Total]);

/// The record of each vertex of a list, or `None` for a place in the list that has no vertex.
pub(crate) type Records<'a> = &'a [Option<Record<'a>>];

impl Labels {
    /// Gives `take` the row of each source. There are far fewer than 2³² targets.
    ///
    /// `None` if the labels are damaged, or their totals are too wide for their lanes.
    pub fn product(
        &self,
        sources: Records<'_>,
        targets: Records<'_>,
        take: TakeRow<'_>,
    ) -> Option<()> {
        match (self.layout.widths.lane_bytes, self.layout.widths.total_bits) {
            (1, ..=i32::TOTAL_BITS) => Product::<u8, i32>::new(self, targets)?.rows(sources, take),
            (2, ..=i32::TOTAL_BITS) => Product::<u16, i32>::new(self, targets)?.rows(sources, take),
            (4, ..=i32::TOTAL_BITS) => Product::<u32, i32>::new(self, targets)?.rows(sources, take),
            (4, ..=i64::TOTAL_BITS) => Product::<u32, i64>::new(self, targets)?.rows(sources, take),
            (8, ..=i64::TOTAL_BITS) => Product::<u64, i64>::new(self, targets)?.rows(sources, take),
            _ => None,
        }
    }
}

/// An integer type that sums are made in. It is signed, since AVX2 compares no unsigned words.
trait Sum: Copy + Ord + Add<Output = Self> + Into<i64> {
    /// No path. Three of these can be added.
    const FAR: Self;
    /// Two totals of this many bits are less than [`Sum::FAR`].
    const TOTAL_BITS: u8 = 8 * size_of::<Self>() as u8 - 4;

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

/// Targets, and the run of groups that all of them lie under. That is empty if they are few.
#[derive(Default)]
struct Span {
    targets: Range<usize>,
    groups: Range<usize>,
    /// The span that each child of its last group leads to, or 0 for none.
    children: [usize; CHILDREN],
    /// Where its blocks start: one for each group, for each [`WIDTH`] of its targets.
    first_block: usize,
}

/// The entries of up to [`WIDTH`] targets for one group.
struct Block<S> {
    bases: [S; WIDTH],
    least_base: S,
    /// Its place in [`Product::values`].
    hubs: Range<usize>,
}

struct Product<'a, L, S> {
    labels: &'a Labels,
    /// The targets in order, each with its place in the caller's list.
    targets: Vec<(Record<'a>, u32)>,
    /// The reverse: where each of the caller's list stands. One with no vertex is past all others.
    places: Vec<u32>,
    spans: Vec<Span>,
    blocks: Vec<Block<S>>,
    /// For each hub of each block, the targets' values beyond their bases.
    values: Vec<[L; WIDTH]>,
}

impl<'a, L: Lane, S: Sum> Product<'a, L, S> {
    fn new(labels: &'a Labels, list: Records<'a>) -> Option<Self> {
        let targets =
            Vec::from_iter(list.iter().zip(0..).filter_map(|(&own, at)| Some((own?, at))));
        let places = vec![list.len() as u32; list.len()];
        let spans = vec![Span { targets: 0..targets.len(), ..Span::default() }];
        let mut product =
            Self { labels, targets, places, spans, blocks: Vec::new(), values: Vec::new() };
        let mut next = 0;
        while next < product.spans.len() {
            product.split(next);
            next += 1;
        }
        for (place, &(_, listed)) in (0..).zip(&product.targets) {
            product.places[listed as usize] = place;
        }
        for span in 0..product.spans.len() {
            product.transpose(span)?;
        }
        Some(product)
    }

    /// Extends a span to the group in which its targets part or one ends, and adds a span for each child.
    fn split(&mut self, span: usize) {
        let Span { targets: range, groups, .. } = &mut self.spans[span];
        let (mut start, targets) = (range.start, &mut self.targets[range.clone()]);
        if targets.len() <= FEW_TARGETS {
            return;
        }
        let all_go_on = |group: usize| {
            let child = targets[0].0.child(group);
            targets.iter().all(|(own, _)| own.child(group) == child && group + 1 < own.groups())
        };
        let last = (groups.start..).find(|&group| !all_go_on(group)).expect("records end");
        groups.end = last + 1;
        let child = |&(record, _): &(Record<'_>, u32)| {
            record.child(last).filter(|_| last + 1 < record.groups())
        };
        targets.sort_unstable_by_key(child);
        for alike in targets.chunk_by(|a, b| child(a) == child(b)) {
            let targets = start..start + alike.len();
            start = targets.end;
            if let Some(child) = child(&alike[0]) {
                self.spans[span].children[child] = self.spans.len();
                self.spans.push(Span { targets, groups: last + 1..last + 1, ..Span::default() });
            }
        }
    }

    /// Makes a span's blocks. What is left of the last ones has no path.
    fn transpose(&mut self, span: usize) -> Option<()> {
        let Self { labels, targets, spans, blocks, values, .. } = self;
        spans[span].first_block = blocks.len();
        for targets in targets[spans[span].targets.clone()].chunks(WIDTH) {
            for group in spans[span].groups.clone() {
                let (mut bases, first) = ([S::FAR; WIDTH], values.len());
                values.resize(first + PATTERN_BYTES / L::BYTES, [L::NONE; WIDTH]);
                for (column, &(record, _)) in targets.iter().enumerate() {
                    let pattern;
                    (bases[column], pattern) = decode(labels, record, group)?;
                    for (hub, value) in values[first..].iter_mut().zip(L::all(pattern)) {
                        hub[column] = value;
                    }
                }
                let hubs = values[first..].iter().rposition(|hub| *hub != [L::NONE; WIDTH]);
                values.truncate(first + hubs.map_or(0, |last| last + 1));
                let least_base = bases.into_iter().fold(S::FAR, S::min);
                blocks.push(Block { bases, least_base, hubs: first..values.len() });
            }
        }
        Some(())
    }

    fn rows(&self, sources: Records<'a>, take: TakeRow<'_>) -> Option<()> {
        let mut sums = vec![S::FAR; self.places.len() + WIDTH];
        let mut row = vec![0; self.places.len()];
        let (mut entries, mut met) = (Vec::new(), Vec::new());
        for (index, &source) in sources.iter().enumerate() {
            sums.fill(S::FAR);
            if let Some(source) = source {
                let (entries, met, sums) = (&mut entries, &mut met, &mut sums[..]);
                self.descend(source, entries, met)?;
                vectorised!(self.labels.cpu, simd => self.lower(simd, source, entries, met, sums));
            }
            unsort(&sums, &self.places, &mut row);
            take(index, &row);
        }
        Some(())
    }

    /// Decodes a source's entries for as long as a target shares them, and lists the spans that it meets.
    fn descend(
        &self,
        source: Record<'a>,
        entries: &mut Vec<(S, &'a Pattern)>,
        met: &mut Vec<usize>,
    ) -> Option<()> {
        entries.clear();
        met.clear();
        let mut index = 0;
        loop {
            met.push(index);
            let span = &self.spans[index];
            index = 0;
            for group in span.groups.clone() {
                let Some(child) = source.child(group) else { return Some(()) };
                entries.push(decode(self.labels, source, group)?);
                if group + 1 == span.groups.end {
                    index = span.children[child];
                } else if Some(child) != self.targets[span.targets.start].0.child(group) {
                    return Some(());
                }
            }
            if index == 0 {
                return Some(());
            }
        }
    }

    /// Lowers `sums`, which are in the targets' order, to those from a source. The deepest span and the
    /// least bound go first, since they rule out the most.
    #[inline(always)]
    fn lower(
        &self,
        simd: impl Simd,
        source: Record<'_>,
        entries: &[(S, &Pattern)],
        met: &[usize],
        sums: &mut [S],
    ) {
        for span in met.iter().rev().map(|&index| &self.spans[index]) {
            let sums = &mut sums[span.targets.start..];
            if span.groups.is_empty() {
                let targets = &self.targets[span.targets.clone()];
                for (sum, &(target, _)) in sums.iter_mut().zip(targets) {
                    *sum = S::capped(self.labels.least_sum(simd, [source, target]));
                }
                continue;
            }
            let entries = &entries[span.groups.start..span.groups.end.min(entries.len())];
            let sums = &mut sums.as_chunks_mut::<WIDTH>().0[..span.targets.len().div_ceil(WIDTH)];
            let blocks = self.blocks[span.first_block..].chunks(span.groups.len());
            for (sums, blocks) in sums.iter_mut().zip(blocks) {
                let bounds =
                    entries.iter().zip(blocks).map(|(entry, block)| entry.0 + block.least_base);
                let Some((_, likeliest)) = bounds.zip(0..).min() else { break };
                for group in (likeliest..entries.len()).chain((0..likeliest).rev()) {
                    self.lower_block(sums, entries[group], &blocks[group]);
                }
            }
        }
    }

    /// Lowers some targets' sums to those from a source by way of one group's hubs.
    #[inline(always)]
    fn lower_block(&self, sums: &mut [S; WIDTH], (base, pattern): (S, &Pattern), block: &Block<S>) {
        let mut may_gain = false;
        for (&sum, &own) in sums.iter().zip(&block.bases) {
            may_gain |= base + own < sum;
        }
        if !may_gain {
            return;
        }
        let mut nearest = [L::NONE; WIDTH];
        for (values, own) in self.values[block.hubs.clone()].iter().zip(L::all(pattern)) {
            for at in 0..WIDTH {
                nearest[at] = nearest[at].min(values[at].plus(own));
            }
        }
        let mut lowered = *sums;
        for at in 0..WIDTH {
            let beyond =
                if nearest[at] == L::NONE { S::FAR } else { S::capped(nearest[at].into()) };
            lowered[at] = lowered[at].min(base + block.bases[at] + beyond);
        }
        *sums = lowered;
    }
}

/// Puts sums back into the caller's order. Inlined, the loop would run out of registers.
#[inline(never)]
fn unsort<S: Sum>(sums: &[S], places: &[u32], row: &mut [Total]) {
    for (slot, &place) in row.iter_mut().zip(places) {
        let sum = sums[place as usize];
        *slot = if sum < S::FAR { sum.into() as Total } else { NO_PATH };
    }
}

/// An entry's base and pattern.
#[inline(always)]
fn decode<'a, S: Sum>(
    labels: &'a Labels,
    record: Record<'_>,
    group: usize,
) -> Option<(S, &'a Pattern)> {
    let entry = record.entry(group)?;
    let base = if entry.pattern == PatternId::PATHLESS { S::FAR } else { S::capped(entry.base) };
    Some((base, labels.pattern(entry.pattern)?))
}
