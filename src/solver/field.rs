//! Fields.

use super::Solver;
use crate::error::{Error, Remedy, Result};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::model::window::Window;
use crate::search::budget::Budget;
use crate::search::field::{Field, FieldOptions};

impl Solver {
    /// The distance of every square from the nearest of `squares`, or toward it. Blocked squares
    /// among them are ignored.
    ///
    /// On an infinite or huge board it needs [`FieldOptions::max_moves`]. The field lives in the
    /// solver until the next query: clone it to keep it.
    pub fn field(
        &mut self,
        piece: &Piece,
        map: &Map,
        squares: &[Square],
        options: FieldOptions,
    ) -> Result<&Field> {
        let board = map.board();
        squares.iter().try_for_each(|&square| board.check(square))?;
        let margin =
            options.max_moves.map_or(u64::MAX, |most| piece.reach().saturating_mul(most.into()));
        let near = Window::around(squares, margin)
            .ok_or_else(|| Error::input("a field needs at least one square to measure from"))?;
        let (window, tiling) = area(board, near, self.searches.limits.field_squares)?;

        self.know(piece);
        // A search takes all squares at once, and a table one after the other.
        let by_table = map.wall_count() == 0 && (squares.len() == 1 || self.searches.ruled_out);
        let (known, windows) = (&self.known[0], (window, near.within(window)));
        if let Some((table, size)) = known.table(board).filter(|_| by_table) {
            return Ok(self.searches.grid.field_mut().read(
                windows,
                squares,
                options,
                table.reader(size),
            ));
        }
        // A baked map is slower to read square by square than to search.
        if let Some((baked, true)) = known.baked(map).filter(|_| self.searches.ruled_out) {
            return Ok(self
                .searches
                .grid
                .field_mut()
                .read(windows, squares, options, |a, b| baked.between(a, b)));
        }
        self.searches.check_allowed(piece, map)?;
        if Tiling::of(board).is_none() {
            Budget::new(self.searches.limits.work).spend(tiling.squares())?;
        }
        Ok(self.searches.grid.field((piece, map), (window, tiling), squares, options, None))
    }
}

/// The whole board if it is small enough, and otherwise its part `near` the given squares.
fn area(board: Board, near: Window, most: u64) -> Result<(Window, Tiling)> {
    if let Some(tiling) = Tiling::of(board) {
        if tiling.squares() > most {
            let squares = tiling.squares();
            return Err(Error::limit(format!(
                "a field of {squares} squares is past the limit of {most}"
            )));
        }
        return Ok((tiling.whole(), tiling));
    }
    let window = board.size().map_or(near, |(rows, cols)| {
        let last = Square::new(rows as i64 - 1, cols as i64 - 1);
        near.within(Window { first: Square::default(), last })
    });
    let part = Board::new(window.rows() as u64, window.cols() as u64).ok();
    let tiling = part.and_then(Tiling::of).filter(|tiling| tiling.squares() <= most);
    tiling.map(|tiling| (window, tiling)).ok_or_else(|| {
        Error::limit(format!(
            "a field on this board spans the rectangle around all that its squares can \
             reach, and that is past the limit of {most} squares. It needs fewer moves, squares \
             nearer each other, and a piece that does not ride"
        ))
        .avoided_by(Remedy::MaxMoves)
    })
}
