//! Prioritised planning: each robot in turn finds a way through space and time that avoids the
//! robots before it. The baked distance is A*'s heuristic, for any goal, with no table per goal.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use hoptable::{Baked, Square};

/// Waiting is a move too.
const MOVES: [(i64, i64); 5] = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)];

/// The most ticks that a robot may lose to the others.
const PATIENCE: usize = 100;

/// For each (start, goal), where that robot is at every tick. It stays at its goal afterwards.
pub fn plan(map: &Baked, jobs: &[(Square, Square)]) -> Option<Vec<Vec<Square>>> {
    let mut plans = Vec::new();
    for &(start, goal) in jobs {
        plans.push(search(map, start, goal, &plans)?);
    }
    Some(plans)
}

fn place(plan: &[Square], tick: usize) -> Square {
    plan[tick.min(plan.len() - 1)]
}

fn search(map: &Baked, start: Square, goal: Square, others: &[Vec<Square>]) -> Option<Vec<Square>> {
    // A wall, or a square off the board, has no distance, so this is the test for those too.
    let ticks_left = |from: Square| Some(map.distance(from, goal).ok()?? as usize);
    let passing = others.iter().filter_map(|other| other.iter().rposition(|&at| at == goal));
    let earliest = passing.max().map_or(0, |tick| tick + 1);
    let latest = ticks_left(start)?.max(earliest) + PATIENCE;

    let mut came_from = HashMap::from([((start, 0), start)]);
    let mut open = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, tick, at)) = open.pop() {
        if at == goal && tick >= earliest {
            let mut plan = vec![goal; tick + 1];
            (1..=tick).rev().for_each(|tick| plan[tick - 1] = came_from[&(plan[tick], tick)]);
            return Some(plan);
        }
        for next in MOVES.map(|(down, right)| Square::new(at.row + down, at.col + right)) {
            let Some(arrival) = ticks_left(next).map(|left| tick + 1 + left) else { continue };
            let collides = |other: &Vec<Square>| {
                let (now, then) = (place(other, tick), place(other, tick + 1));
                then == next || (now, then) == (next, at)
            };
            if arrival <= latest
                && !came_from.contains_key(&(next, tick + 1))
                && !others.iter().any(collides)
            {
                came_from.insert((next, tick + 1), at);
                open.push((Reverse(arrival), tick + 1, next));
            }
        }
    }
    None
}

#[test]
fn robots_that_meet_head_on_in_an_aisle_neither_collide_nor_swap() {
    let map = hoptable::include_tables!("warehouse").baked().unwrap();
    let (west, east) = (Square::new(4, 0), Square::new(4, 49));
    let plans = plan(&map, &[(west, east), (east, west)]).unwrap();
    assert_eq!((plans[0].len(), plans[1].last()), (50, Some(&west)));
    for tick in 0..plans[1].len() {
        let [a, b] =
            [0, 1].map(|robot| (place(&plans[robot], tick), place(&plans[robot], tick + 1)));
        assert!(a.0 != b.0 && a != (b.1, b.0), "tick {tick}");
        assert!(map.distance(b.0, b.1).unwrap().is_some_and(|moves| moves <= 1));
    }
}
