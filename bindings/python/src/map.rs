//! `hoptable.Map`: a map that is read once, and whose walls may change.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use hoptable::internal::{MapFile, Problem, add_cost_walls};
use hoptable::{Board, Legend, Map, Square};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Given, Value};
use crate::costs::GivenCosts;
use crate::engine::Engine;
use crate::error::raise;
use crate::letters::{Letter, Letters};
use crate::prepared::{Prepared, lock};
use crate::source;
use crate::walls::{Marked, set_wall};

/// The combinations of piece and table file that a map stays prepared for. Each holds a copy of it.
const RECENT_USES: usize = 8;

/// A map that is read once, for any number of queries as `board`.
///
/// `source` is anything that `board` takes, a list of strings, or a 2-D array or list of numbers.
/// With `walls`, all else is open; with `open`, all else is a wall; with both, all else is an error.
/// Each is a string of characters ("#%") or of values and inclusive ranges ("1,250..255"), a number,
/// a range, or an iterable of these. Numbers need one of the two.
///
/// With `costs` or `diagonal`, queries give the least total cost, as floats. `costs` is a 2-D array of
/// the cost of entering each square, where 0 or less or inf is a wall; or a 3-D array of the cost of
/// leaving each square by each of the piece's steps, in order of row and then column. With it, `source`
/// may be left out. `diagonal` is the factor for a diagonal step of one square: a number or "sqrt2".
///
/// Threads may share it: a query sees the walls as they were when it began.
#[pyclass(frozen, name = "Map", module = "hoptable")]
pub struct LiveMap {
    board: Board,
    /// The characters that it was read from, if it was.
    characters: Option<Arc<MapFile>>,
    /// The file that it was read from, which `bake` must not replace. It is kept by its path, since
    /// the system gives a deleted file's identity to a new one.
    pub file: Option<PathBuf>,
    costs: Option<Arc<GivenCosts>>,
    state: Mutex<MapState>,
}

#[derive(Clone)]
struct MapState {
    map: Map,
    /// The walls from `block` and from costs, on a map of characters. Naming a square's letter does
    /// not open these.
    placed: Map,
    letters: HashMap<char, Arc<Letter>>,
    /// The latest first.
    uses: Vec<MapUse>,
}

/// The map as one engine asks about it for one piece.
#[derive(Clone)]
struct MapUse {
    engine: u64,
    piece: Option<String>,
    prepared: Arc<Prepared>,
    /// If the engine has a baked map, which cannot change: the squares that now differ from it.
    unlike_baked: Option<HashSet<Square>>,
}

impl LiveMap {
    fn of(map: Map, placed: Map, characters: Option<Arc<MapFile>>) -> Self {
        let board = map.board();
        let state = MapState { map, placed, letters: HashMap::new(), uses: Vec::new() };
        Self { board, characters, file: None, costs: None, state: Mutex::new(state) }
    }

    /// The same map with these costs, whose walls it gains.
    fn with_costs(mut self, given: Option<GivenCosts>) -> PyResult<Self> {
        let Some(given) = given else { return Ok(self) };
        {
            let MapState { map, placed, .. } = &mut *lock(&self.state);
            add_cost_walls(map, &given.costs).map_err(raise)?;
            if self.characters.is_some() {
                add_cost_walls(placed, &given.costs).map_err(raise)?;
            }
        }
        self.costs = Some(Arc::new(given));
        Ok(self)
    }

    pub fn costs(&self) -> Option<&GivenCosts> {
        self.costs.as_deref()
    }

    /// A copy of the walls as they are now.
    pub fn snapshot(&self) -> Map {
        lock(&self.state).map.clone()
    }

    /// The problem for this piece. Only the first call reads the whole map.
    pub fn prepared(
        &self,
        engine: &Engine,
        piece: Option<&str>,
        bulk: bool,
    ) -> PyResult<Arc<Prepared>> {
        let MapState { map, uses, .. } = &mut *lock(&self.state);
        let serves = |old: &MapUse| {
            old.engine == engine.id
                && old.piece.as_deref() == piece
                && old.unlike_baked.as_ref().is_none_or(HashSet::is_empty)
        };
        if let Some(at) = uses.iter().position(serves) {
            uses[..=at].rotate_right(1);
        } else {
            let prepared = engine.pose(piece, None, Some(map.clone()), self.costs())?;
            let (piece, unlike_baked) =
                (piece.map(str::to_owned), engine.is_baked().then(HashSet::new));
            uses.truncate(RECENT_USES - 1);
            uses.insert(0, MapUse { engine: engine.id, piece, prepared, unlike_baked });
        }
        let prepared = &mut uses[0].prepared;
        let Problem { table, costs, .. } = &prepared.problem;
        if bulk && map.wall_count() == 0 && table.is_none() && costs.is_none() {
            engine.bind(prepared);
        }
        Ok(Arc::clone(prepared))
    }

    /// Where these characters are, and those of their squares that only the legend makes walls.
    pub fn letters(&self, named: &[char]) -> (Letters, Vec<Square>) {
        let Some(file) = &self.characters else { return Default::default() };
        let MapState { map, placed, letters, .. } = &mut *lock(&self.state);
        let find = |&character: &char| {
            Arc::clone(letters.entry(character).or_insert_with(|| Letter::find(file, character)))
        };
        let found: Letters = named.iter().map(find).collect();
        let squares = found.iter().flat_map(|letter| &letter.squares).copied();
        let opened = squares.filter(|&at| map.is_blocked(at) && !placed.is_blocked(at)).collect();
        (found, opened)
    }

    fn check_can_open(&self, squares: &Marked) -> PyResult<()> {
        let Some(closed) = self.costs.as_ref().and_then(|given| given.closed.as_ref()) else {
            return Ok(());
        };
        let mut first = None;
        squares.for_each(|square| first = first.or(closed.is_blocked(square).then_some(square)));
        first.map_or(Ok(()), |Square { row, col }| {
            Err(PyValueError::new_err(format!(
                "square {row},{col} is a wall in costs, so it has no cost to be opened with: give \
                 it one there, and close it with block"
            )))
        })
    }

    fn set_walls(&self, squares: &Value, is_wall: bool) -> PyResult<()> {
        let squares = Marked::read(squares, self.board)?;
        if !is_wall {
            self.check_can_open(&squares)?;
        }
        let MapState { map, placed, uses, .. } = &mut *lock(&self.state);
        squares.for_each(|square| {
            if self.characters.is_some() {
                set_wall(placed, square, is_wall);
            }
            if map.is_blocked(square) == is_wall {
                return;
            }
            set_wall(map, square, is_wall);
            for MapUse { prepared, unlike_baked, .. } in uses.iter_mut() {
                match unlike_baked {
                    Some(unlike) => _ = unlike.remove(&square) || unlike.insert(square),
                    // This copies the map only if another thread's query is running on it.
                    None => Arc::make_mut(prepared).set_wall(square, is_wall),
                }
            }
        });
        Ok(())
    }
}

#[pymethods]
impl LiveMap {
    #[new]
    #[pyo3(signature = (source=None, *, walls=None, open=None, costs=None, diagonal=None))]
    fn new(
        py: Python,
        source: Given,
        walls: Given,
        open: Given,
        costs: Given,
        diagonal: Given,
    ) -> PyResult<Self> {
        let has_legend = walls.is_some() || open.is_some();
        if !has_legend && let Some(Ok(other)) = source.map(|source| source.cast::<Self>()) {
            let other = other.get();
            let given = match &other.costs {
                Some(own) if costs.is_some() || diagonal.is_some() => {
                    own.amended(py, costs, diagonal)?
                }
                _ => GivenCosts::read(costs, diagonal)?,
            };
            let state = Mutex::new(MapState { uses: Vec::new(), ..lock(&other.state).clone() });
            let (characters, costs) = (other.characters.clone(), other.costs.clone());
            let file = other.file.clone();
            return Self { board: other.board, characters, file, costs, state }.with_costs(given);
        }
        let given = GivenCosts::read(costs, diagonal)?;
        let (map, characters) = match (source, given.as_ref().and_then(|all| all.closed.as_ref())) {
            (Some(source), _) => source::read(source, walls, open)?,
            (None, Some(closed)) if !has_legend => (Map::new(closed.board()), None),
            (None, Some(_)) => {
                let message = "walls and open say how to read a source, and there is none; in \
                               costs, 0 or less or inf is a wall";
                return Err(PyValueError::new_err(message));
            }
            (None, None) => return Err(PyTypeError::new_err("a Map needs a source or costs")),
        };
        let placed = Map::new(map.board());
        let path = source.and_then(source::path);
        let file = path.and_then(|path| path.canonicalize().ok());
        Self { file, ..Self::of(map, placed, characters.map(Arc::new)) }.with_costs(given)
    }

    /// Puts walls on one square, on many, or where a boolean array of the map's shape is true.
    ///
    /// If a square is off the map, nothing changes.
    fn block(&self, squares: &Value) -> PyResult<()> {
        self.set_walls(squares, true)
    }

    /// Takes the walls off some squares, which are given as for `block`.
    ///
    /// If one is a wall in `costs`, nothing changes.
    fn unblock(&self, squares: &Value) -> PyResult<()> {
        self.set_walls(squares, false)
    }

    /// The rows and columns, or None if the board is infinite.
    #[getter]
    fn shape(&self) -> Option<(u64, u64)> {
        self.board.size()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
        let (map, placed) = {
            let state = lock(&self.state);
            (state.map.clone(), state.placed.clone())
        };
        let rows = self.characters.as_ref().and_then(|file| character_rows(file));
        let (walls, placed) = (packed(py, &map)?, packed(py, &placed)?);
        let costs = self.costs.as_ref().and_then(|given| given.array.as_ref());
        let diagonal = self.costs.as_ref().and_then(|given| given.diagonal.as_ref());
        // As a string, since a `pathlib.Path` does not unpickle on every system.
        let file = self.file.as_ref().map(|path| path.as_os_str());
        let parts = (self.board.to_string(), walls, placed, rows, costs, diagonal, file);
        let restore = py.import("hoptable._native")?.getattr("_restore_map")?;
        Ok((restore, parts.into_bound_py_any(py)?))
    }

    fn __repr__(&self) -> String {
        let walls = lock(&self.state).map.wall_count();
        let costs = if self.costs.is_some() { ", with costs" } else { "" };
        format!("<hoptable.Map {}, walls: {walls}{costs}>", self.board)
    }
}

/// Unpickles a `Map`.
#[pyfunction(name = "_restore_map")]
#[pyo3(signature = (board, walls, placed, rows, costs=None, diagonal=None, file=None))]
pub fn restore_map(
    board: &str,
    walls: &Value,
    placed: &Value,
    rows: Option<Vec<String>>,
    costs: Given,
    diagonal: Given,
    file: Option<PathBuf>,
) -> PyResult<LiveMap> {
    let board = board.parse().map_err(raise)?;
    // A legend that lists every character lets any of them be a square.
    let read = |rows: Vec<String>| {
        let all: HashSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
        MapFile::from_rows(&rows, &Legend::new().open(&String::from_iter(all)))
    };
    let characters = rows.map(read).transpose().map_err(raise)?;
    let (map, placed) = (unpacked(walls, board)?, unpacked(placed, board)?);
    LiveMap { file, ..LiveMap::of(map, placed, characters.map(Arc::new)) }
        .with_costs(GivenCosts::read(costs, diagonal)?)
}

fn character_rows(file: &MapFile) -> Option<Vec<String>> {
    let ((rows, cols), mut characters) = (file.shape(), file.characters()?);
    Some((0..rows).map(|_| characters.by_ref().take(cols).collect()).collect())
}

/// The walls as one bit a square, row by row, or as a list of pairs if that is smaller.
fn packed<'py>(py: Python<'py>, map: &Map) -> PyResult<Value<'py>> {
    const BITS_A_PAIR: u64 = 64;
    let pairs_bits = BITS_A_PAIR * map.wall_count() as u64;
    let size = map.board().size().filter(|&(rows, cols)| rows.saturating_mul(cols) < pairs_bits);
    let Some((rows, cols)) = size else {
        return Vec::from_iter(map.walls().map(|wall| (wall.row, wall.col))).into_bound_py_any(py);
    };
    let mut bits = vec![0_u8; (rows * cols).div_ceil(8) as usize];
    for at in map.walls().map(|wall| (wall.row * cols as i64 + wall.col) as usize) {
        bits[at / 8] |= 1 << (at % 8);
    }
    Ok(PyBytes::new(py, &bits).into_any())
}

fn unpacked(walls: &Value, board: Board) -> PyResult<Map> {
    let mut map = Map::new(board);
    if let (Ok(bits), Some((_, cols))) = (walls.extract::<&[u8]>(), board.size()) {
        for at in (0..8 * bits.len()).filter(|at| bits[at / 8] >> (at % 8) & 1 == 1) {
            let (row, col) = (at as u64 / cols, at as u64 % cols);
            map.block(Square::new(row as i64, col as i64)).map_err(raise)?;
        }
    } else {
        Marked::read(walls, board)?.block_on(walls.py(), &mut map);
    }
    Ok(map)
}
