//! Bit-parallel BFS. Each level looks only at the tiles that the last one came near.

use super::End;
use super::taps::{Taps, Tile, combine, load, overlap};
use crate::model::map::set_bits;
use crate::model::moves::Move;
use crate::model::piece::Piece;
use crate::model::square::Square;
use crate::model::tiling::{TILE, Tiling, WallBits, Window};
use crate::search::field::Field;

const TOP: u8 = 1;
const BOTTOM: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

/// The BFS from one end.
#[derive(Default)]
struct Side {
    taps: Taps,
    /// One bit a square. All zero between searches.
    seen: Vec<u16>,
    /// The tiles that the last level added to, and the squares it added: `reached` of them.
    frontier: Vec<(u32, Tile)>,
    reached: usize,
    level: u32,
}

#[derive(Default)]
pub(super) struct TileSearch {
    sides: [Side; 2],
    tiling: Tiling,
    reach: u64,
    /// The squares within one move of a tile's top, bottom, left and right edges.
    edges: [Tile; 4],
    /// The tiles that one move can end in, and the edges that it must start near.
    neighbours: Vec<(i32, u8)>,
    /// For each tile, whether it is among the candidates. The padding always claims to be.
    listed: Vec<bool>,
    candidates: Vec<u32>,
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

        let near = u16::MAX >> TILE.saturating_sub(reach);
        let rows = |near: u16| std::array::from_fn(|row| (near >> row & 1) * u16::MAX);
        self.edges =
            [rows(near), rows(near.reverse_bits()), [near; TILE], [near.reverse_bits(); TILE]];
        let (tiles, per_strip) = (reach.div_ceil(TILE) as i32, (tiling.height / TILE) as i32);
        let edge = |along: i32, low: u8, high: u8| [low, 0, high][(along.signum() + 1) as usize];
        self.neighbours.clear();
        for (across, down) in (-tiles..=tiles).flat_map(|a| (-tiles..=tiles).map(move |d| (a, d))) {
            let edges = edge(down, TOP, BOTTOM) | edge(across, LEFT, RIGHT);
            self.neighbours.push((across * per_strip + down, edges));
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
        (side.reached, side.level) = (squares.len(), 0);
    }

    pub fn frontiers(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side.reached)
    }

    pub fn levels(&self) -> [u32; 2] {
        self.sides.each_ref().map(|side| side.level)
    }

    /// Zeroes the bits of an end that was seeded with these squares.
    pub fn clear(&mut self, end: End, squares: &[Square]) {
        let side = &mut self.sides[end as usize];
        if let Some(window) = Window::around(squares, u64::from(side.level) * self.reach) {
            let strips = self.tiling.words_of(window.within(self.tiling.whole()));
            strips.for_each(|words| side.seen[words].fill(0));
        }
    }

    /// Grows one end by a level, and writes that level into the field if there is one. Stops at the
    /// first square that the other end has seen too, and gives it.
    pub fn grow(
        &mut self,
        end: End,
        walls: &WallBits,
        field: Option<&mut Field>,
    ) -> Option<Square> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
            // SAFETY: the processor has both features.
            return unsafe { self.grow_wide(end, walls, field) };
        }
        self.grow_portably(end, walls, field)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1")]
    fn grow_wide(
        &mut self,
        end: End,
        walls: &WallBits,
        field: Option<&mut Field>,
    ) -> Option<Square> {
        self.grow_portably(end, walls, field)
    }

    /// Lists grow by writing past their length and then counting the entry or not: a branch there
    /// would be mispredicted half the time.
    #[inline(always)]
    fn grow_portably(
        &mut self,
        end: End,
        walls: &WallBits,
        mut field: Option<&mut Field>,
    ) -> Option<Square> {
        let [start, target] = &mut self.sides;
        let (side, other) = if end == End::Start { (start, &*target) } else { (target, &*start) };
        side.level += 1;

        make_room(&mut self.candidates, side.reached * self.neighbours.len() + 1);
        let (listed, candidates) = (&mut self.listed[..], &mut self.candidates[..]);
        let mut count = 0;
        for (tile, squares) in &side.frontier[..side.reached] {
            let mut near = 0;
            for (edge, squares_near) in self.edges.iter().enumerate() {
                near |= u8::from(overlap(squares, squares_near)) << edge;
            }
            for &(apart, edges) in &self.neighbours {
                let next = tile.wrapping_add_signed(apart);
                let (wanted, known) = (edges & !near == 0, &mut listed[next as usize]);
                candidates[count] = next;
                count += usize::from(wanted & !*known);
                *known |= wanted;
            }
        }

        make_room(&mut side.frontier, count);
        let (seen, frontier, walls) =
            (&mut side.seen[..], &mut side.frontier[..], &walls.words[..]);
        let mut reached = 0;
        for &tile in &candidates[..count] {
            listed[tile as usize] = false;
            let at = tile as usize * TILE;
            let closed = combine(load(seen, at), load(walls, at), |seen, wall| seen | wall);
            let new =
                combine(&side.taps.arrivals(seen, walls, at), &closed, |a, closed| a & !closed);
            frontier[reached] = (tile, new);
            reached += usize::from(overlap(&new, &new));
        }
        side.reached = reached;

        for (tile, new) in &frontier[..reached] {
            let at = *tile as usize * TILE;
            if overlap(new, load(&other.seen, at)) {
                let shared = combine(new, load(&other.seen, at), |a, b| a & b);
                let row = shared.iter().position(|&word| word != 0)?;
                let first = self.tiling.square(at + row);
                return Some(Square::new(
                    first.row,
                    first.col + i64::from(shared[row].trailing_zeros()),
                ));
            }
            let merged = combine(load(seen, at), new, |a, b| a | b);
            seen[at..at + TILE].copy_from_slice(&merged);
            if let Some(field) = &mut field {
                record(field, self.tiling.square(at), new, end.mark(side.level));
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

#[inline(always)]
fn record(field: &mut Field, corner: Square, squares: &Tile, mark: i32) {
    let (first, cols) = (field.index(corner), field.cols());
    let values = field.values_mut();
    for (band, rows) in squares.as_chunks::<4>().0.iter().enumerate() {
        let word = rows.iter().rfold(0, |word, &row| word << TILE | u64::from(row));
        for bit in set_bits(word) {
            values[first + (band * 4 + bit / TILE) * cols + bit % TILE] = mark;
        }
    }
}
