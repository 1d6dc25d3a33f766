//! Any query, from any thread.

use std::mem::MaybeUninit;

use hoptable::internal::{Pool, SolverSettings};
use hoptable::{FieldOptions, Map, Piece, Solver, Square};

use crate::arguments::{buffer, create, given, handles, hoptable_square, limit, square_list};
use crate::costs::{cost_code, hoptable_costs};
use crate::field::hoptable_field;
use crate::map::hoptable_map;
use crate::piece::hoptable_piece;
use crate::status::{
    Coded, ErrorCode, HOPTABLE_ERROR_BUFFER, HOPTABLE_OK, HOPTABLE_UNREACHABLE, guard, status,
};
use crate::tables::hoptable_tables;

/// As `max_moves`: as far as the piece gets.
pub const HOPTABLE_ANY_MOVES: i32 = -1;

/// As `max_cost`: as far as the piece gets.
pub const HOPTABLE_ANY_COST: f64 = -1.0;

/// Answers any query, from a table where one covers it and otherwise by formula or search. Threads
/// that share it search in parallel: it keeps scratch space for each query that runs at once.
pub struct hoptable_solver(Pool);

/// Runs a query on a solver from the pool.
pub(crate) fn solve<T>(
    pool: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    query: impl FnOnce(&mut Solver, &Piece, &Map) -> Coded<T>,
) -> Coded<T> {
    let (pool, piece, map) = (given(pool, "solver")?, given(piece, "piece")?, given(map, "map")?);
    pool.0.solve(None, |solver| query(solver, &piece.0, &map.read()))
}

/// Makes a solver that tries these `count` tables in order, and then the built-in ones.
/// `work_limit` is the most steps that a search on an infinite or huge board may take before it
/// refuses, or 0 for 100 million.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_new(
    tables: *const *const hoptable_tables,
    count: usize,
    work_limit: u64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_solver>>>>,
) -> i32 {
    create(out, || {
        // SAFETY: the header's pointer rules.
        let tables = unsafe { handles(tables, count, "tables") }?;
        let tables = tables.iter().map(|tables| tables.0.clone()).collect();
        let mut settings = SolverSettings::default();
        if work_limit != 0 {
            settings.limits.work = work_limit;
        }
        Ok(hoptable_solver(Pool::new(tables, settings)))
    })
}

/// Returns the least number of moves, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_solver_distance(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    from: hoptable_square,
    to: hoptable_square,
) -> i64 {
    guard(|| {
        solve(solver, piece, map, |solver, piece, map| {
            let moves = solver.distance(piece, map, from, to)?.distance();
            Ok(moves.map_or(HOPTABLE_UNREACHABLE.into(), |moves| moves as i64))
        })
    })
}

/// Writes the squares of one shortest path, both ends included, and their number in `*count`.
/// Returns HOPTABLE_OK, HOPTABLE_UNREACHABLE or an error. With HOPTABLE_ERROR_BUFFER, `*count` is
/// the capacity that it needs; with the other negative results it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_path(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    from: hoptable_square,
    to: hoptable_square,
    squares: *mut hoptable_square,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> i32 {
    guard(|| {
        let count = given(count, "count")?.write(0);
        // SAFETY: the header's pointer rules.
        let room = unsafe { buffer(squares, capacity, "squares") }?;
        solve(solver, piece, map, |solver, piece, map| {
            let Some(path) = solver.path(piece, map, from, to)?.squares() else {
                return Ok(HOPTABLE_UNREACHABLE);
            };
            write_path(path, room, count)?;
            Ok(HOPTABLE_OK)
        })
    })
}

pub(crate) fn check_room(area: usize, capacity: usize) -> Coded<()> {
    if area > capacity {
        let message = format!("the field has {area} squares, and there is room for {capacity}");
        return Err(ErrorCode::new(HOPTABLE_ERROR_BUFFER, message));
    }
    Ok(())
}

pub(crate) fn write_field(costs: &[f64], room: &mut [MaybeUninit<f64>]) -> Coded<()> {
    check_room(costs.len(), room.len())?;
    for (slot, &cost) in room.iter_mut().zip(costs) {
        slot.write(cost);
    }
    Ok(())
}

pub(crate) fn write_path(
    path: &[Square],
    room: &mut [MaybeUninit<hoptable_square>],
    count: &mut usize,
) -> Coded<()> {
    *count = path.len();
    if *count > room.len() {
        let message = format!("the path has {count} squares, and there is room for {}", room.len());
        return Err(ErrorCode::new(HOPTABLE_ERROR_BUFFER, message));
    }
    for (slot, &square) in room.iter_mut().zip(path) {
        slot.write(square.into());
    }
    Ok(())
}

/// Measures every square from the nearest of `count` squares, or `toward` it, which differs for a
/// one-way piece. Anything past `max_moves` counts as unreachable. Any negative number, such as
/// HOPTABLE_ANY_MOVES, sets no such limit, but an infinite or huge board needs one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_field(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    squares: *const hoptable_square,
    count: usize,
    toward: bool,
    max_moves: i32,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_field>>>>,
) -> i32 {
    create(out, || {
        // SAFETY: the header's pointer rules.
        let squares = unsafe { square_list(squares, count, "squares") }?;
        let options = FieldOptions::new().toward(toward);
        let options = u32::try_from(max_moves).map_or(options, |most| options.max_moves(most));
        solve(solver, piece, map, |solver, piece, map| {
            Ok(hoptable_field(solver.field(piece, map, &squares, options)?.clone()))
        })
    })
}

/// Returns the least total cost, HOPTABLE_UNREACHABLE or an error. The piece must neither ride nor
/// have a range, and the board must fit a grid.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_solver_cost(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    from: hoptable_square,
    to: hoptable_square,
) -> f64 {
    guard(|| {
        let costs = &given(costs, "costs")?.0;
        solve(solver, piece, map, |solver, piece, map| {
            Ok(cost_code(solver.cost(piece, map, costs, from, to)?.distance()))
        })
    })
}

/// Writes one path of the least total cost, as hoptable_solver_path does. Returns that cost,
/// HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_cheapest_path(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    from: hoptable_square,
    to: hoptable_square,
    squares: *mut hoptable_square,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> f64 {
    guard(|| {
        let count = given(count, "count")?.write(0);
        let costs = &given(costs, "costs")?.0;
        // SAFETY: the header's pointer rules.
        let room = unsafe { buffer(squares, capacity, "squares") }?;
        solve(solver, piece, map, |solver, piece, map| {
            let route = solver.cheapest_path(piece, map, costs, from, to)?;
            write_path(route.squares().unwrap_or_default(), room, count)?;
            Ok(cost_code(route.answer().distance()))
        })
    })
}

/// Writes the least cost of every square from the nearest of `count` squares, or `toward` it, row
/// by row. Walls, squares out of reach and those past `max_cost` get HOPTABLE_UNREACHABLE. Any
/// negative number, such as HOPTABLE_ANY_COST, sets no such limit. It is HOPTABLE_ERROR_BUFFER if
/// `capacity` is less than the map's rows times its columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_cost_field(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    squares: *const hoptable_square,
    count: usize,
    toward: bool,
    max_cost: f64,
    answers: *mut f64,
    capacity: usize,
) -> i32 {
    status(|| {
        let costs = &given(costs, "costs")?.0;
        // SAFETY: the header's pointer rules.
        let squares = unsafe { square_list(squares, count, "squares") }?;
        // SAFETY: the header's pointer rules.
        let room = unsafe { buffer(answers, capacity, "answers") }?;
        let max_cost = limit(max_cost, "max_cost", "HOPTABLE_ANY_COST")?;
        let options = FieldOptions::new().toward(toward);
        let options = max_cost.map_or(options, |most| options.max_cost(most));
        solve(solver, piece, map, |solver, piece, map| {
            write_field(&solver.cost_field(piece, map, costs, &squares, options)?.to_vec(), room)
        })
    })
}

/// Frees a solver.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_solver_free(solver: Option<Box<hoptable_solver>>) {
    drop(solver);
}
