//! The lines above a grid: its sizes, and titles.

use super::legend::{OTHER, usual_kind};
use crate::error::{Error, Result};
use crate::io::lines::{is_filler, on_line};
use crate::io::number::integer;

/// What a line above the grid says of its size.
#[derive(Clone, Copy)]
enum Size {
    Height(i64),
    Width(i64),
    /// Contest inputs put the two sides in either order.
    Sides(i64, i64),
}

/// What [`Header::read`] made of a line.
pub(super) enum HeaderLine {
    /// A line of a MovingAI header.
    Keyword,
    /// One or two numbers, which are sizes unless the grid's rows look the same.
    BareSizes,
    Other,
}

#[derive(Default)]
pub(super) struct Header {
    /// Each with its line number.
    sizes: Vec<(u64, Size)>,
    /// Whether the `map` line has gone by, after which every line is a row.
    pub ended: bool,
}

impl Header {
    pub fn read(&mut self, text: &str, number: u64) -> Result<HeaderLine> {
        if self.ended {
            return Ok(HeaderLine::Other);
        }
        let text = text.to_ascii_lowercase();
        let words = text.split(|c| is_filler(c) || c == ':' || c == '=');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(3).collect();
        let (size, line) = match words[..] {
            ["map"] if !self.sizes.is_empty() => {
                self.ended = true;
                return Ok(HeaderLine::Keyword);
            }
            ["type", _] => return Ok(HeaderLine::Keyword),
            ["height", side] => (Size::Height(integer(side)?), HeaderLine::Keyword),
            ["width", side] => (Size::Width(integer(side)?), HeaderLine::Keyword),
            _ if !self.sizes.is_empty() => return Ok(HeaderLine::Other),
            _ => match words.into_iter().map(integer).collect::<Result<Vec<_>>>().as_deref() {
                Ok(&[rows]) if rows > 0 => (Size::Height(rows), HeaderLine::BareSizes),
                Ok(&[a, b]) if a > 0 && b > 0 => (Size::Sides(a, b), HeaderLine::BareSizes),
                _ => return Ok(HeaderLine::Other),
            },
        };
        if self.sizes.len() == 3 {
            return Err(Error::input("the header gives the size too many times"));
        }
        self.sizes.push((number, size));
        Ok(line)
    }

    pub fn gives_sizes(&self) -> bool {
        !self.sizes.is_empty()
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

    /// The error for a line that is no row, if it follows a grid that is already whole.
    pub fn surplus(&self, rows: usize, cols: usize) -> Option<Error> {
        let &(line, _) = self.sizes.iter().find(|(_, size)| !matches!(size, Size::Width(_)))?;
        (rows > 0 && self.check(rows, cols).is_ok()).then(|| {
            Error::input(format!(
                "more follows the {rows} rows that line {line} promises: keep only the grid"
            ))
        })
    }

    pub fn check(&self, rows: usize, cols: usize) -> Result<()> {
        let (rows, cols) = (rows as i64, cols as i64);
        for &(number, size) in &self.sizes {
            let stated = match size {
                Size::Height(height) if height != rows => format!("height {height}"),
                Size::Width(width) if width != cols => format!("width {width}"),
                Size::Sides(a, b) if (a, b) != (rows, cols) && (b, a) != (rows, cols) => {
                    format!("sides {a} and {b}")
                }
                _ => continue,
            };
            let has_surplus = match size {
                Size::Height(height) => rows > height,
                Size::Sides(a, b) => rows > a.min(b),
                Size::Width(_) => false,
            };
            let hint = if has_surplus { "; if more follows the grid, remove it" } else { "" };
            let message = format!(
                "the header gives {stated}, but the grid has {rows} rows of {cols} squares{hint}"
            );
            return Err(on_line(number, Error::input(message)));
        }
        Ok(())
    }
}

/// Whether the line reads as prose. A first row with a stray character must be an error, not
/// skipped.
pub(super) fn is_title(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic());
    let mut letters: Vec<_> = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    let grid_signs = text.matches(['.', '@']).count() + text.matches('#').count().min(2);
    let mostly_letters = letters.len() > grid_signs;
    // E is a square, but too common in prose to speak against it.
    letters.retain(|&letter| letter == 'e' || usual_kind(letter) == OTHER);
    letters.sort_unstable();
    letters.dedup();
    mostly_letters && letters.len() >= 2
}

/// Whether a title could as well be a row of a grid that is `cols` wide.
pub(super) fn fits_as_row(title: &str, cols: usize) -> bool {
    let words = || title.split(is_filler).filter(|word| !word.is_empty());
    let squares: usize = words().map(|word| word.chars().count()).sum();
    let all_apart = words().count() == squares;
    let has_grid_signs = title.matches(['.', '#', '@']).count() >= 2;
    squares == cols && (words().count() == 1 || all_apart || has_grid_signs)
        || title.chars().count() == cols && (all_apart || has_grid_signs)
}
