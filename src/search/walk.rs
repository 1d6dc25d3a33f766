//! Reading a path off known distances.

use crate::model::moves::Move;
use crate::model::square::Square;

/// Appends the `moves` squares that follow `from` on a shortest path to `to`. `is_at` says whether
/// a square lies this many moves from `to`. `None` if at some point no square does.
///
/// Each step goes to the candidate nearest `to` as the crow flies, so the path depends on the
/// distances alone and not on where they come from.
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
        let mut best = (i128::MAX, None);
        for next in ways.iter().flat_map(|way| way.landings(at, &open)) {
            let apart = i128::from(next.row - to.row).pow(2) + i128::from(next.col - to.col).pow(2);
            if apart < best.0 && is_at(next, left) {
                best = (apart, Some(next));
            }
        }
        at = best.1?;
        path.push(at);
    }
    Some(())
}
