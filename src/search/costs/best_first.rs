//! The loop of A* (Hart, Nilsson and Raphael) and of Dijkstra's algorithm.
//!
//! The queue may give nearly equal keys out of order. The totals are exact all the same: a square
//! whose total falls is queued again, and the search ends only when no waiting key is below the
//! target's total.

use rustc_hash::FxHashSet;

use super::bound::Bound;
use super::graph::{CostGraph, Place};
use super::queue::{BucketQueue, Buckets, Waiting};
use super::total::Total;
use crate::model::square::Square;
use crate::search::field::Until;
use crate::search::meter::Meter;

/// Once a query has touched one square in this many, filling all is quicker than visiting those.
const FILL_SHARE: usize = 8;

/// Work is reported once in this many squares.
const SQUARES_A_REPORT: usize = 64;

/// A* looks whether its target is shut in each time that its squares have doubled, from this many on. It
/// gives that look a share of them.
const FIRST_LOOK: usize = 512;
const LOOK_SHARE: usize = 64;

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

/// Where a search spreads from, and how far.
#[derive(Clone, Copy)]
pub(crate) struct Spread<'a> {
    /// Several only if the search is unguided.
    pub sources: &'a [Square],
    /// The units of terrain that each starts with. If it is empty, all start at 0.
    pub starts: &'a [u64],
    pub until: Until<'a>,
}

impl Spread<'_> {
    pub fn most_start(&self) -> u64 {
        self.starts.iter().copied().max().unwrap_or(0)
    }
}

/// Where a search starts and stops.
#[derive(Clone, Copy)]
pub(super) struct Extent<'a> {
    pub spread: Spread<'a>,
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
    around: Surroundings,
}

impl<T: Total> BestFirst<T> {
    pub fn new() -> Self {
        Self { queue: BucketQueue::new(), touched: Vec::new(), around: Surroundings::default() }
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
        Extent { spread, target, limit, meter }: Extent<'_>,
        totals: &mut [T],
    ) {
        let Self { queue, touched, around } = self;
        let (cols, mut limit) = (graph.tiling.cols, T::saturating_from(limit));
        let start = |index: usize| {
            T::from(spread.starts.get(index).copied().unwrap_or(0)) * T::from(graph.scale.straight)
        };
        let open = spread.sources.iter().enumerate().filter(|&(_, &source)| graph.is_open(source));
        let sources = open.map(|(index, &at)| (Place::of(at), start(index)));
        let Some(first) =
            sources.clone().map(|(place, total)| total + bound.left_from(place)).min()
        else {
            return;
        };
        queue.restart(buckets, first);
        for (place, total) in sources {
            if total < totals[place.index(cols)] {
                totals[place.index(cols)] = total;
                queue.push(Waiting { key: total + bound.left_from(place), total, place });
            }
        }
        let (mut until, mut next_look) =
            (spread.until, if target.is_some() { FIRST_LOOK } else { 0 });
        let last = target.map_or(usize::MAX, |target| target.index(cols));
        let steps_a_report = (SQUARES_A_REPORT * graph.piece.moves().len()) as u64;
        while let Some(Waiting { key, total, place }) = queue.pop() {
            let index = place.index(cols);
            if totals[index] != total {
                continue;
            }
            touched.push(index as u32);
            if touched.len() % SQUARES_A_REPORT == 0 {
                let (done, known) = (touched.len(), |at| totals[graph.tiling.index(at)]);
                let is_reached = |at| known(at) != T::UNREACHED;
                if !meter.allows(steps_a_report) {
                    break;
                }
                match target {
                    _ if done < next_look => {}
                    Some(target)
                        if around.shut_in(
                            graph,
                            target.square(),
                            done / LOOK_SHARE,
                            is_reached,
                        ) =>
                    {
                        break;
                    }
                    Some(_) => next_look = 2 * done,
                    None if until.is_met(|at| graph.is_open(at), is_reached) => {
                        (limit, next_look) = (
                            limit.min(dearest(spread.until, known) + T::from(graph.scale.stretch)),
                            usize::MAX,
                        );
                    }
                    None => next_look = done + until.cost() / 8,
                }
            }
            if index == last {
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

/// No total that is wanted has a larger cost than this one, given totals of some paths to them.
#[cold]
fn dearest<T: Total>(until: Until<'_>, known: impl Fn(Square) -> T) -> T {
    let reached = |&at: &Square| Some(known(at)).filter(|&total| total != T::UNREACHED);
    let dearest = match until {
        Until::End => None,
        Until::Any(squares) => squares.iter().filter_map(reached).min(),
        Until::All(squares) => squares.iter().filter_map(reached).max(),
    };
    dearest.unwrap_or_default()
}

/// The scratch space of a look around a target.
#[derive(Default)]
struct Surroundings {
    seen: FxHashSet<Square>,
    waiting: Vec<Square>,
}

impl Surroundings {
    /// Whether so few squares lead to a target, and the search has reached none of them.
    #[cold]
    fn shut_in(
        &mut self,
        graph: &CostGraph<'_>,
        target: Square,
        most: usize,
        is_reached: impl Fn(Square) -> bool,
    ) -> bool {
        let (Self { seen, waiting }, back) = (self, graph.reversed());
        seen.clear();
        waiting.clear();
        seen.insert(target);
        waiting.push(target);
        while let Some(at) = waiting.pop() {
            if is_reached(at) || seen.len() > most {
                return false;
            }
            let before = back.ways().filter_map(|way| Some(back.edge(at, way)?.0));
            waiting.extend(before.filter(|&before| seen.insert(before)));
        }
        true
    }
}
