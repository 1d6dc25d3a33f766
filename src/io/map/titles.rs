//! Which lines of words above a grid are titles, and which are rows whose squares are letters.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::rows::Separator;
use crate::error::{Error, Result};
use crate::io::lines::{is_filler, is_title};

/// A kind of square is common if it has at least one in so many of those that are no spaces.
const COMMON: usize = 20;

/// The lines from the grid's first on. Words that could also be a row, or that follow it, are refused.
pub(super) fn below<'a>(lines: &'a [Line<'a>], separator: Separator) -> Result<&'a [Line<'a>]> {
    let (worded, rows): (Vec<Line>, Vec<Line>) =
        lines.iter().filter(|line| !line.is_blank()).partition(|line| line.is_title());
    let Some(&last_worded) = worded.last() else { return Ok(lines) };
    let is_solid = |line: &Line| !line.squares().contains(' ');
    // A map may be nothing but letters.
    let Some(&sample) = rows.first().or(Some(&last_worded).filter(|line| is_solid(line))) else {
        return Ok(&[]);
    };
    let has_spaces = !rows.iter().all(is_solid);
    let is_lettered = sample.squares().chars().all(char::is_alphanumeric)
        && sample.text.contains(char::is_alphabetic);
    let (cols, common) = (separator.width(&sample), common_letters(&rows));
    // Among rows of capitals, the one line with a few small letters is a word.
    let has_small_letters = |line: &Line| line.text.matches(char::is_lowercase).count() > 2;
    let small_lettered = lines.iter().filter(|line| line.text.contains(char::is_lowercase)).count();
    let mut start = 0;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.is_title()) {
        let (width, letters) = (separator.width(line), || line.text.matches(char::is_alphabetic));
        // One sign may be a title's, as in `Fig.1`, unless there is no other line to be the map.
        let has_signs = line.text.matches(['.', '#', '@']).count() > usize::from(lines.len() > 1);
        let is_like_rows = 2 * line.text.matches(&common[..]).count() >= letters().count().max(1);
        let fills_a_row = width == cols && is_solid(line) && (is_lettered || has_signs);
        let is_only_word = lines.len() > 1 && has_small_letters(line) && small_lettered == 1;
        if separator == Separator::None && (is_like_rows || fills_a_row && !is_only_word) {
            continue;
        }
        let may_be_row = match separator {
            Separator::None if is_solid(line) => width == cols || is_lettered,
            Separator::None => width == cols && has_spaces,
            Separator::Spaces => false,
            Separator::Delimiter(_) => width == cols && width > 1 && sample.has_numbers(),
        };
        let words_start = line.text.split_inclusive(is_filler).take_while(|word| !is_title(word));
        let before_words = Line { text: &String::from_iter(words_start), ..*line };
        let may_have_remark = separator.width(&before_words) >= cols.max(2);
        // A data frame names every column but the one that numbers its rows.
        let may_name_columns = width + 1 == cols && are_numbered(&rows, separator);
        if may_be_row || may_have_remark || may_name_columns {
            return Err(line.doubt("this may be a title, labels or a row of the grid"));
        } else if !lines[start..at].iter().all(Line::is_blank) {
            return Err(line.blame(Error::input("this is words, not a row: keep only the grid")));
        }
        start = at + 1;
    }
    Ok(&lines[start..])
}

/// The letters that are common kinds of square in these rows.
fn common_letters(rows: &[Line]) -> Vec<char> {
    let squares = || rows.iter().flat_map(|row| row.text.chars()).filter(|&c| !is_filler(c));
    let mut counts = FxHashMap::<char, usize>::default();
    for letter in squares().filter(|square| square.is_alphabetic()) {
        *counts.entry(letter).or_default() += 1;
    }
    let all = squares().count();
    counts.retain(|_, count| *count > 1 && *count * COMMON >= all);
    counts.into_keys().collect()
}

/// Whether several rows start with their number, from 0 or from 1.
fn are_numbered(rows: &[Line], separator: Separator) -> bool {
    let number = |row: &Line| separator.fields(row).next().and_then(|field| field.parse().ok());
    let count_from =
        |first: usize| rows.iter().zip(first..).all(|(row, at)| number(row) == Some(at));
    rows.len() > 1 && (count_from(0) || count_from(1))
}
