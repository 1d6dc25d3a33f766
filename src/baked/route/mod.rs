//! Paths from labels, without a whole query for each step.
//!
//! One query finds the *crossings*: the groups with a hub on a shortest path. The path then goes
//! downhill from the source, reading only those groups' entries, until it stands on a hub and they
//! lead no further. The target walks back toward that square in the same way. No hub is chosen
//! beforehand, since the path would have to bend to meet it.
//!
//! Every move is checked against the walls and the costs, and the weights must add up to the labels'
//! total. So a damaged table can give no path, but never an illegal one.

mod walk;
mod ways;

use self::walk::{Crossing, Walker};
use self::ways::Ways;
use super::table::MapTable;
use crate::labels::End;
use crate::model::moves::is_diagonal;
use crate::model::square::Square;

/// A path is walked again from its other end if over one move in this many is a diagonal step that
/// open ground would not need. That makes it about 14% longer on the ground.
const MOVES_A_SPARE_DIAGONAL: u64 = 3;

/// Reads paths off labels, and keeps its scratch space.
#[derive(Default)]
pub(crate) struct Router {
    /// For each [`End`], its moves, and the squares walked from it.
    ways: [Ways; 2],
    halves: [Vec<Square>; 2],
    crossings: Vec<Crossing>,
}

impl Router {
    /// Makes `path` a shortest or cheapest path. `None` if the labels hold none, which for squares
    /// that have a distance means that the table is damaged. It must not be dense.
    pub fn route(
        &mut self,
        table: &MapTable,
        ends @ [from, to]: [Square; 2],
        path: &mut Vec<Square>,
    ) -> Option<()> {
        let map = &Walker::new(table)?;
        for end in End::BOTH {
            self.ways[end as usize].reset(&table.ground, end);
        }
        let forward = &self.ways[End::Source as usize];
        if let Some(total) = map.walk_straight(forward, ends, path)
            && total == map.find_crossings(End::Source, ends, &mut self.crossings)?
        {
            return Some(());
        }
        let avoids_diagonals = forward.avoids_diagonals();
        self.meet(map, ends, End::Source)?;
        self.join_halves(path);
        if avoids_diagonals {
            // Going straight for as long as possible can pass the near way round an obstacle.
            let taken = diagonal_steps(path);
            let needed = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
            if taken.saturating_sub(needed) * MOVES_A_SPARE_DIAGONAL >= path.len() as u64 {
                self.meet(map, ends, End::Target)?;
                if self.halves.iter().map(|half| diagonal_steps(half)).sum::<u64>() < taken {
                    self.join_halves(path);
                }
            }
        }
        Some(())
    }

    /// Walks from each end in turn, `end` first, until the halves meet. Once each is mostly enough.
    fn meet(&mut self, map: &Walker<'_>, ends: [Square; 2], mut end: End) -> Option<()> {
        let Self { ways, halves, crossings } = self;
        for (half, start) in halves.iter_mut().zip(ends) {
            half.clear();
            half.push(start);
        }
        let (mut expected, mut other_stood_still) = (None, false);
        loop {
            let (near, far) = (end as usize, end.other() as usize);
            let tips = [*halves[near].last()?, *halves[far].last()?];
            let total = map.find_crossings(end, tips, crossings)?;
            let left = map.walk(end, &mut ways[near], crossings, total, &mut halves[near])?;
            if left == 0 && expected.is_none_or(|expected| expected == total) {
                return (halves[near].last() == halves[far].last()).then_some(());
            }
            // In a sound table the totals agree, one end can move, and no square is entered twice.
            if expected.is_some_and(|expected| expected != total)
                || left == total && other_stood_still
                || halves[near].len() + halves[far].len() > map.table.open_squares
            {
                return None;
            }
            if let [.., previous, last] = halves[near][..] {
                // The halves join without a turn if the other one ends in this direction.
                let (rows, cols) = (previous.row - last.row, previous.col - last.col);
                ways[far].postpone((rows as i32, cols as i32));
            }
            (end, expected, other_stood_still) = (end.other(), Some(left), left == total);
        }
    }

    fn join_halves(&self, path: &mut Vec<Square>) {
        let [head, tail] = &self.halves;
        path.clone_from(head);
        path.extend(tail.iter().rev().skip(1));
    }
}

fn diagonal_steps(path: &[Square]) -> u64 {
    let step =
        |two: &[Square]| ((two[1].row - two[0].row) as i32, (two[1].col - two[0].col) as i32);
    path.windows(2).map(step).filter(|&step| is_diagonal(step)).count() as u64
}
