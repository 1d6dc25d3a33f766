//! A list of pairs that no table answers. Those with an end in common may share a field.

use std::ops::Range;

use super::Level;
use super::bulk::Pairs;
use super::descent::Descent;
use super::field::Sources;
use crate::error::Result;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::search::answer::Method;
use crate::search::field::{FieldOptions, Until};
use crate::solver::known::Purpose;

/// The queries that are looked through for common ends at a time.
const WINDOW: usize = 1 << 16;

/// About what the quickest query costs.
const STEPS_A_QUERY: u64 = 32;

/// Some queries in a row, sorted by the end that they have more in common.
struct Window {
    queries: Range<usize>,
    is_toward: bool,
    /// The common end, the query's index and its other end.
    sorted: Vec<(Square, usize, Square)>,
    /// For each query, its place among those, until it is answered.
    places: Vec<Option<usize>>,
    /// At the first place of each common end: the work of its searches so far, and their number.
    searched: Vec<(u64, usize)>,
}

impl Window {
    /// It ends before any query that is an error.
    fn new(level: &Level, pairs: &impl Pairs, first: usize, purpose: Purpose) -> Self {
        let is_on_board =
            |ends: &[Square; 2]| ends.iter().all(|&end| level.map.board().contains(end));
        let all = first..pairs.count().min(first + WINDOW);
        let ends = Vec::from_iter(all.map_while(|index| pairs.get(index).ok().filter(is_on_board)));
        let sorted_by = |common: usize| {
            let mut sorted = Vec::from_iter(
                (first..).zip(&ends).map(|(at, it)| (it[common], at, it[1 - common])),
            );
            sorted.sort_unstable();
            (sorted.chunk_by(|a, b| a.0 == b.0).count(), common == 1, sorted)
        };
        // A step is read only off a field toward the target.
        let by_source = (purpose == Purpose::Distances).then(|| sorted_by(0));
        let by_target = sorted_by(1);
        let (_, is_toward, sorted) = by_source.filter(|it| it.0 < by_target.0).unwrap_or(by_target);
        let mut places = vec![None; sorted.len()];
        sorted.iter().enumerate().for_each(|(place, query)| places[query.1 - first] = Some(place));
        Self {
            queries: first..first + ends.len(),
            is_toward,
            searched: vec![(0, 0); ends.len()],
            sorted,
            places,
        }
    }

    /// The places of all queries that have an end in common with the one at this place.
    fn group(&self, place: usize) -> Range<usize> {
        let end = self.sorted[place].0;
        self.sorted.partition_point(|it| it.0 < end)..self.sorted.partition_point(|it| it.0 <= end)
    }
}

impl Level {
    /// Answers the queries from `first` on: each by `ask`, or by `read` from a field around its common end.
    /// That is given the other end, and then the common one.
    pub(super) fn ask_each<T>(
        &mut self,
        (pairs, first): (&impl Pairs, usize),
        out: &mut [T],
        purpose: Purpose,
        ask: impl Fn(&mut Self, [Square; 2]) -> Result<T>,
        read: impl Fn(&Descent<'_>, [Square; 2]) -> T,
    ) -> Result<()> {
        let (mut slowest, mut window) = (Method::Table, None::<Window>);
        // On an empty board, the method depends on the cache, and no step may.
        let may_share = self.map.wall_count() > 0 || self.costs.is_some();
        for index in first..out.len() {
            window.take_if(|window| !window.queries.contains(&index));
            let place = window.as_ref().map(|window| window.places[index - window.queries.start]);
            if place == Some(None) {
                continue;
            }
            self.solver.spend(STEPS_A_QUERY)?;
            let (before, at_query) = (self.solver.work(), |error: crate::error::Error| {
                error.at(format_args!("query {index}"))
            });
            out[index] = pairs.get(index).and_then(|ends| ask(self, ends)).map_err(at_query)?;
            slowest = slowest.or_slower(self.method);
            if self.method != Method::Search || !may_share {
                continue;
            }
            let window = window.get_or_insert_with(|| Window::new(self, pairs, index, purpose));
            let Some(place) = window.places[index - window.queries.start] else { continue };
            let group = window.group(place);
            let (work, count) = &mut window.searched[group.start];
            (*work, *count) = (*work + self.solver.work() - before, *count + 1);
            let (searched, left) = ((*work, *count), &window.sorted[place + 1..group.end]);
            if self.prefers_a_field(searched, left.len()) && self.table(purpose).is_none() {
                self.share_field(left, window.is_toward, |descent, index, ends| {
                    out[index] = read(descent, ends)
                })?;
                left.iter().for_each(|query| window.places[query.1 - window.queries.start] = None);
            }
        }
        self.method = slowest;
        Ok(())
    }

    /// Whether one field is cheaper than so many more searches, given the work and the number of some.
    pub(super) fn prefers_a_field(&self, (work, searches): (u64, usize), left: usize) -> bool {
        let Some(grid) =
            Tiling::of(self.map.board()).filter(|_| self.solver.allows_fields(&self.map))
        else {
            return false;
        };
        // Counting moves takes many squares at a step.
        let tries =
            (grid.squares() - self.map.wall_count() as u64) * self.piece.moves().len() as u64;
        let a_field = if self.costs.is_some() { tries } else { tries / 8 };
        left > 1 && (work / searches.max(1) as u64).saturating_mul(left as u64) > a_field
    }

    fn share_field(
        &mut self,
        queries: &[(Square, usize, Square)],
        is_toward: bool,
        mut answer: impl FnMut(&Descent<'_>, usize, [Square; 2]),
    ) -> Result<()> {
        let (common, others) =
            ([queries[0].0], Vec::from_iter(queries.iter().map(|query| query.2)));
        self.solve(1, |solver, piece, map, costs| {
            let options = FieldOptions::new().toward(is_toward);
            let field = Sources::at(&common).measure(
                solver,
                (piece, map, costs),
                options,
                Until::All(&others),
            )?;
            let descent = Descent::new(piece, map, costs, field);
            queries
                .iter()
                .for_each(|&(common, index, other)| answer(&descent, index, [other, common]));
            Ok(())
        })
    }
}
