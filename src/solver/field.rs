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
        let most = self.searches.limits.field_squares;
        let (window, tiling) =
            area(board, near, most).ok_or_else(|| too_large(piece, board, options, most))?;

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
        if self.searches.limits.grid(board).is_none() {
            Budget::new(self.searches.limits.work).spend(tiling.squares())?;
        }
        Ok(self.searches.grid.field((piece, map), (window, tiling), squares, options, None))
    }
}

/// The whole board if it is a grid, and otherwise its part `near` the given squares. `None` if that
/// has more than `most` squares.
fn area(board: Board, near: Window, most: u64) -> Option<(Window, Tiling)> {
    let window = match (Tiling::of(board), board.size()) {
        (Some(grid), _) => grid.whole(),
        (None, Some((rows, cols))) => {
            let last = Square::new(rows as i64 - 1, cols as i64 - 1);
            near.within(Window { first: Square::default(), last })
        }
        (None, None) => near,
    };
    let Window { first, last } = window;
    let part =
        Board::new(last.row.abs_diff(first.row) + 1, last.col.abs_diff(first.col) + 1).ok()?;
    Some((window, Tiling::of(part).filter(|grid| grid.squares() <= most)?))
}

fn too_large(piece: &Piece, board: Board, options: FieldOptions, most: u64) -> Error {
    let past = |what: &str| Error::limit(format!("{what} is past the limit of {most} squares"));
    if Tiling::of(board).is_some() {
        past(&format!("a field of the whole {board} board"))
    } else if piece.reach().saturating_mul(2) >= most {
        past(&format!("a field on this board spans all that the {piece} can reach, and one move"))
    } else if options.max_moves.is_none() {
        past("a field on this board, with no bound on its moves,").avoided_by(Remedy::MaxMoves)
    } else {
        past("a field on this board spans the rectangle around all that is in reach, and that")
            .avoided_by(Remedy::MaxMoves)
    }
}
