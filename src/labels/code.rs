//! How a record says which part of a cut its vertex lies in.
//!
//! Each part has a *code* of children. The first goes with the cut's last group, if it has one, and any
//! others with entries that have no path. The part's own groups follow.

use std::ops::Range;

use super::record::{CHILD_BITS, CHILDREN};

/// The children that lead to one part of a cut.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    /// The first one is lowest.
    children: u64,
    length: usize,
}

impl Code {
    /// The code of each part, given their sizes. Up to four parts take one child each. Of more, the
    /// largest three do, and the others share the fourth and are numbered after it.
    pub fn of_parts(sizes: &[usize]) -> Vec<Self> {
        let mut codes = vec![Self::default(); sizes.len()];
        if sizes.len() > 1 {
            let mut by_size = Vec::from_iter(0..sizes.len());
            by_size.sort_by_key(|&part| std::cmp::Reverse(sizes[part]));
            let last_child = CHILDREN - 1;
            let others = sizes.len().saturating_sub(last_child);
            let digits = others.next_power_of_two().ilog2().div_ceil(CHILD_BITS) as usize;
            for (rank, part) in by_size.into_iter().enumerate() {
                let (children, length) = match rank.checked_sub(last_child) {
                    None => (rank, 1),
                    Some(number) => (number << CHILD_BITS | last_child, 1 + digits),
                };
                codes[part] = Self { children: children as u64, length };
            }
        }
        codes
    }

    /// The entries that take its children, after a cut with these groups.
    #[inline(always)]
    pub fn entries(self, groups: &Range<usize>) -> Range<usize> {
        let first = groups.start + groups.len().saturating_sub(1);
        first..first + self.length
    }

    /// Where its part's own groups start, after a cut with these.
    #[inline(always)]
    pub fn next_group(self, groups: &Range<usize>) -> usize {
        self.entries(groups).end.max(groups.end)
    }

    /// One of its children, or 0 past its end.
    #[inline(always)]
    pub fn child(self, nth: usize) -> u8 {
        if nth >= self.length {
            return 0;
        }
        (self.children >> (CHILD_BITS as usize * nth)) as u8 % CHILDREN as u8
    }
}
