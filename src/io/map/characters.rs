//! A grid of characters, kept as it was written.

use std::collections::HashMap;

use super::header::Header;
use super::legend::Legend;
use super::line::{Line, trimmed};
use super::walls::{WallRows, check_size, no_squares};
use crate::error::{Error, Result, quoted};
use crate::io::lines::{is_filler, on_line};
use crate::model::map::Map;
use crate::model::square::Square;

pub(super) struct CharacterGrid {
    /// Each row with the number of its line. Those shorter than `cols` go on in spaces.
    rows: Vec<(u64, String)>,
    cols: usize,
}

impl CharacterGrid {
    /// Takes every character as a square. Only a map with spaces can have lost some from a row's end.
    pub fn new(rows: &[Line], least_cols: usize) -> Result<Self> {
        let width = |row: &Line| row.text.chars().count();
        let cols = rows.iter().map(width).max().filter(|&cols| cols > 0).ok_or_else(no_squares)?;
        check_size(rows.len(), cols.max(least_cols))?;
        let has_spaces = rows.iter().any(|row| row.text.trim_end().contains(' '));
        for row in rows {
            check_printable(row.text).map_err(|error| row.blame(error))?;
            let (own, first) = (width(row), width(&rows[0]));
            if own != first && !has_spaces {
                return Err(row.blame(Error::input(format!(
                    "the map is ragged: this row has {own} squares, but the first has {first}"
                ))));
            }
        }
        let rows = rows.iter().map(|row| (row.number, row.text.to_owned())).collect();
        Ok(Self { rows, cols: cols.max(least_cols) })
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.cols)
    }

    pub fn row(&self, at: usize) -> impl Iterator<Item = char> {
        self.rows[at].1.chars().chain(std::iter::repeat(' ')).take(self.cols)
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        (0..self.rows.len()).map(|at| self.row(at))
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
                verdicts.push(known.map_or_else(|| judge(character), Ok).map_err(
                    |error: Error| {
                        let place = format_args!("square {} of the row", verdicts.len() + 1);
                        on_line(self.rows[row].0, error.at(place))
                    },
                )?);
            }
            walls.push(&verdicts, |is_wall| is_wall);
        }
        walls.map()
    }
}

/// The grid of lines whose squares stand side by side, perhaps in quotes or in one column of CSV.
pub(super) fn side_by_side(lines: &[Line], header: &Header) -> Result<CharacterGrid> {
    let is_mark = |c: char| is_filler(c) && !c.is_whitespace();
    let mut rows = lines.to_vec();
    let filled = || lines.iter().filter(|line| !line.is_blank());
    if filled()
        .all(|line| line.text.trim_end().ends_with(is_mark) && !line.squares().contains(is_mark))
    {
        rows.iter_mut().for_each(|row| row.text = row.text.trim().trim_matches(is_mark));
    }
    let is_data = |line: &&Line| {
        line.has_numbers() || line.text.contains('[') && line.text.contains([',', '"'])
    };
    if let Some(line) = filled().find(is_data).filter(|_| !header.gives_sizes()) {
        return Err(line.doubt("this may be numbers or JSON beside the grid, or a row of it"));
    }
    let is_barred = |line: &Line| {
        let inside = line.squares().trim_matches('|');
        inside.contains('|') && inside.split('|').all(|cell| cell.trim().chars().count() == 1)
    };
    let is_table = filled().nth(1).is_some() && filled().all(is_barred);
    let is_markup = |line: &&Line| is_table || line.squares().starts_with("```");
    if let Some(line) = filled().find(is_markup).filter(|_| !header.gives_sizes()) {
        return Err(line.doubt("the bars or backticks may be Markdown, or squares"));
    }
    framed(&rows, header)
}

/// The grid without the space around it. Where spaces are squares too, that space could be more of
/// them, so it goes only from a side that has none.
pub(super) fn framed(lines: &[Line], header: &Header) -> Result<CharacterGrid> {
    let is_blank = |line: &Line| line.text.trim().is_empty();
    let count = |text: &str| text.chars().count();
    let inner = trimmed(lines, is_blank);
    let indents = inner.iter().filter(|line| !is_blank(line));
    let indents = indents.map(|line| line.text.chars().take_while(|c| c.is_whitespace()).count());
    let indent = indents.min().ok_or_else(no_squares)?;
    let rows = Vec::from_iter(inner.iter().map(|line| {
        let start = line.text.char_indices().nth(indent).map_or(line.text.len(), |(at, _)| at);
        Line { text: line.text[start..].trim_end(), ..*line }
    }));
    let cols = rows.iter().map(|row| count(row.text)).max().unwrap_or(0);
    let has_spaces = rows.iter().any(|row| row.text.contains(' '));

    let written = trimmed(lines, |line| line.text.is_empty());
    let written_cols = written.iter().map(|line| count(line.text)).max().unwrap_or(0);
    let is_rectangle = written.iter().all(|line| count(line.text) == written_cols);
    let promised = header.width(written.len()).filter(|&width| width >= written_cols);
    if let Some(width) = promised.filter(|&width| has_spaces || width == written_cols) {
        return CharacterGrid::new(written, if has_spaces { width } else { 0 });
    }
    let is_empty =
        |line: &&Line| is_blank(line) && !(has_spaces && count(line.text) >= indent + cols);
    if let Some(line) =
        inner.iter().find(is_empty).filter(|_| !is_rectangle || written_cols > indent + cols)
    {
        return Err(line.empty_row());
    }
    if is_rectangle
        && indent == 0
        && written_cols == cols
        && written.iter().any(|line| !is_blank(line) && line.text.contains(' '))
    {
        return CharacterGrid::new(written, 0);
    }
    let is_open = |row: &Line| row.text.contains(' ') || count(row.text) < cols;
    let has_spare_row = written.iter().any(|line| {
        count(line.text) > indent
            && !(inner[0].number..=inner[inner.len() - 1].number).contains(&line.number)
    });
    let may_be_squares = indent > 0 && rows.iter().any(|row| row.text.starts_with(' '))
        || written_cols > indent + cols && rows.iter().any(|row| count(row.text) < cols)
        || has_spare_row && (is_open(&rows[0]) || is_open(&rows[rows.len() - 1]));
    let mut squares = rows.iter().flat_map(|row| row.text.chars());
    let is_one_kind =
        squares.next().is_some_and(|first| first != '.' && squares.all(|c| c == first));
    if is_one_kind && is_rectangle && has_spare_row {
        // Walls alone are no map, so the spaces are its floor.
        return CharacterGrid::new(written, 0);
    }
    let has_frame = written_cols > cols || has_spare_row;
    if !header.gives_sizes() && (has_spaces && may_be_squares || is_one_kind && has_frame) {
        return Err(inner[0].doubt("the spaces around the grid may be a margin, or squares"));
    }
    CharacterGrid::new(&rows, 0)
}

/// Refuses characters that a legend would class without their having been meant as squares.
fn check_printable(row: &str) -> Result<()> {
    match row.chars().find(|&c| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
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
