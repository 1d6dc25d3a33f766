//! A* on a lower bound, from each end in turn.
//!
//! A search dives depth first through the squares whose moves so far plus bound equal its current
//! estimate. A square with dearer neighbours is set aside, and looked at again once the estimate
//! has to rise. So no square is queued twice, and there is no heap.
//!
//! Walls near the target make a search from the start try every way there, while one from the
//! target notices them at once. Hence both ends, and whichever finishes first.

use super::End;
use crate::model::map::set_bits;
use crate::model::moves::{Move, shifted};
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::WallBits;

/// Squares that one end expands in a turn, after its first.
const TURN: u64 = 32;

#[derive(Clone, Copy, Default)]
struct Node {
    row: u32,
    col: u32,
    moves: u32,
    parent: u32,
}

impl Node {
    fn square(self) -> Square {
        (self.row, self.col).into()
    }
}

enum Progress {
    Found(u32),
    Unreachable,
    Paused,
    /// The bound fell by more than a move, so the order of the search proves nothing.
    Inconsistent,
}

#[derive(Default)]
struct Side {
    /// Every square reached, each by a shortest path.
    nodes: Vec<Node>,
    stack: Vec<u32>,
    set_aside: Vec<u32>,
    estimate: u32,
    next_estimate: u32,
}

#[derive(Default)]
pub(super) struct GuidedSearch {
    sides: [Side; 2],
}

/// A query, and how much to spend on it.
pub(super) struct Quest<'a> {
    pub piece: &'a Piece,
    pub walls: &'a WallBits,
    pub ends: [Square; 2],
    pub expansions: u64,
}

impl GuidedSearch {
    /// The distance, or `None` if the search gives up. `bound(a, b)` is at most the distance from a
    /// to b. `seen` is all zero before and after.
    pub fn run(
        &mut self,
        quest: &Quest<'_>,
        bound: impl Fn(Square, Square) -> Option<u32>,
        seen: [&mut [u16]; 2],
        path: Option<&mut Vec<Square>>,
    ) -> Option<Option<u32>> {
        let &Quest { piece, walls, ends: [from, to], expansions } = quest;
        let Some(estimate) = bound(from, to) else { return Some(None) };
        for end in End::BOTH {
            self.sides[end as usize].start(
                quest.ends[end as usize],
                estimate,
                walls,
                seen[end as usize],
            );
        }

        // The first turn is long enough for a dive that meets little.
        let (mut end, mut turn, mut spent) = (End::Start, u64::from(estimate) * 5 / 4 + TURN, 0);
        let progress = loop {
            let (side, seen) = (&mut self.sides[end as usize], &mut *seen[end as usize]);
            let progress = match end {
                End::Start => {
                    side.advance(end.ways(piece), walls, seen, to, turn, |at| bound(at, to))
                }
                End::Target => {
                    side.advance(end.ways(piece), walls, seen, from, turn, |at| bound(from, at))
                }
            };
            spent += turn;
            if !matches!(progress, Progress::Paused) || spent >= expansions {
                break progress;
            }
            (end, turn) = (end.other(), if end == End::Start { turn } else { TURN });
        };

        for (side, seen) in self.sides.iter().zip(seen) {
            side.nodes.iter().for_each(|node| seen[walls.tiling.locate(node.square()).0] = 0);
        }
        match progress {
            Progress::Found(last) => {
                let nodes = &self.sides[end as usize].nodes;
                if let Some(path) = path {
                    let back = |node: &Node| (node.moves > 0).then(|| nodes[node.parent as usize]);
                    path.extend(
                        std::iter::successors(Some(nodes[last as usize]), back).map(Node::square),
                    );
                    if end == End::Start {
                        path.reverse();
                    }
                }
                Some(Some(nodes[last as usize].moves))
            }
            Progress::Unreachable => Some(None),
            Progress::Paused | Progress::Inconsistent => None,
        }
    }
}

impl Side {
    fn start(&mut self, at: Square, estimate: u32, walls: &WallBits, seen: &mut [u16]) {
        self.nodes.clear();
        self.stack.clear();
        self.set_aside.clear();
        self.nodes.push(Node { row: at.row as u32, col: at.col as u32, moves: 0, parent: 0 });
        self.stack.push(0);
        (self.estimate, self.next_estimate) = (estimate, u32::MAX);
        let (word, bit) = walls.tiling.locate(at);
        seen[word] |= bit;
    }

    fn advance(
        &mut self,
        ways: &[Move],
        walls: &WallBits,
        seen: &mut [u16],
        goal: Square,
        expansions: u64,
        bound: impl Fn(Square) -> Option<u32>,
    ) -> Progress {
        let (tiling, plain) = (walls.tiling, ways.iter().all(|way| way.is_plain_leap()));
        let (words, seen) = (&walls.words[..], &mut seen[..walls.words.len()]);
        for _ in 0..expansions {
            if self.stack.is_empty() {
                std::mem::swap(&mut self.stack, &mut self.set_aside);
                self.estimate = std::mem::replace(&mut self.next_estimate, u32::MAX);
            }
            let Some(parent) = self.stack.pop() else { return Progress::Unreachable };
            let node = self.nodes[parent as usize];
            let (from, moves) = (node.square(), node.moves + 1);
            if from == goal {
                return Progress::Found(parent);
            }

            let mut fresh = 0_u64;
            for (index, way) in ways.iter().enumerate() {
                let (word, bit) = tiling.locate(shifted(from, way.step, 1));
                let legal = plain || way.landings(from, |at| walls.is_open(at)).next().is_some();
                fresh |= u64::from(((words[word] | seen[word]) & bit == 0) & legal) << index;
            }

            let (first, mut dearer) = (self.stack.len(), u32::MAX);
            let mut nearest = (i64::MAX, first);
            for index in set_bits(fresh) {
                let to = shifted(from, ways[index].step, 1);
                let estimate = bound(to).map_or(u32::MAX, |rest| rest.saturating_add(moves));
                if estimate > self.estimate {
                    dearer = dearer.min(estimate);
                    continue;
                } else if estimate < self.estimate {
                    return Progress::Inconsistent;
                }
                let (word, bit) = tiling.locate(to);
                seen[word] |= bit;
                let apart = (to.row - goal.row).pow(2) + (to.col - goal.col).pow(2);
                nearest = nearest.min((apart, self.stack.len()));
                self.stack.push(self.nodes.len() as u32);
                self.nodes.push(Node { row: to.row as u32, col: to.col as u32, moves, parent });
            }
            // Heading straight for the goal keeps the most ways open around the next wall.
            if let Some(last) = self.stack.len().checked_sub(1).filter(|&last| last >= first) {
                self.stack.swap(nearest.1, last);
            }
            if dearer != u32::MAX {
                self.set_aside.push(parent);
                self.next_estimate = self.next_estimate.min(dearer);
            }
        }
        Progress::Paused
    }
}

/// Whether the search can take this piece: one bit a move, and one landing a move.
pub(crate) fn suits(piece: &Piece) -> bool {
    piece.moves().len() <= 64 && piece.moves().iter().all(|way| way.range == 1)
}
