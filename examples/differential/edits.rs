//! A level's own table through edits, stopped at random points of a mend, against plain Dijkstra.

use std::time::Duration;

use hoptable::Method;

use crate::Run;
use crate::reference::Grid;
use crate::support::Subject;
use crate::world::{Kind, World, squares};

impl Run {
    pub fn edits(&mut self, Subject { piece, moves }: &Subject) {
        let Self { rng, tally } = self;
        let takes_costs = moves.iter().all(|way| way.range == 1);
        let kind = if takes_costs { rng.choice(Kind::ALL).unwrap() } else { Kind::Moves };
        let board = Grid::new(rng.i64(1..32), rng.i64(1..32));
        let mut world = World::new(piece, moves, kind, board, rng.u32(0..40), rng);
        let (all_may_open, with_prices) = (rng.u32(0..4) > 0, rng.bool());
        world.level.bake(|_| all_may_open).unwrap();
        tally.boards += 1;
        for _ in 0..8 {
            for _ in 0..rng.u32(1..12) {
                world.edit(with_prices, rng);
                for _ in 0..rng.u32(0..3) {
                    world.level.mend(Some(Duration::ZERO)).unwrap();
                }
            }
            if rng.bool() {
                assert!(world.level.mend(None).unwrap() || !all_may_open, "{}", world.name);
            }
            let method = if world.level.has_table() { Method::Table } else { Method::Search };
            let (truth, all) = (world.truth(), Vec::from_iter(world.board.squares()));
            let [from, to] = [(); 2].map(|()| [(); 3].map(|()| world.square(rng)));
            truth.check_pairs(&mut world.level, &from, &to);
            tally.add("Level::path, after edits", method, from.len() * to.len());

            let mut found = vec![None; from.len() * all.len()];
            world.level.matrix(&squares(&from), &squares(&all), &mut found).unwrap();
            for (&source, row) in from.iter().zip(found.chunks(all.len())) {
                for ((&target, &cost), exact) in all.iter().zip(row).zip(truth.row(source, &all)) {
                    truth.assert_cost(cost, exact, [source, target]);
                }
            }
            tally.references += found.len() as u64;
            tally.add("Level::matrix, entries after edits", world.level.method(), found.len());
        }
    }
}
