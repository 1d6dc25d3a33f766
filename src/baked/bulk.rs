//! Many totals at once: a list of pairs, or a matrix.

use super::table::MapTable;
use crate::error::Result;
use crate::format::baked::labels::LabelledSquares;
use crate::format::baked::tiles::Spot;
use crate::labels::cpu::vectorised;
use crate::labels::record::Record;
use crate::labels::{End, NO_PATH, Total};
use crate::model::costs::scale::Scale;
use crate::model::lists::{answer_each, check_lengths, check_matrix};
use crate::model::number::Number;
use crate::model::square::Square;

/// The pairs whose records are found together.
const BATCH: usize = 128;

/// While one pair is answered, the records of the pair this far ahead are fetched.
const AHEAD: usize = 8;

/// With no more sources or targets than this, a matrix is a list of pairs. A product must first sort and
/// decode the labels of its targets, which `cargo bench -- many=matrix` puts at about this many rows.
const MOST_ROWS_AS_PAIRS: usize = 12;

/// The targets of one product. Their blocks for the upper cuts stay in the second cache.
const TARGETS_A_PRODUCT: usize = 2048;

impl MapTable {
    /// Answers a slice of queries, in moves or in costs.
    pub fn distances<T: Number>(&self, queries: &[[u32; 4]], answers: &mut [T]) -> Result<()> {
        match self.ground.costs {
            None => self.fill_slice(queries, answers, T::of_moves),
            Some(_) => self.fill_slice(queries, answers, of_total(self.ground.scale)),
        }
    }

    /// Fills `out` with a row for each source, in moves or in costs.
    pub fn matrix<T: Number>(&self, from: &[Square], to: &[Square], out: &mut [T]) -> Result<()> {
        match self.ground.costs {
            None => self.fill_matrix(from, to, out, T::of_moves),
            Some(_) => self.fill_matrix(from, to, out, of_total(self.ground.scale)),
        }
    }

    /// Answers a slice of queries with what `entry` makes of each total.
    fn fill_slice<T>(
        &self,
        queries: &[[u32; 4]],
        answers: &mut [T],
        entry: impl Fn(Option<Total>) -> T + Copy,
    ) -> Result<()> {
        check_lengths(queries.len(), answers.len())?;
        let ends = |[a, b, c, d]: [u32; 4]| self.ends((a, b), (c, d));
        let sound = queries.iter().map_while(|&query| ends(query).ok());
        let done = self.fill_pairs(sound, answers, entry);
        // This names the query that is off the board, if there is one.
        answer_each(queries, answers, done, |query| ends(query).map(|_| entry(None)))
    }

    /// Gives each pair of squares of the board a slot of `out`, and says how many there were.
    fn fill_pairs<T>(
        &self,
        mut pairs: impl Iterator<Item = [Square; 2]>,
        out: &mut [T],
        entry: impl Fn(Option<Total>) -> T + Copy,
    ) -> usize {
        let Some(labelled) = self.labelled() else {
            let entries = pairs.map(|[from, to]| entry(self.total(from, to)));
            return out.iter_mut().zip(entries).map(|(slot, entry)| *slot = entry).count();
        };
        let (mut spots, mut differences) = ([[Spot::default(); 2]; BATCH], [0; BATCH]);
        let (mut sums, mut done) = ([0; BATCH], 0);
        for out in out.chunks_mut(BATCH) {
            let mut count = 0;
            for [from, to] in pairs.by_ref().take(out.len()) {
                spots[count] = labelled.spots(from, to);
                differences[count] = self.round_trip_difference(from, to);
                count += 1;
            }
            least_sums(labelled, &spots[..count], &mut sums);
            for ((slot, &sum), &difference) in out.iter_mut().zip(&sums[..count]).zip(&differences)
            {
                *slot = entry(self.total_of(sum, difference));
            }
            done += count;
            if count < out.len() {
                break;
            }
        }
        done
    }

    /// Fills `out` with a row for each source, of what `entry` makes of its total to each target.
    fn fill_matrix<T>(
        &self,
        from: &[Square],
        to: &[Square],
        out: &mut [T],
        entry: impl Fn(Option<Total>) -> T + Copy,
    ) -> Result<()> {
        check_matrix(self.ground.board, from, to, out.len())?;
        let labelled = self.labelled().filter(|_| from.len().min(to.len()) > MOST_ROWS_AS_PAIRS);
        if labelled.and_then(|labelled| self.product(labelled, [from, to], out, entry)).is_none() {
            let pairs = from.iter().flat_map(|&from| to.iter().map(move |&to| [from, to]));
            self.fill_pairs(pairs, out, entry);
        }
        Ok(())
    }

    /// `None` if the labels do not suit a product.
    fn product<T>(
        &self,
        labelled: &LabelledSquares,
        [from, to]: [&[Square]; 2],
        out: &mut [T],
        entry: impl Fn(Option<Total>) -> T + Copy,
    ) -> Option<()> {
        let records =
            |list: &[Square], end| Vec::from_iter(list.iter().map(|&at| labelled.record(at, end)));
        let sources = records(from, End::Source);
        for (first, targets) in (0..).step_by(TARGETS_A_PRODUCT).zip(to.chunks(TARGETS_A_PRODUCT)) {
            let weights = Vec::from_iter(targets.iter().map(|&at| self.round_trip_weight(at)));
            let mut take = |row: usize, sums: &[Total]| {
                let slots = out[row * to.len() + first..].iter_mut().zip(sums);
                if self.has_round_trips() {
                    let own = self.round_trip_weight(from[row]);
                    for ((slot, &sum), weight) in slots.zip(&weights) {
                        *slot = entry(self.total_of(sum, weight.wrapping_sub(own)));
                    }
                } else {
                    slots.for_each(|(slot, &sum)| *slot = entry((sum != NO_PATH).then_some(sum)));
                }
            };
            labelled.labels().product(&sources, &records(targets, End::Target), &mut take)?;
        }
        Some(())
    }
}

/// Turns totals into costs. A call for each entry would take a quarter of a matrix's time.
fn of_total<T: Number>(scale: Scale) -> impl Fn(Option<Total>) -> T + Copy {
    #[inline(always)]
    move |total| T::of_total(total, &scale)
}

/// The least sum of each of up to [`BATCH`] pairs.
fn least_sums(labelled: &LabelledSquares, pairs: &[[Spot; 2]], sums: &mut [Total; BATCH]) {
    vectorised!(labelled.labels().cpu, simd => {
        let mut records = [None; BATCH];
        for (slot, &spots) in records.iter_mut().zip(pairs) {
            *slot = labelled.records(spots);
        }
        let records = &records[..pairs.len()];
        records.iter().take(AHEAD).for_each(prefetch);
        for (at, (sum, &now)) in sums.iter_mut().zip(records).enumerate() {
            records.get(at + AHEAD).inspect(|later| prefetch(later));
            *sum = match now {
                Some(records) => labelled.labels().least_sum(simd, records),
                None => NO_PATH,
            };
        }
    });
}

#[inline(always)]
fn prefetch(pair: &Option<[Record<'_>; 2]>) {
    if let Some([from, to]) = pair {
        from.prefetch_keys();
        from.prefetch_rests();
        to.prefetch_keys();
        to.prefetch_rests();
    }
}
