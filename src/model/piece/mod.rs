//! A piece: a set of moves with a name.

mod betza;
mod leaps;
pub(crate) mod names;
mod spelling;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use self::names::NAMED_PIECES;
use self::spelling::flipped_name;
use super::moves::{MAX_STEP, Move, Offset};
use crate::error::{Error, Result};

/// The most moves that a piece may have.
const MAX_MOVES: usize = 256;

/// A piece, parsed from a name, Betza notation, a leaper `A,B`, a list of leaps, or several of these
/// joined by `+`.
///
/// ```
/// use hoptable::Piece;
///
/// for text in ["Knight", "N", "1,2"] {
///     assert_eq!(text.parse::<Piece>()?, Piece::knight());
/// }
/// assert_eq!("(-2,-1) (-2,1)".parse::<Piece>()?, "shogi-knight".parse()?);
/// # Ok::<(), hoptable::Error>(())
/// ```
///
/// It displays as text that parses back to an equal piece.
/// Two pieces are equal when they move alike, whatever their names. Cloning is cheap.
#[derive(Clone)]
pub struct Piece(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    name: String,
    notes: Vec<String>,
    /// Sorted, and none includes another.
    moves: Vec<Move>,
    /// The reverse of each move, in the same order.
    reversed: Vec<Move>,
    /// The most rows or columns of one move.
    reach: u64,
}

impl Piece {
    /// The knight of chess.
    pub fn knight() -> Self {
        Self::named("knight")
    }

    /// One step up, down, left or right.
    pub fn wazir() -> Self {
        Self::named("wazir")
    }

    /// One step in any of eight directions, even between two walls.
    pub fn king() -> Self {
        Self::named("king")
    }

    /// A king that steps diagonally only between two open squares, as units do in most games.
    pub fn king_no_corners() -> Self {
        Self::named("king-no-corners")
    }

    /// A king that steps diagonally only beside at least one open square.
    pub fn king_no_squeeze() -> Self {
        Self::named("king-no-squeeze")
    }

    /// One step to the six neighbours of a hexagon, in axial coordinates.
    pub fn hex() -> Self {
        Self::named("hex")
    }

    fn named(name: &str) -> Self {
        name.parse().expect("it is one of the named pieces")
    }

    /// The piece with exactly these leaps, each as rows down and columns right.
    ///
    /// It is an error if there are none or over 256, or if one is `(0, 0)` or longer than 32.
    pub fn leaper(leaps: &[(i32, i32)]) -> Result<Self> {
        let piece = Self::new("", leaps.iter().map(|&step| Move::new(step, 1)).collect())?;
        let written = piece.moves().iter().map(|m| format!("({},{})", m.step.0, m.step.1));
        let name = written.collect::<Vec<_>>().join(" ");
        Ok(piece.edited(|inner| inner.name = name))
    }

    /// The names of the pieces that have one, without their aliases.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED_PIECES.iter().map(|piece| piece.name)
    }

    /// The other player's piece: this one turned half around, so forward is toward the last row.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let flip = |(rows, cols): Offset| (-rows, -cols);
        let flip_move =
            |m: &Move| Move { step: flip(m.step), legs: m.legs.map(|leg| leg.map(flip)), ..*m };
        let Inner { name, notes, moves, .. } = &*self.0;
        let piece = Self::new(&flipped_name(name), moves.iter().map(flip_move).collect())
            .expect("a valid piece is valid when turned");
        if piece == *self { self.clone() } else { piece.with_notes(notes.clone()) }
    }

    /// The offsets that it steps by, as rows down and columns right: each once, in order of row and
    /// then column. A rider repeats its steps. Costs of leaving a square are in this order.
    pub fn steps(&self) -> impl Iterator<Item = (i32, i32)> {
        self.moves().chunk_by(|a, b| a.step == b.step).map(|alike| alike[0].step)
    }

    /// What its author should know about how its text was read, such as each capture-only or
    /// initial move that was dropped.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    fn with_notes(self, notes: Vec<String>) -> Self {
        self.edited(|inner| inner.notes = notes)
    }

    fn edited(mut self, edit: impl FnOnce(&mut Inner)) -> Self {
        edit(Arc::make_mut(&mut self.0));
        self
    }

    pub(crate) fn new(name: &str, mut given: Vec<Move>) -> Result<Self> {
        given.iter().try_for_each(check)?;
        given.iter_mut().for_each(|m| m.legs.sort_unstable());
        given.sort_unstable();
        given.dedup();
        if given.is_empty() {
            return Err(Error::input("a piece needs at least one move"));
        }
        if given.len() > MAX_MOVES {
            let count = given.len();
            return Err(Error::limit(format!(
                "{count} moves are too many: the limit is {MAX_MOVES}"
            )));
        }
        let needed = |&m: &Move| !given.iter().any(|&other| other != m && other.includes(m));
        let moves: Vec<Move> = given.iter().copied().filter(needed).collect();
        let reversed = moves.iter().map(|m| m.reversed()).collect();
        let reach = moves.iter().map(|m| m.reach()).max().unwrap_or(0);
        Ok(Self(Arc::new(Inner {
            name: name.to_owned(),
            notes: Vec::new(),
            moves,
            reversed,
            reach,
        })))
    }

    #[inline]
    pub(crate) fn moves(&self) -> &[Move] {
        &self.0.moves
    }

    /// Each move, with the place of its step in [`Piece::steps`].
    #[inline(always)]
    pub(crate) fn numbered_moves(&self) -> impl Iterator<Item = (usize, Move)> {
        let by_step = self.moves().chunk_by(|a, b| a.step == b.step).enumerate();
        by_step.flat_map(|(number, alike)| alike.iter().map(move |&way| (number, way)))
    }

    /// The moves of a search that starts from the target.
    pub(crate) fn reversed_moves(&self) -> &[Move] {
        &self.0.reversed
    }

    /// Whether it can always go back the way it came, walls or not.
    pub(crate) fn is_reversible(&self) -> bool {
        self.reversed_moves().iter().all(|way| self.moves().contains(way))
    }

    /// The most rows or columns of one move.
    #[inline]
    pub(crate) fn reach(&self) -> u64 {
        self.0.reach
    }

    /// Whether it moves farther than any leap. A short range, as in `W2`, is a few leaps on an
    /// empty board.
    #[inline]
    pub(crate) fn is_rider(&self) -> bool {
        self.reach() > MAX_STEP as u64
    }

    /// Every displacement of one move on an empty board of this side, sorted.
    pub(crate) fn hops(&self, side: u32) -> Vec<Offset> {
        let mut hops = Vec::new();
        for &Move { step: (rows, cols), range, .. } in self.moves() {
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

fn check(&Move { step: (rows, cols), range, legs }: &Move) -> Result<()> {
    if (rows, cols) == (0, 0) || range == 0 {
        return Err(Error::input("a move must leave its square"));
    }
    if rows.unsigned_abs().max(cols.unsigned_abs()) > MAX_STEP as u32 {
        return Err(Error::limit(format!(
            "the leap {rows},{cols} is too long: the limit is {MAX_STEP} rows or columns"
        )));
    }
    let between = |at: i32, end: i32| (end.min(0)..=end.max(0)).contains(&at);
    let on_the_way = |&leg: &Offset| {
        between(leg.0, rows) && between(leg.1, cols) && leg != (0, 0) && leg != (rows, cols)
    };
    if legs.iter().flatten().all(|leg| range == 1 && on_the_way(leg)) {
        Ok(())
    } else {
        Err(Error::input("a leg must lie between the ends of a single leap"))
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
