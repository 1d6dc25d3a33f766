//! The nearest of many squares, from a table.
//!
//! A list that has just changed is scanned, and only targets that lie near enough to win are looked up. It
//! is merged once those scans have cost a good part of that, so that a list in constant flux never is.

use std::sync::{Arc, Weak};

use super::table::MapTable;
use crate::format::baked::Ground;
use crate::labels::targets::MergedTargets;
use crate::labels::{End, Total};
use crate::model::square::Square;

/// The lookups for each target after which a list is merged, and the targets scanned in the time of one.
const PRICE_A_TARGET: usize = 1;
const SCANNED_A_LOOKUP: usize = 16;

/// The first so many of a list of targets, merged for one table.
#[derive(Clone, Default)]
pub(crate) struct TargetIndex {
    /// A mended table is another one, and this does not keep the old one's labels.
    table: Weak<MapTable>,
    merged: MergedTargets,
    /// `None` if they do not fit the index.
    count: Option<usize>,
    /// The work of the scans since it was cleared, in lookups.
    rent: usize,
}

impl TargetIndex {
    /// Must be called when the list changes other than by growing.
    pub fn forget(&mut self) {
        self.table = Weak::new();
    }

    /// The least total from a square to any target, and the first target that has it. All are on the board.
    #[inline]
    pub fn nearest(
        &mut self,
        table: &Arc<MapTable>,
        from: Square,
        targets: &[Square],
    ) -> Option<(Total, usize)> {
        if self.table.as_ptr() != Arc::as_ptr(table) {
            (self.table, self.count, self.rent) = (Arc::downgrade(table), Some(0), 0);
            self.merged.clear();
        }
        let unmerged = self.count.map_or(0, |count| targets.len().saturating_sub(count));
        if unmerged > 0 && self.rent >= PRICE_A_TARGET * unmerged {
            self.count = self.merge(table, targets);
        }
        let Some(labelled) = table.labelled().filter(|_| self.count == Some(targets.len())) else {
            return self.scan(table, from, targets);
        };
        let (sum, index) =
            self.merged.nearest(labelled.labels(), labelled.record(from, End::Source)?)?;
        // Only damaged labels name no target.
        let total = table.total_of(sum, table.round_trip_weight(from).wrapping_neg());
        total.zip(Some(index).filter(|&index| index < targets.len()))
    }

    fn scan(
        &mut self,
        table: &MapTable,
        from: Square,
        targets: &[Square],
    ) -> Option<(Total, usize)> {
        let Ground { piece, costs, scale, .. } = &table.ground;
        let least_units =
            costs.as_ref().and_then(|costs| costs.terrain.as_ref()).map_or(1, |it| it.least);
        let lightest = u64::from(least_units).saturating_mul(scale.straight.min(scale.diagonal));
        let apart = |to: Square| from.king_distance(to);
        let likeliest = (0..targets.len()).min_by_key(|&index| apart(targets[index]))?;
        let (mut best, mut in_reach) = (None::<(Total, usize)>, u64::MAX);
        self.rent += targets.len() / SCANNED_A_LOOKUP;
        for index in std::iter::once(likeliest).chain(0..targets.len()) {
            if apart(targets[index]) > in_reach || best.is_some_and(|best| best.1 == index) {
                continue;
            }
            self.rent += 1;
            if let Some(total) = table.total(from, targets[index])
                && best.is_none_or(|best| (total, index) < best)
            {
                best = Some((total, index));
                in_reach = (total / lightest).saturating_mul(piece.reach());
            }
        }
        best
    }

    fn merge(&mut self, table: &MapTable, targets: &[Square]) -> Option<usize> {
        let labelled = table.labelled()?;
        for (index, &target) in targets.iter().enumerate().skip(self.count?) {
            if let Some(record) = labelled.record(target, End::Target) {
                let start = table.round_trip_weight(target);
                self.merged.add(labelled.labels(), record, index, start)?;
            }
        }
        Some(targets.len())
    }
}
