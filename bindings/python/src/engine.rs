//! Which problem a call's `piece`, `board` and `blocked` mean, with the recent ones kept prepared.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use hoptable::internal::{BoundTable, Catalog, Choices, Problem, Settings};
use hoptable::{BakedCosts, Board, Map, Solver, Square, Tables};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Given, Value, integer, piece_text};
use crate::costs::GivenCosts;
use crate::error::raise;
use crate::ground::Ground;
use crate::interrupts::searching;
use crate::letters::{Letter, Letters, Places, named_in};
use crate::prepared::{Prepared, lock};
use crate::walls::Marked;

const RECENT_PROBLEMS: usize = 16;
/// Binding a table costs as much as hundreds of a solver's lookups, so it waits for this many calls.
const CALLS_BEFORE_BINDING: u8 = 200;
/// The bytes of tables that a solver may build for boards that it keeps searching.
const SOLVER_CACHE: usize = 64 << 20;

/// What the module and each opened file keep between calls. Its locks, the pool's included, are held
/// only together with the GIL, so `fork` never copies a locked one.
pub struct Engine {
    /// Unlike that of any other engine, past or present.
    pub id: u64,
    catalog: Catalog,
    /// If the file was baked with costs: its table, and the number of its walls.
    baked_costs: Option<(BakedCosts, usize)>,
    /// What a call without `piece`, `board` and `blocked` asks about.
    pub default: Prepared,
    /// The latest first.
    recent: Mutex<Vec<Recent>>,
}

struct Recent {
    piece: Option<String>,
    map_text: Option<String>,
    board: Option<Board>,
    prepared: Arc<Prepared>,
    /// The characters of `map_text` that were named, which makes them open.
    letters: Letters,
    /// Calls until its table is bound; 0 once that has been tried.
    wait: u8,
}

/// What `piece` and `board` come to.
struct Recalled {
    prepared: Arc<Prepared>,
    letters: Letters,
    /// The walls that this call is without, because it names their letter.
    opened: Vec<Square>,
}

/// The arguments that every query has.
#[derive(Clone, Copy)]
pub struct Common<'a, 'py> {
    /// The sources and any targets, which may name letters of the map.
    pub ends: &'a [&'a Value<'py>],
    pub piece: Given<'a, 'py>,
    pub board: Given<'a, 'py>,
    pub blocked: Given<'a, 'py>,
    pub work_limit: Given<'a, 'py>,
}

/// A problem, with the means to solve it.
pub struct Call<'a> {
    pub problem: &'a Problem,
    letters: &'a [Arc<Letter>],
    engine: &'a Engine,
    work_limit: Option<u64>,
}

impl Call<'_> {
    #[inline]
    pub fn places(&self) -> Places<'_> {
        Places { board: self.problem.map.board(), letters: self.letters }
    }

    /// The table that holds all the problem's costs, if there is one.
    #[inline]
    pub fn cost_table(&self) -> Option<&BakedCosts> {
        // The catalog has refused other costs and other maps, so a call can only have added walls.
        let (baked, walls) = self.engine.baked_costs.as_ref()?;
        let Problem { piece, map, .. } = self.problem;
        (map.wall_count() == *walls && piece == baked.piece()).then_some(baked)
    }

    /// The square after the source, if a baked map holds the answer.
    #[inline]
    pub fn baked_step(&self, [from, to]: [Square; 2]) -> Option<hoptable::Result<Option<Square>>> {
        let step = match &self.problem.table {
            Some(BoundTable::Baked(baked)) => baked.next_step(from, to),
            _ => self.cost_table()?.next_step(from, to),
        };
        Some(step.map_err(Into::into))
    }

    /// Works without the GIL, on a solver that no other thread has, until done or interrupted.
    pub fn solve<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Solver) -> hoptable::Result<T> + Send,
    ) -> PyResult<T> {
        self.engine.catalog.pool.solve(self.work_limit, |solver| searching(py, solver, work))
    }
}

impl Engine {
    pub fn new(file: Option<(PathBuf, Tables)>) -> hoptable::Result<Self> {
        let mut settings = Settings { file_piece_serves_maps: true, ..Settings::default() };
        settings.solver.cache_bytes = SOLVER_CACHE;
        let baked_costs = file.as_ref().and_then(|(_, tables)| tables.baked_costs());
        let catalog = Catalog::new(Vec::from_iter(file), settings, Choices::default())?;
        let mut default = catalog.default_problem()?;
        catalog.bind(&mut default);
        let baked_costs = baked_costs.map(|baked| (baked, default.map.wall_count()));
        static ENGINES: AtomicU64 = AtomicU64::new(0);
        let id = ENGINES.fetch_add(1, Ordering::Relaxed);
        Ok(Self { id, catalog, baked_costs, default: default.into(), recent: Mutex::default() })
    }

    /// Runs a query on the problem that the arguments describe. `BULK` binds its table at once.
    #[inline]
    pub fn on<const BULK: bool, T>(
        &self,
        Common { ends, piece, board, blocked, work_limit }: Common,
        query: impl FnOnce(&Call) -> PyResult<T>,
    ) -> PyResult<T> {
        let work_limit = work_limit.map(|steps| integer(steps, "work_limit")).transpose()?;
        let blocked = blocked.filter(|walls| !walls.cast::<PyTuple>().is_ok_and(|t| t.is_empty()));
        let recalled;
        let (mut prepared, mut letters, mut opened) = (&self.default, &[][..], &[][..]);
        if piece.is_some() || board.is_some() {
            recalled = self.recall(ends, piece, board, BULK)?;
            (prepared, letters, opened) = (&recalled.prepared, &recalled.letters, &recalled.opened);
        }
        let ask = |problem: &Problem| query(&Call { problem, letters, engine: self, work_limit });
        let blocked = match blocked {
            None if opened.is_empty() => return ask(&prepared.problem),
            None => Marked::Listed(Vec::new()),
            Some(blocked) => Marked::read_blocked(blocked, prepared.problem.map.board())?,
        };
        prepared.altered(ends[0].py(), opened, blocked, ask)
    }

    fn recall(
        &self,
        ends: &[&Value],
        piece: Given,
        board: Given,
        bulk: bool,
    ) -> PyResult<Recalled> {
        let piece = piece.map(piece_text).transpose()?;
        let unopened = |prepared, letters| Recalled { prepared, letters, opened: Vec::new() };
        let (board, map_text, named) = match board.map(Ground::read).transpose()? {
            None => (None, None, Vec::new()),
            Some(Ground::Empty(board)) => (Some(board), None, Vec::new()),
            Some(Ground::MapText(text)) => (None, Some(text), named_in(ends)?),
            Some(Ground::Live(map)) => {
                let (letters, opened) = map.letters(&named_in(ends)?);
                if self.is_baked() && !opened.is_empty() {
                    // A baked map cannot lose a wall, so this is refused as a map's text would be.
                    let (costs, mut map) = (map.costs(), map.snapshot());
                    opened.iter().try_for_each(|&square| map.unblock(square)).map_err(raise)?;
                    return Ok(unopened(self.pose(piece, None, Some(map), costs)?, letters));
                }
                return Ok(Recalled {
                    prepared: map.prepared(self, piece, bulk)?,
                    letters,
                    opened,
                });
            }
            // An array or a file may have changed since the last call.
            Some(ground) => {
                let (map, letters) = ground.into_map(ends[0].py(), &named_in(ends)?)?;
                return Ok(unopened(self.pose(piece, None, Some(map), None)?, letters));
            }
        };
        let same = |old: &Recent| {
            old.board == board
                && old.piece.as_deref() == piece
                && old.map_text.as_deref() == map_text
                && old.letters.iter().map(|letter| &letter.character).eq(&named)
        };
        let mut recent = lock(&self.recent);
        match recent.iter().position(same) {
            Some(0) => {}
            Some(at) => recent[..=at].rotate_right(1),
            None => {
                let read =
                    map_text.map(|text| Ground::MapText(text).into_map(ends[0].py(), &named));
                let (map, letters) = read.transpose()?.unzip();
                let (prepared, letters) =
                    (self.pose(piece, board, map, None)?, letters.unwrap_or_default());
                let (piece, map_text) = (piece.map(str::to_owned), map_text.map(str::to_owned));
                recent.truncate(RECENT_PROBLEMS - 1);
                let wait = CALLS_BEFORE_BINDING;
                recent.insert(0, Recent { piece, map_text, board, prepared, letters, wait });
            }
        }
        let Recent { prepared, letters, wait, .. } = &mut recent[0];
        if *wait > 0 {
            *wait = if bulk { 0 } else { *wait - 1 };
            if *wait == 0 {
                self.bind(prepared);
            }
        }
        let letters = if letters.is_empty() { Letters::new() } else { letters.clone() };
        Ok(unopened(Arc::clone(prepared), letters))
    }

    pub fn pose(
        &self,
        piece: Option<&str>,
        board: Option<Board>,
        map: Option<Map>,
        given: Option<&GivenCosts>,
    ) -> PyResult<Arc<Prepared>> {
        let piece = piece.map(str::parse).transpose().map_err(raise)?;
        let diagonal = given.and_then(|given| given.diagonal.clone());
        let costs = given.map(|given| given.costs.clone());
        let choices = Choices { piece, board, map, costs, diagonal };
        let problem = self.catalog.problem(choices).map_err(raise)?;
        Ok(Arc::new(problem.into()))
    }

    /// Binds the table that holds all of a problem's distances, if there is one.
    pub fn bind(&self, prepared: &mut Arc<Prepared>) {
        self.catalog.bind(&mut Arc::make_mut(prepared).problem);
    }

    /// Whether every query is on a baked map.
    pub fn is_baked(&self) -> bool {
        self.catalog.fixed_map().is_some()
    }
}
