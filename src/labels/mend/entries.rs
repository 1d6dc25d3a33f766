//! Labels whose entries can be written over. A pattern lives for as long as an entry has it.

use std::hash::BuildHasher;
use std::mem::take;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::labels::draft::words;
use crate::labels::lanes::{Lane, PATHLESS, Pattern};
use crate::labels::record::{Entry, PatternId, Placement, Record, RecordPlace};
use crate::labels::{Labels, Total};

/// One side of one group: where it stands in every record under its cut.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub group: usize,
    pub side: usize,
}

#[derive(Clone)]
pub(crate) struct Entries {
    placement: Placement,
    /// Both are empty while they are lent.
    records: Vec<u8>,
    patterns: Vec<u8>,
    /// The entries that have each pattern. [`PatternId::PATHLESS`] is not counted, and lives for ever.
    uses: Vec<u32>,
    live: HashTable<PatternId>,
    free: Vec<PatternId>,
}

impl Entries {
    /// Every record must be [blanked](Entries::blank) before it is read.
    pub(super) fn new(placement: Placement) -> Self {
        let (records, patterns) = (vec![0; placement.byte_len()], PATHLESS.to_vec());
        let last_side = &records[(placement.sides - 1) * placement.side_bytes..];
        assert!(placement.places.iter().all(|&place| placement.layout.fits(last_side, place)));
        let (live, free) = Default::default();
        Self { placement, records, patterns, uses: vec![0], live, free }
    }

    /// Gives a vertex a label with these children and no path.
    pub(super) fn blank(&mut self, vertex: u32, children: &[u8]) {
        for side in 0..self.placement.sides {
            let place = self.place(vertex, side);
            for group in 0..place.groups as usize {
                let child = children.get(group).copied().unwrap_or(0);
                self.placement.layout.put(&mut self.records, place, group, Entry::PATHLESS, child);
            }
        }
    }

    /// Moves the bytes out as labels to query, in O(1).
    pub fn lend(&mut self) -> Labels {
        let [records, patterns] = [&mut self.records, &mut self.patterns].map(take);
        Labels::new(self.placement.layout, self.placement.sides, records.into(), patterns.into())
    }

    /// Takes the lent bytes back: in O(1), or as a copy if someone else still reads them.
    pub fn take_back(&mut self, labels: Labels) {
        (self.records, self.patterns) = (labels.records.into(), labels.patterns.into());
    }

    /// A vertex's whole totals to the hubs of a group.
    #[inline(always)]
    pub(super) fn totals<L: Lane>(&self, vertex: u32, column: Column) -> Pattern {
        let Entry { base, pattern } = self.read(vertex, column).0;
        let (base, pattern) = (L::capped(base), &self.patterns.as_chunks().0[pattern.index()]);
        L::zip(pattern, pattern, |lane, _| lane.plus(base))
    }

    /// None of the totals may be past the layout's largest.
    #[inline(always)]
    pub(super) fn set_totals<L: Lane>(&mut self, vertex: u32, column: Column, totals: &Pattern) {
        let base = L::all(totals).fold(L::NONE, L::min);
        let pattern =
            L::zip(totals, totals, |lane, _| if lane == L::NONE { lane } else { lane - base });
        let (old, child) = self.read(vertex, column);
        let mut new = Entry { base: Into::<Total>::into(base), pattern: old.pattern };
        if self.patterns.as_chunks().0[old.pattern.index()] != pattern {
            self.release(old.pattern);
            new.pattern = self.acquire(&pattern);
        }
        let place = self.place(vertex, column.side);
        self.placement.layout.put(&mut self.records, place, column.group, new, child);
    }

    /// The bytes that it holds, but for those that are lent.
    pub fn memory_usage(&self) -> usize {
        let numbers = self.uses.capacity() + self.free.capacity();
        let arrays = self.records.capacity() + self.patterns.capacity();
        let places = size_of_val(&self.placement.places[..]);
        arrays + places + numbers * size_of::<u32>() + self.live.allocation_size()
    }

    #[inline(always)]
    fn place(&self, vertex: u32, side: usize) -> RecordPlace {
        let place = self.placement.places[vertex as usize];
        RecordPlace { start: place.start + side * self.placement.side_bytes, ..place }
    }

    /// An entry and its child.
    #[inline(always)]
    fn read(&self, vertex: u32, Column { group, side }: Column) -> (Entry, u8) {
        assert!(side < self.placement.sides && !self.records.is_empty(), "the bytes are lent");
        let place = self.place(vertex, side);
        // SAFETY: `new` checked every place against the last side of these records.
        let record = unsafe { Record::new(&self.records, &self.placement.layout, place) };
        let found = record.entry(group).zip(record.child(group));
        found.map(|(entry, child)| (entry, child as u8)).expect("the vertex lies under the group")
    }

    #[inline(always)]
    fn acquire(&mut self, pattern: &Pattern) -> PatternId {
        if *pattern == PATHLESS {
            return PatternId::PATHLESS;
        }
        let known = self.patterns.as_chunks().0;
        let found = self.live.find(hash(pattern), |id| known[id.index()] == *pattern).copied();
        let id = found.unwrap_or_else(|| self.add(pattern));
        self.uses[id.index()] += 1;
        id
    }

    fn add(&mut self, pattern: &Pattern) -> PatternId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.patterns.extend(PATHLESS);
            self.uses.push(0);
            PatternId(self.uses.len() as u32 - 1)
        });
        let known = self.patterns.as_chunks_mut().0;
        known[id.index()] = *pattern;
        self.live.insert_unique(hash(pattern), id, |id| hash(&known[id.index()]));
        id
    }

    #[inline(always)]
    fn release(&mut self, id: PatternId) {
        if id == PatternId::PATHLESS {
            return;
        }
        self.uses[id.index()] -= 1;
        if self.uses[id.index()] == 0 {
            let hash = hash(&self.patterns.as_chunks().0[id.index()]);
            self.live.find_entry(hash, |&other| other == id).ok().expect("it was live").remove();
            self.free.push(id);
        }
    }
}

#[inline(always)]
fn hash(pattern: &Pattern) -> u64 {
    let [a, b, c, d] = words(pattern);
    FxBuildHasher.hash_one((a, b, c, d))
}
