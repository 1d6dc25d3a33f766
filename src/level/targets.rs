//! A list of targets, kept for many queries.

use crate::baked::targets::TargetIndex;
use crate::error::{Error, Result, quoted};
use crate::model::board::Board;
use crate::model::costs::decimals::thousandths;
use crate::model::lists::check_list;
use crate::model::square::Square;

const START_RANGE: &str = "from 0 to 1000000, with up to three decimals";

/// Squares that are alike to go to, such as jobs or exits, for [`Level::nearest`](super::Level::nearest)
/// and [`Level::flow`](super::Level::flow). It needs the `level` feature.
///
/// It keeps what it has worked out from a level's table, and notices when that has changed, so it never
/// gives a stale answer. Adding a target keeps that work. Removing one does not.
#[derive(Clone, Default)]
pub struct Targets {
    pub(super) squares: Vec<Square>,
    /// In thousandths, for each square. It is empty until one has a start value.
    pub(super) starts: Vec<u32>,
    pub(super) index: TargetIndex,
    /// The first so many squares are known to lie on this board.
    checked: Option<(Board, usize)>,
}

impl Targets {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a target at the end.
    pub fn push(&mut self, square: impl Into<Square>) {
        self.squares.push(square.into());
        self.starts.extend((!self.starts.is_empty()).then_some(0));
    }

    /// Adds a target that counts as so much farther off: from 0 to 1,000,000, with up to three decimals.
    /// The list then needs a piece and a board that take costs, and is answered by search.
    pub fn push_starting_at(&mut self, square: impl Into<Square>, start: f64) -> Result<()> {
        /// A value that was worked out, such as 1.2 × 7, is a few roundings off.
        const SLACK: f64 = 1e-9;
        let square = square.into();
        let exact =
            if (-SLACK..=SLACK).contains(&start) { Some(0) } else { thousandths(start, SLACK) };
        let Some(exact) = exact else {
            return Err(Error::input(format!(
                "square {square} starts at {start}, but a start value is {START_RANGE}"
            )));
        };
        self.starts.resize(self.squares.len(), 0);
        self.squares.push(square);
        self.starts.push(exact);
        Ok(())
    }

    /// Adds a target with the start value that a user wrote, if any. An error quotes that text, since
    /// the square may have been written in another notation.
    #[doc(hidden)]
    pub fn push_written(&mut self, square: Square, start: Option<&str>) -> Result<()> {
        let Some(text) = start else {
            self.push(square);
            return Ok(());
        };
        self.push_starting_at(square, text.trim().parse().unwrap_or(-1.0)).map_err(|_| {
            Error::input(format!("{} is no start value, which is {START_RANGE}", quoted(text)))
        })
    }

    /// Takes out the target with this index, if there is one. The later ones move up.
    pub fn remove(&mut self, index: usize) -> Option<Square> {
        let square = (index < self.squares.len()).then(|| self.squares.remove(index))?;
        if !self.starts.is_empty() {
            self.starts.remove(index);
        }
        self.index.forget();
        self.checked = None;
        Some(square)
    }

    /// The targets in order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Checks that all lie on a board, looking at each only once.
    #[inline]
    pub(super) fn check(&mut self, board: Board) -> Result<()> {
        let first = self.checked.filter(|&(known, _)| known == board).map_or(0, |(_, count)| count);
        check_list(board, "target", &self.squares, first)?;
        self.checked = Some((board, self.squares.len()));
        Ok(())
    }
}

impl<S: Into<Square>> FromIterator<S> for Targets {
    fn from_iter<I: IntoIterator<Item = S>>(squares: I) -> Self {
        Self { squares: squares.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl std::fmt::Debug for Targets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Targets").field(&self.squares).finish()
    }
}
