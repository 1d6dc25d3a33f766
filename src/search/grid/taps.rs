//! A piece's moves as operations on whole tiles.
//!
//! A *tap* reads a grid of bits shifted by one move. The OR of a piece's taps on the squares seen so
//! far is where it can be one move later.

use super::bits::{Bits, Tile};
use crate::model::moves::{Move, Offset};
use crate::model::tiling::TILE;

/// Reads the 16×16 squares that lie a fixed offset from a tile.
#[derive(Clone, Copy)]
struct Tap {
    /// Words from the tile to the two strips that those squares straddle.
    left: i32,
    right: i32,
    /// A power of two: multiplying by it shifts both strips into place.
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
    fn read<B: Bits>(&self, proof: B::Cpu, words: &[u16], tile: usize) -> B {
        // Sums of 32 bits need only one bounds check each.
        let left = B::load(proof, words, (tile as u32).wrapping_add_signed(self.left) as usize);
        let right = B::load(proof, words, (tile as u32).wrapping_add_signed(self.right) as usize);
        B::straddle(left, right, B::new(proof, &self.factor))
    }
}

/// All of a piece's moves, seen from the square that they end on.
#[derive(Default)]
pub(super) struct Taps {
    /// Moves that nothing can block: where each starts.
    leaps: Vec<Tap>,
    /// Moves that a wall can block: where each starts, and how many of `gates` are its own.
    gated: Vec<(Tap, usize)>,
    /// The squares on the way that must be open.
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
    pub fn arrivals<B: Bits>(&self, proof: B::Cpu, seen: &[u16], walls: &[u16], tile: usize) -> B {
        let mut all = B::new(proof, &[0; TILE]);
        for tap in &self.leaps {
            all = all.or(tap.read(proof, seen, tile));
        }
        let mut gates = self.gates.iter();
        for (tap, count) in &self.gated {
            let mut passing: B = tap.read(proof, seen, tile);
            for gate in gates.by_ref().take(*count) {
                passing = passing.without(gate.read(proof, walls, tile));
            }
            all = all.or(passing);
        }
        all
    }
}
