//! The proof of a baked map's labels, against moves that are worked out apart from the baker's.

use super::dijkstra::{Direction, MoveGraph};
use crate::baked::table::MapTable;
use crate::error::{Error, Result};
use crate::format::baked::costs::Form;
use crate::labels::End;
use crate::model::square::Square;

/// No move of a sound table weighs so much, and it can be added to a base.
const TOO_HEAVY: u128 = 1 << 62;

/// Says how many stored totals it checked. `open` has the map's open squares.
pub(super) fn prove(table: &MapTable, graph: &MoveGraph<'_>, open: &[Square]) -> Result<u64> {
    let Some(labelled) = table.labelled() else { return Ok(0) };
    let has_ways_back = |&from: &Square| {
        graph
            .moves(from, Direction::Forward)
            .all(|(to, weight)| graph.weight(to, from) == Some(weight))
    };
    let suits = match labelled.form {
        Form::Symmetric if table.ground.costs.is_none() && table.ground.piece.is_reversible() => {
            true
        }
        Form::Symmetric => open.iter().all(has_ways_back),
        Form::RoundTrip => table.ground.piece.is_reversible() && graph.has_one_factor(),
        Form::Directed => true,
    };
    if !suits {
        return Err(Error::damaged("it has one label a square, but the way back needs another"));
    }

    let mut vertices = vec![0; graph.area()];
    open.iter().zip(0..).for_each(|(&square, vertex)| vertices[graph.place(square)] = vertex);
    let moves = |end, vertex: usize, list: &mut Vec<(u32, u64)>| {
        let direction = if end == End::Source { Direction::Forward } else { Direction::Backward };
        for (other, mut weight) in graph.moves(open[vertex], direction) {
            if labelled.form == Form::RoundTrip {
                weight += graph.weight(other, open[vertex]).unwrap_or(TOO_HEAVY);
            }
            list.push((vertices[graph.place(other)], weight.min(TOO_HEAVY) as u64));
        }
    };
    let place = |&square| {
        labelled
            .tiles()
            .place(&labelled.labels().layout, labelled.tiles().spot(square))
            .unwrap_or_default()
    };
    let places = Vec::from_iter(open.iter().map(place));
    labelled.labels().prove(&places, labelled.form.sides(), &moves).map_err(|vertex| {
        Error::damaged(format_args!(
            "the label of square {}, or of a neighbour, is wrong",
            open[vertex]
        ))
    })
}
