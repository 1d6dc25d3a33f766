//! Every square's distances to a group of hubs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::region::Region;
use crate::format::baked::{MAX_HUBS, Node};
use crate::format::lanes::{Lane, PATTERN_BYTES, Pattern};

/// How large a group may be.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub hubs: usize,
    /// The most moves from its middle hub to another.
    pub radius: u32,
}

impl Spread {
    /// Two hubs are at most twice the radius apart, so the sum of two patterns' values fits a byte.
    pub const UNWEIGHTED: Self = Self { hubs: MAX_HUBS, radius: 63 };
}

/// One side of a node, before it has a place in the file.
pub(super) struct Group {
    pub node: Node,
    pub patterns: Vec<u8>,
    /// The entries of the region's squares, end to end, and then slack.
    pub entries: Vec<u8>,
}

/// Sorts a region's hubs into groups that lie close together.
pub(super) fn grouped(region: &Region, hubs: &[u32], spread: Spread) -> Vec<Vec<u32>> {
    if hubs.len() == 1 || region.len() <= MAX_HUBS {
        return hubs.chunks(spread.hubs).map(<[u32]>::to_vec).collect();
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
        while done < queue.len() && found.len() < spread.hubs.min(waiting.len()) {
            let (square, moves) = queue[done];
            done += 1;
            found.extend(waiting.get(&square));
            for &to in region.neighbours(square).iter().filter(|_| moves < spread.radius) {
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
        if group.len() < spread.hubs.min(waiting.len()) {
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

    /// A node whose moves all count 1, both ways. `parts` gives each square's child, for the node
    /// that ends a cut.
    pub fn new(region: &Region, hubs: &[u32], parts: Option<&[u32]>) -> Self {
        let nearest = region.flood(hubs);
        let distances = &nearest.distances[..];
        let moves = |from: u32| {
            let base = distances[from as usize] + 1;
            let extra = move |to: u32| (base - distances[to as usize]) as u8;
            region.neighbours(from).iter().map(move |&to| (to, extra(to).into()))
        };
        let patterns = relax::<u8, _>(region.len(), hubs, &nearest.order, usize::MAX, moves);
        let numbered = Numbered::new(patterns.expect("the passes have no limit"), hubs.len());
        Self::pack(hubs.len(), distances.iter().map(|&moves| moves.into()), numbered, parts)
    }

    /// Gives each field of the entries as few bits as it needs.
    pub fn pack(
        hubs: usize,
        bases: impl Iterator<Item = u64> + Clone,
        Numbered { patterns, numbers }: Numbered,
        parts: Option<&[u32]>,
    ) -> Self {
        let parts = parts.unwrap_or_default();
        let most = |column: &[u32]| column.iter().copied().max().unwrap_or(0).into();
        let bits = [bases.clone().fold(0, |all, base| all | base), most(&numbers), most(parts)];
        let node = Node { hubs: hubs as u8, bits: bits.map(width), ..Node::default() };
        let mut entries = vec![0; (numbers.len() * node.entry_bits()).div_ceil(8) + 16];
        for (square, (base, &number)) in bases.zip(&numbers).enumerate() {
            let fields = [base, number.into(), parts.get(square).map_or(0, |&part| part.into())];
            node.put_entry(&mut entries, square * node.entry_bits(), fields);
        }
        Self { node, patterns, entries }
    }
}

/// The distinct patterns of a node, end to end, and each square's number among them.
pub(super) struct Numbered {
    pub patterns: Vec<u8>,
    pub numbers: Vec<u32>,
}

impl Numbered {
    /// Keeps the first `bytes` of each distinct pattern.
    pub fn new(each_square: Vec<Pattern>, bytes: usize) -> Self {
        let mut known: FxHashMap<[u64; 4], u32> = FxHashMap::default();
        let (mut patterns, mut last) = (Vec::new(), None);
        let numbers = each_square.into_iter().map(|pattern| {
            let key: [u64; 4] =
                std::array::from_fn(|at| u64::from_le_bytes(pattern.as_chunks().0[at]));
            let number = match last {
                Some((same, number)) if same == key => number,
                _ => {
                    let fresh = known.len() as u32;
                    *known.entry(key).or_insert_with(|| {
                        patterns.extend(&pattern[..bytes]);
                        fresh
                    })
                }
            };
            last = Some((key, number));
            number
        });
        let numbers: Vec<u32> = numbers.collect();
        patterns.shrink_to_fit();
        Self { patterns, numbers }
    }
}

/// The bits that a number needs.
pub(super) fn width(number: u64) -> u8 {
    (u64::BITS - number.leading_zeros()) as u8
}

/// Each square's pattern: a search from every hub at once, one lane a hub. `None` if that takes
/// more than `most_passes`.
///
/// `order` has the squares that some hub reaches, nearest first. `moves` gives the squares one move
/// on, each with how much longer the way through that move is than its way from the nearest hub.
///
/// A square passes its pattern on whenever that has improved, nearest squares first. Most need to
/// only once, since a path that heads back toward the hubs is seldom a shortest one.
pub(super) fn relax<L: Lane, Moves: Iterator<Item = (u32, u64)>>(
    squares: usize,
    hubs: &[u32],
    order: &[u32],
    mut most_passes: usize,
    moves: impl Fn(u32) -> Moves,
) -> Option<Vec<Pattern>> {
    let mut patterns = vec![[u8::MAX; PATTERN_BYTES]; squares];
    let mut places = vec![0_u32; squares];
    (0..).zip(order).for_each(|(place, &square)| places[square as usize] = place);
    // One bit for each place in the order, which starts with the hubs.
    let mut improved = vec![0_u64; squares.div_ceil(64)];
    for (index, &hub) in hubs.iter().enumerate() {
        patterns[hub as usize][index * L::BYTES..][..L::BYTES].fill(0);
        improved[0] |= 1 << index;
    }
    let mut cursor = 0;
    while let Some(word) = improved.get_mut(cursor) {
        if *word == 0 {
            cursor += 1;
            continue;
        }
        most_passes = most_passes.checked_sub(1)?;
        let from = order[cursor * 64 + word.trailing_zeros() as usize];
        *word &= *word - 1;
        let offered = patterns[from as usize];
        for (to, extra) in moves(from) {
            let has_changed = L::improve(&mut patterns[to as usize], &offered, extra);
            let place = places[to as usize] as usize;
            improved[place / 64] |= u64::from(has_changed) << (place % 64);
            cursor = cursor.min(if has_changed { place / 64 } else { cursor });
        }
    }
    Some(patterns)
}
