//! A piece, a map, its costs and its tables, with every question about them.
//!
//! This file has the level itself, [`edit`] changes it, [`ask`] answers for one pair of squares, [`bulk`]
//! for many, and [`field`] for all. [`mend`] keeps its own tables up to date.

pub(crate) mod aim;
mod ask;
pub(crate) mod bulk;
mod descent;
mod edit;
pub(crate) mod field;
pub(crate) mod flow;
#[cfg(feature = "bake")]
mod loan;
mod mend;
pub(crate) mod nearest;
mod slices;
pub(crate) mod targets;

use std::fmt;

pub use self::ask::Path;
use self::mend::OwnTables;
use crate::baked::editable::Editable;
use crate::board::lookup::bound::Lookup;
use crate::error::{Error, Result};
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::number::NumberType;
use crate::model::piece::Piece;
use crate::search::answer::Method;
use crate::solver::Solver;
use crate::solver::known::Purpose;
use crate::tables::Tables;

/// One piece on one map, with or without costs, and every query about it. Its walls and costs may change.
///
/// A length is a [`Cost`](crate::Cost). On a level without costs every move costs 1, so that is the number
/// of moves. A level reads its answers from a table where it has one, and otherwise searches. It keeps its
/// scratch space, so queries take `&mut self`: give each thread a clone. It needs the `level` feature.
///
/// ```
/// use hoptable::{Level, Piece};
///
/// let mut level = Level::new(Piece::wazir(), "...\n.#.\n...".parse()?);
/// assert_eq!(level.distance((0, 0), (0, 2))?, Some(2.into()));
/// level.set_cost((0, 1), 2.5)?;
/// assert_eq!(level.distance((0, 0), (0, 2))?.map(f64::from), Some(3.5));
/// level.block((0, 1))?;
/// assert_eq!(level.next_step((0, 0), (0, 2))?, Some((1, 0).into()));
/// # Ok::<(), hoptable::Error>(())
/// ```
pub struct Level {
    piece: Piece,
    /// It has the walls of the costs too.
    map: Map,
    costs: Option<Costs>,
    solver: Box<Solver>,
    own: OwnTables,
    /// The table for an empty board, once a slice of queries has bound it.
    lookup: Option<(Piece, Lookup)>,
    method: Method,
}

impl Level {
    /// A level that counts moves.
    pub fn new(piece: Piece, map: Map) -> Self {
        Self {
            piece,
            map,
            costs: None,
            solver: Box::default(),
            own: OwnTables::default(),
            lookup: None,
            method: Method::Search,
        }
    }

    /// The piece, map and costs of a baked file, with its table. It is an error if the file holds no
    /// baked map. Edits never reach the file: once searching has cost as much, a table
    /// in memory takes over, as from [`Level::bake`], in which the walls that are open by then may open.
    pub fn from_tables(tables: &Tables) -> Result<Self> {
        let no_map = || Error::input("the tables hold no baked map, only tables for empty boards");
        let table = tables.baked.as_ref().ok_or_else(no_map)?;
        let mut level = Self::new(table.ground.piece.clone(), table.map());
        let editable =
            Editable::planned(level.piece.clone(), table.walls().clone(), Some(table.clone()));
        level.own.current = Some(Box::new(editable));
        let solver = Solver::new().with_tables(tables.clone());
        Ok(Self { costs: table.ground.costs.clone(), ..level.with_solver(solver) })
    }

    /// The same level with these costs, whose walls join the map's. It is an error if they are for
    /// another board, or if the piece rides or has a range. A table of its own is dropped.
    pub fn with_costs(mut self, costs: Costs) -> Result<Self> {
        costs.check(&self.piece, self.map.board())?;
        costs.add_walls_to(&mut self.map)?;
        Ok(Self { costs: Some(costs), own: OwnTables::default(), ..self })
    }

    /// The same level on this solver, which brings its tables and its limits.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver: Box::new(solver), lookup: None, ..self }
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board with all its walls, as they are now.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Its costs as they are now, or `None` if it counts moves.
    #[inline]
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_ref()
    }

    /// How the latest query was answered. For many answers it is the slowest method among them.
    #[inline]
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether a table holds every distance as the level is now, so that a query is certain not to search.
    #[inline]
    pub fn has_table(&mut self) -> bool {
        self.own.table().is_some()
            || self.solver.is_stored(&self.piece, &self.map, self.costs.as_ref())
    }

    /// Whether its baked table is that of another level's walls and costs. They are compared only once.
    #[doc(hidden)]
    pub fn has_baked_table_for(&mut self, other: &Self) -> bool {
        self.solver
            .baked_table(&self.piece, &other.map, other.costs.as_ref(), Purpose::Paths)
            .is_some()
    }

    /// The type in which a front end gives many answers.
    #[doc(hidden)]
    pub fn number_type(&self) -> NumberType {
        NumberType::of(self.map.board(), self.costs.is_some())
    }

    /// Its solver, for a front end to set a limit or a stop on, or to exchange for a warm one.
    #[doc(hidden)]
    #[inline]
    pub fn solver_mut(&mut self) -> &mut Box<Solver> {
        &mut self.solver
    }
}

impl Clone for Level {
    /// The clone shares the tables, and has scratch space of its own.
    fn clone(&self) -> Self {
        Self {
            piece: self.piece.clone(),
            map: self.map.clone(),
            costs: self.costs.clone(),
            solver: Box::new(self.solver.fresh()),
            own: self.own.clone(),
            lookup: self.lookup.clone(),
            method: self.method,
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Level").field(&self.piece).field(&self.map).field(&self.costs).finish()
    }
}
