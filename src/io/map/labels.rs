//! Labels of rows and columns, which would shift the grid if they were taken for squares.

use super::grid::Grid;
use super::line::doubt;
use crate::error::Result;

/// Refuses a grid with an edge that counts its rows or columns.
pub(super) fn check(grid: &Grid) -> Result<()> {
    let (rows, cols) = grid.shape();
    let has_labels = match grid {
        Grid::Numbers(grid) => {
            let row = |at: usize| grid.values[at * cols..][..cols].iter().copied();
            has_counting_edge(rows, row, false)
        }
        Grid::Characters(grid) => {
            let value = |c: char| f64::from(c.to_digit(10).unwrap_or(c.into()));
            let is_digit = |c: char| c.is_ascii_digit();
            let is_named = grid.row(0).all(char::is_alphabetic)
                && grid.row(0).zip(grid.row(0).skip(1)).all(|(left, right)| left < right)
                && grid.rows().skip(1).flatten().all(is_digit);
            let has_signs = !grid.rows().flatten().all(is_digit);
            is_named && rows > 1 && cols > 1
                || has_counting_edge(rows, |at| grid.row(at).map(value), has_signs)
        }
        _ => false,
    };
    if has_labels {
        return Err(doubt(
            "the grid's edge may be labels (in pandas, header=False, index=False) or squares",
        ));
    }
    Ok(())
}

/// Whether the top, bottom or left edge counts by ones, up to a value that the rest does not hold.
/// One that counts `0,1,2` does so whatever the rest holds.
/// Among numbers, `1,2,3` is too likely to be squares unless the rest is 0 and 1, and so is `0,1`.
fn has_counting_edge<Row: Iterator<Item = f64>>(
    rows: usize,
    row: impl Fn(usize) -> Row,
    has_signs: bool,
) -> bool {
    let counts = |edge: Vec<f64>, rest: &mut dyn Iterator<Item = f64>| {
        let edge = Vec::from_iter(edge.into_iter().filter(|&v| !has_signs || v != f64::from(b' ')));
        let steps = |by: f64| edge.windows(2).take(8).all(|pair| pair[1] - pair[0] == by);
        let high = edge.iter().copied().fold(0.0, f64::max);
        let is_long = edge.len() > 2 || has_signs && edge.len() == 2 && high < 10.0;
        let is_plain = has_signs || edge.first() == Some(&0.0);
        let is_index = edge.len() > 2 && edge.iter().zip(0..10).all(|(&v, at)| v == f64::from(at));
        let mut rest = rest.peekable();
        is_long
            && (steps(1.0) || has_signs && steps(-1.0))
            && rest.peek().is_some()
            && (is_index || rest.all(|value| value != high && (is_plain || value <= 1.0)))
    };
    let left = (0..rows).flat_map(|at| row(at).take(1)).collect();
    counts(row(0).collect(), &mut (1..rows).flat_map(&row))
        || has_signs && counts(row(rows - 1).collect(), &mut (0..rows - 1).flat_map(&row))
        || counts(left, &mut (0..rows).flat_map(|at| row(at).skip(1)))
        || has_signs && row(0).next() == Some(f64::from(b' ')) && {
            // Labels on two edges hold the same values, but leave the corner empty.
            let inside = &mut (1..rows).flat_map(|at| row(at).skip(2));
            counts(row(0).collect(), inside)
        }
}
