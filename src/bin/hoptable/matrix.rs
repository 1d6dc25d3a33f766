//! A matrix as CSV, JSON or a NumPy array, written row by row.

use std::io::{self, Write};

use hoptable::internal::{Length, MatrixRows};

use crate::output::write_length;
use crate::{json, npy};

// A row that cannot be worked out ends the output with an `io::Error` that holds the cause.

pub fn write_csv(out: &mut impl Write, mut rows: MatrixRows<'_>) -> io::Result<()> {
    while let Some(row) = rows.next_row().map_err(io::Error::other)? {
        write_csv_row(out, row)?;
    }
    Ok(())
}

/// Writes a line of lengths, with -1 for unreachable.
pub fn write_csv_row(
    out: &mut impl Write,
    row: impl Iterator<Item = Option<Length>>,
) -> io::Result<()> {
    for (col, length) in row.enumerate() {
        out.write_all(if col == 0 { b"" } else { b"," })?;
        write_length(out, length)?;
    }
    writeln!(out)
}

/// Writes `{"distances": [[…], …]}`, with no newline.
pub fn write_json(out: &mut impl Write, mut rows: MatrixRows<'_>) -> io::Result<()> {
    out.write_all(br#"{"distances": ["#)?;
    let mut gap = "";
    while let Some(row) = rows.next_row().map_err(io::Error::other)? {
        out.write_all(std::mem::replace(&mut gap, ", ").as_bytes())?;
        json::write(out, &json::lengths(row))?;
    }
    out.write_all(b"]}")
}

/// Writes an array of this shape: of integers of this type, or of `float64` for none.
pub fn write_npy(
    out: &mut impl Write,
    mut rows: MatrixRows<'_>,
    shape: [usize; 2],
    dtype: Option<npy::Dtype>,
) -> io::Result<()> {
    npy::write_header(out, &shape, dtype)?;
    while let Some(row) = rows.next_row().map_err(io::Error::other)? {
        npy::write_lengths(out, dtype, row)?;
    }
    Ok(())
}
