//! Labels for one state of a map: its squares as vertices, and its moves as weights.

use std::sync::Arc;

use crate::baked::baker::DEFAULT_MEMORY_LIMIT;
use crate::baked::baker::graph::{link_of, offsets, suits_round_trips};
use crate::baked::table::MapTable;
use crate::error::{Error, Result};
use crate::format::baked::costs::Form;
use crate::format::baked::labels::LabelledSquares;
use crate::format::baked::tiles::Tiles;
use crate::format::baked::{Ground, Store};
use crate::labels::build::weights::too_large;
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
        let limit = bound.checked_mul(factor).ok_or_else(too_large)?;
        let shape = Shape::new(tree.clone(), limit, form.sides()).ok_or_else(too_large)?;
        let squares = tree.positions.iter().map(|&at| Square::from(at));
        let lengths = squares.clone().zip(shape.lengths());
        let (tiles, placement) =
            Tiles::new(grid, shape.layout, form.sides(), lengths).ok_or_else(too_large)?;
        // Patterns take about as much again as the records, and up to four times with terrain.
        check_memory(placement.byte_len() as u64 * if costs.is_some() { 5 } else { 2 })?;

        let mut vertices = vec![NO_VERTEX; grid.rows * grid.cols];
        (0..).zip(squares).for_each(|(vertex, at)| vertices[grid.index(at)] = vertex);
        let links = offsets(piece);
        let legs = piece.moves().iter().flat_map(|way| way.legs).flatten();
        let mut watchers = Vec::from_iter(legs.map(|(row, col)| (-row, -col)).chain([(0, 0)]));
        watchers.extend(&links);
        watchers.sort_unstable();
        watchers.dedup();
        Ok(Self {
            mender: Mender::new(shape, placement, links.len()),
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

    /// Whether a square has a place in the labels.
    pub fn holds(&self, square: Square) -> bool {
        self.vertex(square).is_some()
    }

    fn vertex(&self, square: Square) -> Option<u32> {
        let grid = self.ground.grid;
        let vertex = grid.contains(square).then(|| self.vertices[grid.index(square)]);
        vertex.filter(|&vertex| vertex != NO_VERTEX)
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
            let (tiles, labels) = (self.tiles.clone(), self.mender.entries.lend());
            // SAFETY: the entries were given the places of these tiles.
            let store = Store::Labels(unsafe { LabelledSquares::new(tiles, labels, self.form) });
            let (ground, squares) = (self.ground.clone(), self.tree.positions.len());
            self.table = Some(Arc::new(MapTable::with_walls(ground, squares, store, &self.walls)));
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
        let Some(own) = self.vertex(from) else { return Ok(()) };
        let Ground { piece, grid, costs, scale, .. } = &self.ground;
        let is_open = |at: Square| self.holds(at) && !self.walls.is_blocked(at);
        let weights = MoveWeights::new(costs.as_ref(), *grid, scale);
        let mut moves = vec![None; self.links.len()];
        for (number, way) in piece.numbered_moves().filter(|_| is_open(from)) {
            for (times, to) in (1..).zip(way.landings(from, is_open)) {
                let mut weight = weights.of(from, (number, way.step), to);
                if self.form == Form::RoundTrip {
                    let back = weights.of(to, (number, way.step), from);
                    weight = weight.zip(back).map(|(there, back)| there + back);
                }
                moves[link_of(&self.links, way.step, times)] = self.vertex(to).zip(weight);
            }
        }
        self.mender.set_open(own, !self.walls.is_blocked(from));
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
    match costs.as_ref().filter(|costs| costs.terrain.is_some()) {
        None if piece.is_reversible() => Form::Symmetric,
        Some(costs) if suits_round_trips(piece, costs, *scale) => Form::RoundTrip,
        _ => Form::Directed,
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
