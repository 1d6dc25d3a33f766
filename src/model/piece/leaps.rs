//! Pieces written in numbers: a leaper `1,2`, or a list of leaps `(-1,0) (1,2)`.

use std::num::{IntErrorKind, ParseIntError};

use super::Piece;
use crate::error::{Error, Result, quoted};
use crate::model::moves::{MAX_STEP, Move, Offset, all_directions};

/// The piece that leaps `A,B` in every direction.
pub(super) fn leaper(text: &str) -> Result<Piece> {
    let (a, b) = pair(text).map_err(|error| several_leapers(text).unwrap_or(error))?;
    if a < 0 || b < 0 {
        return Err(Error::input(format!(
            "a leaper has no signs: write {},{} for every direction, or ({a},{b}) for that one leap",
            a.abs(),
            b.abs()
        )));
    }
    let moves = all_directions((a, b)).into_iter().map(|step| Move::new(step, 1));
    Piece::new(&format!("{a},{b}"), moves.collect())
}

/// The error for leapers that stand side by side, as in `0,5 3,4`. A list of leaps would not do, since
/// each of those goes one way only.
fn several_leapers(text: &str) -> Option<Error> {
    let words: Vec<_> = text
        .split([' ', '\t', ';'])
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty())
        .collect();
    let is_leaper = |word: &&str| pair(word).is_ok_and(|(a, b)| a >= 0 && b >= 0);
    (words.len() > 1 && words.iter().all(is_leaper))
        .then(|| Error::input(format!("write {} for the moves of each leaper", words.join("+"))))
}

/// The piece with exactly the listed leaps.
pub(super) fn list(text: &str) -> Result<Piece> {
    let is_list = |inside: &&str| inside.trim().is_empty() || opens(inside.trim_start());
    let outer = [('[', ']'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close).filter(is_list));
    let mut rest = outer.unwrap_or(text).trim();
    let mut leaps = Vec::new();
    while !rest.is_empty() {
        let close = if rest.starts_with('[') { ']' } else { ')' };
        let Some((inside, after)) = rest.strip_prefix(['(', '[']).and_then(|r| r.split_once(close))
        else {
            let found = quoted(rest);
            return Err(Error::input(format!("expected a leap such as (-1,0) at {found}")));
        };
        leaps.push(pair(inside).map_err(|error| error.at(format!("leap {}", leaps.len() + 1)))?);
        rest = after.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    }
    let piece = Piece::leaper(&leaps)?;
    Ok(match leaps[..] {
        // Elsewhere `(1,2)` often names the knight.
        [(rows @ 0.., cols @ 0..)] if outer.is_none() => piece.with_notes(vec![format!(
            "this is one leap in one direction; write {rows},{cols} for every direction"
        )]),
        _ => piece,
    })
}

pub(super) fn opens(text: &str) -> bool {
    text.starts_with(['(', '['])
}

fn pair(text: &str) -> Result<Offset> {
    let malformed = || {
        Error::input(format!(
            "{} is not two whole numbers: write a leaper as 1,2, two of them as 0,5+3,4, \
             and leaps that each go one way as (-1,0) (1,2)",
            quoted(text)
        ))
    };
    let number = |digits: &str| match digits
        .trim()
        .parse::<i32>()
        .as_ref()
        .copied()
        .map_err(ParseIntError::kind)
    {
        Ok(number) if (-MAX_STEP..=MAX_STEP).contains(&number) => Ok(number),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(Error::limit(
            format!("the leap is too long: the limit is {MAX_STEP} rows or columns"),
        )),
        Err(_) => Err(malformed()),
    };
    let (rows, cols) = text.split_once(',').ok_or_else(malformed)?;
    Ok((number(rows)?, number(cols)?))
}
