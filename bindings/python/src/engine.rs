//! What the module and each opened file keep between calls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hoptable::internal::{default_board, default_piece};
use hoptable::{Board, Map, Piece, Solver, Tables};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Given, Ground, add_walls, piece_text};
use crate::error::raise;
use crate::problem::{Problem, Table};

const RECENT_PROBLEMS: usize = 16;
/// Binding a table costs as much as hundreds of a solver's lookups, so it waits for this many calls.
const CALLS_BEFORE_BINDING: u8 = 200;
/// The bytes of tables that a solver may build for boards that it keeps searching.
const SOLVER_CACHE: usize = 64 << 20;

/// Its locks are held only together with the GIL, so `fork` never copies a locked one.
pub struct Engine {
    tables: Option<Tables>,
    /// What a call without `piece`, `board` and `blocked` asks about.
    pub default: Problem,
    /// The latest first.
    recent: Mutex<Vec<Recent>>,
    idle: Mutex<Vec<Solver>>,
}

struct Recent {
    piece: Option<String>,
    map_text: Option<String>,
    board: Option<Board>,
    problem: Arc<Problem>,
    /// Calls until its table is bound; 0 once that has been tried.
    wait: u8,
}

/// The arguments that every query has.
#[derive(Clone, Copy)]
pub struct Setting<'a, 'py> {
    pub piece: Given<'a, 'py>,
    pub board: Given<'a, 'py>,
    pub blocked: Given<'a, 'py>,
}

impl Engine {
    pub fn new(tables: Option<Tables>) -> Self {
        let baked = tables.as_ref().and_then(Tables::baked);
        let piece = default_piece(baked.as_ref(), &tables);
        let map = baked.map_or_else(|| Map::new(default_board()), |baked| baked.map());
        let default = Problem { table: bind(tables.as_ref(), &piece, &map), piece, map };
        Self { tables, default, recent: Mutex::default(), idle: Mutex::default() }
    }

    /// Runs a query on the problem that the arguments describe. `BULK` binds its table at once.
    #[inline]
    pub fn on<const BULK: bool, T>(
        &self,
        setting: Setting,
        query: impl FnOnce(&Problem) -> PyResult<T>,
    ) -> PyResult<T> {
        let Setting { piece, board, blocked } = setting;
        let blocked = blocked.filter(|walls| !walls.cast::<PyTuple>().is_ok_and(|t| t.is_empty()));
        let (recalled, walled);
        let mut problem = &self.default;
        if piece.is_some() || board.is_some() {
            recalled = self.recall(piece, board, BULK)?;
            problem = &recalled;
        }
        if let Some(blocked) = blocked {
            let mut map = problem.map.clone();
            add_walls(&mut map, blocked)?;
            if map.wall_count() > problem.map.wall_count() {
                walled = Problem { piece: problem.piece.clone(), map, table: None };
                problem = &walled;
            }
        }
        query(problem)
    }

    fn recall(&self, piece: Given, board: Given, bulk: bool) -> PyResult<Arc<Problem>> {
        let piece = piece.map(piece_text).transpose()?;
        let ground = board.map(Ground::read).transpose()?;
        let (board, map_text) = match ground {
            None => (None, None),
            Some(Ground::Empty(board)) => (Some(board), None),
            Some(Ground::MapText(text)) => (None, Some(text)),
            // An array or a file may have changed since the last call.
            Some(Ground::Map(_)) => return self.pose(piece, ground).map(Arc::new),
        };
        let same = |old: &Recent| {
            old.board == board
                && old.piece.as_deref() == piece
                && old.map_text.as_deref() == map_text
        };
        let mut recent = lock(&self.recent);
        match recent.iter().position(same) {
            Some(0) => {}
            Some(at) => recent[..=at].rotate_right(1),
            None => {
                let problem = Arc::new(self.pose(piece, ground)?);
                let (piece, map_text) = (piece.map(str::to_owned), map_text.map(str::to_owned));
                recent.truncate(RECENT_PROBLEMS - 1);
                let wait = CALLS_BEFORE_BINDING;
                recent.insert(0, Recent { piece, map_text, board, problem, wait });
            }
        }
        let Recent { problem, wait, .. } = &mut recent[0];
        if *wait > 0 {
            *wait = if bulk { 0 } else { *wait - 1 };
            if *wait == 0 {
                let (piece, map) = (problem.piece.clone(), problem.map.clone());
                let table = bind(self.tables.as_ref(), &piece, &map);
                *problem = Arc::new(Problem { piece, map, table });
            }
        }
        Ok(Arc::clone(problem))
    }

    fn pose(&self, piece: Option<&str>, ground: Option<Ground>) -> PyResult<Problem> {
        let is_map = matches!(ground, Some(Ground::MapText(_) | Ground::Map(_)));
        let piece = match piece {
            Some(text) => text.parse().map_err(raise)?,
            None if is_map && self.tables.is_none() => {
                let message = "a map needs a piece, such as piece='wazir' or 'king-no-corners'";
                return Err(PyValueError::new_err(message));
            }
            None => self.default.piece.clone(),
        };
        let own = &self.default.map;
        let map = match ground.map(Ground::into_map).transpose()? {
            None => own.clone(),
            Some(map) if !matches!(self.default.table, Some(Table::Baked(_))) => map,
            Some(map) if map.board() == own.board() && (!is_map || map == *own) => own.clone(),
            Some(_) => {
                return Err(PyValueError::new_err(format!(
                    "the board disagrees with the file's baked {} map: leave it out, and give \
                     further walls as blocked",
                    own.board()
                )));
            }
        };
        // A baked map costs nothing to bind, and `next_step` must not depend on earlier calls.
        let baked = self.tables.as_ref().filter(|tables| tables.baked().is_some());
        let table = baked.and_then(|tables| bind(Some(tables), &piece, &map));
        Ok(Problem { piece, map, table })
    }

    /// Works without the GIL, on a solver that no other thread has.
    pub fn solve<T: Send>(&self, py: Python, work: impl FnOnce(&mut Solver) -> T + Send) -> T {
        let fresh = || self.tables.iter().cloned().fold(Solver::new(), Solver::with_tables);
        let idle = lock(&self.idle).pop();
        let mut solver = idle.unwrap_or_else(|| fresh().cache_bytes(SOLVER_CACHE));
        let result = py.detach(|| work(&mut solver));
        lock(&self.idle).push(solver);
        result
    }
}

/// If the tables hold a baked map, `map` must be that map.
fn bind(tables: Option<&Tables>, piece: &Piece, map: &Map) -> Option<Table> {
    let lookup = |tables: &Tables| tables.lookup(piece, map.board()).ok();
    match tables.and_then(Tables::baked) {
        Some(baked) => (baked.piece() == piece).then_some(Table::Baked(baked)),
        None if map.wall_count() > 0 => None,
        None => tables.and_then(lookup).or_else(|| lookup(&Tables::builtin())).map(Table::Empty),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
