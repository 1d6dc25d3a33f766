//! The plain lines of a batch.

use std::borrow::Cow;

use super::board::with_sides;
use super::lines::failed_cell;
use super::number::{integer, leading_digits};
use super::square::WrittenSquare;
use crate::error::{Error, Result, quoted};
use crate::model::board::Board;

/// The most numbers on a line: rows, columns, from and to.
const MOST_NUMBERS: usize = 6;

/// What one line of a batch holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A blank line or a comment.
    Nothing,
    /// A lone number, which at the top of a batch counts its queries.
    Count(u64),
    /// A question to answer.
    Query(PlainQuery),
}

/// Two squares, and the board if the line names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlainQuery {
    /// The line's own board.
    pub board: Option<Board>,
    /// The start.
    pub from: WrittenSquare,
    /// The target.
    pub to: WrittenSquare,
}

/// Reads one line, with or without its line ending.
pub fn parse_line(line: &[u8]) -> Result<Line> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let before_comment = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    failed_cell(&line[before_comment.len()..]).map_or(Ok(()), Err)?;
    let text = str::from_utf8(before_comment);
    let text = unquoted(text.map_err(|_| Error::input("the line is not UTF-8 text"))?)?;
    let text = text.trim_matches(is_separator);
    // Skipping an empty field would read the rest as a shorter form, and answer another question.
    if !text.is_empty() && text.split([',', ';']).any(|field| field.trim().is_empty()) {
        return Err(Error::input(format!("{} has an empty field", quoted(text))));
    }

    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return match (words.next(), words.next(), words.next()) {
            (Some(from), Some(to), None) => {
                Ok(Line::Query(PlainQuery { board: None, from: from.parse()?, to: to.parse()? }))
            }
            _ => Err(Error::input(format!(
                "{}. A CSV header names from and to, or from_row, from_col, to_row and to_col, \
                 with x and y as other names for col and row",
                not_a_query(quoted(text))
            ))),
        };
    }
    let mut numbers = [0; MOST_NUMBERS];
    let mut count = 0;
    for word in words {
        let number = integer(word)?;
        if let Some(slot) = numbers.get_mut(count) {
            *slot = number;
        }
        count += 1;
    }
    match count {
        0 => Ok(Line::Nothing),
        1 if numbers[0] >= 0 => Ok(Line::Count(numbers[0] as u64)),
        4..=MOST_NUMBERS => numeric_query(&numbers, count).map(Line::Query),
        1 => Err(not_a_query(quoted(text))),
        _ => Err(not_a_query(format!("a line of {count} numbers"))),
    }
}

/// The query on the first line of `bytes` and that line's length with its ending, if the line is
/// of the commonest kind: short unsigned numbers, one separator apart.
///
/// This is a shortcut that agrees with [`parse_line`]. `None` means only that the line needs that
/// function, as does one that ends within a few bytes of the end of `bytes`.
#[inline]
pub fn scan_numeric_line(bytes: &[u8]) -> Option<(PlainQuery, usize)> {
    let mut numbers = [0; MOST_NUMBERS];
    let mut at = 0;
    for index in 0..MOST_NUMBERS {
        let chunk = bytes.get(at..)?.first_chunk::<8>()?;
        let (number, digits) = leading_digits(*chunk)?;
        numbers[index] = number;
        at += digits + 1;
        match chunk[digits] {
            b' ' | b',' | b'\t' | b';' => continue,
            b'\n' if index >= 3 => {}
            b'\r' if index >= 3 && bytes.get(at) == Some(&b'\n') => at += 1,
            _ => return None,
        }
        return Some((numeric_query(&numbers, index + 1).ok()?, at));
    }
    None
}

/// The query that the first four, five or six numbers stand for.
#[inline]
fn numeric_query(numbers: &[i64; MOST_NUMBERS], count: usize) -> Result<PlainQuery> {
    let [a, b, c, d, e, f] = *numbers;
    let (board, from, to) = match count {
        4 => (None, (a, b), (c, d)),
        5 => (Some(with_sides(a, a)?), (b, c), (d, e)),
        _ => (Some(with_sides(a, b)?), (c, d), (e, f)),
    };
    let square = |(first, second)| WrittenSquare::Numbers(first, second);
    Ok(PlainQuery { board, from: square(from), to: square(to) })
}

/// The line without the quotes that a spreadsheet puts around its cells.
fn unquoted(text: &str) -> Result<Cow<'_, str>> {
    if !text.contains('"') || text.matches('"').count() % 2 == 1 {
        return Ok(text.into());
    }
    // Two cells with a comma are the squares. A lone one among others may as well be a thousand.
    let mut with_comma = text.split('"').skip(1).step_by(2).filter(|cell| cell.contains(','));
    match (with_comma.next(), with_comma.next()) {
        (Some(cell), None) if cell.len() + 2 < text.trim().len() => {
            Err(Error::input(format!("{} may be one number or two", quoted(cell))))
        }
        _ => Ok(text.replace('"', "").into()),
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

fn not_a_query(what: String) -> Error {
    Error::input(format!(
        "{what} is not a query: write 4 numbers (from, to), 5 (side, from, to), \
         6 (rows, columns, from, to), or two squares such as a1 h8"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_full_parser() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..100_000 {
            let mut line = Vec::new();
            for _ in 0..random.usize(1..8) {
                let digits = random.u32(1..9);
                line.extend(random.u32(..10_u32.pow(digits)).to_string().bytes());
                line.push(b"   ,;\t"[random.usize(..6)]);
            }
            line.pop();
            if random.bool() {
                let at = random.usize(..line.len());
                line[at] = random.u8(..);
            }
            line.extend(if random.bool() { &b"\n"[..] } else { b"\r\n" });
            line.extend(b"0 0 7 7\n");
            if let Some((query, len)) = scan_numeric_line(&line) {
                assert_eq!(line.iter().position(|&byte| byte == b'\n'), Some(len - 1));
                assert_eq!(parse_line(&line[..len]), Ok(Line::Query(query)));
                taken += 1;
            }
        }
        assert!(taken > 10_000, "the shortcut took only {taken} lines");
    }
}
