//! `hoptable.Map`: a map that is read once, and whose walls and costs may change.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hoptable::internal::{Choices, MapFile, SharedLevel, with_diagonal};
use hoptable::{Board, Costs, Legend, Level, Map, Piece, Square};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes};

use crate::arguments::{self, Given, Value, real};
use crate::error::raise;
use crate::interrupts::{detached, lock, watch_for_signals};
use crate::letters::{Letter, Letters, Places};
use crate::walls::{Marked, map_of};
use crate::{ground, source};

/// A map that is read once, for any number of queries as `board`.
///
/// `source` is anything that `board` takes, a list of strings, or a 2-D array or list of numbers.
/// With `walls`, all else is open; with `open`, all else is a wall; with both, all else is an error.
/// Each is a string of characters ("#%") or of values and inclusive ranges ("1,5..9"), a number,
/// a range, or an iterable of these. Numbers need one of the two.
///
/// With `costs` or `diagonal`, queries give the least total cost, as floats. `costs` is a 2-D array of
/// the cost of entering each square, where a negative number or inf is a wall, and 0 needs `walls=0`,
/// or `open=0` to be free; or a 3-D array of the cost of leaving each square by each of the piece's
/// steps, in order of row and then column. With it, `source` may be left out. `diagonal` is the factor
/// for a diagonal step of one square: a number or "sqrt2".
///
/// Threads may share it: a query sees the walls and costs as they were when it began.
#[pyclass(frozen, name = "Map", module = "hoptable")]
pub struct LiveMap {
    pub board: Board,
    pub level: SharedLevel,
    pub origin: Origin,
    /// On a map of characters, the squares that an edit or the costs have settled. Naming a square's
    /// letter does not open these.
    settled: Mutex<Map>,
    /// Those that have been looked for.
    letters: Mutex<HashMap<char, Arc<Letter>>>,
}

/// What a map was made from.
#[derive(Clone, Default)]
pub struct Origin {
    characters: Option<Arc<MapFile>>,
    /// `bake` must not replace it. It is kept by its path, since the system gives a deleted file's
    /// identity to a new one.
    pub file: Option<PathBuf>,
    diagonal: Option<String>,
}

impl LiveMap {
    #[inline]
    pub fn of<'a>(value: &'a Value) -> Option<&'a Self> {
        value.cast_exact::<Self>().ok().map(Bound::get)
    }

    /// The costs get the origin's diagonal, and the map their walls.
    fn build(
        mut map: Map,
        mut settled: Map,
        mut costs: Option<Costs>,
        origin: Origin,
    ) -> hoptable::Result<Self> {
        if let Some(text) = &origin.diagonal {
            costs = Some(with_diagonal(&costs.unwrap_or_default(), text)?);
        }
        if let Some(costs) = &costs {
            costs.add_walls_to(&mut map)?;
            if origin.characters.is_some() {
                costs.add_walls_to(&mut settled)?;
            }
        }
        // Each query brings its piece, and checks that it suits the costs.
        let mut level = Level::new(Piece::wazir(), Map::new(map.board()));
        level.swap_ground(&mut map, &mut costs);
        Ok(Self::sharing(level, settled, origin))
    }

    fn sharing(level: Level, settled: Map, origin: Origin) -> Self {
        let board = level.map().board();
        let (level, settled) = (SharedLevel::new(level), Mutex::new(settled));
        Self { board, level, origin, settled, letters: Mutex::default() }
    }

    pub fn of_file(level: Level) -> Self {
        let diagonal = level.costs().map(Costs::diagonal_text);
        let settled = Map::new(level.map().board());
        Self::sharing(level, settled, Origin { diagonal, ..Origin::default() })
    }

    /// Works on a piece's table, without the GIL and until Ctrl-C.
    fn tend<T: Send>(
        &self,
        py: Python,
        piece: &Piece,
        work: impl FnOnce(&mut Level) -> hoptable::Result<T> + Send,
    ) -> PyResult<T> {
        self.level.lend(piece, |level| {
            watch_for_signals(level.solver_mut());
            detached(py, || work(level))
        })
    }

    /// A copy of the walls and costs as they are now.
    pub fn snapshot(&self) -> (Map, Option<Costs>) {
        self.level.read(|level| (level.map().clone(), level.costs().cloned()))
    }

    /// The same for the catalog, without the walls on these squares.
    pub fn choices(&self, opened: &[Square]) -> PyResult<Choices> {
        let (mut map, costs) = self.snapshot();
        opened.iter().try_for_each(|&square| map.unblock(square)).map_err(raise)?;
        let diagonal = self.origin.diagonal.clone();
        Ok(Choices { map: Some(map), costs, diagonal, ..Choices::default() })
    }

    /// Where these characters are, if the map has characters.
    pub fn letters(&self, named: &[char]) -> Letters {
        let Some(file) = &self.origin.characters else { return Letters::new() };
        let mut letters = lock(&self.letters);
        let find = |&character: &char| {
            Arc::clone(letters.entry(character).or_insert_with(|| Letter::find(file, character)))
        };
        named.iter().map(find).collect()
    }

    /// The squares of these letters that only the legend makes walls.
    pub fn opened_by(&self, letters: &Letters) -> Vec<Square> {
        let settled = lock(&self.settled);
        let squares = letters.iter().flat_map(|letter| &letter.squares).copied();
        let unsettled = squares.filter(|&square| !settled.is_blocked(square));
        self.level.read(|level| unsettled.filter(|&at| level.map().is_blocked(at)).collect())
    }

    fn edit(
        &self,
        squares: &Marked,
        change: impl Fn(&mut Level, Square) -> hoptable::Result<()>,
    ) -> PyResult<()> {
        self.level.edit(|level| squares.try_for_each(|at| change(level, at))).map_err(raise)?;
        if self.origin.characters.is_some() {
            let mut settled = lock(&self.settled);
            squares.try_for_each(|square| settled.block(square)).map_err(raise)?;
        }
        Ok(())
    }
}

#[pymethods]
impl LiveMap {
    #[new]
    #[pyo3(signature = (source=None, *, walls=None, open=None, costs=None, diagonal=None))]
    fn new<'a, 'py>(
        source: Given,
        walls: Given<'a, 'py>,
        open: Given<'a, 'py>,
        costs: Given,
        diagonal: Given,
    ) -> PyResult<Self> {
        let written = |factor: &Value| {
            factor.extract().or_else(|_| {
                real(factor, "diagonal is a number or 'sqrt2'").map(|it| it.to_string())
            })
        };
        let diagonal = diagonal.map(written).transpose()?;
        let (other, lists) = (source.and_then(Self::of), [walls, open]);
        let (legend, is_for_costs) = match costs {
            Some(_) => source::legend_of_costs(source.filter(|_| other.is_none()), lists)?,
            None => (Legend::new(), false),
        };
        let lists = if is_for_costs { [None, None] } else { lists };
        let costs = costs.map(|costs| source::costs(costs, &legend)).transpose()?;
        if lists.iter().any(Option::is_some) && (source.is_none() || other.is_some()) {
            return Err(source::needless_legend());
        }
        if let Some(other) = other {
            if costs.is_none() && diagonal.is_none() {
                return Ok(other.__copy__());
            }
            let ((map, own_costs), settled) = (other.snapshot(), lock(&other.settled).clone());
            let mut origin = other.origin.clone();
            origin.diagonal = diagonal.or(origin.diagonal);
            return Self::build(map, settled, costs.or(own_costs), origin).map_err(raise);
        }
        let no_source = || PyTypeError::new_err("a Map needs a source or costs");
        let (map, characters) = match source {
            Some(source) => source::read(source, lists)?,
            None => (costs.as_ref().and_then(Costs::map).ok_or_else(no_source)?, None),
        };
        let file = source.and_then(ground::path).and_then(|path| path.canonicalize().ok());
        let origin = Origin { characters: characters.map(Arc::new), file, diagonal };
        let settled = Map::new(map.board());
        Self::build(map, settled, costs, origin).map_err(raise)
    }

    /// Puts walls on one square, on many, or where a boolean array of the map's shape is true.
    ///
    /// If a square is off the map, nothing changes.
    fn block(&self, squares: &Value) -> PyResult<()> {
        self.edit(&Marked::read(squares, self.board)?, |level, square| level.block(square))
    }

    /// Takes the walls off some squares, which are given as for `block`.
    ///
    /// If one is a wall in `costs`, nothing changes.
    fn unblock(&self, squares: &Value) -> PyResult<()> {
        let squares = Marked::read(squares, self.board)?;
        let checked = self.level.read(|level| squares.try_for_each(|at| level.check_can_open(at)));
        checked.map_err(raise)?;
        self.edit(&squares, |level, square| level.unblock(square))
    }

    /// The cost of entering a square, or None for a wall. It is 1.0 on a map without costs.
    fn cost(&self, square: &Value) -> PyResult<Option<f64>> {
        let square = arguments::square(square, Places::unlettered(self.board))?;
        self.level.read(|level| level.cost(square)).map_err(raise)
    }

    /// Changes the cost of entering some squares, which are given as for `block`, and takes their
    /// walls off. 0 or less, or inf, blocks them, but 0 is refused where squares were free. A map that
    /// counted moves has costs from then on.
    ///
    /// If a square or the cost is refused, nothing changes.
    fn set_cost(&self, squares: &Value, cost: &Value) -> PyResult<()> {
        let cost = real(cost, "a cost is a number")?;
        self.edit(&Marked::read(squares, self.board)?, |level, square| {
            if level.costs().is_none() {
                // The first cost is checked against the piece, and the latest query's may not take any.
                level.set_piece(Piece::wazir());
            }
            level.set_cost(square, cost)
        })
    }

    /// Makes a table in memory for a piece. Its queries on this map then use it, and it follows
    /// `block`, `unblock` and `set_cost`. A copy of the map shares it, and a pickle drops it.
    ///
    /// `may_open` is the walls that may go later: squares as for `block`, or True for all. They make
    /// the table larger. While any other wall is open, queries are searched.
    #[pyo3(signature = (piece, *, may_open=None))]
    fn bake(&self, piece: &Value, may_open: Given) -> PyResult<()> {
        let (doors, all) = match may_open {
            Some(flag) if flag.is_instance_of::<PyBool>() => {
                (Map::new(self.board), flag.extract()?)
            }
            Some(squares) => (map_of(squares, self.board)?, false),
            None => (Map::new(self.board), false),
        };
        let bake = |level: &mut Level| level.bake(|wall| all || doors.is_blocked(wall));
        self.tend(piece.py(), &arguments::piece(piece)?, bake)
    }

    /// Brings the tables up to date, or works at that for about so many seconds. No answer depends
    /// on calling it, since queries mend too.
    ///
    /// Returns whether they are up to date. That is False without a table, while a wall is open that
    /// `may_open` left out, and while another thread is mending.
    #[pyo3(signature = (seconds=None))]
    fn mend(&self, py: Python, seconds: Given) -> PyResult<bool> {
        let seconds = seconds.map_or(Ok(f64::INFINITY), |it| real(it, "seconds is a number"))?;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(PyValueError::new_err(format!("seconds must be 0 or more, not {seconds}")));
        }
        let (start, time) = (Instant::now(), Duration::try_from_secs_f64(seconds).ok());
        let pieces = self.level.read(Level::baked_pieces);
        let mut is_current = !pieces.is_empty();
        for piece in &pieces {
            let left = time.map(|time| time.saturating_sub(start.elapsed()));
            is_current &= self.tend(py, piece, |level| level.mend(left))?;
        }
        Ok(is_current)
    }

    /// The rows and columns, or None if the board is infinite.
    #[getter]
    fn shape(&self) -> Option<(u64, u64)> {
        self.board.size()
    }

    fn __copy__(&self) -> Self {
        let settled = lock(&self.settled).clone();
        Self::sharing(self.level.read(Level::clone), settled, self.origin.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Value) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
        let ((map, costs), settled) = (self.snapshot(), lock(&self.settled).clone());
        let Origin { characters, file, diagonal } = &self.origin;
        let rows = characters.as_ref().and_then(|file| character_rows(file));
        let (walls, settled) = (packed(py, &map)?, packed(py, &settled)?);
        let array =
            |(shape, values): (Vec<usize>, Vec<f64>)| values.into_pyarray(py).reshape(shape);
        let costs = costs.and_then(|costs| costs.to_values()).map(array).transpose()?;
        // As a string, since a `pathlib.Path` does not unpickle on every system.
        let file = file.as_ref().map(|path| path.as_os_str());
        let parts = (self.board.to_string(), walls, settled, rows, costs, diagonal, file);
        let restore = py.import("hoptable._native")?.getattr("_restore_map")?;
        Ok((restore, parts.into_bound_py_any(py)?))
    }

    fn __repr__(&self) -> String {
        let (walls, has_costs) =
            self.level.read(|level| (level.map().wall_count(), level.costs().is_some()));
        let costs = if has_costs { ", with costs" } else { "" };
        format!("<hoptable.Map {}, walls: {walls}{costs}>", self.board)
    }
}

/// Unpickles a `Map`.
#[pyfunction(name = "_restore_map")]
#[pyo3(signature = (board, walls, settled, rows, costs=None, diagonal=None, file=None))]
pub fn restore_map(
    board: &str,
    walls: &Value,
    settled: &Value,
    rows: Option<Vec<String>>,
    costs: Given,
    diagonal: Option<String>,
    file: Option<PathBuf>,
) -> PyResult<LiveMap> {
    let board = board.parse().map_err(raise)?;
    let read = |rows: Vec<String>| MapFile::from_rows(&rows);
    let characters = rows.map(read).transpose().map_err(raise)?.map(Arc::new);
    let (map, settled) = (unpacked(walls, board)?, unpacked(settled, board)?);
    let costs = costs.map(|costs| source::costs(costs, &Legend::new().open("0"))).transpose()?;
    LiveMap::build(map, settled, costs, Origin { characters, file, diagonal }).map_err(raise)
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
    let (Ok(bits), Some((_, cols))) = (walls.extract::<&[u8]>(), board.size()) else {
        return map_of(walls, board);
    };
    let mut map = Map::new(board);
    for at in (0..8 * bits.len()).filter(|at| bits[at / 8] >> (at % 8) & 1 == 1) {
        let (row, col) = (at as u64 / cols, at as u64 % cols);
        map.block(Square::new(row as i64, col as i64)).map_err(raise)?;
    }
    Ok(map)
}
