//! A table in memory that follows a changing map.
//!
//! An edit only notes its square. The table catches up as it is given *credit*: steps of work, which it
//! may overspend a little and then owes. Until it has caught up it gives no answer at all.

mod labelling;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::labelling::{Labelling, check_memory, is_as_seen};
use super::baker::graph::{MapGraph, offsets};
use super::baker::{Baker, DEFAULT_MEMORY_LIMIT, MAX_DENSE, grid_to_bake};
use super::table::MapTable;
use crate::error::Result;
use crate::labels::build::region::Region;
use crate::labels::build::weights::too_large;
use crate::labels::mend::Overflow;
use crate::labels::mend::tree::{STEPS_A_LINK, Tree};
use crate::model::costs::Costs;
use crate::model::map::Map;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::stop::Stop;

/// The factor by which the bound on a label's totals grows when one passes it.
const GROWTH: u64 = 8;

/// The most units of terrain that a bound can have.
const MAX_BOUND: u64 = 1 << 58;

#[derive(Clone)]
enum Stage {
    /// No labels have been begun. `lasting` has the walls that stay, unless they are open by then. Until
    /// then a table that cannot be mended may serve: a file's, or a rider's, which is small and is made again.
    Planned {
        lasting: Arc<Map>,
        fixed: Option<Arc<MapTable>>,
    },
    Cutting(Arc<Tree>),
    Labels(Box<Labelling>),
}

/// Its methods take the map and the costs as they are now, and it must have been told of each change.
#[derive(Clone)]
pub(crate) struct Editable {
    pub piece: Piece,
    /// Clones share it until one of them mends.
    stage: Arc<Stage>,
    /// The squares that are not as the table has seen them.
    unseen: BTreeSet<Square>,
    /// The open squares that have no place in the table.
    outside: BTreeSet<Square>,
    /// The stage's table, if it has one.
    table: Option<Arc<MapTable>>,
    credit: i64,
}

impl Editable {
    /// One that has done no work yet. Only the walls that `lasting` lacks may open.
    pub fn planned(piece: Piece, lasting: Arc<Map>, fixed: Option<Arc<MapTable>>) -> Self {
        let (unseen, outside, credit) = Default::default();
        let stage = Arc::new(Stage::Planned { lasting, fixed: fixed.clone() });
        Self { piece, stage, unseen, outside, table: fixed, credit }
    }

    /// The table, if it is up to date.
    #[inline]
    pub fn table(&self) -> Option<&Arc<MapTable>> {
        self.table.as_ref().filter(|_| self.unseen.is_empty() && self.outside.is_empty())
    }

    /// The table, if the map differs from it only by up to so many added walls, and how many those are.
    pub fn table_under(&self, map: &Map, most_walls: usize) -> Option<(Arc<MapTable>, usize)> {
        let table = self
            .table
            .as_ref()
            .filter(|_| self.outside.is_empty() && self.unseen.len() <= most_walls)?;
        self.unseen.iter().all(|&at| map.is_blocked(at)).then(|| (table.clone(), self.unseen.len()))
    }

    /// Notes that a square may have changed.
    pub fn note(&mut self, square: Square, map: &Map, costs: Option<&Costs>) {
        if self.table.as_ref().is_some_and(|table| table.ground.costs.is_some() != costs.is_some())
        {
            // A table of moves is none of costs, even if they are all 1.
            self.table = None;
        }
        let (differing, differs) = match &*self.stage {
            Stage::Labels(labels) if labels.holds(square) => {
                (&mut self.unseen, !labels.agrees_at(square, map, costs))
            }
            Stage::Labels(_) => (&mut self.outside, !map.is_blocked(square)),
            Stage::Planned { fixed: Some(table), .. } => {
                (&mut self.unseen, !is_as_seen(square, (table.walls(), &table.ground), map, costs))
            }
            _ => return,
        };
        if differs {
            differing.insert(square);
        } else {
            differing.remove(&square);
        }
    }

    /// Whether more credit would bring it closer to the map.
    pub fn has_work(&self) -> bool {
        self.table.is_none() || !self.unseen.is_empty()
    }

    /// Works for about so many steps. After an error it is of no more use, unless that came from `stop`.
    pub fn work(
        &mut self,
        steps: u64,
        map: &Map,
        costs: Option<&Costs>,
        stop: &Stop,
    ) -> Result<()> {
        self.credit = self.credit.saturating_add_unsigned(steps);
        while self.has_work() && self.credit > self.price_of_starting(map) {
            self.table = None;
            self.step(map, costs, stop)?;
            self.table = match &*self.stage {
                Stage::Labels(labels) => labels.table().cloned(),
                Stage::Planned { fixed, .. } => fixed.clone(),
                Stage::Cutting(_) => None,
            };
        }
        if !self.has_work() {
            self.credit = 0;
        }
        Ok(())
    }

    /// The bytes that it takes, once it has labels.
    pub fn memory_usage(&self) -> usize {
        if let Stage::Labels(labels) = &*self.stage { labels.memory_usage() } else { 0 }
    }

    /// The work that it must have saved up, for a stage whose first steps are large.
    fn price_of_starting(&self, map: &Map) -> i64 {
        let squares = map.board().size().map_or(0, |(rows, cols)| rows.saturating_mul(cols));
        let open = squares.saturating_sub(map.wall_count() as u64);
        let price = match &*self.stage {
            Stage::Planned { .. } if self.piece.is_rider() => {
                // A larger one is only refused.
                Baker::price(&self.piece, open.min(MAX_DENSE), false)
            }
            Stage::Planned { .. } => {
                open.saturating_mul(4 * STEPS_A_LINK * self.piece.moves().len() as u64)
            }
            _ => 0,
        };
        price.min(i64::MAX as u64 / 4) as i64
    }

    fn step(&mut self, map: &Map, costs: Option<&Costs>, stop: &Stop) -> Result<()> {
        let price = self.price_of_starting(map);
        match Arc::make_mut(&mut self.stage) {
            Stage::Planned { fixed, .. } if self.piece.is_rider() => {
                let (table, _) =
                    Baker::in_memory((&self.piece, map, costs), DEFAULT_MEMORY_LIMIT, stop)?;
                *fixed = Some(table);
                self.unseen.clear();
            }
            Stage::Planned { lasting, .. } => {
                let tree = Tree::new(connected_parts(&self.piece, map, lasting)?);
                (self.stage, self.credit) =
                    (Arc::new(Stage::Cutting(tree.into())), self.credit - price / 2);
            }
            Stage::Cutting(tree) => match Arc::make_mut(tree).cut_next() {
                Some(steps) => self.credit -= steps as i64,
                None => {
                    let tree = tree.clone();
                    self.relabel(map, costs, tree, 0)?;
                }
            },
            Stage::Labels(labels) => {
                let (tree, bound) = (labels.tree.clone(), labels.bound);
                if !labels.suits(costs) {
                    return self.relabel(map, costs, tree, 0);
                }
                let next = labels.is_between_rounds().then(|| self.unseen.pop_first()).flatten();
                let outcome = match next {
                    Some(square) => {
                        labels.see(square, map, costs).map(|steps| self.credit -= steps)
                    }
                    None => labels.advance(&mut self.credit),
                };
                if let Err(Overflow) = outcome {
                    // These labels are spoilt, and must go even if no wider ones can be made.
                    self.stage = Arc::new(Stage::Cutting(tree.clone()));
                    return self.relabel(map, costs, tree, bound.saturating_mul(GROWTH));
                }
            }
        }
        Ok(())
    }

    /// Starts on new labels for the map as it is, with room for totals of at least so many units.
    fn relabel(
        &mut self,
        map: &Map,
        costs: Option<&Costs>,
        tree: Arc<Tree>,
        least_bound: u64,
    ) -> Result<()> {
        let grid = grid_to_bake(map)?;
        let mean_units = costs.map_or(1, |costs| costs.longest_path(grid).div_ceil(grid.squares()));
        let bound = least_bound.max(4 * (grid.rows + grid.cols) as u64 * mean_units.max(1));
        if bound > MAX_BOUND {
            return Err(too_large());
        }
        self.credit -= 10 * grid.squares() as i64;
        let labels = Labelling::new(&self.piece, map, costs, tree, bound)?;
        self.unseen.clear();
        self.outside =
            grid.whole().squares().filter(|&at| !labels.holds(at) && !map.is_blocked(at)).collect();
        self.stage = Arc::new(Stage::Labels(Box::new(labels)));
        Ok(())
    }
}

/// The graph to cut: that of the map without all walls that may open.
fn connected_parts(piece: &Piece, map: &Map, lasting: &Map) -> Result<Vec<Region>> {
    let (grid, mut most_open) = (grid_to_bake(map)?, Map::new(map.board()));
    lasting.for_each_wall(|wall| {
        most_open.set(wall, map.is_blocked(wall)).expect("the boards are the same")
    });
    let open = grid.squares() - most_open.wall_count() as u64;
    check_memory(2 * Region::memory_usage(offsets(piece).len(), grid.squares(), open))?;
    Ok(MapGraph::new(piece, &most_open, None, grid)?.parts)
}
