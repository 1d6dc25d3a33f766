//! Distances among an engine's men, on a board that fits 128 bits.

use hoptable::{Bitboard, Board};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::arguments::{self, Given, Value, integer, piece_text, wrong_type};
use crate::error::raise;
use crate::ground::Ground;
use crate::map::LiveMap;

const DEFAULT_SIDE: u64 = 8;

/// One piece on one small board, from `hoptable.bitboard`. Calling it is `distance`.
///
/// A square is an index from a1 = 0, row by row upward, and a set of squares is an integer with a bit
/// for each, as in python-chess.
#[pyclass(frozen, name = "Bitboard", module = "hoptable")]
pub struct BoundBitboard {
    search: Bitboard,
    /// The piece, as it was given.
    #[pyo3(get)]
    piece: String,
    /// The rows and columns.
    #[pyo3(get)]
    board: (u64, u64),
}

/// Binds any piece and a board of up to 128 squares, for distances with an occupancy that changes
/// from call to call. Binding works out moves ahead, so keep the result.
#[pyfunction]
#[pyo3(signature = (piece, board=None), text_signature = "(piece, board=8)")]
pub fn bitboard(piece: &Value, board: Given) -> PyResult<BoundBitboard> {
    let board = board.map_or(Board::square(DEFAULT_SIDE).map_err(raise), empty_board)?;
    let search = Bitboard::new(&arguments::piece(piece)?, board).map_err(raise)?;
    let board = board.size().expect("a bitboard is finite");
    Ok(BoundBitboard { search, piece: piece_text(piece)?.to_owned(), board })
}

fn empty_board(value: &Value) -> PyResult<Board> {
    if LiveMap::of(value).is_none()
        && let Ground::Empty(board) = Ground::read(value)?
    {
        return Ok(board);
    }
    Err(PyValueError::new_err(
        "a bitboard's board is a side or (rows, columns), not a map: give the walls to each call, in \
         occupied",
    ))
}

#[pymethods]
impl BoundBitboard {
    /// The least number of moves, or None if the target cannot be reached.
    ///
    /// Occupied squares block as walls do, except the start, where the piece stands, and the target,
    /// where it may capture.
    #[inline]
    fn distance(
        &self,
        from_index: &Value,
        to_index: &Value,
        occupied: &Value,
    ) -> PyResult<Option<u32>> {
        let (from, to) = (integer(from_index, "from_index")?, integer(to_index, "to_index")?);
        self.search.distance(from, to, self.occupancy(occupied)?).map_err(raise)
    }

    // Python builds a tuple for this, and none for a method. Vectorcall would spare it, but joins the
    // stable interface only in 3.12.
    fn __call__(
        &self,
        from_index: &Value,
        to_index: &Value,
        occupied: &Value,
    ) -> PyResult<Option<u32>> {
        self.distance(from_index, to_index, occupied)
    }

    /// The set of squares whose distance is at most `moves`. It includes the start, and the occupied
    /// squares on which the piece could capture.
    fn within<'py>(
        &self,
        from_index: &Value<'py>,
        moves: &Value,
        occupied: &Value,
    ) -> PyResult<Value<'py>> {
        let (from, moves) = (integer(from_index, "from_index")?, integer(moves, "moves")?);
        let reached = self.search.within(from, moves, self.occupancy(occupied)?).map_err(raise)?;
        match u64::try_from(reached) {
            Ok(word) => word.into_bound_py_any(from_index.py()),
            Err(_) => reached.into_bound_py_any(from_index.py()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
        let arguments = (&self.piece, self.board).into_bound_py_any(py)?;
        Ok((py.import("hoptable._native")?.getattr("bitboard")?, arguments))
    }

    fn __repr__(&self) -> String {
        format!("hoptable.bitboard({:?}, {:?})", self.piece, self.board)
    }
}

impl BoundBitboard {
    /// Python's stable interface makes 128 bits out of several integers, so one word is tried first
    /// where it holds the board.
    #[inline]
    fn occupancy(&self, value: &Value) -> PyResult<u128> {
        let (rows, cols) = self.board;
        let bits = if rows * cols <= u64::BITS.into() {
            value.extract::<u64>().map(u128::from)
        } else {
            value.extract::<u128>()
        };
        match bits {
            Ok(bits) if !value.is_instance_of::<PyBool>() => Ok(bits),
            _ => unusual_occupancy(value),
        }
    }
}

/// Reads an occupancy by way of `__index__`, and says what is wrong with one that is not a set of bits.
#[cold]
fn unusual_occupancy(value: &Value) -> PyResult<u128> {
    let number = value.py().import("operator")?.call_method1("index", (value,));
    let Some(number) = number.ok().filter(|_| !value.is_instance_of::<PyBool>()) else {
        return Err(wrong_type("occupied is an integer with a bit for each square", value));
    };
    if number.lt(0)? {
        return Err(PyValueError::new_err(
            "occupied is negative: mask it to the board's squares, as in ~empty & (2**64 - 1) for 8x8",
        ));
    }
    number.extract().map_err(|_| {
        PyValueError::new_err(
            "occupied has more than 128 bits: give one for each square, from a1 = 0",
        )
    })
}
