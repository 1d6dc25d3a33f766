//! The options that give a map and its costs, to queries and to `generate`.

use std::path::{Path, PathBuf};

use hoptable::internal::{Choices, MapFile, Marks};
use hoptable::{Error, Legend, Result};

use crate::files::{input_name, is_open_stream, is_standard_input, open_input};

#[derive(clap::Args)]
#[command(mut_arg("cost", |arg| arg.requires("map")))]
pub struct MapOptions {
    /// Take the board and its walls from a grid of characters or numbers, a MovingAI .map, .npy,
    /// PNG, PGM or a ROS map's .yaml, or - for standard input; needs --piece
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,

    #[command(flatten)]
    legend: LegendOptions,

    /// A grid of numbers: the cost of entering each square (for 0, add --walls 0 or --open 0); or a 3-D .npy: the
    /// cost of leaving each square by each step
    #[arg(long, value_name = "FILE", conflicts_with = "cost")]
    costs: Option<PathBuf>,

    /// The factor for a diagonal step: a number, or sqrt2
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    diagonal: Option<String>,
}

#[derive(clap::Args)]
pub struct LegendOptions {
    /// The walls of the map: characters such as '#%', or values such as 1,2 or 0..100
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    walls: Option<String>,

    /// The open squares of the map, likewise; with both options, anything in neither is an error
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    open: Option<String>,

    /// The cost of entering the squares of the map that hold a character or value: '~=2.5'; may repeat
    #[arg(long, value_name = "KEY=COST", allow_hyphen_values = true, value_parser = key_and_cost)]
    cost: Vec<(String, f64)>,
}

impl MapOptions {
    /// The files that give the board.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.map.iter().chain(&self.costs).map(PathBuf::as_path)
    }

    /// The name of the file of `--map`, and of the one that it links to. A stream has none.
    pub fn map_files(&self) -> Vec<String> {
        let is_named =
            |path: &&Path| !is_standard_input(path) && path.is_file() && !is_open_stream(path);
        let Some(path) = self.map.as_deref().filter(is_named) else { return Vec::new() };
        let paths = [path.to_owned()].into_iter().chain(path.canonicalize());
        paths.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect()
    }

    /// The map and the costs, and what places these squares on the map.
    pub fn read(&self, squares: &[&str]) -> Result<(Choices, Marks)> {
        let mut choices = Choices { diagonal: self.diagonal.clone(), ..Choices::default() };
        let mut marks = Marks::default();
        let is_for_costs = |list: &String| self.costs.is_some() && list == "0";
        let are_for_costs = self.legend.lists().all(is_for_costs);
        if self.map.is_none() && !are_for_costs {
            return Err(Error::input("--walls and --open need --map, or to be 0 for --costs"));
        }
        if self.files().filter(|path| is_standard_input(path)).count() > 1 {
            return Err(Error::input("only one of --map and --costs can take standard input"));
        }
        if let Some(path) = &self.map {
            let (file, takes_zero) = match MapFile::from_ros(path)? {
                Some(file) => (file, false),
                None => {
                    let file = MapFile::read(open_input(path)?, Some(&input_name(path)))?;
                    let takes_zero = file.characters().is_none_or(|mut all| all.any(|c| c == '0'));
                    (file, takes_zero)
                }
            };
            // Alone, `--open 0` would make a wall of every square of a map that has no 0.
            let is_legend_of_costs = self.costs.is_some() && are_for_costs && !takes_zero;
            let legend = if is_legend_of_costs { Legend::new() } else { self.legend.read()? };
            let map;
            (map, choices.costs, marks) = Marks::read_map(file, &legend, squares)?;
            choices.map = Some(map);
        }
        if let Some(path) = &self.costs {
            let in_file = |error: Error| error.at(path.display());
            let costs = self.legend.read()?.read_costs(open_input(path)?).map_err(in_file)?;
            if let Some(map) = &mut choices.map {
                costs.add_walls_to(map).map_err(in_file)?;
            }
            choices.costs = Some(costs);
        }
        Ok((choices, marks))
    }
}

impl LegendOptions {
    fn lists(&self) -> impl Iterator<Item = &String> {
        self.walls.iter().chain(&self.open)
    }

    pub fn read(&self) -> Result<Legend> {
        // A list may start with a hyphen, so a forgotten one would swallow the next option.
        let is_option = |list: &&String| {
            list.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        if let Some(option) = self.lists().find(is_option) {
            let message =
                format!("--walls and --open need a list, but {option} follows: quote a #");
            return Err(Error::input(message));
        }
        let legend = self.walls.as_deref().into_iter().fold(Legend::new(), Legend::walls);
        let legend = self.open.as_deref().into_iter().fold(legend, Legend::open);
        Ok(self.cost.iter().fold(legend, |legend, (key, cost)| legend.cost(key, *cost)))
    }
}

/// The two sides of `--cost`.
pub fn key_and_cost(text: &str) -> Result<(String, f64), &'static str> {
    let (key, cost) = text
        .rsplit_once('=')
        .filter(|(key, _)| !key.is_empty())
        .ok_or("write KEY=COST, such as '~=2.5'")?;
    let cost = cost.trim().parse().ok().filter(|cost: &f64| cost.is_finite() && *cost > 0.0);
    Ok((key.to_owned(), cost.ok_or("the cost must be a positive number")?))
}
