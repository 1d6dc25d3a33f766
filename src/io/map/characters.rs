//! A grid of characters, kept as it was written.

use std::collections::{HashMap, HashSet};

use super::legend::Legend;
use super::walls::WallRows;
use crate::error::{Error, Result};
use crate::io::lines::on_line;
use crate::model::map::Map;
use crate::model::square::Square;

#[derive(Default)]
pub(super) struct CharacterGrid {
    /// The rows, each ended by a line feed. Those shorter than `cols` go on in spaces.
    text: String,
    /// The line that each row came from.
    lines: Vec<u64>,
    pub cols: usize,
    /// How many of the first rows read like a title.
    pub doubtful_rows: usize,
}

impl CharacterGrid {
    pub fn push(&mut self, row: &str, line: u64) {
        self.text.push_str(row);
        self.text.push('\n');
        self.lines.push(line);
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.lines.len(), self.cols)
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        let rows = self.text.split_terminator('\n');
        rows.map(|row| row.chars().chain(std::iter::repeat(' ')).take(self.cols))
    }

    /// Whether the first row is different letters, as in `a,b,c`, above nothing but digits.
    pub fn may_have_labels(&self) -> bool {
        let Some((first, rest)) = self.text.split_once('\n') else { return false };
        let mut seen = HashSet::new();
        first.chars().all(|label| label.is_alphabetic() && seen.insert(label))
            && !rest.is_empty()
            && rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'\n')
    }

    pub fn find(&self, wanted: char) -> impl Iterator<Item = Square> {
        self.rows().zip(0..).flat_map(move |(characters, row)| {
            let found = characters.zip(0..).filter(move |&(character, _)| character == wanted);
            found.map(move |(_, col)| Square::new(row, col))
        })
    }

    pub fn map(&self, legend: &Legend, named: &[char]) -> Result<Map> {
        legend.check_suits_characters()?;
        let judge = |character| Ok(!named.contains(&character) && legend.is_wall(character)?);
        let ascii: Vec<Option<bool>> = ('\0'..='\x7f').map(|c| judge(c).ok()).collect();
        let mut others = HashMap::new();
        let (mut walls, mut verdicts) = (WallRows::default(), Vec::new());
        for (row, characters) in self.rows().enumerate() {
            verdicts.clear();
            for character in characters {
                let known = ascii.get(character as usize).copied().unwrap_or_else(|| {
                    *others.entry(character).or_insert_with(|| judge(character).ok())
                });
                verdicts.push(known.map_or_else(|| judge(character), Ok).map_err(|error| {
                    let error = in_column(error, verdicts.len());
                    let error = if row < self.doubtful_rows { may_be_a_row(error) } else { error };
                    on_line(self.lines[row], error)
                })?);
            }
            walls.push(&verdicts, |is_wall| is_wall);
        }
        walls.map()
    }
}

/// The error with its place in the row, where `before` squares come first.
pub(super) fn in_column(error: Error, before: usize) -> Error {
    error.at(format_args!("square {} of the row", before + 1))
}

/// The error of a line that could as well be a title.
pub(super) fn may_be_a_row(error: Error) -> Error {
    error.at("this is as wide as the rows below, so it may be one (remove it if it is a title)")
}
