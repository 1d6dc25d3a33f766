//! One move of a piece from a whole set of squares at once.

use super::Mover;
use super::lines::{Leaps, Lines, Rides, ShortRides};
use super::numbering::Numbering;
use super::word::Word;
use crate::model::moves::Move;

/// A piece's moves, sorted by the quickest way to make them.
#[derive(Clone)]
pub(super) struct AllMoves<W> {
    leaps: Vec<Leaps<W>>,
    rides: Vec<Rides<W>>,
    others: Vec<Stepwise<W>>,
}

impl<W: Word> AllMoves<W> {
    pub fn new(moves: &[Move], numbering: Numbering) -> Self {
        let (mut leaps, mut rides, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for way in moves {
            let room = numbering.room(way.step);
            match way.range.min(room) {
                0 => {}
                _ if way.legs != [None; 2] => others.push(Stepwise::new(way, numbering)),
                1 => leaps.push(way.step),
                range if range == room => rides.push(way.step),
                _ => others.push(Stepwise::new(way, numbering)),
            }
        }
        Self {
            leaps: Lines::of(&leaps, numbering).into_iter().map(Leaps).collect(),
            rides: Lines::of(&rides, numbering).into_iter().map(Rides).collect(),
            others,
        }
    }

    /// Its one set of leaps, if it has no other move.
    pub fn only_leaps(&self) -> Option<Leaps<W>> {
        self.leaps.first().copied().filter(|_| self.is_one_set())
    }

    /// Its one set of rides, if they are short and it has no other move.
    pub fn only_rides(&self) -> Option<ShortRides<W>> {
        self.rides.first().filter(|_| self.is_one_set())?.as_short()
    }

    fn is_one_set(&self) -> bool {
        self.leaps.len() + self.rides.len() + self.others.len() == 1
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.leaps) + size_of_val(&*self.rides) + size_of_val(&*self.others)
    }
}

impl<W: Word> Mover<W> for AllMoves<W> {
    // Plain loops are sure to inline into a caller that is compiled for AVX2.
    #[inline(always)]
    fn landings(&self, from: W, open: W) -> W {
        let mut all = W::EMPTY;
        for leaps in &self.leaps {
            all = all | leaps.landings(from, open);
        }
        for rides in &self.rides {
            all = all | rides.landings(from, open);
        }
        for way in &self.others {
            all = all | way.landings(from, open);
        }
        all
    }
}

/// A lame leap, or a ride with a range, made one step at a time.
#[derive(Clone)]
struct Stepwise<W> {
    starts: W,
    shift: i32,
    /// A missing leg is the start itself, which is open.
    legs: [i32; 2],
    range: u32,
}

impl<W: Word> Stepwise<W> {
    fn new(way: &Move, numbering: Numbering) -> Self {
        Self {
            starts: numbering.starts(way.step),
            shift: numbering.shift(way.step),
            legs: way.legs.map(|leg| leg.map_or(0, |leg| numbering.shift(leg))),
            range: way.range.min(numbering.room(way.step)),
        }
    }
}

impl<W: Word> Mover<W> for Stepwise<W> {
    #[inline(always)]
    fn landings(&self, from: W, open: W) -> W {
        let mut at = from & open.rotated(-self.legs[0]) & open.rotated(-self.legs[1]);
        let mut all = W::EMPTY;
        for _ in 0..self.range {
            at = (at & self.starts).rotated(self.shift);
            all = all | at;
            at = at & open;
        }
        all
    }
}
