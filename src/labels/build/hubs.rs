//! Sorting a cut's hubs into groups that lie close together, so that their patterns fit narrow lanes.

use super::region::Region;
use crate::labels::lanes::PATTERN_BYTES;

/// How large a group may be.
#[derive(Clone, Copy)]
pub(crate) struct Spread {
    pub hubs: usize,
    /// The most moves from its middle hub to another.
    pub radius: u32,
}

impl Spread {
    /// Two hubs are at most twice the radius apart, so the sum of two patterns' values fits a byte.
    pub const UNWEIGHTED: Self = Self { hubs: PATTERN_BYTES, radius: 63 };
}

pub(crate) fn grouped(region: &Region, hubs: &[u32], spread: Spread) -> Vec<Vec<u32>> {
    // No way within a region is longer than it has vertices.
    let is_small = region.len() <= PATTERN_BYTES.max(spread.radius as usize);
    if hubs.len() == 1 || is_small {
        return hubs.chunks(spread.hubs).map(<[u32]>::to_vec).collect();
    }
    let (mut is_waiting, mut left) = (vec![false; region.len()], hubs.len());
    hubs.iter().for_each(|&hub| is_waiting[hub as usize] = true);
    let (mut seen_by, mut searches, mut queue) = (vec![0_u32; region.len()], 0, Vec::new());
    // Up to so many of the hubs that are in no group yet, the nearest to one first.
    let mut around = |middle: u32, is_waiting: &[bool], wanted: usize| {
        let (mut found, mut done) = (Vec::new(), 0);
        searches += 1;
        seen_by[middle as usize] = searches;
        queue.clear();
        queue.push((middle, 0));
        while done < queue.len() && found.len() < wanted {
            let (square, moves) = queue[done];
            done += 1;
            found.extend(is_waiting[square as usize].then_some(square));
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
        if !is_waiting[first as usize] {
            continue;
        }
        let wanted = spread.hubs.min(left);
        let mut group: Vec<u32> = around(first, &is_waiting, wanted);
        // The first hub is at an end of the cut. One from farther in has others on both sides.
        if group.len() < wanted {
            let wider = around(group[group.len() - 1], &is_waiting, wanted);
            if wider.len() > group.len() && wider.contains(&first) {
                group = wider;
            }
        }
        group.iter().for_each(|&hub| is_waiting[hub as usize] = false);
        left -= group.len();
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
