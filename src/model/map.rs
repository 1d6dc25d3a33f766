//! A board with its walls.

use std::collections::HashSet;
use std::fmt;

use super::board::Board;
use super::square::Square;
use crate::error::Result;

/// The most squares for which a board is held, and searched, as a grid: 8,192 × 8,192.
pub(crate) const MAX_GRID_SQUARES: u64 = 1 << 26;

/// A board and its walls: squares that cannot be entered.
///
/// A map without walls allocates nothing. Setting or clearing a wall takes O(1).
#[derive(Clone)]
pub struct Map {
    board: Board,
    count: usize,
    walls: Walls,
}

#[derive(Clone)]
enum Walls {
    None,
    /// One bit a square, row after row.
    Grid(Box<[u64]>),
    Scattered(HashSet<Square>),
}

impl Map {
    /// The board with no walls.
    #[inline]
    pub fn new(board: Board) -> Self {
        Self { board, count: 0, walls: Walls::None }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// Puts a wall on a square. Doing so twice is harmless; a square off the board is an error.
    pub fn block(&mut self, square: impl Into<Square>) -> Result<()> {
        self.set(square.into(), true)
    }

    /// Takes the wall off a square, if it has one. A square off the board is an error.
    pub fn unblock(&mut self, square: impl Into<Square>) -> Result<()> {
        self.set(square.into(), false)
    }

    /// Whether the square has a wall.
    #[inline]
    pub fn is_blocked(&self, square: impl Into<Square>) -> bool {
        let square = square.into();
        match &self.walls {
            Walls::None => false,
            Walls::Grid(words) => {
                self.board.contains(square) && {
                    let bit = self.bit(square);
                    words[bit / 64] >> (bit % 64) & 1 == 1
                }
            }
            Walls::Scattered(squares) => squares.contains(&square),
        }
    }

    /// How many squares have a wall.
    #[inline]
    pub fn wall_count(&self) -> usize {
        self.count
    }

    /// The walls, row by row.
    pub fn walls(&self) -> impl Iterator<Item = Square> + use<> {
        let mut found = Vec::with_capacity(self.count);
        match &self.walls {
            Walls::None => {}
            Walls::Grid(words) => {
                let cols = self.cols();
                for (index, &word) in words.iter().enumerate() {
                    let bits = set_bits(word).map(|bit| index * 64 + bit);
                    found
                        .extend(bits.map(|at| Square::new((at / cols) as i64, (at % cols) as i64)));
                }
            }
            Walls::Scattered(squares) => {
                found.extend(squares);
                found.sort_unstable();
            }
        }
        found.into_iter()
    }

    /// Rows and columns, if the board is small enough to be a grid.
    pub(crate) fn grid_size(&self) -> Option<(usize, usize)> {
        let (rows, cols) = self.board.size()?;
        (rows.checked_mul(cols)? <= MAX_GRID_SQUARES).then_some((rows as usize, cols as usize))
    }

    fn cols(&self) -> usize {
        self.board.size().map_or(0, |(_, cols)| cols as usize)
    }

    fn bit(&self, square: Square) -> usize {
        square.row as usize * self.cols() + square.col as usize
    }

    fn set(&mut self, square: Square, blocked: bool) -> Result<()> {
        self.board.check(square)?;
        if self.is_blocked(square) == blocked {
            return Ok(());
        }
        if let Walls::None = self.walls {
            self.walls = match self.grid_size() {
                Some((rows, cols)) => Walls::Grid(vec![0; (rows * cols).div_ceil(64)].into()),
                None => Walls::Scattered(HashSet::new()),
            };
        }
        let cols = self.cols();
        match &mut self.walls {
            Walls::None => {}
            Walls::Grid(words) => {
                let bit = square.row as usize * cols + square.col as usize;
                words[bit / 64] ^= 1 << (bit % 64);
            }
            Walls::Scattered(squares) if blocked => _ = squares.insert(square),
            Walls::Scattered(squares) => _ = squares.remove(&square),
        }
        self.count = if blocked { self.count + 1 } else { self.count - 1 };
        Ok(())
    }
}

/// The positions of the ones in a word, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

impl From<Board> for Map {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.count == other.count && self.walls().eq(other.walls())
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({}, {} walls)", self.board, self.count)
    }
}
