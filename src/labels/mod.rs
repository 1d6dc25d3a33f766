//! Hub labels: hierarchical cut labelling (Farhan, Koehler and others), flattened for vectors.
//!
//! A few vertices, the *hubs*, cut a graph into parts, and each part is cut again. Hubs go in *groups*.
//! A vertex's *label* has an *entry* for each group of each region that holds it: its totals to those
//! hubs, within the region. A shortest path crosses the hubs of the first cut that it touches, so a
//! distance is the least sum of two entries, over the groups that both ends lie under.
//!
//! Seen from most vertices, a group looks as it does from a neighbour, only farther off. So an entry
//! is a *base*, the total to the nearest hub, and the number of a shared *pattern* that gives the rest.
//!
//! Labels know vertices and totals. What a vertex stands for is the business of `baked`.

pub(crate) mod assemble;
#[cfg(feature = "level")]
pub(crate) mod build;
pub(crate) mod cpu;
pub(crate) mod draft;
pub(crate) mod lanes;
pub(crate) mod matrix;
#[cfg(feature = "level")]
pub(crate) mod mend;
pub(crate) mod query;
pub(crate) mod record;
#[cfg(feature = "level")]
pub(crate) mod targets;
pub(crate) mod verify;

use bytes::Bytes;

use self::cpu::Cpu;
use self::lanes::Pattern;
use self::record::{EntryLayout, PatternId, Record, RecordPlace};

/// The sum of the weights along a path.
pub(crate) type Total = u64;

/// The total where there is no path.
pub(crate) const NO_PATH: Total = Total::MAX;

/// An end of a path. Where the way back may cost something else, each reads its own *side* of the
/// labels: a source its totals toward the hubs, and a target those from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Source,
    Target,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Source, Self::Target];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The labels of all vertices. A read gives `None` only if they are damaged.
#[derive(Clone)]
pub(crate) struct Labels {
    pub layout: EntryLayout,
    /// Each side's records, and then [`record::SLACK`].
    pub records: Bytes,
    /// Where the records of targets start: at 0, if one side serves both ends.
    pub target_side: usize,
    pub patterns: Bytes,
    pub cpu: Cpu,
}

impl Labels {
    pub fn record(&self, place: RecordPlace, end: End) -> Option<Record<'_>> {
        let last = RecordPlace { start: place.start.checked_add(self.target_side)?, ..place };
        // SAFETY: it fits on the last side, and so on any.
        self.layout.fits(&self.records, last).then(|| unsafe { self.record_unchecked(place, end) })
    }

    /// # Safety
    ///
    /// [`Labels::record`] would give a record for this place.
    #[inline(always)]
    pub unsafe fn record_unchecked(&self, place: RecordPlace, end: End) -> Record<'_> {
        let side = if end == End::Target { self.target_side } else { 0 };
        // SAFETY: the caller's promise.
        unsafe {
            Record::new(
                &self.records,
                &self.layout,
                RecordPlace { start: side + place.start, ..place },
            )
        }
    }

    #[inline(always)]
    pub fn pattern(&self, id: PatternId) -> Option<&Pattern> {
        self.patterns.as_chunks().0.get(id.index())
    }
}
