//! Distances among blockers on a board that fits one integer, by flood fill on bitboards.

mod flood;
mod lines;
mod mover;
mod numbering;
mod word;

use std::fmt;

use self::flood::Flood;
use self::word::Word;
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::piece::Piece;

/// One piece on one board of up to 128 squares, among blockers that change with every query.
///
/// Squares are indices, from a1 = 0 row by row upward, and forward is toward the higher ranks. In a
/// set of squares, bit `i` stands for index `i`. Bits past the board are ignored.
///
/// ```
/// use hoptable::{Bitboard, Board, Piece};
///
/// // 3 | . x .      6 7 8
/// // 2 | . . .      3 4 5
/// // 1 | R x .      0 1 2
/// let rook = Bitboard::new(&"rook".parse::<Piece>()?, Board::square(3)?)?;
/// let occupied: u64 = 0b010_000_011;
/// assert_eq!(rook.distance(0, 2, occupied)?, Some(3));
/// assert_eq!(rook.within(0, 1, occupied)?, 0b001_001_011);
/// # Ok::<(), hoptable::Error>(())
/// ```
///
/// A query never allocates or panics.
#[derive(Clone)]
pub struct Bitboard {
    piece: Piece,
    board: Board,
    squares: usize,
    flood: Width,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would cost every query a load")]
enum Width {
    Narrow(Flood<u64>),
    Wide(Flood<u128>),
}

/// Some or all of a piece's moves on one board.
trait Mover<W> {
    /// Whether the landings are those of the empty board, whatever is open.
    const PASSES_BLOCKERS: bool = false;

    /// The squares, open or not, that one move from any of `from` can end on.
    fn landings(&self, from: W, open: W) -> W;
}

impl Bitboard {
    /// Binds a piece to a board. It is an error if the board has more than 128 squares.
    pub fn new(piece: &Piece, board: Board) -> Result<Self> {
        let squares = board.squares_in_word().ok_or_else(|| {
            Error::limit(format!(
                "the {board} board is too large for a bitboard: the limit is {} squares",
                u128::BITS
            ))
        })?;
        let flood = if squares <= u64::BITS as usize {
            Width::Narrow(Flood::new(piece, board))
        } else {
            Width::Wide(Flood::new(piece, board))
        };
        Ok(Self { piece: piece.clone(), board, squares, flood })
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The least number of moves between two squares, or `None` if there is no way.
    ///
    /// Both squares count as empty: the piece stands on one, and may capture on the other.
    #[inline]
    pub fn distance(
        &self,
        from: usize,
        to: usize,
        occupied: impl Into<u128>,
    ) -> Result<Option<u32>, IndexOffBoard> {
        self.check(from)?;
        self.check(to)?;
        Ok(match &self.flood {
            Width::Narrow(flood) => flood.distance(from, to, Word::truncated(occupied.into())),
            Width::Wide(flood) => flood.distance(from, to, occupied.into()),
        })
    }

    /// The set of squares whose [`distance`](Self::distance) is at most `moves`.
    ///
    /// So it holds the start, and each occupied square on which the piece could capture.
    #[inline]
    pub fn within(
        &self,
        from: usize,
        moves: u32,
        occupied: impl Into<u128>,
    ) -> Result<u128, IndexOffBoard> {
        self.check(from)?;
        Ok(match &self.flood {
            Width::Narrow(flood) => {
                flood.within(from, moves, Word::truncated(occupied.into())).into()
            }
            Width::Wide(flood) => flood.within(from, moves, occupied.into()),
        })
    }

    /// The memory that it takes.
    pub(crate) fn byte_len(&self) -> usize {
        size_of::<Self>()
            + match &self.flood {
                Width::Narrow(flood) => flood.heap_bytes(),
                Width::Wide(flood) => flood.heap_bytes(),
            }
    }

    #[inline]
    fn check(&self, index: usize) -> Result<(), IndexOffBoard> {
        if index < self.squares { Ok(()) } else { Err(IndexOffBoard { index, board: self.board }) }
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitboard({}, {})", self.piece, self.board)
    }
}

/// An index past the last square: the only way that a query of a [`Bitboard`] can fail.
///
/// Making one allocates nothing. `?` turns it into an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexOffBoard {
    index: usize,
    board: Board,
}

impl IndexOffBoard {
    /// The index at fault.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl fmt::Display for IndexOffBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, board } = self;
        let last = board.squares_in_word().map_or(0, |squares| squares - 1);
        write!(f, "index {index} is off the {board} board (indices run from 0 to {last})")
    }
}

impl std::error::Error for IndexOffBoard {}

impl From<IndexOffBoard> for Error {
    #[cold]
    fn from(error: IndexOffBoard) -> Self {
        Self::input(error.to_string())
    }
}
