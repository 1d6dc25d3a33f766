//! Which characters or values of a map are walls.

use std::ops::RangeInclusive;

use super::numbers::{NO_DATA, number};
use crate::error::{Error, Remedy, Result, quoted};

/// Says which squares of a map file are walls, and reads the file.
///
/// For a grid of characters, a list is the characters themselves: `"#%"`. For a grid of numbers or
/// an image, it is values and inclusive ranges: `"1,2"` or `"250..255"`. With one list, all that it
/// leaves out is of the other kind. With both, anything in neither is an error.
///
/// With no list, `.`, `E`, `G`, `S` and white are open, and `#`, `@`, `O`, `T`, `W` and black are
/// walls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    walls: Option<String>,
    open: Option<String>,
    /// Each key with the bits of its cost, which keep the legend `Eq`.
    costs: Vec<(String, u64)>,
}

impl Legend {
    /// A legend with no lists.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the list of walls.
    #[must_use]
    pub fn walls(self, list: &str) -> Self {
        Self { walls: Some(list.to_owned()), ..self }
    }

    /// Sets the list of open squares.
    #[must_use]
    pub fn open(self, list: &str) -> Self {
        Self { open: Some(list.to_owned()), ..self }
    }

    /// Sets the cost of entering the squares that hold a character, or one of a list of values. They
    /// are open, whatever the lists say. `read_with_costs` gives these costs, and 1 to other squares.
    #[must_use]
    pub fn cost(mut self, key: &str, cost: f64) -> Self {
        self.costs.push((key.to_owned(), cost.to_bits()));
        self
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = (&str, f64)> {
        self.costs.iter().map(|(key, bits)| (&key[..], f64::from_bits(*bits)))
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// The characters that have a cost, in the order of [`Legend::costs`].
    pub(super) fn costed_characters(&self) -> Result<Vec<char>> {
        let not_one = |key| {
            let key = quoted(key);
            Error::input(format!("the map is a grid of characters, so a cost needs one, not {key}"))
        };
        self.costs().map(|(key, _)| key.parse().map_err(|_| not_one(key))).collect()
    }

    /// The values that have a cost, in the order of [`Legend::costs`].
    pub(super) fn costed_values(&self, single: bool) -> Result<Vec<Ranges>> {
        self.costs().map(|(key, _)| ranges(key, single)).collect()
    }

    pub(crate) fn has_lists(&self) -> bool {
        self.lists().next().is_some()
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = &str> {
        self.walls.iter().chain(&self.open).map(String::as_str)
    }

    pub(super) fn mentions(&self, character: char) -> bool {
        self.lists().any(|list| list.contains(character))
    }

    /// Whether the lists make a cost of 0 a wall, if they say. They may be a map's characters too.
    #[cfg(feature = "bake")]
    pub(super) fn zero_is_wall(&self) -> Option<bool> {
        let has_zero = |list: &Option<String>| {
            let has =
                |list: &str| ranges(list, false).map_or(list.contains('0'), |all| holds(&all, 0.0));
            list.as_deref().is_some_and(has)
        };
        let (is_wall, is_open) = (has_zero(&self.walls), has_zero(&self.open));
        (is_wall != is_open).then_some(is_wall)
    }

    /// Refuses a range, whose dots would be taken for squares and whose middle would be lost.
    pub(super) fn check_suits_characters(&self) -> Result<()> {
        match self.lists().find(|list| list.contains("..") && ranges(list, false).is_ok()) {
            Some(list) => Err(Error::input(format!(
                "the map is a grid of characters, so {} is no range: list each character",
                quoted(list)
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn is_wall(&self, character: char) -> Result<bool> {
        let shown = || quoted(&character.to_string());
        if let Some(narrow) = narrow_form(character)
            && !self.mentions(character)
            && (self.mentions(narrow) || self.costs().any(|(key, _)| key.contains(narrow)))
        {
            return Err(Error::input(format!(
                "{} is a fullwidth form of the legend's '{narrow}': replace it, or list it too",
                shown()
            )));
        }
        if self.has_lists() {
            let holds = |list: &Option<String>| list.as_ref().map(|list| list.contains(character));
            return verdict(holds(&self.walls), holds(&self.open), shown);
        }
        let reason = match character.to_ascii_uppercase() {
            '.' | 'E' | 'G' | 'S' => return Ok(false),
            '#' | '@' | 'O' | 'T' | 'W' => return Ok(true),
            '0'..='9' => "digits do not say which is the wall",
            ' ' => "spaces do not say whether they are open",
            _ => ". E G S are open, and # @ O T W are walls",
        };
        let message = format!("{} is not a square: {reason}", shown());
        Err(Error::input(message).avoided_by(Remedy::GiveLegend))
    }

    /// The lists as numbers. `single` rounds them as the values of a `float32` grid were rounded.
    pub(super) fn for_values(&self, single: bool) -> Result<ValueLegend> {
        if !self.has_lists() && !self.has_costs() {
            return Err(numbers_need_a_legend());
        }
        let parse = |list: &Option<String>| list.as_ref().map(|l| ranges(l, single)).transpose();
        let costed = self.costed_values(single)?.concat();
        Ok(ValueLegend { costed, walls: parse(&self.walls)?, open: parse(&self.open)? })
    }
}

/// The ASCII character that a fullwidth one looks like.
fn narrow_form(character: char) -> Option<char> {
    let offset = u8::try_from(u32::from(character).checked_sub('！'.into())?).ok()?;
    ('!'..='~').nth(offset.into())
}

pub(super) type Ranges = Vec<RangeInclusive<f64>>;

/// A legend whose lists are read as numbers.
pub(super) struct ValueLegend {
    pub costed: Ranges,
    walls: Option<Ranges>,
    open: Option<Ranges>,
}

impl ValueLegend {
    /// Whether a list holds the value, or it is a wall whatever they say.
    pub fn mentions(&self, value: f64) -> bool {
        value == NO_DATA || self.walls.iter().chain(&self.open).any(|list| holds(list, value))
    }

    pub fn is_wall(&self, value: f64) -> Result<bool> {
        let holds = |ranges: &Ranges| holds(ranges, value);
        let (walls, open) = (self.walls.as_ref().map(holds), self.open.as_ref().map(holds));
        if holds(&self.costed) {
            return Ok(false);
        }
        if walls.or(open).is_none() {
            return Err(numbers_need_a_legend());
        }
        if value == NO_DATA && open != Some(true) {
            return Ok(true);
        }
        if value.is_nan() && walls != Some(true) && open != Some(true) {
            return Err(Error::input("the value is missing (NaN): fill it in, or list nan"));
        }
        verdict(walls, open, || format!("the value {value}"))
    }
}

pub(super) fn holds(ranges: &Ranges, value: f64) -> bool {
    ranges.iter().any(|range| range.contains(&value) || value.is_nan() && range.start().is_nan())
}

pub(super) fn numbers_need_a_legend() -> Error {
    Error::input("the map is a grid of numbers, which do not say which is the wall")
        .avoided_by(Remedy::GiveLegend)
}

/// Whether a square is a wall, from whether each list that was given holds it.
fn verdict(walls: Option<bool>, open: Option<bool>, shown: impl Fn() -> String) -> Result<bool> {
    let fault = match (walls, open) {
        (Some(true), Some(true)) => "both as a wall and as open",
        (Some(false), Some(false)) => "neither as a wall nor as open",
        _ => return Ok(walls == Some(true) || open == Some(false)),
    };
    Err(Error::input(format!("{} is listed {fault}", shown())))
}

/// A list's values and ranges. `single` rounds them to `float32`.
pub fn ranges(list: &str, single: bool) -> Result<Ranges> {
    let rounded = |value: f64| if single { f64::from(value as f32) } else { value };
    let range = |item: &str| {
        let (low, high) = item.split_once("..").unwrap_or((item, item));
        match (number(low), number(high)) {
            // In `1...5`, the second end would be read as a half.
            (Some(start), Some(end)) if (start <= end || low == high) && !item.contains("...") => {
                Ok(rounded(start)..=rounded(end))
            }
            _ => Err(Error::input(format!(
                "the map holds numbers, but {} in its legend is neither a number nor a rising \
                 range such as 250..255",
                quoted(item)
            ))),
        }
    };
    list.split([',', ' ']).filter(|item| !item.is_empty()).map(range).collect()
}
