//! A map that changes, with a table that follows it.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use hoptable::{FieldOptions, Level, Map, Square};

use crate::arguments::{buffer, create, given, hoptable_square, limit, lock, square_list};
use crate::costs::{cost_code, hoptable_costs};
use crate::map::hoptable_map;
use crate::matrix::matrix;
use crate::piece::hoptable_piece;
use crate::solver::{write_field, write_path};
use crate::status::{Coded, ErrorCode, HOPTABLE_OK, HOPTABLE_UNREACHABLE, guard, status};
use crate::tables::hoptable_tables;

/// As `seconds`: for as long as it takes.
pub const HOPTABLE_ANY_TIME: f64 = -1.0;

/// One piece on one map, whose walls and costs may change. Every answer is exact for the level as it
/// is. Without costs, each move costs 1. Calls on one level take turns: give each thread a clone.
pub struct hoptable_level(Mutex<Level>);

/// Waits for the level's turn.
pub(crate) fn locked(level: Option<&hoptable_level>) -> Coded<MutexGuard<'_, Level>> {
    Ok(lock(&given(level, "level")?.0))
}

fn counting_moves(piece: Option<&hoptable_piece>, map: Option<&hoptable_map>) -> Coded<Level> {
    Ok(Level::new(given(piece, "piece")?.0.clone(), given(map, "map")?.read().clone()))
}

/// Makes a level from a copy of the map.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_new(
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_level>>>>,
) -> i32 {
    create(out, || Ok(hoptable_level(counting_moves(piece, map)?.into())))
}

/// As hoptable_level_new, with a copy of the costs, whose own walls join the map's.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_with_costs(
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_level>>>>,
) -> i32 {
    create(out, || {
        let level = counting_moves(piece, map)?.with_costs(given(costs, "costs")?.0.clone())?;
        Ok(hoptable_level(level.into()))
    })
}

/// Makes a level of a baked file's piece, map and costs, with its table. Edits never reach the file.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_baked(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_level>>>>,
) -> i32 {
    create(out, || Ok(hoptable_level(given(tables, "tables")?.baked_map()?.into())))
}

/// Makes a level that changes apart from this one. They share the table until either mends it.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_clone(
    level: Option<&hoptable_level>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_level>>>>,
) -> i32 {
    create(out, || Ok(hoptable_level(locked(level)?.clone().into())))
}

/// Puts a wall on a square.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_block(
    level: Option<&hoptable_level>,
    square: hoptable_square,
) -> i32 {
    status(|| Ok(locked(level)?.block(square)?))
}

/// Takes the wall off a square. One that is a wall in the costs needs hoptable_level_set_cost.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_unblock(
    level: Option<&hoptable_level>,
    square: hoptable_square,
) -> i32 {
    status(|| Ok(locked(level)?.unblock(square)?))
}

/// Changes the cost of entering a square, and takes its wall off. 0 or less, or INFINITY, blocks it.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_set_cost(
    level: Option<&hoptable_level>,
    square: hoptable_square,
    cost: f64,
) -> i32 {
    status(|| Ok(locked(level)?.set_cost(square, cost)?))
}

/// Makes a table in memory, which queries then use, and which follows every edit. `may_open` has
/// `count` walls that may go later, and with `all_may_open` any wall may. Such walls make the table
/// larger, and while any other is open, queries are searched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_level_bake(
    level: Option<&hoptable_level>,
    may_open: *const hoptable_square,
    count: usize,
    all_may_open: bool,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules.
        let doors = unsafe { square_list(may_open, count, "may_open") }?;
        let mut level = locked(level)?;
        let mut marked = Map::new(level.map().board());
        doors.into_iter().try_for_each(|door| marked.block(door))?;
        Ok(level.bake(|wall| all_may_open || marked.is_blocked(wall))?)
    })
}

/// Brings the table up to date, or works at that for about `seconds`. Any negative number, such as
/// HOPTABLE_ANY_TIME, sets no limit. `*is_current` says whether a table now holds every distance. No
/// answer depends on calling it, since queries mend too.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_mend(
    level: Option<&hoptable_level>,
    seconds: f64,
    is_current: Option<&mut MaybeUninit<bool>>,
) -> i32 {
    status(|| {
        let is_current = given(is_current, "is_current")?.write(false);
        let seconds = limit(seconds, "seconds", "HOPTABLE_ANY_TIME")?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        *is_current = locked(level)?.mend(time)?;
        Ok(())
    })
}

/// Returns the least total cost, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_distance(
    level: Option<&hoptable_level>,
    from: hoptable_square,
    to: hoptable_square,
) -> f64 {
    guard(|| Ok(cost_code(locked(level)?.distance(from, to)?)))
}

/// As hoptable_solver_cheapest_path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_level_path(
    level: Option<&hoptable_level>,
    from: hoptable_square,
    to: hoptable_square,
    squares: *mut hoptable_square,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> f64 {
    guard(|| {
        let count = given(count, "count")?.write(0);
        // SAFETY: the header's pointer rules.
        let room = unsafe { buffer(squares, capacity, "squares") }?;
        let mut level = locked(level)?;
        let Some(path) = level.path(from, to)? else { return Ok(cost_code(None)) };
        write_path(path.squares(), room, count)?;
        Ok(path.cost().to_f64())
    })
}

/// As hoptable_cost_lookup_next_step.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_next_step(
    level: Option<&hoptable_level>,
    from: hoptable_square,
    to: hoptable_square,
    next: Option<&mut MaybeUninit<hoptable_square>>,
) -> i32 {
    guard(|| {
        let (mut level, next) = (locked(level)?, given(next, "next")?);
        next.write(match level.next_step(from, to)? {
            Some(step) => step.into(),
            None if Square::from(from) == to.into() && !level.map().is_blocked(to) => to,
            None => return Ok(HOPTABLE_UNREACHABLE),
        });
        Ok(HOPTABLE_OK)
    })
}

/// As hoptable_solver_cost_field. For an infinite or huge board, use hoptable_solver_field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_level_field(
    level: Option<&hoptable_level>,
    squares: *const hoptable_square,
    count: usize,
    toward: bool,
    max_cost: f64,
    answers: *mut f64,
    capacity: usize,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules.
        let squares = unsafe { square_list(squares, count, "squares") }?;
        // SAFETY: the header's pointer rules.
        let room = unsafe { buffer(answers, capacity, "answers") }?;
        let mut level = locked(level)?;
        let options = FieldOptions::new().toward(toward);
        let options = match limit(max_cost, "max_cost", "HOPTABLE_ANY_COST")? {
            None => options,
            Some(most) if level.costs().is_some() => options.max_cost(most),
            Some(most) => options.max_moves(most as u32),
        };
        let board_size = level.map().board().size();
        let field = level.field(&squares, options)?;
        let (rows, cols) = field.shape();
        if board_size != Some((rows as u64, cols as u64)) {
            let message = "this board is too large for a whole field: use hoptable_solver_field";
            return Err(ErrorCode::input(message));
        }
        write_field(&field.to_vec()?, room)
    })
}

/// As hoptable_solver_cost_matrix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_level_matrix(
    level: Option<&hoptable_level>,
    sources: *const hoptable_square,
    source_count: usize,
    targets: *const hoptable_square,
    target_count: usize,
    answers: *mut f64,
) -> i32 {
    let fill = |from: &_, to: &_, out: &mut _| Ok(locked(level)?.matrix(from, to, out)?);
    // SAFETY: the header's pointer rules.
    unsafe { matrix((sources, source_count), (targets, target_count), answers, fill) }
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_free(level: Option<Box<hoptable_level>>) {
    drop(level);
}
