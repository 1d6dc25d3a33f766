//! The JSON of every result, for all front ends. Each object is one line, without its newline.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::Notation;
use hoptable::{Answer, Board, Field, Route, Square};

/// `{"distance": 6, "method": "table"}`
pub fn answer(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    open_answer(out, answer)?;
    out.write_all(b"}")
}

/// An answer with `"path": [[row, col], …]`, which is `null` if there is none.
pub fn path(
    out: &mut impl Write,
    route: &Route,
    notation: Notation,
    board: Board,
) -> io::Result<()> {
    open_answer(out, &route.answer())?;
    out.write_all(b", \"path\": ")?;
    match route.squares() {
        Some(squares) => array(out, squares, |out, &at| square(out, at, notation, board))?,
        None => out.write_all(b"null")?,
    }
    out.write_all(b"}")
}

/// The window that a field spans, and its distances as an array of rows.
pub fn field(
    out: &mut impl Write,
    field: &Field,
    notation: Notation,
    board: Board,
) -> io::Result<()> {
    out.write_all(b"{\"origin\": ")?;
    square(out, field.origin(), notation, board)?;
    let (rows, cols, method) = (field.rows(), field.cols(), field.method().name());
    write!(out, r#", "rows": {rows}, "cols": {cols}, "method": "{method}", "field": "#)?;
    array(out, field.as_slice().chunks(cols.max(1)), |out, row| {
        array(out, row, |out, &moves| distance(out, u64::try_from(moves).ok()))
    })?;
    out.write_all(b"}")
}

/// `{"error": "…"}`
pub fn error(out: &mut impl Write, error: impl Display) -> io::Result<()> {
    write!(out, "{{\"error\": {}}}", string(error))
}

/// The text as a JSON string, quotes included.
pub fn string(text: impl Display) -> String {
    serde_json::Value::String(text.to_string()).to_string()
}

fn open_answer(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    out.write_all(b"{\"distance\": ")?;
    distance(out, answer.distance())?;
    out.write_all(b", \"method\": \"")?;
    out.write_all(answer.method().name().as_bytes())?;
    out.write_all(b"\"")
}

fn distance(out: &mut impl Write, moves: Option<u64>) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &moves)?)
}

fn square(out: &mut impl Write, at: Square, notation: Notation, board: Board) -> io::Result<()> {
    let (first, second) = notation.numbers(at, board);
    write!(out, "[{first}, {second}]")
}

fn array<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        write(out, item)?;
    }
    out.write_all(b"]")
}
