//! The lines above a grid that give its size: MovingAI's, ESRI's, or a contest's bare numbers.

use super::line::Line;
use super::numbers::{count_numbers, number};
use crate::error::{Error, Result};
use crate::io::lines::{is_filler, on_line};
use crate::io::number::integer;

/// Keys that say nothing of the squares.
const IGNORED: [&str; 8] =
    ["type", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];

#[derive(Clone, Copy)]
enum Size {
    Height(i64),
    Width(i64),
    /// Contest inputs put the two sides in either order.
    Sides(i64, i64),
}

#[derive(Default)]
pub(super) struct Header {
    /// Each with its line number.
    sizes: Vec<(u64, Size)>,
    /// A first row that could be the size of the rest.
    first_row: Option<(u64, Size)>,
    no_data: Option<f64>,
}

impl Header {
    /// The header, and the lines below it.
    pub fn split<'a>(lines: &[Line<'a>]) -> Result<(Self, Vec<Line<'a>>)> {
        let (mut header, mut start) = (Self::default(), 0);
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            let text = line.text.to_ascii_lowercase();
            let words = text.split(|c| is_filler(c) || c == ':' || c == '=');
            let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
            let side = |text| integer(text).map_err(|error| line.blame(error));
            match words[..] {
                ["map"] if header.gives_sizes() => return Ok((header, lines[at + 1..].to_vec())),
                ["height" | "nrows", n] => header.sizes.push((line.number, Size::Height(side(n)?))),
                ["width" | "ncols", n] => header.sizes.push((line.number, Size::Width(side(n)?))),
                ["nodata_value", value] if number(value).is_some() => {
                    header.no_data = number(value)
                }
                [key, _] if IGNORED.contains(&key) => {}
                _ if header.gives_sizes() => break,
                _ if line.is_title() => continue,
                _ => {
                    let below = lines[at + 1..].iter().find(|line| !line.is_blank());
                    // A contest may give more numbers after the sides, such as a count of moves.
                    let is_binary = |row: &Line| row.text.chars().all(|c| "01 ".contains(c));
                    if words.len() > 2 && below.is_some_and(is_binary) {
                        header.first_row = bare_size(&words[..2]).map(|size| (line.number, size));
                    }
                    let Some(size) = bare_size(&words) else { break };
                    if below.is_none_or(|below| looks_alike(line.squares(), below.squares())) {
                        header.first_row = Some((line.number, size));
                        break;
                    }
                    header.sizes.push((line.number, size));
                }
            }
            start = at + 1;
        }
        Ok((header, lines[start..].to_vec()))
    }

    pub fn gives_sizes(&self) -> bool {
        !self.sizes.is_empty()
    }

    pub fn is_no_data(&self, value: f64) -> bool {
        self.no_data.is_some_and(|own| own == value || own.is_nan() && value.is_nan())
    }

    /// The width that it promises for a grid of so many rows.
    pub fn width(&self, rows: usize) -> Option<usize> {
        self.sizes.iter().find_map(|&(_, size)| match size {
            Size::Width(width) => width.try_into().ok(),
            Size::Sides(a, b) if a == rows as i64 => b.try_into().ok(),
            Size::Sides(a, b) if b == rows as i64 => a.try_into().ok(),
            _ => None,
        })
    }

    /// Refuses a line of another width below a grid that is already whole.
    pub fn check_nothing_follows(
        &self,
        lines: &[Line],
        width: impl Fn(&Line) -> usize,
    ) -> Result<()> {
        let Some(&(promise, _)) = self.sizes.first() else { return Ok(()) };
        let mut filled = lines.iter().filter(|line| !line.is_blank()).zip(0..);
        let cols = filled.next().map_or(0, |(line, _)| width(line));
        match filled.find(|(line, _)| width(line) != cols) {
            Some((line, rows)) if self.check((rows, cols)).is_ok() => {
                Err(line.blame(Error::input(format!(
                    "more follows the {rows} rows that line {promise} promises: keep only the grid"
                ))))
            }
            _ => Ok(()),
        }
    }

    pub fn check(&self, (rows, cols): (usize, usize)) -> Result<()> {
        let (rows, cols) = (rows as i64, cols as i64);
        if let Some((line, _)) = self.first_row.filter(|(_, size)| size.fits(rows - 1, cols)) {
            let message = "this may be the grid's size or its first row: remove it if it is the \
                           size, or else put the size above it";
            return Err(on_line(line, Error::input(message)));
        }
        let Some(&(line, size)) = self.sizes.iter().find(|(_, size)| !size.fits(rows, cols)) else {
            return Ok(());
        };
        let stated = match size {
            Size::Height(height) => format!("height {height}"),
            Size::Width(width) => format!("width {width}"),
            Size::Sides(a, b) => format!("sides {a} and {b}"),
        };
        let message =
            format!("the header gives {stated}, but the grid has {rows} rows of {cols} squares");
        Err(on_line(line, Error::input(message)))
    }
}

impl Size {
    fn fits(self, rows: i64, cols: i64) -> bool {
        match self {
            Self::Height(height) => height == rows,
            Self::Width(width) => width == cols,
            Self::Sides(a, b) => (a, b) == (rows, cols) || (b, a) == (rows, cols),
        }
    }
}

fn bare_size(words: &[&str]) -> Option<Size> {
    let side = |word: &str| integer(word).ok().filter(|&side| side > 0 && !word.starts_with('0'));
    match *words {
        [rows] => Some(Size::Height(side(rows)?)),
        [a, b] => Some(Size::Sides(side(a)?, side(b)?)),
        _ => None,
    }
}

/// Whether a line of bare sizes has the form of the line below it, and so may be a row.
fn looks_alike(sizes: &str, below: &str) -> bool {
    let has_digit = below.contains(|c: char| c.is_ascii_digit());
    match count_numbers(sizes) {
        Some(1) => below.len() == sizes.len() && (has_digit || sizes.len() > 2),
        count => count.is_some() && count == count_numbers(below),
    }
}
