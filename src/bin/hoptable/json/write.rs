//! The JSON of every result. Each object is one line, without its newline.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::Problem;
use hoptable::{Answer, Baked, Field, Route, Square, TableInfo, Tables};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};

/// Writes a value with a space after each comma and colon.
#[inline]
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Spaced))?)
}

/// As `write`, to memory.
#[inline]
pub fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    write(out, value).expect("writing to memory cannot fail");
}

pub fn line(value: &impl Serialize) -> String {
    let mut out = Vec::new();
    append(&mut out, value);
    String::from_utf8(out).expect("JSON is UTF-8")
}

struct Spaced;

impl Formatter for Spaced {
    #[inline]
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    #[inline]
    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// An array that is written as its items are made, since a path or a field may be huge.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// What stands in the place of one query's answer.
#[derive(Serialize)]
#[serde(untagged)]
pub enum ResultObject {
    Answer {
        distance: Option<u64>,
        method: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        on_wall: Option<&'static [&'static str]>,
    },
    Error {
        error: String,
    },
}

#[inline]
pub fn answer(answer: &Answer) -> ResultObject {
    let on_wall: Option<&[&str]> = match answer.on_wall() {
        [false, false] => None,
        [true, false] => Some(&["from"]),
        [false, true] => Some(&["to"]),
        [true, true] => Some(&["from", "to"]),
    };
    ResultObject::Answer { distance: answer.distance(), method: answer.method().name(), on_wall }
}

pub fn error(error: impl Display) -> ResultObject {
    ResultObject::Error { error: error.to_string() }
}

#[derive(Serialize)]
struct PathObject<Squares> {
    #[serde(flatten)]
    answer: ResultObject,
    path: Option<Squares>,
}

pub fn path(route: &Route, problem: &Problem) -> impl Serialize {
    let squares = route.squares().map(|all| Streamed(all.iter().map(|&at| numbers(at, problem))));
    PathObject { answer: answer(&route.answer()), path: squares }
}

#[derive(Serialize)]
struct FieldObject<Rows> {
    origin: (i64, i64),
    rows: usize,
    cols: usize,
    method: &'static str,
    field: Rows,
}

pub fn field(field: &Field, problem: &Problem) -> impl Serialize {
    let rows = field.as_slice().chunks(field.cols().max(1));
    FieldObject {
        origin: numbers(field.origin(), problem),
        rows: field.rows(),
        cols: field.cols(),
        method: field.method().name(),
        field: Streamed(rows.map(|row| Streamed(row.iter().map(|&at| u32::try_from(at).ok())))),
    }
}

fn numbers(square: Square, problem: &Problem) -> (i64, i64) {
    problem.notation.numbers(square, problem.map.board())
}

/// What a table file holds.
pub fn file(tables: &Tables) -> Value {
    let table = |table: TableInfo| {
        let (piece, limit, bytes) = (table.piece().to_string(), table.limit(), table.byte_len());
        json!({"piece": piece, "limit": limit, "boards": shapes(&table), "bytes": bytes})
    };
    let mut file = json!({
        "format_version": tables.format_version(),
        "bytes": tables.byte_len(),
        "crc32": format!("{:08x}", tables.checksum()),
        "tables": tables.contents().map(table).collect::<Value>(),
    });
    if let Some(baked) = tables.baked() {
        let (rows, cols) = baked.board().size().unwrap_or_default();
        file["baked"] = json!({
            "piece": baked.piece().to_string(),
            "rows": rows,
            "cols": cols,
            "open_squares": baked.open_squares(),
            "walls": baked.map().wall_count(),
            "layout": layout(&baked),
        });
    }
    file
}

pub fn layout(baked: &Baked) -> &'static str {
    if baked.is_dense() { "dense" } else { "labels" }
}

pub fn shapes(table: &TableInfo) -> &'static str {
    if table.covers_rectangles() { "rectangles" } else { "squares" }
}
