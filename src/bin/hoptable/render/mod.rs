//! Pictures of fields and routes: in the terminal, as SVG and as PNG.

mod cells;
pub mod grid;
mod palette;
mod picture;
pub mod png;
pub mod route;
pub mod svg;
pub mod terminal;

use hoptable::internal::{Notation, WrittenSquare};
use hoptable::{LevelField, Map, Square};

/// A board, and the way that the user names its squares.
#[derive(Clone, Copy)]
pub struct NamedBoard<'a> {
    pub map: &'a Map,
    pub notation: Notation,
    /// The first square given, whose notation the labels follow.
    pub like: WrittenSquare,
}

impl NamedBoard<'_> {
    /// What the user calls the square's row and its column.
    pub fn labels(&self, square: Square) -> (String, String) {
        let board = self.map.board();
        if let WrittenSquare::Letter(file, rank) = self.notation.write(square, board, self.like) {
            return (rank.to_string(), file.to_string());
        }
        let (first, second) = self.notation.numbers(square, board);
        let (row, col) = self.notation.order(first, second);
        (row.to_string(), col.to_string())
    }
}

/// A field, with all that a format may show beside its distances.
pub struct View<'a> {
    pub field: LevelField<'a>,
    pub frame: NamedBoard<'a>,
    pub title: String,
    /// What the legend calls the lengths.
    pub unit: &'static str,
    /// What the legend calls the squares that were given.
    pub given: &'static str,
    /// What the legend calls the open squares that have no distance.
    pub unreached: &'static str,
}

/// The length of the longest label.
pub fn widest(labels: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    labels.into_iter().map(|label| label.as_ref().len()).max().unwrap_or(0)
}

/// The least of 1, 2, 5, 10, 20, 50… that is at least `least`.
fn round_step(least: usize) -> usize {
    let decade = 10_usize.pow(least.max(1).ilog10());
    let mut steps = [1, 2, 5].into_iter().map(|lead| lead * decade);
    steps.find(|&step| step >= least).unwrap_or(10 * decade)
}

/// Says that a picture is drawn smaller than its board.
fn reduction_note(block: u64) -> Option<String> {
    (block > 1).then(|| format!("each cell stands for {block}x{block} squares"))
}
