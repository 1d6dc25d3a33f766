//! One line of a map's text, and the errors that name it.

use super::numbers::count_numbers;
use crate::error::Error;
use crate::io::lines::{is_filler, is_title, on_line};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub number: u64,
}

impl<'a> Line<'a> {
    /// The text from its first square to its last.
    pub fn squares(&self) -> &'a str {
        self.text.trim_matches(is_filler)
    }

    pub fn is_blank(&self) -> bool {
        self.squares().is_empty()
    }

    /// Whether it is words, or the number of a level as Sokoban's files give it.
    pub fn is_title(&self) -> bool {
        let is_number = |text: &str| text.trim().parse::<u32>().is_ok();
        is_title(self.text) || self.text.strip_prefix("; ").is_some_and(is_number)
    }

    /// Whether it is several numbers, or one that shows itself by a sign. `0110` is characters.
    pub fn has_numbers(&self) -> bool {
        count_numbers(self.text).is_some_and(|count| count > 1 || self.text.contains(['-', '+']))
    }

    pub fn blame(&self, error: Error) -> Error {
        on_line(self.number, error)
    }

    pub fn doubt(&self, readings: &str) -> Error {
        self.blame(doubt(readings))
    }

    pub fn empty_row(&self) -> Error {
        self.blame(Error::input("the row is empty, inside the grid: remove it, or fill it in"))
    }
}

/// The error for a text that has these two readings.
pub(super) fn doubt(readings: &str) -> Error {
    Error::input(format!(
        "{readings}: remove what is not squares, or put the grid's height and width on a line above it"
    ))
}

/// The lines without those at either end that are `spare`.
pub(super) fn trimmed<'a, 'b>(
    lines: &'a [Line<'b>],
    spare: impl Fn(&Line<'b>) -> bool,
) -> &'a [Line<'b>] {
    let start = lines.iter().take_while(|line| spare(line)).count();
    let after = lines[start..].iter().rev().take_while(|line| spare(line)).count();
    &lines[start..lines.len() - after]
}
