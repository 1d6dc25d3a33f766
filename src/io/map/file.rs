//! A map that is parsed but not yet judged.

use super::characters::CharacterGrid;
use super::grid::{Grid, Levels, map_shape};
use super::legend::{Legend, holds};
use super::line::Line;
use super::numbers::NumberGrid;
use super::text;
use super::walls::check_size;
use crate::error::{Error, Result, quoted};
use crate::model::map::Map;
use crate::model::square::Square;

/// A grid of characters or of numbers, which a [`Legend`] makes a [`Map`] of.
pub struct MapFile {
    pub(super) grid: Grid,
    /// What errors call the file.
    pub(super) name: Option<String>,
}

impl MapFile {
    /// Parses lines of text: a grid of characters or of numbers, with any header.
    pub fn from_text(text: &str) -> Result<Self> {
        Ok(Self { grid: text::read(text.as_bytes())?, name: None })
    }

    /// Takes each string as a row, and each of its characters as a square.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let texts = rows.iter().map(|row| row.as_ref().trim_end_matches(['\r', '\n']));
        let rows = Vec::from_iter(texts.zip(1..).map(|(text, number)| Line { text, number }));
        Ok(Self { grid: Grid::Characters(CharacterGrid::new(&rows, 0)?), name: None })
    }

    /// Takes an array of two axes.
    pub fn from_numbers(numbers: NumberGrid) -> Result<Self> {
        let (rows, cols) = map_shape(&numbers)?;
        check_size(rows, cols)?;
        if numbers.values.len() != rows * cols {
            let count = numbers.values.len();
            return Err(Error::input(format!("{count} values do not fill {rows}x{cols} squares")));
        }
        Ok(Self { grid: Grid::Numbers(numbers), name: None })
    }

    /// Its rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        self.grid.shape()
    }

    /// How it was read, in a few words.
    pub fn format(&self) -> &'static str {
        match &self.grid {
            Grid::Pixels(image) => match image.kind {
                Levels::Samples => "image, by its grey samples",
                Levels::Brightness => "image, by its brightness",
                Levels::Occupancy => "ROS map, by its occupancy (255 is unknown)",
            },
            Grid::Numbers(_) => "grid of numbers",
            _ => "grid of characters",
        }
    }

    /// Each square's character, row by row, if it is a grid of characters.
    pub fn characters(&self) -> Option<impl Iterator<Item = char>> {
        let Grid::Characters(grid) = &self.grid else { return None };
        Some(grid.rows().flatten())
    }

    /// Each square's number or grey level, row by row, if it is a grid of numbers or an image.
    pub fn values(&self) -> Option<impl Iterator<Item = f64>> {
        let (numbers, levels): (&[f64], &[u16]) = match &self.grid {
            Grid::Numbers(grid) => (&grid.values, &[]),
            Grid::Pixels(image) => (&[], &image.levels),
            _ => return None,
        };
        Some(numbers.iter().copied().chain(levels.iter().map(|&level| level.into())))
    }

    /// The map that the legend makes of it. The `named` characters are open, whatever it says.
    pub fn map(&self, legend: &Legend, named: &[char]) -> Result<Map> {
        let map = self.grid.map(legend, named).map_err(|error| self.here(error))?;
        self.check_is_matched(legend, named).map_err(|error| self.here(error))?;
        Ok(map)
    }

    /// Refuses lists that match no square of a map with several kinds besides its ends.
    fn check_is_matched(&self, legend: &Legend, named: &[char]) -> Result<()> {
        if legend.lists().all(str::is_empty) {
            return Ok(());
        }
        let kinds: Vec<String> = if let Some(squares) = self.characters() {
            if self.characters().into_iter().flatten().any(|square| legend.mentions(square)) {
                return Ok(());
            }
            let known = [named, &['S', 'E', 'G'], &legend.costed_characters()?].concat();
            first_kinds(squares.filter(|square| !known.contains(square)))
        } else {
            let values = || self.values().into_iter().flatten();
            let legend =
                legend.for_values(matches!(&self.grid, Grid::Numbers(grid) if grid.single))?;
            if values().any(|value| legend.mentions(value)) {
                return Ok(());
            }
            first_kinds(values().filter(|&value| !holds(&legend.costed, value)))
        };
        if kinds.len() < 2 {
            return Ok(());
        }
        let kinds = kinds.join(", ");
        Err(Error::input(format!("the legend matches no square: the map holds {kinds}")))
    }

    /// The squares that hold this character, row by row.
    pub fn find(&self, character: char) -> Vec<Square> {
        let Grid::Characters(grid) = &self.grid else { return Vec::new() };
        grid.find(character).collect()
    }

    /// The squares that hold this character, of which there must be one at least.
    pub fn find_some(&self, character: char) -> Result<Vec<Square>> {
        Some(self.find(character))
            .filter(|all| !all.is_empty())
            .ok_or_else(|| self.lacks(character))
    }

    /// The square that holds this character, which must occur exactly once.
    pub fn find_one(&self, character: char) -> Result<Square> {
        let Grid::Characters(grid) = &self.grid else { return Err(self.lacks(character)) };
        let mut found = grid.find(character);
        let first = found.next().ok_or_else(|| self.lacks(character))?;
        match found.count() {
            0 => Ok(first),
            others => Err(self.here(Error::input(format!(
                "{} is in {} squares of the map, so it names no one square: write the square's \
                 coordinates",
                quoted(&character.to_string()),
                others + 1
            )))),
        }
    }

    fn lacks(&self, character: char) -> Error {
        let shown = quoted(&character.to_string());
        let fault = match self.grid {
            Grid::Characters(_) => format!("no square of the map holds {shown}"),
            _ => format!("the map has no characters, so {shown} names no square"),
        };
        self.here(Error::input(format!("{fault}: write a square's coordinates, such as 5,1")))
    }

    pub(super) fn here(&self, error: Error) -> Error {
        named(error, self.name.as_deref())
    }
}

/// The error with the file's name in front, if it has one.
pub(super) fn named(error: Error, name: Option<&str>) -> Error {
    match name {
        Some(name) => error.at(name),
        None => error,
    }
}

/// The first few different squares, quoted.
fn first_kinds<T: PartialEq + ToString>(squares: impl Iterator<Item = T>) -> Vec<String> {
    const MOST: usize = 12;
    let mut kinds = Vec::new();
    for square in squares {
        if kinds.len() < MOST && !kinds.contains(&square) {
            kinds.push(square);
        }
    }
    kinds.iter().map(|kind| quoted(&kind.to_string()).to_string()).collect()
}
