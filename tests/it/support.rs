//! Pieces, tables and comparisons that the tests share.

use std::sync::LazyLock;

use fastrand::Rng;
use hoptable::{Board, Generator, Map, Method, Piece, Solver, Tables};

use crate::named::named;
use crate::reference::{Grid, Move, Point, UNLIMITED, symmetric};

/// One piece, as the crate knows it and as the reference does.
pub struct Subject {
    pub piece: Piece,
    pub moves: Vec<Move>,
}

pub fn subject(text: &str, moves: Vec<Move>) -> Subject {
    Subject { piece: text.parse().expect(text), moves }
}

pub fn named_subject(name: &str) -> Subject {
    let (_, moves) = named().into_iter().find(|(known, _)| *known == name).unwrap();
    Subject { piece: name.parse().unwrap(), moves }
}

/// The moves with their rows and columns multiplied by `signs`.
pub fn mirrored(moves: &[Move], signs: Point) -> Vec<Move> {
    let mirror = |&(rows, cols): &Point| (rows * signs.0, cols * signs.1);
    let each = |Move { step, range, via }: &Move| Move {
        step: mirror(step),
        range: *range,
        via: via.iter().map(mirror).collect(),
    };
    moves.iter().map(each).collect()
}

pub fn leaper(moves: Vec<Move>) -> Subject {
    let steps: Vec<_> = moves.iter().map(|way| (way.step.0 as i32, way.step.1 as i32)).collect();
    Subject { piece: Piece::leaper(&steps).unwrap(), moves }
}

pub fn knight() -> Subject {
    Subject { piece: Piece::knight(), moves: symmetric((1, 2), 1) }
}

pub fn bishop() -> Subject {
    Subject { piece: "bishop".parse().unwrap(), moves: symmetric((1, 1), UNLIMITED) }
}

/// A generator of the knight and the bishop.
pub fn generator(limit: u32) -> Generator {
    Generator::new().table(knight().piece, limit).table(bishop().piece, limit)
}

pub fn tables_to(limit: u32) -> Tables {
    Tables::from_bytes(generator(limit).generate().unwrap()).unwrap()
}

/// The knight and the bishop to 500, generated once.
pub static TABLES: LazyLock<Tables> = LazyLock::new(|| tables_to(500));

pub fn solver() -> Solver {
    Solver::new().with_tables(TABLES.clone())
}

pub fn board(grid: &Grid) -> Board {
    Board::new(grid.rows as u64, grid.cols as u64).unwrap()
}

pub fn map(grid: &Grid) -> Map {
    let mut map = Map::new(board(grid));
    for wall in grid.squares().filter(|&square| !grid.is_open(square)) {
        map.block(wall).unwrap();
    }
    map
}

pub fn random_square(grid: &Grid, rng: &mut Rng) -> Point {
    (rng.i64(0..grid.rows), rng.i64(0..grid.cols))
}

/// The corners, where the edges matter most, and `random` more squares.
pub fn sample(grid: &Grid, random: usize, rng: &mut Rng) -> Vec<Point> {
    let (bottom, right) = (grid.rows - 1, grid.cols - 1);
    let mut squares = vec![(0, 0), (0, right), (bottom, 0), (bottom, right)];
    squares.extend((0..random).map(|_| random_square(grid, rng)));
    squares
}

/// A query for `Lookup::distances`.
pub fn query(from: Point, to: Point) -> [u32; 4] {
    [from.0, from.1, to.0, to.1].map(|coordinate| u32::try_from(coordinate).unwrap())
}

/// A distance as `Lookup::distances` writes it.
pub fn signed(distance: Option<u32>) -> i32 {
    distance.map_or(-1, |moves| moves as i32)
}

/// Compares all three ways of reading a table with the reference, from `sources` to every square.
pub fn check_table(
    tables: &Tables,
    Subject { piece, moves }: &Subject,
    grid: &Grid,
    sources: impl IntoIterator<Item = Point>,
) {
    let (board, map) = (board(grid), map(grid));
    let lookup = tables.lookup(piece, board).unwrap();
    let mut solver = Solver::new().with_tables(tables.clone()).table_only(true);
    for from in sources {
        let expected = grid.distances(moves, from);
        let queries: Vec<_> = grid.squares().map(|to| query(from, to)).collect();
        let mut slice = vec![i32::MIN; queries.len()];
        lookup.distances(&queries, &mut slice).unwrap();
        for ((to, expected), in_slice) in grid.squares().zip(expected).zip(slice) {
            let answer = solver.distance(piece, &map, from, to).unwrap();
            assert_eq!(
                (lookup.distance(from, to), in_slice, answer.distance(), answer.method()),
                (Ok(expected), signed(expected), expected.map(u64::from), Method::Table),
                "(lookup, slice, solver, method) for the {piece} on {board}, {from:?} to {to:?}"
            );
        }
    }
}

/// Compares the solver with the reference, from each of `squares` to each of them.
pub fn check_solver(
    solver: &mut Solver,
    Subject { piece, moves }: &Subject,
    grid: &Grid,
    squares: &[Point],
) {
    let map = map(grid);
    for &from in squares {
        let expected = grid.distances(moves, from);
        for &to in squares {
            assert_eq!(
                solver.distance(piece, &map, from, to).map(|answer| answer.distance()),
                Ok(expected[grid.index(to)].map(u64::from)),
                "the {piece} on {}, {from:?} to {to:?}, walls {:?}",
                map.board(),
                map.walls().take(50).map(|wall| (wall.row, wall.col)).collect::<Vec<_>>()
            );
        }
    }
}

/// Whether one move of this kind gets from one square to the other.
pub fn joins(Move { step, range, via }: &Move, map: &Map, from: Point, to: Point) -> bool {
    let after = |steps: i64| (from.0 + steps * step.0, from.1 + steps * step.1);
    let steps_to = |at: Point| {
        let steps = if step.0 == 0 { (at.1 - from.1) / step.1 } else { (at.0 - from.0) / step.0 };
        (steps > 0 && after(steps) == at).then_some(steps)
    };
    let in_range = |&steps: &i64| *range == UNLIMITED || steps <= i64::from(*range);
    let Some(steps) = steps_to(to).filter(in_range) else { return false };
    let is_open = |square: Point| map.board().contains(square) && !map.is_blocked(square);
    // A ride across a huge board is too long to follow, but its walls are few.
    if steps > 100_000 && via.is_empty() {
        let mut on_the_line = map.walls().filter_map(|wall| steps_to((wall.row, wall.col)));
        return is_open(to) && on_the_line.all(|wall| wall > steps);
    }
    (0..steps).all(|done| {
        let at = after(done);
        is_open(after(done + 1)) && via.iter().all(|leg| is_open((at.0 + leg.0, at.1 + leg.1)))
    })
}

/// The moves that undo these. Each keeps its legs, now counted from where it used to end.
pub fn reversed(moves: &[Move]) -> Vec<Move> {
    let reverse = |Move { step, range, via }: &Move| Move {
        step: (-step.0, -step.1),
        range: *range,
        via: via.iter().map(|leg| (leg.0 - step.0, leg.1 - step.1)).collect(),
    };
    moves.iter().map(reverse).collect()
}

/// Each square's distance from the nearest source, where that is at most `most`.
pub fn nearest(grid: &Grid, moves: &[Move], sources: &[Point], most: u32) -> Vec<Option<u32>> {
    let each: Vec<_> = sources.iter().map(|&source| grid.distances(moves, source)).collect();
    let least = |at| each.iter().filter_map(|field| field[grid.index(at)]).min();
    grid.squares().map(|at| least(at).filter(|&moves| moves <= most)).collect()
}
