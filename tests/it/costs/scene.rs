//! A piece on a map with costs, as the crate knows them and as the reference does.

use fastrand::Rng;
use hoptable::{Cost, CostField, Costs, FieldOptions, Map, Method, Piece, Solver, Square};

use crate::dijkstra::{Exact, Factor, Network, Prices, steps};
use crate::named::{leaps, named};
use crate::reference::{Grid, Point};
use crate::support::{Subject, board, leaper, map, named_subject};

pub const ONE: Factor = Factor::Thousandths(1000);

/// The largest cost and the largest factor, in thousandths.
pub const LARGEST: u32 = 1_000_000_000;

/// Below 1 a zigzag beats a straight line, and above 2 a corner beats a diagonal.
pub const DIAGONALS: [Factor; 9] = [
    Factor::Sqrt2,
    ONE,
    Factor::Thousandths(1),
    Factor::Thousandths(700),
    Factor::Thousandths(1414),
    Factor::Thousandths(1500),
    Factor::Thousandths(2000),
    Factor::Thousandths(2501),
    Factor::Thousandths(LARGEST),
];

/// How the prices on one map are spread, in thousandths.
pub const SPREADS: [fn(&mut Rng) -> u32; 6] = [
    |rng| 1000 * rng.u32(1..=9),
    |rng| if rng.u32(0..10) < 3 { 3000 } else { 1000 },
    |_| 250,
    |rng| rng.u32(1..5000),
    |rng| [1, LARGEST, 10_u32.pow(rng.u32(0..=9)), rng.u32(1..=LARGEST)][rng.usize(0..4)],
    |rng| LARGEST - rng.u32(0..3),
];

/// Every named piece whose moves are one step each.
pub fn leapers() -> Vec<Subject> {
    let leapers = named().into_iter().filter(|(_, moves)| moves.iter().all(|way| way.range == 1));
    leapers.map(|(name, _)| named_subject(name)).collect()
}

/// Up to seven leaps, which need not have opposites.
pub fn random_leaper(rng: &mut Rng) -> Subject {
    let reach = rng.i64(1..=3);
    let mut any = || rng.i64(-reach..=reach);
    let offsets = [(); 7].map(|()| (any(), any())).map(|at| if at == (0, 0) { (1, 1) } else { at });
    leaper(leaps(&steps(&leaps(&offsets[..rng.usize(2..=7)]))))
}

/// No prices, prices for entering and prices for leaving. `closed` in 100 of them are 0.
pub fn each_kind(
    subject: &Subject,
    grid: &Grid,
    spread: fn(&mut Rng) -> u32,
    closed: u32,
    rng: &mut Rng,
) -> [Prices; 3] {
    let mut draw = |each: usize| {
        let prices = 0..grid.squares().count() * each;
        prices.map(|_| if rng.u32(0..100) < closed { 0 } else { spread(rng) }).collect()
    };
    [Prices::Flat, Prices::Entering(draw(1)), Prices::Leaving(draw(steps(&subject.moves).len()))]
}

/// The price of each step from each square.
pub fn lanes(subject: &Subject, grid: &Grid, mut price: impl FnMut(Point, Point) -> u32) -> Prices {
    let steps = steps(&subject.moves);
    let all = grid.squares().flat_map(|from| steps.iter().map(move |&step| (from, step)));
    Prices::Leaving(all.map(|(from, step)| price(from, step)).collect())
}

/// Lanes on which no move leads from the right half of the map back to the left.
pub fn no_way_back(subject: &Subject, grid: &Grid, rng: &mut Rng) -> Prices {
    let is_right = |col| col >= grid.cols / 2;
    lanes(subject, grid, |(_, col), (_, across)| {
        if is_right(col) && !is_right(col + across) { 0 } else { 500 * rng.u32(1..5) }
    })
}

pub struct Scene {
    pub piece: Piece,
    /// Without the walls that the costs add.
    pub map: Map,
    pub costs: Costs,
    pub network: Network,
    pub name: String,
    /// Whether it has a cost of 10,000 or more, and a diagonal of √2 or as large.
    #[cfg_attr(not(feature = "bake"), allow(dead_code))]
    pub is_extreme: bool,
}

impl Scene {
    pub fn new(subject: &Subject, grid: &Grid, prices: &Prices, diagonal: Factor) -> Self {
        let floats = |all: &[u32]| all.iter().map(|&one| f64::from(one) / 1e3).collect::<Vec<_>>();
        let (costs, kind, all) = match prices {
            Prices::Flat => (Ok(Costs::new()), "flat", &[][..]),
            Prices::Entering(all) => {
                (Costs::entering(board(grid), &floats(all)), "entering", &all[..])
            }
            Prices::Leaving(all) => {
                let steps = steps(&subject.moves).len();
                (Costs::leaving(board(grid), steps, &floats(all)), "leaving", &all[..])
            }
        };
        let costs = match diagonal {
            Factor::Sqrt2 => costs.unwrap().diagonal_sqrt2(),
            Factor::Thousandths(factor) => {
                costs.unwrap().diagonal(f64::from(factor) / 1e3).unwrap()
            }
        };
        let is_large = |&number: &u32| number >= 10_000_000;
        let is_extreme = all.iter().any(is_large)
            && !matches!(diagonal, Factor::Thousandths(factor) if !is_large(&factor));
        let (piece, map, first) = (subject.piece.clone(), map(grid), &all[..all.len().min(16)]);
        let (board, walls) = (map.board(), map.wall_count());
        let name = format!("the {piece} on {board}, {walls} walls, {diagonal:?}, {kind} {first:?}");
        let network = Network::new(grid, &subject.moves, prices, diagonal);
        Self { piece, map, costs, network, name, is_extreme }
    }

    #[track_caller]
    pub fn assert_cost(&self, found: Option<Cost>, expected: Option<Exact>, ends: [Point; 2]) {
        let texts = (found.map(|cost| cost.to_string()), expected.map(|cost| cost.to_string()));
        assert_eq!(texts.0, texts.1, "{}, {ends:?}", self.name);
        self.assert_float(found.map_or(-1.0, Cost::to_f64), expected);
    }

    #[track_caller]
    pub fn assert_float(&self, found: f64, expected: Option<Exact>) {
        let expected = expected.map_or(-1.0, Exact::to_f64);
        let is_near = (found - expected).abs() <= 1e-15 * expected.abs();
        assert!(is_near, "{}: {found} for {expected}", self.name);
    }

    /// The path must join the ends by legal moves, and cost exactly what is expected.
    #[track_caller]
    pub fn assert_path(&self, path: Option<&[Square]>, expected: Option<Exact>, ends: [Point; 2]) {
        let path: Option<Vec<_>> =
            path.map(|path| path.iter().map(|at| (at.row, at.col)).collect());
        let found =
            path.as_ref().map(|all| ([all[0], all[all.len() - 1]], self.network.cost_of(all)));
        assert_eq!(found, expected.map(|cost| (ends, Some(cost))), "{}, {path:?}", self.name);
    }

    /// Checks the cost and the path from each of `squares` to each of them. Gives the methods that
    /// found a path of one move or more.
    pub fn check_pairs(&self, solver: &mut Solver, squares: &[Point]) -> Vec<Method> {
        let (Self { piece, map, costs, network, .. }, mut methods) = (self, Vec::new());
        for &from in squares {
            let all = network.costs(&[from]);
            for &to in squares {
                let expected = all[network.grid.index(to)];
                let answer = solver.cost(piece, map, costs, from, to).unwrap();
                self.assert_cost(answer.distance(), expected, [from, to]);
                let route = solver.cheapest_path(piece, map, costs, from, to).unwrap();
                assert_eq!(route.answer().distance(), answer.distance(), "{}", self.name);
                self.assert_path(route.squares(), expected, [from, to]);
                methods.extend(expected.filter(|_| from != to).map(|_| answer.method()));
            }
        }
        methods.dedup();
        methods
    }

    /// Checks the fields from and toward these squares: whole, and up to the median cost.
    pub fn check_fields(&self, solver: &mut Solver, sources: &[Point]) {
        let Self { piece, map, costs, network, .. } = self;
        let (grid, squares) = (&network.grid, sources.iter().map(|&source| Square::from(source)));
        let squares: Vec<_> = squares.collect();
        for (toward, all) in
            [(false, network.costs(sources)), (true, network.reversed().costs(sources))]
        {
            let mut reached: Vec<_> = all.iter().flatten().copied().collect();
            reached.sort_unstable();
            // A float holds eight decimals only of a number of up to seven digits.
            let median = reached.get(reached.len() / 2).filter(|cost| cost.to_f64() < 1e7);
            for most in [None].into_iter().chain(median.map(Some)) {
                let mut options = FieldOptions::new().toward(toward);
                if let Some(most) = most {
                    options = options.max_cost(most.to_string().parse().unwrap());
                }
                let most = most.map_or(u128::MAX, |most| most.hundred_millionths());
                let field = solver.cost_field(piece, map, costs, &squares, options).unwrap();
                let floats = field.to_vec();
                assert_eq!((field.rows() as i64, field.cols() as i64), (grid.rows, grid.cols));
                assert_eq!(floats.len(), all.len());
                for ((at, expected), float) in grid.squares().zip(&all).zip(floats) {
                    let expected = expected.filter(|cost| cost.hundred_millionths() <= most);
                    let ends = if toward { [at, sources[0]] } else { [sources[0], at] };
                    self.assert_cost(field.get(at), expected, ends);
                    self.assert_float(float, expected);
                }
                assert_eq!(
                    [(-1, 0), (0, grid.cols), (grid.rows, 0)].map(|at| field.get(at)),
                    [None; 3]
                );
                let whole = field.clone();
                let cropped = solver.cost_field(piece, map, costs, &squares, options.crop(true));
                self.assert_cropped(cropped.unwrap(), &whole, sources);
            }
        }
    }

    /// It must be the least rectangle of the whole field that holds the sources and every cost.
    fn assert_cropped(&self, cropped: &CostField, whole: &CostField, sources: &[Point]) {
        let grid = &self.network.grid;
        let held = grid.squares().filter(|at| whole.get(*at).is_some() || sources.contains(at));
        let (rows, cols): (Vec<_>, Vec<_>) = held.unzip();
        let span = |all: Vec<i64>| *all.iter().min().unwrap()..=*all.iter().max().unwrap();
        let (rows, cols) = (span(rows), span(cols));
        let inside = grid.squares().filter(|(row, col)| rows.contains(row) && cols.contains(col));
        let floats: Vec<_> = inside.map(|at| whole.get(at).map_or(-1.0, Cost::to_f64)).collect();
        assert_eq!(cropped.origin(), Square::new(*rows.start(), *cols.start()), "{}", self.name);
        assert_eq!((cropped.cols(), cropped.to_vec()), (cols.count(), floats), "{}", self.name);
        assert!(grid.squares().all(|at| cropped.get(at) == whole.get(at)), "{}", self.name);
    }

    pub fn check(&self, solver: &mut Solver, squares: &[Point]) {
        self.check_pairs(solver, squares);
        self.check_fields(solver, &squares[squares.len() - 1..]);
        self.check_fields(solver, &squares[squares.len().saturating_sub(3)..]);
    }
}
