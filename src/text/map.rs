//! Maps: the MovingAI format and plain text grids.

use std::io::BufRead;
use std::str::FromStr;

use super::lines::{Lines, is_filler, margin, on_line};
use super::number::integer;
use crate::error::{Error, Result, quoted};
use crate::model::board::Board;
use crate::model::map::Map;
use crate::model::square::Square;
use crate::model::tiling::{MAX_GRID_SQUARES, set_bits};

const MAX_SIDE: usize = 1_000_000;
const LONGEST_LINE_MIB: usize = 1;

/// How much of a map may be titles, blank lines and padding, beyond [`BYTES_A_SQUARE`].
const MAX_SLACK: usize = 8 << 20;
const BYTES_A_SQUARE: usize = 8;

const OPEN: u8 = 0;
const WALL: u8 = 1;
const OTHER: u8 = 2;

const KINDS: [u8; 256] = {
    let mut kinds = [OTHER; 256];
    let mut byte = 0;
    while byte < kinds.len() {
        match (byte as u8).to_ascii_uppercase() {
            b'.' | b'G' | b'S' => kinds[byte] = OPEN,
            b'#' | b'@' | b'O' | b'T' | b'W' => kinds[byte] = WALL,
            _ => {}
        }
        byte += 1;
    }
    kinds
};

/// Reads a MovingAI `.map` or a plain grid. `.`, `G` and `S` are open; `#`, `@`, `O`, `T` and `W`
/// are walls.
///
/// ```
/// let map: hoptable::Map = "..#\n...".parse()?;
/// assert!(map.is_blocked((0, 2)));
/// # Ok::<(), hoptable::Error>(())
/// ```
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_map(text.as_bytes())
    }
}

/// Reads a map as [`Map::from_str`] does, from UTF-8 that need not fit in memory.
pub fn read_map(input: impl BufRead) -> Result<Map> {
    let mut lines = Lines::new(input, LONGEST_LINE_MIB);
    let mut grid = TextGrid::default();
    let (mut number, mut bytes) = (0, 0);
    while let Some(line) = lines.next()? {
        number += 1;
        bytes += line.len() + 1;
        grid.read_line(&line, number).map_err(|error| on_line(number, error))?;
        if bytes > MAX_SLACK + BYTES_A_SQUARE * grid.rows * grid.cols {
            let message = format!("over {} MiB of the text is not squares", MAX_SLACK >> 20);
            return Err(lines.here(Error::limit(message)));
        }
    }
    grid.check_sizes()?;
    grid.into_map()
}

/// What a line above the grid says of its size.
#[derive(Clone, Copy)]
enum Size {
    Height(i64),
    Width(i64),
    /// Contest inputs put the two sides in either order.
    Sides(i64, i64),
}

#[derive(Default)]
struct TextGrid {
    /// Each with its line number.
    sizes: Vec<(u64, Size)>,
    /// Whether the `map` line has gone by, after which nothing is a title.
    past_header: bool,
    /// The number and the width of the last title that has signs of a grid.
    doubtful_title: Option<(u64, usize)>,
    rows: usize,
    cols: usize,
    /// Empty fields before each row.
    margin: usize,
    /// One bit a square, each row starting a new word.
    walls: Vec<u16>,
}

impl TextGrid {
    fn read_line(&mut self, line: &str, number: u64) -> Result<()> {
        let text = line.trim_matches(is_filler);
        if text.is_empty() || self.rows == 0 && self.read_header(text, number)? {
            return Ok(());
        }
        let margin = margin(line);
        if self.rows > 0 && margin != self.margin {
            return Err(empty_field());
        }
        self.margin = margin;
        let kinds = text.bytes().fold(OPEN, |kinds, byte| kinds | KINDS[usize::from(byte)]);
        if kinds & OTHER == 0 { self.push(text.as_bytes()) } else { self.push(&squares(text)?) }
    }

    /// Takes in a line above the grid. `false` means that it is the first row instead.
    fn read_header(&mut self, text: &str, number: u64) -> Result<bool> {
        if self.past_header {
            return Ok(false);
        }
        let text = text.to_ascii_lowercase();
        let words = text.split(|c| is_filler(c) || c == ':' || c == '=');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
        let size = match words[..] {
            ["map"] if !self.sizes.is_empty() => {
                self.past_header = true;
                return Ok(true);
            }
            ["height", side] => Size::Height(integer(side)?),
            ["width", side] => Size::Width(integer(side)?),
            _ => {
                match words.iter().map(|word| integer(word)).collect::<Result<Vec<_>>>().as_deref()
                {
                    Ok(&[rows]) if rows > 0 && self.sizes.is_empty() => Size::Height(rows),
                    Ok(&[a, b]) if a > 0 && b > 0 && self.sizes.is_empty() => Size::Sides(a, b),
                    _ if !is_title(&text) => return Ok(false),
                    _ => {
                        if text.matches(['.', '#', '@']).count() >= 2 {
                            let width = text.chars().filter(|&c| !is_filler(c)).count();
                            self.doubtful_title = Some((number, width));
                        }
                        return Ok(true);
                    }
                }
            }
        };
        if self.sizes.len() == 3 {
            return Err(Error::input("the header gives the size too many times"));
        }
        self.sizes.push((number, size));
        Ok(true)
    }

    fn push(&mut self, row: &[u8]) -> Result<()> {
        if self.rows == 0 {
            self.cols = row.len();
        }
        if row.len() != self.cols {
            return Err(Error::input(format!(
                "the map is ragged: this row has {} squares, but the first has {}",
                row.len(),
                self.cols
            )));
        }
        self.rows += 1;
        if self.rows.max(self.cols) > MAX_SIDE
            || self.rows as u64 * self.cols as u64 > MAX_GRID_SQUARES
        {
            return Err(Error::limit(format!(
                "the map is too large: the limit is {MAX_GRID_SQUARES} squares (8192x8192), and \
                 {MAX_SIDE} on a side"
            )));
        }
        let word = |squares: &[u8]| {
            squares.iter().rfold(0, |word, &byte| word << 1 | u16::from(KINDS[usize::from(byte)]))
        };
        self.walls.extend(row.chunks(16).map(word));
        Ok(())
    }

    fn check_sizes(&self) -> Result<()> {
        if self.rows == 0 {
            return Err(Error::input("the map has no rows: write . for open squares, # for walls"));
        }
        let is_a_row = |&(_, width): &(u64, usize)| width == self.cols && !self.past_header;
        if let Some((number, _)) = self.doubtful_title.filter(is_a_row) {
            let message = "this is as wide as the rows below, but not all of it is squares: write \
                           . for open and # for a wall, or remove the line if it is a title";
            return Err(on_line(number, Error::input(message)));
        }
        let (rows, cols) = (self.rows as i64, self.cols as i64);
        for &(number, size) in &self.sizes {
            let stated = match size {
                Size::Height(height) if height != rows => format!("height {height}"),
                Size::Width(width) if width != cols => format!("width {width}"),
                Size::Sides(a, b) if (a, b) != (rows, cols) && (b, a) != (rows, cols) => {
                    format!("sides {a} and {b}")
                }
                _ => continue,
            };
            let message = format!(
                "the header gives {stated}, but the grid has {rows} rows of {cols} squares"
            );
            return Err(on_line(number, Error::input(message)));
        }
        Ok(())
    }

    fn into_map(self) -> Result<Map> {
        let mut map = Map::new(Board::new(self.rows as u64, self.cols as u64)?);
        let strips = self.cols.div_ceil(16);
        // Strip by strip is the order in which a map keeps its walls.
        for strip in 0..strips {
            for (row, &word) in self.walls[strip..].iter().step_by(strips).enumerate() {
                for bit in set_bits(word.into()) {
                    map.block(Square::new(row as i64, (16 * strip + bit) as i64))?;
                }
            }
        }
        Ok(map)
    }
}

/// Whether the line is prose. A first row with a stray character must be an error, not skipped.
fn is_title(text: &str) -> bool {
    let mut letters: Vec<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
    let grid_signs = text.matches(['.', '@']).count() + text.matches('#').count().min(2);
    let mostly_letters = letters.len() > grid_signs;
    letters.retain(|&letter| kind(letter) == OTHER);
    letters.sort_unstable();
    letters.dedup();
    mostly_letters && letters.len() >= 2
}

fn kind(character: char) -> u8 {
    u8::try_from(character).map_or(OTHER, |byte| KINDS[usize::from(byte)])
}

/// The squares of a row that has one in each field.
fn squares(text: &str) -> Result<Vec<u8>> {
    let mut squares = Vec::new();
    let (mut delimiters, mut apart, mut touching) = (0, true, false);
    for character in text.chars() {
        if is_filler(character) {
            delimiters += usize::from(matches!(character, ',' | ';' | '\t'));
            apart = true;
        } else if kind(character) == OTHER {
            return Err(not_a_square(character, squares.len()));
        } else if delimiters > 1 {
            return Err(empty_field());
        } else {
            squares.push(character as u8);
            touching |= !apart;
            (delimiters, apart) = (0, false);
        }
    }
    if touching {
        return Err(Error::input(
            "the row has gaps between only some of its squares: write . for an open square",
        ));
    }
    Ok(squares)
}

fn not_a_square(character: char, before: usize) -> Error {
    let hint = match character {
        '0' | '1' => "0 and 1 do not say which is the wall, so write . for open and # for a wall",
        _ => ". G S are open, and # @ O T W are walls",
    };
    let character = quoted(&character.to_string());
    Error::input(format!("{character}, number {} in its row, is not a square: {hint}", before + 1))
}

fn empty_field() -> Error {
    Error::input("the row has an empty field: write . for an open square")
}
