//! Infinite and huge boards, against BFS on a window of them.

use hoptable::{Board, ErrorKind, Map, Solver};

use crate::Run;
use crate::reference::{Grid, Point};
use crate::support::Subject;
use crate::truth::{Truth, check_route};

/// A shortest path of leaps can be reordered to stray at most four leaps from the straight line,
/// and no leap here is longer than 4. So this much room stands for the infinite board.
const ROOM: i64 = 20;

const HUGE: i64 = 1_000_000_000;

impl Run {
    pub fn unbounded(&mut self, subject: &Subject) {
        let solver = &mut Solver::new().work_limit(10_000_000);
        if subject.moves.iter().all(|way| way.range == 1) {
            self.infinite(subject, solver);
        }
        for _ in 0..3 {
            self.among_walls(subject, solver);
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

    /// A path may leave any window. So the answer must be no more than the window's, and its path
    /// must be legal.
    fn among_walls(&mut self, subject: &Subject, solver: &mut Solver) {
        const SIDE: i64 = 100;
        let is_infinite = self.rng.bool();
        let board = if is_infinite { Board::INFINITE } else { Board::square(HUGE as u64).unwrap() };
        // Along each axis: where the window lies on the board, and a stretch of it for the walls.
        let [(top, rows), (left, cols)] = [(); 2].map(|()| {
            let length = self.rng.i64(4..50);
            match if is_infinite { 0 } else { self.rng.u32(..3) } {
                0 => (self.rng.i64(0..HUGE / 2), 25..25 + length),
                1 => (0, 0..length),
                _ => (HUGE - SIDE, SIDE - length..SIDE),
            }
        });
        let (mut grid, mut map) = (Grid::new(SIDE, SIDE), Map::new(board));
        let moved = |square: Point| (square.0 + top, square.1 + left);
        let percent = self.rng.choice([0, 3, 10, 25, 40, 60]).unwrap();
        let patch = grid.squares().filter(|at| rows.contains(&at.0) && cols.contains(&at.1));
        let (walls, open): (Vec<Point>, Vec<Point>) =
            patch.partition(|_| self.rng.u32(..100) < percent);
        for wall in walls {
            grid.block(wall);
            map.block(moved(wall)).unwrap();
        }
        let Some(&from) = self.rng.choice(&open) else { return };
        let distances = grid.distances(&subject.moves, from);
        self.tally.boards += 1;
        for _ in 0..8 {
            let to = open[self.rng.usize(..open.len())];
            let (ends, most) = ([from, to].map(moved), distances[grid.index(to)].map(u64::from));
            match solver.path(&subject.piece, &map, ends[0], ends[1]) {
                Ok(route) => {
                    let found = route.answer().distance();
                    let is_short = most.is_none_or(|most| found.is_some_and(|found| found <= most));
                    assert!(
                        is_short,
                        "the {} on {map:?}, {ends:?}: {found:?}, not {most:?}",
                        subject.piece
                    );
                    check_route(subject, &map, ends, route);
                    self.tally.references += 1;
                    self.tally.add(
                        "Solver::path, walls on an unbounded board",
                        route.answer().method(),
                        1,
                    );
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
                    self.tally.refused += 1;
                }
            }
        }
    }
}
