//! The nearest of many squares, from labels.

use std::sync::{Arc, Weak};

use super::table::MapTable;
use crate::labels::targets::MergedTargets;
use crate::labels::{End, Total};
use crate::model::square::Square;

/// The first so many of a list of targets, merged for one table.
#[derive(Clone, Default)]
pub(crate) struct TargetIndex {
    /// A mended table is another one, and this does not keep the old one's labels.
    table: Weak<MapTable>,
    merged: MergedTargets,
    /// `None` if they do not fit the index.
    count: Option<usize>,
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
            (self.table, self.count) = (Arc::downgrade(table), Some(0));
            self.merged.clear();
        }
        if self.count != Some(targets.len()) {
            self.count = self.merge(table, targets);
        }
        let Some(labelled) = table.labelled().filter(|_| self.count.is_some()) else {
            return targets
                .iter()
                .zip(0..)
                .filter_map(|(&to, index)| Some((table.total(from, to)?, index)))
                .min();
        };
        let (sum, index) =
            self.merged.nearest(labelled.labels(), labelled.record(from, End::Source)?)?;
        // Only damaged labels name no target.
        let total = table.total_of(sum, table.round_trip_weight(from).wrapping_neg());
        total.zip(Some(index).filter(|&index| index < targets.len()))
    }

    fn merge(&mut self, table: &MapTable, targets: &[Square]) -> Option<usize> {
        let labelled = table.labelled()?;
        for (index, &target) in targets.iter().enumerate().skip(self.count?) {
            if let Some(record) = labelled.record(target, End::Target) {
                self.merged.add(
                    labelled.labels(),
                    record,
                    index,
                    table.round_trip_weight(target),
                )?;
            }
        }
        Some(targets.len())
    }
}
