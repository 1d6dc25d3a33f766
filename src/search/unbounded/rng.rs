//! The random choices of a search.

/// Numbers that look random and are the same for every query (SplitMix64).
#[derive(Default)]
pub(super) struct Rng(u64);

impl Rng {
    /// From 0 to `end - 1`.
    pub fn below(&mut self, end: usize) -> usize {
        self.up_to(end as i64 - 1) as usize
    }

    /// From 0 to `most`.
    pub fn up_to(&mut self, most: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * (most as u128 + 1)) >> 64) as i64
    }
}
