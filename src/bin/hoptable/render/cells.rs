//! A field cut down to as many cells as a picture has room for.

use super::palette::{self, Rgb};
use super::{View, widest};

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Reached(f64),
    Wall,
    Unreached,
}

impl Cell {
    pub const SOURCE: Self = Self::Reached(0.0);
}

pub struct CellGrid {
    pub cells: Vec<Cell>,
    pub rows: usize,
    pub cols: usize,
    /// The side of the block of squares that a cell stands for.
    pub block: usize,
    /// The greatest distance in the whole field.
    pub farthest: f64,
    /// How many decimals a length is shown with: none if all are whole.
    pub decimals: usize,
    pub row_labels: Vec<String>,
    pub col_labels: Vec<String>,
}

impl CellGrid {
    pub fn new(view: &View, most_rows: usize, most_cols: usize) -> Self {
        let (field, (rows, cols)) = (view.field, view.field.shape());
        let (mut farthest, mut all_whole) = (0.0, true);
        for length in field.rows().flatten().flatten().map(|length| length.to_f64()) {
            farthest = length.max(farthest);
            all_whole &= length == length as u64 as f64;
        }
        let block = rows.div_ceil(most_rows).max(cols.div_ceil(most_cols)).max(1);
        let block = if block > 5 { block.next_multiple_of(5) } else { block };
        let (tops, lefts) = ((0..rows).step_by(block), (0..cols).step_by(block));
        let corners = tops.clone().flat_map(|top| lefts.clone().map(move |left| (top, left)));
        Self {
            cells: corners.map(|(top, left)| summary(view, top, left, block)).collect(),
            rows: tops.len(),
            cols: lefts.len(),
            block,
            farthest,
            // About three digits fit a cell.
            decimals: match farthest {
                _ if all_whole => 0,
                ..1.0 => 3,
                ..10.0 => 2,
                ..100.0 => 1,
                _ => 0,
            },
            row_labels: tops.map(|top| view.frame.labels(field.square(top, 0)).0).collect(),
            col_labels: lefts.map(|left| view.frame.labels(field.square(0, left)).1).collect(),
        }
    }

    pub fn colour(&self, cell: Cell) -> Rgb {
        match cell {
            Cell::Reached(length) => palette::shade(length, self.farthest),
            Cell::Wall => palette::WALL,
            Cell::Unreached => palette::UNREACHED,
        }
    }

    /// How many characters the longest distance takes.
    pub fn digits(&self) -> usize {
        widest([self.label(self.farthest)])
    }

    /// A length as the picture shows it.
    pub fn label(&self, length: f64) -> String {
        if length == 0.0 { "0".into() } else { format!("{length:.*}", self.decimals) }
    }

    /// The colours off the scale that it has, with their meanings.
    pub fn keys(&self, view: &View) -> Vec<(Cell, &'static str)> {
        let keys = [(Cell::Wall, "wall"), (Cell::Unreached, view.unreached)];
        keys.into_iter().filter(|(cell, _)| self.cells.contains(cell)).collect()
    }
}

/// A block shows a source if it has one, else a wall if at least half of it is walls, else its
/// least distance.
fn summary(view: &View, top: usize, left: usize, block: usize) -> Cell {
    let (field, (rows, cols)) = (view.field, view.field.shape());
    let (rows, cols) = (top..rows.min(top + block), left..cols.min(left + block));
    let (squares, mut walls, mut least) = (rows.len() * cols.len(), 0, f64::INFINITY);
    for row in rows {
        for col in cols.clone() {
            match field.get(field.square(row, col)) {
                Some(length) => least = least.min(length.to_f64()),
                None => walls += usize::from(view.frame.map.is_blocked(field.square(row, col))),
            }
        }
    }
    match least {
        0.0 => Cell::SOURCE,
        _ if 2 * walls >= squares => Cell::Wall,
        f64::INFINITY => Cell::Unreached,
        length => Cell::Reached(length),
    }
}
