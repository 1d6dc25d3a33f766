//! The squares of a map file, and how a legend makes walls of them.

use super::characters::CharacterGrid;
use super::legend::Legend;
use super::numbers::NumberGrid;
use super::strays;
use super::walls::{WallRows, no_squares};
use crate::error::{Error, Remedy, Result};
use crate::model::map::Map;

/// The squares of a map file, in the form that the file has them.
pub(super) enum Grid {
    Characters(CharacterGrid),
    Numbers(NumberGrid),
    #[cfg_attr(not(feature = "bake"), expect(dead_code, reason = "images need the feature"))]
    Pixels(GreyImage),
}

/// The grey level of each pixel, row by row.
pub(super) struct GreyImage {
    pub cols: usize,
    pub levels: Vec<u16>,
    pub white: u16,
    /// The one level that is open with no legend: a ROS map's free, or white if all else is black.
    pub open: Option<u16>,
    pub kind: Levels,
}

/// What an image's levels are.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "bake"), expect(dead_code, reason = "images need the feature"))]
pub(super) enum Levels {
    /// The numbers that a grey image stores.
    Samples,
    /// From 0 to 255, for colours, palettes and samples of under 8 bits.
    Brightness,
    /// A ROS map's: 0 is free, 100 is occupied and 255 is unknown.
    Occupancy,
}

impl Grid {
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::Characters(grid) => grid.shape(),
            Self::Numbers(grid) => (grid.shape[0], grid.shape[1]),
            Self::Pixels(image) => (image.levels.len() / image.cols, image.cols),
        }
    }

    pub fn map(&self, legend: &Legend, named: &[char]) -> Result<Map> {
        match self {
            Self::Characters(grid) => {
                let named = [named, &legend.costed_characters()?].concat();
                let map = grid.map(legend, &named)?;
                if grid.has_loose_edges {
                    strays::check(grid, |kind| legend.mentions(kind) || named.contains(&kind))?;
                }
                Ok(map)
            }
            Self::Numbers(grid) => {
                let (_, cols) = map_shape(grid)?;
                let legend = legend.for_values(grid.single)?;
                judge(&grid.values, cols, |value| legend.is_wall(value))
            }
            Self::Pixels(image) if legend.has_lists() || legend.has_costs() => {
                if image.kind == Levels::Occupancy {
                    return Err(Error::input(
                        "a ROS map's YAML says which squares are walls: leave out the legend, or \
                         give the image that it names",
                    ));
                }
                let legend = legend.for_values(false)?;
                judge(&image.levels, image.cols, |level| legend.is_wall(level.into()))
            }
            Self::Pixels(GreyImage { levels, cols, open: Some(open), .. }) => {
                judge(levels, *cols, |level| Ok(level != *open))
            }
            Self::Pixels(GreyImage { white, .. }) => Err(Error::input(format!(
                "the image has more than black and white, so its grey levels (0 to {white}) do not \
                 say which is the wall (for a ROS map, give its YAML file instead)"
            ))
            .avoided_by(Remedy::GiveLegend)),
        }
    }
}

fn judge<T: Copy>(values: &[T], cols: usize, is_wall: impl Fn(T) -> Result<bool>) -> Result<Map> {
    let (mut walls, mut verdicts) = (WallRows::default(), Vec::new());
    for (row, values) in values.chunks(cols).enumerate() {
        verdicts.clear();
        for (col, &value) in values.iter().enumerate() {
            let place = |error: Error| error.at(format_args!("row {row}, column {col} (from 0)"));
            verdicts.push(is_wall(value).map_err(place)?);
        }
        walls.push(&verdicts, |is_wall| is_wall);
    }
    walls.map()
}

pub(super) fn map_shape(numbers: &NumberGrid) -> Result<(usize, usize)> {
    match numbers.shape[..] {
        [0, _] | [_, 0] => Err(no_squares()),
        [rows, cols] => Ok((rows, cols)),
        _ => Err(wrong_axes(numbers.shape.len())),
    }
}

pub(super) fn wrong_axes(count: usize) -> Error {
    Error::input(format!("the array is {count}-D, but a map is 2-D: rows and columns"))
}
