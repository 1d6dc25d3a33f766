//! The one pool of solvers, and what each keeps from one query to the next.

use std::mem::take;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::catalog::{Catalog, map_needs_a_piece, merge_costs};
use super::length::Length;
use super::problem::Problem;
use super::request::{Request, read_costs};
use crate::io::map::costs::add_cost_walls;
use crate::io::square::WrittenSquare;
use crate::solver::limits::Limits;
use crate::solver::pieces::{MAX_PIECES, remove_any};
use crate::stop::Stop;
use crate::{Answer, Costs, Piece, Result, Solver, Tables};

/// How the solvers of a pool work.
#[derive(Clone, Copy, Default)]
pub struct SolverSettings {
    /// What they refuse.
    pub limits: Limits,
    /// As [`Solver::table_only`].
    pub table_only: bool,
    /// As [`Solver::cache_bytes`].
    pub cache_bytes: usize,
}

/// Warm solvers over the same tables: one for each query that runs at once.
pub struct Pool {
    tables: Vec<Tables>,
    settings: SolverSettings,
    #[expect(clippy::vec_box, reason = "a session is large, and moves in and out for every query")]
    idle: Mutex<Vec<Box<Session>>>,
}

/// A solver, with the problems that it was last asked about.
pub struct Session {
    /// The solver.
    pub solver: Solver,
    /// One for each of the catalog's defaults, made when first needed.
    problems: Vec<Option<Posed>>,
    pieces: FxHashMap<String, Piece>,
    /// Whether a problem's map may have grown to hold a request's own walls.
    had_walls: bool,
}

struct Posed {
    problem: Problem,
    /// The text that its piece came from, or `None` for the default piece.
    piece_text: Option<String>,
}

impl Pool {
    /// A pool whose solvers try these tables in order, and then the built-in ones.
    pub fn new(tables: Vec<Tables>, settings: SolverSettings) -> Self {
        Self { tables, settings, idle: Mutex::default() }
    }

    /// Lends a session that no other thread has. The pool is not locked meanwhile, and a session
    /// that panics is not taken back, since it may hold a half-done search.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let warm = idle().pop();
        let mut session = warm.unwrap_or_else(|| Box::new(self.session()));
        let result = work(&mut session);
        session.solver.set_stop(Stop::default());
        idle().push(session);
        result
    }

    /// Lends a solver, with another work limit if one is given.
    pub fn solve<T>(&self, work_limit: Option<u64>, work: impl FnOnce(&mut Solver) -> T) -> T {
        self.lend(|Session { solver, .. }| {
            let Some(steps) = work_limit else { return work(solver) };
            *solver = take(solver).work_limit(steps);
            let result = work(solver);
            *solver = take(solver).work_limit(self.settings.limits.work);
            result
        })
    }

    /// Frees what past queries left in the sessions that are not lent. They keep what they know
    /// of their pieces.
    pub fn release_scratch(&self) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch: Vec<_> = idle.iter_mut().map(|session| session.take_scratch()).collect();
        // Freeing takes time, for which no query should wait.
        drop(idle);
        drop(scratch);
    }

    /// A session to keep.
    pub fn session(&self) -> Session {
        let SolverSettings { limits, table_only, cache_bytes } = self.settings;
        let solver = limits.solver().table_only(table_only).cache_bytes(cache_bytes);
        let solver = self.tables.iter().cloned().fold(solver, Solver::with_tables);
        Session { solver, problems: Vec::new(), pieces: FxHashMap::default(), had_walls: false }
    }
}

impl Session {
    /// Calls `ask` with the problem that a request comes to in the catalog whose pool this session
    /// is from. The request's walls are set and then cleared, so that a large map is never copied.
    #[inline]
    pub fn ask<T>(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        ask: impl FnOnce(&mut Solver, &Problem) -> Result<T>,
    ) -> Result<T> {
        if request.costs.or(request.diagonal).is_some() {
            let mut problem = self.pose_with_costs(catalog, request)?;
            return with_walls(&mut problem, &request.blocked, |it| ask(&mut self.solver, it));
        }
        self.had_walls |= !request.blocked.is_empty();
        let (solver, problem) = self.pose(catalog, request)?;
        with_walls(problem, &request.blocked, |problem| ask(solver, problem))
    }

    /// The distance that a request asks for.
    #[inline(always)]
    pub fn distance(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        ends: [WrittenSquare; 2],
    ) -> Result<Answer<Length>> {
        self.ask(catalog, request, |solver, problem| {
            problem.length(solver, problem.place_ends(ends)?)
        })
    }

    /// Takes out the memory that grows with a query, for the caller to drop.
    fn take_scratch(&mut self) -> impl Sized + use<> {
        let problems = take(&mut self.had_walls).then(|| take(&mut self.problems));
        (self.solver.take_scratch(), problems)
    }

    /// The problem of a request that brings costs of its own, without its walls.
    #[inline(never)]
    fn pose_with_costs(&mut self, catalog: &Catalog, request: &Request<'_>) -> Result<Problem> {
        let are_baked = catalog.defaults[catalog.defaults_number(request.map)?].costs_are_baked;
        let given = request.costs.map(read_costs).transpose()?;
        let (_, plain) = self.pose_for(catalog, request, given.as_ref())?;
        add_costs(plain, given, request.diagonal, are_baked)
    }

    /// As [`Session::pose`], on the board of these costs if nothing else gives one.
    pub(super) fn pose_for(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
        costs: Option<&Costs>,
    ) -> Result<(&mut Solver, &mut Problem)> {
        let defaults = &catalog.defaults[catalog.defaults_number(request.map)?];
        let mut board = request.board;
        if let Some(terrain) = costs.and_then(|costs| costs.terrain.as_ref())
            && defaults.fixed_map.is_none()
        {
            if request.piece.is_none() && !defaults.has_piece {
                return Err(map_needs_a_piece());
            }
            board = board.or(Some(catalog.settings.notation.board(terrain.board)));
        }
        self.pose(catalog, &Request { board, blocked: Vec::new(), ..*request })
    }

    /// The problem that a request comes to, without the request's own walls and costs. It changes only what
    /// differs from the last problem with the same defaults.
    #[inline(always)]
    pub fn pose(
        &mut self,
        catalog: &Catalog,
        request: &Request<'_>,
    ) -> Result<(&mut Solver, &mut Problem)> {
        let (number, piece_text) = (catalog.defaults_number(request.map)?, request.piece);
        let defaults = &catalog.defaults[number];
        let board =
            request.board.map_or(defaults.board, |board| catalog.settings.notation.board(board));
        if self.problems.len() <= number {
            self.problems.resize_with(number + 1, || None);
        }
        let posed = match &mut self.problems[number] {
            Some(posed) => posed,
            unposed => {
                // Piece and walls change from query to query, so the solver finds the tables.
                let problem = Problem { table: None, ..catalog.problem_on(defaults, board)? };
                unposed.insert(Posed { problem, piece_text: None })
            }
        };
        if posed.problem.map.board() != board {
            posed.problem.map = catalog.map_on(defaults, board)?;
        }
        if posed.piece_text.as_deref() != piece_text {
            let piece = match piece_text {
                Some(text) => parsed(&mut self.pieces, text, catalog)?,
                None => defaults.piece.clone(),
            };
            posed.problem.piece = piece;
            posed.piece_text = piece_text.map(str::to_owned);
        }
        if piece_text.is_some() {
            defaults.check_piece(&posed.problem.piece, request.costs.is_some())?;
        }
        Ok((&mut self.solver, &mut posed.problem))
    }
}

/// Calls `ask` while the problem has these walls too.
#[inline(always)]
pub(super) fn with_walls<T>(
    problem: &mut Problem,
    blocked: &[WrittenSquare],
    ask: impl FnOnce(&Problem) -> Result<T>,
) -> Result<T> {
    if blocked.is_empty() {
        return ask(problem);
    }
    let mut walls = problem.place_all(blocked)?;
    walls.retain(|&wall| !problem.map.is_blocked(wall));
    walls.iter().try_for_each(|&wall| problem.map.block(wall))?;
    let result = ask(problem);
    walls.iter().try_for_each(|&wall| problem.map.unblock(wall))?;
    result
}

/// A copy of a problem, with these costs and their walls. Costs that are baked cannot be changed.
pub(super) fn add_costs(
    plain: &Problem,
    given: Option<Costs>,
    diagonal: Option<&str>,
    are_baked: bool,
) -> Result<Problem> {
    let mut problem = plain.without_table();
    given.iter().try_for_each(|costs| add_cost_walls(&mut problem.map, costs))?;
    problem.costs = merge_costs(problem.costs, are_baked.then_some(&plain.map), given, diagonal)?;
    Ok(problem)
}

fn parsed(pieces: &mut FxHashMap<String, Piece>, text: &str, catalog: &Catalog) -> Result<Piece> {
    if let Some(piece) = pieces.get(text) {
        return Ok(piece.clone());
    }
    if pieces.len() == MAX_PIECES {
        remove_any(pieces, text);
    }
    let piece = catalog.settings.piece(text)?;
    pieces.insert(text.to_owned(), piece.clone());
    Ok(piece)
}
