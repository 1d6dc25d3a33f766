//! Which way each square goes, and to which target, read off a field toward the targets.

use super::Level;
use super::descent::Descent;
use super::field::{LevelField, Sources};
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::model::moves::{Offset, shifted};
use crate::model::square::Square;
use crate::model::tiling::{MAX_GRID_SQUARES, Tiling};
use crate::search::answer::Method;
use crate::search::field::{FieldOptions, Until};

/// An owner that has not been worked out, and that of a square with no way to any target.
const UNKNOWN: u32 = 0;
const NO_OWNER: u32 = u32::MAX;

/// Every square's way to its nearest target, from [`Level::flow`]. It is of the level as that was then.
#[derive(Clone)]
pub struct Flow {
    grid: Tiling,
    /// Row by row: each target's index plus 1, and the step toward it.
    owners: Vec<u32>,
    steps: Vec<Offset>,
}

impl Level {
    /// For every square, its nearest target and the step toward that. Of equals it is the first listed.
    /// It is an error on a board that does not fit a grid.
    pub fn flow(&mut self, targets: &mut Targets) -> Result<Flow> {
        targets.check(self.map.board())?;
        self.descend(targets, None, |_, _| {})
    }

    /// Measures a field toward targets that have been checked, and traces the flow from these squares or
    /// from all. Unless there is no target, `read` is given both.
    pub(super) fn descend(
        &mut self,
        targets: &Targets,
        from: Option<&[Square]>,
        read: impl FnOnce(LevelField<'_>, &Flow),
    ) -> Result<Flow> {
        let grid = self.grid("a flow")?;
        let squares = grid.rows * grid.cols;
        let mut flow = Flow { grid, owners: vec![UNKNOWN; squares], steps: vec![(0, 0); squares] };
        self.method = Method::Search;
        if targets.squares.is_empty() {
            return Ok(flow);
        }
        self.method = self.solve(1, |solver, piece, map, costs| {
            let sources = Sources::new(targets, map, costs)?;
            let costs = sources.costs.as_ref().or(costs);
            let field = sources.measure(
                solver,
                (piece, map, costs),
                FieldOptions::new().toward(true),
                from.map_or(Until::End, Until::All),
            )?;
            let descent = Descent::new(piece, map, costs, field);
            match from {
                Some(squares) => flow.trace(&descent, &sources, squares.iter().copied()),
                None => flow.trace(&descent, &sources, grid.whole().squares()),
            }
            read(field, &flow);
            Ok(field.method())
        })?;
        Ok(flow)
    }

    pub(super) fn grid(&self, what: &str) -> Result<Tiling> {
        let board = self.map.board();
        Tiling::of(board).ok_or_else(|| {
            Error::limit(format!(
                "{what} needs a board that fits a grid, of up to {MAX_GRID_SQUARES} squares, and the {board} board does not"
            ))
        })
    }
}

impl Flow {
    /// The next square toward its nearest target. `None` if it has arrived, or has no [owner](Flow::owner).
    pub fn step(&self, square: impl Into<Square>) -> Option<Square> {
        let square = Some(square.into()).filter(|&at| self.grid.contains(at))?;
        Some(shifted(square, self.steps[self.grid.index(square)], 1)).filter(|&next| next != square)
    }

    /// The index of its nearest target. `None` for walls, and for squares with no way or off the board.
    pub fn owner(&self, square: impl Into<Square>) -> Option<usize> {
        let square = Some(square.into()).filter(|&at| self.grid.contains(at))?;
        let owner = self.owners[self.grid.index(square)];
        (owner != UNKNOWN && owner != NO_OWNER).then(|| owner as usize - 1)
    }

    /// The board's rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.grid.rows, self.grid.cols)
    }

    /// Works out the owner and the step of each of these squares, after those of the squares that it leads to.
    fn trace(
        &mut self,
        descent: &Descent<'_>,
        targets: &Sources<'_>,
        mut squares: impl Iterator<Item = Square>,
    ) {
        let (ends, mut waiting) = (own_targets(descent.field, targets), Vec::new());
        while let Some(at) = waiting.pop().or_else(|| squares.next()) {
            let index = self.grid.index(at);
            if self.owners[index] != UNKNOWN {
                continue;
            }
            let own = ends.get(ends.partition_point(|end| end.0 < at)).filter(|end| end.0 == at);
            // The first target wins, and then the step that heads straightest for it.
            let mut best = (own.map_or(NO_OWNER, |end| end.1), 0, at);
            waiting.push(at);
            descent.for_each_next(at, |next| match self.owners[self.grid.index(next)] {
                UNKNOWN => waiting.push(next),
                NO_OWNER => {}
                owner => {
                    let target = targets.squares[owner as usize - 1];
                    best = best.min((owner, next.squared_distance(target), next));
                }
            });
            if waiting.pop_if(|last| *last == at).is_some() {
                let (owner, _, next) = best;
                self.owners[index] = owner;
                self.steps[index] = ((next.row - at.row) as i32, (next.col - at.col) as i32);
            }
        }
    }
}

impl std::fmt::Debug for Flow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Flow({}x{})", self.grid.rows, self.grid.cols)
    }
}

/// The targets that no other undercuts, each with its index plus 1. Of equal squares the first comes first.
fn own_targets(field: LevelField<'_>, targets: &Sources<'_>) -> Vec<(Square, u32)> {
    let straight = field.scale().map_or(1, |scale| u128::from(scale.straight));
    let mut ends = Vec::new();
    for (index, &square) in targets.squares.iter().enumerate() {
        let start = targets.starts.get(index).map_or(0, |&units| u128::from(units) * straight);
        if field.total(square) == Some(start) {
            ends.push((square, index as u32 + 1));
        }
    }
    ends.sort_unstable();
    ends
}
