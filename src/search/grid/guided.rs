//! A* on a lower bound, from each end in turn, in the form of fringe search.
//!
//! It wins on long ways past few walls, where the bound is nearly exact and a dive runs almost
//! straight to the goal. Elsewhere it gives up after a set number of tries.
//!
//! A search dives depth first through the squares whose moves so far plus bound equal its current
//! estimate. A square with dearer neighbours is set aside, and looked at again once the estimate
//! has to rise. So no square is queued twice, and there is no heap.
//!
//! Walls near the target make a search from the start try every way there, while one from the
//! target notices them at once. Hence both ends, and whichever finishes first.

use super::End;
use crate::board::formula::Verdict;
use crate::board::formula::cone::Cone;
use crate::model::moves::{Move, shifted};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::WallBits;
use crate::model::vector::Vector;
use crate::search::meter::Meter;

/// Moves that one end tries in a turn, after its first.
const TURN: u64 = 128;

/// A square that has been reached, and from where.
#[derive(Clone, Copy, Default)]
struct Reached {
    row: u32,
    col: u32,
    moves: u32,
    parent: u32,
}

impl Reached {
    fn square(self) -> Square {
        (self.row, self.col).into()
    }
}

/// A square whose moves are being tried.
#[derive(Clone, Copy)]
struct Visit {
    node: u32,
    tried: u16,
    /// Whether some move was too dear for the current estimate.
    has_dearer: bool,
}

impl Visit {
    fn new(node: u32) -> Self {
        Self { node, tried: 0, has_dearer: false }
    }
}

/// How one end's turn ended.
enum TurnEnd {
    /// With the goal's place among the nodes.
    Found(u32),
    Unreachable,
    Paused,
    /// The bound fell by more than a move, so the order of the search proves nothing.
    Inconsistent,
}

/// The search from one end.
#[derive(Default)]
struct GuidedSide {
    /// Every square reached, each by a shortest path.
    nodes: Vec<Reached>,
    /// The moves, most promising first.
    ways: Vec<Move>,
    stack: Vec<Visit>,
    set_aside: Vec<Visit>,
    /// The length of path that is being tried, and the least beyond it that has been seen.
    estimate: u32,
    next_estimate: u32,
}

#[derive(Default)]
pub(super) struct GuidedSearch {
    sides: [GuidedSide; 2],
}

/// A query, and how much to spend on it.
pub(super) struct GuidedQuery<'a> {
    pub piece: &'a Piece,
    pub walls: &'a WallBits,
    pub ends: [Square; 2],
    /// The cone that the way from start to target lies in.
    pub cone: Cone,
    /// The moves to try before giving up.
    pub tries: u64,
    pub meter: &'a Meter,
}

impl GuidedSearch {
    /// The distance, unless the search gives up. `bound(a, b)` is at most the distance from a to b.
    /// `seen` is all zero before and after.
    pub fn run(
        &mut self,
        query: &GuidedQuery<'_>,
        bound: impl Fn(Square, Square) -> Option<u32>,
        seen: [&mut [u16]; 2],
        path: Option<&mut Vec<Square>>,
    ) -> Verdict {
        let &GuidedQuery { walls, ends: [from, to], tries, .. } = query;
        let Some(estimate) = bound(from, to) else { return Verdict::Unreachable };
        for end in End::BOTH {
            self.sides[end as usize].start(query, end, estimate, seen[end as usize]);
        }

        // The first turn is long enough for a dive that meets little.
        let (mut end, mut turn, mut moves_tried) = (End::Start, 2 * u64::from(estimate) + TURN, 0);
        let outcome = loop {
            let (side, seen) = (&mut self.sides[end as usize], &mut *seen[end as usize]);
            let outcome = match end {
                End::Start => side.advance(walls, seen, to, turn, |at| bound(at, to)),
                End::Target => side.advance(walls, seen, from, turn, |at| bound(from, at)),
            };
            moves_tried += turn;
            if !matches!(outcome, TurnEnd::Paused) || moves_tried >= tries {
                break outcome;
            }
            (end, turn) = (end.other(), if end == End::Start { turn } else { TURN });
        };

        // It is too short to need stopping.
        query.meter.allows(moves_tried);
        for (side, seen) in self.sides.iter().zip(seen) {
            side.nodes.iter().for_each(|node| seen[walls.tiling.locate(node.square()).0] = 0);
        }
        match outcome {
            TurnEnd::Found(last) => {
                let nodes = &self.sides[end as usize].nodes;
                if let Some(path) = path {
                    let back =
                        |node: &Reached| (node.moves > 0).then(|| nodes[node.parent as usize]);
                    path.extend(
                        std::iter::successors(Some(nodes[last as usize]), back)
                            .map(Reached::square),
                    );
                    if end == End::Start {
                        path.reverse();
                    }
                }
                Verdict::Moves(nodes[last as usize].moves.into())
            }
            TurnEnd::Unreachable => Verdict::Unreachable,
            TurnEnd::Paused | TurnEnd::Inconsistent => Verdict::Unknown,
        }
    }
}

impl GuidedSide {
    fn start(&mut self, query: &GuidedQuery<'_>, end: End, estimate: u32, seen: &mut [u16]) {
        self.ways.clear();
        self.ways.extend(end.ways(query.piece));
        let sign = if end == End::Start { 1 } else { -1 };
        self.ways.sort_unstable_by_key(|&way| {
            let step: Vector = (i64::from(way.step.0) * sign, i64::from(way.step.1) * sign);
            let (a, b) = query.cone.coordinates(step);
            (-(a + b), a.min(b), way)
        });
        let at = query.ends[end as usize];
        self.nodes.clear();
        self.stack.clear();
        self.set_aside.clear();
        self.nodes.push(Reached { row: at.row as u32, col: at.col as u32, moves: 0, parent: 0 });
        self.stack.push(Visit::new(0));
        (self.estimate, self.next_estimate) = (estimate, u32::MAX);
        let (word, bit) = query.walls.tiling.locate(at);
        seen[word] |= bit;
    }

    fn advance(
        &mut self,
        walls: &WallBits,
        seen: &mut [u16],
        goal: Square,
        tries: u64,
        bound: impl Fn(Square) -> Option<u32>,
    ) -> TurnEnd {
        let (ways, mut moves_tried) = (&self.ways[..], 0);
        let apart = |at: Square| at.squared_distance(goal);
        'visits: while moves_tried < tries {
            if self.stack.is_empty() {
                std::mem::swap(&mut self.stack, &mut self.set_aside);
                self.estimate = std::mem::replace(&mut self.next_estimate, u32::MAX);
            }
            let Some(mut visit) = self.stack.pop() else { return TurnEnd::Unreachable };
            let node = self.nodes[visit.node as usize];
            let (from, moves) = (node.square(), node.moves + 1);
            if from == goal {
                return TurnEnd::Found(visit.node);
            }
            // Of the two best moves, the one that heads straighter for the goal goes first: that
            // keeps the most ways open around the next wall.
            let swap = matches!(ways, [a, b, ..]
                if apart(shifted(from, b.step, 1)) < apart(shifted(from, a.step, 1)));
            for turn in usize::from(visit.tried)..ways.len() {
                moves_tried += 1;
                let way = &ways[turn ^ usize::from(swap & (turn < 2))];
                let to = shifted(from, way.step, 1);
                let (word, bit) = walls.tiling.locate(to);
                let is_stopped = || way.landings(from, |at| walls.is_open(at)).next().is_none();
                if (walls.words[word] | seen[word]) & bit != 0
                    || !way.is_plain_leap() && is_stopped()
                {
                    continue;
                }
                let Some(rest) = bound(to) else { continue };
                match rest.saturating_add(moves) {
                    estimate if estimate < self.estimate => return TurnEnd::Inconsistent,
                    estimate if estimate > self.estimate => {
                        visit.has_dearer = true;
                        self.next_estimate = self.next_estimate.min(estimate);
                    }
                    _ => {
                        seen[word] |= bit;
                        self.stack.push(Visit { tried: turn as u16 + 1, ..visit });
                        self.stack.push(Visit::new(self.nodes.len() as u32));
                        let (row, col) = (to.row as u32, to.col as u32);
                        self.nodes.push(Reached { row, col, moves, parent: visit.node });
                        continue 'visits;
                    }
                }
            }
            if visit.has_dearer {
                self.set_aside.push(Visit::new(visit.node));
            }
        }
        TurnEnd::Paused
    }
}

/// Whether the search can take this piece: each move has one landing.
pub(super) fn suits(piece: &Piece) -> bool {
    piece.moves().iter().all(|way| way.range == 1)
}
