//! The loop of A* (Hart, Nilsson and Raphael) and of Dijkstra's algorithm.
//!
//! The queue may give nearly equal keys out of order. The totals are exact all the same: a square
//! whose total falls is queued again, and the search ends only when no waiting key is below the
//! target's total.

use super::bound::Bound;
use super::graph::{CostGraph, Place};
use super::queue::{BucketQueue, Buckets, Waiting};
use super::total::Total;
use crate::model::square::Square;
use crate::search::meter::Meter;

/// Once a query has touched one square in this many, filling all is quicker than visiting those.
const FILL_SHARE: usize = 8;

/// Work is reported once in this many squares.
const SQUARES_A_REPORT: usize = 64;

pub(super) trait Edges {
    /// Calls `improve` for each square that an edge from this place reaches with less than its known
    /// total, giving it the square, the new total and the known one.
    fn relax<T: Total>(
        &self,
        from: (Place, T),
        totals: &mut [T],
        improve: impl FnMut(Place, T, &mut T),
    );
}

impl Edges for CostGraph<'_> {
    #[inline(always)]
    fn relax<T: Total>(
        &self,
        (place, total): (Place, T),
        totals: &mut [T],
        mut improve: impl FnMut(Place, T, &mut T),
    ) {
        self.ways().filter_map(|way| self.edge(place.square(), way)).for_each(|(next, weight)| {
            let through = total + T::saturating_from(weight);
            let known = &mut totals[self.tiling.index(next)];
            if through < *known {
                improve(Place::of(next), through, known);
            }
        });
    }
}

/// Where a search starts and stops.
#[derive(Clone, Copy)]
pub(super) struct Extent<'a> {
    /// Several only if the search is unguided.
    pub sources: &'a [Square],
    pub target: Option<Place>,
    /// Only totals below this need be found.
    pub limit: u128,
    pub meter: &'a Meter,
}

/// The scratch space of a search in one width.
pub(super) struct BestFirst<T> {
    queue: BucketQueue<T>,
    /// The index of each square whose total the last query wrote, perhaps more than once.
    pub touched: Vec<u32>,
}

impl<T: Total> BestFirst<T> {
    pub fn new() -> Self {
        Self { queue: BucketQueue::new(), touched: Vec::new() }
    }

    /// Undoes the last query's writes, and makes room for this many squares.
    pub fn clear(&mut self, totals: &mut Vec<T>, squares: usize) {
        if self.touched.len() > totals.len() / FILL_SHARE {
            totals.fill(T::UNREACHED);
        } else {
            self.touched.iter().for_each(|&index| totals[index as usize] = T::UNREACHED);
        }
        self.touched.clear();
        if totals.len() < squares {
            totals.reserve_exact(squares - totals.len());
            totals.resize(squares, T::UNREACHED);
        }
    }

    /// Fills in cleared totals. Each is then that of some path, and the target's is the least. With no
    /// target, all below the limit are the least.
    #[inline(never)]
    pub fn run(
        &mut self,
        graph: &CostGraph<'_>,
        edges: &impl Edges,
        (bound, buckets): (&impl Bound<T>, Buckets),
        Extent { sources, target, limit, meter }: Extent<'_>,
        totals: &mut [T],
    ) {
        let Self { queue, touched } = self;
        let (cols, mut limit) = (graph.tiling.cols, T::saturating_from(limit));
        let open = sources.iter().filter(|&&source| graph.is_open(source)).map(|&at| Place::of(at));
        let mut starts = open.map(|place| (place, bound.left_from(place))).peekable();
        let Some(&(_, first)) = starts.peek() else { return };
        queue.restart(buckets, first);
        for (place, key) in starts {
            totals[place.index(cols)] = T::default();
            queue.push(Waiting { key, total: T::default(), place });
        }
        let target = target.map_or(usize::MAX, |target| target.index(cols));
        let steps_a_report = (SQUARES_A_REPORT * graph.piece.moves().len()) as u64;
        while let Some(Waiting { key, total, place }) = queue.pop() {
            let index = place.index(cols);
            if totals[index] != total {
                continue;
            }
            touched.push(index as u32);
            if touched.len() % SQUARES_A_REPORT == 0 && !meter.allows(steps_a_report) {
                break;
            }
            if index == target {
                limit = total;
            }
            if key >= limit {
                if queue.floor() >= limit {
                    break;
                }
                continue;
            }
            edges.relax(
                (place, total),
                totals,
                #[inline(always)]
                |place, total, known| {
                    *known = total;
                    queue.push(Waiting { key: total + bound.left_from(place), total, place });
                },
            );
        }
        touched.extend(queue.places().map(|place| place.index(cols) as u32));
    }
}
