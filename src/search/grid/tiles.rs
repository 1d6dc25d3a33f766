//! Bit-parallel BFS, on tiles of 16×16 squares.
//!
//! One level of a tile is a few vector operations a move, however many of its squares are on the
//! frontier. So it wins wherever much of the board has to be seen: dense walls, and fields. Each
//! level looks only at the *candidates*: the tiles within one move of what the last level added.
//!
//! ```text
//!   +-----+-----+
//!   |     |     |     The frontier (x) lies near the top and right edges of its tile.
//!   |     |     |     The candidates are that tile and the three beyond those edges.
//!   +-----+-----+
//!   |  x x|     |
//!   |    x|     |
//!   +-----+-----+
//! ```

use super::End;
#[cfg(target_arch = "x86_64")]
use super::bits::avx2::{Avx2, Avx2Tile};
use super::bits::{Bits, Tile};
use super::corridor::Corridor;
use super::levels::Levels;
use super::taps::Taps;
use crate::model::moves::Move;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{TILE, Tiling, WallBits};
use crate::model::window::Window;
use crate::search::field::Field;

// The edges of a tile, as the bits of a set.
const TOP: u8 = 1;
const BOTTOM: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const ALL_EDGES: usize = 15;

/// The BFS from one end.
#[derive(Default)]
struct TileSide {
    taps: Taps,
    /// One bit a square. All zero between searches.
    seen: Vec<u16>,
    /// The tiles that the last level added to, and the squares it added: `reached` of them.
    frontier: Vec<(u32, Tile)>,
    reached: usize,
    level: u32,
    /// The rectangle around the squares that it started from.
    seeds: Option<Window>,
}

#[derive(Default)]
pub(super) struct TileSearch {
    sides: [TileSide; 2],
    tiling: Tiling,
    reach: u64,
    /// The squares within one move of a tile's top, bottom, left and right edges.
    edges: [Tile; 4],
    /// For each set of edges, the tiles that one move from near them can end in.
    neighbours: [Vec<i32>; ALL_EDGES + 1],
    /// For each tile, whether it is among the candidates. The padding always claims to be.
    listed: Vec<bool>,
    candidates: Vec<u32>,
    levels: Levels,
    /// Tiles outside it do not spread.
    pub corridor: Option<Corridor>,
}

impl TileSearch {
    /// Readies the scratch space for a piece that is not a rider.
    pub fn prepare(&mut self, piece: &Piece, tiling: Tiling) {
        if (self.tiling, self.reach) != (tiling, piece.reach()) {
            (self.tiling, self.reach) = (tiling, piece.reach());
            self.lay_out();
        }
    }

    fn lay_out(&mut self) {
        let (tiling, reach) = (self.tiling, self.reach as usize);
        for side in &mut self.sides {
            if side.seen.len() < tiling.words() {
                side.seen = vec![0; tiling.words()];
            }
        }
        self.listed.clear();
        self.listed.resize(tiling.words() / TILE, true);
        for words in tiling.words_of(tiling.whole()) {
            self.listed[words.start / TILE..words.end.div_ceil(TILE)].fill(false);
        }

        let within_reach = u16::MAX >> TILE.saturating_sub(reach);
        let rows = |lines: u16| std::array::from_fn(|row| (lines >> row & 1) * u16::MAX);
        let (first, last) = (within_reach, within_reach.reverse_bits());
        self.edges = [rows(first), rows(last), [first; TILE], [last; TILE]];
        let (tiles, per_strip) = (reach.div_ceil(TILE) as i32, (tiling.height / TILE) as i32);
        let edge = |along: i32, low: u8, high: u8| [low, 0, high][(along.signum() + 1) as usize];
        self.neighbours.iter_mut().for_each(Vec::clear);
        for (across, down) in (-tiles..=tiles).flat_map(|a| (-tiles..=tiles).map(move |d| (a, d))) {
            let edges = edge(down, TOP, BOTTOM) | edge(across, LEFT, RIGHT);
            for (_, tiles) in
                (0_u8..).zip(&mut self.neighbours).filter(|(touched, _)| edges & !touched == 0)
            {
                tiles.push(across * per_strip + down);
            }
        }
    }

    /// The two grids of bits, for another search to use and leave all zero.
    pub fn lend(&mut self) -> [&mut [u16]; 2] {
        self.sides.each_mut().map(|side| &mut side.seen[..])
    }

    /// Starts one end's BFS from these open squares.
    pub fn seed(&mut self, end: End, ways: &[Move], squares: &[Square]) {
        let side = &mut self.sides[end as usize];
        side.taps.prepare(ways, self.tiling.height);
        side.frontier.clear();
        for &square in squares {
            let (word, bit) = self.tiling.locate(square);
            side.seen[word] |= bit;
            let mut tile = [0; TILE];
            tile[word % TILE] = bit;
            side.frontier.push(((word / TILE) as u32, tile));
        }
        (side.reached, side.level, side.seeds) = (squares.len(), 0, Window::around(squares, 0));
    }

    pub fn frontiers(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.reached)
    }

    pub fn levels(&self) -> [u32; 2] {
        self.sides.each_ref().map(|side| side.level)
    }

    /// The level at which an end reached a square, if levels were recorded.
    pub fn level_of(&self, end: End, square: Square) -> Option<u32> {
        let (word, bit) = self.tiling.locate(square);
        (self.sides[end as usize].seen[word] & bit != 0).then(|| self.levels.of((word, bit)))
    }

    /// The part of the board that holds all that a side has seen.
    fn window(&self, side: &TileSide) -> Option<Window> {
        let Window { first, last } = side.seeds?;
        let window = Window::around(&[first, last], u64::from(side.level) * self.reach)?;
        Some(window.within(self.tiling.whole()))
    }

    /// Writes the recorded levels of the start's side into a field that holds nothing yet.
    pub fn write(&self, field: &mut Field) {
        let side = &self.sides[End::Start as usize];
        if let Some(window) = self.window(side) {
            self.levels.write(self.tiling, window, &side.seen, field);
        }
    }

    /// Zeroes what the search has set.
    pub fn clear(&mut self) {
        let windows = self.sides.each_ref().map(|side| self.window(side));
        self.levels.clear(self.tiling, &windows);
        self.corridor = None;
        for (side, window) in self.sides.iter_mut().zip(windows) {
            let strips = window.into_iter().flat_map(|window| self.tiling.words_of(window));
            strips.for_each(|words| side.seen[words].fill(0));
            side.seeds = None;
        }
    }

    /// Grows one end by a level. Stops at the first square that the other end has seen too, and
    /// gives it.
    pub fn grow(&mut self, end: End, walls: &WallBits, record: bool) -> Option<Square> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            #[target_feature(enable = "avx2")]
            fn with_avx2(
                search: &mut TileSearch,
                avx2: Avx2,
                end: End,
                walls: &WallBits,
                record: bool,
            ) -> Option<Square> {
                search.grow_with::<Avx2Tile>(avx2, end, walls, record)
            }
            // SAFETY: `avx2` proves that the processor has AVX2.
            return unsafe { with_avx2(self, avx2, end, walls, record) };
        }
        self.grow_with::<Tile>((), end, walls, record)
    }

    /// Lists grow by writing past their length and then counting the entry or not: a branch there
    /// would be mispredicted half the time.
    #[inline(always)]
    fn grow_with<B: Bits>(
        &mut self,
        proof: B::Cpu,
        end: End,
        walls: &WallBits,
        record: bool,
    ) -> Option<Square> {
        let [start, target] = &mut self.sides;
        let (side, other) = if end == End::Start { (start, &*target) } else { (target, &*start) };
        let admits = self.corridor.map(|corridor| corridor.admits(end, side.level));
        side.level += 1;

        make_room(&mut self.candidates, side.reached * self.neighbours[ALL_EDGES].len() + 1);
        let (listed, candidates) = (&mut self.listed[..], &mut self.candidates[..]);
        let mut count = 0;
        for &(tile, ref squares) in &side.frontier[..side.reached] {
            if admits
                .as_ref()
                .is_some_and(|admits| !admits(self.tiling.square(tile as usize * TILE)))
            {
                continue;
            }
            let mut touched = 0;
            for (edge, border) in self.edges.iter().enumerate() {
                touched |= u8::from(B::new(proof, squares).overlaps(B::new(proof, border))) << edge;
            }
            for apart in &self.neighbours[usize::from(touched)] {
                let next = tile.wrapping_add_signed(*apart);
                candidates[count] = next;
                count += usize::from(!std::mem::replace(&mut listed[next as usize], true));
            }
        }

        make_room(&mut side.frontier, count);
        let (seen, frontier, walls) =
            (&mut side.seen[..], &mut side.frontier[..], &walls.words[..]);
        let mut reached = 0;
        for &tile in &candidates[..count] {
            listed[tile as usize] = false;
            let at = tile as usize * TILE;
            let closed = B::load(proof, seen, at).or(B::load(proof, walls, at));
            let new = side.taps.arrivals::<B>(proof, seen, walls, at).without(closed);
            frontier[reached] = (tile, new.tile());
            reached += usize::from(new.overlaps(new));
        }
        side.reached = reached;

        if record {
            self.levels.begin(side.level, self.tiling);
        }
        for (tile, squares) in &frontier[..reached] {
            let (at, new) = (*tile as usize * TILE, B::new(proof, squares));
            if new.overlaps(B::load(proof, &other.seen, at)) {
                let mut shared = (at..).zip(squares).map(|(at, word)| (at, word & other.seen[at]));
                let (word, bits) = shared.find(|&(_, bits)| bits != 0)?;
                let Square { row, col } = self.tiling.square(word);
                return Some(Square::new(row, col + i64::from(bits.trailing_zeros())));
            }
            new.add_to(proof, seen, at);
            if record {
                self.levels.record(proof, side.level, at, new);
            }
        }
        None
    }
}

#[inline(always)]
fn make_room<T: Copy + Default>(list: &mut Vec<T>, length: usize) {
    if list.len() < length {
        list.resize(length, T::default());
    }
}
