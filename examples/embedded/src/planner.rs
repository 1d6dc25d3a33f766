//! A planner for many robots: tasks are assigned greedily from a matrix of distances, and PIBT
//! moves the robots, each with a goal handle in place of a table of the whole map.

use std::error::Error;

use hoptable::{Baked, Square};

use crate::pibt::{Fleet, Guide};

/// PIBT can go on for ever where robots block each other in a dead end.
const MAX_TICKS: usize = 10_000;

/// Where all the robots are at each tick.
pub type Plan = Vec<Vec<Square>>;

/// Each robot's goal. The nearest robot and task are paired first, and so on. A robot that gets no
/// task has its own square.
pub fn assign(map: &Baked, robots: &[Square], tasks: &[Square]) -> hoptable::Result<Vec<Square>> {
    let mut moves = vec![0; robots.len() * tasks.len()];
    map.matrix(robots, tasks, &mut moves)?;
    let mut pairs: Vec<_> = (0..moves.len()).filter(|&pair| moves[pair] >= 0).collect();
    pairs.sort_by_key(|&pair| moves[pair]);

    let mut goals = robots.to_vec();
    let (mut is_busy, mut is_taken) = (vec![false; robots.len()], vec![false; tasks.len()]);
    for (robot, task) in pairs.iter().map(|pair| (pair / tasks.len(), pair % tasks.len())) {
        if !is_busy[robot] && !is_taken[task] {
            (goals[robot], is_busy[robot], is_taken[task]) = (tasks[task], true, true);
        }
    }
    Ok(goals)
}

/// Moves the robots until each has been on its goal.
pub fn plan(map: &Baked, robots: &[Square], goals: &[Square]) -> Result<Plan, Box<dyn Error>> {
    let mut guides = Vec::new();
    for (&robot, &goal) in robots.iter().zip(goals) {
        let mut guide = map.goal(goal)?;
        guide.distance(robot)?.ok_or_else(|| format!("there is no way from {robot} to {goal}"))?;
        guides.push(guide);
    }
    drive(Fleet::new(map.board(), robots, &mut guides), |_, _| Ok(()))
}

/// Ticks until the fleet is done. `before_tick` is given the ticks so far, and where the robots stand.
pub fn drive(
    mut fleet: Fleet<'_, impl Guide>,
    mut before_tick: impl FnMut(usize, &[Square]) -> Result<(), Box<dyn Error>>,
) -> Result<Plan, Box<dyn Error>> {
    let mut plan = vec![fleet.places().to_vec()];
    while !fleet.is_done() {
        if plan.len() > MAX_TICKS {
            return Err(format!("some robot has not arrived after {MAX_TICKS} ticks").into());
        }
        before_tick(plan.len() - 1, fleet.places())?;
        fleet.tick();
        plan.push(fleet.places().to_vec());
    }
    Ok(plan)
}

#[cfg(test)]
pub mod tests {
    use std::collections::HashSet;

    use super::*;

    fn warehouse() -> Baked {
        hoptable::include_tables!("warehouse").baked().unwrap()
    }

    pub fn check_plan(plan: &Plan, goals: &[Square]) {
        let map = warehouse();
        for (tick, two) in plan.windows(2).enumerate() {
            assert_eq!(two[1].iter().collect::<HashSet<_>>().len(), goals.len(), "tick {tick}");
            let moves: HashSet<_> = two[0].iter().zip(&two[1]).collect();
            for &(from, to) in &moves {
                assert!(from == to || !moves.contains(&(to, from)), "a swap at tick {tick}");
                assert!(matches!(map.distance(*from, *to), Ok(Some(0 | 1))), "tick {tick}");
            }
        }
        for (robot, goal) in goals.iter().enumerate() {
            assert!(plan.iter().any(|places| places[robot] == *goal), "robot {robot}");
        }
    }

    #[test]
    fn robots_that_meet_head_on_in_an_aisle_neither_collide_nor_swap() {
        let (west, east) = (Square::new(4, 0), Square::new(4, 49));
        check_plan(&plan(&warehouse(), &[west, east], &[east, west]).unwrap(), &[east, west]);
    }

    #[test]
    fn a_crowd_crosses_the_warehouse_and_no_two_collide_or_swap() {
        let map = warehouse();
        let squares = (0..32).flat_map(|row| (0..50).map(move |col| Square::new(row, col)));
        let open = squares.filter(|&at| map.distance(at, at) == Ok(Some(0)));
        let robots: Vec<_> = open.step_by(3).collect();
        let goals: Vec<_> = robots.iter().rev().copied().collect();
        check_plan(&plan(&map, &robots, &goals).unwrap(), &goals);
    }

    #[test]
    fn a_task_goes_to_the_robot_with_the_shortest_way_round_the_shelves() {
        let robots = [Square::new(1, 7), Square::new(4, 1)];
        let (task, shelf) = (Square::new(4, 7), Square::new(2, 7));
        assert_eq!(assign(&warehouse(), &robots, &[shelf, task]).unwrap(), [robots[0], task]);
        assert!(plan(&warehouse(), &robots, &[shelf, task]).is_err());
    }
}
