//! Empty boards that no table covers.

use fastrand::Rng;
use hoptable::{Board, Map, Method, Solver};

use super::{flipped, mirrored, named_subjects, only_leaps, subject, subjects};
use crate::reference::{Grid, Point, UNLIMITED, symmetric};
use crate::search::check_query;
use crate::support::{Subject, map, random_square, sample};

const HUGE: i64 = 1_000_000_000;

fn is_symmetric_leaper(subject: &Subject) -> bool {
    let has = |step| subject.moves.iter().any(|way| way.step == step);
    only_leaps(subject) && mirrored(&subject.moves, (-1, 1)).iter().all(|way| has(way.step))
}

/// The named pieces that must have a formula on a huge square.
fn with_formula() -> Vec<Subject> {
    let rides =
        |subject: &Subject| ["bishop", "rook", "queen"].contains(&&*subject.piece.to_string());
    named_subjects().into_iter().filter(|s| is_symmetric_leaper(s) || rides(s)).collect()
}

#[track_caller]
fn by_formula(solver: &mut Solver, subject: &Subject, map: &Map, ends: [Point; 2]) -> Option<u64> {
    let (piece, board) = (&subject.piece, map.board());
    let answer = solver.distance(piece, map, ends[0], ends[1]);
    let method = answer.as_ref().map(|answer| answer.method());
    assert_eq!(method, Ok(Method::Formula), "the {piece} on {board}, {ends:?}");
    answer.unwrap().distance()
}

#[test]
fn leapers_on_the_infinite_board_agree_with_bfs_in_a_window() {
    const SEEN: i64 = 45;
    let (mut solver, map) = (Solver::new(), Map::new(Board::INFINITE));
    let mut leapers: Vec<_> = subjects(60, 5).into_iter().filter(only_leaps).collect();
    leapers
        .extend([(6, 7), (1, 8)].map(|(a, b)| subject(&format!("{a},{b}"), symmetric((a, b), 1))));
    // Some order of a path's moves stays within four leaps of the line between its ends.
    let radius = SEEN + 4 * 8;
    let (window, mut rng) = (Grid::new(2 * radius + 1, 2 * radius + 1), Rng::with_seed(5));
    for subject in leapers.iter().map(flipped) {
        let expected = window.distances(&subject.moves, (radius, radius));
        let from = (rng.i64(-HUGE * HUGE / 2000..0), rng.i64(0..HUGE * HUGE / 2000));
        for (row, col) in Grid::new(2 * SEEN + 1, 2 * SEEN + 1).squares() {
            let (rows, cols) = (row - SEEN, col - SEEN);
            let to = (from.0 + rows, from.1 + cols);
            let expected = expected[window.index((radius + rows, radius + cols))].map(u64::from);
            let found = by_formula(&mut solver, &subject, &map, [from, to]);
            assert_eq!(found, expected, "the {} by {rows},{cols}", subject.piece);
            if rng.u32(0..300) == 0 {
                check_query(&mut solver, &subject, &map, (from, to), expected);
            }
        }
    }
}

#[test]
fn named_riders_on_the_infinite_board_agree_with_bfs_in_a_window() {
    let (mut solver, map, window) = (Solver::new(), Map::new(Board::INFINITE), Grid::new(101, 101));
    let rides = |subject: &&Subject| subject.moves.iter().any(|way| way.range == UNLIMITED);
    for subject in named_subjects().iter().filter(rides) {
        let expected = window.distances(&subject.moves, (50, 50));
        for (row, col) in Grid::new(13, 13).squares() {
            let expected = expected[window.index((44 + row, 44 + col))].map(u64::from);
            check_query(&mut solver, subject, &map, ((0, 0), (row - 6, col - 6)), expected);
        }
    }
}

#[test]
fn leapers_agree_with_bfs_on_the_boards_where_search_gives_way_to_formula() {
    let (mut rng, mut formulas) = (Rng::with_seed(6), 0);
    for Subject { piece, moves } in subjects(25, 6).into_iter().filter(only_leaps) {
        let mut solver = Solver::new();
        for sides in [20..35, 35..60, 60..110, 110..300] {
            let rows = rng.i64(sides.clone());
            for grid in [Grid::new(rows, rows), Grid::new(rows, rng.i64(20..sides.end))] {
                let (map, mut sources) = (map(&grid), sample(&grid, 0, &mut rng));
                sources.extend([(0, grid.cols / 2), (rows / 2, grid.cols - 1), (1, 1)]);
                sources.push((rows / 2, grid.cols / 2));
                for &from in &sources {
                    let expected = grid.distances(&moves, from);
                    let mut targets = sources.clone();
                    for _ in 0..12 {
                        let (row, col) = random_square(&grid, &mut rng);
                        let near = (from.0 + rng.i64(-5..=5), from.1 + rng.i64(-5..=5));
                        targets.extend([(row, col), (row, from.1), (from.0, col), near]);
                    }
                    for to in targets.into_iter().filter(|&to| grid.is_open(to)) {
                        let answer = solver.distance(&piece, &map, from, to).unwrap();
                        assert_eq!(
                            answer.distance(),
                            expected[grid.index(to)].map(u64::from),
                            "the {piece} on {}, {from:?} to {to:?}, {answer:?}",
                            map.board()
                        );
                        let is_long = answer.distance() > Some(1);
                        formulas += usize::from(is_long && answer.method() == Method::Formula);
                    }
                }
            }
        }
    }
    assert!(formulas > 10_000, "only {formulas} answers came from a formula");
}

#[test]
fn the_corners_edges_and_centre_of_a_huge_board_agree_with_bfs() {
    const SIDE: i64 = 90;
    let (grid, map) = (Grid::new(SIDE, SIDE), Map::new(Board::square(HUGE as u64).unwrap()));
    // Where the grid lies on each axis, and where its 30 lines start that are far from a false edge.
    let places = [(0, 0), (HUGE / 2, 30), (HUGE - SIDE, 60)];
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(7));
    for subject in with_formula() {
        for ((top, row), (left, col)) in places.iter().flat_map(|&a| places.map(|b| (a, b))) {
            let (part, shift) = (Grid::new(30, 30), |at: Point| (top + at.0, left + at.1));
            for from in sample(&part, 2, &mut rng).iter().map(|at| (row + at.0, col + at.1)) {
                let expected = grid.distances(&subject.moves, from);
                for to in part.squares().map(|at| (row + at.0, col + at.1)) {
                    let ends = [from, to].map(shift);
                    let found = by_formula(&mut solver, &subject, &map, ends);
                    let expected = expected[grid.index(to)].map(u64::from);
                    assert_eq!(found, expected, "the {}, {ends:?}", subject.piece);
                }
            }
        }
    }
}

/// No BFS goes this far, but only the true distance is everywhere one more than the least among
/// the squares a move away.
#[test]
fn far_apart_on_a_huge_board_each_distance_follows_from_its_neighbours() {
    let (map, infinite) =
        (Map::new(Board::square(HUGE as u64).unwrap()), Map::new(Board::INFINITE));
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(8));
    for subject in with_formula() {
        for _ in 0..2_000 {
            let [a, b, c, d] = [(); 4].map(|()| match rng.u32(0..3) {
                0 => rng.i64(0..4),
                1 => HUGE - 1 - rng.i64(0..4),
                _ => rng.i64(0..HUGE),
            });
            let (rows, cols) = (a.abs_diff(c), b.abs_diff(d));
            if rows.max(cols) < 1_000 {
                continue;
            }
            let (from, to, name) = ((a, b), (c, d), subject.piece.to_string());
            let found = by_formula(&mut solver, &subject, &map, [from, to]);
            let (straight, diagonal) = (rows == 0 || cols == 0, rows == cols);
            let ride = |direct: bool| if direct { 1 } else { 2 };
            let expected = match name.as_str() {
                "king" => Some(rows.max(cols)),
                "wazir" => Some(rows + cols),
                "rook" => Some(ride(straight)),
                "queen" => Some(ride(straight || diagonal)),
                "bishop" => (rows % 2 == cols % 2).then(|| ride(diagonal)),
                _ => {
                    assert_eq!(found, by_formula(&mut solver, &subject, &infinite, [from, to]));
                    let before = subject.moves.iter().map(|way| (c - way.step.0, d - way.step.1));
                    before
                        .filter(|&at| map.board().contains(at))
                        .filter_map(|at| by_formula(&mut solver, &subject, &map, [from, at]))
                        .min()
                        .map(|moves| moves + 1)
                }
            };
            assert_eq!(found, expected, "the {name}, {from:?} to {to:?}");
        }
    }
}
