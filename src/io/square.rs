//! Squares as people write them, alone and in lists.

use std::fmt;
use std::str::FromStr;

use super::number::{integer, is_integer, scientific};
use crate::error::{Error, Result, quoted};
use crate::model::square::Square;

/// A square as it was written. A [`Notation`](super::notation::Notation) places it on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WrittenSquare {
    /// Two numbers, in the order written: `5,1`.
    Numbers(i64, i64),
    /// A lowercase file letter and a rank, as in chess: `b3`.
    Letter(char, i64),
}

impl FromStr for WrittenSquare {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(square) = json_pair(text) {
            return Ok(square);
        }
        let text = text.trim();
        let bare = unbracketed(text).unwrap_or(text).trim();
        if let [file, digit, ..] = *bare.as_bytes()
            && file.is_ascii_alphabetic()
            && digit.is_ascii_digit()
            && is_integer(&bare[1..])
        {
            return Ok(Self::Letter(file.to_ascii_lowercase().into(), integer(&bare[1..])?));
        }
        let pair = bare.split_once(',').or_else(|| bare.split_once(char::is_whitespace));
        match pair.map(|(first, second)| (first.trim(), second.trim())) {
            Some((first, second)) if is_integer(first) && is_integer(second) => {
                Ok(Self::Numbers(integer(first)?, integer(second)?))
            }
            _ => Err(bare
                .split([',', ' '])
                .find_map(scientific)
                .unwrap_or_else(|| not_a_square(text))),
        }
    }
}

impl fmt::Display for WrittenSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers(first, second) => write!(f, "{first},{second}"),
            Self::Letter(file, rank) => write!(f, "{file}{rank}"),
        }
    }
}

/// Reads `ROW,COL` from 0, with or without brackets. `b3` is an error: its row depends on a board.
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            WrittenSquare::Numbers(row, col) => Ok(Self::new(row, col)),
            letter => Err(Error::input(format!(
                "the row of square {letter} depends on the board: write ROW,COL"
            ))),
        }
    }
}

/// Reads a list of squares: `1,2 2,1`, `b3 c2` or `[(1, 2), (2, 1)]`. It may be empty.
pub fn parse_squares(text: &str) -> Result<Vec<WrittenSquare>> {
    let mut squares = Vec::new();
    between_brackets(text, |part| push_unbracketed(part, &mut squares))?;
    Ok(squares)
}

/// Reads a list in which a square may have a value: `0,0=10 b3`.
#[cfg(feature = "bake")]
pub fn parse_valued_squares(text: &str) -> Result<Vec<(WrittenSquare, Option<&str>)>> {
    let (mut squares, mut values) = (Vec::new(), Vec::new());
    between_brackets(text, |part| {
        let mut pieces = part.split('=');
        push_unbracketed(pieces.next().unwrap_or_default(), &mut squares)?;
        pieces.try_for_each(|piece| {
            if values.len() == squares.len() {
                return Err(Error::input(format!("an '=' in {} follows no square", quoted(text))));
            }
            let (value, rest) = piece.trim_start().split_at(word_len(piece.trim_start()));
            values.resize(squares.len() - 1, None);
            values.push(Some(value));
            push_unbracketed(rest, &mut squares)
        })
    })?;
    values.resize(squares.len(), None);
    Ok(squares.into_iter().zip(values).collect())
}

/// Visits the parts of a list that its brackets set apart.
fn between_brackets<'a>(text: &'a str, mut visit: impl FnMut(&'a str) -> Result<()>) -> Result<()> {
    let mut closers = Vec::new();
    let mut start = 0;
    // Numbers pair up only between two brackets, so `(1), (2)` is never the square 1,2.
    for (at, bracket) in text.match_indices(['(', '[', ')', ']']) {
        let part = &text[start..at];
        // A list of rows and one of columns, or a rectangle, must not be cut into pairs.
        let numbers = || part.split(',').map(str::trim).filter(|field| !field.is_empty());
        if closers.len() > 1 && numbers().nth(2).is_some() && numbers().all(is_integer) {
            return Err(Error::input(format!(
                "{} is three or more numbers, not a square: write each square as a pair",
                quoted(part)
            )));
        }
        visit(part)?;
        start = at + 1;
        match bracket {
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            _ if closers.pop() == Some(bracket) => {}
            _ => return Err(unbalanced(text)),
        }
    }
    if !closers.is_empty() {
        return Err(unbalanced(text));
    }
    visit(&text[start..])
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn word_len(text: &str) -> usize {
    text.find(is_gap).unwrap_or(text.len())
}

fn push_unbracketed(text: &str, squares: &mut Vec<WrittenSquare>) -> Result<()> {
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let mut end = word_len(rest);
        // Only a comma joins two numbers: `1 2,3 4` is a slip, not the squares 1,2 and 3,4.
        if is_integer(&rest[..end])
            && let Some(second) = rest[end..].trim_start().strip_prefix(',').map(str::trim_start)
        {
            end = rest.len() - second.len() + word_len(second);
        }
        squares.push(rest[..end].parse()?);
        rest = rest[end..].trim_start_matches(is_gap);
    }
    Ok(())
}

/// A shortcut for `[5,1]` and `[5, 1]`, of which a batch may hold millions.
#[inline]
fn json_pair(text: &str) -> Option<WrittenSquare> {
    let text = text.strip_prefix('[')?.strip_suffix(']')?;
    let (first, second) = text.split_at(text.bytes().position(|byte| byte == b',')?);
    Some(WrittenSquare::Numbers(first.parse().ok()?, second[1..].trim_ascii_start().parse().ok()?))
}

fn unbracketed(text: &str) -> Option<&str> {
    let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    within('(', ')').or_else(|| within('[', ']'))
}

fn not_a_square(text: &str) -> Error {
    Error::input(format!(
        "{} is not a square: write ROW,COL such as 5,1, or a letter and a rank such as b3",
        quoted(text)
    ))
}

fn unbalanced(text: &str) -> Error {
    Error::input(format!("the brackets in {} do not match", quoted(text)))
}
