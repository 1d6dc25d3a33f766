//! Diagonals, terrain and lanes, searched and baked, against plain Dijkstra.

use hoptable::{Baker, ErrorKind, Method, Solver, Square, Tables};

use crate::Run;
use crate::reference::Point;
use crate::scene::{DIAGONALS, SPREADS, Scene, each_kind};
use crate::support::{Subject, sample};

impl Run {
    /// Does nothing for a rider, which takes no costs.
    pub fn costs(&mut self, subject: &Subject) {
        if subject.moves.iter().any(|way| way.range > 1) {
            return;
        }
        let (grid, spread) = (self.walled(48), self.rng.choice(SPREADS).unwrap());
        for prices in each_kind(subject, &grid, spread, self.rng.u32(0..15), &mut self.rng) {
            let scene = Scene::new(subject, &grid, &prices, self.rng.choice(DIAGONALS).unwrap());
            let (sources, solver) = (sample(&grid, 3, &mut self.rng), &mut Solver::new());
            self.tally.boards += 1;
            scene.check(solver, &sources);
            for call in ["Solver::cost", "Solver::cheapest_path"] {
                self.tally.add(call, Method::Search, sources.len().pow(2));
            }
            self.cost_matrices(&scene, solver, &sources);
        }
    }

    /// From the sources to every square.
    fn cost_matrices(&mut self, scene: &Scene, solver: &mut Solver, sources: &[Point]) {
        let Scene { piece, map, costs, network, .. } = scene;
        let expected: Vec<_> = sources.iter().flat_map(|&from| network.costs(&[from])).collect();
        self.tally.references += expected.len() as u64;
        let from: Vec<Square> = sources.iter().map(|&at| at.into()).collect();
        let to: Vec<Square> = network.grid.squares().map(Square::from).collect();
        let check = |found: &[f64]| {
            found
                .iter()
                .zip(&expected)
                .for_each(|(&found, &exact)| scene.assert_float(found, exact));
        };

        let mut found = vec![f64::NAN; expected.len()];
        let method = solver.cost_matrix(piece, map, costs, &from, &to, &mut found).unwrap();
        check(&found);
        self.tally.add("Solver::cost_matrix, entries", method, found.len());

        let file = match Baker::new(piece, map).costs(costs).threads(1).bake() {
            Err(refusal) if scene.is_extreme && refusal.kind() == ErrorKind::Limit => return,
            file => file.expect(&scene.name),
        };
        let baked = Tables::from_bytes(file).unwrap().baked_costs().unwrap();
        found.fill(f64::NAN);
        baked.matrix(&from, &to, &mut found).unwrap();
        check(&found);
        let pairs =
            sources.iter().flat_map(|&from| network.grid.squares().map(move |to| [from, to]));
        for (ends @ [from, to], &exact) in pairs.zip(&expected) {
            scene.assert_cost(baked.distance(from, to).unwrap(), exact, ends);
        }
        for call in ["BakedCosts::matrix, entries", "BakedCosts::distance"] {
            self.tally.add(call, Method::Table, found.len());
        }
    }
}
