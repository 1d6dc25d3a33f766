//! Many targets merged into one label.
//!
//! It is a trie over their records' children. A node stands for one group, and has the least total from
//! each of its hubs to any target under it. So the nearest target is one walk down the source's record.

use super::cpu::vectorised;
use super::lanes::{Lane, PATTERN_BYTES, Pattern, with_lane};
use super::record::{CHILDREN, PatternId, Record, Widths};
use super::{Labels, Total};

/// A total, and below it a target's number, so that of equals the first is least. It is signed, since
/// AVX2 compares no unsigned words.
type Key = i64;

const NUMBER_BITS: u32 = 20;

/// Two totals of a label and a start value, each of this many bits, add up to less than [`FAR`].
const TOTAL_BITS: u32 = 39;

/// No path. Three of these can be added.
const FAR: Key = 1 << 61;

#[derive(Clone, Copy)]
struct Node {
    /// The least of its keys.
    least: Key,
    /// 0 where no target goes on: the root is no child.
    children: [u32; CHILDREN],
}

const LEAF: Node = Node { least: FAR, children: [0; CHILDREN] };

#[derive(Clone, Default)]
pub(crate) struct MergedTargets {
    nodes: Vec<Node>,
    /// For each node in turn, a key for each lane.
    keys: Vec<Key>,
    /// The groups of the latest walk: a bound, the source's base and pattern, and the node.
    walked: Vec<(Key, Key, PatternId, usize)>,
}

impl MergedTargets {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.keys.clear();
    }

    /// Adds a target whose totals all count `start` more. `None` if a number outgrows a key or the labels
    /// are damaged, and it is then of no use.
    pub fn add(
        &mut self,
        labels: &Labels,
        target: Record<'_>,
        number: usize,
        start: Total,
    ) -> Option<()> {
        let Widths { lane_bytes, total_bits, .. } = labels.layout.widths;
        let totals_fit = u32::from(total_bits) <= TOTAL_BITS && start >> TOTAL_BITS == 0;
        if !totals_fit || number >> NUMBER_BITS > 0 {
            return None;
        }
        let own = shifted(start) | number as Key;
        vectorised!(labels.cpu, _simd => with_lane!(lane_bytes, L => self.add_in::<L>(labels, target, own)))
    }

    /// The least sum from a source to any target, and that target's number.
    pub fn nearest(&mut self, labels: &Labels, source: Record<'_>) -> Option<(Total, usize)> {
        let lane_bytes = labels.layout.widths.lane_bytes;
        let best = vectorised!(labels.cpu, _simd => with_lane!(lane_bytes, L => self.least_key::<L>(labels, source)))?;
        (best < FAR).then_some(((best >> NUMBER_BITS) as Total, best as usize % (1 << NUMBER_BITS)))
    }

    #[inline(always)]
    fn add_in<L: Lane>(&mut self, labels: &Labels, target: Record<'_>, own: Key) -> Option<()> {
        let (lanes, mut node) = (PATTERN_BYTES / L::BYTES, 0);
        for group in 0..target.groups() {
            if node == self.nodes.len() {
                self.nodes.push(LEAF);
                self.keys.resize(self.keys.len() + lanes, FAR);
            }
            let entry = target.entry(group)?;
            if entry.pattern != PatternId::PATHLESS {
                let (base, pattern) = (own + shifted(entry.base), labels.pattern(entry.pattern)?);
                let known = &mut self.keys[node * lanes..][..lanes];
                for (known, lane) in known.iter_mut().zip(keys::<L>(pattern)) {
                    *known = (*known).min(base + lane);
                }
                self.nodes[node].least = self.nodes[node].least.min(base);
            }
            let fresh = self.nodes.len().try_into().ok()?;
            let child = &mut self.nodes[node].children[target.child(group)?];
            if *child == 0 && group + 1 < target.groups() {
                *child = fresh;
            }
            node = *child as usize;
        }
        Some(())
    }

    #[inline(always)]
    fn least_key<L: Lane>(&mut self, labels: &Labels, source: Record<'_>) -> Option<Key> {
        let (lanes, mut node, mut best) = (PATTERN_BYTES / L::BYTES, 0, FAR);
        self.walked.clear();
        for group in 0..source.groups() {
            let (entry, Node { least, children }) = (source.entry(group)?, self.nodes.get(node)?);
            let base = shifted(entry.base);
            self.walked.push((base + least, base, entry.pattern, node));
            node = children[source.child(group)?] as usize;
            if node == 0 {
                break;
            }
        }
        // The nearest target most often shares a small region, and then rules the others out.
        for &(bound, base, pattern, node) in self.walked.iter().rev() {
            if bound < best {
                let known = &self.keys[node * lanes..][..lanes];
                let both = known.iter().zip(keys::<L>(labels.pattern(pattern)?));
                let least = both.fold(FAR, |least, (known, lane)| least.min(known + lane));
                best = best.min(base + least);
            }
        }
        Some(best)
    }
}

#[inline(always)]
fn shifted(total: Total) -> Key {
    (total << NUMBER_BITS) as Key
}

/// A pattern's lanes as keys. Only a damaged one has a path that is too long for that.
#[inline(always)]
fn keys<L: Lane>(pattern: &Pattern) -> impl Iterator<Item = Key> {
    L::all(pattern).map(|lane| {
        if lane == L::NONE || lane.into() >> TOTAL_BITS > 0 { FAR } else { shifted(lane.into()) }
    })
}
