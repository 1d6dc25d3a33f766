//! The JSON of every result. Each object is one line, without its newline.
//!
//! Answers, paths, fields and matrices come in bulk and hold no text to escape, so they are written directly.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::{Aim, MatrixRows, Notation, describe_costs};
use hoptable::{Answer, Board, Cost, Level, LevelField, PathCount, Route, Square, TableInfo};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Value, json};

use crate::lengths::{write_each, write_length};

/// A value with a space after each comma and colon.
pub fn line(value: &impl Serialize) -> String {
    let mut out = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut out, Spaced)).expect("it is plain data");
    String::from_utf8(out).expect("JSON is UTF-8")
}

/// A description, without spaces and with its members in alphabetical order.
#[cfg(feature = "serve")]
pub fn sorted(mut description: Value) -> String {
    description.sort_all_objects();
    description.to_string()
}

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

#[inline]
pub fn write_answer(out: &mut impl Write, answer: &Answer<Cost>) -> io::Result<()> {
    open_answer(out, answer)?;
    out.write_all(b"}")
}

/// What a distance or a path was asked for, and how its squares are written.
#[derive(Clone, Copy)]
pub struct Aimed<'a> {
    pub aim: &'a Aim,
    pub notation: Notation,
    pub board: Board,
}

impl Aimed<'_> {
    pub fn write_answer(
        self,
        out: &mut impl Write,
        (answer, end): (Answer<Cost>, Option<Square>),
    ) -> io::Result<()> {
        self.open_answer(out, &answer, end)?;
        out.write_all(b"}")
    }

    pub fn write_path(self, out: &mut impl Write, route: Route<Cost>) -> io::Result<()> {
        let end = route.squares().and_then(|all| all.last().copied());
        self.open_answer(out, &route.answer(), end)?;
        let Some(squares) = route.squares() else { return out.write_all(br#", "path": null}"#) };
        out.write_all(br#", "path": ["#)?;
        write_each(out, squares, ", ", |out, &square| {
            let (first, second) = self.notation.numbers(square, self.board);
            write!(out, "[{first}, {second}]")
        })?;
        out.write_all(b"]}")
    }

    /// The end is named only if the query left it open.
    fn open_answer(
        self,
        out: &mut impl Write,
        answer: &Answer<Cost>,
        end: Option<Square>,
    ) -> io::Result<()> {
        open_answer(out, answer)?;
        if matches!(self.aim, Aim::Square(_)) {
            return Ok(());
        }
        write!(out, r#", "to": {}"#, line(&end.map(|end| self.notation.numbers(end, self.board))))
    }
}

/// Writes an answer's object, but for its closing brace.
#[inline]
fn open_answer(out: &mut impl Write, answer: &Answer<Cost>) -> io::Result<()> {
    out.write_all(br#"{"distance": "#)?;
    write_length(out, answer.distance(), "null")?;
    out.write_all(br#", "method": ""#)?;
    out.write_all(answer.method().name().as_bytes())?;
    out.write_all(b"\"")?;
    wall_names(answer.on_wall())
        .map_or(Ok(()), |ends| write!(out, r#", "on_wall": {}"#, line(&ends)))
}

#[inline(always)]
fn wall_names(on_wall: [bool; 2]) -> Option<&'static [&'static str]> {
    match on_wall {
        [false, false] => None,
        [true, false] => Some(&["from"]),
        [false, true] => Some(&["to"]),
        [true, true] => Some(&["from", "to"]),
    }
}

/// The number is a string, since most readers of JSON would round a large one.
pub fn count(count: &PathCount) -> Value {
    let mut object = json!({"distance": count.answer().distance(), "paths": count.to_string()});
    if let Some(ends) = wall_names(count.answer().on_wall()) {
        object["on_wall"] = json!(ends);
    }
    object
}

pub fn error(error: impl Display) -> String {
    line(&json!({"error": error.to_string()}))
}

pub fn write_field(
    out: &mut impl Write,
    field: LevelField,
    notation: Notation,
    board: Board,
) -> io::Result<()> {
    let (origin, (rows, cols)) = (line(&notation.numbers(field.origin(), board)), field.shape());
    write!(out, r#"{{"origin": {origin}, "rows": {rows}, "cols": {cols}, "#)?;
    write!(out, r#""method": "{}", "field": ["#, field.method().name())?;
    write_each(out, field.rows(), ", ", write_row)?;
    out.write_all(b"]}")
}

/// A row that cannot be worked out ends the output with an `io::Error` that holds the cause.
pub fn write_matrix(out: &mut impl Write, mut rows: MatrixRows) -> io::Result<()> {
    out.write_all(br#"{"distances": ["#)?;
    let mut gap = "";
    while let Some(row) = rows.next_row().map_err(io::Error::other)? {
        out.write_all(std::mem::replace(&mut gap, ", ").as_bytes())?;
        write_row(out, row)?;
    }
    out.write_all(b"]}")
}

fn write_row(out: &mut impl Write, row: impl Iterator<Item = Option<Cost>>) -> io::Result<()> {
    out.write_all(b"[")?;
    write_each(out, row, ", ", |out, length| write_length(out, length, "null"))?;
    out.write_all(b"]")
}

/// Adds to a baked map's description what its moves cost, if it was baked with costs.
pub fn add_costs(description: &mut Value, baked: &Level) {
    if let Some((terrain, diagonal)) = baked.costs().map(describe_costs) {
        description["costs"] = json!({"terrain": terrain, "diagonal": diagonal});
    }
}

/// A table's piece and boards, and one more member.
pub fn coverage(table: &TableInfo, (name, value): (&str, Value)) -> Value {
    json!({
        "piece": table.piece().to_string(),
        "limit": table.limit(),
        "boards": if table.covers_rectangles() { "rectangles" } else { "squares" },
        "rectangle_limit": table.rectangle_limit().unwrap_or(0),
        name: value,
    })
}
