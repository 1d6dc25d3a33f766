//! An aisle closes while the robots are on their way.
//!
//! A `Goal` belongs to a table that never changes. Here the robots ask one `Level` instead, whose table
//! follows its edits.

use std::cell::RefCell;
use std::error::Error;

use hoptable::{Level, Square, Tables};

use crate::pibt::{Fleet, Guide};
use crate::planner::{Plan, drive};

const STEPS: [(i64, i64); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

struct LevelGuide<'a> {
    level: &'a RefCell<Level>,
    goal: Square,
}

impl LevelGuide<'_> {
    /// `None` for a square that is off the board, a wall, or cut off from the goal.
    fn distance(&self, from: Square) -> Option<u32> {
        let cost = self.level.borrow_mut().distance(from, self.goal).ok().flatten()?;
        cost.to_whole()?.try_into().ok()
    }
}

impl Guide for LevelGuide<'_> {
    fn goal(&self) -> Square {
        self.goal
    }

    fn moves_left(&mut self, from: Square) -> u32 {
        self.distance(from).expect("each robot has a path to its goal")
    }

    fn steps(&mut self, from: Square) -> impl Iterator<Item = (Square, u32)> {
        let squares = STEPS.map(|(down, right)| Square::new(from.row + down, from.col + right));
        squares.into_iter().filter_map(|square| Some((square, self.distance(square)?)))
    }
}

/// As [`plan`](crate::planner::plan), but the squares of `aisle` close after so many ticks.
pub fn plan(
    tables: &Tables,
    robots: &[Square],
    goals: &[Square],
    (aisle, closing_tick): (&[Square], usize),
) -> Result<Plan, Box<dyn Error>> {
    let level = RefCell::new(Level::from_tables(tables)?);
    let check_ways = |places: &[Square]| -> Result<(), Box<dyn Error>> {
        for (&place, &goal) in places.iter().zip(goals) {
            let way = level.borrow_mut().distance(place, goal)?;
            way.ok_or_else(|| format!("there is no way from {place} to {goal}"))?;
        }
        Ok(())
    };
    check_ways(robots)?;
    let mut guides = Vec::from_iter(goals.iter().map(|&goal| LevelGuide { level: &level, goal }));
    let board = level.borrow().map().board();
    drive(Fleet::new(board, robots, &mut guides), |tick, places| {
        if tick == closing_tick {
            // There is no need to call `mend`: every answer is exact, and queries mend as they go.
            aisle.iter().try_for_each(|&square| level.borrow_mut().block(square))?;
            check_ways(places)?;
        }
        Ok(())
    })
}

/// The nine squares between two shelves.
pub fn third_in_row(row: i64) -> Vec<Square> {
    (25..34).map(|col| Square::new(row, col)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planner::tests::check_plan;

    const WEST: Square = Square::new(7, 0);
    const EAST: Square = Square::new(7, 49);

    fn tables() -> &'static Tables {
        hoptable::include_tables!("warehouse")
    }

    #[test]
    fn a_robot_goes_round_an_aisle_that_closes_ahead_of_it() {
        let ticks = |closing_tick| {
            plan(tables(), &[WEST], &[EAST], (&third_in_row(7), closing_tick)).unwrap().len() - 1
        };
        // Once it is through, the aisle no longer matters.
        assert_eq!([ticks(10), ticks(40)], [55, 49]);
    }

    #[test]
    fn a_crowd_keeps_out_of_the_closed_aisle_and_no_two_collide_or_swap() {
        let column = |col| Vec::from_iter((0..32).map(|row| Square::new(row, col)));
        let (robots, goals) = ([column(0), column(49)].concat(), [column(49), column(0)].concat());
        let aisle = third_in_row(7);
        let plan = plan(tables(), &robots, &goals, (&aisle, 10)).unwrap();
        check_plan(&plan, &goals);
        assert!(plan.iter().flatten().all(|place| !aisle.contains(place)));
    }

    #[test]
    fn an_aisle_cannot_close_on_a_robot() {
        assert!(plan(tables(), &[WEST], &[EAST], (&third_in_row(7), 30)).is_err());
    }
}
