//! Finding few squares whose removal splits a region evenly.
//!
//! Each candidate orders the squares by a key and cuts at a threshold. Rows, columns and diagonals
//! give straight cuts, which have the fewest patterns. The difference between the distances from
//! two far ends follows the passages instead, which in a maze finds a single square.

use super::region::{Flood, Region};
use crate::labels::cpu::{Cpu, vectorised};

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
    keys: Vec<i32>,
    threshold: i32,
}

/// The hubs of a connected region, in its order. If it is a leaf, or nothing splits it, they are all its
/// squares.
pub(crate) fn hubs(region: &Region) -> Vec<u32> {
    if region.len() <= LEAF {
        return Vec::from_iter(0..region.len() as u32);
    }
    let mut best = Candidate { cost: f32::INFINITY, size: 0, keys: Vec::new(), threshold: 0 };
    let straight = region.positions.iter().map(|&(row, col)| [row, col, row + col, row - col]);
    consider(region, straight.collect(), 1.0, &mut best);
    if best.cost.is_infinite() || best.size > 2 && region.len() > 200 {
        let from_far_end = |flood: &Flood| region.flood(&flood.order[region.len() - 1..]);
        let a = from_far_end(&region.flood(&[0]));
        let b = from_far_end(&a);
        let apart =
            |a: &Flood, b: &Flood, at: usize| a.distances[at] as i32 - b.distances[at] as i32;
        let vertices = 0..region.len();
        if region.len() > 2000 {
            let aside = vertices.clone().max_by_key(|&at| a.distances[at].min(b.distances[at]));
            let c = region.flood(&[aside.unwrap_or(0) as u32]);
            let keys = vertices.map(|at| [apart(&a, &b, at), apart(&a, &c, at), apart(&b, &c, at)]);
            consider(region, keys.collect(), CROOKED, &mut best);
        } else {
            consider(region, vertices.map(|at| [apart(&a, &b, at)]).collect(), CROOKED, &mut best);
        }
    }
    let is_above = |vertex: u32| best.keys[vertex as usize] > best.threshold;
    let is_hub = |&vertex: &u32| {
        best.cost.is_infinite()
            || !is_above(vertex) && region.neighbours(vertex).iter().any(|&to| is_above(to))
    };
    (0..region.len() as u32).filter(is_hub).collect()
}

/// Tries every threshold of `N` orders, given each vertex's key in each. The hubs are the vertices up to
/// the threshold that have a neighbour past it.
fn consider<const N: usize>(
    region: &Region,
    keys: Vec<[i32; N]>,
    factor: f32,
    best: &mut Candidate,
) {
    let keys = &keys[..];
    let (least, counts) = vectorised!(Cpu::new(), _simd => count_keys(region, keys));
    let mut chosen = None;
    for (order, counts) in counts.into_iter().enumerate() {
        let (mut up_to, mut below) = (0, 0);
        for (threshold, [own, highest]) in (least[order]..).zip(counts) {
            (up_to, below) = (up_to + own, below + highest);
            let (size, above) = (up_to - below, region.len() as u32 - up_to);
            let share = below.min(above) as f32 / (below + above).max(1) as f32;
            let penalty = if share < 0.2 { factor * LOPSIDED } else { factor };
            let cost = (size as f32 + OVERHEAD) * penalty / (share * (1.0 - share));
            if cost < best.cost {
                (best.cost, best.size, best.threshold) = (cost, size as usize, threshold);
                chosen = Some(order);
            }
        }
    }
    if let Some(order) = chosen {
        best.keys = keys.iter().map(|own| own[order]).collect();
    }
}

/// For each order, its least key. And for each key from that one on, the vertices that have it, and those
/// for which it is the highest among them and their neighbours.
#[inline(always)]
fn count_keys<const N: usize>(
    region: &Region,
    keys: &[[i32; N]],
) -> ([i32; N], [Vec<[u32; 2]>; N]) {
    let (mut least, mut most) = ([i32::MAX; N], [i32::MIN; N]);
    for own in keys {
        for order in 0..N {
            least[order] = least[order].min(own[order]);
            most[order] = most[order].max(own[order]);
        }
    }
    let mut counts =
        std::array::from_fn(|order| vec![[0; 2]; (most[order] - least[order]) as usize + 1]);
    for (vertex, own) in (0..).zip(keys) {
        let mut highest = *own;
        for &to in region.neighbours(vertex) {
            for (high, key) in highest.iter_mut().zip(keys[to as usize]) {
                *high = key.max(*high);
            }
        }
        for (order, counts) in counts.iter_mut().enumerate() {
            counts[(own[order] - least[order]) as usize][0] += 1;
            counts[(highest[order] - least[order]) as usize][1] += 1;
        }
    }
    (least, counts)
}
