//! Fields: the part of the board that one spans, and filling it by the plan.

use super::Solver;
use super::plan::Plan;
use crate::error::{Error, Remedy, Result};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::model::window::Window;
use crate::search::budget::Budget;
use crate::search::field::{Field, FieldOptions, Until};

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
        self.field_until(piece, map, squares, options, Until::End)
    }

    /// Whether its limits let it search all of a map, with no work limit.
    pub(crate) fn allows_fields(&self, map: &Map) -> bool {
        let (limits, plan) = (self.searches.limits, Plan::search(map));
        matches!(plan, Plan::Grid(grid) if grid.squares() <= limits.field_squares && !limits.counts_work(plan))
    }

    pub(crate) fn field_until(
        &mut self,
        piece: &Piece,
        map: &Map,
        squares: &[Square],
        options: FieldOptions,
        until: Until<'_>,
    ) -> Result<&Field> {
        if options.max_cost.is_some() {
            return Err(Error::input("a field of moves is bounded by its moves, not by a cost"));
        }
        let board = map.board();
        squares.iter().try_for_each(|&square| board.check(square))?;
        let margin =
            options.max_moves.map_or(u64::MAX, |most| piece.reach().saturating_mul(most.into()));
        let in_reach = Window::around(squares, margin)
            .ok_or_else(|| Error::input("a field needs at least one square to measure from"))?;
        let most = self.searches.limits.field_squares;
        let (window, tiling) = area(board, in_reach, options.crop, most)
            .ok_or_else(|| too_large(piece, board, options, most))?;

        self.know(piece);
        let searches = &mut self.searches;
        let plan = Plan::for_field(self.pieces.latest(), map, squares.len(), searches.table_only);
        let windows = (window, in_reach.within(window));
        let meter = &searches.meter;
        let field = match plan {
            Plan::Table(table, size) => {
                searches.grid.field_mut().read(windows, squares, options, meter, table.reader(size))
            }
            Plan::Baked(baked) => {
                searches
                    .grid
                    .field_mut()
                    .read(windows, squares, options, meter, |a, b| baked.moves(a, b))
            }
            _ => {
                searches.check_allowed(piece, map)?;
                if searches.limits.counts_work(plan) {
                    Budget::new(searches.limits.work).spend(tiling.squares())?;
                }
                searches.grid.field((piece, map, meter), (window, tiling), squares, options, until)
            }
        };
        meter.check().map(|()| field)
    }
}

/// The whole board if it is a grid that is not to be cropped, and otherwise its part `in_reach` of the
/// given squares. `None` if that has more than `most` squares.
pub(super) fn area(
    board: Board,
    in_reach: Window,
    crop: bool,
    most: u64,
) -> Option<(Window, Tiling)> {
    let window = match (Tiling::of(board).filter(|_| !crop), board.size()) {
        (Some(grid), _) => grid.whole(),
        (None, Some((rows, cols))) => {
            let last = Square::new(rows as i64 - 1, cols as i64 - 1);
            in_reach.within(Window { first: Square::default(), last })
        }
        (None, None) => in_reach,
    };
    let Window { first, last } = window;
    let part =
        Board::new(last.row.abs_diff(first.row) + 1, last.col.abs_diff(first.col) + 1).ok()?;
    Some((window, Tiling::of(part).filter(|grid| grid.squares() <= most)?))
}

fn too_large(piece: &Piece, board: Board, options: FieldOptions, most: u64) -> Error {
    let past = |what: &str| Error::limit(format!("{what} is past the limit of {most} squares"));
    if Tiling::of(board).is_some() && !options.crop {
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
