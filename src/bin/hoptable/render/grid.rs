//! A field as lines of text, one a row.

use std::io::{self, Write};

use hoptable::{Field, Square};

use crate::render::{View, widest};

pub fn csv(out: &mut impl Write, field: &Field) -> io::Result<()> {
    for row in field.as_slice().chunks(field.cols().max(1)) {
        for (col, moves) in row.iter().enumerate() {
            write!(out, "{}{moves}", if col == 0 { "" } else { "," })?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn text(out: &mut impl Write, view: &View) -> io::Result<()> {
    let (field, origin) = (view.field, view.field.origin());
    let at = |row: usize, col: usize| Square::new(origin.row + row as i64, origin.col + col as i64);
    let row_labels = (0..field.rows()).map(|row| view.frame.labels(at(row, 0)).0);
    let col_labels = (0..field.cols()).map(|col| view.frame.labels(at(0, col)).1);
    let farthest = field.as_slice().iter().fold(0, |most, &moves| moves.max(most));
    let margin = widest(row_labels.clone());
    let width = widest(col_labels.clone().chain([farthest.to_string()]));

    write!(out, "{:margin$}  ", "")?;
    for label in col_labels {
        write!(out, " {label:>width$}")?;
    }
    writeln!(out)?;
    for (row, label) in row_labels.enumerate() {
        write!(out, "{label:>margin$} |")?;
        for square in (0..field.cols()).map(|col| at(row, col)) {
            match field.get(square) {
                Some(moves) => write!(out, " {moves:>width$}")?,
                None if view.frame.map.is_blocked(square) => write!(out, " {:>width$}", '#')?,
                None => write!(out, " {:>width$}", '.')?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
