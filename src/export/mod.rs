//! The distances between all squares of a small board, as an array for a program that does not link
//! hoptable. `hoptable export` and [`build::array`](crate::build::array) both write it.

pub(crate) mod name;
pub(crate) mod source;

use crate::error::{Error, Result};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;

const MAX_SQUARES: u64 = 64 * 64;

/// The sources that are measured at once, so that their wide distances take little memory.
const SOURCES_A_BLOCK: usize = 256;

/// The square that has index 0 in an array of distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Indices run row by row from the top.
    TopLeft,
    /// Indices run rank by rank from the bottom left, as in chess engines.
    A1,
}

/// The distances between all squares of a board.
pub struct AllPairs {
    /// How many the board has.
    pub squares: usize,
    /// Indexed by `from * squares + to`, with -1 for unreachable.
    pub entries: Vec<i16>,
    /// What the entries mean, in lines.
    legend: Vec<String>,
}

impl AllPairs {
    /// Measures them, unless the board is too large. `matrix` fills in the moves from sources to targets.
    pub fn measure(
        piece: &Piece,
        map: &Map,
        origin: Origin,
        mut matrix: impl FnMut(&[Square], &[Square], &mut [i64]) -> Result<()>,
    ) -> Result<Self> {
        let board = map.board();
        let size = board.size().filter(|&(rows, cols)| rows.saturating_mul(cols) <= MAX_SQUARES);
        let (rows, cols) =
            size.map(|(rows, cols)| (rows as i64, cols as i64)).ok_or_else(|| {
                Error::limit(format!(
                    "the {board} board is past the export limit of {MAX_SQUARES} squares (64x64); \
                 `hoptable generate` makes tables for larger boards"
                ))
            })?;
        let square = |index: i64| match origin {
            Origin::TopLeft => Square::new(index / cols, index % cols),
            Origin::A1 => Square::new(rows - 1 - index / cols, index % cols),
        };
        let squares: Vec<Square> = (0..rows * cols).map(square).collect();

        let (mut entries, mut block) = (Vec::with_capacity(squares.len().pow(2)), Vec::new());
        for sources in squares.chunks(SOURCES_A_BLOCK) {
            block.resize(sources.len() * squares.len(), -1);
            matrix(sources, &squares, &mut block)?;
            // A shortest path enters no square twice, so a distance is below MAX_SQUARES.
            entries.extend(block.iter().map(|&moves| moves as i16));
        }

        let (corner, row) = match origin {
            Origin::TopLeft => ("top left square", "rows counted from the top"),
            Origin::A1 => ("bottom left square (a1)", "rows counted from the bottom"),
        };
        let legend = vec![
            "Made by hoptable export.".to_owned(),
            format!("Piece: {piece}."),
            format!("Rows: {rows}. Columns: {cols}. Walls: {}.", map.wall_count()),
            "The entry at from, to is the least number of moves, or -1 for unreachable.".to_owned(),
            format!("Index 0 is the {corner}: index = row * {cols} + column, {row}."),
        ];
        Ok(Self { squares: squares.len(), entries, legend })
    }

    /// The largest distance.
    pub fn longest(&self) -> i16 {
        self.entries.iter().copied().fold(0, i16::max)
    }
}
