//! Reading a path off known distances.

use crate::model::moves::{Move, step_toward};
use crate::model::square::Square;

/// Appends the `moves` squares that follow `from` on a shortest path to `to`. `is_at` says whether
/// a square lies this many moves from `to`. `None` if at some point no square does.
pub(crate) fn descend(
    ways: &[Move],
    open: impl Fn(Square) -> bool,
    (from, to): (Square, Square),
    moves: u64,
    mut is_at: impl FnMut(Square, u64) -> bool,
    path: &mut Vec<Square>,
) -> Option<()> {
    let mut at = from;
    for left in (0..moves).rev() {
        at = step_toward(ways, (at, to), &open, |next| is_at(next, left))?;
        path.push(at);
    }
    Some(())
}
