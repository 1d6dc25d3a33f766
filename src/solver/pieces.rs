//! The pieces that a solver remembers, in bounded memory.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use super::known::Known;
use crate::model::piece::Piece;
use crate::tables::Tables;

/// The most pieces that are remembered.
pub(crate) const MAX_PIECES: usize = 1024;

/// What their formulas may take, whatever the solver's cache of tables.
const FORMULA_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Pieces {
    /// The piece of the last query. Asking for it again costs one comparison.
    latest: Option<Known>,
    earlier: HashMap<Piece, Known>,
    /// Of the earlier pieces.
    formula_bytes: usize,
}

impl Pieces {
    /// Makes a piece the latest one.
    #[inline]
    pub fn choose(&mut self, piece: &Piece, tables: &[Tables]) -> &Known {
        if self.latest.as_ref().is_none_or(|known| known.piece != *piece) {
            self.change_to(piece, tables);
        }
        self.latest()
    }

    #[inline]
    pub fn latest(&self) -> &Known {
        self.latest.as_ref().expect("every query first chooses its piece")
    }

    #[inline]
    pub fn latest_mut(&mut self) -> &mut Known {
        self.latest.as_mut().expect("every query first chooses its piece")
    }

    /// All of them, starting with the latest.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Known> {
        self.latest.iter_mut().chain(self.earlier.values_mut())
    }

    fn change_to(&mut self, piece: &Piece, tables: &[Tables]) {
        let next = self.earlier.remove(piece).unwrap_or_else(|| Known::new(piece, tables));
        self.formula_bytes -= next.formula_bytes();
        if let Some(last) = self.latest.replace(next) {
            while self.earlier.len() >= MAX_PIECES || self.formula_bytes > FORMULA_BYTES {
                let Some(forgotten) = remove_any(&mut self.earlier, piece) else { break };
                self.formula_bytes -= forgotten.formula_bytes();
            }
            self.formula_bytes += last.formula_bytes();
            self.earlier.insert(last.piece.clone(), last);
        }
    }
}

/// Makes room in a cache by removing an entry, which the hash of the newcomer picks. Removing the
/// oldest would make a cycle of one key too many miss every time.
pub(crate) fn remove_any<K: Clone + Eq + Hash, V>(
    cache: &mut HashMap<K, V, impl BuildHasher>,
    newcomer: impl Hash,
) -> Option<V> {
    let place = (cache.hasher().hash_one(newcomer) as usize).checked_rem(cache.len())?;
    let key = cache.keys().nth(place)?.clone();
    cache.remove(&key)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many pieces of a cycle are still remembered when their turn comes again.
    fn hits_in_a_cycle(count: usize) -> usize {
        let leaps = (1..=32).flat_map(|rows| (-32..=32).map(move |cols| (rows, cols)));
        let cycle: Vec<_> = leaps.take(count).map(|leap| Piece::leaper(&[leap]).unwrap()).collect();
        let mut pieces = Pieces::default();
        let mut round = || {
            let is_hit = |piece: &&Piece| {
                let is_hit = pieces.earlier.contains_key(piece);
                assert_eq!(pieces.choose(piece, &[]).piece, **piece);
                assert!(pieces.earlier.len() <= MAX_PIECES);
                is_hit
            };
            cycle.iter().filter(is_hit).count()
        };
        round();
        round()
    }

    #[test]
    fn a_cycle_of_pieces_is_remembered_and_one_past_the_limit_mostly_so() {
        assert_eq!([70, MAX_PIECES].map(hits_in_a_cycle), [70, MAX_PIECES]);
        assert!(hits_in_a_cycle(MAX_PIECES + 50) > MAX_PIECES * 3 / 4);
    }
}
