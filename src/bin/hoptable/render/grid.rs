//! A field as lines of text, one a row.

use std::io::{self, Write};

use hoptable::internal::Lengths;

use crate::matrix::write_csv_row;
use crate::render::{View, widest};

pub fn csv(out: &mut impl Write, field: Lengths<'_>) -> io::Result<()> {
    field.rows().try_for_each(|row| write_csv_row(out, row))
}

pub fn text(out: &mut impl Write, view: &View) -> io::Result<()> {
    let (field, (rows, cols)) = (view.field, view.field.shape());
    let row_labels = (0..rows).map(|row| view.frame.labels(field.square(row, 0)).0);
    let col_labels = (0..cols).map(|col| view.frame.labels(field.square(0, col)).1);
    let longest = match field {
        Lengths::Moves(field) => {
            widest([field.as_slice().iter().fold(0, |a, &b| a.max(b)).to_string()])
        }
        Lengths::Costs(..) => widest(field.rows().flatten().flatten().map(|cost| cost.to_string())),
    };
    let (margin, width) = (widest(row_labels.clone()), widest(col_labels.clone()).max(longest));

    write!(out, "{:margin$}  ", "")?;
    for label in col_labels {
        write!(out, " {label:>width$}")?;
    }
    writeln!(out)?;
    for (row, label) in row_labels.enumerate() {
        write!(out, "{label:>margin$} |")?;
        for col in 0..cols {
            match field.get(row, col) {
                Some(length) => write!(out, " {length:>width$}")?,
                None if view.frame.map.is_blocked(field.square(row, col)) => {
                    write!(out, " {:>width$}", '#')?
                }
                None => write!(out, " {:>width$}", '.')?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
