//! What a solver refuses.

use super::Solver;
use super::plan::Plan;
use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};
use crate::search::budget::DEFAULT_WORK_LIMIT;

/// A solver's limits, for a front end that needs tighter ones than the defaults.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The steps of a search on an infinite or huge board.
    pub work: u64,
    /// The squares of a grid on which a search needs no work limit. On a larger one, a query is
    /// refused just as on a huge board.
    pub grid_squares: u64,
    /// The squares of a field.
    pub field_squares: u64,
    /// The moves of a path that is listed.
    pub path_moves: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            work: DEFAULT_WORK_LIMIT,
            grid_squares: MAX_GRID_SQUARES,
            field_squares: MAX_GRID_SQUARES,
            // A way through all of a 5,000×5,000 maze fits.
            path_moves: 16_000_000,
        }
    }
}

impl Limits {
    /// A solver with these limits.
    pub fn solver(self) -> Solver {
        let mut solver = Solver::new();
        solver.searches.limits = self;
        solver
    }

    /// Whether the work limit applies to this plan's search.
    pub(super) fn counts_work(&self, plan: Plan<'_>) -> bool {
        !matches!(plan, Plan::Grid(tiling) if tiling.squares() <= self.grid_squares)
    }

    /// Checks that a total may be kept for each square of a board.
    pub(super) fn check_field(&self, board: Board, tiling: Tiling) -> Result<()> {
        let most = self.field_squares;
        if tiling.squares() <= most {
            return Ok(());
        }
        Err(Error::limit(format!(
            "costs on the {board} board are past the limit of {most} squares"
        )))
    }

    pub(super) fn check_path(&self, moves: u64) -> Result<()> {
        let most = self.path_moves;
        if moves <= most {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a path of {moves} moves is too long to list: the limit is {most}"
        )))
    }
}
