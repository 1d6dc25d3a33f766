//! The distances to all squares.

use std::fmt;

use super::answer::Method;
use super::meter::Meter;
use crate::model::square::Square;
use crate::model::window::Window;

/// Marks a square that nothing has reached.
pub(super) const UNREACHED: i32 = -1;

/// What to measure in a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldOptions {
    pub(crate) toward: bool,
    pub(crate) max_moves: Option<u32>,
    /// In hundred-millionths, as a cost is printed.
    pub(crate) max_cost: Option<u128>,
    pub(crate) crop: bool,
}

impl FieldOptions {
    /// From the given squares, as far as the piece gets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to measure toward the given squares. That differs for a one-way piece.
    #[must_use]
    pub fn toward(self, toward: bool) -> Self {
        Self { toward, ..self }
    }

    /// Counts anything farther than this as unreachable.
    #[must_use]
    pub fn max_moves(self, moves: u32) -> Self {
        Self { max_moves: Some(moves), ..self }
    }

    /// Whether the field spans only a rectangle around what is within its bound, in place of the
    /// whole board. Its `origin` is then the rectangle's top left square.
    #[must_use]
    pub fn crop(self, crop: bool) -> Self {
        Self { crop, ..self }
    }

    /// In a field of costs, counts anything dearer than this as unreachable. Both are compared to
    /// eight decimals, so a cost that was printed is within itself.
    #[must_use]
    pub fn max_cost(self, cost: f64) -> Self {
        // A large float lacks eight decimals, so the bound is the most that rounds to it.
        let rounding = (cost.next_up() - cost) / 2.0;
        let (whole, fraction) = (cost as u128, ((cost.fract() + rounding) * 1e8).round() as u128);
        Self { max_cost: Some(whole.saturating_mul(100_000_000).saturating_add(fraction)), ..self }
    }
}

/// The squares of a whole board whose values are wanted, so that a search can stop early.
#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    End,
    /// The nearest of these, and all that are as near.
    #[cfg_attr(not(feature = "level"), expect(dead_code, reason = "only a level asks for it"))]
    Any(&'a [Square]),
    All(&'a [Square]),
}

impl Until<'_> {
    /// Whether enough are reached. It drops those from the front that need no second look.
    pub fn is_met(
        &mut self,
        is_open: impl Fn(Square) -> bool,
        is_reached: impl Fn(Square) -> bool,
    ) -> bool {
        match self {
            Self::End => false,
            Self::Any(squares) => squares.iter().any(|&at| is_reached(at)),
            Self::All(squares) => {
                let done = squares.iter().take_while(|&&at| is_reached(at) || !is_open(at)).count();
                *squares = &squares[done..];
                squares.is_empty()
            }
        }
    }

    /// The squares that one look may go through again.
    pub fn cost(self) -> usize {
        if let Self::Any(squares) = self { squares.len() } else { 0 }
    }
}

/// The distance of every square of a board, from [`Solver::field`](crate::Solver::field).
///
/// If it is [cropped](FieldOptions::crop), and on an infinite or huge board, it spans only the
/// squares that its moves can reach.
#[derive(Clone)]
pub struct Field {
    origin: Square,
    rows: usize,
    cols: usize,
    values: Vec<i32>,
    method: Method,
    /// Outside it every value is `UNREACHED`, so a small search on a large board clears little.
    written: Option<Window>,
}

impl Field {
    /// The distance of one square. `None` for walls, and for squares out of reach or off the board.
    pub fn get(&self, square: impl Into<Square>) -> Option<u32> {
        let Square { row, col } = square.into();
        let row =
            usize::try_from(row.checked_sub(self.origin.row)?).ok().filter(|&r| r < self.rows)?;
        let col =
            usize::try_from(col.checked_sub(self.origin.col)?).ok().filter(|&c| c < self.cols)?;
        u32::try_from(self.values[row * self.cols + col]).ok()
    }

    /// The top left square: 0,0 unless the field is cropped, or the board is infinite or huge.
    pub fn origin(&self) -> Square {
        self.origin
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The distances row by row, with -1 for walls and for squares out of reach.
    pub fn as_slice(&self) -> &[i32] {
        &self.values
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        self.method
    }

    pub(super) fn empty() -> Self {
        let (origin, values) = (Square::default(), Vec::new());
        Self { origin, rows: 0, cols: 0, values, method: Method::Search, written: None }
    }

    /// Makes it a field over this window in which nothing is reached.
    pub(super) fn reset(&mut self, window: Window, method: Method) {
        if let Some(written) = self.written.take() {
            for row in written.first.row..=written.last.row {
                let start = self.index(Square::new(row, written.first.col));
                self.values[start..][..written.cols()].fill(UNREACHED);
            }
        }
        (self.origin, self.rows, self.cols) = (window.first, window.rows(), window.cols());
        self.method = method;
        let squares = self.rows * self.cols;
        self.values.reserve_exact(squares.saturating_sub(self.values.len()));
        self.values.resize(squares, UNREACHED);
    }

    /// Records that values were written within `margin` of these squares, counted from the origin.
    pub(super) fn wrote_around(&mut self, squares: &[Square], margin: u64) {
        let last = Square::new(self.rows as i64 - 1, self.cols as i64 - 1);
        let whole = Window { first: Square::default(), last };
        self.written = Window::around(squares, margin).map(|window| window.within(whole));
    }

    /// Makes it the field over a window by reading a table, within the part that can be reached.
    pub(crate) fn read(
        &mut self,
        (window, near): (Window, Window),
        sources: &[Square],
        options: FieldOptions,
        meter: &Meter,
        distance: impl Fn(Square, Square) -> Option<u32>,
    ) -> &Self {
        self.reset(window, Method::Table);
        self.written =
            Some(Window { first: window.local(near.first), last: window.local(near.last) });
        let most = options.max_moves.unwrap_or(u32::MAX);
        for &source in sources {
            let rows = near.first.row..=near.last.row;
            for row in rows.take_while(|_| meter.allows(near.cols() as u64)) {
                let start = self.index(window.local(Square::new(row, near.first.col)));
                let values = &mut self.values[start..][..near.cols()];
                for (col, value) in (near.first.col..).zip(values) {
                    let at = Square::new(row, col);
                    let (from, to) = if options.toward { (at, source) } else { (source, at) };
                    let moves = distance(from, to).filter(|&moves| moves <= most);
                    // As an unsigned number, "unreached" is the largest.
                    *value = moves.unwrap_or(u32::MAX).min(*value as u32) as i32;
                }
            }
        }
        self
    }

    /// Where a square, counted from the origin, lies among the values.
    #[inline(always)]
    pub(super) fn index(&self, square: Square) -> usize {
        square.row as usize * self.cols + square.col as usize
    }

    #[inline(always)]
    pub(super) fn values_mut(&mut self) -> &mut [i32] {
        &mut self.values
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({}x{} from {})", self.rows, self.cols, self.origin)
    }
}
