//! From cuts to records and patterns.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::{Cut, Group, words};
use super::lanes::{PATHLESS, PATTERN_BYTES};
use super::record::{CHILD_BITS, CHILDREN, Entry, EntryLayout, PatternId, RecordPlace};

/// Patterns are shared with up to this many earlier ones, which bounds the memory that sharing takes.
const REMEMBERED_PATTERNS: usize = 7 << 14;

/// The vertices whose entries are written together. Their records stay in the first cache.
const VERTICES_A_CHUNK: usize = 32;

/// Labels that are measured, and ready to be written.
pub(crate) struct Assembly<'a> {
    cuts: &'a [Cut],
    pub sides: usize,
    pub layout: EntryLayout,
    /// The entries of each vertex's label.
    pub lengths: Vec<u32>,
    /// The number of each pattern of each group in turn.
    pattern_ids: Vec<PatternId>,
    pub patterns: u32,
}

/// The children that lead to one part of a cut, the first one lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub children: u64,
    pub length: usize,
}

/// A cut, with its place in its vertices' records.
struct Placed<'c, 'a> {
    cut: &'c Cut,
    vertices: &'a [u32],
    first_group: usize,
    /// The entry that takes the first child of a code: that of the last group, if there is one.
    first_child: usize,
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
        walk(cuts, vertices, sides, |Placed { cut, vertices, first_group, .. }| {
            let length = (first_group + cut.groups.len() / sides) as u32;
            vertices.iter().for_each(|&vertex| lengths[vertex as usize] = length);
        });
        Some(Self { cuts, sides, layout, lengths, pattern_ids, patterns })
    }

    /// Fills the arrays of a table. Each vertex's record has the given place on the first side, and
    /// lies `side_bytes` later on the second.
    pub fn write(
        &self,
        places: &[RecordPlace],
        side_bytes: usize,
        records: &mut [u8],
        patterns: &mut [u8],
    ) {
        let patterns = patterns.as_chunks_mut::<PATTERN_BYTES>().0;
        patterns[PatternId::PATHLESS.index()] = PATHLESS;
        let (mut later_ids, mut written) = (&self.pattern_ids[..], 1);
        let mut groups = [Vec::new(), Vec::new()];
        walk(self.cuts, places.len(), self.sides, |placed| {
            groups.iter_mut().for_each(Vec::clear);
            for (group, side) in placed.cut.groups.iter().zip((0..self.sides).cycle()) {
                let ids;
                (ids, later_ids) = later_ids.split_at(group.patterns().len());
                for (index, id) in ids.iter().enumerate() {
                    if id.index() == written {
                        patterns[written] = group.pattern(index);
                        written += 1;
                    }
                }
                groups[side].push((group, ids));
            }
            for (side, groups) in groups[..self.sides].iter().enumerate() {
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
        for (first, vertices) in
            (0..).step_by(VERTICES_A_CHUNK).zip(placed.vertices.chunks(VERTICES_A_CHUNK))
        {
            for ((index, &vertex), slot) in (first..).zip(vertices).zip(&mut chunk) {
                let place = places[vertex as usize];
                let code = placed.codes.get(placed.cut.part_of.get(index) as usize);
                let children = code.map_or(0, |code| code.children);
                let end =
                    code.map_or(place.groups as usize, |code| placed.first_child + code.length);
                for at in placed.first_group + groups.len()..end {
                    let shift = (CHILD_BITS as usize * (at - placed.first_child)).min(64);
                    let child = children.unbounded_shr(shift as u32) % CHILDREN as u64;
                    layout.put(records, place, at, Entry::PATHLESS, child as u8);
                }
                *slot = (place, (children % CHILDREN as u64) as u8);
            }
            for (at, &(group, ids)) in (placed.first_group..).zip(groups) {
                let is_last = at == placed.first_child;
                for (index, &(place, child)) in (first..).zip(&chunk[..vertices.len()]) {
                    let (base, pattern) =
                        (group.bases.get(index), ids[group.numbers.get(index) as usize]);
                    layout.put(
                        records,
                        place,
                        at,
                        Entry { base, pattern },
                        if is_last { child } else { 0 },
                    );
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
        let (groups, codes) =
            (cut.groups.len() / sides, &codes(&Vec::from_iter(parts.iter().map(Vec::len))));
        let first_child = first_group + groups.saturating_sub(1);
        visit(Placed { cut, vertices: &vertices, first_group, first_child, codes });
        let start = |code: &Code| (first_group + groups).max(first_child + code.length);
        waiting.extend(parts.into_iter().zip(codes.iter().map(start)).rev());
    }
}

/// Up to four parts take one child each. Of more, the largest three do, and the others share the
/// fourth and are numbered after it. It is given their sizes.
pub(super) fn codes(parts: &[usize]) -> Vec<Code> {
    let mut codes = vec![Code::default(); parts.len()];
    if parts.len() > 1 {
        let mut by_size = Vec::from_iter(0..parts.len());
        by_size.sort_by_key(|&part| std::cmp::Reverse(parts[part]));
        let last_child = CHILDREN - 1;
        let others = parts.len().saturating_sub(last_child);
        let digits = others.next_power_of_two().ilog2().div_ceil(CHILD_BITS) as usize;
        for (rank, part) in by_size.into_iter().enumerate() {
            let (children, length) = match rank.checked_sub(last_child) {
                None => (rank, 1),
                Some(number) => (number << CHILD_BITS | last_child, 1 + digits),
            };
            codes[part] = Code { children: children as u64, length };
        }
    }
    codes
}
