//! Finds the grid in a text. The bytes alone decide: no legend is in sight.
//!
//! The steps are to take off the header, tell what parts the squares, take off the titles, and cut
//! the rows into cells. Where two readings remain, the text is refused. A size above the grid
//! settles every such doubt.

use std::io::BufRead;

use super::grid::Grid;
use super::header::Header;
use super::line::Line;
use super::rows::{self, Separator};
use super::walls::{MAX_SIDE, too_large};
use super::{foreign, labels, margins, titles};
use crate::error::{Error, Result};
use crate::io::lines::{Lines, is_filler};
use crate::model::tiling::MAX_GRID_SQUARES;

const LONGEST_LINE_MIB: usize = 1;

/// How much of a map may be titles, blank lines and padding, beyond the bytes for its squares.
const MAX_SLACK: usize = 8 << 20;
/// `numpy.savetxt` writes 26.
pub(super) const BYTES_A_NUMBER: usize = 32;

pub(super) fn read(input: impl BufRead) -> Result<Grid> {
    let text = load(input)?;
    foreign::by_opening(text.trim_start()).map_or(Ok(()), Err)?;
    let lines: Vec<_> = text.lines().zip(1..).map(|(text, number)| Line { text, number }).collect();
    let (header, mut lines) = Header::split(&lines)?;
    rows::drop_comments(&mut lines);
    let separator = Separator::of(&lines, &header);
    let lines = if header.gives_sizes() { &lines } else { titles::below(&lines, separator)? };
    let Some(first) = lines.iter().find(|line| !line.is_blank()) else {
        return Err(Error::input("the text holds no grid: write . for open squares, # for walls"));
    };
    header.check_nothing_follows(lines, |line| separator.width(line))?;
    let mut grid = match separator {
        Separator::None => Grid::Characters(margins::side_by_side(lines, &header)?),
        _ => rows::parted(lines, separator, &header)?,
    };
    header.check(grid.shape())?;
    if !header.gives_sizes() {
        labels::check(&grid).map_err(|error| first.blame(error))?;
        if let Grid::Characters(grid) = &mut grid {
            grid.has_loose_edges = true;
        }
    }
    Ok(grid)
}

/// The text with plain line ends. An endless input is refused before it fills the memory.
fn load(input: impl BufRead) -> Result<String> {
    let mut lines = Lines::new(input, LONGEST_LINE_MIB);
    let (mut text, mut squares) = (String::new(), 0);
    while let Some(line) = lines.next()? {
        if line.is_ascii() {
            text += &line;
        } else {
            // A page of the web keeps its spaces as no-break ones, and an emoji may come with a style.
            text += &line.replace('\u{a0}', " ").replace(['\u{fe0e}', '\u{fe0f}'], "");
        }
        text.push('\n');
        let words = line.split(is_filler).filter(|word| !word.is_empty());
        let is_number = |word: &str| word.len() <= BYTES_A_NUMBER && word.parse::<f64>().is_ok();
        squares +=
            words.map(|word| if is_number(word) { 1 } else { word.chars().count() }).sum::<usize>();
        if text.len() > MAX_SLACK + BYTES_A_NUMBER * squares {
            let message = format!("over {} MiB of the text is not squares", MAX_SLACK >> 20);
            return Err(lines.here(Error::limit(message)));
        }
        if lines.number > 2 * MAX_SIDE as u64 || squares > MAX_GRID_SQUARES as usize + MAX_SLACK {
            return Err(lines.here(too_large()));
        }
    }
    Ok(text)
}
