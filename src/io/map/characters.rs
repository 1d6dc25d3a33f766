//! A grid of characters, kept as it was written.

use std::collections::HashMap;

use super::legend::Legend;
use super::line::Line;
use super::walls::{WallRows, check_size, no_squares};
use crate::error::{Error, Result, quoted};
use crate::io::lines::on_line;
use crate::model::map::Map;
use crate::model::square::Square;

pub(super) struct CharacterGrid {
    /// Each row with the number of its line. Those shorter than `cols` go on in spaces.
    pub lines: Vec<(u64, String)>,
    cols: usize,
    /// Whether nothing but the look of a text says where the grid ends.
    pub has_loose_edges: bool,
}

impl CharacterGrid {
    /// Takes every character as a square. Only a map with spaces can have lost some from a row's end.
    pub fn new(rows: &[Line], least_cols: usize) -> Result<Self> {
        let width = |row: &Line| row.text.chars().count();
        let cols = rows.iter().map(width).max().filter(|&cols| cols > 0).ok_or_else(no_squares)?;
        check_size(rows.len(), cols.max(least_cols))?;
        // Spaces in the top or bottom row alone are those of a caption, if the rest has a floor of its own.
        let middle = rows.get(1..rows.len() - 1).unwrap_or_default();
        let mut squares = middle.iter().flat_map(|row| row.text.chars());
        let has_floor = squares.next().is_some_and(|first| squares.any(|other| other != first));
        let judged = if has_floor && middle.len() > 1 { middle } else { rows };
        let has_spaces = judged.iter().any(|row| row.text.trim_end().contains(' '));
        for row in rows {
            check_printable(row.text).map_err(|error| row.blame(error))?;
            let (own, first) = (width(row), width(&rows[0]));
            if own != first && !has_spaces {
                return Err(row.blame(Error::input(format!(
                    "the map is ragged: this row has {own} squares, but the first has {first}"
                ))));
            }
        }
        let lines = rows.iter().map(|row| (row.number, row.text.to_owned())).collect();
        Ok(Self { lines, cols: cols.max(least_cols), has_loose_edges: false })
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.lines.len(), self.cols)
    }

    pub fn row(&self, at: usize) -> impl Iterator<Item = char> {
        self.lines[at].1.chars().chain(std::iter::repeat(' ')).take(self.cols)
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        (0..self.lines.len()).map(|at| self.row(at))
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, char)> {
        self.rows().zip(0..).flat_map(|(characters, row)| {
            characters.zip(0..).map(move |(character, col)| (Square::new(row, col), character))
        })
    }

    pub fn find(&self, wanted: char) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&(_, character)| character == wanted).map(|(at, _)| at)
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
                verdicts.push(known.map_or_else(|| judge(character), Ok).map_err(
                    |error: Error| {
                        let place = format_args!("square {} of the row", verdicts.len() + 1);
                        on_line(self.lines[row].0, error.at(place))
                    },
                )?);
            }
            walls.push(&verdicts, |is_wall| is_wall);
        }
        walls.map()
    }
}

/// Refuses characters that a legend would class without their having been meant as squares.
fn check_printable(row: &str) -> Result<()> {
    let has_no_width = |c| {
        matches!(c, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{20d0}'..='\u{20ff}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    let is_odd = |&c: &char| c.is_control() || has_no_width(c) || c == char::REPLACEMENT_CHARACTER;
    match row.chars().find(is_odd) {
        None => Ok(()),
        Some(char::REPLACEMENT_CHARACTER) => {
            Err(Error::input("the row is not UTF-8: save the map as UTF-8"))
        }
        Some(other) => Err(Error::input(format!(
            "the row holds {}, a control character or one with no width: write one visible character \
             or space a square",
            quoted(&other.to_string())
        ))),
    }
}
