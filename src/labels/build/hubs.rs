//! Sorting a cut's hubs into groups that lie close together, so that their patterns fit narrow lanes.

use rustc_hash::FxHashSet;

use super::region::Region;
use crate::labels::lanes::PATTERN_BYTES;

/// How large a group may be.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub hubs: usize,
    /// The most moves from its middle hub to another.
    pub radius: u32,
}

impl Spread {
    /// Two hubs are at most twice the radius apart, so the sum of two patterns' values fits a byte.
    pub const UNWEIGHTED: Self = Self { hubs: PATTERN_BYTES, radius: 63 };
}

pub(super) fn grouped(region: &Region, hubs: &[u32], spread: Spread) -> Vec<Vec<u32>> {
    if hubs.len() == 1 || region.len() <= PATTERN_BYTES {
        return hubs.chunks(spread.hubs).map(<[u32]>::to_vec).collect();
    }
    let mut waiting: FxHashSet<u32> = hubs.iter().copied().collect();
    let (mut seen_by, mut searches, mut queue) = (vec![0_u32; region.len()], 0, Vec::new());
    // The waiting hubs around one, nearest first.
    let mut around = |middle: u32, waiting: &FxHashSet<u32>| {
        let (mut found, mut done) = (Vec::new(), 0);
        searches += 1;
        seen_by[middle as usize] = searches;
        queue.clear();
        queue.push((middle, 0));
        while done < queue.len() && found.len() < spread.hubs.min(waiting.len()) {
            let (square, moves) = queue[done];
            done += 1;
            found.extend(waiting.get(&square));
            for &to in region.neighbours(square).iter().filter(|_| moves < spread.radius) {
                if std::mem::replace(&mut seen_by[to as usize], searches) != searches {
                    queue.push((to, moves + 1));
                }
            }
        }
        found
    };
    let mut groups = Vec::new();
    for &first in hubs {
        if !waiting.contains(&first) {
            continue;
        }
        let mut group: Vec<u32> = around(first, &waiting);
        // The first hub is at an end of the cut. One from farther in has others on both sides.
        if group.len() < spread.hubs.min(waiting.len()) {
            let wider = around(group[group.len() - 1], &waiting);
            if wider.len() > group.len() && wider.contains(&first) {
                group = wider;
            }
        }
        group.iter().for_each(|hub| _ = waiting.remove(hub));
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
