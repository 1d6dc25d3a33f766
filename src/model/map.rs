//! A board with its walls.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::board::Board;
use super::moves::shifted;
use super::quadtree::Quadtree;
use super::square::Square;
use super::stamp::Stamp;
use super::tiling::{Tiling, WallBits, set_bits};
use crate::error::Result;

/// A board and its walls: squares that cannot be entered.
///
/// A map without walls allocates nothing. Setting or clearing a wall takes O(1), or O(log walls)
/// once a search of an infinite or huge board has had the map sort them.
#[derive(Clone)]
pub struct Map {
    board: Board,
    count: usize,
    walls: Walls,
    /// The walls again, by [`Board::bit_index`], if the board fits a word. Otherwise 0.
    word: u128,
    /// The map that it started as, and how many of that one's walls it lacks.
    base: Option<(Arc<Map>, usize)>,
    stamp: Stamp,
}

#[derive(Clone)]
enum Walls {
    None,
    Grid(WallBits),
    /// The walls, and the same again once a search has asked for them by place.
    Scattered(HashSet<Square>, OnceLock<Quadtree>),
}

impl Map {
    /// The board with no walls.
    #[inline]
    pub fn new(board: Board) -> Self {
        Self { board, count: 0, walls: Walls::None, word: 0, base: None, stamp: Stamp::default() }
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
            Walls::Grid(bits) => self.board.contains(square) && !bits.is_open(square),
            Walls::Scattered(squares, _) => squares.contains(&square),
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
        self.for_each_wall(|wall| found.push(wall));
        found.sort_unstable();
        found.into_iter()
    }

    /// Visits the walls in no fixed order, without allocating.
    pub(crate) fn for_each_wall(&self, mut visit: impl FnMut(Square)) {
        match &self.walls {
            Walls::None => {}
            Walls::Grid(WallBits { tiling, words }) => {
                let marked = tiling.words_of(tiling.whole()).flatten().filter(|&at| words[at] != 0);
                for at in marked {
                    let Square { row, col } = tiling.square(at);
                    let squares =
                        set_bits(words[at].into()).map(|bit| Square::new(row, col + bit as i64));
                    squares.filter(|&square| self.board.contains(square)).for_each(&mut visit);
                }
            }
            Walls::Scattered(squares, _) => squares.iter().copied().for_each(visit),
        }
    }

    /// The walls by place. A map that is not a grid sorts them once, and keeps them up to date.
    pub(crate) fn quadtree(&self) -> Cow<'_, Quadtree> {
        let sort = || {
            let mut walls = Vec::with_capacity(self.count);
            self.for_each_wall(|wall| walls.push(wall));
            Quadtree::new(walls)
        };
        match &self.walls {
            Walls::Scattered(_, tree) => Cow::Borrowed(tree.get_or_init(sort)),
            _ => Cow::Owned(sort()),
        }
    }

    /// Becomes a board with no walls. Scattered walls leave their memory for the next.
    pub(crate) fn reset(&mut self, board: Board) {
        let old = std::mem::replace(self, Self::new(board));
        if let Walls::Scattered(mut squares, _) = old.walls
            && Tiling::of(board).is_none()
        {
            squares.clear();
            self.walls = Walls::Scattered(squares, OnceLock::new());
        }
    }

    /// A copy that remembers what it was copied from.
    pub(crate) fn based_on(base: &Arc<Self>) -> Self {
        Self { base: Some((Arc::clone(base), 0)), ..Self::clone(base) }
    }

    /// Maps that give the same number are equal.
    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp.number()
    }

    /// A square in which it differs from another map of its grid, that has the walls of `also` too.
    pub(crate) fn first_difference(&self, other: &Self, also: Option<&Self>) -> Option<Square> {
        let mut empty = WallBits::default();
        let grid = Tiling::of(self.board)?;
        if self.bits().is_none() || other.bits().is_none() {
            empty.reset(grid);
        }
        let [own, other] = [self, other].map(|map| &map.bits().unwrap_or(&empty).words[..]);
        let also = also.and_then(Self::bits).map_or(other, |bits| &bits.words);
        let differing = |at: usize| own[at] ^ (other[at] | also[at]);
        if own == other && own == also {
            return None;
        }
        let word = (0..own.len()).find(|&at| differing(at) != 0)?;
        let Square { row, col } = grid.square(word);
        Some(Square::new(row, col + i64::from(differing(word).trailing_zeros())))
    }

    /// Its walls that another map of its grid lacks.
    pub(crate) fn walls_not_in(&self, other: &Self) -> Vec<Square> {
        let (Some(own), Some(others)) = (self.bits(), other.bits()) else {
            return self.walls().collect();
        };
        let words =
            own.words.iter().zip(&others.words).map(|(own, others)| own & !others).enumerate();
        let squares = |(at, word): (usize, u16)| {
            set_bits(word.into()).map(move |bit| shifted(own.tiling.square(at), (0, 1), bit as i64))
        };
        words.filter(|&(_, word)| word != 0).flat_map(squares).collect()
    }

    /// How many walls it has besides all of those of the map that it is based on. O(1).
    pub(crate) fn walls_beyond(&self, base: &Arc<Self>) -> Option<usize> {
        let (own, lacking) = self.base.as_ref()?;
        (Arc::ptr_eq(own, base) && *lacking == 0).then(|| self.count - base.count)
    }

    /// The walls as bits, if the board is a grid and has ever had one.
    pub(crate) fn bits(&self) -> Option<&WallBits> {
        if let Walls::Grid(bits) = &self.walls { Some(bits) } else { None }
    }

    /// The walls as one word, for a board that fits one.
    #[inline]
    pub(crate) fn word(&self) -> u128 {
        self.word
    }

    /// Whether either of two squares of the board has a wall.
    #[inline(always)]
    pub(crate) fn blocks_either(&self, [a, b]: [Square; 2]) -> bool {
        match self.word {
            0 => self.is_blocked(a) || self.is_blocked(b),
            word => (word >> self.board.bit_index(a) | word >> self.board.bit_index(b)) & 1 == 1,
        }
    }

    /// Whether a piece may stand on the square. The infinite board goes on past the squares that
    /// a query may name.
    #[inline]
    pub(crate) fn is_open(&self, square: Square) -> bool {
        (self.board.contains(square) || self.board.size().is_none()) && !self.is_blocked(square)
    }

    pub(crate) fn set(&mut self, square: Square, blocked: bool) -> Result<()> {
        self.board.check(square)?;
        if self.is_blocked(square) == blocked {
            return Ok(());
        }
        self.stamp = Stamp::default();
        if let Some((base, lacking)) = &mut self.base
            && base.is_blocked(square)
        {
            *lacking = if blocked { *lacking - 1 } else { *lacking + 1 };
        }
        if let Walls::None = self.walls {
            let scattered = Walls::Scattered(HashSet::new(), OnceLock::new());
            self.walls = Tiling::of(self.board).map_or(scattered, |tiling| {
                let mut bits = WallBits::default();
                bits.reset(tiling);
                Walls::Grid(bits)
            });
        }
        match &mut self.walls {
            Walls::None => {}
            Walls::Grid(bits) => bits.toggle(square),
            Walls::Scattered(squares, tree) => {
                if blocked {
                    squares.insert(square);
                } else {
                    squares.remove(&square);
                }
                if let Some(tree) = tree.get_mut() {
                    tree.set(square, blocked);
                }
            }
        }
        if self.board.squares_in_word().is_some() {
            self.word ^= 1 << self.board.bit_index(square);
        }
        self.count = if blocked { self.count + 1 } else { self.count - 1 };
        Ok(())
    }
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
