//! Squares that a query names by the character that they hold in its map.
//!
//! Every other way to write a square takes two characters at least, so one character is never
//! ambiguous.

use crate::error::Result;
use crate::io::map::file::MapFile;
use crate::io::map::legend::Legend;
use crate::io::notation::Notation;
use crate::io::square::WrittenSquare;
use crate::model::{board::Board, costs::Costs, map::Map, square::Square};

/// Places the squares of a query, which may be named by a character of its map.
#[derive(Default)]
pub struct Marks {
    /// Kept only if the query has such a square.
    file: Option<MapFile>,
}

impl Marks {
    /// The character that the text names a square by, if it does so.
    pub fn character(text: &str) -> Option<char> {
        text.parse().ok()
    }

    /// The map, and any costs in its legend, of a query whose squares are written as `squares`. The
    /// characters among them are open.
    pub fn read_map(
        file: MapFile,
        legend: &Legend,
        squares: &[&str],
    ) -> Result<(Map, Option<Costs>, Self)> {
        let named: Vec<char> = squares.iter().filter_map(|text| Self::character(text)).collect();
        let mut map = file.map(legend, &named)?;
        let costs = file.costs(legend, &mut map)?;
        Ok((map, costs, Self { file: Some(file).filter(|_| !named.is_empty()) }))
    }

    /// The one square that the text means.
    pub fn place(&self, text: &str, notation: Notation, board: Board) -> Result<Square> {
        match self.file.as_ref().zip(Self::character(text)) {
            Some((file, character)) => file.find_one(character),
            None => notation.place(text.parse()?, board),
        }
    }

    /// All the squares that the text means: a character stands for each square that holds it.
    pub fn place_all(&self, text: &str, notation: Notation, board: Board) -> Result<Vec<Square>> {
        match self.file.as_ref().zip(Self::character(text)) {
            Some((file, character)) => file.find_some(character),
            None => Ok(vec![notation.place(text.parse()?, board)?]),
        }
    }

    /// A square in the style that answers to this one are written in: numbers, for a character.
    pub fn style(text: &str) -> Result<WrittenSquare> {
        Self::character(text).map_or_else(|| text.parse(), |_| Ok(WrittenSquare::Numbers(0, 0)))
    }
}
