//! The least sum of two squares' labels, for one pair or for a batch.
//!
//! One query is a chain of reads that each wait for the last, and it ends at a depth that the
//! processor cannot guess. So a batch goes down the tree a level at a time: the reads of its pairs
//! overlap, and a pair that has ended is dropped without a branch.

use super::{LabelSide, NO_PATH};
use crate::format::lanes::Lane;
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// The most pairs in a batch. Their state and the records that they read stay in the first cache.
pub(in crate::lookup) const BATCH: usize = 64;

/// Two squares on their way down the nodes that both lie under.
#[derive(Clone, Copy, Default)]
struct Descent<'a> {
    records: [&'a [u8]; 2],
    /// Where each record's entry for the node starts.
    bits: [u32; 2],
    node: u32,
    /// The pair's place in its batch.
    slot: u32,
}

impl<'a> Descent<'a> {
    /// `None` if a square is a wall, or the two are in separate parts of the map.
    #[inline(always)]
    fn start([source, target]: &[LabelSide<'a>; 2], [from, to]: [Square; 2]) -> Option<Self> {
        let records = [source.record_of(from)?, target.record_of(to)?];
        let (node, bits) = (source.root(records[0])?, [source.first_bit() as u32; 2]);
        (node == target.root(records[1])?).then_some(Self { records, bits, node, slot: 0 })
    }

    /// The least sum at the present node, and whether both squares go on to the same child.
    #[inline(always)]
    fn step<L: Lane, const SIDES: usize>(
        &mut self,
        [source, target]: &[LabelSide<'a>; 2],
    ) -> Option<(u64, bool)> {
        let (node, source_bit) = (source.node(self.node)?, self.bits[0]);
        let (target_node, target_bit) =
            if SIDES == 1 { (node, source_bit) } else { (target.node(self.node)?, self.bits[1]) };
        let from = source.entry::<L>(node, self.records[0], source_bit as usize)?;
        let to = target.entry::<L>(target_node, self.records[1], target_bit as usize)?;
        self.bits = [
            source_bit.wrapping_add(node.entry_bits() as u32),
            target_bit.wrapping_add(target_node.entry_bits() as u32),
        ];
        self.node = node.first_child.wrapping_add(from.child as u32);
        let goes_on = (from.child == to.child) & (from.child < node.children.into());
        Some((from.least_sum::<L>(to, node), goes_on))
    }
}

/// The least sum for two squares that are on the board.
#[inline(always)]
pub(super) fn least_sum<L: Lane, const SIDES: usize>(baked: &Baked, ends: [Square; 2]) -> u64 {
    let Some(sides) = LabelSide::both(baked, SIDES) else { return NO_PATH };
    let Some(mut descent) = Descent::start(&sides, ends) else { return NO_PATH };
    let mut least = NO_PATH;
    while let Some((sum, goes_on)) = descent.step::<L, SIDES>(&sides) {
        least = least.min(sum);
        if !goes_on {
            break;
        }
    }
    least
}

/// As [`least_sum`], for each of up to [`BATCH`] pairs.
#[inline(always)]
pub(super) fn least_sums<L: Lane, const SIDES: usize>(
    baked: &Baked,
    pairs: &[[Square; 2]],
) -> [u64; BATCH] {
    let mut sums = [NO_PATH; BATCH];
    let Some(sides) = LabelSide::both(baked, SIDES) else { return sums };
    let (mut descents, mut count) = ([Descent::default(); BATCH], 0);
    for (slot, &ends) in (0..BATCH as u32).zip(pairs) {
        if let Some(descent) = Descent::start(&sides, ends) {
            descents[count] = Descent { slot, ..descent };
            count += 1;
        }
    }
    while count > 0 {
        for at in 0..std::mem::take(&mut count) {
            let mut descent = descents[at];
            let Some((sum, goes_on)) = descent.step::<L, SIDES>(&sides) else { continue };
            let least = &mut sums[descent.slot as usize];
            *least = sum.min(*least);
            descents[count] = descent;
            count += usize::from(goes_on);
        }
    }
    sums
}
