//! The least sums between one square and a list of others.
//!
//! The one square's label is read once. At each of its nodes, a sweep reads the entries of those in
//! the list that are still with it, and keeps the ones that go on to the same child.

use super::{End, LabelSide, NO_PATH};
use crate::format::lanes::Lane;
use crate::lookup::baked::Baked;
use crate::model::square::Square;

/// Fills `sums` with the least sum between `square`, which is the given end, and each of `others`.
#[inline(always)]
pub(super) fn sweep<L: Lane, const SIDES: usize>(
    baked: &Baked,
    (square, end): (Square, End),
    others: &[Square],
    sums: &mut [u64],
) -> Option<()> {
    sums.fill(NO_PATH);
    let near = LabelSide::new(baked, end, SIDES)?;
    let far = LabelSide::new(baked, end.other(), SIDES)?;
    let record = near.record_of(square)?;
    let mut index = near.root(record)?;

    let mut with_it: Vec<(usize, &[u8])> = Vec::with_capacity(others.len());
    for (slot, &other) in others.iter().enumerate() {
        if let Some(record) = far.record_of(other)
            && far.root(record) == Some(index)
        {
            with_it.push((slot, record));
        }
    }
    let (mut bit, mut far_bit) = (near.first_bit(), far.first_bit());
    while !with_it.is_empty() {
        let (node, far_node) = (near.node(index)?, far.node(index)?);
        let (entry, mut kept) = (near.entry::<L>(node, record, bit)?, 0);
        for at in 0..with_it.len() {
            let (slot, far_record) = with_it[at];
            let far_entry = far.entry::<L>(far_node, far_record, far_bit)?;
            sums[slot] = sums[slot].min(entry.least_sum::<L>(far_entry, node));
            with_it[kept] = (slot, far_record);
            kept += usize::from(far_entry.child == entry.child);
        }
        with_it.truncate(kept);
        index = entry.next(node)?;
        (bit, far_bit) = (bit + node.entry_bits(), far_bit + far_node.entry_bits());
    }
    Some(())
}
