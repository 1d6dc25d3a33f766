//! Compares every way of answering with plain BFS, over seeded random pieces, boards and walls.
//!
//! `cargo run --release --example differential -- [ANSWERS [SEED]]`

#[path = "../tests/it/named.rs"]
mod named;
#[path = "../tests/it/pieces/random.rs"]
mod random;
#[path = "../tests/it/reference.rs"]
mod reference;
#[path = "../tests/it/support.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::collections::BTreeMap;
use std::time::Instant;

use fastrand::Rng;
use hoptable::{Baker, Board, FieldOptions, Generator, Map, Method, Solver, Square, Tables};

use reference::{Grid, Point};
use support::{Subject, leaper, mirrored, query, sample, signed, subject};

/// How many searches and paths each BFS checks. The quicker ways are checked on every square.
const SEARCHES: usize = 6;
const PATHS: usize = 2;

/// A shortest path of leaps can be reordered to stray at most four leaps from the straight line,
/// and no leap here is longer than 4. So this much room stands for the infinite board.
const ROOM: i64 = 20;

fn main() {
    let number = |at, default| {
        std::env::args().nth(at).map_or(default, |text| text.parse().expect("ANSWERS and SEED"))
    };
    let (wanted, seed): (u64, u64) = (number(1, 1_000_000_000), number(2, 1));
    let (mut run, named) =
        (Run { rng: Rng::with_seed(seed), tally: Tally::default() }, named::named());
    let (start, mut pieces) = (Instant::now(), 0);
    while run.tally.total() < wanted {
        let subject = match pieces % 3 {
            0 => {
                let (name, moves) = &named[pieces / 3 % named.len()];
                subject(name, moves.clone())
            }
            1 => random::leaper(&mut run.rng),
            _ => random::betza(&mut run.rng),
        };
        run.piece(&subject);
        pieces += 1;
    }
    let Tally { answers, boards, references } = &run.tally;
    for ((call, method), count) in answers {
        println!("{count:>13}  {call} ({method})");
    }
    println!("{:>13}  answers agree with {references} distances from plain BFS", run.tally.total());
    println!("seed {seed}, {pieces} pieces, {boards} boards, {:.0?}", start.elapsed());
}

#[derive(Default)]
struct Tally {
    /// By the call that gave them and the method that it used.
    answers: BTreeMap<(&'static str, &'static str), u64>,
    boards: u64,
    references: u64,
}

impl Tally {
    fn add(&mut self, call: &'static str, method: Method, count: usize) {
        *self.answers.entry((call, method.name())).or_default() += count as u64;
    }

    fn total(&self) -> u64 {
        self.answers.values().sum()
    }
}

struct Run {
    rng: Rng,
    tally: Tally,
}

/// What plain BFS says from one square.
struct Truth<'a> {
    subject: &'a Subject,
    grid: &'a Grid,
    map: &'a Map,
    from: Point,
    distances: Vec<Option<u32>>,
}

impl Truth<'_> {
    #[track_caller]
    fn check(&self, to: Point, found: Option<u64>) {
        let Self { subject: Subject { piece, .. }, grid, map, from, distances } = self;
        assert_eq!(
            found,
            distances[grid.index(to)].map(u64::from),
            "the {piece} on {}, {from:?} to {to:?}, walls {:?}",
            map.board(),
            map.walls().map(|wall| (wall.row, wall.col)).collect::<Vec<_>>()
        );
    }

    #[track_caller]
    fn check_all(&self, found: &[i32]) {
        assert_eq!(found.len(), self.distances.len());
        for (to, &moves) in self.grid.squares().zip(found) {
            self.check(to, (moves != signed(None)).then_some(moves as u64));
        }
    }

    /// Whether one move of the reference leads from `from` to `to`.
    fn is_move(&self, from: Square, to: Square) -> bool {
        self.subject.moves.iter().any(|way| {
            let at = |steps| (from.row + steps * way.step.0, from.col + steps * way.step.1);
            let is_free = |&steps: &i64| {
                let (row, col) = at(steps - 1);
                self.grid.is_open(at(steps))
                    && way.via.iter().all(|leg| self.grid.is_open((row + leg.0, col + leg.1)))
            };
            (1..=way.range.into()).take_while(is_free).any(|steps| at(steps) == (to.row, to.col))
        })
    }
}

impl Run {
    fn piece(&mut self, subject: &Subject) {
        let only_leaps = subject.moves.iter().all(|way| way.range == 1);
        // Plain BFS takes cubic time for a rider.
        let limit = self.rng.i64(1..=if only_leaps { 96 } else { 40 });
        let file = Generator::new().table(subject.piece.clone(), limit as u32).generate();
        let tables = Tables::from_bytes(file.unwrap()).unwrap();
        let mut solvers = [Solver::new().with_tables(tables.clone()), Solver::new()];
        let rectangles = tables.contents().all(|table| table.covers_rectangles());
        for round in 0..8 {
            let rows = if round == 0 { limit } else { self.rng.i64(1..=limit) };
            let cols = if rectangles && round % 2 == 1 { self.rng.i64(1..=limit) } else { rows };
            self.board(subject, &Grid::new(rows, cols), Some(&tables), &mut solvers, 24);
        }
        for _ in 0..3 {
            let grid = self.walled(limit + 8);
            self.board(subject, &grid, None, &mut solvers, 8);
        }
        if self.rng.u32(..4) == 0 {
            let grid = self.walled(52);
            let file = Baker::new(&subject.piece, &support::map(&grid)).threads(1).bake();
            let baked = Tables::from_bytes(file.unwrap()).unwrap();
            self.board(
                subject,
                &grid,
                Some(&baked),
                &mut [Solver::new().with_tables(baked.clone())],
                64,
            );
        }
        if only_leaps {
            self.infinite(subject, &mut solvers[1]);
        }
    }

    /// A board with scattered walls, and sometimes with long ones.
    fn walled(&mut self, longest: i64) -> Grid {
        let mut side = || self.rng.i64(1..=longest).max(self.rng.i64(1..=longest));
        let mut grid = Grid::new(side(), side());
        let percent = self.rng.choice([1, 3, 10, 25, 40]).unwrap();
        grid.squares().filter(|_| self.rng.u32(..100) < percent).for_each(|wall| grid.block(wall));
        for _ in 0..self.rng.u32(..4) {
            let (row, col) = support::random_square(&grid, &mut self.rng);
            let across = self.rng.bool();
            let in_line =
                |&(r, c): &Point| if across { r == row && c >= col } else { c == col && r >= row };
            grid.squares().filter(in_line).for_each(|wall| grid.block(wall));
        }
        grid
    }

    /// Checks from the corners and `sources` more squares. `tables` covers the board with its walls.
    fn board(
        &mut self,
        subject: &Subject,
        grid: &Grid,
        tables: Option<&Tables>,
        solvers: &mut [Solver],
        sources: usize,
    ) {
        let map = &support::map(grid);
        let mut sources = sample(grid, sources, &mut self.rng);
        sources.sort_unstable();
        sources.dedup();
        self.tally.boards += 1;
        for from in sources.into_iter().filter(|&from| grid.is_open(from)) {
            let distances = grid.distances(&subject.moves, from);
            self.tally.references += distances.len() as u64;
            let truth = Truth { subject, grid, map, from, distances };
            if let Some(tables) = tables {
                self.read(&truth, tables);
            }
            solvers.iter_mut().for_each(|solver| self.solve(&truth, solver));
        }
    }

    fn read(&mut self, truth: &Truth<'_>, tables: &Tables) {
        let &Truth { subject, grid, map, from, .. } = truth;
        let queries: Vec<_> = grid.squares().map(|to| query(from, to)).collect();
        let mut slice = vec![i32::MIN; queries.len()];
        let check = |to, found: Option<u32>| truth.check(to, found.map(u64::from));
        let calls = if let Some(baked) = tables.baked() {
            grid.squares().for_each(|to| check(to, baked.distance(from, to).unwrap()));
            baked.distances(&queries, &mut slice).unwrap();
            match baked.is_dense() {
                true => ["Baked::distance, dense", "Baked::distances, dense"],
                false => ["Baked::distance, labels", "Baked::distances, labels"],
            }
        } else {
            let lookup = tables.lookup(&subject.piece, map.board()).unwrap();
            grid.squares().for_each(|to| check(to, lookup.distance(from, to).unwrap()));
            lookup.distances(&queries, &mut slice).unwrap();
            ["Lookup::distance", "Lookup::distances"]
        };
        truth.check_all(&slice);
        calls.into_iter().for_each(|call| self.tally.add(call, Method::Table, slice.len()));
    }

    fn solve(&mut self, truth: &Truth<'_>, solver: &mut Solver) {
        let &Truth { subject: Subject { piece, .. }, grid, map, from, .. } = truth;
        let field = solver.field(piece, map, &[from.into()], FieldOptions::new()).unwrap();
        truth.check_all(field.as_slice());
        self.tally.add("Solver::field, squares", field.method(), field.as_slice().len());

        // Targets come in a random rotation, and stop once enough of them needed a search.
        let (squares, mut counts) = (grid.rows * grid.cols, [0; 3]);
        let methods = [Method::Search, Method::Table, Method::Formula];
        let first = self.rng.i64(0..squares);
        for index in 0..squares {
            // The stride is a prime larger than any board, so no square comes twice.
            let place = (first + index * 1_000_003) % squares;
            let to = (place / grid.cols, place % grid.cols);
            let answer = solver.distance(piece, map, from, to).unwrap();
            truth.check(to, answer.distance());
            counts[methods.iter().position(|&method| method == answer.method()).unwrap()] += 1;
            if counts[0] == SEARCHES {
                break;
            }
        }
        for (method, count) in methods.into_iter().zip(counts) {
            self.tally.add("Solver::distance", method, count);
        }

        for _ in 0..PATHS {
            let to = support::random_square(grid, &mut self.rng);
            let route = solver.path(piece, map, from, to).unwrap();
            truth.check(to, route.answer().distance());
            truth.check(to, route.squares().map(|path| path.len() as u64 - 1));
            if let Some(path) = route.squares() {
                let is_legal = path.windows(2).all(|pair| truth.is_move(pair[0], pair[1]));
                let ends = (path[0], path[path.len() - 1]);
                assert!(is_legal && ends == (from.into(), to.into()), "the {piece}: {path:?}");
            }
            self.tally.add("Solver::path", route.answer().method(), 1);
        }
    }

    fn infinite(&mut self, subject: &Subject, solver: &mut Solver) {
        let (side, map) = (4 * ROOM + 1, &Map::new(Board::INFINITE));
        let (grid, from) = (&Grid::new(side, side), (side / 2, side / 2));
        let truth =
            Truth { subject, grid, map, from, distances: grid.distances(&subject.moves, from) };
        let (row, col) = (self.rng.i64(-1 << 48..1 << 48), self.rng.i64(-1 << 48..1 << 48));
        let moved = |square: Point| (square.0 + row, square.1 + col);
        let is_inner = |at: i64| (ROOM..side - ROOM).contains(&at);
        self.tally.boards += 1;
        for to in grid.squares().filter(|to| is_inner(to.0) && is_inner(to.1)) {
            let answer = solver.distance(&subject.piece, map, moved(from), moved(to)).unwrap();
            truth.check(to, answer.distance());
            self.tally.references += 1;
            self.tally.add("Solver::distance, infinite board", answer.method(), 1);
        }
    }
}
