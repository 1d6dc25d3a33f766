//! Which way each square goes, and to which target, read off a field toward the targets.

use super::Level;
use super::field::{LevelField, Sources};
use super::targets::Targets;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::moves::{Offset, shifted};
use crate::model::piece::Piece;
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
        self.descend(targets, Until::End, |descent, flow| {
            flow.grid.whole().squares().for_each(|at| descent.resolve(flow, at));
        })
    }

    /// Measures a field toward targets that have been checked, and has `read` resolve squares of a flow.
    pub(super) fn descend(
        &mut self,
        targets: &Targets,
        until: Until<'_>,
        read: impl FnOnce(&mut Descent<'_>, &mut Flow),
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
                until,
            )?;
            let mut descent = Descent::new(piece, map, costs, field);
            descent.own_targets(&sources);
            read(&mut descent, &mut flow);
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
}

impl std::fmt::Debug for Flow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Flow({}x{})", self.grid.rows, self.grid.cols)
    }
}

/// A field toward some targets over a whole grid, and the moves that lead down it.
pub(super) struct Descent<'a> {
    piece: &'a Piece,
    map: &'a Map,
    costs: Option<&'a Costs>,
    pub field: LevelField<'a>,
    grid: Tiling,
    /// The targets that no other undercuts, in order, each with its index plus 1.
    ends: Vec<(Square, u32)>,
    targets: Vec<Square>,
    waiting: Vec<Square>,
}

impl<'a> Descent<'a> {
    pub fn new(
        piece: &'a Piece,
        map: &'a Map,
        costs: Option<&'a Costs>,
        field: LevelField<'a>,
    ) -> Self {
        let grid = Tiling::of(map.board()).expect("the field spans a grid");
        let (ends, targets, waiting) = Default::default();
        Self { piece, map, costs, field, grid, ends, targets, waiting }
    }

    /// Visits each square one move on that lies on a cheapest way.
    #[inline]
    pub fn for_each_next(&self, from: Square, mut visit: impl FnMut(Square)) {
        let Some(total) = self.field.total(from) else { return };
        let weights =
            self.field.scale().map(|scale| MoveWeights::new(self.costs, self.grid, scale));
        for (number, way) in self.piece.numbered_moves() {
            for next in way.landings(from, |at| self.grid.contains(at) && !self.map.is_blocked(at))
            {
                let Some(rest) = self.field.total(next).filter(|&rest| rest < total) else {
                    continue;
                };
                let weight =
                    weights.map_or(Some(1), |weights| weights.of(from, (number, way.step), next));
                if weight == Some(total - rest) {
                    visit(next);
                }
            }
        }
    }

    fn own_targets(&mut self, sources: &Sources<'_>) {
        let straight = self.field.scale().map_or(1, |scale| u128::from(scale.straight));
        for (index, &square) in sources.squares.iter().enumerate() {
            let start = sources.starts.get(index).map_or(0, |&units| u128::from(units) * straight);
            if self.field.total(square) == Some(start) {
                self.ends.push((square, index as u32 + 1));
            }
        }
        self.ends.sort_unstable();
        self.targets = sources.squares.to_vec();
    }

    /// Works out the owner and the step of a square of the board, after those of the squares that it leads to.
    pub fn resolve(&mut self, flow: &mut Flow, square: Square) {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.push(square);
        while let Some(&at) = waiting.last() {
            let (index, before) = (self.grid.index(at), waiting.len());
            if flow.owners[index] != UNKNOWN {
                waiting.pop();
                continue;
            }
            let own = self
                .ends
                .get(self.ends.partition_point(|&(end, _)| end < at))
                .filter(|end| end.0 == at);
            // The first target wins, and then the step that heads straightest for it.
            let mut best = (own.map_or(NO_OWNER, |end| end.1), 0, at);
            self.for_each_next(at, |next| match flow.owners[self.grid.index(next)] {
                UNKNOWN => waiting.push(next),
                NO_OWNER => {}
                owner => {
                    best = best.min((owner, apart(next, self.targets[owner as usize - 1]), next))
                }
            });
            if waiting.len() == before {
                let (owner, _, next) = best;
                flow.owners[index] = owner;
                flow.steps[index] = ((next.row - at.row) as i32, (next.col - at.col) as i32);
            }
        }
        self.waiting = waiting;
    }
}

/// The square of the straight line between two squares of a grid.
pub(super) fn apart(a: Square, b: Square) -> i64 {
    (a.row - b.row).pow(2) + (a.col - b.col).pow(2)
}
