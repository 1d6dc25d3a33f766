//! Counting shortest paths, by dynamic programming over the levels of a BFS.
//!
//! A field gives each square's distance from the start. The count then goes back from the target, a
//! level at a time: each square hands its number of ways on to those one move before it that are one
//! level nearer. So only squares on a shortest path get a number, and only two levels are kept.

use std::fmt;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Solver;
use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::window::Window;
use crate::search::answer::Answer;
use crate::search::field::{Field, FieldOptions};
use crate::search::meter::Meter;

/// The most squares that the start may have in reach. Counting across so many takes a few seconds.
const MAX_SQUARES: u64 = 4096 * 4096;

/// The most moves that are tried on the way back. Only a rider can need more within [`MAX_SQUARES`].
const MAX_MOVES_TRIED: u64 = 500_000_000;

/// The most that a count's bits times its moves may come to. Each move adds up numbers of that size,
/// which on a long, thin board could take hours.
const MAX_BITS_TIMES_MOVES: u64 = 10_000_000_000;

/// How many shortest paths there are, from [`Solver::count`]. It displays as that number, in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathCount {
    answer: Answer,
    paths: BigUint,
}

impl PathCount {
    /// The length of the paths.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.paths).ok()
    }

    /// The number with its lowest byte first, as any library of big integers reads it.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.paths.to_bytes_le()
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths.fmt(f)
    }
}

impl Solver {
    /// The exact number of shortest paths, or 0 if there is none. Paths differ when the squares that
    /// they land on do. It needs the `count` feature.
    pub fn count(
        &mut self,
        piece: &Piece,
        map: &Map,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<PathCount> {
        let (from, to) = (from.into(), to.into());
        let answer = self.distance(piece, map, from, to)?;
        let Some(moves) = answer.distance() else {
            return Ok(PathCount { answer, paths: BigUint::ZERO });
        };
        let in_reach = Window::around(&[from], piece.reach().saturating_mul(moves));
        let fits =
            in_reach.and_then(|part| super::field::area(map.board(), part, true, MAX_SQUARES));
        let moves = u32::try_from(moves).ok().filter(|_| fits.is_some()).ok_or_else(|| {
            Error::limit(format!(
                "counting paths of {moves} moves is past the limit: the rectangle that the {piece} \
                 can reach in as many has over {MAX_SQUARES} squares (4096x4096)"
            ))
        })?;
        self.field(piece, map, &[from], FieldOptions::new().max_moves(moves).crop(true))?;
        let (field, meter) = (self.searches.grid.field_mut(), &self.searches.meter);
        Ok(PathCount { answer, paths: count_back(piece, map, field, (to, moves), meter)? })
    }
}

/// The number of ways from the field's source to a square that is this many moves from it.
fn count_back(
    piece: &Piece,
    map: &Map,
    field: &Field,
    (to, moves): (Square, u32),
    meter: &Meter,
) -> Result<BigUint> {
    let mut level = FxHashMap::from_iter([(to, BigUint::from(1_u8))]);
    let mut nearer_level: FxHashMap<Square, BigUint> = FxHashMap::default();
    let (mut before, mut tried) = (Vec::new(), 0);
    let most_bits = MAX_BITS_TIMES_MOVES / u64::from(moves.max(1));
    let check_size = |ways: &BigUint| {
        if ways.bits() <= most_bits {
            return Ok(());
        }
        Err(Error::limit(format!(
            "counting paths of {moves} moves is past the limit: their number has over {most_bits} \
             bits, and bits times moves may be at most {MAX_BITS_TIMES_MOVES}"
        )))
    };
    for nearer in (0..moves).rev() {
        for (square, ways) in level.drain() {
            // The whole count is at least this, so one that is too large shows early.
            check_size(&ways)?;
            before.clear();
            for way in piece.reversed_moves() {
                before.extend(way.landings(square, |at| map.is_open(at)));
            }
            meter.spend(before.len() as u64 * (1 + ways.bits() / 256))?;
            tried += before.len() as u64;
            if tried > MAX_MOVES_TRIED {
                return Err(Error::limit(format!(
                    "counting these paths is past the limit of {MAX_MOVES_TRIED} moves tried"
                )));
            }
            before.retain(|&at| field.get(at) == Some(nearer));
            // Two kinds of move may join the same squares.
            before.sort_unstable();
            before.dedup();
            for &at in &before {
                *nearer_level.entry(at).or_default() += &ways;
            }
        }
        std::mem::swap(&mut level, &mut nearer_level);
    }
    let paths = level.into_values().sum();
    check_size(&paths)?;
    Ok(paths)
}
