//! Every vertex's distances to a group of hubs, when each move counts 1 both ways.

use super::region::Region;
use crate::labels::cpu::{Cpu, vectorised};
use crate::labels::draft::{Group, Numbered};
use crate::labels::lanes::{Lane, PATHLESS, Pattern};

pub(super) fn group(region: &Region, hubs: &[u32]) -> Group {
    let nearest = region.flood(hubs);
    let distances = &nearest.distances[..];
    let moves = |from: u32| {
        let base = distances[from as usize] + 1;
        let extra = move |to: u32| (base - distances[to as usize]) as u8;
        region.neighbours(from).iter().map(move |&to| (to, extra(to).into()))
    };
    let order = &nearest.order[..];
    let patterns = vectorised!(Cpu::new(), _simd => relax::<u8, _>(region.len(), hubs, order, usize::MAX, moves));
    let numbered = Numbered::new(patterns.expect("the passes have no limit").into_iter());
    Group::new(hubs.len(), 1, distances.iter().map(|&moves| moves.into()), numbered)
}

/// Each square's pattern: a search from every hub at once, one lane a hub. `None` if that takes
/// more than `most_passes`.
///
/// `order` has the squares that some hub reaches, nearest first. `moves` gives the squares one move
/// on, each with how much longer the way through that move is than its way from the nearest hub.
///
/// A square passes its pattern on whenever that has improved, nearest squares first. Most need to
/// only once, since a path that heads back toward the hubs is seldom a shortest one.
#[inline(always)]
pub(super) fn relax<L: Lane, Moves: Iterator<Item = (u32, u64)>>(
    squares: usize,
    hubs: &[u32],
    order: &[u32],
    mut most_passes: usize,
    moves: impl Fn(u32) -> Moves,
) -> Option<Vec<Pattern>> {
    let mut patterns = vec![PATHLESS; squares];
    let mut places = vec![0_u32; squares];
    (0..).zip(order).for_each(|(place, &square)| places[square as usize] = place);
    // One bit for each place in the order, which starts with the hubs.
    let mut improved = vec![0_u64; squares.div_ceil(64)];
    for (index, &hub) in hubs.iter().enumerate() {
        patterns[hub as usize][index * L::BYTES..][..L::BYTES].fill(0);
        improved[0] |= 1 << index;
    }
    let mut cursor = 0;
    while let Some(word) = improved.get_mut(cursor) {
        if *word == 0 {
            cursor += 1;
            continue;
        }
        most_passes = most_passes.checked_sub(1)?;
        let from = order[cursor * 64 + word.trailing_zeros() as usize];
        *word &= *word - 1;
        let offered = patterns[from as usize];
        for (to, extra) in moves(from) {
            let has_changed = L::improve(&mut patterns[to as usize], &offered, extra);
            let place = places[to as usize] as usize;
            improved[place / 64] |= u64::from(has_changed) << (place % 64);
            cursor = cursor.min(if has_changed { place / 64 } else { cursor });
        }
    }
    Some(patterns)
}
