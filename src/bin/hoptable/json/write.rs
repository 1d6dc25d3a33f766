//! The JSON of every result. Each object is one line, without its newline.

use std::fmt::Display;
use std::io::{self, Write};

use hoptable::internal::{BakedMap, Length, Lengths, Problem};
use hoptable::{Answer, PathCount, Route, Square, TableInfo, Tables};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;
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

/// A length, with the digits that it is printed with.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Number {
    Whole(u64),
    Decimal(Box<RawValue>),
}

#[inline(always)]
fn number(length: Length) -> Number {
    match length {
        Length::Moves(moves) => Number::Whole(moves),
        Length::Cost(cost) => Number::Decimal(
            RawValue::from_string(cost.to_string()).expect("a cost prints as a number"),
        ),
    }
}

/// What stands in the place of one query's answer.
#[derive(Serialize)]
#[serde(untagged)]
pub enum ResultObject {
    Answer {
        distance: Option<Number>,
        method: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        on_wall: Option<&'static [&'static str]>,
    },
    Error {
        error: String,
    },
}

#[inline(always)]
pub fn answer(answer: &Answer<Length>) -> ResultObject {
    ResultObject::Answer {
        distance: answer.distance().map(number),
        method: answer.method().name(),
        on_wall: wall_names(answer.on_wall()),
    }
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

pub fn error(error: impl Display) -> ResultObject {
    ResultObject::Error { error: error.to_string() }
}

#[derive(Serialize)]
struct PathObject<Squares> {
    #[serde(flatten)]
    answer: ResultObject,
    path: Option<Squares>,
}

pub fn path(route: &Route<Length>, problem: &Problem) -> impl Serialize {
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

pub fn field(field: Lengths<'_>, problem: &Problem) -> impl Serialize {
    let (rows, cols) = field.shape();
    FieldObject {
        origin: numbers(field.square(0, 0), problem),
        rows,
        cols,
        method: field.method().name(),
        field: Streamed(field.rows().map(lengths)),
    }
}

/// A list of lengths, with `null` for none.
pub fn lengths(row: impl Iterator<Item = Option<Length>> + Clone) -> impl Serialize {
    Streamed(row.map(|length| length.map(number)))
}

fn numbers(square: Square, problem: &Problem) -> (i64, i64) {
    problem.notation.numbers(square, problem.map.board())
}

/// What a table file holds.
pub fn file(tables: &Tables) -> Value {
    let table = |table: TableInfo| {
        let mut description = coverage(&table);
        description["bytes"] = table.byte_len().into();
        description
    };
    let mut file = json!({
        "format_version": tables.format_version(),
        "bytes": tables.byte_len(),
        "crc32": format!("{:08x}", tables.checksum()),
        "tables": tables.contents().map(table).collect::<Value>(),
    });
    if let Some(baked) = BakedMap::of(tables) {
        let ((rows, cols), walls) =
            (baked.board().size().unwrap_or_default(), baked.map().wall_count());
        file["baked"] = json!({
            "piece": baked.piece().to_string(),
            "rows": rows,
            "cols": cols,
            "open_squares": rows * cols - walls as u64,
            "walls": walls,
            "layout": layout(&baked),
        });
        add_costs(&mut file["baked"], &baked);
    }
    file
}

/// Adds to a baked map's description what its moves cost, if it was baked with costs.
pub fn add_costs(description: &mut Value, baked: &BakedMap) {
    if let Some((terrain, diagonal)) = baked.describe_costs() {
        description["costs"] = json!({"terrain": terrain, "diagonal": diagonal});
    }
}

pub fn layout(baked: &BakedMap) -> &'static str {
    if matches!(baked, BakedMap::Moves(baked) if baked.is_dense()) { "dense" } else { "labels" }
}

/// A table's piece and boards.
pub fn coverage(table: &TableInfo) -> Value {
    json!({
        "piece": table.piece().to_string(),
        "limit": table.limit(),
        "boards": if table.covers_rectangles() { "rectangles" } else { "squares" },
        "rectangle_limit": table.rectangle_limit().unwrap_or(0),
    })
}
