//! The clearance BFS: one search from the origin that stands for every source on every board.
//!
//! On an empty board a path is legal exactly when its bounding box fits. So a state is a
//! displacement and a reach, and a state is dropped when an earlier one fits wherever it does.

use super::labels::{Labels, Reach};
use crate::format::grid::{Shape, Width};
use crate::model::moves::Offset;
use crate::model::piece::Piece;

#[derive(Clone, Copy)]
struct State {
    at: Offset,
    reach: Reach,
}

struct Search {
    labels: Labels,
    limit: i32,
    hops: Box<[Offset]>,
    /// For each hop, how far apart its ends lie among the cells.
    apart: Box<[isize]>,
    /// The most rows or columns of any hop.
    longest: i32,
    level: u16,
    next: Vec<State>,
}

/// The labels of every displacement, or `None` if a distance outgrows a cell or `go_on`, which is
/// asked often, says to stop.
pub(super) fn search(
    piece: &Piece,
    shape: Shape,
    go_on: &mut dyn FnMut(&Labels) -> bool,
) -> Option<Labels> {
    let mut hops = piece.hops(shape.limit);
    // Short hops stray least, so they close a displacement soonest, with the fewest labels.
    hops.sort_by_key(|hop| hop.0.abs().max(hop.1.abs()));
    let mut search = Search {
        labels: Labels::new(shape),
        limit: shape.limit as i32,
        apart: hops
            .iter()
            .map(|h| h.0 as isize * shape.extent(1) as isize + h.1 as isize)
            .collect(),
        longest: hops.iter().map(|hop| hop.0.abs().max(hop.1.abs())).max().unwrap_or(0),
        hops: hops.into(),
        level: 0,
        next: Vec::new(),
    };
    // A rider has so many moves that it pays to know which displacements still want a label.
    let mut open = piece.is_rider().then(|| reachable(piece, shape));
    search.settle(State { at: (0, 0), reach: Reach::NONE });
    while !search.next.is_empty() {
        if search.level == Width::Two.unreachable() {
            return None;
        }
        search.level += 1;
        let room = Vec::with_capacity(search.next.len() + 64);
        let frontier = std::mem::replace(&mut search.next, room);
        if let Some(open) = &mut open {
            open.retain(|&at| !search.labels.closed[shape.index(at)]);
        }
        match &open {
            Some(open) if frontier.len() * 4 > open.len() => {
                for &at in open {
                    search.pull(at);
                    if !go_on(&search.labels) {
                        return None;
                    }
                }
            }
            _ => search.push(&frontier, go_on)?,
        }
    }
    Some(search.labels)
}

impl Search {
    /// Tries every move from every state of the frontier.
    fn push(&mut self, frontier: &[State], go_on: &mut dyn FnMut(&Labels) -> bool) -> Option<()> {
        let mut waiting = Vec::new();
        let shape = self.labels.shape;
        // Away from folds and limits, a hop is a fixed distance between cells.
        let inner =
            |axis: usize| self.longest - shape.origin(axis) as i32..self.limit - self.longest;
        let (rows, cols) = (inner(0), inner(1));
        for from in frontier {
            let (index, (row, col)) = (shape.index(from.at) as isize, from.at);
            let inside = rows.start <= row && row < rows.end && cols.start <= col && col < cols.end;
            let mut hop = 0;
            while hop < self.hops.len() {
                let (step, apart) = (self.hops[hop], self.apart[hop]);
                hop += 1;
                if inside && self.labels.closed[(index + apart) as usize] {
                    continue;
                }
                let at = (row + step.0, col + step.1);
                match self.arrive(at, from.reach) {
                    Some(state) if self.labels.shape.rectangles && !state.reach.is_tight(at) => {
                        waiting.push(state);
                    }
                    Some(state) => self.settle(state),
                    None => {}
                }
            }
            self.labels.work += hop as u64;
            if !go_on(&self.labels) {
                return None;
            }
        }
        // Small boxes go first, so that no label is stored only to be beaten within its level.
        waiting.retain(|state| !self.labels.closed[self.labels.shape.index(state.at)]);
        waiting.sort_by_key(|state| state.reach.height() + state.reach.width());
        for state in waiting {
            self.settle(state);
            if !go_on(&self.labels) {
                return None;
            }
        }
        Some(())
    }

    /// Tries the moves that end on one displacement, until it is closed.
    fn pull(&mut self, at: Offset) {
        let shape = self.labels.shape;
        let index = shape.index(at);
        let mut hop = 0;
        while hop < self.hops.len() && !self.labels.closed[index] {
            let from = (at.0 - self.hops[hop].0, at.1 - self.hops[hop].1);
            hop += 1;
            if from.0.abs() >= self.limit || from.1.abs() >= self.limit {
                continue;
            }
            let source = shape.index(from);
            let mut next = self.labels.newest[source];
            if next == 0 && self.labels.first[source] == self.level {
                self.offer(at, Reach::NONE.including(from));
            }
            while next != 0 {
                let label = self.labels.arena[next as usize];
                next = if label.level + 1 < self.level { 0 } else { label.older };
                if label.level + 1 == self.level {
                    let (rows, cols) =
                        (shape.folded[0] && from.0 < 0, shape.folded[1] && from.1 < 0);
                    self.offer(at, label.reach.mirrored(rows, cols));
                }
            }
        }
        self.labels.work += hop as u64;
    }

    #[inline(always)]
    fn offer(&mut self, at: Offset, reach: Reach) {
        if let Some(state) = self.arrive(at, reach) {
            self.settle(state);
        }
    }

    /// The folded state of a path that goes on to `at`, unless it outgrows the limit or comes too
    /// late.
    #[inline(always)]
    fn arrive(&self, at: Offset, reach: Reach) -> Option<State> {
        let (shape, limit) = (&self.labels.shape, self.limit);
        let outside = at.0 >= limit || at.0 <= -limit || at.1 >= limit || at.1 <= -limit;
        if outside || self.labels.closed[shape.index(at)] {
            return None;
        }
        let reach = reach.including(at);
        if reach.height() as i32 >= limit || reach.width() as i32 >= limit {
            return None;
        }
        let (rows, cols) = (shape.folded[0] && at.0 < 0, shape.folded[1] && at.1 < 0);
        let at = (if rows { -at.0 } else { at.0 }, if cols { -at.1 } else { at.1 });
        Some(State { at, reach: reach.mirrored(rows, cols) })
    }

    /// Labels a folded state. On a fold's own line, its mirror image is a path too.
    #[inline(always)]
    fn settle(&mut self, State { at, reach }: State) {
        let shape = &self.labels.shape;
        let index = shape.index(at);
        let (rows, cols) = (shape.folded[0] && at.0 == 0, shape.folded[1] && at.1 == 0);
        if self.labels.add(index, at, reach, self.level) {
            self.next.push(State { at, reach });
            let image = reach.mirrored(rows, cols);
            // The image needs no place in the frontier: its successors fold onto this state's.
            if rows || cols {
                self.labels.add(index, at, image, self.level);
            }
        }
    }
}

/// The folded displacements that single steps connect to the origin within the limit.
fn reachable(piece: &Piece, shape: Shape) -> Vec<Offset> {
    let (limit, moves) = (shape.limit as i32, piece.moves());
    let mut seen: Box<[bool]> = vec![false; shape.cell_count()].into();
    seen[shape.index((0, 0))] = true;
    let mut stack = vec![(0, 0)];
    while let Some((row, col)) = stack.pop() {
        let mut next = 0;
        while next < moves.len() {
            let at = (row + moves[next].step.0, col + moves[next].step.1);
            next += 1;
            let inside = at.0 < limit && at.0 > -limit && at.1 < limit && at.1 > -limit;
            if inside && !seen[shape.index(at)] {
                seen[shape.index(at)] = true;
                stack.push(at);
            }
        }
    }
    // In the order of the cells, so that neighbours pull from the same cache lines.
    let (origin, cols) = ((shape.origin(0) as i32, shape.origin(1) as i32), shape.extent(1));
    let displacement = |at: usize| ((at / cols) as i32 - origin.0, (at % cols) as i32 - origin.1);
    (0..seen.len()).filter(|&index| seen[index]).map(displacement).collect()
}
