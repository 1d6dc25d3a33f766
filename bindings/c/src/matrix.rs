//! The distances from each of some squares to each of some others.

use hoptable::Square;
use hoptable::internal::check_matrix_size;

use crate::arguments::{given, hoptable_square, square_list, zeroed};
use crate::cost_lookup::hoptable_cost_lookup;
use crate::costs::hoptable_costs;
use crate::lookup::{BoundTable, hoptable_lookup};
use crate::map::hoptable_map;
use crate::piece::hoptable_piece;
use crate::solver::{hoptable_solver, solve};
use crate::status::{Coded, status};

/// Checks the arguments that every matrix has, and has `fill` work out the answers.
///
/// Safety: each list is null or has its count of squares, and `answers` is null or has room for the
/// product of the counts.
pub(crate) unsafe fn matrix<T: Copy + Default>(
    (sources, source_count): (*const hoptable_square, usize),
    (targets, target_count): (*const hoptable_square, usize),
    answers: *mut T,
    fill: impl FnOnce(&[Square], &[Square], &mut [T]) -> Coded<()>,
) -> i32 {
    status(|| {
        check_matrix_size(source_count, target_count)?;
        // SAFETY: the caller's promise.
        let from = unsafe { square_list(sources, source_count, "sources") }?;
        // SAFETY: the caller's promise.
        let to = unsafe { square_list(targets, target_count, "targets") }?;
        // SAFETY: the caller's promise.
        fill(&from, &to, unsafe { zeroed(answers, source_count * target_count) }?)
    })
}

/// Writes a row for each source: its distance to each target, or HOPTABLE_UNREACHABLE. `answers` has
/// room for `source_count` times `target_count` of them, and more than 100 million is
/// HOPTABLE_ERROR_LIMIT. Unlike a lookup's other queries, it allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_lookup_matrix(
    lookup: Option<&hoptable_lookup>,
    sources: *const hoptable_square,
    source_count: usize,
    targets: *const hoptable_square,
    target_count: usize,
    answers: *mut i32,
) -> i32 {
    let fill = |from: &_, to: &_, out: &mut _| match &given(lookup, "lookup")?.0 {
        BoundTable::Empty(empty) => Ok(empty.matrix(from, to, out)?),
        BoundTable::Baked(baked) => Ok(baked.matrix(from, to, out)?),
    };
    // SAFETY: the header's pointer rules.
    unsafe { matrix((sources, source_count), (targets, target_count), answers, fill) }
}

/// As hoptable_lookup_matrix, for the least costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_cost_lookup_matrix(
    lookup: Option<&hoptable_cost_lookup>,
    sources: *const hoptable_square,
    source_count: usize,
    targets: *const hoptable_square,
    target_count: usize,
    answers: *mut f64,
) -> i32 {
    let fill =
        |from: &_, to: &_, out: &mut _| Ok(given(lookup, "lookup")?.0.matrix(from, to, out)?);
    // SAFETY: the header's pointer rules.
    unsafe { matrix((sources, source_count), (targets, target_count), answers, fill) }
}

/// As hoptable_lookup_matrix, on any map. Where no table or formula serves, it measures one field
/// for each square of the shorter list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_matrix(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    sources: *const hoptable_square,
    source_count: usize,
    targets: *const hoptable_square,
    target_count: usize,
    answers: *mut i64,
) -> i32 {
    let fill = |from: &_, to: &_, out: &mut _| {
        solve(solver, piece, map, |solver, piece, map| {
            solver.matrix(piece, map, from, to, out)?;
            Ok(())
        })
    };
    // SAFETY: the header's pointer rules.
    unsafe { matrix((sources, source_count), (targets, target_count), answers, fill) }
}

/// As hoptable_solver_matrix, for the least costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_solver_cost_matrix(
    solver: Option<&hoptable_solver>,
    piece: Option<&hoptable_piece>,
    map: Option<&hoptable_map>,
    costs: Option<&hoptable_costs>,
    sources: *const hoptable_square,
    source_count: usize,
    targets: *const hoptable_square,
    target_count: usize,
    answers: *mut f64,
) -> i32 {
    let fill = |from: &_, to: &_, out: &mut _| {
        let costs = &given(costs, "costs")?.0;
        solve(solver, piece, map, |solver, piece, map| {
            solver.cost_matrix(piece, map, costs, from, to, out)?;
            Ok(())
        })
    };
    // SAFETY: the header's pointer rules.
    unsafe { matrix((sources, source_count), (targets, target_count), answers, fill) }
}
