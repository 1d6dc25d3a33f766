//! The fast path for a map that was baked with costs.

use std::mem::MaybeUninit;

use hoptable::{BakedCosts, Square};

use crate::arguments::{array, create, given, hoptable_square, zeroed};
use crate::costs::cost_code;
use crate::lookup::hoptable_query;
use crate::status::{HOPTABLE_OK, HOPTABLE_UNREACHABLE, guard, status};
use crate::tables::hoptable_tables;

/// One piece's least costs on one baked map. A valid query does not search, allocate or lock.
pub struct hoptable_cost_lookup(pub(crate) BakedCosts);

/// Binds the map that the tables were baked with costs for.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_lookup_new(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_cost_lookup>>>>,
) -> i32 {
    create(out, || Ok(hoptable_cost_lookup(given(tables, "tables")?.baked_costs()?)))
}

/// Returns the least total cost, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_lookup_distance(
    lookup: Option<&hoptable_cost_lookup>,
    from: hoptable_square,
    to: hoptable_square,
) -> f64 {
    guard(|| Ok(cost_code(given(lookup, "lookup")?.0.distance(from, to)?)))
}

/// Answers `count` queries, each with a cost or HOPTABLE_UNREACHABLE. If a square is off the board,
/// the message names the first such query, and the answers before it are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_cost_lookup_distances(
    lookup: Option<&hoptable_cost_lookup>,
    queries: *const hoptable_query,
    count: usize,
    answers: *mut f64,
) -> i32 {
    status(|| {
        let baked = &given(lookup, "lookup")?.0;
        // SAFETY: the header's pointer rules, and a query has the layout of four `u32`s.
        let queries = unsafe { array(queries.cast::<[u32; 4]>(), count, "queries") }?;
        // SAFETY: the header's pointer rules.
        let answers = unsafe { zeroed(answers, count) }?;
        Ok(baked.distances(queries, answers)?)
    })
}

/// Gives the square after `from` on a cheapest path, or `to` if `from` is `to`. Returns HOPTABLE_OK,
/// HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_lookup_next_step(
    lookup: Option<&hoptable_cost_lookup>,
    from: hoptable_square,
    to: hoptable_square,
    next: Option<&mut MaybeUninit<hoptable_square>>,
) -> i32 {
    guard(|| {
        let (baked, next) = (&given(lookup, "lookup")?.0, given(next, "next")?);
        next.write(match baked.next_step(from, to)? {
            Some(step) => step.into(),
            None if Square::from(from) == to.into() && baked.distance(from, to)?.is_some() => to,
            None => return Ok(HOPTABLE_UNREACHABLE),
        });
        Ok(HOPTABLE_OK)
    })
}

/// Frees a lookup of costs.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_cost_lookup_free(lookup: Option<Box<hoptable_cost_lookup>>) {
    drop(lookup);
}
