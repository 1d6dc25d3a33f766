//! What moves cost.

use std::mem::MaybeUninit;

use hoptable::{Board, Cost, Costs};

use crate::arguments::{array, create, given};
use crate::map::hoptable_map;
use crate::status::{Coded, ErrorCode, HOPTABLE_ERROR_LIMIT, HOPTABLE_UNREACHABLE};

/// As `diagonal`: exactly the square root of 2. It equals M_SQRT2 and sqrt(2.0).
#[expect(clippy::approx_constant, reason = "the header needs a literal")]
pub const HOPTABLE_SQRT2: f64 = 1.4142135623730951;

/// What each move costs: that of the square that it lands on, times `diagonal` for a diagonal step
/// of one square. A cost or factor is at most 1,000,000. A factor has at most three decimals; costs
/// with more, 0.1f among them, give totals within one part in a million. The handle never changes.
pub struct hoptable_costs(pub(crate) Costs);

#[inline]
pub(crate) fn cost_code(cost: Option<Cost>) -> f64 {
    cost.map_or(HOPTABLE_UNREACHABLE.into(), Cost::to_f64)
}

fn with_diagonal(costs: &Costs, factor: f64) -> Coded<hoptable_costs> {
    let is_root = factor == HOPTABLE_SQRT2;
    Ok(hoptable_costs(if is_root { costs.diagonal_sqrt2() } else { costs.diagonal(factor)? }))
}

/// The number of values that a caller has for `each` on every square.
fn value_count(rows: u64, cols: u64, each: usize) -> Coded<usize> {
    let squares = rows.checked_mul(cols).and_then(|squares| usize::try_from(squares).ok());
    let count = squares.and_then(|squares| squares.checked_mul(each));
    count.ok_or_else(|| {
        let message = format_args!("no array holds {rows} x {cols} x {each} costs");
        ErrorCode::new(HOPTABLE_ERROR_LIMIT, message)
    })
}

/// Makes costs for any board, on which every square costs 1.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_costs_new(
    diagonal: f64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_costs>>>>,
) -> i32 {
    create(out, || with_diagonal(&Costs::new(), diagonal))
}

/// Makes costs from that of entering each square, row by row. 0 or less, or INFINITY, is a wall in
/// a query for a cost on any map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_costs_entering(
    rows: u64,
    cols: u64,
    values: *const f64,
    diagonal: f64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_costs>>>>,
) -> i32 {
    create(out, || {
        let board = Board::new(rows, cols)?;
        // SAFETY: the header's pointer rules.
        let values = unsafe { array(values, value_count(rows, cols, 1)?, "values") }?;
        with_diagonal(&Costs::entering(board, values)?, diagonal)
    })
}

/// Makes costs from that of leaving each square by each of a piece's steps, which allows one-way
/// lanes. Each square in turn has `steps` values, in order of the step's row and then its column:
/// for the wazir up, left, right, down. 0 or less, or INFINITY, forbids a step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_costs_leaving(
    rows: u64,
    cols: u64,
    steps: usize,
    values: *const f64,
    diagonal: f64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_costs>>>>,
) -> i32 {
    create(out, || {
        let board = Board::new(rows, cols)?;
        // SAFETY: the header's pointer rules.
        let values = unsafe { array(values, value_count(rows, cols, steps)?, "values") }?;
        with_diagonal(&Costs::leaving(board, steps, values)?, diagonal)
    })
}

/// Makes the board that the costs are for, with a wall on each square that cannot be entered.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_costs_map(
    costs: Option<&hoptable_costs>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_map>>>>,
) -> i32 {
    create(out, || {
        let message = "these costs are for any board: make one with hoptable_map_new";
        let map = given(costs, "costs")?.0.map();
        map.map(hoptable_map::new).ok_or_else(|| ErrorCode::input(message))
    })
}

/// Frees costs.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_costs_free(costs: Option<Box<hoptable_costs>>) {
    drop(costs);
}
