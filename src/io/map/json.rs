//! A JSON list of rows of numbers or characters, read as it arrives so that the limit on size stops it early.

use std::fmt;
use std::io::Read;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::characters::CharacterGrid;
use super::grid::Grid;
use super::line::Line;
use super::numbers::NumberGrid;
use super::text::BYTES_A_NUMBER;
use super::unreadable;
use super::walls::{check_size, no_squares};
use crate::error::{Error, Result};
use crate::model::tiling::MAX_GRID_SQUARES;

/// Whether text that starts so is a JSON list. `[Level 1]` is a title.
pub(super) fn is_list_of_rows(head: &str) -> bool {
    let Some(rest) = head.trim_start().strip_prefix('[').map(str::trim_start) else { return false };
    let starts_with_a_number = rest.split([',', ']']).next().is_some_and(|first| {
        first.trim().parse::<f64>().is_ok() && rest[first.len()..].starts_with(',')
    });
    rest.starts_with(['[', '"', '{']) || rest.trim_end() == "]" || starts_with_a_number
}

pub(super) fn read(input: impl Read) -> Result<Grid> {
    let input = input.take(MAX_GRID_SQUARES * BYTES_A_NUMBER as u64);
    let mut json = serde_json::Deserializer::from_reader(input);
    let (mut grid, mut texts, mut fault) = (NumberGrid::empty(), Vec::new(), None);
    let parsed = Part { depth: Depth::Grid, grid: &mut grid, texts: &mut texts, fault: &mut fault }
        .deserialize(&mut json)
        .and_then(|()| json.end());
    match (parsed, fault) {
        (_, Some(fault)) => Err(fault),
        (Err(cause), _) if cause.is_io() => Err(unreadable(cause.into())),
        (Err(cause), _) => Err(Error::input(format!(
            "this is not a JSON list of rows, such as [[0, 1], [0, 0]] or [\".#\", \"..\"], with no NaN or \
             Infinity (a wall's cost is -1): {cause}"
        ))),
        _ if texts.is_empty() && grid.values.is_empty() => Err(no_squares()),
        _ if texts.is_empty() => Ok(Grid::Numbers(grid)),
        _ if !grid.values.is_empty() || grid.shape[0] != texts.len() => {
            Err(Error::input("the rows mix strings with numbers, or one is empty: write all alike"))
        }
        _ => {
            let rows = texts.iter().zip(1..).map(|(text, number)| Line { text, number });
            CharacterGrid::new(&rows.collect::<Vec<_>>(), 0).map(Grid::Characters)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Grid,
    Row,
    Square,
}

/// Reads one JSON value into the grid.
struct Part<'a> {
    depth: Depth,
    grid: &'a mut NumberGrid,
    /// The rows that are characters.
    texts: &'a mut Vec<String>,
    /// An error of ours, which would lose its kind as one of serde's.
    fault: &'a mut Option<Error>,
}

impl Part<'_> {
    fn check<E: de::Error>(&mut self, outcome: Result<()>, row: usize) -> Result<(), E> {
        outcome.map_err(|error| {
            *self.fault = Some(error.at(format_args!("row {row} (from 0)")));
            E::custom("see the fault")
        })
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.depth == Depth::Square {
            "a number or one character"
        } else {
            "a list"
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let depth = match self.depth {
            Depth::Grid => Depth::Row,
            Depth::Row => Depth::Square,
            Depth::Square => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        };
        let (row, mut count) = (self.grid.shape[0], 0);
        while items
            .next_element_seed(Part {
                depth,
                grid: self.grid,
                texts: self.texts,
                fault: self.fault,
            })?
            .is_some()
        {
            count += 1;
            self.check(check_size(1, count), row)?;
        }
        let outcome = if self.depth == Depth::Row { self.grid.end_row() } else { Ok(()) };
        self.check(outcome, row)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if self.depth != Depth::Square {
            return Err(E::invalid_type(de::Unexpected::Other("a number"), &self));
        }
        self.grid.values.push(value);
        Ok(())
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        let row = self.grid.shape[0];
        if self.depth == Depth::Square && text.chars().count() != 1 {
            return Err(E::invalid_value(de::Unexpected::Str(text), &self));
        }
        self.texts.resize(row + 1, String::new());
        self.texts[row].push_str(text);
        self.grid.shape[0] += usize::from(self.depth == Depth::Row);
        self.check(check_size(row + 1, self.texts[row].len() / char::MAX.len_utf8()), row)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.visit_f64(u8::from(value).into())
    }
}
