//! Squares to block or unblock, from Python values.

use hoptable::{Board, Level, Map, Result, Square};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{Value, arrayed, is_one_square, squares};
use crate::error::raise;
use crate::letters::Places;
use crate::warning::warn;

/// Some squares, all on the board.
pub enum Marked {
    Listed(Vec<Square>),
    /// A byte for each square of the board, row by row, and the board's columns.
    Masked(PyBackedBytes, usize),
}

impl Marked {
    /// Some squares, or those where a 2-D boolean array is true.
    pub fn read(value: &Value, board: Board) -> PyResult<Self> {
        let value = &arrayed(value)?;
        let Some(masked) = mask_board(value)? else {
            check_for_nonzero(value)?;
            let listed = squares(value, Places::unlettered(board))?;
            if let Some(&off) = listed.iter().find(|&&square| !board.contains(square)) {
                // The library words the refusal.
                Map::new(board).block(off).map_err(raise)?;
            }
            return Ok(Self::Listed(listed));
        };
        let Some((_, cols)) = board.size().filter(|_| masked == board) else {
            let message = format!("the blocked array is {masked}, but the board is {board}");
            return Err(PyValueError::new_err(message));
        };
        // Row by row, whatever the strides.
        Ok(Self::Masked(value.call_method0("tobytes")?.extract()?, cols as usize))
    }

    /// A `blocked` argument. Many squares are expected there, so two integers may be two indices.
    pub fn read_blocked(value: &Value, board: Board) -> PyResult<Self> {
        let value = &arrayed(value)?;
        if !value.is_instance_of::<PyString>() && is_one_square(value)? {
            let message = "blocked is a bare pair of integers, which is read as one square, (row, \
                           column), and not as two squares' numbers; write [(row, column)] for one \
                           square, or a list of pairs or names such as ['b1', 'c1'] for several";
            warn::<PyUserWarning>(value.py(), message)?;
        }
        Self::read(value, board)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(squares) if squares.is_empty())
    }

    pub fn try_for_each(&self, mut visit: impl FnMut(Square) -> Result<()>) -> Result<()> {
        match self {
            Self::Listed(squares) => squares.iter().copied().try_for_each(visit),
            Self::Masked(cells, cols) => {
                (0..).zip(cells.chunks(*cols)).try_for_each(|(row, cells)| {
                    let mut marked = (0..).zip(cells).filter(|&(_, &cell)| cell != 0);
                    marked.try_for_each(|(col, _)| visit(Square::new(row, col)))
                })
            }
        }
    }

    /// The map with walls on them too. It releases the GIL.
    pub fn added_to(&self, py: Python, mut map: Map) -> PyResult<Map> {
        py.detach(|| self.try_for_each(|square| map.block(square))).map_err(raise)?;
        Ok(map)
    }

    /// Asks while they are walls. A mask is as large as the map, so it gets a copy of its own.
    pub fn laid_on<T>(
        &self,
        level: &mut Level,
        ask: impl FnOnce(&mut Level) -> Result<T>,
    ) -> Result<T> {
        if let Self::Listed(walls) = self {
            return level.with_walls(walls, ask);
        }
        let mut copy = level.clone();
        self.try_for_each(|square| copy.block(square))?;
        ask(&mut copy)
    }
}

/// A board whose walls are the squares that a value marks.
pub fn map_of(value: &Value, board: Board) -> PyResult<Map> {
    Marked::read(value, board)?.added_to(value.py(), Map::new(board))
}

/// The board that a 2-D boolean array covers, if the value is one.
pub fn mask_board(value: &Value) -> PyResult<Option<Board>> {
    match value.cast::<PyUntypedArray>() {
        Ok(array) if array.ndim() == 2 && array.dtype().kind() == b'b' => {
            Board::new(array.shape()[0] as u64, array.shape()[1] as u64).map(Some).map_err(raise)
        }
        _ => Ok(None),
    }
}

/// `np.nonzero` gives all the rows and then all the columns. With two hits that passes for two
/// squares, which is what two arrays mean, so it can only be warned of.
fn check_for_nonzero(value: &Value) -> PyResult<()> {
    let Some(tuple) = value.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 2) else {
        return Ok(());
    };
    let length = |index| {
        let array = arrayed(&tuple.get_item(index)?)?.cast_into::<PyUntypedArray>().ok();
        let indices = array.filter(|it| it.ndim() == 1 && matches!(it.dtype().kind(), b'i' | b'u'));
        PyResult::Ok(indices.map(|array| array.len()))
    };
    let message = "a tuple of two arrays is read as two squares, not as the rows and the columns \
                   that np.nonzero(mask) and np.where(mask) give; write np.argwhere(mask), or give \
                   the mask itself";
    match (length(0)?, length(1)?) {
        (Some(2), Some(2)) => warn::<PyUserWarning>(value.py(), message),
        (Some(rows), Some(cols)) if rows == cols => Err(PyTypeError::new_err(message)),
        _ => Ok(()),
    }
}
