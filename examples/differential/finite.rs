//! Boards that fit a grid: tables, formulas, searches, paths, fields, matrices and baked maps.

use hoptable::{Baker, FieldOptions, Generator, Method, Solver, Square, Tables};

use crate::Run;
use crate::reference::{Grid, Point};
use crate::support::{self, Subject, query, sample, signed};
use crate::truth::{Truth, check_route};

/// How many searches and paths each BFS checks. The quicker ways are checked on every square.
const SEARCHES: usize = 6;
const PATHS: usize = 2;

impl Run {
    pub fn finite(&mut self, subject: &Subject) {
        let only_leaps = subject.moves.iter().all(|way| way.range == 1);
        // Plain BFS takes cubic time for a rider.
        let longest = if only_leaps { self.rng.choice([96, 96, 96, 96, 600]).unwrap() } else { 48 };
        let limit = self.rng.i64(1..=longest);
        let sources = if limit > 96 { 0 } else { 24 };
        let file = Generator::new().table(subject.piece.clone(), limit as u32).generate();
        let tables = Tables::from_bytes(file.unwrap()).unwrap();
        let mut solvers = [Solver::new().with_tables(tables.clone()), Solver::new()];
        let rectangles = tables.contents().find_map(|table| table.rectangle_limit()).unwrap();
        for round in 0..8 {
            let (rows, cols) = if round % 2 == 1 {
                (self.rng.u32(1..=rectangles).into(), self.rng.u32(1..=rectangles).into())
            } else {
                let side = if round == 0 { limit } else { self.rng.i64(1..=limit) };
                (side, side)
            };
            self.board(subject, &Grid::new(rows, cols), Some(&tables), &mut solvers, sources);
        }
        for _ in 0..3 {
            let grid = self.walled(limit + 8);
            self.board(subject, &grid, None, &mut solvers, sources / 3 + 2);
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
    }

    /// A board with scattered walls, and sometimes with long ones.
    pub fn walled(&mut self, longest: i64) -> Grid {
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
        self.field(subject, grid, &mut solvers[0]);
        sources.retain(|&from| grid.is_open(from));
        let truth_from = |from| Truth {
            subject,
            grid,
            map,
            from,
            distances: grid.distances(&subject.moves, from),
        };
        let truths: Vec<_> = sources.into_iter().map(truth_from).collect();
        for truth in &truths {
            self.tally.references += truth.distances.len() as u64;
            if let Some(tables) = tables {
                self.read(truth, tables);
            }
            solvers.iter_mut().for_each(|solver| self.solve(truth, solver));
        }
        solvers.iter_mut().for_each(|solver| self.matrix(&truths, solver));
    }

    /// From each of the truths' squares to a few, or many, random ones.
    fn matrix(&mut self, truths: &[Truth<'_>], solver: &mut Solver) {
        let Some(&Truth { subject, grid, map, .. }) = truths.first() else { return };
        let targets = sample(grid, self.rng.choice([0, 20, 300]).unwrap(), &mut self.rng);
        let from: Vec<Square> = truths.iter().map(|truth| truth.from.into()).collect();
        let to: Vec<Square> = targets.iter().map(|&at| at.into()).collect();
        let mut found = vec![i64::MIN; from.len() * to.len()];
        let method = solver.matrix(&subject.piece, map, &from, &to, &mut found).unwrap();
        for (truth, row) in truths.iter().zip(found.chunks(to.len())) {
            for (&to, &moves) in targets.iter().zip(row) {
                truth.check(to, (moves != -1).then_some(moves as u64));
            }
        }
        self.tally.add("Solver::matrix, entries", method, found.len());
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
            check_route(truth.subject, map, [from, to], route);
            self.tally.add("Solver::path", route.answer().method(), 1);
        }
    }

    /// A field from or toward several squares, which may stop early.
    fn field(&mut self, Subject { piece, moves }: &Subject, grid: &Grid, solver: &mut Solver) {
        let (toward, most) = (self.rng.bool(), self.rng.choice([2, 9, u32::MAX]).unwrap());
        let moves = if toward { support::reversed(moves) } else { moves.clone() };
        let squares = [(); 3].map(|()| support::random_square(grid, &mut self.rng));
        let expected = support::nearest(grid, &moves, &squares, most);
        let options = FieldOptions::new().toward(toward).max_moves(most);
        let field =
            solver.field(piece, &support::map(grid), &squares.map(Square::from), options).unwrap();
        let agrees = field.as_slice().iter().copied().eq(expected.iter().copied().map(signed));
        assert!(agrees, "the {piece}, {options:?}, {squares:?}");
        self.tally.references += expected.len() as u64;
        self.tally.add("Solver::field, squares", field.method(), expected.len());
    }
}
