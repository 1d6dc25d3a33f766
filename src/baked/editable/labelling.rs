//! Labels for one state of a map: its squares as vertices, and its moves as weights.

use std::sync::Arc;

use crate::baked::baker::DEFAULT_MEMORY_LIMIT;
use crate::baked::baker::graph::offsets;
use crate::baked::table::MapTable;
use crate::error::{Error, Result};
use crate::format::baked::costs::Form;
use crate::format::baked::labels::LabelledSquares;
use crate::format::baked::tiles::Tiles;
use crate::format::baked::{Ground, Store};
use crate::labels::build::weights::too_large;
use crate::labels::mend::entries::Entries;
use crate::labels::mend::tree::Tree;
use crate::labels::mend::{Mender, Overflow, Shape};
use crate::model::costs::Costs;
use crate::model::costs::scale::Diagonal;
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::moves::{Offset, shifted};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::Tiling;

const NO_VERTEX: u32 = u32::MAX;

/// The map and the costs that it has seen, and labels that are, or are becoming, theirs.
#[derive(Clone)]
pub(super) struct Labelling {
    ground: Ground,
    walls: Arc<Map>,
    /// No total in a label may have more units of terrain.
    pub bound: u64,
    pub tree: Arc<Tree>,
    /// Each square's, row by row.
    vertices: Arc<[u32]>,
    /// Where each link of a vertex leads.
    links: Vec<Offset>,
    /// The squares, from a changed one, whose moves may change with it.
    watchers: Vec<Offset>,
    form: Form,
    tiles: Tiles,
    mender: Mender,
    /// The vertices that have had their first weights.
    weighed: u32,
    /// The finished labels. The mender has lent it their bytes.
    table: Option<Arc<MapTable>>,
}

impl Labelling {
    /// Lays the labels out, and leaves all labelling to [`Labelling::advance`].
    pub fn new(
        piece: &Piece,
        map: &Map,
        costs: Option<&Costs>,
        tree: Arc<Tree>,
        bound: u64,
    ) -> Result<Self> {
        let grid = Tiling::of(map.board()).expect("the board was cut");
        // A cheapest path is the sum of two labels.
        let scale = costs.unwrap_or(&Costs::new()).scale(2 * bound);
        let ground =
            Ground { piece: piece.clone(), board: map.board(), grid, costs: costs.cloned(), scale };
        let form = form_of(&ground);
        let is_exact_for_any_path = costs.is_none_or(|costs| costs.diagonal != Diagonal::Sqrt2);
        let factor =
            if is_exact_for_any_path { scale.straight.max(scale.diagonal) } else { scale.straight };
        let shape = bound
            .checked_mul(factor)
            .and_then(|limit| Shape::new(tree.clone(), limit, form.sides()));
        let shape = shape.ok_or_else(too_large)?;
        let squares = tree.positions.iter().map(|&at| Square::from(at));
        let (tiles, side_bytes) =
            Tiles::new(grid, &shape.layout, squares.clone().zip(shape.lengths()))
                .ok_or_else(too_large)?;
        // Patterns take about as much again as the records, and up to four times with terrain.
        check_memory(
            side_bytes as u64 * form.sides() as u64 * if costs.is_some() { 5 } else { 2 },
        )?;

        let mut vertices = vec![NO_VERTEX; grid.rows * grid.cols];
        (0..).zip(squares.clone()).for_each(|(vertex, at)| vertices[grid.index(at)] = vertex);
        let places = squares.filter_map(|at| tiles.place(&shape.layout, tiles.spot(at))).collect();
        let (entries, links) =
            (Entries::new(shape.layout, places, side_bytes, form.sides()), offsets(piece));
        let legs = piece.moves().iter().flat_map(|way| way.legs).flatten();
        let mut watchers = Vec::from_iter(legs.map(|(row, col)| (-row, -col)).chain([(0, 0)]));
        watchers.extend(&links);
        watchers.sort_unstable();
        watchers.dedup();
        Ok(Self {
            mender: Mender::new(shape, entries, links.len(), form.sides()),
            walls: Arc::new(map.clone()),
            vertices: vertices.into(),
            weighed: 0,
            table: None,
            ground,
            bound,
            tree,
            links,
            watchers,
            form,
            tiles,
        })
    }

    /// The labels, if they are finished for all that it has seen.
    #[inline]
    pub fn table(&self) -> Option<&Arc<MapTable>> {
        self.table.as_ref()
    }

    /// Whether a square of the board has a place in the labels.
    pub fn holds(&self, square: Square) -> bool {
        self.vertices[self.ground.grid.index(square)] != NO_VERTEX
    }

    /// Whether a square is as it has seen it.
    pub fn agrees_at(&self, square: Square, map: &Map, costs: Option<&Costs>) -> bool {
        is_as_seen(square, (&self.walls, &self.ground), map, costs)
    }

    /// Whether its form and its scale serve these costs.
    pub fn suits(&self, costs: Option<&Costs>) -> bool {
        let unit =
            |costs: &Costs| costs.terrain.as_ref().map(|terrain| (terrain.unit, terrain.finer));
        self.ground.costs.as_ref().map(unit) == costs.map(unit)
    }

    /// Whether it can [see](Labelling::see) a change now.
    pub fn is_between_rounds(&self) -> bool {
        self.weighed as usize == self.tree.positions.len() && !self.mender.is_mending()
    }

    /// Takes over a square that it holds from a map and costs that it suits, and gives the work that took.
    pub fn see(
        &mut self,
        square: Square,
        map: &Map,
        costs: Option<&Costs>,
    ) -> Result<i64, Overflow> {
        if let Some(table) = self.table.take() {
            let labels = table.labelled().expect("it was made of labels").labels().clone();
            drop(table);
            self.mender.entries.take_back(labels);
        }
        let is_wall = map.is_blocked(square);
        Arc::make_mut(&mut self.walls).set(square, is_wall).expect("the square is on the board");
        if let Some((seen, costs)) = self.ground.costs.as_mut().zip(costs).filter(|_| !is_wall) {
            seen.copy_square(costs, square);
        }
        for at in 0..self.watchers.len() {
            self.weigh(shifted(square, self.watchers[at], 1))?;
        }
        Ok(self.steps_to_weigh() * self.watchers.len() as i64)
    }

    /// Works toward [`Labelling::table`] until that is there or the credit is spent.
    pub fn advance(&mut self, credit: &mut i64) -> Result<(), Overflow> {
        let mut children = Vec::new();
        while let Some(&square) = self.tree.positions.get(self.weighed as usize) {
            if *credit <= 0 {
                return Ok(());
            }
            *credit -=
                self.mender.blank(self.weighed, &mut children) as i64 + self.steps_to_weigh();
            self.weigh(square.into())?;
            self.weighed += 1;
        }
        if self.table.is_none() && self.mender.advance(credit)? {
            // SAFETY: the entries were given the places of these tiles.
            let labelled = unsafe {
                LabelledSquares::new(self.tiles.clone(), self.mender.entries.lend(), self.form)
            };
            let (ground, squares) = (self.ground.clone(), self.tree.positions.len());
            self.table = Some(Arc::new(MapTable::with_walls(
                ground,
                squares,
                Store::Labels(labelled),
                &self.walls,
            )));
        }
        Ok(())
    }

    /// The bytes of the labels, and of all that it keeps to mend them.
    pub fn memory_usage(&self) -> usize {
        let labels = self.table.iter().filter_map(|table| Some(table.labelled()?.labels()));
        let lent: usize = labels.map(|labels| labels.records.len() + labels.patterns.len()).sum();
        lent + self.mender.memory_usage() + self.tiles.bytes.len() + size_of_val(&*self.vertices)
    }

    fn steps_to_weigh(&self) -> i64 {
        5 * self.links.len() as i64
    }

    /// Tells the mender of every move from any square.
    fn weigh(&mut self, from: Square) -> Result<(), Overflow> {
        let Self {
            ground: Ground { piece, grid, costs, scale, .. },
            walls,
            vertices,
            links,
            form,
            ..
        } = &*self;
        let vertex =
            |at: Square| Some(vertices[grid.index(at)]).filter(|&vertex| vertex != NO_VERTEX);
        let Some(own) = grid.contains(from).then(|| vertex(from)).flatten() else { return Ok(()) };
        let is_open =
            |at: Square| grid.contains(at) && vertex(at).is_some() && !walls.is_blocked(at);
        let weights = MoveWeights::new(costs.as_ref(), *grid, scale);
        let mut moves = vec![None; links.len()];
        for (number, way) in piece.numbered_moves().filter(|_| is_open(from)) {
            for (times, to) in (1..).zip(way.landings(from, is_open)) {
                let link =
                    links.partition_point(|&at| at < (way.step.0 * times, way.step.1 * times));
                let back = if *form == Form::RoundTrip {
                    weights.of(to, (number, way.step), from)
                } else {
                    Some(0)
                };
                let weight = weights.of(from, (number, way.step), to).zip(back);
                moves[link] = vertex(to).zip(weight.map(|(there, back)| there + back));
            }
        }
        let is_open = is_open(from);
        self.mender.set_open(own, is_open);
        moves.into_iter().enumerate().try_for_each(|(link, to)| self.mender.set_move(own, link, to))
    }
}

/// Whether a square of a map and its costs is as it is in those of a table.
pub(super) fn is_as_seen(
    square: Square,
    (walls, ground): (&Map, &Ground),
    map: &Map,
    costs: Option<&Costs>,
) -> bool {
    let is_wall = map.is_blocked(square);
    let has_its_cost =
        |(seen, costs): (&Costs, &Costs)| seen.agree_at(costs, ground.grid.index(square));
    walls.is_blocked(square) == is_wall
        && (is_wall || ground.costs.as_ref().zip(costs).is_none_or(has_its_cost))
}

/// The form that serves whatever the walls and the costs of entering become.
fn form_of(Ground { piece, costs, scale, .. }: &Ground) -> Form {
    let mut factors = piece.steps().map(|step| scale.factor(step));
    let first = factors.next();
    match costs.as_ref().and_then(|costs| costs.terrain.as_ref()) {
        _ if !piece.is_reversible() => Form::Directed,
        None => Form::Symmetric,
        Some(terrain) if terrain.steps.is_none() && factors.all(|it| Some(it) == first) => {
            Form::RoundTrip
        }
        Some(_) => Form::Directed,
    }
}

pub(super) fn check_memory(expected: u64) -> Result<()> {
    if expected <= DEFAULT_MEMORY_LIMIT {
        return Ok(());
    }
    Err(Error::limit(format!(
        "a table that follows this map would take over {} MiB, which is past the limit of {} MiB. Without \
         a table, queries are searched",
        expected >> 20,
        DEFAULT_MEMORY_LIMIT >> 20
    )))
}
