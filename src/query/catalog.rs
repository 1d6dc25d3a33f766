//! The loaded files, the named maps, and every default.

use std::path::PathBuf;

use super::ground::{GivenCosts, Ground, check_lanes, read_diagonal};
use super::map_name::MapName;
use crate::baked::table::MapTable;
use crate::error::{Error, Remedy, Result, quoted};
use crate::io::notation::Notation;
use crate::io::square::WrittenSquare;
use crate::level::Level;
use crate::model::costs::{Costs, scale::Diagonal};
use crate::model::{board::Board, map::Map, piece::Piece, square::Square};
use crate::solver::{Solver, limits::Limits};
use crate::tables::Tables;

/// The side of the board of a query that names none and has no map.
const DEFAULT_SIDE: u64 = 8;

/// What a front end sets once, for all its queries.
#[derive(Clone, Default)]
pub struct Settings {
    /// A baked map is used only by a query that names it, as in the service. Otherwise every query
    /// is on the baked map, if a file holds one.
    pub maps_by_name: bool,
    /// A table file's default piece also serves on a map that is not baked, as in Python.
    /// Otherwise such a map needs a piece, since a knight is seldom meant.
    pub file_piece_serves_maps: bool,
    /// Every piece is the other player's.
    pub flip: bool,
    /// How squares and boards are written.
    pub notation: Notation,
    /// The walls of `--blocked`, which every query has. They are kept as written, because a query
    /// may bring another board to place them on.
    pub blocked: Vec<WrittenSquare>,
    /// The names of the file of `--map`, with which a query's `map` must agree. A pipe has none, and
    /// neither a baked file nor a grid of costs need be named after its map.
    pub map_files: Vec<String>,
    /// Is shown each piece that is parsed, to pass its notes on.
    pub on_piece: Option<fn(&Piece)>,
    /// How queries are solved.
    pub solver: SolverSettings,
}

/// How solvers work.
#[derive(Clone, Copy, Default)]
pub struct SolverSettings {
    /// What they refuse.
    pub limits: Limits,
    /// As [`Solver::table_only`].
    pub table_only: bool,
    /// As [`Solver::cache_bytes`].
    pub cache_bytes: usize,
}

impl SolverSettings {
    pub(super) fn solver<'a>(self, tables: impl IntoIterator<Item = &'a Tables>) -> Solver {
        let solver = self.limits.solver().table_only(self.table_only).cache_bytes(self.cache_bytes);
        tables.into_iter().cloned().fold(solver, Solver::with_tables)
    }
}

/// A piece, a board and a map, of which any may be left to the catalog.
#[derive(Default)]
pub struct Choices {
    /// The piece, from [`Settings::piece`].
    pub piece: Option<Piece>,
    /// The board.
    pub board: Option<Board>,
    /// A board with walls.
    pub map: Option<Map>,
    /// Costs, which give the board if nothing else does. Their walls must be on `map` already.
    pub costs: Option<Costs>,
    /// The diagonal's factor as the user wrote it, in place of the one in `costs`.
    pub diagonal: Option<String>,
}

/// What a query is about unless it says otherwise.
pub(super) struct Defaults {
    pub piece: Piece,
    /// Whether the piece was chosen or baked, and is no mere default.
    pub has_piece: bool,
    pub board: Board,
    /// A map that was given or baked, which no query may change the size of.
    pub fixed_map: Option<Map>,
    pub costs: Option<Costs>,
    /// Whether the costs are those of a baked map, which no query may change.
    costs_are_baked: bool,
    /// Whether the user has said what a diagonal costs.
    has_diagonal: bool,
}

/// Table files, and the rules by which a query on them becomes a level.
pub struct Catalog {
    /// The files, with their paths.
    pub files: Vec<(PathBuf, Tables)>,
    /// The files that hold a baked map, each with the name of that.
    pub maps: Vec<(String, Tables)>,
    /// What it was made with.
    pub settings: Settings,
    /// For queries that name no map, and then for each map that can be named.
    pub(super) defaults: Vec<Defaults>,
    map_name: MapName,
}

impl Defaults {
    /// Refuses a query's own piece if the costs that it would get were given for other steps.
    pub fn check_piece(&self, piece: &Piece, has_own_costs: bool) -> Result<()> {
        match &self.costs {
            Some(costs) if self.costs_are_baked || !has_own_costs => {
                check_lanes(costs, &self.piece, piece)
            }
            _ => Ok(()),
        }
    }

    /// One of its grounds, with these costs and their walls.
    #[inline]
    pub fn add_costs(
        &self,
        Ground { mut map, costs }: Ground,
        given: GivenCosts,
    ) -> Result<Ground> {
        if let Some(costs) = &given.costs {
            costs.add_walls_to(&mut map)?;
        }
        let baked_on = self.fixed_map.as_ref().filter(|_| self.costs_are_baked);
        Ok(Ground { map, costs: given.over(costs, baked_on)? })
    }
}

impl Settings {
    /// Parses a piece, and turns it if every piece is turned.
    pub fn piece(&self, text: &str) -> Result<Piece> {
        let piece = text.parse()?;
        self.on_piece.inspect(|show| show(&piece));
        Ok(self.turned(piece))
    }

    fn turned(&self, piece: Piece) -> Piece {
        if self.flip { piece.flipped() } else { piece }
    }
}

impl Catalog {
    /// A catalog whose queries start from these choices. A baked map is named by its file.
    pub fn new(
        files: Vec<(PathBuf, Tables)>,
        settings: Settings,
        choices: Choices,
    ) -> Result<Self> {
        let mut maps: Vec<(String, Tables)> = Vec::new();
        for (path, tables) in files.iter().filter(|(_, tables)| tables.baked.is_some()) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if maps.iter().any(|(earlier, _)| *earlier == name) {
                let message = format!("two baked maps are named '{name}': rename one of the files");
                return Err(Error::input(message));
            }
            maps.push((name, tables.clone()));
        }
        let mut catalog =
            Self { files, maps, settings, defaults: Vec::new(), map_name: MapName::default() };

        let mut defaults = vec![catalog.complete(choices, catalog.implied_map())?];
        for (_, tables) in catalog.maps.iter().filter(|_| catalog.settings.maps_by_name) {
            defaults.push(catalog.complete(Choices::default(), tables.baked.as_deref())?);
        }
        catalog.defaults = defaults;
        Ok(catalog)
    }

    /// The map, given or baked, that a query is on if it names none.
    pub fn fixed_map(&self) -> Option<&Map> {
        self.defaults[0].fixed_map.as_ref()
    }

    /// A new solver over its files.
    pub fn solver(&self) -> Solver {
        self.settings.solver.solver(self.files.iter().map(|(_, tables)| tables))
    }

    /// The level of a query that says nothing of piece, board or walls, on a solver of its own.
    pub fn default_level(&self) -> Result<Level> {
        self.level_of(&self.defaults[0])
    }

    /// The level that these choices come to, in place of those that the catalog was made with.
    pub fn level(&self, choices: Choices) -> Result<Level> {
        self.level_of(&self.complete(choices, self.implied_map())?)
    }

    /// Whether the default piece steps diagonally, and nobody has said what that costs.
    pub fn lacks_diagonal(&self) -> bool {
        let Defaults { piece, has_diagonal, .. } = &self.defaults[0];
        !has_diagonal && piece.steps().any(|(rows, cols)| rows.abs() == 1 && cols.abs() == 1)
    }

    /// The place of a baked map among [`Catalog::maps`].
    pub fn map_number(&self, name: &str) -> Result<usize> {
        self.maps.iter().position(|(known, _)| known == name).ok_or_else(|| {
            Error::input(format!("no map is named {}", quoted(name))).avoided_by(Remedy::LoadedMap)
        })
    }

    /// Which of `defaults` a query starts from, given the map that it names.
    #[inline(always)]
    pub(super) fn defaults_number(&self, name: Option<&str>) -> Result<usize> {
        match name {
            Some(name) if self.settings.maps_by_name => Ok(1 + self.map_number(name)?),
            Some(name) if !name.trim().is_empty() => self.check_map_name(name).map(|()| 0),
            _ => Ok(0),
        }
    }

    fn check_map_name(&self, name: &str) -> Result<()> {
        if self.fixed_map().is_none() {
            let message = format!("the query names the map {}, but none is loaded", quoted(name));
            return Err(Error::input(message).avoided_by(Remedy::GiveMap));
        }
        self.map_name.check(name, &self.settings.map_files)
    }

    fn level_of(&self, defaults: &Defaults) -> Result<Level> {
        let Ground { mut map, mut costs } = self.ground(defaults, defaults.board)?;
        let mut level = Level::new(defaults.piece.clone(), Map::new(defaults.board));
        level.swap_ground(&mut map, &mut costs);
        Ok(level.with_solver(self.solver()))
    }

    /// The board with the walls and costs that every query has.
    #[inline]
    pub(super) fn ground(&self, defaults: &Defaults, board: Board) -> Result<Ground> {
        let mut map = match &defaults.fixed_map {
            Some(fixed) => self.check_board(board, fixed).map(|()| fixed.clone())?,
            None => Map::new(board),
        };
        for &wall in &self.settings.blocked {
            let wall = self.settings.notation.place(wall, board);
            map.block(wall.map_err(|error| error.at("--blocked"))?)?;
        }
        Ok(Ground { map, costs: defaults.costs.clone() })
    }

    /// The baked map that a query is on without naming it.
    fn implied_map(&self) -> Option<&MapTable> {
        self.maps.first().filter(|_| !self.settings.maps_by_name)?.1.baked.as_deref()
    }

    /// Fills in what was not chosen, on this baked map or on none.
    fn complete(&self, choices: Choices, baked: Option<&MapTable>) -> Result<Defaults> {
        let has_piece = choices.piece.is_some() || baked.is_some();
        let piece = self.complete_piece(&choices, baked)?;

        let mut baked_map = baked.map(MapTable::map);
        let baked_costs = baked.and_then(|baked| baked.ground.costs.clone());
        let costs_are_baked = baked_costs.is_some();
        let diagonal = choices.diagonal.as_deref().map(read_diagonal).transpose()?;
        let given = GivenCosts { costs: choices.costs, diagonal };
        let costs = given.over(baked_costs, baked_map.as_ref().filter(|_| costs_are_baked))?;
        let has_diagonal = diagonal.is_some()
            || costs.as_ref().is_some_and(|costs| costs.diagonal != Diagonal::default());

        if let (Some(given), Some(baked)) = (&choices.map, &baked_map) {
            self.check_same_map(given, baked)?;
        }
        if !costs_are_baked && let (Some(baked), Some(costs)) = (&mut baked_map, &costs) {
            costs.add_walls_to(baked)?;
        }
        let fixed_map = baked_map.or(choices.map).or_else(|| costs.as_ref()?.map());
        let board = match (choices.board, &fixed_map) {
            (Some(board), Some(map)) => self.check_board(board, map).map(|()| board)?,
            (Some(board), None) => board,
            (None, Some(map)) => map.board(),
            (None, None) => Board::square(DEFAULT_SIDE)?,
        };
        Ok(Defaults { piece, has_piece, board, fixed_map, costs, costs_are_baked, has_diagonal })
    }

    fn complete_piece(&self, choices: &Choices, baked: Option<&MapTable>) -> Result<Piece> {
        let has_terrain = choices.costs.as_ref().is_some_and(|costs| costs.terrain.is_some());
        let is_map = choices.map.is_some() || has_terrain;
        let files_serve = self.settings.file_piece_serves_maps && !self.files.is_empty();
        let piece = match (&choices.piece, baked) {
            (Some(piece), _) => piece.clone(),
            (None, Some(baked)) => self.settings.turned(baked.ground.piece.clone()),
            (None, None) if is_map && !files_serve => return Err(map_needs_a_piece()),
            (None, None) => self.settings.turned(self.only_piece().unwrap_or_else(Piece::knight)),
        };
        if let Some(baked) = baked
            && let Some(costs) = &baked.ground.costs
        {
            check_lanes(costs, &baked.ground.piece, &piece)?;
        }
        Ok(piece)
    }

    /// The piece of the files' tables for empty boards, if they all have the same.
    fn only_piece(&self) -> Option<Piece> {
        let mut tables = self.files.iter().flat_map(|(_, tables)| tables.contents());
        let first = tables.next()?.piece().clone();
        tables.all(|table| *table.piece() == first).then_some(first)
    }

    fn check_board(&self, board: Board, map: &Map) -> Result<()> {
        if board == map.board() {
            return Ok(());
        }
        let [board, size] = [board, map.board()].map(|board| self.settings.notation.board(board));
        Err(Error::input(format!("the {board} board disagrees with the map, which is {size}")))
    }

    fn check_same_map(&self, map: &Map, baked: &Map) -> Result<()> {
        let difference = if map.board() != baked.board() {
            let [size, baked] = [map, baked].map(|map| self.settings.notation.board(map.board()));
            format!("it is {size}, and the baked one is {baked}")
        } else if let Some(square @ Square { row, col }) = map.first_difference(baked, None) {
            let place = format!("row {row}, column {col} (from 0)");
            if map.is_blocked(square) {
                format!("it has a wall at {place}, and the baked one has none")
            } else {
                format!("it has no wall at {place}, and the baked one has")
            }
        } else {
            return Ok(());
        };
        let message = format!("the map disagrees with the one that is baked: {difference}");
        Err(Error::input(message).avoided_by(Remedy::OnlyBakedMap))
    }
}

/// The knight is the default on a board, but is seldom meant on a map.
pub(super) fn map_needs_a_piece() -> Error {
    Error::input(
        "a map needs a piece: wazir steps in four directions, and king-no-corners in eight",
    )
    .avoided_by(Remedy::GivePiece)
}
