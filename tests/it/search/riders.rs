//! Riders of every kind on grids that are many blocks wide and tall.

use fastrand::Rng;
use hoptable::{FieldOptions, Solver, Square};

use super::check_query;
use super::scenes::{likely_open, maze, scattered, walled};
use crate::named::{halfway, lame, leaps};
use crate::reference::{Grid, Move, Point, UNLIMITED, symmetric};
use crate::support::{Subject, map, named_subject, nearest, reversed, signed, subject};

fn riders() -> Vec<Subject> {
    let ride = |atom| symmetric(atom, UNLIMITED);
    let only = |moves: Vec<Move>, heads: fn(Point) -> bool| -> Vec<Move> {
        moves.into_iter().filter(|way| heads(way.step)).collect()
    };
    let mut riders = vec![
        subject("R33", symmetric((0, 1), 33)),
        subject("B40W", [symmetric((1, 1), 40), symmetric((0, 1), 1)].concat()),
        subject("N17", symmetric((1, 2), 17)),
        subject("ZZ", ride((2, 3))),
        subject("GGHH", [ride((3, 3)), ride((0, 3))].concat()),
        subject("CCW3", [ride((1, 3)), symmetric((0, 1), 3)].concat()),
        subject("BnN", [ride((1, 1)), lame((1, 2), halfway)].concat()),
        subject("DDnA", [ride((0, 2)), lame((2, 2), halfway)].concat()),
        subject("fBbW", [only(ride((1, 1)), |step| step.0 < 0), leaps(&[(1, 0)])].concat()),
        subject("fhNN", only(ride((1, 2)), |step| step.0 < 0)),
    ];
    riders.extend(["rook", "queen", "nightrider", "amazon", "lance"].map(named_subject));
    riders
}

fn grids(rng: &mut Rng) -> Vec<Grid> {
    let mut grids = vec![maze((14, 20), 1, rng), maze((8, 6), 7, rng)];
    for shape in [(1, 200), (200, 1), (3, 130), (150, 5), (16, 32), (33, 47), (140, 81)] {
        grids.extend([0, 1, 10, 30, 55].map(|percent| scattered(shape, percent, rng)));
    }
    rng.shuffle(&mut grids);
    grids
}

#[test]
fn a_riders_distances_and_paths_agree_with_bfs() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(8));
    for grid in grids(&mut rng) {
        let map = map(&grid);
        for rider in riders() {
            let from = likely_open(&grid, &mut rng);
            let expected = grid.distances(&rider.moves, from);
            let moves = |to| expected[grid.index(to)].map(u64::from);
            let mut targets = vec![likely_open(&grid, &mut rng)];
            targets.extend(grid.squares().max_by_key(|&to| moves(to)));
            for level in 1..=4 {
                let ring: Vec<_> = grid.squares().filter(|&to| moves(to) == Some(level)).collect();
                targets.extend(rng.choice(ring));
            }
            for to in targets {
                check_query(&mut solver, &rider, &map, (from, to), moves(to));
            }
        }
    }
}

#[test]
fn a_riders_fields_agree_with_bfs_from_and_toward_squares_and_within_a_bound() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(9));
    for grid in grids(&mut rng) {
        let map = map(&grid);
        for Subject { piece, moves } in riders() {
            let sources: Vec<_> = (0..rng.u8(1..3)).map(|_| likely_open(&grid, &mut rng)).collect();
            let (toward, most) = (rng.bool(), if rng.bool() { rng.u32(0..5) } else { u32::MAX });
            let moves = if toward { reversed(&moves) } else { moves };
            let expected = nearest(&grid, &moves, &sources, most);

            let squares: Vec<Square> = sources.iter().map(|&source| source.into()).collect();
            let options = FieldOptions::new().toward(toward).max_moves(most).crop(rng.bool());
            let field = solver.field(&piece, &map, &squares, options).unwrap();
            for (at, moves) in grid.squares().zip(expected) {
                assert_eq!(
                    field.get(at),
                    moves,
                    "{at:?}: {piece}, {map:?}, {sources:?}, {options:?}"
                );
            }
        }
    }
}

#[test]
fn a_range_ends_on_its_last_step_even_one_short_of_the_edge() {
    let Subject { piece, moves } = subject("R40", symmetric((0, 1), 40));
    for side in 39..=43 {
        let grid = walled((side, side), |square| square == (1, 1));
        let (mut solver, corner) = (Solver::new(), [Square::new(0, 0)]);
        let field = solver.field(&piece, &map(&grid), &corner, FieldOptions::new()).unwrap();
        let expected: Vec<_> = grid.distances(&moves, (0, 0)).into_iter().map(signed).collect();
        assert_eq!(field.as_slice(), expected, "{side}x{side}");
    }
}
