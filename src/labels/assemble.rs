//! From cuts to records and patterns.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::code::Code;
use super::draft::{Cut, Group, words};
use super::lanes::{PATHLESS, PATTERN_BYTES};
use super::record::{Entry, EntryLayout, PatternId, Placement, RecordPlace};

/// Patterns are shared with up to this many earlier ones, which bounds the memory that sharing takes.
const REMEMBERED_PATTERNS: usize = 7 << 14;

/// The vertices whose entries are written together. Their records stay in the first cache.
const VERTICES_A_CHUNK: usize = 32;

/// Labels that are measured, and ready to be written.
pub(crate) struct Assembly<'a> {
    cuts: &'a [Cut],
    pub layout: EntryLayout,
    /// The entries of each vertex's label.
    pub lengths: Vec<u32>,
    /// The number of each pattern of each group in turn.
    pattern_ids: Vec<PatternId>,
    pub patterns: u32,
}

/// A cut, with its place in its vertices' records.
struct Placed<'c, 'a> {
    cut: &'c Cut,
    vertices: &'a [u32],
    groups: Range<usize>,
    /// One for each part.
    codes: &'a [Code],
}

impl<'a> Assembly<'a> {
    /// `None` if the totals or the patterns outgrow a record.
    pub fn new(cuts: &'a [Cut], vertices: usize, sides: usize, lane_bytes: u8) -> Option<Self> {
        let groups = cuts.iter().flat_map(|cut| &cut.groups);
        let (pattern_ids, patterns) = number_patterns(groups.clone())?;
        let most_total = groups.map(|group| group.most_total).max().unwrap_or(0);
        let layout = EntryLayout::fitting(lane_bytes, most_total, patterns)?;
        let mut lengths = vec![0; vertices];
        walk(cuts, vertices, sides, |Placed { vertices, groups, .. }| {
            vertices.iter().for_each(|&vertex| lengths[vertex as usize] = groups.end as u32);
        });
        Some(Self { cuts, layout, lengths, pattern_ids, patterns })
    }

    /// Fills the arrays of a table.
    pub fn write(&self, placement: &Placement, records: &mut [u8], patterns: &mut [u8]) {
        let Placement { ref places, side_bytes, sides, .. } = *placement;
        let patterns = patterns.as_chunks_mut::<PATTERN_BYTES>().0;
        patterns[PatternId::PATHLESS.index()] = PATHLESS;
        let (mut later_ids, mut written) = (&self.pattern_ids[..], 1);
        let mut groups = [Vec::new(), Vec::new()];
        walk(self.cuts, places.len(), sides, |placed| {
            groups.iter_mut().for_each(Vec::clear);
            for (group, side) in placed.cut.groups.iter().zip((0..sides).cycle()) {
                let ids = later_ids.split_off(..group.patterns().len()).expect("each has its id");
                for (index, id) in ids.iter().enumerate() {
                    if id.index() == written {
                        patterns[written] = group.pattern(index);
                        written += 1;
                    }
                }
                groups[side].push((group, ids));
            }
            for (side, groups) in groups[..sides].iter().enumerate() {
                self.write_side(&placed, groups, places, &mut records[side * side_bytes..]);
            }
        });
    }

    /// Writes a cut's entries, and those with no path that follow them.
    fn write_side(
        &self,
        placed: &Placed<'_, '_>,
        groups: &[(&Group, &[PatternId])],
        places: &[RecordPlace],
        records: &mut [u8],
    ) {
        let (layout, mut chunk) = (self.layout, [(RecordPlace::default(), 0); VERTICES_A_CHUNK]);
        let first_child = Code::default().entries(&placed.groups).start;
        for (nth, vertices) in placed.vertices.chunks(VERTICES_A_CHUNK).enumerate() {
            let first = nth * VERTICES_A_CHUNK;
            for ((index, &vertex), slot) in (first..).zip(vertices).zip(&mut chunk) {
                let place = places[vertex as usize];
                let (code, end) = match placed.codes.get(placed.cut.part_of.get(index) as usize) {
                    Some(&code) => (code, code.next_group(&placed.groups)),
                    // A hub's label ends here, and the rest of its record has no path.
                    None => (Code::default(), place.groups as usize),
                };
                for at in placed.groups.end..end {
                    layout.put(records, place, at, Entry::PATHLESS, code.child(at - first_child));
                }
                *slot = (place, code.child(0));
            }
            for (at, &(group, ids)) in placed.groups.clone().zip(groups) {
                let is_last = at == first_child;
                for (index, &(place, child)) in (first..).zip(&chunk[..vertices.len()]) {
                    let pattern = ids[group.numbers.get(index) as usize];
                    let entry = Entry { base: group.bases.get(index), pattern };
                    layout.put(records, place, at, entry, if is_last { child } else { 0 });
                }
            }
        }
    }
}

/// What a group of a region with so many vertices adds to a table, if it shares no pattern.
#[cfg(feature = "level")]
pub(crate) fn table_bytes_at_most(group: &Group, vertices: usize) -> u64 {
    // A large table's widths, with room for the records that a tile makes longer.
    let entry_bits = usize::from(super::record::bit_width(group.most_total)).max(12) + 28;
    (vertices * entry_bits / 8 + group.patterns().len() * PATTERN_BYTES) as u64
}

/// Numbers the patterns over the whole table, and says how many there are. Regions of one shape share
/// all of theirs.
fn number_patterns<'a>(
    groups: impl Iterator<Item = &'a Group> + Clone,
) -> Option<(Vec<PatternId>, u32)> {
    let drafted = groups.clone().map(|group| group.patterns().len()).sum::<usize>();
    let mut known =
        FxHashMap::with_capacity_and_hasher((drafted / 4).min(REMEMBERED_PATTERNS), FxBuildHasher);
    let (mut ids, mut count) = (Vec::with_capacity(drafted), 1_u32);
    for pattern in groups.flat_map(Group::patterns) {
        if known.len() == REMEMBERED_PATTERNS {
            known.clear();
        }
        let fresh = if pattern == PATHLESS { PatternId::PATHLESS } else { PatternId(count) };
        let id = *known.entry(words(&pattern)).or_insert(fresh);
        count = count.checked_add(u32::from(id.0 == count))?;
        ids.push(id);
    }
    Some((ids, count))
}

/// Visits the cuts in order.
fn walk<'a>(cuts: &'a [Cut], vertices: usize, sides: usize, mut visit: impl FnMut(Placed<'a, '_>)) {
    let mut waiting = vec![(Vec::from_iter(0..vertices as u32), 0)];
    for cut in cuts {
        let (vertices, first_group) = waiting.pop().expect("each cut is a part of an earlier one");
        let mut parts = vec![Vec::new(); cut.parts as usize];
        for (index, &vertex) in vertices.iter().enumerate() {
            if let Some(part) = parts.get_mut(cut.part_of.get(index) as usize) {
                part.push(vertex);
            }
        }
        let groups = first_group..first_group + cut.groups.len() / sides;
        let codes = &Code::of_parts(&Vec::from_iter(parts.iter().map(Vec::len)));
        visit(Placed { cut, vertices: &vertices, groups: groups.clone(), codes });
        let starts = codes.iter().map(|code| code.next_group(&groups));
        waiting.extend(parts.into_iter().zip(starts).rev());
    }
}
