//! A field as lines of text, one a row.

use std::io::{self, Write};

use crate::render::{View, widest};

pub fn text(out: &mut impl Write, view: &View) -> io::Result<()> {
    let (field, (rows, cols)) = (view.field, view.field.shape());
    let row_labels = (0..rows).map(|row| view.frame.labels(field.square(row, 0)).0);
    let col_labels = (0..cols).map(|col| view.frame.labels(field.square(0, col)).1);
    let lengths = field.rows().flatten().flatten();
    let longest = if field.has_costs() {
        widest(lengths.map(|cost| cost.to_string()))
    } else {
        widest(lengths.max().map(|moves| moves.to_string()))
    };
    let (margin, width) = (widest(row_labels.clone()), widest(col_labels.clone()).max(longest));

    write!(out, "{:margin$}  ", "")?;
    for label in col_labels {
        write!(out, " {label:>width$}")?;
    }
    writeln!(out)?;
    for (row, label) in row_labels.enumerate() {
        write!(out, "{label:>margin$} |")?;
        for square in (0..cols).map(|col| field.square(row, col)) {
            match field.get(square).map(|length| length.to_whole().ok_or(length)) {
                Some(Ok(whole)) => write!(out, " {whole:>width$}")?,
                Some(Err(fraction)) => write!(out, " {fraction:>width$}")?,
                None if view.frame.map.is_blocked(square) => write!(out, " {:>width$}", '#')?,
                None => write!(out, " {:>width$}", '.')?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
