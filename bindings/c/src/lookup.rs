//! The fast path.

use std::mem::MaybeUninit;

use hoptable::{Baked, Board, Lookup};

use crate::arguments::{array, create, given, hoptable_square, zeroed};
use crate::piece::hoptable_piece;
use crate::status::{ErrorCode, HOPTABLE_OK, HOPTABLE_UNREACHABLE, guard, status};
use crate::tables::hoptable_tables;

/// One piece's distances on one empty board or baked map. A valid query does not search, allocate
/// or lock.
pub struct hoptable_lookup(pub(crate) BoundTable);

pub(crate) enum BoundTable {
    Empty(Lookup),
    Baked(Baked),
}

/// One query of a batch.
#[repr(C)]
pub struct hoptable_query {
    /// The row to start on.
    pub from_row: u32,
    /// The column to start on.
    pub from_col: u32,
    /// The target's row.
    pub to_row: u32,
    /// The target's column.
    pub to_col: u32,
}

/// Binds a piece and an empty board. It is HOPTABLE_ERROR_LIMIT if no table covers them. Binding
/// works out answers ahead, so keep the handle.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_lookup_new(
    tables: Option<&hoptable_tables>,
    piece: Option<&hoptable_piece>,
    rows: u64,
    cols: u64,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_lookup>>>>,
) -> i32 {
    create(out, || {
        let (tables, piece) = (given(tables, "tables")?, given(piece, "piece")?);
        Ok(hoptable_lookup(BoundTable::Empty(tables.0.lookup(&piece.0, Board::new(rows, cols)?)?)))
    })
}

/// Binds the tables' baked map. One that was baked with costs is an error: see hoptable_cost_lookup.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_lookup_baked(
    tables: Option<&hoptable_tables>,
    out: Option<&mut MaybeUninit<Option<Box<hoptable_lookup>>>>,
) -> i32 {
    create(out, || Ok(hoptable_lookup(BoundTable::Baked(given(tables, "tables")?.baked()?))))
}

/// Returns the least number of moves, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_lookup_distance(
    lookup: Option<&hoptable_lookup>,
    from: hoptable_square,
    to: hoptable_square,
) -> i32 {
    // This part cannot panic. All else is in a tail call, which keeps its costs out of here.
    if let Some(hoptable_lookup(BoundTable::Empty(empty))) = lookup
        && let Ok(moves) = empty.distance(from, to)
    {
        return code(moves);
    }
    guarded_distance(lookup, from, to)
}

/// It is `extern "C"` so that the arguments stay in their registers.
#[cold]
#[inline(never)]
extern "C" fn guarded_distance(
    lookup: Option<&hoptable_lookup>,
    from: hoptable_square,
    to: hoptable_square,
) -> i32 {
    guard(|| match &given(lookup, "lookup")?.0 {
        BoundTable::Empty(empty) => Ok(code(empty.distance(from, to)?)),
        BoundTable::Baked(baked) => Ok(code(baked.distance(from, to)?)),
    })
}

#[inline(always)]
pub(crate) fn code(moves: Option<u32>) -> i32 {
    moves.map_or(HOPTABLE_UNREACHABLE, |moves| moves as i32)
}

/// Answers `count` queries, each with a distance or HOPTABLE_UNREACHABLE. If a square is off the
/// board, the message names the first such query, and the answers before it are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hoptable_lookup_distances(
    lookup: Option<&hoptable_lookup>,
    queries: *const hoptable_query,
    count: usize,
    answers: *mut i32,
) -> i32 {
    status(|| {
        // SAFETY: the header's pointer rules, and a query has the layout of four `u32`s.
        let queries = unsafe { array(queries.cast::<[u32; 4]>(), count, "queries") }?;
        // SAFETY: the header's pointer rules.
        let answers = unsafe { zeroed(answers, count) }?;
        match &given(lookup, "lookup")?.0 {
            BoundTable::Empty(empty) => Ok(empty.distances(queries, answers)?),
            BoundTable::Baked(baked) => Ok(baked.distances(queries, answers)?),
        }
    })
}

/// On a baked map, gives the square after `from` on a shortest path, or `to` if `from` is `to`.
/// Returns HOPTABLE_OK, HOPTABLE_UNREACHABLE or an error.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_lookup_next_step(
    lookup: Option<&hoptable_lookup>,
    from: hoptable_square,
    to: hoptable_square,
    next: Option<&mut MaybeUninit<hoptable_square>>,
) -> i32 {
    guard(|| {
        let next = given(next, "next")?;
        let BoundTable::Baked(baked) = &given(lookup, "lookup")?.0 else {
            let message = "only a baked map has next steps: bake it, or use hoptable_solver_path";
            return Err(ErrorCode::input(message));
        };
        next.write(match baked.next_step(from, to)? {
            Some(step) => step.into(),
            None if baked.distance(from, to)? == Some(0) => to,
            None => return Ok(HOPTABLE_UNREACHABLE),
        });
        Ok(HOPTABLE_OK)
    })
}

/// Frees a lookup.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_lookup_free(lookup: Option<Box<hoptable_lookup>>) {
    drop(lookup);
}
