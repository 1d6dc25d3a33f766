//! Chooses the width, the bound, the edges and the queue of a search, and keeps its scratch space.

pub(crate) use super::best_first::Spread;
use super::best_first::{BestFirst, Extent};
use super::bound::{LeapBound, ManhattanBound, OctileBound, Unguided};
use super::field::CostField;
use super::graph::{CostGraph, Place};
use super::queue::Buckets;
use super::steps::{LegalSteps, StepEdges};
use super::total::Total;
use super::trace::walk_down;
use crate::model::square::Square;
use crate::model::window::Window;
use crate::search::field::{FieldOptions, Until};
use crate::search::meter::Meter;

/// A* may take keys out of order if they differ by less than the lightest weight over this. Each such
/// slip can make it expand a square again, so they must be rare.
const SLACK_DIVISOR: u128 = 16;

pub(crate) struct CostSearcher {
    /// Holds the totals of every search, whether or not a field was asked for.
    field: CostField,
    narrow: BestFirst<u64>,
    wide: BestFirst<u128>,
    /// Forward and backward.
    legal: [Option<LegalSteps>; 2],
}

impl Default for CostSearcher {
    fn default() -> Self {
        let (narrow, wide) = (BestFirst::new(), BestFirst::new());
        Self { field: CostField::empty(), narrow, wide, legal: [None, None] }
    }
}

impl CostSearcher {
    /// The least total between two open squares.
    pub fn between(
        &mut self,
        graph: &CostGraph<'_>,
        [from, to]: [Square; 2],
        meter: &Meter,
    ) -> Option<u128> {
        let spread = Spread { sources: &[from], starts: &[], until: Until::End };
        let extent = Extent { spread, target: Some(Place::of(to)), limit: u128::MAX, meter };
        self.search(graph, extent);
        self.field.total(graph.tiling.index(to))
    }

    /// Makes `path` the way to this target that [`CostSearcher::between`] has just found.
    pub fn trace(
        &mut self,
        graph: &CostGraph<'_>,
        to: Square,
        path: &mut Vec<Square>,
    ) -> Option<()> {
        let (back, totals) = (graph.reversed(), &self.field);
        match LegalSteps::of(&back, &mut self.legal) {
            Some(legal) => {
                StepEdges::<8>::new(&back, legal).walk_down(Place::of(to), totals, path)?
            }
            None => {
                let from_start = |at| totals.total(graph.tiling.index(at));
                walk_down(&back, (to, from_start(to)?), from_start, path)?;
            }
        }
        path.reverse();
        Some(())
    }

    /// The least totals from the nearest of `sources`.
    pub fn field(
        &mut self,
        graph: &CostGraph<'_>,
        spread: Spread<'_>,
        options: FieldOptions,
        meter: &Meter,
    ) -> &CostField {
        let limit = options.max_cost.map_or(u128::MAX, |most| graph.scale.total_above(most));
        self.search(graph, Extent { spread, target: None, limit, meter });
        self.trimmed(spread.sources, options)
    }

    /// The field without what is past its bound.
    fn trimmed(&mut self, sources: &[Square], options: FieldOptions) -> &CostField {
        let touched = if self.field.is_wide { &self.wide.touched } else { &self.narrow.touched };
        if let Some(most) = options.max_cost {
            self.field.drop_dearer(touched, most);
        }
        if options.crop {
            self.field.crop(sources, touched);
        }
        &self.field
    }

    /// The same field, from a table's totals in the graph's scale.
    pub fn read_field(
        &mut self,
        graph: &CostGraph<'_>,
        sources: &[Square],
        options: FieldOptions,
        meter: &Meter,
        total: impl Fn(Square, Square) -> Option<u64>,
    ) -> &CostField {
        let (field, rows, cols) = (&mut self.field, graph.tiling.rows, graph.tiling.cols);
        field.span(graph.tiling, graph.scale);
        field.is_wide = false;
        self.narrow.clear(&mut field.narrow, rows * cols);
        let squares = in_reach(graph, sources, options).squares();
        for at in squares.take_while(|_| meter.allows(sources.len() as u64)) {
            let index = graph.tiling.index(at);
            let read = |&source| if graph.backward { total(at, source) } else { total(source, at) };
            if let Some(least) = sources.iter().filter_map(read).min() {
                field.narrow[index] = least;
                self.narrow.touched.push(index as u32);
            }
        }
        self.trimmed(sources, options)
    }

    fn search(&mut self, graph: &CostGraph<'_>, extent: Extent<'_>) {
        let (field, rows, cols) = (&mut self.field, graph.tiling.rows, graph.tiling.cols);
        // A key is a path that enters no square twice, one more move, and a way across the empty board.
        let (path, most_units) = (graph.costs.longest_path(graph.tiling), graph.unit_range().1);
        let most_key = graph
            .scale
            .most_total(extent.spread.most_start() + path + (rows + cols + 4) as u64 * most_units);
        field.span(graph.tiling, graph.scale);
        field.is_wide = most_key >= u64::MAX.into();
        let job = Job { graph, extent, legal: LegalSteps::of(graph, &mut self.legal) };
        if field.is_wide {
            job.run(&mut self.wide, &mut field.wide);
        } else {
            job.run(&mut self.narrow, &mut field.narrow);
        }
    }
}

/// A part of the board that holds every square whose cost is within a field's bound.
fn in_reach(graph: &CostGraph<'_>, sources: &[Square], options: FieldOptions) -> Window {
    let lightest = u128::from(graph.unit_range().0) * u128::from(graph.factor_range().0);
    let moves =
        options.max_cost.and_then(|most| graph.scale.total_above(most).checked_div(lightest));
    let moves = moves.and_then(|moves| u64::try_from(moves).ok()).unwrap_or(u64::MAX);
    let whole = graph.tiling.whole();
    Window::around(sources, moves.saturating_mul(graph.piece.reach()))
        .map_or(whole, |near| near.within(whole))
}

/// One search, before its width is chosen.
struct Job<'a> {
    graph: &'a CostGraph<'a>,
    extent: Extent<'a>,
    /// For a piece that steps one square.
    legal: Option<&'a LegalSteps>,
}

impl Job<'_> {
    fn run<T: Total>(&self, search: &mut BestFirst<T>, totals: &mut Vec<T>) {
        let Self { graph, extent, legal } = *self;
        search.clear(totals, graph.tiling.squares() as usize);
        let (units, factors) = (graph.unit_range(), graph.factor_range());
        let lightest = u128::from(units.0) * u128::from(factors.0);
        let heaviest = u128::from(units.1) * u128::from(factors.1);
        let is_orthogonal = graph.piece.steps().all(|(rows, cols)| rows == 0 || cols == 0);
        let (four, eight) = (StepEdges::<4>::new, StepEdges::<8>::new);
        let Some(target) = extent.target else {
            // Squares whose totals differ by less than any weight cannot improve one another.
            let latest_start =
                u128::from(extent.spread.most_start()) * u128::from(graph.scale.straight);
            let order = (&Unguided, Buckets::suiting(heaviest.max(latest_start), lightest));
            return match legal {
                Some(legal) if is_orthogonal => {
                    search.run(graph, &four(graph, legal), order, extent, totals)
                }
                Some(legal) => search.run(graph, &eight(graph, legal), order, extent, totals),
                None => search.run(graph, graph, order, extent, totals),
            };
        };
        let buckets = Buckets::suiting(2 * heaviest, lightest / SLACK_DIVISOR);
        match legal {
            Some(legal) if is_orthogonal => {
                let bound = ManhattanBound::new(graph, target);
                search.run(graph, &four(graph, legal), (&bound, buckets), extent, totals);
            }
            Some(legal) => {
                let bound = OctileBound::new(graph, target);
                search.run(graph, &eight(graph, legal), (&bound, buckets), extent, totals);
            }
            None => {
                search.run(graph, graph, (&LeapBound::new(graph, target), buckets), extent, totals);
            }
        }
    }
}
