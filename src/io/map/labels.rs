//! Labels of rows and columns, and bars between columns, which would shift the grid if they were taken for
//! squares.

use std::ops::Range;

use super::characters::CharacterGrid;
use super::grid::Grid;
use super::line::doubt;
use crate::error::Result;

/// Refuses a grid with an edge that counts its rows or columns, or that is drawn as a table.
pub(super) fn check(grid: &Grid) -> Result<()> {
    let shape @ (rows, cols) = grid.shape();
    let has_labels = match grid {
        Grid::Numbers(grid) => {
            let row = |at: usize| grid.values[at * cols..][..cols].iter().copied();
            has_counting_edge(shape, row, false)
        }
        Grid::Characters(grid) if has_bars(grid) => {
            return Err(doubt("the bars or colons may be a table's, as in Markdown, or squares"));
        }
        Grid::Characters(grid) => {
            let value = |c: char| f64::from(c.to_digit(10).unwrap_or(c.into()));
            let is_digit = |c: char| c.is_ascii_digit();
            let is_named = grid.row(0).all(char::is_alphabetic)
                && grid.row(0).zip(grid.row(0).skip(1)).all(|(left, right)| left < right)
                && grid.rows().skip(1).flatten().all(is_digit);
            let has_signs =
                4 * grid.rows().flatten().filter(|&c| !is_digit(c)).count() >= rows * cols;
            is_named && rows > 1 && cols > 1
                || has_counting_edge(shape, |at| grid.row(at).map(value), has_signs)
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

/// Whether every second column is one bar or colon throughout.
fn has_bars(grid: &CharacterGrid) -> bool {
    let (rows, cols) = grid.shape();
    let are_all = |first: usize, bar: char| {
        grid.rows().all(|row| row.skip(first).step_by(2).all(|square| square == bar))
    };
    rows > 1 && cols > 2 && "|│:".chars().any(|bar| are_all(1, bar) || cols > 3 && are_all(0, bar))
}

/// Whether an edge counts in even steps, up to a value that the rest does not hold. At the top or on the left,
/// `0,1,2` does so whatever the rest holds.
///
/// Among numbers, `1,2,3,4` must pass all the rest, and any other count needs a rest of 0 and 1.
fn has_counting_edge<Row: Iterator<Item = f64>>(
    (rows, cols): (usize, usize),
    row: impl Fn(usize) -> Row,
    has_signs: bool,
) -> bool {
    let is_filled = |value: &f64| !has_signs || *value != f64::from(b' ');
    let along = |at: usize| Vec::from_iter(row(at).filter(is_filled));
    let down =
        |col: usize| Vec::from_iter((0..rows).filter_map(|at| row(at).nth(col)).filter(is_filled));
    let counts_from = |first: u8, edge: &[f64]| {
        edge.iter().zip(first..10).all(|(&value, at)| value == f64::from(at))
    };
    let is_index = |edge: &[f64]| edge.len() > 2 && counts_from(0, edge);
    let counts = |edge: &[f64], rest_rows: Range<usize>, rest_cols: Range<usize>| {
        let mut steps = edge.windows(2).take(8).map(|pair| pair[1] - pair[0]);
        let first = steps.next().filter(|by| if has_signs { by.abs() == 1.0 } else { *by != 0.0 });
        let is_even = first.is_some_and(|first| steps.all(|by| (by / first - 1.0).abs() < 1e-6));
        let high = edge.iter().copied().fold(0.0, f64::max);
        let starts_at = |starts: &[u8]| starts.iter().any(|&start| edge.contains(&start.into()));
        let is_likely = match has_signs {
            true if high < 10.0 => edge.len() > 1,
            true => edge.len() > 2 && starts_at(b"aA"),
            false => edge.len() > 3 || edge.len() == 3 && edge[0] < edge[1],
        };
        let is_from_one = edge.len() > 3 && edge[0] == 1.0 && first == Some(1.0);
        let is_unlike = |value: f64| {
            value != high && (has_signs || value <= 1.0 || is_from_one && value < high)
        };
        let has_rest = !rest_rows.is_empty() && !rest_cols.is_empty();
        let mut rest = rest_rows.flat_map(|at| row(at).take(rest_cols.end).skip(rest_cols.start));
        is_likely && has_rest && is_even && rest.all(is_unlike)
    };
    // A long count from 1 is labels whatever the rest holds, unless the line beside it is as regular.
    let is_ruler = |edge: &[f64], beside: Vec<f64>| {
        edge.len() > 4
            && counts_from(1, edge)
            && beside.windows(3).any(|run| run[1] - run[0] != run[2] - run[1])
    };
    let (top, left) = (along(0), down(0));
    // Labels on two edges hold the same values, but leave the corner empty.
    let has_corner = !row(0).take(1).all(|value| is_filled(&value));
    rows > 1 && (is_index(&top) || is_ruler(&top, along(1)))
        || cols > 1 && (is_index(&left) || is_ruler(&left, down(1)))
        || counts(&top, 1..rows, if has_corner { 2 } else { 0 }..cols)
        || counts(&left, 0..rows, 1..cols)
        || counts(&along(rows - 1), 0..rows - 1, 0..cols)
        || counts(&down(cols - 1), 0..rows, 0..cols - 1)
}
