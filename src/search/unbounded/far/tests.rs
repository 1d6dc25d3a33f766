use std::collections::{HashMap, VecDeque};

use super::*;
use crate::model::board::Board;
use crate::model::moves::{Move, all_directions};
use crate::search::budget::DEFAULT_WORK_LIMIT;

const FAR: i64 = 100_000_000_000_000;

fn leaper(a: i32, b: i32) -> Piece {
    Piece::new("leaper", all_directions((a, b)).into_iter().map(|s| Move::new(s, 1)).collect())
        .unwrap()
}

fn walled(board: Board, walls: impl IntoIterator<Item = Vector>) -> Map {
    let mut map = Map::new(board);
    walls.into_iter().filter(|&wall| board.contains(wall)).for_each(|w| map.block(w).unwrap());
    map
}

fn landings(piece: &Piece, map: &Map, from: Square) -> Vec<Square> {
    let open = |square| map.board().contains(square) && !map.is_blocked(square);
    piece.moves().iter().flat_map(|m| m.landings(from, open)).collect()
}

/// Also checks the path, unless it is huge.
fn solve(piece: &Piece, map: &Map, from: Vector, to: Vector) -> Result<Option<u64>> {
    let periodic = Periodic::new(&piece.hops(u32::MAX), &|| true).unwrap();
    let (mut far, budget) = (Far::default(), Budget::new(DEFAULT_WORK_LIMIT));
    let moves = far.distance(piece, &periodic, map, [from.into(), to.into()], &budget)?;
    if let Some(moves @ ..100_000) = moves {
        let mut path = Vec::new();
        far.write_path(&mut path);
        assert_eq!(path.len() as u64, moves + 1);
        assert_eq!((path[0], path[moves as usize]), (from.into(), to.into()));
        assert!(path.windows(2).all(|hop| landings(piece, map, hop[0]).contains(&hop[1])));
    }
    Ok(moves)
}

/// Stays within 60 squares of the rectangle that the ends span.
fn bfs(piece: &Piece, map: &Map, from: Vector, to: Vector) -> Option<u64> {
    let near = |at: i64, a: i64, b: i64| (a.min(b) - 60..=a.max(b) + 60).contains(&at);
    let mut seen = HashMap::from([(Square::from(from), 0)]);
    let mut queue = VecDeque::from([(Square::from(from), 0)]);
    while let Some((at, moves)) = queue.pop_front() {
        if at == to.into() {
            return Some(moves);
        }
        for next in landings(piece, map, at) {
            let inside = near(next.row, from.0, to.0) && near(next.col, from.1, to.1);
            if inside && seen.insert(next, moves + 1).is_none() {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

fn random_piece(rng: &mut fastrand::Rng) -> Piece {
    let mut moves = Vec::new();
    let symmetric = rng.bool();
    while moves.len() < if symmetric { 1 } else { rng.usize(1..12) } {
        let step = (rng.i32(-3..=3), rng.i32(-3..=3));
        let (kind, steps) =
            (rng.u8(..5), if symmetric { all_directions(step) } else { vec![step] });
        for step in steps.into_iter().filter(|&step| step != (0, 0)) {
            let legs = [(kind == 0 && step.0.abs() > 1).then_some((step.0.signum(), 0)), None];
            moves.push(Move { step, range: if kind == 1 { 2 } else { 1 }, legs });
        }
    }
    Piece::new("random", moves).unwrap()
}

#[test]
fn random_pieces_and_clusters_match_bfs() {
    let mut refused = Vec::new();
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let piece = random_piece(&mut rng);
        let mut any_step = || {
            let (rows, cols) = piece.moves()[rng.usize(..piece.moves().len())].step;
            (i64::from(rows), i64::from(cols))
        };
        let (v, w) = (any_step(), any_step());
        let gap = plus(plus((0, 0), v, rng.i64(0..70)), w, rng.i64(0..6));
        let from = ((-gap.0).max(0) + rng.i64(0..9), (-gap.1).max(0) + rng.i64(0..9));
        let to = plus(from, gap, 1);
        let side = |a: i64, b: i64| a.max(b) as u64 + 1 + seed % 7;
        let tight = Board::new(side(from.0, to.0), side(from.1, to.1)).unwrap();
        let board = [Board::INFINITE, Board::square(FAR as u64).unwrap(), tight][rng.usize(..3)];
        let mut walls = Vec::new();
        for _ in 0..rng.usize(0..6) {
            let (part, size) = (rng.i64(0..=6), rng.i64(0..6));
            let centre = (from.0 + gap.0 * part / 6, from.1 + gap.1 * part / 6);
            for _ in 0..=rng.i64(0..=6 * size * size) {
                walls.push(plus(centre, (rng.i64(-size..=size), rng.i64(-size..=size)), 1));
            }
        }
        let map = walled(board, walls.into_iter().filter(|&wall| wall != from && wall != to));
        match solve(&piece, &map, from, to) {
            Ok(moves) => assert_eq!(moves, bfs(&piece, &map, from, to), "seed {seed}"),
            Err(_) => refused.push(seed),
        }
    }
    assert_eq!(refused, [0; 0]);
}

#[test]
fn walls_in_a_narrow_corridor_cost_what_they_do_nearby() {
    let wazir = leaper(0, 1);
    let long = walled(Board::INFINITE, (-3000..=3000).map(|row| (row, FAR / 2)));
    assert_eq!(solve(&wazir, &long, (0, 0), (0, FAR)).unwrap(), Some(FAR as u64 + 6002));
    let knight = leaper(1, 2);
    for count in [1, 500] {
        let strung = walled(Board::INFINITE, (1..=count).map(|k| (k << 30, k << 31)));
        let moves = solve(&knight, &strung, (0, 0), (FAR, 2 * FAR)).unwrap();
        let near = bfs(&knight, &walled(Board::INFINITE, [(20, 40)]), (0, 0), (40, 80));
        assert_eq!(moves, near.map(|moves| moves - 40 + FAR as u64));
    }
}

#[test]
fn enclosures_and_blocked_lines_are_unreachable() {
    let ring = (-500..=500).flat_map(|k| [(k, -500), (k, 500), (-500, k), (500, k)]);
    let ring = walled(Board::INFINITE, ring);
    assert_eq!(solve(&leaper(0, 1), &ring, (0, 0), (FAR, 5)).unwrap(), None);
    assert_eq!(solve(&leaper(0, 1), &ring, (FAR, 5), (0, 0)).unwrap(), None);
    let pawn = Piece::new("pawn", vec![Move::new((-1, 0), 1)]).unwrap();
    let wall = walled(Board::INFINITE, [(FAR / 3, 0)]);
    assert_eq!(solve(&pawn, &wall, (FAR, 0), (0, 0)).unwrap(), None);
}

#[test]
fn long_leaps_reach_the_corners_of_huge_boards() {
    for piece in [leaper(1, 2), leaper(6, 7), leaper(14, 15)] {
        for side in [400, 1_000_000_000] {
            let map = Map::new(Board::square(side as u64).unwrap());
            for to in [(0, 1), (0, side - 1), (side - 1, side - 1), (side - 1, side / 3)] {
                let moves = solve(&piece, &map, (0, 0), to).unwrap();
                assert!(moves.is_some());
                if side == 400 {
                    assert_eq!(moves, bfs(&piece, &map, (0, 0), to));
                }
            }
        }
    }
}

#[test]
fn narrow_boards_keep_some_squares_apart() {
    let map = Map::new(Board::new(2, FAR as u64 + 2).unwrap());
    assert_eq!(solve(&leaper(1, 2), &map, (0, 0), (0, FAR)).unwrap(), Some(FAR as u64 / 2));
    assert_eq!(solve(&leaper(1, 2), &map, (0, 0), (1, FAR)).unwrap(), None);
    assert_eq!(solve(&leaper(1, 2), &map, (0, 0), (0, FAR + 1)).unwrap(), None);
}
