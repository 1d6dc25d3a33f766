//! A route drawn on its board, in text.

use std::io::{self, Write};

use hoptable::Square;

use super::terminal::{self, Colours};
use super::{NamedBoard, palette, reduction_note, widest};

/// A side up to this long is shown whole.
const WHOLE_SIDE: u64 = 32;
/// The squares shown around the route along a longer side.
const BORDER: i64 = 2;
const MOST_ROWS: u64 = 60;

/// The rows, or the columns, that are shown.
#[derive(Clone, Copy)]
struct Extent {
    first: i64,
    length: u64,
}

impl Extent {
    fn around(places: impl Iterator<Item = i64>, side: Option<u64>) -> Self {
        let (low, high) = places.fold((i64::MAX, i64::MIN), |(l, h), at| (at.min(l), at.max(h)));
        let (low, high) = (low.saturating_sub(BORDER), high.saturating_add(BORDER));
        let (first, last) = match side {
            Some(side @ ..=WHOLE_SIDE) => (0, side as i64 - 1),
            Some(side) => (low.max(0), high.min((side - 1) as i64)),
            None => (low, high),
        };
        Self { first, length: last.abs_diff(first).saturating_add(1) }
    }

    fn cell(self, at: i64, block: u64) -> Option<usize> {
        let offset = at.abs_diff(self.first);
        (at >= self.first && offset < self.length).then_some((offset / block) as usize)
    }

    /// Where each cell starts.
    fn starts(self, block: u64) -> impl Iterator<Item = i64> {
        (0..self.length.div_ceil(block)).map(move |i| self.first.saturating_add_unsigned(i * block))
    }
}

/// Draws the two ends, and the squares of the route between them if there is one.
pub fn draw(
    out: &mut impl Write,
    frame: NamedBoard,
    [from, to]: [Square; 2],
    route: &[Square],
) -> io::Result<()> {
    let size = frame.map.board().size();
    let squares = || route.iter().copied().chain([from, to]);
    let rows = Extent::around(squares().map(|at| at.row), size.map(|size| size.0));
    let cols = Extent::around(squares().map(|at| at.col), size.map(|size| size.1));
    let row_label = |row| frame.labels(Square::new(row, cols.first)).0;
    let margin = widest(rows.starts((rows.length - 1).max(1)).map(row_label)) + 1;
    let room = terminal::room(margin + 2) as u64;
    let block = rows.length.div_ceil(MOST_ROWS).max(cols.length.div_ceil(room / 2));
    let row_labels: Vec<_> = rows.starts(block).map(row_label).collect();
    let col_labels: Vec<_> =
        cols.starts(block).map(|col| frame.labels(Square::new(rows.first, col)).1).collect();
    let (margin, across) = (widest(&row_labels), col_labels.len());
    let index = |at: Square| Some(rows.cell(at.row, block)? * across + cols.cell(at.col, block)?);

    let moves = route.len().saturating_sub(1);
    let width = moves.saturating_sub(1).to_string().len() + 1;
    let numbered = block == 1 && (across * width) as u64 <= room;
    let width = if numbered { width } else { 2 };
    let mut walls = vec![0_u64; row_labels.len() * across];
    frame.map.walls().filter_map(index).for_each(|cell| walls[cell] += 2);
    let area = block.min(rows.length).saturating_mul(block.min(cols.length));
    // Each cell holds the number of the last move that lands in it.
    let mut visits = vec![None; walls.len()];
    for (step, cell) in route.iter().filter_map(|&at| index(at)).enumerate() {
        visits[cell] = Some(step);
    }

    let colours = Colours::of_stdout();
    let shade = |step: usize| Some(palette::shade(step as f64, moves as f64));
    writeln!(out, "{}", terminal::header(margin + 2, &col_labels, width))?;
    for (row, label) in row_labels.iter().enumerate() {
        write!(out, "{label:>margin$} |")?;
        for cell in row * across..(row + 1) * across {
            let (symbol, paper) = match visits[cell] {
                _ if index(from) == Some(cell) => ("S".into(), shade(0)),
                _ if index(to) == Some(cell) => ("T".into(), shade(moves)),
                Some(step) if numbered => (step.to_string(), shade(step)),
                Some(step) => ("*".into(), shade(step)),
                None if walls[cell] >= area => ("#".into(), Some(palette::WALL)),
                None => (".".into(), None),
            };
            let text = format!("{symbol:>width$}");
            match colours.zip(paper) {
                Some((colours, paper)) => write!(out, "{}", colours.on(paper, &text))?,
                None => write!(out, "{text}")?,
            }
        }
        writeln!(out)?;
    }
    reduction_note(block).map_or(Ok(()), |note| writeln!(out, "{note}"))
}
