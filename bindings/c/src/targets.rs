//! The nearest of many targets, the closest square, and flow.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use hoptable::{Square, Targets};

use crate::arguments::{buffer, create, given, hoptable_square, lock};
use crate::costs::cost_code;
use crate::level::{hoptable_level, locked};
use crate::solver::check_room;
use crate::status::{Coded, ErrorCode, HOPTABLE_OK, HOPTABLE_UNREACHABLE, guard, status};

/// A list of squares that are alike to go to, for many queries. It keeps what it has worked out from a
/// level's table, and notices when that has changed. Calls on one list take turns.
pub struct hoptable_targets(Mutex<Targets>);

/// Waits for the list's turn. A level is always locked first, so no two calls wait for each other.
fn listed(targets: Option<&hoptable_targets>) -> Coded<MutexGuard<'_, Targets>> {
    Ok(lock(&given(targets, "targets")?.0))
}

/// Makes an empty list.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_targets_new(
    out: Option<&mut MaybeUninit<Option<Box<hoptable_targets>>>>,
) -> i32 {
    create(out, || Ok(hoptable_targets(Mutex::default())))
}

/// Adds a target at the end, which counts as `start` farther off: from 0 to 1,000,000, with up to three
/// decimals. Once one is not 0, the list is searched, and needs a piece and a board that take costs.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_targets_add(
    targets: Option<&hoptable_targets>,
    square: hoptable_square,
    start: f64,
) -> i32 {
    status(|| {
        if start == 0.0 {
            listed(targets)?.push(square);
        } else {
            listed(targets)?.push_starting_at(square, start)?;
        }
        Ok(())
    })
}

/// Takes out the target with this index. The later ones move up, and the next query prepares them anew.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_targets_remove(targets: Option<&hoptable_targets>, index: usize) -> i32 {
    status(|| {
        let removed = listed(targets)?.remove(index);
        removed.ok_or_else(|| ErrorCode::input(format!("there is no target {index}")))?;
        Ok(())
    })
}

/// Frees a list.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_targets_free(targets: Option<Box<hoptable_targets>>) {
    drop(targets);
}

/// Returns the least cost to any target, with its start value; HOPTABLE_UNREACHABLE; or an error. With a
/// cost, `*index` is that target's place in the list, and of equals the first.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_nearest(
    level: Option<&hoptable_level>,
    from: hoptable_square,
    targets: Option<&hoptable_targets>,
    index: Option<&mut MaybeUninit<usize>>,
) -> f64 {
    guard(|| {
        let index = given(index, "index")?;
        let found = locked(level)?.nearest(from, &mut *listed(targets)?)?;
        let Some(nearest) = found else { return Ok(cost_code(None)) };
        index.write(nearest.index);
        Ok(nearest.cost.to_f64())
    })
}

/// Stores `to` if there is a path to it. Otherwise it stores the reachable square that is nearest to it
/// in a straight line: of equals the cheapest to reach, and then the first by row and column. Returns
/// HOPTABLE_UNREACHABLE if `from` is a wall. An infinite or huge board is an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_level_closest(
    level: Option<&hoptable_level>,
    from: hoptable_square,
    to: hoptable_square,
    closest: Option<&mut MaybeUninit<hoptable_square>>,
) -> i32 {
    guard(|| {
        let closest = given(closest, "closest")?;
        let Some(square) = locked(level)?.closest(from, to)? else {
            return Ok(HOPTABLE_UNREACHABLE);
        };
        closest.write(square.into());
        Ok(HOPTABLE_OK)
    })
}

/// For every square, row by row, stores the index of its nearest target in `owners`, or
/// HOPTABLE_UNREACHABLE, and the next square toward that in `next`. One that has arrived, or has no way,
/// stays where it is. Each array has room for `capacity` items. An infinite or huge board is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_level_flow(
    level: Option<&hoptable_level>,
    targets: Option<&hoptable_targets>,
    next: *mut hoptable_square,
    owners: *mut i64,
    capacity: usize,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules.
        let (next, owners) =
            unsafe { (buffer(next, capacity, "next")?, buffer(owners, capacity, "owners")?) };
        let flow = locked(level)?.flow(&mut *listed(targets)?)?;
        let (rows, cols) = flow.shape();
        check_room(rows * cols, capacity)?;
        for index in 0..rows * cols {
            let at = Square::new((index / cols) as i64, (index % cols) as i64);
            next[index].write(flow.step(at).unwrap_or(at).into());
            owners[index].write(flow.owner(at).map_or(HOPTABLE_UNREACHABLE.into(), |it| it as i64));
        }
        Ok(())
    })
}
