//! Costs that need rounding, and free squares, against Bellman and Ford's algorithm in floats.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use hoptable::{Baker, Board, Costs, FieldOptions, Level, Method, Piece, Square, Tables, Targets};

const SIDE: i64 = 9;

struct Case {
    /// Infinite for a wall.
    values: Vec<f64>,
    /// Infinite for the wazir.
    diagonal: f64,
    level: Level,
}

fn all() -> impl Iterator<Item = Square> {
    (0..SIDE * SIDE).map(|at| Square::new(at / SIDE, at % SIDE))
}

fn index(at: Square) -> usize {
    (at.row * SIDE + at.col) as usize
}

impl Case {
    fn new(diagonal: f64, mut draw: impl FnMut() -> f64) -> Self {
        let values = Vec::from_iter(all().map(|_| draw()));
        let costs = Costs::entering_or_free(Board::square(SIDE as u64).unwrap(), &values).unwrap();
        let (piece, costs) = match diagonal {
            f64::INFINITY => (Piece::wazir(), costs),
            factor => (Piece::king(), costs.diagonal(factor).unwrap()),
        };
        let level = Level::new(piece, costs.map().unwrap()).with_costs(costs).unwrap();
        Self { values, diagonal, level }
    }

    fn step(&self, from: Square, to: Square) -> f64 {
        match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            (0, 1) | (1, 0) => self.values[index(to)],
            (1, 1) if self.diagonal.is_finite() => self.diagonal * self.values[index(to)],
            _ => f64::INFINITY,
        }
    }

    fn costs_from(&self, from: Square) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.values.len()];
        costs[index(from)] = if self.values[index(from)].is_finite() { 0.0 } else { f64::INFINITY };
        let mut before = Vec::new();
        while before != costs {
            before.clone_from(&costs);
            for (a, b) in all().flat_map(|a| all().map(move |b| (a, b))) {
                costs[index(b)] = costs[index(b)].min(costs[index(a)] + self.step(a, b));
            }
        }
        costs
    }

    fn check(&mut self, from: Square, tolerance: f64) {
        let is_near = |found: Option<f64>, truth: f64| {
            found.map_or(truth.is_infinite(), |found| (found - truth).abs() <= tolerance * truth)
        };
        let truth = self.costs_from(from);
        let mut row = vec![0.0; truth.len()];
        self.level.matrix(&[from], &Vec::from_iter(all()), &mut row).unwrap();
        let field =
            self.level.field(&[from], FieldOptions::new()).unwrap().to_vec::<f64>().unwrap();
        assert_eq!(row, field);
        for (to, &truth) in all().zip(&truth) {
            let found = self.level.distance(from, to).unwrap().map(f64::from);
            assert!(is_near(found, truth), "{from} to {to}: {found:?} for {truth}");
            assert_eq!(found.unwrap_or(-1.0), row[index(to)]);
            let path = self.level.path(from, to).unwrap().map(|path| path.squares().to_vec());
            let stepped =
                std::iter::successors(Some(from), |&at| self.level.next_step(at, to).unwrap());
            let stepped = Vec::from_iter(stepped.take(100));
            for way in path.iter().flat_map(|path| [path, &stepped]) {
                assert_eq!([way[0], way[way.len() - 1]], [from, to]);
                assert!(is_near(
                    Some(way.windows(2).map(|two| self.step(two[0], two[1])).sum()),
                    truth
                ));
            }
        }
    }
}

#[test]
fn free_squares_cost_nothing_and_every_way_across_them_ends() {
    let rng = &mut Rng::with_seed(27);
    for diagonal in [f64::INFINITY, 1.0, 1.5, SQRT_2] {
        for palette in [&[0.0][..], &[0.0, 0.0, 1.0, 9.0, f64::INFINITY], &[0.0, 0.125, 1.0, 3.0]] {
            let mut case = Case::new(diagonal, || palette[rng.usize(..palette.len())]);
            case.check(Square::new(4, 4), 1e-12);
            case.values[3] = 0.25;
            case.level.set_cost((0, 3), 0.25).unwrap();
            case.check(Square::new(0, 3), 1e-12);
            assert!(case.level.bake(|_| false).unwrap_err().to_string().contains("free square"));
        }
    }
    let mut level = Case::new(f64::INFINITY, || 0.0).level;
    let mut targets = Targets::from_iter([(8, 8), (0, 1)]);
    let nearest = level.nearest((0, 0), &mut targets).unwrap().unwrap();
    assert_eq!((nearest.index, nearest.cost), (0, 0.into()));
    let field = level.field(&[Square::new(0, 0)], FieldOptions::new().max_cost(0.0)).unwrap();
    assert_eq!(field.to_vec::<f64>(), Ok(vec![0.0; 81]));
}

#[test]
fn any_floats_give_totals_within_a_millionth_searched_baked_and_mended() {
    let rng = &mut Rng::with_seed(28);
    for diagonal in [f64::INFINITY, 1.5, SQRT_2] {
        for (least, span) in [(1.0, 253.0), (1e-5, 1e-3), (0.3, 2.0), (100.0, 9e3)] {
            let mut case = Case::new(diagonal, || least + span * rng.f64());
            case.check(Square::new(1, 7), 1e-6);
            let costs = case.level.costs().unwrap().clone();
            let bytes =
                Baker::new(case.level.piece(), case.level.map()).costs(&costs).bake().unwrap();
            let tables = Tables::from_bytes(bytes).unwrap();
            assert_eq!(tables.baked_costs().unwrap().costs(), costs);
            case.level = Level::from_tables(&tables).unwrap();
            case.check(Square::new(8, 0), 1e-6);
            case.values[40] = least / 1.5;
            case.level.set_cost((4, 4), least / 1.5).unwrap();
            assert_eq!(case.level.mend(None), Ok(true));
            case.check(Square::new(3, 4), 1e-6);
            assert_eq!(case.level.method(), Method::Table);
        }
    }
}

#[test]
fn a_range_too_wide_to_round_is_refused_and_changes_nothing() {
    let board = Board::new(1, 2).unwrap();
    let error = Costs::entering(board, &[1.0 / 3.0, 1e5]).unwrap_err().to_string();
    assert!(error.contains("column 1") && error.contains("too wide"), "{error}");
    let mut costs = Costs::entering(board, &[1.0, 1e5]).unwrap();
    assert!(
        costs.set(board, (0, 0), 1.0 / 3.0).is_err() && costs.set(board, (0, 0), 1e-300).is_err()
    );
    assert_eq!(costs, Costs::entering(board, &[1.0, 1e5]).unwrap());
    assert_eq!(Costs::new().diagonal(SQRT_2), Ok(Costs::new().diagonal_sqrt2()));
}

/// The file was baked from these costs for the king.
#[test]
fn the_golden_file_of_rounded_costs_opens() {
    let mut thirds = (1..).map(|count| f64::from(1 + count * count % 7) / 3.0);
    let mut case = Case::new(SQRT_2, || thirds.next().unwrap());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/flat-rounded.hop");
    case.level = Level::from_tables(&Tables::load(path).unwrap()).unwrap();
    case.check(Square::new(2, 5), 1e-6);
    assert_eq!(case.level.method(), Method::Table);
}
