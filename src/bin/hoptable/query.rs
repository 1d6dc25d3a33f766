//! A query that may bring its own piece, board and walls.

use std::borrow::Cow;

use hoptable::internal::{WrittenSquare, parse_squares};
use hoptable::{Board, Error, ErrorKind, Result};
use smallvec::{SmallVec, smallvec};

pub struct Request {
    pub piece: Option<String>,
    /// As it was written, which `--xy` turns.
    pub board: Option<Board>,
    /// The start and the target, or the squares that a field measures from.
    pub squares: SmallVec<[WrittenSquare; 2]>,
    pub blocked: Vec<WrittenSquare>,
}

pub fn bad(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

impl Request {
    /// Reads named fields, of which those in `squares` are required. One that is blank counts as absent.
    #[inline(always)]
    pub fn from_fields<'a>(
        squares: &[&str],
        field: impl Fn(&str) -> Option<Cow<'a, str>>,
    ) -> Result<Self> {
        let field =
            |name: &str| field(name).filter(|text| text.chars().any(|c| !c.is_whitespace()));
        let square = |&name: &&str| -> Result<WrittenSquare> {
            field(name).ok_or_else(|| bad(format!("'{name}' is missing")))?.parse()
        };
        Ok(Self {
            piece: field("piece").map(String::from),
            board: field("board").map(|text| text.parse()).transpose()?,
            squares: match squares {
                [from, to] => SmallVec::from_buf([square(from)?, square(to)?]),
                _ => squares.iter().map(square).collect::<Result<_>>()?,
            },
            blocked: field("blocked").map_or(Ok(Vec::new()), |list| parse_squares(&list))?,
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
            squares: smallvec![from.parse()?, to.parse()?],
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
