//! A field cut down to as many cells as a picture has room for.

use hoptable::Square;

use super::palette::{self, Rgb};
use super::{View, widest};

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Moves(u32),
    Wall,
    Unreached,
}

pub struct CellGrid {
    pub cells: Vec<Cell>,
    pub rows: usize,
    pub cols: usize,
    /// The side of the block of squares that a cell stands for.
    pub block: usize,
    /// The greatest distance in the whole field.
    pub farthest: u32,
    pub row_labels: Vec<String>,
    pub col_labels: Vec<String>,
}

impl CellGrid {
    pub fn new(view: &View, most_rows: usize, most_cols: usize) -> Self {
        let field = view.field;
        let block = field.rows().div_ceil(most_rows).max(field.cols().div_ceil(most_cols)).max(1);
        let block = if block > 5 { block.next_multiple_of(5) } else { block };
        let (tops, lefts) = ((0..field.rows()).step_by(block), (0..field.cols()).step_by(block));
        let corners = tops.clone().flat_map(|top| lefts.clone().map(move |left| (top, left)));
        Self {
            cells: corners.map(|(top, left)| summary(view, top, left, block)).collect(),
            rows: tops.len(),
            cols: lefts.len(),
            block,
            farthest: field.as_slice().iter().fold(0, |most, &moves| moves.max(most)) as u32,
            row_labels: tops.map(|top| view.frame.labels(square(view, top, 0)).0).collect(),
            col_labels: lefts.map(|left| view.frame.labels(square(view, 0, left)).1).collect(),
        }
    }

    pub fn colour(&self, cell: Cell) -> Rgb {
        match cell {
            Cell::Moves(moves) => palette::shade(moves, self.farthest),
            Cell::Wall => palette::WALL,
            Cell::Unreached => palette::UNREACHED,
        }
    }

    /// How many characters the longest distance takes.
    pub fn digits(&self) -> usize {
        widest([self.farthest.to_string()])
    }

    /// The colours off the scale that it has, with their meanings.
    pub fn keys(&self, view: &View) -> Vec<(Cell, &'static str)> {
        let keys = [(Cell::Wall, "wall"), (Cell::Unreached, view.unreached)];
        keys.into_iter().filter(|(cell, _)| self.cells.contains(cell)).collect()
    }
}

fn square(view: &View, row: usize, col: usize) -> Square {
    let origin = view.field.origin();
    Square::new(origin.row + row as i64, origin.col + col as i64)
}

/// A block shows a source if it has one, else a wall if at least half of it is walls, else its
/// least distance.
fn summary(view: &View, top: usize, left: usize, block: usize) -> Cell {
    let field = view.field;
    let (rows, cols) = (top..field.rows().min(top + block), left..field.cols().min(left + block));
    let (squares, mut walls, mut least) = (rows.len() * cols.len(), 0, u32::MAX);
    for row in rows {
        for col in cols.clone() {
            match u32::try_from(field.as_slice()[row * field.cols() + col]) {
                Ok(moves) => least = least.min(moves),
                Err(_) => walls += usize::from(view.frame.map.is_blocked(square(view, row, col))),
            }
        }
    }
    match least {
        1.. if 2 * walls >= squares => Cell::Wall,
        u32::MAX => Cell::Unreached,
        moves => Cell::Moves(moves),
    }
}
