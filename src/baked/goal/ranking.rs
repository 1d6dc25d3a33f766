//! A square's neighbours in order, without allocating: a partial insertion sort, which is repeated
//! until all have been given.

use crate::baked::table::MapTable;
use crate::model::square::Square;

/// The neighbours that one pass over the moves ranks. A king or a knight needs no second pass.
const BATCH: usize = 8;

/// A total, a row and a column, in one number that sorts by them in that order.
type Rank = u128;

/// The squares one move from `from` that have a total, each once, by total, row and column.
pub(super) struct Ranking<'a, F> {
    map: &'a MapTable,
    from: Square,
    total: F,
    batch: [Rank; BATCH],
    filled: usize,
    given: usize,
    /// Whether some neighbour may be in no batch so far.
    has_more: bool,
}

impl<'a, F: FnMut(Square) -> Option<u64>> Ranking<'a, F> {
    /// `from` is on the board.
    #[inline]
    pub fn new(map: &'a MapTable, from: Square, total: F) -> Self {
        let has_more = map.is_open(from);
        Self { map, from, total, batch: [0; BATCH], filled: 0, given: 0, has_more }
    }

    /// Replaces the batch with the neighbours that come next.
    fn refill(&mut self) {
        let least = self.batch[..self.filled].last().map_or(0, |last| last + 1);
        (self.filled, self.given, self.has_more) = (0, 0, false);
        let map = self.map;
        let open = |at| map.is_open(at);
        for way in map.ground.piece.moves() {
            for next in way.landings(self.from, open) {
                let Some(total) = (self.total)(next) else { continue };
                let rank = Rank::from(total) << 64 | (next.row as Rank) << 32 | next.col as Rank;
                if rank >= least {
                    self.insert(rank);
                }
            }
        }
    }

    #[inline]
    fn insert(&mut self, mut rank: Rank) {
        for held in &mut self.batch[..self.filled] {
            // Two moves may end on one square.
            if *held == rank {
                return;
            }
            (*held, rank) = (rank.min(*held), rank.max(*held));
        }
        match self.batch.get_mut(self.filled) {
            Some(free) => (*free, self.filled) = (rank, self.filled + 1),
            None => self.has_more = true,
        }
    }
}

impl<F: FnMut(Square) -> Option<u64>> Iterator for Ranking<'_, F> {
    type Item = (Square, u64);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.given == self.filled && self.has_more {
            self.refill();
        }
        let rank = *self.batch[..self.filled].get(self.given)?;
        self.given += 1;
        Some((Square::from(((rank >> 32) as u32, rank as u32)), (rank >> 64) as u64))
    }
}
