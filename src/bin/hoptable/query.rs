//! A query that may bring its own piece, board and walls.

use hoptable::text::{WrittenSquare, parse_squares};
use hoptable::{Board, Error, ErrorKind, Result};
use serde_json::Value;

pub struct Request {
    pub piece: Option<String>,
    /// As it was written, which `--xy` turns.
    pub board: Option<Board>,
    /// The start and the target, or the squares that a field measures from.
    pub squares: Vec<WrittenSquare>,
    pub blocked: Vec<WrittenSquare>,
}

pub fn bad(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

impl Request {
    /// Reads named fields, of which those in `squares` are required. One that is blank counts as absent.
    pub fn from_fields(squares: &[&str], field: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let field = |name: &str| field(name).filter(|text| !text.trim().is_empty());
        let square = |&name: &&str| -> Result<WrittenSquare> {
            field(name).ok_or_else(|| bad(format!("'{name}' is missing")))?.parse()
        };
        Ok(Self {
            piece: field("piece"),
            board: field("board").map(|text| text.parse()).transpose()?,
            squares: squares.iter().map(square).collect::<Result<_>>()?,
            blocked: parse_squares(&field("blocked").unwrap_or_default())?,
        })
    }

    pub fn from_json(object: &Value) -> Result<Self> {
        let object = object.as_object().ok_or_else(|| bad("a query must be a JSON object"))?;
        Self::from_fields(&["from", "to"], |name| {
            match object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1 {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                Value::Array(sides) if name == "board" && sides.len() == 2 => {
                    Some(format!("{}x{}", sides[0], sides[1]))
                }
                other => Some(other.to_string().replace('"', "")),
            }
        })
    }

    /// Reads `(side, from, to, blocked)`, in which the side and the blocked list are optional.
    pub fn from_tuple(text: &str) -> Result<Self> {
        let mut parts = items(text);
        if let [whole] = parts[..]
            && whole.starts_with(['(', '['])
            && whole.ends_with([')', ']'])
        {
            parts = items(&whole[1..whole.len() - 1]);
        }
        let sized = parts.first().is_some_and(|first| first.parse::<WrittenSquare>().is_err());
        let (board, rest) = parts.split_at(sized.into());
        let ([from, to] | [from, to, _]) = rest else {
            return Err(bad(
                "a tuple is (side, from, to), (side, from, to, [blocked]) or (from, to)",
            ));
        };
        Ok(Self {
            piece: None,
            board: board.first().map(|side| side.parse()).transpose()?,
            squares: vec![from.parse()?, to.parse()?],
            blocked: parse_squares(rest.get(2).unwrap_or(&""))?,
        })
    }
}

/// Splits at the separators that are outside all brackets.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0_i64;
    let parts = text.split(|c: char| {
        depth += i64::from("([".contains(c)) - i64::from(")]".contains(c));
        depth == 0 && (c.is_whitespace() || c == ',' || c == ';')
    });
    parts.filter(|part| !part.is_empty()).collect()
}
