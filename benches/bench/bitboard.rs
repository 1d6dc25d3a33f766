//! Distances among the pieces of random games of chess, beside what an engine's author would write.

use std::hint::black_box;

use cozy_chess::{BitBoard, Piece as Role, Square, get_bishop_moves, get_rook_moves};
use fastrand::Rng;
use hoptable::{Bitboard, Board, Map, Piece, Solver};

use crate::report::{Target, compare};
use crate::timing::race;

/// Too many for the processor to learn their branches.
const QUERIES: usize = 50_000;

/// A random game is cut off at the length of a real one, before the board has emptied.
const PLIES: usize = 80;

const NOT_A: u64 = !0x0101_0101_0101_0101;
const NOT_H: u64 = !0x8080_8080_8080_8080;

/// From where a piece stands to a random square.
#[derive(Clone, Copy)]
struct Trip {
    from: usize,
    to: usize,
    occupied: u64,
}

pub fn run() {
    let queen = |at, occupied| get_bishop_moves(at, occupied) | get_rook_moves(at, occupied);
    measure("knight", Role::Knight, 1.1, |trip| flood(trip, knight_steps));
    measure("king", Role::King, 1.1, |trip| flood(trip, king_steps));
    measure("bishop", Role::Bishop, 1.0, |trip| flood_by_table(trip, get_bishop_moves));
    measure("rook", Role::Rook, 1.0, |trip| flood_by_table(trip, get_rook_moves));
    measure("queen", Role::Queen, 1.0, |trip| flood_by_table(trip, queen));
}

fn measure(name: &str, role: Role, most: f64, baseline: impl Fn(Trip) -> Option<u32>) {
    let (piece, board): (Piece, _) = (name.parse().unwrap(), Board::square(8).unwrap());
    let (handle, mut solver) = (black_box(Bitboard::new(&piece, board).unwrap()), Solver::new());
    let trips = trips(role);
    let maps: Vec<_> = trips.iter().map(|&trip| (walls(board, trip), trip)).collect();
    let by_handle = |trip: Trip| handle.distance(trip.from, trip.to, trip.occupied).unwrap();
    let mut by_solver = |(map, trip): &(Map, Trip)| {
        let answer = solver.distance(&piece, map, square(trip.from), square(trip.to));
        answer.unwrap().distance().map(|moves| moves as u32)
    };
    for query @ &(_, trip) in &maps {
        assert_eq!([by_handle(trip), by_solver(query)], [baseline(trip); 2]);
    }
    let times = race(
        10,
        2,
        [
            &mut || consume(trips.iter().map(|&trip| by_handle(trip))),
            &mut || consume(trips.iter().map(|&trip| baseline(trip))),
            &mut || consume(maps.iter().map(&mut by_solver)),
        ],
    );
    let [ours, theirs, solved] = times.map(|time| time / QUERIES as f64);
    compare(&format!("{name}, handle vs its own flood"), ours, theirs, Target::Within(most));
    compare(&format!("{name}, solver vs handle"), solved, ours, Target::Within(3.0));
}

fn consume(distances: impl Iterator<Item = Option<u32>>) {
    black_box(distances.map(|moves| moves.unwrap_or(0)).sum::<u32>());
}

fn trips(role: Role) -> Vec<Trip> {
    let (mut rng, mut trips) = (Rng::with_seed(17), Vec::new());
    while trips.len() < QUERIES {
        let mut position = cozy_chess::Board::default();
        for _ in 0..PLIES {
            let mut legal = Vec::new();
            position.generate_moves(|moves| {
                legal.extend(moves);
                false
            });
            let Some(chosen) = rng.choice(legal) else { break };
            position.play_unchecked(chosen);
            if let Some(from) = rng.choice(position.pieces(role)) {
                let occupied = position.occupied().0;
                trips.push(Trip { from: from as usize, to: rng.usize(..64), occupied });
            }
        }
    }
    // One position is much like the next, which would make the branches easy.
    rng.shuffle(&mut trips);
    trips.truncate(QUERIES);
    trips
}

fn square(index: usize) -> (i64, i64) {
    (7 - index as i64 / 8, index as i64 % 8)
}

fn walls(board: Board, Trip { from, to, occupied }: Trip) -> Map {
    let mut map = Map::new(board);
    for wall in BitBoard(occupied & !(1 << from | 1 << to)) {
        map.block(square(wall as usize)).unwrap();
    }
    map
}

/// A breadth-first search from the start, a whole level at a time.
fn flood(Trip { from, to, occupied }: Trip, steps: impl Fn(u64) -> u64) -> Option<u32> {
    let (mut level, target, mut moves) = (1 << from, 1 << to, 0);
    let mut unseen = !occupied | target;
    while level & target == 0 {
        unseen &= !level;
        level = steps(level) & unseen;
        if level == 0 {
            return None;
        }
        moves += 1;
    }
    Some(moves)
}

fn flood_by_table(trip: Trip, attacks: impl Fn(Square, BitBoard) -> BitBoard) -> Option<u32> {
    let occupied = BitBoard(trip.occupied);
    flood(trip, |level| BitBoard(level).iter().fold(0, |all, at| all | attacks(at, occupied).0))
}

/// The squares one file to either side.
fn beside(squares: u64) -> u64 {
    (squares & NOT_H) << 1 | (squares & NOT_A) >> 1
}

fn king_steps(squares: u64) -> u64 {
    let wide = squares | beside(squares);
    wide | wide << 8 | wide >> 8
}

fn knight_steps(squares: u64) -> u64 {
    let one = beside(squares);
    let two = (squares & NOT_H & NOT_H >> 1) << 2 | (squares & NOT_A & NOT_A << 1) >> 2;
    one << 16 | one >> 16 | two << 8 | two >> 8
}
