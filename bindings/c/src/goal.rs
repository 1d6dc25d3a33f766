//! Handles that are bound to one goal. Each has a lock, because a query writes to its cache and
//! the header lets threads share any handle. A slot of the cache is written whole, so a panic leaves
//! nothing half done.

use std::mem::MaybeUninit;
use std::sync::Mutex;

use hoptable::{BakedCosts, Goal, Square};

use crate::arguments::{buffer, create, given, hoptable_square, lock};
use crate::cost_lookup::hoptable_cost_lookup;
use crate::costs::cost_code;
use crate::lookup::{BoundTable, code, hoptable_lookup};
use crate::status::{Coded, ErrorCode, guard};

/// The way to one square of a baked map. It takes at most 1 KiB, and a valid query does not search
/// or allocate. It remembers the squares that it was asked about last, so keep one for each agent.
pub struct hoptable_goal(Mutex<Goal>);

/// As hoptable_goal, on a map that was baked with costs.
pub struct hoptable_cost_goal(Mutex<Goal<BakedCosts>>);

const _: () =
    assert!(size_of::<hoptable_goal>() <= 1024 && size_of::<hoptable_cost_goal>() <= 1024);

/// Binds a square of a baked map.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_goal_new(
    lookup: Option<&hoptable_lookup>,
    square: hoptable_square,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_goal>>>>,
) -> i32 {
    create(out, || {
        let BoundTable::Baked(baked) = &given(lookup, "lookup")?.0 else {
            let message = "only a baked map has goals: bake it, or use hoptable_lookup_distance";
            return Err(ErrorCode::input(message));
        };
        Ok(hoptable_goal(baked.goal(square)?.into()))
    })
}

/// Returns the least number of moves to the goal, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_goal_distance(
    goal: Option<&hoptable_goal>,
    from: hoptable_square,
) -> i32 {
    guard(|| Ok(code(lock(&given(goal, "goal")?.0).distance(from)?)))
}

/// Gives the squares one move on that have a path to the goal, and their distances: the nearest
/// first, and equals by row and then column. It stops when `capacity` items of each array are
/// full. Returns how many it wrote, or an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_goal_neighbours(
    goal: Option<&hoptable_goal>,
    from: hoptable_square,
    squares: *mut hoptable_square,
    distances: *mut i32,
    capacity: usize,
) -> i32 {
    guard(|| {
        let mut goal = lock(&given(goal, "goal")?.0);
        let neighbours = goal.neighbours(from)?.map(|(next, moves)| (next, moves as i32));
        // SAFETY: the header's pointer rules.
        unsafe { write_neighbours(neighbours, squares, distances, capacity) }
    })
}

/// Frees a goal.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_goal_free(goal: Option<Box<hoptable_goal>>) {
    drop(goal);
}

/// Binds a square of a map that was baked with costs.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_goal_new(
    lookup: Option<&hoptable_cost_lookup>,
    square: hoptable_square,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_cost_goal>>>>,
) -> i32 {
    create(out, || Ok(hoptable_cost_goal(given(lookup, "lookup")?.0.goal(square)?.into())))
}

/// Returns the least total cost to the goal, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_goal_distance(
    goal: Option<&hoptable_cost_goal>,
    from: hoptable_square,
) -> f64 {
    guard(|| Ok(cost_code(lock(&given(goal, "goal")?.0).distance(from)?)))
}

/// As hoptable_goal_neighbours. Each distance is the least cost from `from` by way of that square,
/// so the first square is on a cheapest path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_cost_goal_neighbours(
    goal: Option<&hoptable_cost_goal>,
    from: hoptable_square,
    squares: *mut hoptable_square,
    distances: *mut f64,
    capacity: usize,
) -> i32 {
    guard(|| {
        let mut goal = lock(&given(goal, "goal")?.0);
        let neighbours = goal.neighbours(from)?.map(|(next, cost)| (next, cost.to_f64()));
        // SAFETY: the header's pointer rules.
        unsafe { write_neighbours(neighbours, squares, distances, capacity) }
    })
}

/// Frees a goal with costs.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_goal_free(goal: Option<Box<hoptable_cost_goal>>) {
    drop(goal);
}

/// Safety: each array is null or has room for `capacity` items that nothing else uses.
unsafe fn write_neighbours<T>(
    neighbours: impl Iterator<Item = (Square, T)>,
    squares: *mut hoptable_square,
    distances: *mut T,
    capacity: usize,
) -> Coded<i32> {
    // SAFETY: the caller's promise.
    let squares = unsafe { buffer(squares, capacity, "squares") }?;
    // SAFETY: the caller's promise.
    let distances = unsafe { buffer(distances, capacity, "distances") }?;
    let mut count = 0;
    for ((square, distance), neighbour) in squares.iter_mut().zip(distances).zip(neighbours) {
        square.write(neighbour.0.into());
        distance.write(neighbour.1);
        count += 1;
    }
    Ok(count)
}
