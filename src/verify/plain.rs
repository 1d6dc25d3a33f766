//! The textbook BFS. It is slow and plainly right, so tables are verified against it.

use std::collections::VecDeque;

use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

/// The distance from `from` to each square, row by row, on a map that is small enough for a grid.
pub(super) fn distances(piece: &Piece, map: &Map, from: Square) -> Vec<Option<u32>> {
    let grid = Tiling::of(map.board()).unwrap_or_default();
    let open = |square: Square| map.is_open(square);
    let mut found = vec![None; grid.rows * grid.cols];
    let mut queue = VecDeque::new();
    if open(from) {
        found[grid.index(from)] = Some(0);
        queue.push_back((from, 0));
    }
    while let Some((square, moves)) = queue.pop_front() {
        for way in piece.moves() {
            for next in way.landings(square, open) {
                match found[grid.index(next)] {
                    // Whatever lies farther on, that square reaches it as soon.
                    Some(known) if known <= moves => break,
                    Some(_) => {}
                    None => {
                        found[grid.index(next)] = Some(moves + 1);
                        queue.push_back((next, moves + 1));
                    }
                }
            }
        }
    }
    found
}
