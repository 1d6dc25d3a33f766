//! A label as bytes, and the one cursor that reads it.
//!
//! An entry is one number: the base, and below it the pattern's number. It is stored in two pieces,
//! so that one vector can add the tops of many bases:
//!
//! ```text
//! keys    a u16 for each group    the entry's top 14 bits | 2 bits: the child
//! rests   packed end to end       the entry's other bits
//! ```
//!
//! The *child* says which part of the cut the vertex lies in. Two records have the same groups up to
//! and with the first in which their children differ. A cut into over four parts takes further
//! entries with no path, and so does the end of a record that is longer than its label.

use std::ptr::NonNull;

use serde::{Deserialize, Serialize};

use super::Total;
use super::cpu::prefetch;

/// The keys that a query reads at once.
pub(super) const KEYS_A_BLOCK: usize = 32;

/// The bytes after the last record, so that a whole block of keys can be read from anywhere in it.
pub(crate) const SLACK: usize = 2 * KEYS_A_BLOCK;

/// The most bits of a total. Two can be added.
pub(crate) const MAX_TOTAL_BITS: u8 = 60;

pub(super) const CHILD_BITS: u32 = 2;
pub(super) const CHILDREN: usize = 1 << CHILD_BITS;
const KEY_BITS: u32 = u16::BITS - CHILD_BITS;

/// The place of a pattern among all of a table's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PatternId(pub u32);

impl PatternId {
    /// The first pattern has no path in any lane.
    pub const PATHLESS: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A vertex's totals to the hubs of one group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub base: Total,
    pub pattern: PatternId,
}

impl Entry {
    pub const PATHLESS: Self = Self { base: 0, pattern: PatternId::PATHLESS };
}

/// The widths of a table's numbers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Widths {
    /// The bytes of a value in a pattern.
    pub lane_bytes: u8,
    /// The bits of any total in a label, and so of a base.
    pub total_bits: u8,
    pub pattern_bits: u8,
}

/// What follows from [`Widths`], worked out once.
#[derive(Clone, Copy)]
pub(crate) struct EntryLayout {
    pub widths: Widths,
    rest_bits: u32,
    rest_mask: u64,
    pattern_mask: u32,
    /// Whether an entry outgrows a word.
    pub(super) is_wide: bool,
    /// The bits of a key that belong to the base.
    pub(super) base_in_key: u16,
    /// The bits of a word above the sum of two totals.
    pub(super) spare_bits: u32,
}

impl EntryLayout {
    /// `None` if the format does not allow these widths.
    pub fn new(widths: Widths) -> Option<Self> {
        let (total_bits, pattern_bits) =
            (u32::from(widths.total_bits), u32::from(widths.pattern_bits));
        let is_allowed = matches!(widths.lane_bytes, 1 | 2 | 4 | 8)
            && (1..=MAX_TOTAL_BITS).contains(&widths.total_bits)
            && pattern_bits <= u32::BITS;
        let rest_bits = (total_bits + pattern_bits).checked_sub(KEY_BITS).filter(|_| is_allowed)?;
        Some(Self {
            widths,
            rest_bits,
            rest_mask: low_bits(rest_bits) as u64,
            pattern_mask: low_bits(pattern_bits) as u32,
            spare_bits: u64::BITS - 1 - total_bits,
            is_wide: total_bits + pattern_bits > u64::BITS,
            base_in_key: !(u16::MAX >> total_bits.min(KEY_BITS)),
        })
    }

    /// The narrowest layout for totals up to the first number, and as many patterns as the second.
    pub fn fitting(lane_bytes: u8, most_total: Total, patterns: u32) -> Option<Self> {
        let total_bits = bit_width(most_total).max(1);
        let pattern_bits =
            bit_width(patterns.into()).max((KEY_BITS as u8).saturating_sub(total_bits));
        Self::new(Widths { lane_bytes, total_bits, pattern_bits })
    }

    /// The most hubs of a group.
    #[cfg(feature = "level")]
    pub fn lanes(&self) -> usize {
        super::lanes::PATTERN_BYTES / usize::from(self.widths.lane_bytes)
    }

    /// The largest total that it holds.
    pub fn most_total(&self) -> Total {
        low_bits(self.widths.total_bits.into()) as Total
    }

    /// The bytes of a record with this many entries.
    #[inline(always)]
    pub fn record_bytes(&self, groups: u32) -> u64 {
        (u64::from(groups) * u64::from(u16::BITS + self.rest_bits) + 7) >> 3
    }

    /// Whether the record at this place lies within the records, which come with their slack.
    #[inline]
    pub(super) fn fits(&self, records: &[u8], place: RecordPlace) -> bool {
        let room = records.len().checked_sub(place.start);
        room.is_some_and(|room| self.record_bytes(place.groups) + SLACK as u64 <= room as u64)
    }

    /// Writes one entry of the record at this place. The records come with their slack.
    #[inline(always)]
    pub fn put(
        &self,
        records: &mut [u8],
        place: RecordPlace,
        group: usize,
        entry: Entry,
        child: u8,
    ) {
        // With the largest base, a query seldom reads an entry that has no path.
        let base =
            if entry.pattern == PatternId::PATHLESS { self.most_total() } else { entry.base };
        let (keys, rests) = records[place.start..].split_at_mut(2 * place.groups as usize);
        let (bit, pattern_bits) = (group * self.rest_bits as usize, self.widths.pattern_bits);
        let top = if self.is_wide {
            let whole = u128::from(base) << pattern_bits | u128::from(entry.pattern.0);
            let word = rests[bit / 8..].first_chunk_mut().expect("records have slack");
            let mask = low_bits(self.rest_bits) << (bit % 8);
            *word = (u128::from_le_bytes(*word) & !mask | whole << (bit % 8) & mask).to_le_bytes();
            (whole >> self.rest_bits) as u16
        } else {
            let whole = base << pattern_bits | u64::from(entry.pattern.0);
            let word = rests[bit / 8..].first_chunk_mut().expect("records have slack");
            let mask = self.rest_mask << (bit % 8);
            *word = (u64::from_le_bytes(*word) & !mask | whole << (bit % 8) & mask).to_le_bytes();
            (whole >> self.rest_bits) as u16
        };
        keys.as_chunks_mut().0[group] = (top << CHILD_BITS | u16::from(child)).to_le_bytes();
    }
}

/// Where a vertex's record lies on each side, and how many entries it has.
#[derive(Clone, Copy, Default)]
pub(crate) struct RecordPlace {
    pub start: usize,
    pub groups: u32,
}

/// Where all records are to lie.
#[derive(Clone)]
pub(crate) struct Placement {
    pub layout: EntryLayout,
    /// Each vertex's place on a side.
    pub places: Vec<RecordPlace>,
    pub side_bytes: usize,
    pub sides: usize,
}

impl Placement {
    /// The bytes of all sides, with their slack.
    pub fn byte_len(&self) -> usize {
        self.sides * self.side_bytes + SLACK
    }
}

/// One side of a vertex's label.
///
/// It is known to lie within its table, so its reads are not checked against that. Checks make a query
/// a third slower.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    /// The keys, the rests, and then [`SLACK`] bytes.
    start: NonNull<u8>,
    layout: &'a EntryLayout,
    groups: usize,
}

impl<'a> Record<'a> {
    /// # Safety
    ///
    /// The record and [`SLACK`] more bytes lie within `records`.
    #[inline(always)]
    pub(super) unsafe fn new(
        records: &'a [u8],
        layout: &'a EntryLayout,
        place: RecordPlace,
    ) -> Self {
        debug_assert!(layout.fits(records, place));
        // SAFETY: the caller's promise.
        let start = unsafe { NonNull::from(records).cast::<u8>().add(place.start) };
        Self { start, layout, groups: place.groups as usize }
    }

    #[inline(always)]
    pub fn groups(self) -> usize {
        self.groups
    }

    /// The keys from this group on, and whatever follows them. `None` past the record's end.
    #[inline(always)]
    pub(super) fn keys(self, first: usize) -> Option<&'a [u8; 2 * KEYS_A_BLOCK]> {
        // SAFETY: it starts within the keys, or at their end.
        (first <= self.groups).then(|| unsafe { self.read(2 * first) })
    }

    /// `None` past the record's end.
    #[inline(always)]
    pub fn child(self, group: usize) -> Option<usize> {
        Some(usize::from(self.key(group)?) % CHILDREN)
    }

    #[inline(always)]
    fn key(self, group: usize) -> Option<u16> {
        // SAFETY: it is one of the keys.
        (group < self.groups).then(|| u16::from_le_bytes(*unsafe { self.read(2 * group) }))
    }

    /// `None` past the record's end.
    #[inline(always)]
    pub fn entry(self, group: usize) -> Option<Entry> {
        if self.layout.is_wide {
            self.entry_in::<true>(group)
        } else {
            self.entry_in::<false>(group)
        }
    }

    /// The same, for a caller that has looked whether the layout is wide.
    #[inline(always)]
    pub(super) fn entry_in<const WIDE: bool>(self, group: usize) -> Option<Entry> {
        let (top, layout) = (self.key(group)? >> CHILD_BITS, self.layout);
        let bit = group as u64 * u64::from(layout.rest_bits);
        // SAFETY: the group is one of the record's, so this starts within the rests or at their end.
        let rest = u128::from_le_bytes(*unsafe { self.read(2 * self.groups + (bit / 8) as usize) });
        let (base, low) = if WIDE {
            let whole = u128::from(top) << layout.rest_bits
                | rest >> (bit % 8) & low_bits(layout.rest_bits);
            ((whole >> layout.widths.pattern_bits) as u64, whole as u64)
        } else {
            let whole =
                u64::from(top) << layout.rest_bits | rest as u64 >> (bit % 8) & layout.rest_mask;
            (whole >> layout.widths.pattern_bits, whole)
        };
        Some(Entry { base, pattern: PatternId(low as u32 & layout.pattern_mask) })
    }

    /// Starts to fetch the first block of keys.
    #[inline(always)]
    pub fn prefetch_keys(self) {
        // SAFETY: 0 is where the keys start.
        let [first, .., last] = unsafe { self.read::<SLACK>(0) };
        prefetch(first);
        prefetch(last);
    }

    /// Starts to fetch the first rests.
    #[inline(always)]
    pub fn prefetch_rests(self) {
        // SAFETY: this is where the keys end.
        prefetch(&unsafe { self.read::<16>(2 * self.groups) }[8]);
    }

    /// # Safety
    ///
    /// `at` is within the keys and the rests, or at their end.
    #[inline(always)]
    unsafe fn read<const N: usize>(self, at: usize) -> &'a [u8; N] {
        const { assert!(N <= SLACK) };
        debug_assert!(at as u64 <= self.layout.record_bytes(self.groups as u32));
        // SAFETY: the slack follows.
        unsafe { self.start.add(at).cast().as_ref() }
    }
}

#[inline(always)]
fn low_bits(count: u32) -> u128 {
    !(u128::MAX << count)
}

/// The bits that a number needs.
pub(super) fn bit_width(number: u64) -> u8 {
    (u64::BITS - number.leading_zeros()) as u8
}

#[test]
fn an_entry_of_any_width_reads_back_and_leaves_its_neighbours() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (total_bits, pattern_bits) in
        (1..=MAX_TOTAL_BITS).flat_map(|a| (1..=32).map(move |b| (a, b)))
    {
        let Some(layout) = EntryLayout::new(Widths { lane_bytes: 1, total_bits, pattern_bits })
        else {
            assert!(total_bits + pattern_bits < 14);
            continue;
        };
        let place = RecordPlace { start: 3, groups: 9 };
        let mut records =
            vec![0xa5; place.start + layout.record_bytes(place.groups) as usize + SLACK];
        let mut written = [None; 9];
        for group in [4, 0, 8, 3, 5, 4, 1, 2, 7, 6, 0] {
            let pattern = PatternId(rng.u32(1..=low_bits(pattern_bits.into()) as u32));
            let entry = Entry { base: rng.u64(..=layout.most_total()), pattern };
            layout.put(&mut records, place, group, entry, group as u8 % 4);
            written[group] = Some(entry);
        }
        // SAFETY: the records were sized for it.
        let record = unsafe { Record::new(&records, &layout, place) };
        for (group, entry) in written.into_iter().enumerate() {
            assert!(record.entry(group) == entry && record.child(group) == Some(group % 4));
        }
    }
}
