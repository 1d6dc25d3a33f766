//! A map as the graph that labels are made of.

use crate::error::Result;
use crate::format::baked::costs::Form;
use crate::labels::build::region::Region;
use crate::labels::build::weights::{NO_MOVE, Weights};
use crate::model::costs::Costs;
use crate::model::costs::scale::{Diagonal, Scale};
use crate::model::costs::weights::MoveWeights;
use crate::model::map::Map;
use crate::model::moves::{Offset, is_diagonal};
use crate::model::piece::Piece;
use crate::model::tiling::Tiling;

/// A map's open squares, numbered row by row, in their connected parts.
pub(crate) struct MapGraph {
    pub parts: Vec<Region>,
    pub part_of: Vec<u32>,
    /// Without them, each move counts 1 both ways.
    pub weights: Option<Weights>,
    pub form: Form,
    /// No cheapest path has more units of terrain, if the scale depends on that.
    pub most_units: u64,
}

/// The open squares of a map, row by row.
pub(super) fn open_squares(map: &Map, grid: Tiling) -> Vec<Offset> {
    let mut open = Vec::with_capacity(grid.rows * grid.cols - map.wall_count());
    let squares = grid.whole().squares().filter(|&square| !map.is_blocked(square));
    open.extend(squares.map(|square| (square.row as i32, square.col as i32)));
    open
}

/// Where one move of a piece that does not ride leads, or comes from, in order. The reverse of each is
/// as far from the other end. Every vertex has a link for each.
pub(crate) fn offsets(piece: &Piece) -> Vec<Offset> {
    let mut offsets = Vec::new();
    for way in piece.moves() {
        let range = way.range as i32;
        let times = (-range..=range).filter(|&times| times != 0);
        offsets.extend(times.map(|times| (way.step.0 * times, way.step.1 * times)));
    }
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

/// The place among [`offsets`] of so many of a move's steps.
pub(crate) fn link_of(offsets: &[Offset], (rows, cols): Offset, times: i32) -> usize {
    offsets.partition_point(|&at| at < (rows * times, cols * times))
}

/// Whether a move and its reverse always weigh what their two squares do, times one factor.
pub(crate) fn suits_round_trips(piece: &Piece, costs: &Costs, scale: Scale) -> bool {
    let factors = Vec::from_iter(piece.steps().map(|step| scale.factor(step)));
    let is_entering = costs.terrain.as_ref().is_some_and(|terrain| terrain.steps.is_none());
    is_entering && piece.is_reversible() && factors.iter().all(|&factor| factor == factors[0])
}

/// Whether labels need weights. Those without serve only if each move counts 1 both ways.
pub(super) fn is_weighted(piece: &Piece, costs: Option<&Costs>) -> bool {
    costs.is_some() || !piece.is_reversible()
}

impl MapGraph {
    /// The map has the walls of the costs.
    pub fn new(piece: &Piece, map: &Map, costs: Option<&Costs>, grid: Tiling) -> Result<Self> {
        let (squares, offsets) = (open_squares(map, grid), offsets(piece));
        let degree = offsets.len();
        let mut numbers = vec![0; grid.rows * grid.cols];
        (0..).zip(&squares).for_each(|(number, &at)| numbers[grid.index(at.into())] = number);
        let vertices = 0..squares.len() as u32;
        let mut links = Vec::from_iter(vertices.flat_map(|own| std::iter::repeat_n(own, degree)));
        let is_weighted = is_weighted(piece, costs);
        let mut toward = vec![NO_MOVE; if is_weighted { links.len() } else { 0 }];
        let mut away = toward.clone();

        // The scale follows from the graph, so until then a weight is in units of terrain.
        let unscaled = Costs::new().scale(0);
        let units = MoveWeights::new(costs, grid, &unscaled);
        for (number, way) in piece.numbered_moves() {
            let slot = |times| link_of(&offsets, way.step, times);
            let slots = Vec::from_iter((1..=way.range as i32).map(slot));
            for (own, &from) in squares.iter().enumerate() {
                for (to, &slot) in way.landings(from.into(), |at| map.is_open(at)).zip(&slots) {
                    let Some(weight) = units.of(from.into(), (number, way.step), to) else {
                        continue;
                    };
                    let other = numbers[grid.index(to)];
                    let there = own * degree + slot;
                    let back = other as usize * degree + (degree - 1 - slot);
                    (links[there], links[back]) = (other, own as u32);
                    if is_weighted {
                        (away[there], toward[back]) = (weight as u64, weight as u64);
                    }
                }
            }
        }
        drop(numbers);

        let whole = Region::new(squares, links, degree);
        let (parts, part_of) = if is_weighted { whole.numbered() } else { whole }.split(&[]);
        let (form, sides) = if toward == away {
            (Form::Symmetric, vec![away])
        } else {
            (Form::Directed, vec![toward, away])
        };
        let weights = is_weighted.then(|| Weights::new(sides));
        let mut graph = Self { parts, part_of, weights, form, most_units: 0 };
        costs.map_or(Ok(()), |costs| graph.apply(piece, costs, grid, &offsets))?;
        Ok(graph)
    }

    /// Turns units into the weights of the smallest exact scale, and chooses the form.
    fn apply(
        &mut self,
        piece: &Piece,
        costs: &Costs,
        grid: Tiling,
        offsets: &[Offset],
    ) -> Result<()> {
        let Some(weights) = &mut self.weights else { return Ok(()) };
        if costs.diagonal == Diagonal::Sqrt2 && offsets.iter().copied().any(is_diagonal) {
            let bounds = self.parts.iter().map(|region| weights.diameter_bound(region));
            self.most_units = bounds.max().unwrap_or(0).min(costs.longest_path(grid));
        }
        let scale = costs.scale(self.most_units);
        if let [toward, away] = &mut weights.sides[..]
            && suits_round_trips(piece, costs, scale)
        {
            for (back, there) in toward.iter_mut().zip(away) {
                *back = NO_MOVE.min(*back + *there);
            }
            weights.sides.truncate(1);
            self.form = Form::RoundTrip;
        }
        weights.multiply(&Vec::from_iter(offsets.iter().map(|&step| scale.factor(step))))
    }
}
