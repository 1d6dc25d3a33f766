//! Lengths as text, alone and in lists.

use std::io::{self, Write};

use hoptable::Cost;

/// Writes a length, or `none` for the lack of one.
#[inline(always)]
pub fn write_length(out: &mut impl Write, length: Option<Cost>, none: &str) -> io::Result<()> {
    let Some(length) = length else { return out.write_all(none.as_bytes()) };
    match length.to_whole() {
        Some(whole) => out.write_all(itoa::Buffer::new().format(whole).as_bytes()),
        None => write!(out, "{length}"),
    }
}

/// Writes each item, with `gap` between them.
#[inline]
pub fn write_each<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    gap: &str,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(gap.as_bytes())?;
        }
        write(out, item)?;
    }
    Ok(())
}

/// Writes a line of CSV, with -1 for unreachable.
pub fn write_csv_row(
    out: &mut impl Write,
    row: impl Iterator<Item = Option<Cost>>,
) -> io::Result<()> {
    write_each(out, row, ",", |out, length| write_length(out, length, "-1"))?;
    writeln!(out)
}
