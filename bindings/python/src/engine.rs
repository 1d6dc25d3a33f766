//! Which problem a call's `piece`, `board` and `blocked` mean, with the recent ones kept prepared.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use hoptable::internal::{Catalog, Choices, Problem, Settings};
use hoptable::{Board, Solver, Tables};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Given, Ground, add_walls, integer, piece_text};
use crate::error::raise;

const RECENT_PROBLEMS: usize = 16;
/// Binding a table costs as much as hundreds of a solver's lookups, so it waits for this many calls.
const CALLS_BEFORE_BINDING: u8 = 200;
/// The bytes of tables that a solver may build for boards that it keeps searching.
const SOLVER_CACHE: usize = 64 << 20;

/// What the module and each opened file keep between calls. Its locks, the pool's included, are held
/// only together with the GIL, so `fork` never copies a locked one.
pub struct Engine {
    catalog: Catalog,
    /// What a call without `piece`, `board` and `blocked` asks about.
    pub default: Problem,
    /// The latest first.
    recent: Mutex<Vec<Recent>>,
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
pub struct Common<'a, 'py> {
    pub piece: Given<'a, 'py>,
    pub board: Given<'a, 'py>,
    pub blocked: Given<'a, 'py>,
    pub work_limit: Given<'a, 'py>,
}

/// A problem, with the means to solve it.
pub struct Call<'a> {
    pub problem: &'a Problem,
    catalog: &'a Catalog,
    work_limit: Option<u64>,
}

impl Call<'_> {
    /// Works without the GIL, on a solver that no other thread has.
    pub fn solve<T: Send>(&self, py: Python, work: impl FnOnce(&mut Solver) -> T + Send) -> T {
        self.catalog.pool.solve(self.work_limit, |solver| py.detach(|| work(solver)))
    }
}

impl Engine {
    pub fn new(file: Option<(PathBuf, Tables)>) -> hoptable::Result<Self> {
        let mut settings = Settings { file_piece_serves_maps: true, ..Settings::default() };
        settings.solver.cache_bytes = SOLVER_CACHE;
        let catalog = Catalog::new(Vec::from_iter(file), settings, Choices::default())?;
        let mut default = catalog.default_problem()?;
        catalog.bind(&mut default);
        Ok(Self { catalog, default, recent: Mutex::default() })
    }

    /// Runs a query on the problem that the arguments describe. `BULK` binds its table at once.
    #[inline]
    pub fn on<const BULK: bool, T>(
        &self,
        Common { piece, board, blocked, work_limit }: Common,
        query: impl FnOnce(&Call) -> PyResult<T>,
    ) -> PyResult<T> {
        let work_limit = work_limit.map(|steps| integer(steps, "work_limit")).transpose()?;
        let blocked = blocked.filter(|walls| !walls.cast::<PyTuple>().is_ok_and(|t| t.is_empty()));
        let (recalled, mut walled);
        let mut problem = &self.default;
        if piece.is_some() || board.is_some() {
            recalled = self.recall(piece, board, BULK)?;
            problem = &recalled;
        }
        if let Some(blocked) = blocked {
            walled = problem.without_table();
            add_walls(&mut walled.map, blocked)?;
            if walled.map.wall_count() > problem.map.wall_count() {
                problem = &walled;
            }
        }
        query(&Call { problem, catalog: &self.catalog, work_limit })
    }

    fn recall(&self, piece: Given, board: Given, bulk: bool) -> PyResult<Arc<Problem>> {
        let piece = piece.map(piece_text).transpose()?;
        let ground = board.map(Ground::read).transpose()?;
        let (board, map_text) = match ground {
            None => (None, None),
            Some(Ground::Empty(board)) => (Some(board), None),
            Some(Ground::MapText(text)) => (None, Some(text)),
            // An array or a file may have changed since the last call.
            Some(Ground::Map(_)) => return self.pose(piece, ground),
        };
        let same = |old: &Recent| {
            old.board == board
                && old.piece.as_deref() == piece
                && old.map_text.as_deref() == map_text
        };
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        match recent.iter().position(same) {
            Some(0) => {}
            Some(at) => recent[..=at].rotate_right(1),
            None => {
                let problem = self.pose(piece, ground)?;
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
                self.catalog.bind(Arc::make_mut(problem));
            }
        }
        Ok(Arc::clone(problem))
    }

    fn pose(&self, piece: Option<&str>, ground: Option<Ground>) -> PyResult<Arc<Problem>> {
        let piece = piece.map(str::parse).transpose().map_err(raise)?;
        let (board, map) = match ground {
            Some(Ground::Empty(board)) => (Some(board), None),
            other => (None, other.map(Ground::into_map).transpose()?),
        };
        self.catalog.problem(Choices { piece, board, map }).map(Arc::new).map_err(raise)
    }
}
