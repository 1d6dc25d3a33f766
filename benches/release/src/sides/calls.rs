//! What is measured, in terms of the crate that the parent module calls `lib`.

use std::cell::RefCell;
use std::hint::black_box;

use super::lib::{Baked, BakedCosts, Baker, Cost, Costs, Map, Piece, Solver, Square, Tables};
use super::pibt::Fleet;
use crate::maps::{Point, WAZIR};
use crate::sides::Kind;

pub fn bake(text: &str, kind: Kind) -> Vec<u8> {
    let map: Map = text.parse().unwrap();
    let (board, (rows, cols)) = (map.board(), map.board().size().unwrap());
    let mut rng = fastrand::Rng::with_seed(3);
    let lane = |at: u64, (down, right): Point| {
        let (lane, forward) =
            if down == 0 { (at / cols, right > 0) } else { (at % cols, down > 0) };
        if lane.is_multiple_of(2) == forward { 1 } else { 3 }
    };
    let costs = match kind {
        Kind::Moves => None,
        Kind::Sqrt2 => Some(Costs::new().diagonal_sqrt2()),
        Kind::Random => {
            Costs::entering(board, &Vec::from_iter((0..rows * cols).map(|_| rng.u32(1..=9)))).ok()
        }
        Kind::Lanes => {
            let values = (0..rows * cols).flat_map(|at| WAZIR.map(|step| lane(at, step)));
            Costs::leaving(board, WAZIR.len(), &Vec::from_iter(values)).ok()
        }
    };
    let piece: Piece =
        if kind == Kind::Sqrt2 { "king-no-corners" } else { "wazir" }.parse().unwrap();
    let baker = Baker::new(&piece, &map);
    costs.as_ref().map_or(baker.clone(), |costs| baker.costs(costs)).bake().unwrap()
}

pub struct Table {
    pub moves: Option<Baked>,
    pub costs: Option<BakedCosts>,
    solver: Solver,
    integers: RefCell<Vec<i32>>,
    floats: RefCell<Vec<f64>>,
}

impl Table {
    pub fn load(bytes: &[u8]) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let tables = Tables::load(&file).unwrap();
        let (moves, costs) = (tables.baked(), tables.baked_costs());
        let (integers, floats) = Default::default();
        Self { moves, costs, solver: Solver::new().with_tables(tables), integers, floats }
    }

    #[inline(never)]
    pub fn sum(&self, pairs: &[(Point, Point)]) -> f64 {
        if let Some(baked) = &self.moves {
            let moves = |&(from, to)| baked.distance(from, to).unwrap().map_or(0, u64::from);
            return pairs.iter().map(moves).sum::<u64>() as f64;
        }
        let baked = self.costs.as_ref().unwrap();
        pairs
            .iter()
            .map(|&(from, to)| baked.distance(from, to).unwrap().map_or(0.0, Cost::to_f64))
            .sum()
    }

    pub fn matrix(&self, from: &[Point], to: &[Point]) {
        let [from, to] =
            [from, to].map(|list| Vec::from_iter(list.iter().map(|&at| Square::from(at))));
        let (moves, costs) = self.room_for(from.len() * to.len());
        self.moves
            .iter()
            .for_each(|baked| baked.matrix(&from, &to, &mut moves.borrow_mut()).unwrap());
        self.costs
            .iter()
            .for_each(|baked| baked.matrix(&from, &to, &mut costs.borrow_mut()).unwrap());
    }

    pub fn paths(&mut self, pairs: &[(Point, Point)]) {
        if let Some(baked) = &self.moves {
            let map = baked.map();
            for &(from, to) in pairs {
                black_box(self.solver.path(baked.piece(), &map, from, to).unwrap());
            }
        }
        if let Some(baked) = &self.costs {
            let (map, costs) = (baked.map(), baked.costs());
            for &(from, to) in pairs {
                black_box(
                    self.solver.cheapest_path(baked.piece(), &map, &costs, from, to).unwrap(),
                );
            }
        }
    }

    /// The ticks until each robot has been on its goal.
    pub fn pibt(&self, starts: &[Point], goals: &[Point]) -> usize {
        let baked = self.moves.as_ref().unwrap();
        let mut guides = Vec::from_iter(goals.iter().map(|&goal| baked.goal(goal).unwrap()));
        let starts = Vec::from_iter(starts.iter().map(|&at| Square::from(at)));
        let (mut fleet, mut ticks) = (Fleet::new(baked.board(), &starts, &mut guides), 0);
        while !fleet.is_done() {
            fleet.tick();
            ticks += 1;
        }
        ticks
    }

    pub fn room_for(&self, answers: usize) -> (&RefCell<Vec<i32>>, &RefCell<Vec<f64>>) {
        self.integers.borrow_mut().resize(answers, 0);
        self.floats.borrow_mut().resize(answers, 0.0);
        (&self.integers, &self.floats)
    }
}
