//! A piece: a set of moves with a name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::moves::{MAX_STEP, Move, Offset};
use crate::error::{Error, Result};

/// The most moves that a piece may have.
const MAX_MOVES: usize = 256;

/// A piece, parsed from its name: `"knight".parse::<Piece>()`.
///
/// Two pieces are equal when they move alike, whatever their names. Cloning is cheap.
#[derive(Clone)]
pub struct Piece(Arc<Inner>);

struct Inner {
    name: String,
    /// Sorted, and no two have the same step.
    moves: Vec<Move>,
}

impl Piece {
    /// The knight of chess.
    pub fn knight() -> Self {
        "knight".parse().expect("the knight has a name")
    }

    pub(crate) fn new(name: &str, mut moves: Vec<Move>) -> Result<Self> {
        for &Move { step: (rows, cols), range } in &moves {
            if (rows, cols) == (0, 0) || range == 0 {
                return Err(Error::input("a move must leave its square"));
            }
            if rows.unsigned_abs().max(cols.unsigned_abs()) > MAX_STEP as u32 {
                return Err(Error::limit(format!(
                    "the leap {rows},{cols} is too long: the limit is {MAX_STEP} rows or columns"
                )));
            }
        }
        moves.sort_unstable_by_key(|m| (m.step, std::cmp::Reverse(m.range)));
        moves.dedup_by_key(|m| m.step);
        match moves.len() {
            0 => Err(Error::input("a piece needs at least one move")),
            1..=MAX_MOVES => Ok(Self(Arc::new(Inner { name: name.to_owned(), moves }))),
            count => {
                Err(Error::limit(format!("{count} moves are too many: the limit is {MAX_MOVES}")))
            }
        }
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.0.moves
    }

    /// Whether it rides: a rider's table covers square boards only.
    pub(crate) fn is_rider(&self) -> bool {
        self.moves().iter().any(|m| m.range > 1)
    }

    /// Every displacement of one move on an empty board of this side, sorted.
    pub(crate) fn hops(&self, side: u32) -> Vec<Offset> {
        let mut hops = Vec::new();
        for &Move { step: (rows, cols), range } in self.moves() {
            let most = range.min((side - 1) / rows.unsigned_abs().max(cols.unsigned_abs()));
            hops.extend((1..=most as i32).map(|steps| (rows * steps, cols * steps)));
        }
        hops.sort_unstable();
        hops.dedup();
        hops
    }

    /// Whether, on an empty board, `other` moves as this piece does with its rows and columns
    /// multiplied by `signs`.
    pub(crate) fn mirrors(&self, other: &Self, signs: Offset) -> bool {
        self.becomes(other, |(rows, cols)| (rows * signs.0, cols * signs.1))
    }

    /// Whether, on an empty board, it moves alike along rows and along columns.
    pub(crate) fn is_transposable(&self) -> bool {
        self.becomes(self, |(rows, cols)| (cols, rows))
    }

    /// `mirror` must be its own inverse.
    fn becomes(&self, other: &Self, mirror: impl Fn(Offset) -> Offset) -> bool {
        let within = |a: &Self, b: &Self| {
            let has =
                |m: &Move| b.moves().iter().any(|n| n.step == mirror(m.step) && n.range >= m.range);
            a.moves().iter().all(has)
        };
        within(self, other) && within(other, self)
    }
}

impl PartialEq for Piece {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.moves() == other.moves()
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves().hash(state);
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}
