//! The nearest of many targets, and the closest that a piece can get to one.

use super::Level;
use super::field::Sources;
use super::targets::Targets;
use crate::error::Result;
use crate::model::costs::Costs;
use crate::model::costs::cost::Cost;
use crate::model::lists::{check_lengths, check_list};
use crate::model::moves::UNLIMITED;
use crate::model::square::Square;
use crate::model::tiling::Tiling;
use crate::search::answer::Method;
use crate::search::field::{FieldOptions, Until};
use crate::search::meter::STEPS_A_SEARCH;
use crate::solver::known::Purpose;

/// On an empty board, up to this many targets are asked about one by one, which a formula may answer.
const FEW_TARGETS: usize = 64;

/// The nearest of some [`Targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    /// The least cost, with the target's start value.
    pub cost: Cost,
    /// The target's place in its list.
    pub index: usize,
    /// The target.
    pub square: Square,
}

impl Level {
    /// The target that is cheapest to reach, and of equals the first listed. `None` if none can be reached.
    ///
    /// With a table it takes about as long as a few distances, however many targets there are. A search
    /// stops at the first target.
    ///
    /// ```
    /// use hoptable::{Level, Piece, Targets};
    ///
    /// let mut level = Level::new(Piece::wazir(), ".#.\n...\n...".parse()?);
    /// let mut jobs = Targets::from_iter([(0, 2), (2, 1)]);
    /// let job = level.nearest((0, 0), &mut jobs)?.expect("both can be reached");
    /// assert_eq!((job.index, job.cost), (1, 3.into()));
    /// # Ok::<(), hoptable::Error>(())
    /// ```
    pub fn nearest(
        &mut self,
        from: impl Into<Square>,
        targets: &mut Targets,
    ) -> Result<Option<Nearest>> {
        let from = from.into();
        self.map.board().check(from)?;
        targets.check(self.map.board())?;
        self.nearest_of_checked(from, targets)
    }

    /// Fills `out` with the [nearest](Level::nearest) target of each source. With no table they share one
    /// field, once that is cheaper than their searches.
    pub fn nearest_each(
        &mut self,
        sources: &[Square],
        targets: &mut Targets,
        out: &mut [Option<Nearest>],
    ) -> Result<()> {
        check_lengths(sources.len(), out.len())?;
        check_list(self.map.board(), "source", sources, 0)?;
        targets.check(self.map.board())?;
        let (before, mut slowest) = (self.solver.work(), Method::Table);
        for (done, &source) in sources.iter().enumerate() {
            let searched = (self.solver.work() - before, done);
            let has_starts = !targets.starts.is_empty();
            // A field breaks ties by the fewest free squares, and not by the order of the list.
            let may_share = slowest == Method::Search
                && !self.costs.as_ref().is_some_and(Costs::has_free_squares);
            if has_starts || may_share && self.prefers_a_field(searched, sources.len() - done) {
                return self.nearest_by_field(&sources[done..], targets, &mut out[done..]);
            }
            self.solver.spend(1)?;
            out[done] = self.nearest_of_checked(source, targets)?;
            slowest = slowest.or_slower(self.method);
        }
        self.method = slowest;
        Ok(())
    }

    /// `to` if there is a path to it. Otherwise the reachable square that is nearest to it in a straight line:
    /// of equals the cheapest to reach, and then the first by row and column. `None` if `from` is a wall.
    ///
    /// It is an error on a board that does not fit a grid.
    pub fn closest(
        &mut self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Square>> {
        let (from, to) = (from.into(), to.into());
        let grid = self.grid("the closest square")?;
        if self.distance(from, to)?.is_some() {
            return Ok(Some(to));
        }
        if self.map.is_blocked(from) {
            return Ok(None);
        }
        let closest = |cost_of: &mut dyn FnMut(Square) -> Result<Option<Cost>>| {
            let mut best = None::<(i64, Cost, Square)>;
            // The start is reachable, so the rings end there at the latest.
            for ring in 1..=grid.rows.max(grid.cols) as i64 {
                if best.is_some_and(|(apart, ..)| apart < ring * ring) {
                    break;
                }
                for at in ring_around(to, ring, grid) {
                    let apart = at.squared_distance(to);
                    if best.is_none_or(|(least, ..)| apart <= least) {
                        let found = cost_of(at)?.map(|cost| (apart, cost, at));
                        best = best.into_iter().chain(found).min();
                    }
                }
            }
            Ok(best.map(|(.., square)| square))
        };
        // The answer is mostly beside the target, so squares are asked about until a field would be cheaper.
        let (before, mut asked, mut wants_field) = (self.solver.work(), 0, false);
        let (has_table, mut slowest) = (self.has_table(), self.method);
        let found = closest(&mut |at| {
            if wants_field || self.map.is_blocked(at) {
                return Ok(None);
            }
            self.solver.spend(1)?;
            let cost = self.distance(from, at)?;
            (asked, slowest) = (asked + 1, slowest.or_slower(self.method));
            let work = self.solver.work() - before + asked * STEPS_A_SEARCH;
            wants_field = !has_table && self.prefers_a_field((work, 1), 2);
            Ok(cost)
        })?;
        if !wants_field {
            self.method = slowest;
            return Ok(found);
        }
        let field = self.field(&[from], FieldOptions::new())?;
        closest(&mut |at| Ok(field.get(at)))
    }

    #[inline]
    fn nearest_of_checked(
        &mut self,
        from: Square,
        targets: &mut Targets,
    ) -> Result<Option<Nearest>> {
        let Targets { squares, starts, index, .. } = targets;
        if !starts.is_empty() {
            let mut found = [None];
            return self.nearest_by_field(&[from], targets, &mut found).map(|()| found[0]);
        }
        let found = match self.table(Purpose::Distances) {
            Some(table) => {
                let found = index
                    .nearest(table, from, squares)
                    .map(|(total, index)| (table.cost(total), index));
                self.method = Method::Table;
                found
            }
            None => self.search_nearest(from, squares)?,
        };
        Ok(found.map(|(cost, index)| Nearest { cost, index, square: squares[index] }))
    }

    fn search_nearest(
        &mut self,
        from: Square,
        targets: &[Square],
    ) -> Result<Option<(Cost, usize)>> {
        let is_empty = self.map.wall_count() == 0 && self.costs.is_none();
        let is_few = targets.len() <= if is_empty { FEW_TARGETS } else { 1 };
        if is_few || !self.solver.allows_fields(&self.map) || self.has_table() {
            return self.ask_nearest(from, targets);
        }
        self.method = Method::Search;
        self.solve(1, |solver, piece, map, costs| {
            let from = [from];
            let field = Sources::at(&from).measure(
                solver,
                (piece, map, costs),
                FieldOptions::new(),
                Until::Any(targets),
            )?;
            Ok(targets
                .iter()
                .zip(0..)
                .filter_map(|(&to, index)| Some((field.get(to)?, index)))
                .min())
        })
    }

    /// Asks about one target at a time. The one that looks nearest goes first, and spares those that are
    /// too far off to beat it.
    fn ask_nearest(&mut self, from: Square, targets: &[Square]) -> Result<Option<(Cost, usize)>> {
        let is_unbounded = self.costs.is_some() || self.piece.reach() >= UNLIMITED.into();
        let reach = if is_unbounded { u64::MAX } else { self.piece.reach() };
        let apart = |index: usize| from.king_distance(targets[index]);
        let first = (0..targets.len()).min_by_key(|&index| apart(index));
        let others = (0..targets.len()).filter(|&index| Some(index) != first);
        let (mut best, mut slowest) = (None::<(Cost, usize)>, Method::Table);
        for index in first.into_iter().chain(others) {
            self.solver.spend(1)?;
            if best.is_none_or(|best| (Cost::from(apart(index) / reach), index) < best) {
                let found = self.distance(from, targets[index])?.map(|cost| (cost, index));
                best = best.into_iter().chain(found).min();
                slowest = slowest.or_slower(self.method);
            }
        }
        self.method = slowest;
        Ok(best)
    }

    fn nearest_by_field(
        &mut self,
        sources: &[Square],
        targets: &Targets,
        out: &mut [Option<Nearest>],
    ) -> Result<()> {
        self.grid("a target with a start value")?;
        out.fill(None);
        let read = self.descend(targets, Some(sources), |field, flow| {
            for (slot, &source) in out.iter_mut().zip(sources) {
                let found = field.get(source).zip(flow.owner(source));
                *slot = found.map(|(cost, index)| Nearest {
                    cost,
                    index,
                    square: targets.squares[index],
                });
            }
        });
        read.map(drop)
    }
}

/// The squares of a grid that are so many king's moves from one of them. It spends no time on others,
/// which around a narrow board are nearly all.
fn ring_around(centre: Square, ring: i64, grid: Tiling) -> impl Iterator<Item = Square> {
    let sides = move |middle: i64, count: usize| {
        [middle - ring, middle + ring].into_iter().filter(move |at| (0..count as i64).contains(at))
    };
    let along = |middle: i64, half: i64, count: usize| {
        (middle - half).max(0)..(middle + half + 1).min(count as i64)
    };
    let rows = sides(centre.row, grid.rows).flat_map(move |row| {
        along(centre.col, ring, grid.cols).map(move |col| Square::new(row, col))
    });
    let cols = sides(centre.col, grid.cols).flat_map(move |col| {
        along(centre.row, ring - 1, grid.rows).map(move |row| Square::new(row, col))
    });
    rows.chain(cols)
}
