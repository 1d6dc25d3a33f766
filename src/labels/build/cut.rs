//! Finding few squares whose removal splits a region evenly.
//!
//! Each candidate orders the squares by a key and cuts at a threshold. Rows, columns and diagonals
//! give straight cuts, which have the fewest patterns. The difference between the distances from
//! two far ends follows the passages instead, which in a maze finds a single square.

use super::region::{Flood, Region};

/// A region of up to this many vertices is not cut.
const LEAF: usize = 16;

/// What a cut costs beyond its hubs, in hubs.
const OVERHEAD: f32 = 3.0;

/// The factor against a cut that leaves less than a fifth on one side. Each one makes every query
/// on the other side longer.
const LOPSIDED: f32 = 3.0;

/// The factor against a cut that is not straight.
const CROOKED: f32 = 1.15;

struct Candidate {
    cost: f32,
    size: usize,
    keys: Vec<u32>,
    threshold: u32,
}

/// The hubs of a connected region, in its order. If it is a leaf, or nothing splits it, they are all its
/// squares.
pub(crate) fn hubs(region: &Region) -> Vec<u32> {
    if region.len() <= LEAF {
        return Vec::from_iter(0..region.len() as u32);
    }
    let mut best = Candidate { cost: f32::INFINITY, size: 0, keys: Vec::new(), threshold: 0 };
    for (down, across) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let keys = region.positions.iter().map(|&(row, col)| row * down + col * across);
        consider(region, keys, 1.0, &mut best);
    }
    if best.cost.is_infinite() || best.size > 2 && region.len() > 200 {
        let from_far_end = |flood: &Flood| region.flood(&flood.order[region.len() - 1..]);
        let a = from_far_end(&region.flood(&[0]));
        let b = from_far_end(&a);
        let mut between = |a: &Flood, b: &Flood| {
            let keys = a.distances.iter().zip(&b.distances).map(|(&a, &b)| a as i32 - b as i32);
            consider(region, keys, CROOKED, &mut best);
        };
        between(&a, &b);
        if region.len() > 2000 {
            let aside = (0..region.len()).max_by_key(|&at| a.distances[at].min(b.distances[at]));
            let c = region.flood(&[aside.unwrap_or(0) as u32]);
            between(&a, &c);
            between(&b, &c);
        }
    }
    let is_hub = |&square: &u32| {
        best.cost.is_infinite()
            || best.keys[square as usize] <= best.threshold
                && best.threshold < highest(region, &best.keys, square)
    };
    (0..region.len() as u32).filter(is_hub).collect()
}

/// The highest key of a square and its neighbours.
#[inline(always)]
fn highest(region: &Region, keys: &[u32], square: u32) -> u32 {
    region
        .neighbours(square)
        .iter()
        .fold(keys[square as usize], |most, &to| most.max(keys[to as usize]))
}

/// Tries every threshold. The hubs are the squares up to it that have a neighbour past it.
fn consider(
    region: &Region,
    keys: impl Iterator<Item = i32> + Clone,
    factor: f32,
    best: &mut Candidate,
) {
    let (least, most) =
        keys.clone().fold((i32::MAX, i32::MIN), |(low, high), key| (low.min(key), high.max(key)));
    let keys: Vec<u32> = keys.map(|key| (key - least) as u32).collect();
    // For each key, the squares that have it, and those for which it is the highest around.
    let mut counts = vec![[0_u32; 2]; (most - least) as usize + 1];
    for (square, &key) in (0..).zip(&keys) {
        counts[key as usize][0] += 1;
        counts[highest(region, &keys, square) as usize][1] += 1;
    }
    let (mut up_to, mut below, mut improved) = (0, 0, false);
    for (threshold, [own, highest]) in (0..).zip(counts) {
        (up_to, below) = (up_to + own, below + highest);
        let (size, above) = (up_to - below, region.len() as u32 - up_to);
        let share = below.min(above) as f32 / (below + above).max(1) as f32;
        let penalty = if share < 0.2 { factor * LOPSIDED } else { factor };
        let cost = (size as f32 + OVERHEAD) * penalty / (share * (1.0 - share));
        if cost < best.cost {
            (best.cost, best.size, best.threshold, improved) =
                (cost, size as usize, threshold, true);
        }
    }
    if improved {
        best.keys = keys;
    }
}
