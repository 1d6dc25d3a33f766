//! PIBT in a warehouse: with a goal handle for each agent, beside a lazy BFS table for each.

use std::collections::VecDeque;

use fastrand::Rng;
use hoptable::{Baker, Board, Goal, Map, Square, Tables};

use super::pibt::{Fleet, Guide};
use crate::maps::{self, Ground};
use crate::report::{self, Amount, Target};
use crate::timing::race;

/// The sides of the warehouse.
const ROWS: i64 = 164;
const COLS: i64 = 340;

/// How many agents, and how many rounds of them there is time for.
const FLEETS: [(usize, usize); 2] = [(1000, 5), (10_000, 2)];

const UNSEEN: u32 = u32::MAX;

pub fn measure() {
    let (map, floor) = warehouse();
    let file = Baker::new(&"wazir".parse().unwrap(), &map).bake().unwrap();
    let file_bytes = file.len();
    let baked = Tables::from_bytes(file).unwrap().baked().unwrap();
    for (agents, rounds) in FLEETS {
        let mut rng = Rng::with_seed(agents as u64);
        let [starts, goals] = [(); 2].map(|()| {
            let mut squares = floor.squares.clone();
            rng.shuffle(&mut squares);
            squares[..agents].to_vec()
        });
        let (mut our_plan, mut their_plan, mut table_bytes) = (Vec::new(), Vec::new(), 0);
        let mut with_handles = || {
            let mut handles: Vec<_> = goals.iter().map(|&goal| baked.goal(goal).unwrap()).collect();
            our_plan = plan(map.board(), &starts, &mut handles);
        };
        let mut with_tables = || {
            let mut tables: Vec<_> = goals.iter().map(|&goal| LazyBfs::new(&floor, goal)).collect();
            their_plan = plan(map.board(), &starts, &mut tables);
            table_bytes = tables.iter().map(|table| size_of_val(&table.moves[..])).sum();
        };
        let [ours, theirs] = race(rounds, 1, [&mut with_handles, &mut with_tables]);
        assert!(our_plan == their_plan, "the plans for {agents} agents differ");

        let row =
            |what| format!("PIBT, {agents} agents on {} squares, {what}", floor.squares.len());
        let our_bytes = file_bytes + agents * size_of::<Goal>();
        report::figure(&row("ticks"), Amount::Count((our_plan.len() / agents) as u64));
        report::compare(&row("goals / lazy BFS"), ours, theirs, Target::Faster(2.0));
        report::smaller(&row("memory"), our_bytes as u64, table_bytes as u64, Some(10.0));
    }
}

/// Every agent's square at every tick, until each has been on its goal.
fn plan(board: Board, starts: &[Square], guides: &mut [impl Guide]) -> Vec<u16> {
    let (mut fleet, mut plan) = (Fleet::new(board, starts, guides), Vec::new());
    while !fleet.is_done() {
        fleet.tick();
        plan.extend(fleet.places().iter().map(|&square| index(square)));
    }
    plan
}

fn index(square: Square) -> u16 {
    const { assert!(ROWS * COLS <= u16::MAX as i64) };
    (square.row * COLS + square.col) as u16
}

fn warehouse() -> (Map, Floor) {
    let Ground { map, cells, extent } = Ground::new(&maps::warehouse());
    assert_eq!(extent, (ROWS as i32, COLS as i32));
    (map, Floor::new(cells.into_iter().map(Square::from).collect()))
}

/// The open squares as a graph, which is how multi-agent solvers hold a map.
struct Floor {
    squares: Vec<Square>,
    /// The vertex of each open square, by its index.
    vertices: Vec<u32>,
    /// Each vertex's neighbours, and how many it has.
    edges: Vec<([u32; 4], u32)>,
}

impl Floor {
    /// The squares are sorted.
    fn new(squares: Vec<Square>) -> Self {
        let mut vertices = vec![0; (ROWS * COLS) as usize];
        let mut edges = vec![([0; 4], 0); squares.len()];
        for (vertex, &square) in squares.iter().enumerate() {
            vertices[usize::from(index(square))] = vertex as u32;
            let (neighbours, count) = &mut edges[vertex];
            for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                let next = Square::new(square.row + down, square.col + right);
                if let Ok(next) = squares.binary_search(&next) {
                    neighbours[*count as usize] = next as u32;
                    *count += 1;
                }
            }
        }
        Self { squares, vertices, edges }
    }

    fn vertex(&self, square: Square) -> u32 {
        self.vertices[usize::from(index(square))]
    }

    fn neighbours(&self, vertex: u32) -> &[u32] {
        let (neighbours, count) = &self.edges[vertex as usize];
        &neighbours[..*count as usize]
    }
}

/// A search from the goal that goes on only until it has reached the square that is asked about.
struct LazyBfs<'a> {
    floor: &'a Floor,
    goal: Square,
    moves: Vec<u32>,
    queue: VecDeque<u32>,
}

impl<'a> LazyBfs<'a> {
    fn new(floor: &'a Floor, goal: Square) -> Self {
        let mut moves = vec![UNSEEN; floor.squares.len()];
        moves[floor.vertex(goal) as usize] = 0;
        Self { floor, goal, moves, queue: VecDeque::from([floor.vertex(goal)]) }
    }

    fn reach(&mut self, vertex: u32) -> u32 {
        while self.moves[vertex as usize] == UNSEEN {
            let at = self.queue.pop_front().expect("the warehouse is connected");
            let moves = self.moves[at as usize] + 1;
            for &next in self.floor.neighbours(at) {
                if self.moves[next as usize] == UNSEEN {
                    self.moves[next as usize] = moves;
                    self.queue.push_back(next);
                }
            }
        }
        self.moves[vertex as usize]
    }
}

impl Guide for LazyBfs<'_> {
    fn goal(&self) -> Square {
        self.goal
    }

    fn moves_left(&mut self, from: Square) -> u32 {
        self.reach(self.floor.vertex(from))
    }

    fn steps(&mut self, from: Square) -> impl Iterator<Item = (Square, u32)> {
        let floor = self.floor;
        let neighbours = floor.neighbours(floor.vertex(from)).iter();
        neighbours.map(move |&next| (floor.squares[next as usize], self.reach(next)))
    }
}
