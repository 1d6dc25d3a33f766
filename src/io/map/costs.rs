//! Costs from a map's characters or values, from a grid of numbers, and from a diagonal's factor.

use std::io::Read;

use super::file::MapFile;
use super::grid::{Grid, Levels};
use super::legend::Legend;
use super::numbers::{NumberGrid, number};
use crate::error::{Error, Remedy, Result, quoted};
use crate::model::board::Board;
use crate::model::costs::Costs;
use crate::model::costs::decimals::checked;
use crate::model::costs::terrain::{CLOSED, FREE, Terrain};
use crate::model::map::Map;

/// What an open square costs unless the legend says otherwise.
const PLAIN_GROUND: f64 = 1.0;

impl Legend {
    /// Reads a map, with the costs that [`Legend::cost`] gives its squares. A wall that is opened
    /// later costs 1.
    ///
    /// ```
    /// use hoptable::{Legend, Solver};
    ///
    /// let (map, costs) = Legend::new().cost("~", 2.5).read_with_costs(".~.".as_bytes())?;
    /// let answer = Solver::new().cost(&"wazir".parse()?, &map, &costs, (0, 0), (0, 2))?;
    /// assert_eq!(answer.distance().map(f64::from), Some(3.5));
    /// # Ok::<(), hoptable::Error>(())
    /// ```
    pub fn read_with_costs(&self, input: impl Read) -> Result<(Map, Costs)> {
        let file = MapFile::read(input, None)?;
        let mut map = file.map(self, &[])?;
        let costs = file.costs(self, &mut map)?;
        Ok((map, costs.unwrap_or_default()))
    }
}

impl Costs {
    /// Reads a grid of numbers, in any form that a map may have, as for [`Costs::entering`]. A `.npy`
    /// array of rows × columns × steps is read as for [`Costs::leaving`]. It needs the `bake` feature.
    ///
    /// A cost of 0 is refused, since it may be a wall or free: [`Legend::read_costs`] says which.
    pub fn read(input: impl Read) -> Result<Self> {
        Legend::new().read_costs(input)
    }
}

impl Legend {
    /// Reads costs as [`Costs::read`] does. 0 is a wall or a free square, by the list that holds it.
    pub fn read_costs(&self, input: impl Read) -> Result<Costs> {
        let file = MapFile::read(input, None)?;
        if let Grid::Numbers(numbers) = &file.grid {
            return self.costs_of(numbers);
        }
        if matches!(&file.grid, Grid::Pixels(image) if image.kind != Levels::Samples) {
            return Err(Error::input(
                "the image has colours, a palette or under 8 bits a pixel, so its costs would be a \
                 guess: save it as grey of 8 or 16 bits, or as .npy",
            ));
        }
        let digit = |square: char| {
            square.to_digit(10).map(f64::from).ok_or_else(|| {
                let square = quoted(&square.to_string());
                Error::input(format!("{square} is no cost: write digits, or numbers with commas"))
            })
        };
        let values = match file.characters() {
            Some(squares) => squares.map(digit).collect::<Result<_>>()?,
            None => file.values().into_iter().flatten().collect(),
        };
        let (rows, cols) = file.shape();
        self.costs_of(&NumberGrid { shape: vec![rows, cols], values, single: false })
    }

    /// The costs in an array, where the lists must say what an entering cost of 0 is.
    #[doc(hidden)]
    pub fn costs_of(&self, numbers: &NumberGrid) -> Result<Costs> {
        let zero = numbers.values.iter().position(|&cost| cost == 0.0);
        let (&[_, cols], Some(at)) = (&numbers.shape[..], zero) else {
            return terrain_costs(numbers, false);
        };
        let is_wall = self.zero_is_wall().ok_or_else(|| {
            Error::input("a cost of 0 may be a wall or a free square, so list 0 as one")
                .avoided_by(Remedy::GiveLegend)
                .at(format_args!("row {}, column {} (from 0)", at / cols, at % cols))
        })?;
        terrain_costs(numbers, !is_wall)
    }
}

impl MapFile {
    /// The costs that the legend gives the squares of `map`, which it made of this file. The map
    /// becomes the costs' own, which is equal but quicker to search with them.
    pub fn costs(&self, legend: &Legend, map: &mut Map) -> Result<Option<Costs>> {
        if !legend.has_costs() {
            return Ok(None);
        }
        let costs = self
            .legend_costs(legend)
            .and_then(|costs| Terrain::new(map.board(), None, &costs, CLOSED));
        let terrain = costs.map_err(|error| self.here(error))?.drawn_as(map.clone());
        *map = terrain.map();
        Ok(Some(Costs::on(terrain)))
    }

    fn legend_costs(&self, legend: &Legend) -> Result<Vec<f64>> {
        let positive = |(key, cost): (&str, f64)| {
            let not_positive = || Error::input(format!("{cost} is not a positive number"));
            let cost = checked(cost).and_then(|cost| cost.ok_or_else(not_positive));
            cost.map_err(|error| error.at(format_args!("the cost of {}", quoted(key))))
        };
        let costs = legend.costs().map(positive).collect::<Result<Vec<f64>>>()?;
        if let Some(characters) = self.characters() {
            let keys = legend.costed_characters()?;
            return characters
                .map(|square| only_cost(&keys, &costs, square, |&key| key == square))
                .collect();
        }
        let keys =
            legend.costed_values(matches!(&self.grid, Grid::Numbers(grid) if grid.single))?;
        let cost = |value: f64| {
            only_cost(&keys, &costs, value, |ranges| {
                ranges.iter().any(|range| range.contains(&value))
            })
        };
        self.values().into_iter().flatten().map(cost).collect()
    }
}

/// The cost of a square that holds this character or value.
fn only_cost<Key>(
    keys: &[Key],
    costs: &[f64],
    held: impl ToString,
    matches: impl Fn(&Key) -> bool,
) -> Result<f64> {
    let mut found = keys.iter().zip(costs).filter(|(key, _)| matches(key)).map(|(_, &cost)| cost);
    let cost = found.next().unwrap_or(PLAIN_GROUND);
    if found.any(|other| other != cost) {
        return Err(Error::input(format!("{} is given two costs", quoted(&held.to_string()))));
    }
    Ok(cost)
}

/// The costs of entering from a 2-D array, or of leaving from a 3-D one.
fn terrain_costs(
    NumberGrid { shape, values, single }: &NumberGrid,
    zero_is_free: bool,
) -> Result<Costs> {
    let zero = if zero_is_free { FREE } else { CLOSED };
    let (&[rows, cols] | &[rows, cols, _]) = &shape[..] else {
        let axes = shape.len();
        return Err(Error::input(format!(
            "the costs are {axes}-D, but must be rows x columns, or rows x columns x steps"
        )));
    };
    let (board, steps) = (Board::new(rows as u64, cols as u64)?, shape.get(2).copied());
    Ok(Costs::on(if *single {
        Terrain::new(
            board,
            steps,
            &values.iter().map(|&value| value as f32).collect::<Vec<_>>(),
            zero,
        )?
    } else {
        Terrain::new(board, steps, values, zero)?
    }))
}

/// The same costs with a diagonal's factor: `sqrt2` or a number.
pub fn with_diagonal(costs: &Costs, text: &str) -> Result<Costs> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("sqrt2") {
        return Ok(costs.diagonal_sqrt2());
    }
    let factor = number(text).ok_or_else(|| {
        Error::input(format!(
            "{} is no factor for a diagonal: write a number, or sqrt2",
            quoted(text)
        ))
    })?;
    let is_root = (factor - std::f64::consts::SQRT_2).abs() < 1e-3;
    costs.diagonal(factor).map_err(|error| {
        if is_root { Error::input(format!("{error}, or write sqrt2")) } else { error }
    })
}

/// The bound on a field's cost.
pub fn max_cost(text: &str) -> Result<f64> {
    number(text.trim()).filter(|&cost| cost >= 0.0).ok_or_else(|| {
        Error::input(format!("{} is no bound on a cost: write a number from 0 up", quoted(text)))
    })
}

/// The kind of their terrain, and what a diagonal costs, in words.
pub fn describe_costs(costs: &Costs) -> (&'static str, String) {
    let kind = |terrain: &Terrain| if terrain.steps.is_some() { "leaving" } else { "entering" };
    (costs.terrain.as_deref().map_or("uniform", kind), costs.diagonal.to_string())
}
