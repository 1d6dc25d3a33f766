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
mod code;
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
use self::record::{EntryLayout, PatternId, Record, RecordPlace, SLACK};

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
    /// Each side's records, and then [`SLACK`].
    pub records: Bytes,
    /// Where the records of targets start: at 0, if one side serves both ends.
    target_side: usize,
    pub patterns: Bytes,
    pub cpu: Cpu,
}

impl Labels {
    /// There are one or two sides, of one length.
    pub fn new(layout: EntryLayout, sides: usize, records: Bytes, patterns: Bytes) -> Self {
        let target_side = (records.len() - SLACK) / sides * (sides - 1);
        Self { layout, records, target_side, patterns, cpu: Cpu::new() }
    }

    /// # Safety
    ///
    /// The record at this place lies within a side.
    #[inline(always)]
    pub unsafe fn record(&self, place: RecordPlace, end: End) -> Record<'_> {
        let side = if end == End::Target { self.target_side } else { 0 };
        let place = RecordPlace { start: side + place.start, ..place };
        // SAFETY: the caller's promise.
        unsafe { Record::new(&self.records, &self.layout, place) }
    }

    #[inline(always)]
    pub fn pattern(&self, id: PatternId) -> Option<&Pattern> {
        self.patterns.as_chunks().0.get(id.index())
    }
}
