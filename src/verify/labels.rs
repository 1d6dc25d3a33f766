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
pub(super) fn prove(table: &MapTable, open: &[Square]) -> Result<u64> {
    let Some(labelled) = table.labelled() else { return Ok(0) };
    let (ground, graph) = (&table.ground, MoveGraph::new(table, table.ground.scale));
    let has_ways_back = |&from: &Square| {
        let mut moves = graph.moves(from, Direction::Forward);
        moves.all(|(to, weight)| graph.weight(to, from) == Some(weight))
    };
    let suits = match labelled.form {
        Form::Symmetric if ground.costs.is_none() && ground.piece.is_reversible() => true,
        Form::Symmetric => open.iter().all(has_ways_back),
        Form::RoundTrip => ground.piece.is_reversible() && graph.has_one_factor(),
        Form::Directed => true,
    };
    if !suits {
        return Err(Error::damaged("it has one label a square, but the way back needs another"));
    }

    let mut vertices = vec![0; ground.grid.squares() as usize];
    open.iter().zip(0..).for_each(|(&at, vertex)| vertices[ground.grid.index(at)] = vertex);
    let moves = |end, vertex: usize, list: &mut Vec<(u32, u64)>| {
        let direction = if end == End::Source { Direction::Forward } else { Direction::Backward };
        for (other, mut weight) in graph.moves(open[vertex], direction) {
            if labelled.form == Form::RoundTrip {
                weight += graph.weight(other, open[vertex]).unwrap_or(TOO_HEAVY);
            }
            list.push((vertices[ground.grid.index(other)], weight.min(TOO_HEAVY) as u64));
        }
    };
    let records = |&at: &Square| labelled.records(labelled.spots(at, at)).expect("it is open");
    let records = Vec::from_iter(open.iter().map(records));
    labelled.labels().prove(&records, labelled.form.sides(), &moves).map_err(|vertex| {
        let square = open[vertex];
        Error::damaged(format_args!("the label of square {square}, or of a neighbour, is wrong"))
    })
}
