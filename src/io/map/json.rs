//! A JSON list of rows of numbers, read as it arrives so that the limit on size stops it early.

use std::fmt;
use std::io::Read;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::grid::no_squares;
use super::numbers::NumberGrid;
use super::text::BYTES_A_NUMBER;
use super::unreadable;
use super::walls::check_size;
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

pub(super) fn read(input: impl Read) -> Result<NumberGrid> {
    let input = input.take(MAX_GRID_SQUARES * BYTES_A_NUMBER as u64);
    let mut json = serde_json::Deserializer::from_reader(input);
    let (mut grid, mut fault) = (NumberGrid::empty(), None);
    let parsed = Part { depth: Depth::Grid, grid: &mut grid, fault: &mut fault }
        .deserialize(&mut json)
        .and_then(|()| json.end());
    match (parsed, fault) {
        (_, Some(fault)) => Err(fault),
        (Err(cause), _) if cause.is_io() => Err(unreadable(cause.into())),
        (Err(cause), _) => Err(Error::input(format!(
            "this is not a JSON list of rows of numbers, such as [[0, 1], [0, 0]]: {cause}"
        ))),
        _ if grid.values.is_empty() => Err(no_squares()),
        _ => Ok(grid),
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
        f.write_str(if self.depth == Depth::Square { "a number" } else { "a list" })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let depth = match self.depth {
            Depth::Grid => Depth::Row,
            Depth::Row => Depth::Square,
            Depth::Square => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        };
        let (row, mut count) = (self.grid.shape[0], 0);
        while items.next_element_seed(Part { depth, grid: self.grid, fault: self.fault })?.is_some()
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
