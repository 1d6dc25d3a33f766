//! A line of a batch that is a tuple, as Python prints it.

use hoptable::internal::{Request, WrittenSquare, parse_squares};
use hoptable::{Error, Result};

/// Reads `(side, from, to, blocked)`, in which the side and the blocked list are optional.
pub fn read(text: &str) -> Result<(Request<'static>, [WrittenSquare; 2])> {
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
        return Err(Error::input(
            "a tuple is (side, from, to), (side, from, to, [blocked]) or (from, to)",
        ));
    };
    let board = board.first().map(|side| side.parse()).transpose()?;
    let ends = [from.parse()?, to.parse()?];
    let blocked = parse_squares(rest.get(2).unwrap_or(&""))?;
    Ok((Request { board, blocked, ..Request::default() }, ends))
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
