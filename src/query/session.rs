//! One level that becomes what each request says, by changing only what differs from the last.

use std::mem::{replace, take};

use rustc_hash::FxHashMap;

use super::catalog::{Catalog, map_needs_a_piece};
use super::ground::{GivenCosts, Ground, read_diagonal};
use super::request::{Fields, Key, Request, read_costs};
use crate::error::Result;
use crate::io::square::{WrittenSquare, parse_squares};
use crate::level::Level;
use crate::model::board::Board;
use crate::model::costs::{Costs, cost::Cost, scale::Diagonal};
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::search::answer::Answer;
use crate::solver::Solver;
use crate::solver::pieces::{MAX_PIECES, remove_any};

/// The most grounds that are kept beyond one for each map, since each may be as large as a batch.
const SPARE_GROUNDS: usize = 8;

/// A level with a warm solver, and the pieces and grounds that it has had. It serves one catalog.
pub struct Session {
    level: Level,
    /// What the level's ground was made from, or `None` if no other request may have it.
    recipe: Option<Recipe>,
    /// Earlier grounds that took work to make, or to find fault with.
    grounds: FxHashMap<Recipe, Result<Ground>>,
    /// The defaults and the text that the level's piece came from.
    piece_source: Option<(usize, Option<String>)>,
    pieces: FxHashMap<String, Piece>,
    shared: Option<Shared>,
}

/// All that a request's ground depends on, but for its own walls and costs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Recipe {
    defaults: usize,
    board: Board,
    diagonal: Option<Diagonal>,
    has_shared_costs: bool,
}

/// The walls and costs of a whole batch. A fault in them is the error of each query that they apply to.
struct Shared {
    blocked: Result<Vec<WrittenSquare>>,
    costs: Option<Result<Costs>>,
}

impl Session {
    /// A session on this solver, which must have the tables of its catalog.
    pub fn new(solver: Solver) -> Self {
        let level = Level::new(Piece::knight(), Map::new(Board::INFINITE)).with_solver(solver);
        let (grounds, pieces) = Default::default();
        Self { level, recipe: None, grounds, piece_source: None, pieces, shared: None }
    }

    /// Its solver.
    pub fn solver(&mut self) -> &mut Solver {
        self.level.solver_mut()
    }

    /// Gives the walls and costs among these fields to every request, until the session goes back to its
    /// pool. A request's walls add to them, and its costs replace them.
    pub fn share(&mut self, fields: &Fields<'_>) {
        if fields.has_ground() {
            self.take_grounds();
            self.shared = Some(Shared {
                blocked: fields.get(Key::Blocked).map_or(Ok(Vec::new()), parse_squares),
                costs: fields.get(Key::Costs).map(read_costs),
            });
        }
    }

    pub(super) fn stop_sharing(&mut self) {
        if self.shared.take().is_some() {
            self.take_grounds();
        }
    }

    /// Takes out every map and all costs, for the caller to drop.
    pub(super) fn take_grounds(&mut self) -> impl Sized + use<> {
        let (mut map, mut costs) = (Map::new(Board::INFINITE), None);
        self.level.swap_ground(&mut map, &mut costs);
        self.recipe = None;
        (map, costs, take(&mut self.grounds))
    }

    /// Calls `ask` with the level that a request comes to.
    #[inline(always)]
    pub fn ask<T>(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        ask: impl FnOnce(&mut Level) -> Result<T>,
    ) -> Result<T> {
        let (notation, defaults) =
            (catalog.settings.notation, catalog.defaults_number(request.map)?);
        let board = request.board.map_or(catalog.defaults[defaults].board, |it| notation.board(it));
        let recipe = Recipe { defaults, board, diagonal: None, has_shared_costs: false };
        self.choose_piece(catalog, request, defaults)?;
        if request.costs.or(request.diagonal).is_some() || self.shared.is_some() {
            self.choose_ground_with_costs(catalog, request, recipe)?;
        } else if self.recipe != Some(recipe) {
            self.change_board(catalog, recipe)?;
        }
        if request.blocked.is_empty() {
            // This pays for the query before, so that the answer need not wait in memory.
            self.level.pay_rent(1);
            return ask(&mut self.level);
        }
        let walls = notation.place_all(&request.blocked, self.level.map().board())?;
        self.level.with_walls(&walls, ask)
    }

    /// The distance that a request asks for.
    #[inline(always)]
    pub fn distance(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        ends: [WrittenSquare; 2],
    ) -> Result<Answer<Cost>> {
        self.ask(
            catalog,
            request,
            #[inline(always)]
            |level| level.answer(catalog.settings.notation.place_ends(ends, level.map().board())?),
        )
    }

    #[inline(always)]
    fn choose_piece(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        number: usize,
    ) -> Result<()> {
        let source = self.piece_source.as_ref().map(|(number, text)| (*number, text.as_deref()));
        if source != Some((number, request.piece)) {
            let piece = match request.piece {
                Some(text) => self.parsed(catalog, text)?,
                None => catalog.defaults[number].piece.clone(),
            };
            self.level.set_piece(piece);
            self.piece_source = Some((number, request.piece.map(str::to_owned)));
        }
        if request.piece.is_some() {
            catalog.defaults[number].check_piece(self.level.piece(), request.costs.is_some())?;
        }
        Ok(())
    }

    fn parsed(&mut self, catalog: &Catalog, text: &str) -> Result<Piece> {
        if let Some(piece) = self.pieces.get(text) {
            return Ok(piece.clone());
        }
        if self.pieces.len() == MAX_PIECES {
            remove_any(&mut self.pieces, text);
        }
        let piece = catalog.settings.piece(text)?;
        self.pieces.insert(text.to_owned(), piece.clone());
        Ok(piece)
    }

    /// As `choose_ground`, with the request's costs or else the shared ones. They give the board if
    /// nothing else does.
    fn choose_ground_with_costs(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        mut recipe: Recipe,
    ) -> Result<()> {
        let defaults = &catalog.defaults[recipe.defaults];
        let own = request.costs.map(read_costs).transpose()?;
        let shared = if own.is_some() { None } else { self.shared_costs()? };
        let diagonal = request.diagonal.map(read_diagonal).transpose()?;
        if let Some(terrain) = own.as_ref().or(shared.as_ref()).and_then(|it| it.terrain.as_ref())
            && defaults.fixed_map.is_none()
        {
            if request.piece.is_none() && !defaults.has_piece {
                return Err(map_needs_a_piece());
            }
            if request.board.is_none() {
                recipe.board = terrain.board;
            }
        }
        if own.is_none() {
            let recipe = Recipe { diagonal, has_shared_costs: shared.is_some(), ..recipe };
            return self.choose_ground(catalog, recipe);
        }
        self.choose_ground(catalog, recipe)?;
        let plain = Ground { map: self.level.map().clone(), costs: defaults.costs.clone() };
        self.lay(None, defaults.add_costs(plain, GivenCosts { costs: own, diagonal })?);
        Ok(())
    }

    /// As `choose_ground`. From one bare board to another, there is nothing to make or to keep.
    #[inline]
    fn change_board(&mut self, catalog: &Catalog, recipe: Recipe) -> Result<()> {
        let (map, is_free) =
            (self.level.map(), catalog.defaults[recipe.defaults].fixed_map.is_none());
        let is_bare = is_free && map.wall_count() == 0 && self.level.costs().is_none();
        if !is_bare || self.recipe != Some(Recipe { board: map.board(), ..recipe }) {
            return self.choose_ground(catalog, recipe);
        }
        self.level.empty_to(recipe.board);
        self.recipe = Some(recipe);
        Ok(())
    }

    fn choose_ground(&mut self, catalog: &Catalog, recipe: Recipe) -> Result<()> {
        if self.recipe == Some(recipe) {
            return Ok(());
        }
        let kept = if self.grounds.is_empty() { None } else { self.grounds.remove(&recipe) };
        if self.grounds.len() >= catalog.defaults.len() + SPARE_GROUNDS {
            self.grounds.clear();
        }
        match kept.unwrap_or_else(|| self.make_ground(catalog, recipe)) {
            Ok(ground) => self.lay(Some(recipe), ground),
            Err(error) => {
                self.grounds.insert(recipe, Err(error.clone()));
                return Err(error);
            }
        }
        Ok(())
    }

    fn make_ground(&self, catalog: &Catalog, recipe: Recipe) -> Result<Ground> {
        let Recipe { board, diagonal, .. } = recipe;
        let defaults = &catalog.defaults[recipe.defaults];
        let mut ground = catalog.ground(defaults, board)?;
        if let Some(Shared { blocked, .. }) = &self.shared {
            for &wall in blocked.as_ref().map_err(Clone::clone)? {
                ground.map.block(catalog.settings.notation.place(wall, board)?)?;
            }
        }
        let costs = if recipe.has_shared_costs { self.shared_costs()? } else { None };
        defaults.add_costs(ground, GivenCosts { costs, diagonal })
    }

    fn shared_costs(&self) -> Result<Option<Costs>> {
        self.shared.as_ref().and_then(|shared| shared.costs.clone()).transpose()
    }

    /// Puts the level on a ground, and keeps the old one unless that is a bare board.
    fn lay(&mut self, recipe: Option<Recipe>, mut ground: Ground) {
        self.level.swap_ground(&mut ground.map, &mut ground.costs);
        if let Some(old) = replace(&mut self.recipe, recipe)
            && (ground.map.wall_count() > 0 || ground.costs.is_some())
        {
            self.grounds.insert(old, Ok(ground));
        }
    }
}
