//! A piece's moves as operations on whole tiles.

use crate::model::moves::{Move, Offset};
use crate::model::tiling::TILE;

/// One word a row.
pub(super) type Tile = [u16; TILE];

/// Reads the 16×16 squares that lie a fixed offset from a tile.
#[derive(Clone, Copy)]
struct Tap {
    /// Words from the tile to the two strips that those squares straddle.
    left: i32,
    right: i32,
    /// A power of two in each row. Multiplying shifts both strips: the left one's high half and
    /// the right one's low half make up the result.
    factor: Tile,
}

impl Tap {
    fn new((rows, cols): Offset, height: usize) -> Self {
        let strip = (cols - 1).div_euclid(TILE as i32);
        let shift = cols - strip * TILE as i32;
        let left = strip * height as i32 + rows;
        Self { left, right: left + height as i32, factor: [1 << (TILE as i32 - shift); TILE] }
    }

    #[inline(always)]
    fn read(&self, words: &[u16], tile: usize) -> Tile {
        // Sums of 32 bits need only one bounds check each.
        let strip = |apart: i32| load(words, (tile as u32).wrapping_add_signed(apart) as usize);
        let high = |word: u16, factor: u16| ((u32::from(word) * u32::from(factor)) >> 16) as u16;
        let left = combine(strip(self.left), &self.factor, high);
        let right = combine(strip(self.right), &self.factor, u16::wrapping_mul);
        combine(&left, &right, |a, b| a | b)
    }
}

#[inline(always)]
pub(super) fn load(words: &[u16], at: usize) -> &Tile {
    words[at..at + TILE].try_into().expect("the range is a tile long")
}

#[inline(always)]
pub(super) fn combine(a: &Tile, b: &Tile, op: impl Fn(u16, u16) -> u16) -> Tile {
    let mut out = [0; TILE];
    for row in 0..TILE {
        out[row] = op(a[row], b[row]);
    }
    out
}

/// Whether two tiles share a square.
#[inline(always)]
pub(super) fn overlap(a: &Tile, b: &Tile) -> bool {
    let mut any = 0;
    for row in 0..TILE {
        any |= a[row] & b[row];
    }
    any != 0
}

/// All of a piece's moves, seen from the square that they end on.
#[derive(Default)]
pub(super) struct Taps {
    leaps: Vec<Tap>,
    /// Moves that a wall can block: where each starts, and how many of `gates` are its own.
    gated: Vec<(Tap, usize)>,
    gates: Vec<Tap>,
}

impl Taps {
    pub fn prepare(&mut self, ways: &[Move], height: usize) {
        self.leaps.clear();
        self.gated.clear();
        self.gates.clear();
        for way in ways {
            let back = |steps: i32| (-way.step.0 * steps, -way.step.1 * steps);
            for steps in 1..=way.range as i32 {
                let start = back(steps);
                let legs = way.legs.iter().flatten().map(|leg| (start.0 + leg.0, start.1 + leg.1));
                let before = self.gates.len();
                self.gates.extend(legs.chain((1..steps).map(back)).map(|at| Tap::new(at, height)));
                match self.gates.len() - before {
                    0 => self.leaps.push(Tap::new(start, height)),
                    gates => self.gated.push((Tap::new(start, height), gates)),
                }
            }
        }
    }

    /// The squares of a tile that one move from a `seen` square ends on, walls or not.
    #[inline(always)]
    pub fn arrivals(&self, seen: &[u16], walls: &[u16], tile: usize) -> Tile {
        let mut all = [0; TILE];
        for tap in &self.leaps {
            all = combine(&all, &tap.read(seen, tile), |a, b| a | b);
        }
        let mut gates = self.gates.iter();
        for (tap, count) in &self.gated {
            let mut passing = tap.read(seen, tile);
            for gate in gates.by_ref().take(*count) {
                passing = combine(&passing, &gate.read(walls, tile), |moving, wall| moving & !wall);
            }
            all = combine(&all, &passing, |a, b| a | b);
        }
        all
    }
}
