use std::collections::{HashMap, VecDeque};

use super::*;
use crate::model::board::Board;
use crate::model::moves::{Move, Offset, UNLIMITED, all_directions};

const FAR: i64 = Board::MAX_SIDE as i64;

fn piece(name: &str, parts: &[(Offset, u32)]) -> Piece {
    let moves = |&(step, range): &(Offset, u32)| {
        all_directions(step).into_iter().map(move |step| Move::new(step, range))
    };
    Piece::new(name, parts.iter().flat_map(moves).collect()).unwrap()
}

/// Rook, bishop, queen, nightrider, archbishop, amazon and dragon.
fn riders() -> [Piece; 7] {
    let [r, b, n] = [(0, 1), (1, 1), (1, 2)].map(|step| (step, UNLIMITED));
    [
        piece("rook", &[r]),
        piece("bishop", &[b]),
        piece("queen", &[r, b]),
        piece("nightrider", &[n]),
        piece("archbishop", &[b, ((1, 2), 1)]),
        piece("amazon", &[r, b, ((1, 2), 1)]),
        piece("dragon", &[r, ((1, 1), 1)]),
    ]
}

fn lance() -> Piece {
    Piece::new("lance", vec![Move::new((-1, 0), UNLIMITED)]).unwrap()
}

fn oddities() -> [Piece; 4] {
    let ride = |step| Move::new(step, UNLIMITED);
    let lame = Move { legs: [Some((1, 0)), None], ..Move::new((2, 1), 1) };
    [
        lance(),
        piece("R40", &[((0, 1), 40)]),
        piece("DD+W", &[((0, 2), UNLIMITED), ((0, 1), 1)]),
        Piece::new("lopsided", vec![ride((-1, 0)), ride((1, -2)), ride((0, 3)), lame]).unwrap(),
    ]
}

fn map(board: Board, walls: impl IntoIterator<Item = (i64, i64)>) -> Map {
    let mut map = Map::new(board);
    walls.into_iter().for_each(|wall| map.block(wall).unwrap());
    map
}

fn ring((row, col): (i64, i64), radius: i64) -> impl Iterator<Item = (i64, i64)> {
    let sides = move |at| [(at, radius), (at, -radius), (radius, at), (-radius, at)];
    (-radius..=radius).flat_map(sides).map(move |(r, c)| (row + r, col + c))
}

fn bfs(piece: &Piece, map: &Map, from: Square) -> HashMap<Square, u64> {
    let open = |square| map.board().contains(square) && !map.is_blocked(square);
    let (mut found, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([(from, 0)]));
    while let Some((square, moves)) = queue.pop_front() {
        for next in piece.moves().iter().flat_map(|m| m.landings(square, open)) {
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        }
    }
    found
}

fn is_legal(m: Move, map: &Map, from: Square, to: Square) -> bool {
    let steps_to = |square: Square| {
        let (rows, cols) = (square.row - from.row, square.col - from.col);
        let (down, right) = (i64::from(m.step.0), i64::from(m.step.1));
        let steps = rows.checked_div(down).unwrap_or_else(|| cols / right);
        (steps > 0 && (rows, cols) == (steps * down, steps * right)).then_some(steps)
    };
    steps_to(to).is_some_and(|steps| {
        let mut clear = m.range == UNLIMITED || steps <= m.range.into();
        map.for_each_wall(|wall| clear &= steps_to(wall).is_none_or(|at| at > steps));
        clear && m.landings(from, |square| !map.is_blocked(square)).next().is_some()
    })
}

/// The distance, after checking its path.
fn solve(piece: &Piece, map: &Map, from: impl Into<Square>, to: impl Into<Square>) -> Option<u64> {
    let (from, to, mut rays, mut path) = (from.into(), to.into(), Rays::default(), Vec::new());
    let case = format!("{piece} on {map:?} from {from} to {to}");
    let moves = rays.distance(piece, map, [from, to], &Budget::new(DEFAULT_WORK_LIMIT));
    let moves = moves.expect(&case)?;
    rays.write_path(&mut path);
    assert_eq!((path[0], path[moves as usize], path.len() as u64), (from, to, moves + 1), "{case}");
    for hop in path.windows(2) {
        assert!(map.board().size().is_none() || map.board().contains(hop[1]), "{case}");
        assert!(piece.moves().iter().any(|&m| is_legal(m, map, hop[0], hop[1])), "{case}");
    }
    Some(moves)
}

#[test]
fn agrees_with_plain_bfs_among_random_walls() {
    let mut rng = fastrand::Rng::with_seed(1);
    for piece in riders().iter().chain(&oddities()) {
        for _ in 0..40 {
            let (rows, cols) = (rng.i64(1..70), rng.i64(1..120));
            let percent = [0, 0, 1, 3, 10, 30, 50][rng.usize(..7)];
            let mut square = || (rng.i64(..).rem_euclid(rows), rng.i64(..).rem_euclid(cols));
            let ends: Vec<_> = (0..12).map(|_| square()).collect();
            let mut walls: Vec<_> = (0..rows * cols * percent / 100).map(|_| square()).collect();
            walls
                .extend(ends[..6].iter().flat_map(|&end| ring(end, 1)).filter(|_| rng.u8(..5) > 0));
            let board = Board::new(rows as u64, cols as u64).unwrap();
            walls.retain(|wall| board.contains(*wall) && !ends.contains(wall));
            let map = map(board, walls);
            let expected = bfs(piece, &map, ends[0].into());
            for &to in &ends {
                let moves = expected.get(&to.into()).copied();
                assert_eq!(
                    solve(piece, &map, ends[0], to),
                    moves,
                    "{piece} {map:?} {ends:?} {to:?}"
                );
            }
        }
    }
}

/// In a corridor, rays are long and plain BFS is still quick.
#[test]
fn growing_only_short_runs_agrees_with_plain_bfs() {
    let mut rng = fastrand::Rng::with_seed(3);
    let board = Board::new(5, 1500).unwrap();
    let mut answered = 0;
    for piece in [&riders()[2], &riders()[6]] {
        for _ in 0..6 {
            let (from, to) = (Square::new(2, 3), Square::new(rng.i64(0..5), 1496));
            let mut wall = |at: i64| (rng.i64(0..5), at + rng.i64(0..8));
            let mut map = map(board, (0..30).map(|count| wall(count % 2 * 1492)));
            [from, to].into_iter().for_each(|end| map.unblock(end).unwrap());
            let Some(&expected) = bfs(piece, &map, from).get(&to) else { continue };
            let (mut rays, budget) = (Rays::default(), &Budget::new(1_000_000));
            rays.walls.rebuild(piece.moves(), &map, budget).unwrap();
            rays.balls[0].reset(piece.moves(), from);
            rays.balls[1].reset(piece.reversed_moves(), to);
            let mut bridge =
                Bridge::new(&mut rays.balls, Terrain { map: &map, walls: &rays.walls, budget });
            if let Ok(link) = bridge.grow_short_runs(&rays.turns) {
                let mut path = Vec::new();
                rays.link = Some(link);
                rays.write_path(&mut path);
                assert_eq!(path.len() as u64, expected + 1, "{piece} {map:?}");
                answered += 1;
            }
        }
    }
    assert!(answered >= 4, "{answered}");
}

#[test]
fn searching_among_near_walls_agrees_with_plain_bfs() {
    let mut rng = fastrand::Rng::with_seed(4);
    for piece in riders().iter().chain(&oddities()) {
        for count in [10, 100, 400, 900] {
            let mut square = || (rng.i64(0..30), rng.i64(0..60));
            let ends = [(); 6].map(|()| square());
            let walls = (0..count).map(|_| square()).filter(|wall| !ends.contains(wall));
            let map = map(Board::new(30, 60).unwrap(), walls);
            let expected = bfs(piece, &map, ends[0].into());
            for &to in &ends[1..] {
                let (ends, budget) = ([ends[0], to].map(Square::from), Budget::new(u64::MAX));
                let moves = Rays::default().among_near_walls(piece, &map, ends, &budget);
                assert_eq!(moves, Ok(expected.get(&ends[1]).copied()), "{piece} {map:?} {ends:?}");
            }
        }
    }
}

#[test]
fn crosses_the_empty_infinite_board() {
    let map = Map::new(Board::INFINITE);
    let found = riders().map(|piece| solve(&piece, &map, (-FAR, -FAR), (FAR, 12_345)));
    assert_eq!(found, [Some(2), None, Some(2), Some(2), Some(3), Some(2), Some(2)]);
}

#[test]
fn a_blocked_lance_has_no_path() {
    let map = map(Board::INFINITE, [(5, 0)]);
    assert_eq!(solve(&lance(), &map, (FAR, 0), (6, 0)), Some(1));
    assert_eq!(solve(&lance(), &map, (FAR, 0), (-FAR, 0)), None);
}

#[test]
fn a_large_enclosure_parts_the_ends() {
    let map = map(Board::INFINITE, ring((0, 0), 3000).chain(ring((0, 0), 3001)));
    for piece in riders() {
        assert_eq!(solve(&piece, &map, (1, 1), (FAR, 778)), None, "{piece}");
        assert_eq!(solve(&piece, &map, (FAR, 778), (1, 1)), None, "{piece}");
    }
}

#[test]
fn a_bishop_zigzags_along_a_huge_oblong() {
    let map = Map::new(Board::new(1_000_001, 1_000_000_001).unwrap());
    assert_eq!(solve(&riders()[1], &map, (0, 0), (0, 1_000_000_000)), Some(1000));
}

#[test]
fn answers_between_far_cups_and_scattered_walls() {
    let mut rng = fastrand::Rng::with_seed(2);
    let side = 1_000_000_000;
    let mut refused = Vec::new();
    for piece in riders() {
        for round in 0..60 {
            let board = [Board::INFINITE, Board::square(side as u64).unwrap()][round % 2];
            let mut coordinate =
                || [0, side - 1, rng.i64(0..side), rng.i64(0..side)][rng.usize(..4)];
            let ends = [(coordinate(), coordinate()), (coordinate(), coordinate())];
            let mut walls = Vec::new();
            for end in ends {
                let (radius, leak) = (rng.i64(1..6), rng.u8(2..12));
                walls.extend(ring(end, radius).filter(|_| rng.u8(..leak) > 0));
                let scattered = [0, 30, 2000][rng.usize(..3)];
                walls.extend(
                    (0..scattered).map(|_| (end.0 + rng.i64(-60..60), end.1 + rng.i64(-60..60))),
                );
            }
            walls.retain(|wall| board.contains(*wall) && !ends.contains(wall));
            let map = map(board, walls);
            let [from, to] = ends.map(Square::from);
            let budget = &Budget::new(DEFAULT_WORK_LIMIT);
            let mut rays = Rays::default();
            match rays.distance(&piece, &map, [from, to], budget) {
                Ok(moves) => assert_eq!(solve(&piece, &map, from, to), moves),
                Err(_) => refused.push(format!("{piece} {map:?} {from} {to}")),
            }
        }
    }
    assert!(refused.is_empty(), "{refused:#?}");
}
