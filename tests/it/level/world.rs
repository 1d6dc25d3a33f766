//! A level beside the reference's own record of it. Every edit goes to both.

use fastrand::Rng;
use hoptable::{Board, Cost, Costs, Level, Map, Piece, Square};

use crate::dijkstra::{Exact, Factor, Network, Prices, steps};
use crate::reference::{Grid, Move, Point};

pub struct World {
    pub level: Level,
    moves: Vec<Move>,
    /// The board without walls.
    pub board: Grid,
    walls: Vec<bool>,
    prices: Prices,
    diagonal: Factor,
    pub name: String,
}

/// The costs that a world starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Moves,
    Sqrt2,
    Terrain,
    TerrainAndSqrt2,
    /// Costs of leaving, some of which forbid their step.
    Lanes,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Moves, Self::Sqrt2, Self::Terrain, Self::TerrainAndSqrt2, Self::Lanes];
}

impl World {
    /// A board with so many walls in a hundred squares. A piece that has a range takes no costs.
    pub fn new(
        piece: &Piece,
        moves: &[Move],
        kind: Kind,
        board: Grid,
        percent: u32,
        rng: &mut Rng,
    ) -> Self {
        let size = Board::new(board.rows as u64, board.cols as u64).unwrap();
        let walls = Vec::from_iter(board.squares().map(|_| rng.u32(0..100) < percent));
        let mut map = Map::new(size);
        board
            .squares()
            .zip(&walls)
            .filter(|(_, wall)| **wall)
            .for_each(|(at, _)| map.block(at).unwrap());
        let mut draw = |each, least| {
            Vec::from_iter((0..each * walls.len()).map(|_| 1000 * rng.u32(least..=5)))
        };
        let floats =
            |prices: &[u32]| Vec::from_iter(prices.iter().map(|&price| f64::from(price) / 1e3));
        let (costs, prices) = match kind {
            Kind::Moves | Kind::Sqrt2 => (Costs::new(), Prices::Flat),
            Kind::Terrain | Kind::TerrainAndSqrt2 => {
                let prices = draw(1, 1);
                (Costs::entering(size, &floats(&prices)).unwrap(), Prices::Entering(prices))
            }
            Kind::Lanes => {
                let (steps, prices) = (steps(moves).len(), draw(steps(moves).len(), 0));
                (Costs::leaving(size, steps, &floats(&prices)).unwrap(), Prices::Leaving(prices))
            }
        };
        let (costs, diagonal) = match kind {
            Kind::Sqrt2 | Kind::TerrainAndSqrt2 => (costs.diagonal_sqrt2(), Factor::Sqrt2),
            _ => (costs, Factor::Thousandths(1000)),
        };
        let level = Level::new(piece.clone(), map);
        let level = if kind == Kind::Moves { level } else { level.with_costs(costs).unwrap() };
        let name = format!("the {piece} on {size}, {kind:?}, {percent}% walls");
        Self { level, moves: moves.to_vec(), board, walls, prices, diagonal, name }
    }

    pub fn square(&self, rng: &mut Rng) -> Point {
        (rng.i64(0..self.board.rows), rng.i64(0..self.board.cols))
    }

    pub fn is_wall(&self, square: Point) -> bool {
        self.walls[self.board.index(square)]
    }

    pub fn set_wall(&mut self, square: Point, is_wall: bool) {
        self.walls[self.board.index(square)] = is_wall;
        if is_wall { self.level.block(square) } else { self.level.unblock(square) }.unwrap();
    }

    pub fn takes_costs(&self) -> bool {
        self.moves.iter().all(|way| way.range == 1) && !matches!(self.prices, Prices::Leaving(_))
    }

    /// The price is in thousandths.
    pub fn set_price(&mut self, square: Point, price: u32) {
        if let Prices::Flat = self.prices {
            self.prices = Prices::Entering(vec![1000; self.walls.len()]);
        }
        let (Prices::Entering(prices), index) = (&mut self.prices, self.board.index(square)) else {
            panic!()
        };
        (prices[index], self.walls[index]) = (price, false);
        self.level.set_cost(square, f64::from(price) / 1e3).unwrap();
        assert_eq!(self.level.cost(square), Ok(Some(f64::from(price) / 1e3)));
    }

    /// Turns a wall over or, if `with_prices`, sometimes changes a price.
    pub fn edit(&mut self, with_prices: bool, rng: &mut Rng) {
        let square = self.square(rng);
        if with_prices && self.takes_costs() && rng.bool() {
            let price = rng.choice([1000, 2000, 3000, 9000, 4000, 1500, 125, 700_000]).unwrap();
            self.set_price(square, price);
        } else {
            self.set_wall(square, !self.is_wall(square));
        }
    }

    /// The reference's view of the world as it is now.
    pub fn truth(&self) -> Truth {
        let mut grid = self.board.clone();
        self.board.squares().filter(|&at| self.is_wall(at)).for_each(|at| grid.block(at));
        // A move with a range is one leap for each of its lengths, over the squares before that.
        let leaps = self.moves.iter().flat_map(|way| {
            let along = move |times: i64| (way.step.0 * times, way.step.1 * times);
            let via = move |times| way.via.iter().copied().chain((1..times).map(along)).collect();
            let range = i64::from(way.range).min(grid.rows.max(grid.cols));
            (1..=range).map(move |times| Move { step: along(times), range: 1, via: via(times) })
        });
        let network = Network::new(&grid, &Vec::from_iter(leaps), &self.prices, self.diagonal);
        Truth { network, name: self.name.clone() }
    }

    /// Checks every kind of query about a few random squares.
    pub fn check(&mut self, rng: &mut Rng) {
        let truth = self.truth();
        let [sources, targets] =
            [2, 5].map(|count| Vec::from_iter((0..count).map(|_| self.square(rng))));
        truth.check_pairs(&mut self.level, &sources, &targets);
        truth.check_bulk(&mut self.level, &sources, &targets);
    }
}

pub struct Truth {
    pub network: Network,
    pub name: String,
}

pub fn squares(points: &[Point]) -> Vec<Square> {
    points.iter().map(|&at| at.into()).collect()
}

pub fn point(square: Square) -> Point {
    (square.row, square.col)
}

impl Truth {
    /// The least cost from one square to each of some others.
    pub fn row(&self, from: Point, targets: &[Point]) -> Vec<Option<Exact>> {
        let all = self.network.costs(&[from]);
        targets.iter().map(|&to| all[self.network.grid.index(to)]).collect()
    }

    #[track_caller]
    pub fn assert_cost(&self, found: Option<Cost>, expected: Option<Exact>, ends: [Point; 2]) {
        let texts = (found.map(|cost| cost.to_string()), expected.map(|cost| cost.to_string()));
        assert_eq!(texts.0, texts.1, "{}, {ends:?}", self.name);
    }

    /// The step must be a move that starts a cheapest way.
    #[track_caller]
    pub fn assert_step(
        &self,
        step: Option<Square>,
        expected: Option<Exact>,
        ends @ [from, to]: [Point; 2],
    ) {
        let by_way_of =
            |step| Some(self.network.cost_of(&[from, step])?.plus(self.row(step, &[to])[0]?));
        let found = step.map(|step| by_way_of(point(step)));
        assert_eq!(
            found,
            expected.filter(|_| from != to).map(Some),
            "{}, {ends:?}, {step:?}",
            self.name
        );
    }

    pub fn check_pairs(&self, level: &mut Level, sources: &[Point], targets: &[Point]) {
        for &from in sources {
            for (&to, expected) in targets.iter().zip(self.row(from, targets)) {
                self.assert_cost(level.distance(from, to).unwrap(), expected, [from, to]);
                let path = level.path(from, to).unwrap();
                self.assert_cost(path.map(|path| path.cost()), expected, [from, to]);
                let walked =
                    path.map(|path| Vec::from_iter(path.squares().iter().map(|&at| point(at))));
                let found =
                    walked.map(|all| ([all[0], all[all.len() - 1]], self.network.cost_of(&all)));
                assert_eq!(found, expected.map(|cost| ([from, to], Some(cost))), "{}", self.name);
            }
            let to = targets[0];
            self.assert_step(
                level.next_step(from, to).unwrap(),
                self.row(from, &[to])[0],
                [from, to],
            );
        }
    }

    pub fn check_bulk(&self, level: &mut Level, sources: &[Point], targets: &[Point]) {
        let ends =
            Vec::from_iter(sources.iter().flat_map(|&a| targets.iter().map(move |&b| [a, b])));
        let expected = Vec::from_iter(sources.iter().flat_map(|&from| self.row(from, targets)));
        let pairs = Vec::from_iter(ends.iter().map(|&[a, b]| (Square::from(a), Square::from(b))));
        let (mut matrix, mut slice) = (vec![None; pairs.len()], vec![0.0; pairs.len()]);
        level.matrix(&squares(sources), &squares(targets), &mut matrix).unwrap();
        level.distances(&pairs, &mut slice).unwrap();
        for (index, &ends) in ends.iter().enumerate() {
            self.assert_cost(matrix[index], expected[index], ends);
            assert_eq!(
                slice[index],
                matrix[index].map_or(-1.0, Cost::to_f64),
                "{}, {ends:?}",
                self.name
            );
        }
        let mut steps = [Square::default(); 2];
        level.next_steps(&pairs[..2], &mut steps).unwrap();
        for (index, step) in steps.into_iter().enumerate() {
            self.assert_step(
                Some(step).filter(|&step| step != pairs[index].0),
                expected[index],
                ends[index],
            );
        }
    }
}
