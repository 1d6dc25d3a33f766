//! Totals that a float would get wrong, and how they are printed.

use hoptable::{Board, Cost, Costs, FieldOptions, Map, Solver, Square};

use super::scene::{LARGEST, Scene, lanes};
use crate::dijkstra::{Factor, Prices};
use crate::reference::Grid;
use crate::support::named_subject;

/// The cost of walking along one row that holds these costs after its first square.
fn along<T: Copy + Into<f64>>(values: &[T]) -> Cost {
    let (row, last) = ([&values[..1], values].concat(), values.len());
    let board = Board::new(1, row.len() as u64).unwrap();
    let (costs, wazir) = (Costs::entering(board, &row).unwrap(), "wazir".parse().unwrap());
    let answer = Solver::new().cost(&wazir, &Map::new(board), &costs, (0, 0), (0, last));
    answer.unwrap().distance().unwrap()
}

/// Corridors of the largest cost, in which one square of the least keeps the unit small.
pub fn dearest_corridors() -> Vec<Scene> {
    let grid = Grid::new(2, 70_001);
    let prices =
        Prices::Entering(grid.squares().map(|at| if at == (1, 1) { 1 } else { LARGEST }).collect());
    let ways = [
        ("wazir", Factor::Thousandths(1000)),
        ("king", Factor::Thousandths(1500)),
        ("king", Factor::Sqrt2),
        ("fers", Factor::Sqrt2),
        ("fers", Factor::Thousandths(LARGEST - 1)),
    ];
    ways.map(|(name, diagonal)| Scene::new(&named_subject(name), &grid, &prices, diagonal)).into()
}

/// Boards on which two straight steps cost p and the diagonal beside them q√2, for each convergent
/// p/q of √2. The last of them differ by one part in 10¹⁸.
pub fn near_ties() -> Vec<Scene> {
    let (king, grid) = (named_subject("king"), Grid::new(2, 2));
    let convergents = std::iter::successors(Some((3, 2)), |&(p, q)| Some((p + 2 * q, p + q)));
    let scene = |(p, q): (u64, u64)| {
        let prices = lanes(&king, &grid, |from, step| match (from, step) {
            ((0, 0), (1, 1)) => q as u32,
            ((0, 0), (0, 1)) => p as u32 / 2,
            ((0, 1), (1, 0)) => p.div_ceil(2) as u32,
            _ => 0,
        });
        Scene::new(&king, &grid, &prices, Factor::Sqrt2)
    };
    convergents.take_while(|&(_, q)| q <= LARGEST.into()).map(scene).collect()
}

#[test]
fn the_largest_cost_on_a_long_corridor_is_exact() {
    for scene in dearest_corridors() {
        scene.check_pairs(&mut Solver::new(), &[(0, 0), (0, 70_000)]);
        scene.check_fields(&mut Solver::new(), &[(0, 0)]);
    }
}

#[test]
fn the_cheaper_of_two_paths_wins_by_any_margin() {
    for scene in near_ties() {
        scene.check(&mut Solver::new(), &[(1, 1), (0, 0)]);
    }
}

#[test]
fn costs_print_with_no_needless_digits() {
    assert_eq!(along(&[0.1, 0.2]).to_string(), "0.3");
    assert_eq!(along(&[0.1; 1000]).to_string(), "100");
    assert_eq!(along(&[0.001, 1e6]).to_string(), "1000000.001");
    assert_eq!(format!("{:>5}|{}", along(&[2.5]), Cost::default()), "  2.5|0");
    assert_eq!((along(&[0.1, 0.2]), f64::from(along(&[0.1, 0.2]))), (along(&[0.3]), 0.3));

    let (king, map) = ("king".parse().unwrap(), Map::new(Board::square(9).unwrap()));
    let text = |costs: &Costs, to: (i64, i64)| {
        Solver::new().cost(&king, &map, costs, (0, 0), to).unwrap().distance().unwrap().to_string()
    };
    let root = Costs::new().diagonal_sqrt2();
    let texts = [(0, 0), (0, 8), (1, 1), (3, 8)].map(|to| text(&root, to));
    assert_eq!(texts, ["0", "8", "1.41421356", "9.24264069"]);
    let least = Costs::entering(map.board(), &[0.001; 81]).unwrap().diagonal(0.001).unwrap();
    assert_eq!(text(&least, (1, 1)), "0.000001");
}

#[test]
fn a_float_within_its_own_rounding_of_three_decimals_is_that_number() {
    assert_eq!(along(&[0.1_f32, 1.1, 0.001, 999.999]).to_string(), "1001.2");
    assert_eq!(along(&[0.1 + 0.2]).to_string(), "0.3");
    assert_eq!(along(&[200_u8, 100]).to_string(), "300");
    assert_eq!(along(&[999_999_i32]).to_string(), "999999");
}

#[test]
fn a_bound_admits_a_cost_that_equals_it() {
    let board = Board::new(1, 5).unwrap();
    let (wazir, map) = ("wazir".parse().unwrap(), Map::new(board));
    let (costs, mut solver) = (Costs::entering(board, &[0.1; 5]).unwrap(), Solver::new());
    for (most, reached) in [(0.0, 1), (0.299, 3), (0.3, 4), (1e300, 5), (f64::INFINITY, 5)] {
        let options = FieldOptions::new().max_cost(most);
        let field = solver.cost_field(&wazir, &map, &costs, &[Square::new(0, 0)], options).unwrap();
        assert_eq!(field.to_vec().iter().filter(|&&cost| cost >= 0.0).count(), reached, "{most}");
    }
}

#[cfg(feature = "bake")]
#[test]
fn a_wall_of_a_legend_opens_at_a_cost_of_one() {
    use hoptable::{Baker, Legend, Tables};

    let legend = Legend::new().cost("~", 2.0);
    let (map, costs) = legend.read_with_costs(".#.\n.#.\n.~.".as_bytes()).unwrap();
    assert_eq!(costs.map().as_ref(), Some(&map));
    let wazir = "wazir".parse().unwrap();
    let file = Baker::new(&wazir, &map).costs(&costs).bake().unwrap();
    let baked = Tables::from_bytes(file).unwrap().baked_costs().unwrap();
    for (mut map, costs) in [(map, costs), (baked.map(), baked.costs())] {
        let cost = |map: &_| {
            let answer = hoptable::Solver::new().cost(&wazir, map, &costs, (0, 0), (0, 2));
            answer.unwrap().distance().map(f64::from)
        };
        assert_eq!(cost(&map), Some(7.0));
        map.unblock((0, 1)).unwrap();
        assert_eq!(cost(&map), Some(2.0));
    }
}

#[cfg(feature = "bake")]
#[test]
fn an_opened_wall_that_is_cheaper_than_all_ground_is_worth_a_detour() {
    let legend = hoptable::Legend::new().cost(".", 10.0);
    let (mut map, costs) = legend.read_with_costs("......\n......\n######".as_bytes()).unwrap();
    let (wazir, mut solver) = ("wazir".parse().unwrap(), hoptable::Solver::new());
    let mut cost = |map: &_| {
        solver.cost(&wazir, map, &costs, (0, 0), (0, 5)).unwrap().distance().map(f64::from)
    };
    assert_eq!(cost(&map), Some(50.0));
    (0..6).for_each(|col| map.unblock((2, col)).unwrap());
    assert_eq!(cost(&map), Some(36.0));
}
