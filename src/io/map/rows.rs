//! The squares in one line of a grid of characters.

use std::borrow::Cow;

use super::legend::{Legend, OTHER, usual_kind};
use super::numbers::count_numbers;
use crate::error::{Error, Remedy, Result, quoted};
use crate::io::lines::is_filler;

const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The squares of a row with no legend: they stand side by side, or all apart.
pub(super) fn usual_squares(text: &str) -> Result<Cow<'_, str>> {
    if !text.contains(is_filler) {
        return Ok(text.into());
    }
    let mut squares = String::new();
    let (mut delimiters, mut apart, mut touching) = (0, true, false);
    for character in text.chars() {
        if is_filler(character) {
            delimiters += usize::from(DELIMITERS.contains(&character));
            apart = true;
        } else if delimiters > 1 {
            return Err(empty_field());
        } else {
            squares.push(character);
            touching |= !apart;
            (delimiters, apart) = (0, false);
        }
    }
    if !touching {
        Ok(squares.into())
    } else if text.contains(DELIMITERS) {
        Err(Error::input("a field of the row holds more than one character"))
    } else {
        Err(spaces_as_squares("the row has gaps between only some of its squares"))
    }
}

/// Whether the text is several squares side by side, all of which need no legend.
pub(super) fn is_plain_squares(text: &str) -> bool {
    text.len() > 1 && text.chars().all(|character| usual_kind(character) != OTHER)
}

/// Whether a line's spaces do more than set its squares apart, one between each two.
pub(super) fn has_loose_spaces(line: &str) -> bool {
    !line.contains(DELIMITERS) && (line.starts_with(' ') || line.trim_end().contains("  "))
}

pub(super) fn spaces_as_squares(fault: &str) -> Error {
    Error::input(format!("{fault}: spaces are squares only in a map with a legend"))
        .avoided_by(Remedy::GiveLegend)
}

pub(super) fn empty_field() -> Error {
    Error::input("the row has an empty field: write . for an open square")
}

/// Whether the line opens a JSON list or is a list of numbers.
pub(super) fn is_json(line: &str) -> bool {
    let count = || count_numbers(&line.replace(['[', ']'], " "));
    line == "[" || line.trim_start().starts_with('[') && count().is_some_and(|count| count > 1)
}

/// What would make the line a row of CSV: a delimiter that the legend does not list as a square.
pub(super) fn delimiter(line: &str, legend: &Legend) -> Option<char> {
    let is_quoted = line.len() > 1 && line.starts_with('"') && line.ends_with('"');
    let found = DELIMITERS.into_iter().find(|&c| line.contains(c) && !legend.mentions(c));
    found.or((is_quoted && !legend.mentions('"')).then_some(','))
}

/// The squares of a row of CSV under a legend. An empty field is a space.
pub(super) fn delimited_squares(line: &str, delimiter: char) -> Result<String> {
    let square = |field: &str| {
        let field = field.trim();
        let bare = field.strip_prefix('"').and_then(|f| f.strip_suffix('"')).unwrap_or(field);
        if bare.chars().nth(1).is_some() {
            return Err(Error::input(format!(
                "the field {} is not one character: remove the line if it is a title, or list {} \
                 in the legend if that is a square",
                quoted(field),
                quoted(&String::from(if line.contains(delimiter) { delimiter } else { '"' }))
            )));
        }
        Ok(bare.chars().next().unwrap_or(' '))
    };
    line.split(delimiter).map(square).collect()
}

/// Refuses characters that a legend would class without their having been meant as squares.
pub(super) fn check_printable(row: &str, legend: &Legend) -> Result<()> {
    let is_odd = |c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER;
    match row.chars().find(|&c| c == '\n' || is_odd(c) && !legend.mentions(c)) {
        None => Ok(()),
        Some(char::REPLACEMENT_CHARACTER) => {
            Err(Error::input("the row is not UTF-8: save the map as UTF-8"))
        }
        Some(other) => Err(Error::input(format!(
            "the row holds the control character {}: write one visible character or space a square",
            quoted(&other.to_string())
        ))),
    }
}
