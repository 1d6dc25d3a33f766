//! A priority queue of buckets, for keys that never fall below the last one taken.
//!
//! Where weights are alike it is a ring of equal buckets (Dial's queue), and otherwise a radix heap
//! (Ahuja, Mehlhorn, Orlin and Tarjan). A bucket is a linked list in one pool, so that the memory that
//! one query needed serves any other. It gives its newest entry first, so among equal keys A* goes deep.

use super::graph::Place;
use super::total::Total;
use crate::model::tiling::set_bits;

const BUCKETS: usize = 4096;

/// Ends a list.
const END: u32 = u32::MAX;

/// How keys are dealt to buckets.
#[derive(Clone, Copy, Default)]
pub(super) enum Buckets {
    /// By the key without this many low bits. Keys that share a bucket come out in any order.
    Ring { shift: u32 },
    /// By the highest bit in which the key differs from the last one taken. The order is exact.
    #[default]
    Radix,
}

impl Buckets {
    /// For keys that are never more than `span` above the last one taken, and that may come out of
    /// order if they are less than `slack` apart.
    pub fn suiting(span: u128, slack: u128) -> Self {
        let shift = slack.max(1).ilog2();
        if (span >> shift) + 2 <= BUCKETS as u128 { Self::Ring { shift } } else { Self::Radix }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Waiting<T> {
    /// The total, plus the bound on what is left.
    pub key: T,
    pub total: T,
    pub place: Place,
}

pub(super) struct BucketQueue<T> {
    buckets: Buckets,
    /// Each entry, and the next in its bucket or in the list of free ones.
    pool: Vec<(Waiting<T>, u32)>,
    free: u32,
    heads: Box<[u32; BUCKETS]>,
    /// A bit for each bucket that has entries. That of the current one may be set though it has none.
    filled: [u64; BUCKETS / 64],
    /// The bucket that is being emptied. In a radix heap it is always the first.
    current: usize,
    /// The least key of the current bucket.
    floor: T,
}

impl<T: Total> BucketQueue<T> {
    pub fn new() -> Self {
        let (buckets, pool, current, floor) = Default::default();
        let (heads, filled) = (Box::new([END; BUCKETS]), [0; BUCKETS / 64]);
        Self { buckets, pool, free: END, heads, filled, current, floor }
    }

    /// Empties it, for a search whose first key is this one.
    pub fn restart(&mut self, buckets: Buckets, first: T) {
        for (heads, filled) in self.heads.chunks_exact_mut(64).zip(&mut self.filled) {
            set_bits(std::mem::take(filled)).for_each(|bucket| heads[bucket] = END);
        }
        self.pool.clear();
        (self.buckets, self.free) = (buckets, END);
        self.floor = match buckets {
            Buckets::Ring { shift } => T::saturating_from(first.into() >> shift << shift),
            Buckets::Radix => first,
        };
        self.current = self.bucket_of(first);
    }

    /// No waiting key is below this.
    #[inline(always)]
    pub fn floor(&self) -> T {
        self.floor
    }

    /// The places of all waiting entries, and of some that have been taken.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.pool.iter().map(|(waiting, _)| waiting.place)
    }

    #[inline(always)]
    pub fn push(&mut self, waiting: Waiting<T>) {
        let bucket = self.bucket_of(waiting.key);
        let (entry, mut slot) = ((waiting, self.heads[bucket]), self.free);
        match self.pool.get_mut(slot as usize) {
            Some(free) => self.free = std::mem::replace(free, entry).1,
            None => {
                slot = self.pool.len() as u32;
                self.pool.push(entry);
            }
        }
        self.set_head(bucket, slot);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Waiting<T>> {
        if self.heads[self.current % BUCKETS] == END {
            self.advance()?;
        }
        let head = &mut self.heads[self.current % BUCKETS];
        let (waiting, next) = &mut self.pool[*head as usize];
        (*head, *next, self.free) = (*next, self.free, *head);
        Some(*waiting)
    }

    #[inline(always)]
    fn bucket_of(&self, key: T) -> usize {
        let bucket = match self.buckets {
            Buckets::Ring { shift } => (key >> shift).into() as usize,
            Buckets::Radix => (key ^ self.floor).bit_length() as usize,
        };
        bucket % BUCKETS
    }

    #[inline(always)]
    fn set_head(&mut self, bucket: usize, slot: u32) {
        self.heads[bucket] = slot;
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Refills the current bucket or moves on from it. `None` if all are empty.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let (word, bit) = (self.current % BUCKETS / 64, self.current % 64);
        self.filled[word] &= !(1 << bit);
        let ahead = match self.filled[word] >> bit {
            0 => (1..=BUCKETS / 64).find_map(|words| {
                let filled = self.filled[(word + words) % (BUCKETS / 64)];
                (filled != 0).then(|| 64 * words + filled.trailing_zeros() as usize - bit)
            })?,
            filled => filled.trailing_zeros() as usize,
        };
        match self.buckets {
            Buckets::Ring { shift } => {
                self.current = (self.current + ahead) % BUCKETS;
                self.floor = self.floor + T::saturating_from((ahead as u128) << shift);
            }
            Buckets::Radix => self.deal_out(ahead),
        }
        Some(())
    }

    /// Raises a radix heap's floor to the least key of its first filled bucket, whose entries then all
    /// belong in earlier ones.
    fn deal_out(&mut self, bucket: usize) {
        let first = std::mem::replace(&mut self.heads[bucket], END);
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        self.floor = T::UNREACHED;
        let mut slot = first;
        while let Some(&(waiting, next)) = self.pool.get(slot as usize) {
            (self.floor, slot) = (self.floor.min(waiting.key), next);
        }
        slot = first;
        while let Some(&(waiting, next)) = self.pool.get(slot as usize) {
            let bucket = self.bucket_of(waiting.key);
            self.pool[slot as usize].1 = self.heads[bucket];
            self.set_head(bucket, slot);
            slot = next;
        }
    }
}
