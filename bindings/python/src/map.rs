//! `hoptable.Map`: a map that is read once, and whose walls may change.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use hoptable::internal::MapFile;
use hoptable::{Board, Legend, Map, Square};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Given, Value};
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
/// Threads may share it: a query sees the walls as they were when it began.
#[pyclass(frozen, name = "Map", module = "hoptable")]
pub struct LiveMap {
    board: Board,
    /// The characters that it was read from, if it was.
    characters: Option<Arc<MapFile>>,
    state: Mutex<MapState>,
}

#[derive(Clone)]
struct MapState {
    map: Map,
    /// The walls from `block`, on a map of characters. Naming a square's letter does not open these.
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
        Self { board, characters, state: Mutex::new(state) }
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
            let prepared = engine.pose(piece, None, Some(map.clone()))?;
            let (piece, unlike_baked) =
                (piece.map(str::to_owned), engine.is_baked().then(HashSet::new));
            uses.truncate(RECENT_USES - 1);
            uses.insert(0, MapUse { engine: engine.id, piece, prepared, unlike_baked });
        }
        let prepared = &mut uses[0].prepared;
        if bulk && map.wall_count() == 0 && prepared.problem.table.is_none() {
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

    fn set_walls(&self, squares: &Value, is_wall: bool) -> PyResult<()> {
        let squares = Marked::read(squares, self.board)?;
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
    #[pyo3(signature = (source, *, walls=None, open=None))]
    fn new(source: &Value, walls: Given, open: Given) -> PyResult<Self> {
        if let (Ok(other), None, None) = (source.cast::<Self>(), walls, open) {
            let Self { board, characters, state } = other.get();
            let state = Mutex::new(MapState { uses: Vec::new(), ..lock(state).clone() });
            return Ok(Self { board: *board, characters: characters.clone(), state });
        }
        let (map, characters) = source::read(source, walls, open)?;
        let placed = Map::new(map.board());
        Ok(Self::of(map, placed, characters.map(Arc::new)))
    }

    /// Puts walls on one square, on many, or where a boolean array of the map's shape is true.
    ///
    /// If a square is off the map, nothing changes.
    fn block(&self, squares: &Value) -> PyResult<()> {
        self.set_walls(squares, true)
    }

    /// Takes the walls off some squares, which are given as for `block`.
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
        let parts = (self.board.to_string(), packed(py, &map)?, packed(py, &placed)?, rows);
        let restore = py.import("hoptable._native")?.getattr("_restore_map")?;
        Ok((restore, parts.into_bound_py_any(py)?))
    }

    fn __repr__(&self) -> String {
        format!("<hoptable.Map {}, walls: {}>", self.board, lock(&self.state).map.wall_count())
    }
}

/// Unpickles a `Map`.
#[pyfunction(name = "_restore_map")]
pub fn restore_map(
    board: &str,
    walls: &Value,
    placed: &Value,
    rows: Option<Vec<String>>,
) -> PyResult<LiveMap> {
    let board = board.parse().map_err(raise)?;
    // A legend that lists every character lets any of them be a square.
    let read = |rows: Vec<String>| {
        let all: HashSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
        MapFile::from_rows(&rows, &Legend::new().open(&String::from_iter(all)))
    };
    let characters = rows.map(read).transpose().map_err(raise)?;
    Ok(LiveMap::of(unpacked(walls, board)?, unpacked(placed, board)?, characters.map(Arc::new)))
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
