//! Every square's distances to a group of hubs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::{Flood, Region};
use crate::format::baked::{MAX_HUBS, Node};

/// The most moves from a group's middle hub to another. Two hubs are then at most twice that
/// apart, so the sum of two patterns' values fits a byte.
const RADIUS: u32 = 63;

/// The distances to each hub, beyond that to the nearest.
type Pattern = [u8; MAX_HUBS];

/// A node, before it has a place in the file.
pub(super) struct Group {
    pub node: Node,
    pub patterns: Vec<u8>,
    /// The entries of the region's squares, end to end, and then slack.
    pub entries: Vec<u8>,
}

/// Sorts a region's hubs into groups that lie close together.
pub(super) fn grouped(region: &Region, hubs: &[u32]) -> Vec<Vec<u32>> {
    if hubs.len() == 1 || region.len() <= MAX_HUBS {
        return vec![hubs.to_vec()];
    }
    let mut waiting: FxHashSet<u32> = hubs.iter().copied().collect();
    let (mut seen_by, mut searches, mut queue) = (vec![0_u32; region.len()], 0, Vec::new());
    // The waiting hubs around one, nearest first.
    let mut around = |middle: u32, waiting: &FxHashSet<u32>| {
        let (mut found, mut done) = (Vec::new(), 0);
        searches += 1;
        seen_by[middle as usize] = searches;
        queue.clear();
        queue.push((middle, 0));
        while done < queue.len() && found.len() < MAX_HUBS.min(waiting.len()) {
            let (square, moves) = queue[done];
            done += 1;
            found.extend(waiting.get(&square));
            for &to in region.neighbours(square).iter().filter(|_| moves < RADIUS) {
                if std::mem::replace(&mut seen_by[to as usize], searches) != searches {
                    queue.push((to, moves + 1));
                }
            }
        }
        found
    };
    let mut groups = Vec::new();
    for &first in hubs {
        if !waiting.contains(&first) {
            continue;
        }
        let mut group: Vec<u32> = around(first, &waiting);
        // The first hub is at an end of the cut. One from farther in has others on both sides.
        if group.len() < MAX_HUBS.min(waiting.len()) {
            let wider = around(group[group.len() - 1], &waiting);
            if wider.len() > group.len() && wider.contains(&first) {
                group = wider;
            }
        }
        group.iter().for_each(|hub| _ = waiting.remove(hub));
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

impl Group {
    /// The bytes that making one takes. Each square has a pattern, that pattern's number, and a
    /// BFS's distance, order and place in the order.
    pub fn memory_usage(squares: u64) -> u64 {
        squares * (size_of::<Pattern>() + 4 * size_of::<u32>()) as u64
    }

    /// `parts` gives each square's child, for the node that ends a cut.
    pub fn new(region: &Region, hubs: &[u32], parts: Option<&[u32]>) -> Self {
        let nearest = region.flood(hubs);
        let mut known: FxHashMap<[u64; 4], u32> = FxHashMap::default();
        let (mut patterns, mut last) = (Vec::new(), None);
        let numbers = relax(region, hubs, &nearest).into_iter().map(|pattern| {
            let key: [u64; 4] =
                std::array::from_fn(|at| u64::from_le_bytes(pattern.as_chunks().0[at]));
            let number = match last {
                Some((same, number)) if same == key => number,
                _ => {
                    let fresh = known.len() as u32;
                    *known.entry(key).or_insert_with(|| {
                        patterns.extend(&pattern[..hubs.len()]);
                        fresh
                    })
                }
            };
            last = Some((key, number));
            number
        });
        let numbers: Vec<u32> = numbers.collect();

        let columns = [&nearest.distances[..], &numbers, parts.unwrap_or_default()];
        let bits = columns.map(|column| width(column.iter().copied().max().unwrap_or(0)));
        let node = Node { hubs: hubs.len() as u8, bits, ..Node::default() };
        let mut entries = vec![0; (region.len() * node.entry_bits()).div_ceil(8) + 16];
        for square in 0..region.len() {
            let field = |at: usize| columns[at].get(square).map_or(0, |&value| u64::from(value));
            let entry = field(0) | (field(1) | field(2) << bits[1]) << bits[0];
            put_bits(&mut entries, square * node.entry_bits(), entry);
        }
        patterns.shrink_to_fit();
        Self { node, patterns, entries }
    }
}

/// The bits that a number needs.
pub(super) fn width(number: u32) -> u8 {
    (u32::BITS - number.leading_zeros()) as u8
}

/// Sets bits among zeros.
#[inline]
pub(super) fn put_bits(bytes: &mut [u8], bit: usize, value: u64) {
    let word: &mut [u8; 8] = bytes[bit / 8..].first_chunk_mut().expect("bit arrays have slack");
    *word = (u64::from_le_bytes(*word) | value << (bit % 8)).to_le_bytes();
}

/// Each square's pattern: a BFS from every hub at once, one byte a hub.
///
/// A square passes its pattern on whenever that has improved, nearest squares first. Most need to
/// only once, since a path that heads back toward the hubs is seldom a shortest one.
fn relax(region: &Region, hubs: &[u32], nearest: &Flood) -> Vec<Pattern> {
    let mut patterns = vec![[u8::MAX; MAX_HUBS]; region.len()];
    let mut places = vec![0_u32; region.len()];
    (0..).zip(&nearest.order).for_each(|(place, &square)| places[square as usize] = place);
    // One bit for each place in the order.
    let mut improved = vec![0_u64; region.len().div_ceil(64)];
    for (index, &hub) in hubs.iter().enumerate() {
        patterns[hub as usize][index] = 0;
        improved[0] |= 1 << index;
    }
    let mut cursor = 0;
    while let Some(word) = improved.get_mut(cursor) {
        if *word == 0 {
            cursor += 1;
            continue;
        }
        let from = nearest.order[cursor * 64 + word.trailing_zeros() as usize];
        *word &= *word - 1;
        let (offered, base) = (patterns[from as usize], nearest.distances[from as usize] + 1);
        for &to in region.neighbours(from) {
            let extra = (base - nearest.distances[to as usize]) as u8;
            let (known, mut changes) = (&mut patterns[to as usize], 0);
            for hub in 0..MAX_HUBS {
                let least = known[hub].min(offered[hub].saturating_add(extra));
                changes |= known[hub] ^ least;
                known[hub] = least;
            }
            let place = places[to as usize] as usize;
            improved[place / 64] |= u64::from(changes != 0) << (place % 64);
            cursor = cursor.min(if changes != 0 { place / 64 } else { cursor });
        }
    }
    patterns
}
