//! Labels as they are made, group by group, before they are laid out vertex by vertex.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Total;
use super::lanes::{self, PATHLESS, PATTERN_BYTES, Pattern, with_lane};
use super::record::bit_width;

/// One region: the groups of its cut, and the parts that the cut leaves.
///
/// In a list of cuts, each is followed by those of its first part, then those of its second, and so
/// on. The first is the whole graph's, which has no groups: its parts are the connected ones.
pub(crate) struct Cut {
    /// Each group as its sides in turn.
    pub(super) groups: Box<[Group]>,
    /// The part of each of the region's vertices. One that lies in none has the number of parts.
    pub(super) part_of: Packed,
    pub(super) parts: u32,
}

impl Cut {
    pub fn new(groups: Vec<Group>, part_of: Vec<u32>, parts: usize) -> Self {
        let part_of = Packed::new(part_of.into_iter().map(u64::from), parts as u64);
        Self { groups: groups.into(), part_of, parts: parts as u32 }
    }
}

/// One side of a group: the entries of the region's vertices, in order.
pub(crate) struct Group {
    pub(super) bases: Packed,
    /// Each vertex's place among `patterns`.
    pub(super) numbers: Packed,
    /// The distinct patterns end to end, each without the lanes that have no hub, and then slack.
    patterns: Box<[u8]>,
    pattern_bytes: usize,
    pattern_count: usize,
    /// No total in it is larger.
    pub(super) most_total: Total,
}

/// The distinct patterns of a group, and each vertex's number among them.
pub(crate) struct Numbered {
    pub patterns: Vec<Pattern>,
    pub numbers: Vec<u32>,
}

impl Numbered {
    pub fn new(each_vertex: impl ExactSizeIterator<Item = Pattern>) -> Self {
        let expected = each_vertex.len().min(256);
        let mut known = FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher);
        let mut patterns = Vec::with_capacity(expected);
        let mut numbers = Vec::with_capacity(each_vertex.len());
        let mut last = None;
        for pattern in each_vertex {
            let key = words(&pattern);
            let number = match last {
                // Neighbours mostly share theirs.
                Some((same, number)) if same == key => number,
                _ => *known.entry(key).or_insert_with(|| {
                    patterns.push(pattern);
                    patterns.len() as u32 - 1
                }),
            };
            last = Some((key, number));
            numbers.push(number);
        }
        Self { patterns, numbers }
    }
}

impl Group {
    /// The bases are below 2⁵⁷.
    pub fn new(
        hubs: usize,
        lane_bytes: usize,
        bases: impl ExactSizeIterator<Item = Total> + Clone,
        Numbered { patterns, numbers }: Numbered,
    ) -> Self {
        let pattern_bytes = hubs * lane_bytes;
        let largest_lane =
            with_lane!(lane_bytes, L => patterns.iter().map(lanes::largest::<L>).max());
        let largest_base = bases.clone().max().unwrap_or(0);
        let mut trimmed = vec![0; patterns.len() * pattern_bytes + PATTERN_BYTES];
        for (index, pattern) in patterns.iter().enumerate() {
            trimmed[index * pattern_bytes..][..PATTERN_BYTES].copy_from_slice(pattern);
        }
        Self {
            bases: Packed::new(bases, largest_base),
            numbers: Packed::new(numbers.into_iter().map(u64::from), patterns.len() as u64),
            patterns: trimmed.into(),
            pattern_bytes,
            pattern_count: patterns.len(),
            most_total: largest_base.saturating_add(largest_lane.unwrap_or(0)),
        }
    }

    pub(super) fn patterns(&self) -> impl ExactSizeIterator<Item = Pattern> {
        (0..self.pattern_count).map(|index| self.pattern(index))
    }

    #[inline(always)]
    pub(super) fn pattern(&self, index: usize) -> Pattern {
        padded(&self.patterns[index * self.pattern_bytes..], self.pattern_bytes)
    }

    /// Its bytes, with its allocations' own and the number that each pattern is given.
    #[cfg(feature = "level")]
    pub fn memory_usage(&self) -> u64 {
        const OVERHEAD: usize = 256;
        let patterns = self.patterns.len() + size_of::<u32>() * self.patterns().len();
        (OVERHEAD + self.bases.bytes.len() + self.numbers.bytes.len() + patterns) as u64
    }
}

/// The pattern of the first `length` bytes, of a slice that has at least a whole pattern's.
#[inline(always)]
pub(crate) fn padded(bytes: &[u8], length: usize) -> Pattern {
    const HALVES: [Pattern; 2] = [[0; PATTERN_BYTES], PATHLESS];
    let ones_past = &HALVES.as_flattened()[PATTERN_BYTES - length..][..PATTERN_BYTES];
    let mut pattern: Pattern = *bytes.first_chunk().expect("patterns have slack");
    pattern.iter_mut().zip(ones_past).for_each(|(byte, ones)| *byte |= ones);
    pattern
}

/// A pattern in the form that hashes fastest.
#[inline(always)]
pub(crate) fn words(pattern: &Pattern) -> [u64; 4] {
    let word = |at: usize| u64::from_le_bytes(pattern.as_chunks().0[at]);
    [word(0), word(1), word(2), word(3)]
}

/// Numbers below 2⁵⁷, each in as many bits as the largest needs.
pub(crate) struct Packed {
    /// Lowest bit first, and then slack.
    pub bytes: Box<[u8]>,
    bits: usize,
}

impl Packed {
    pub fn new(numbers: impl ExactSizeIterator<Item = u64>, largest: u64) -> Self {
        let bits = usize::from(bit_width(largest));
        let mut bytes = vec![0; numbers.len() * bits / 8 + size_of::<u64>()];
        let (mut at, mut word, mut filled) = (0, 0, 0);
        for number in numbers {
            word |= number << filled;
            bytes[at..at + 8].copy_from_slice(&word.to_le_bytes());
            filled += bits;
            word = word.unbounded_shr(filled as u32 / 8 * 8);
            (at, filled) = (at + filled / 8, filled % 8);
        }
        Self { bytes: bytes.into(), bits }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        bits_at(&self.bytes, index * self.bits, self.bits).unwrap_or(0)
    }
}

/// Up to 57 bits from this one on, lowest first. `None` unless eight bytes can be read there.
#[inline(always)]
pub(crate) fn bits_at(bytes: &[u8], first: usize, count: usize) -> Option<u64> {
    let word = bytes.get(first / 8..first / 8 + 8)?.try_into().ok()?;
    Some(u64::from_le_bytes(word) >> (first % 8) & !(u64::MAX << count))
}
