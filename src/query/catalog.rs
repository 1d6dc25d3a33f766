//! The loaded files, the named maps, and every default.

use std::path::PathBuf;

use super::baked_map::BakedMap;
use super::map_name::MapName;
use super::pool::{Pool, SolverSettings};
use super::problem::{BoundTable, Problem};
use crate::error::{Remedy, quoted};
use crate::io::map::costs::{add_cost_walls, with_diagonal};
use crate::io::notation::Notation;
use crate::io::square::WrittenSquare;
use crate::model::costs::scale::Diagonal;
use crate::{Board, Costs, Error, Map, Piece, Result, Solver, Square, Tables};

/// The side of the board of a query that names none and has no map.
const DEFAULT_SIDE: u64 = 8;

/// All that front ends may differ in.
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
    pub costs_are_baked: bool,
    /// Whether the user has said what a diagonal costs.
    has_diagonal: bool,
}

/// Table files, and the rules by which a query on them becomes a problem.
pub struct Catalog {
    /// The files, with their paths.
    pub files: Vec<(PathBuf, Tables)>,
    /// The baked maps, with their names.
    pub maps: Vec<(String, BakedMap)>,
    /// What it was made with.
    pub settings: Settings,
    /// The solvers over its files.
    pub pool: Pool,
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
        let mut maps: Vec<(String, BakedMap)> = Vec::new();
        for (path, tables) in &files {
            let Some(baked) = BakedMap::of(tables) else { continue };
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if maps.iter().any(|(earlier, _)| *earlier == name) {
                let message = format!("two baked maps are named '{name}': rename one of the files");
                return Err(Error::input(message));
            }
            maps.push((name, baked));
        }
        let tables = files.iter().map(|(_, tables)| tables.clone()).collect();
        let pool = Pool::new(tables, settings.solver);
        let (defaults, map_name) = Default::default();
        let mut catalog = Self { files, maps, settings, pool, defaults, map_name };

        let mut defaults = vec![catalog.complete(choices, catalog.implied_map())?];
        for (_, baked) in catalog.maps.iter().filter(|_| catalog.settings.maps_by_name) {
            defaults.push(catalog.complete(Choices::default(), Some(baked))?);
        }
        catalog.defaults = defaults;
        Ok(catalog)
    }

    /// The map, given or baked, that a query is on if it names none.
    pub fn fixed_map(&self) -> Option<&Map> {
        self.defaults[0].fixed_map.as_ref()
    }

    /// The problem of a query that says nothing of piece, board or walls.
    pub fn default_problem(&self) -> Result<Problem> {
        self.problem_on(&self.defaults[0], self.defaults[0].board)
    }

    /// The problem that these choices come to, in place of those that the catalog was made with.
    pub fn problem(&self, choices: Choices) -> Result<Problem> {
        let defaults = self.complete(choices, self.implied_map())?;
        self.problem_on(&defaults, defaults.board)
    }

    /// The level that these choices come to, on a solver of its own.
    pub fn level(&self, choices: Choices) -> Result<crate::Level> {
        let Problem { piece, mut map, mut costs, .. } = self.problem(choices)?;
        let mut level =
            crate::Level::new(piece, Map::new(map.board())).with_solver(self.pool.session().solver);
        level.swap_ground(&mut map, &mut costs);
        Ok(level)
    }

    /// Binds the table that holds all of a problem's distances, if there is one. On an empty board
    /// that costs as much as hundreds of a solver's lookups, so it pays only for many queries.
    pub fn bind(&self, problem: &mut Problem) {
        let Problem { piece, map, costs: None, .. } = &*problem else { return };
        let tables = self.files.iter().map(|(_, tables)| tables.clone());
        #[cfg(feature = "builtin")]
        let tables = tables.chain(std::iter::once_with(Tables::builtin));
        let mut tables = tables.take_while(|_| map.wall_count() == 0);
        let mut empty = || tables.find_map(|tables| tables.lookup(piece, map.board()).ok());
        problem.table = self.baked_table(piece, map).or_else(|| empty().map(BoundTable::Empty));
    }

    /// Whether a table holds all of a problem's lengths, so that none is searched for.
    #[inline(always)]
    pub fn is_stored(
        &self,
        solver: &mut Solver,
        Problem { piece, map, costs, .. }: &Problem,
    ) -> bool {
        match costs {
            None => solver.has_table(piece, map),
            Some(_) => self
                .maps
                .iter()
                .any(|(_, baked)| matches!(baked, BakedMap::Costs(_)) && baked.serves(piece, map)),
        }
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

    pub(super) fn problem_on(&self, defaults: &Defaults, board: Board) -> Result<Problem> {
        let (piece, map) = (defaults.piece.clone(), self.map_on(defaults, board)?);
        let costs = defaults.costs.clone();
        let table = self.baked_table(&piece, &map).filter(|_| costs.is_none());
        Ok(Problem { piece, map, costs, notation: self.settings.notation, table })
    }

    /// The board with the walls that every query has.
    #[inline]
    pub(super) fn map_on(&self, defaults: &Defaults, board: Board) -> Result<Map> {
        let mut map = match &defaults.fixed_map {
            Some(fixed) => self.check_board(board, fixed).map(|()| fixed.clone())?,
            None => Map::new(board),
        };
        for &wall in &self.settings.blocked {
            let wall = self.settings.notation.place(wall, board);
            map.block(wall.map_err(|error| error.at("--blocked"))?)?;
        }
        Ok(map)
    }

    /// The baked map that a query is on without naming it.
    fn implied_map(&self) -> Option<&BakedMap> {
        self.maps.first().filter(|_| !self.settings.maps_by_name).map(|(_, baked)| baked)
    }

    fn baked_table(&self, piece: &Piece, map: &Map) -> Option<BoundTable> {
        self.maps.iter().find_map(|(_, baked)| match baked {
            BakedMap::Moves(moves) if baked.serves(piece, map) => {
                Some(BoundTable::Baked(moves.clone()))
            }
            _ => None,
        })
    }

    /// Fills in what was not chosen, on this baked map or on none.
    fn complete(&self, choices: Choices, baked: Option<&BakedMap>) -> Result<Defaults> {
        let has_terrain = choices.costs.as_ref().is_some_and(|costs| costs.terrain.is_some());
        let is_map = choices.map.is_some() || has_terrain;
        let files_serve = self.settings.file_piece_serves_maps && !self.files.is_empty();
        let has_piece = choices.piece.is_some() || baked.is_some();
        let piece = match (choices.piece, baked) {
            (Some(piece), _) => piece,
            (None, Some(baked)) => self.settings.turned(baked.piece().clone()),
            (None, None) if is_map && !files_serve => return Err(map_needs_a_piece()),
            (None, None) => self.settings.turned(self.only_piece().unwrap_or_else(Piece::knight)),
        };
        let (baked_costs, diagonal) =
            (baked.and_then(BakedMap::costs), choices.diagonal.as_deref());
        let costs_are_baked = baked_costs.is_some();
        if let Some((baked, costs)) = baked.zip(baked_costs.as_ref()) {
            check_lanes(costs, baked.piece(), &piece)?;
        }
        // Only the baked map itself, not an equal one, is answered from its table.
        let mut baked = baked.map(BakedMap::map);
        let baked_on = baked.as_ref().filter(|_| costs_are_baked);
        let costs = merge_costs(baked_costs, baked_on, choices.costs, diagonal)?;
        let has_diagonal = diagonal.is_some()
            || costs.as_ref().is_some_and(|costs| costs.diagonal != Diagonal::default());
        if let (Some(given), Some(baked)) = (&choices.map, &baked) {
            self.check_same_map(given, baked)?;
        }
        if let (Some(baked), Some(costs), false) = (&mut baked, &costs, costs_are_baked) {
            add_cost_walls(baked, costs)?;
        }
        let fixed_map = baked.or(choices.map).or_else(|| costs.as_ref()?.map());
        let board = choices.board.or(fixed_map.as_ref().map(Map::board));
        let board = board.map_or(Board::square(DEFAULT_SIDE), Ok)?;
        fixed_map.iter().try_for_each(|map| self.check_board(board, map))?;
        Ok(Defaults { piece, has_piece, board, fixed_map, costs, costs_are_baked, has_diagonal })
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
        let only_in = |one: &Map, other: &Map| one.walls().find(|&wall| !other.is_blocked(wall));
        let difference = if map.board() != baked.board() {
            let [size, baked] = [map, baked].map(|map| self.settings.notation.board(map.board()));
            format!("it is {size}, and the baked one is {baked}")
        } else if let Some(Square { row, col }) = only_in(map, baked) {
            format!("it has a wall at row {row}, column {col} (from 0), and the baked one has none")
        } else if let Some(Square { row, col }) = only_in(baked, map) {
            format!("it has no wall at row {row}, column {col} (from 0), and the baked one has")
        } else {
            return Ok(());
        };
        let message = format!("the map disagrees with the one that is baked: {difference}");
        Err(Error::input(message).avoided_by(Remedy::OnlyBakedMap))
    }
}

/// The costs of a query that gives a terrain, a diagonal, both or neither. What it leaves out comes
/// from `base`. If those are baked, what it gives must agree with them on the map `baked_on`.
pub(super) fn merge_costs(
    base: Option<Costs>,
    baked_on: Option<&Map>,
    given: Option<Costs>,
    diagonal: Option<&str>,
) -> Result<Option<Costs>> {
    if given.is_none() && diagonal.is_none() {
        return Ok(base);
    }
    let (base, given) = (base.unwrap_or_default(), given.unwrap_or_default());
    let mut costs = Costs {
        terrain: given.terrain.or_else(|| base.terrain.clone()),
        diagonal: if given.diagonal == Diagonal::default() {
            base.diagonal
        } else {
            given.diagonal
        },
    };
    if let Some(text) = diagonal {
        costs = with_diagonal(&costs, text)?;
    }
    let difference = match baked_on {
        None => return Ok(Some(costs)),
        // Only the baked costs themselves, not equal ones, are answered from their table.
        Some(map) if base.agree_on(&costs, map) => return Ok(Some(base)),
        _ if costs.diagonal != base.diagonal => format!("its diagonal costs {}", base.diagonal),
        _ => "its squares cost something else".to_owned(),
    };
    Err(Error::input(format!(
        "the costs disagree with those of the baked map: {difference}; leave them out, or bake it again"
    )))
}

/// Costs of leaving belong to the steps of the piece that they were given for. A piece with as many
/// other steps would take them for its own.
fn check_lanes(costs: &Costs, owner: &Piece, piece: &Piece) -> Result<()> {
    let has_lanes = costs.terrain.as_ref().is_some_and(|terrain| terrain.steps.is_some());
    if has_lanes && !piece.steps().eq(owner.steps()) {
        return Err(Error::input(format!(
            "the map has a cost for each step of the {owner}, and the {piece} has other steps"
        )));
    }
    Ok(())
}

/// The knight is the default on a board, but is seldom meant on a map.
pub(super) fn map_needs_a_piece() -> Error {
    Error::input(
        "a map needs a piece: wazir steps in four directions, and king-no-corners in eight",
    )
    .avoided_by(Remedy::GivePiece)
}
