//! Queries and edits on a level with no table of its own.

use fastrand::Rng;
use hoptable::{Board, Cost, Costs, FieldOptions, Level, Map, Method, Piece, Square};

use super::world::{Kind, World, squares};
use crate::reference::Grid;
use crate::support::named_subject;

#[test]
fn every_query_is_exact_through_edits() {
    let rng = &mut Rng::with_seed(24);
    for name in ["wazir", "king-no-corners", "knight", "horse", "gold", "rook"] {
        let subject = named_subject(name);
        for kind in Kind::ALL.into_iter().filter(|&kind| name != "rook" || kind == Kind::Moves) {
            let mut world =
                World::new(&subject.piece, &subject.moves, kind, Grid::new(9, 17), 20, rng);
            for round in 0..8 {
                world.check(rng);
                (0..3).for_each(|_| world.edit(round >= 3, rng));
            }
            let (truth, source) = (world.truth(), world.square(rng));
            let field = world.level.field(&squares(&[source]), FieldOptions::new()).unwrap();
            let floats = field.to_vec::<f64>().unwrap();
            for (index, (at, expected)) in
                world.board.squares().zip(truth.network.costs(&[source])).enumerate()
            {
                truth.assert_cost(field.get(at), expected, [source, at]);
                assert_eq!(floats[index], field.get(at).map_or(-1.0, Cost::to_f64));
            }
        }
    }
}

#[test]
fn a_querys_own_walls_are_put_back_even_if_it_fails() {
    let map: Map = "...\n.#.\n...".parse().unwrap();
    let mut level = Level::new(Piece::wazir(), map.clone());
    let walls = squares(&[(0, 1), (1, 1), (0, 1)]);
    assert_eq!(
        level.with_walls(&walls, |level| level.distance((0, 0), (0, 2))),
        Ok(Some(6.into()))
    );
    assert!(level.with_walls(&walls, |level| level.distance((0, 0), (0, 9))).is_err());
    assert!(
        level
            .with_walls(&squares(&[(0, 1), (9, 9)]), |level| level.distance((0, 0), (0, 2)))
            .is_err()
    );
    assert_eq!(level.map(), &map);
}

#[test]
fn a_wall_of_the_costs_opens_only_with_a_cost() {
    let costs = Costs::entering(Board::new(1, 3).unwrap(), &[1.0, 0.0, 2.0]).unwrap();
    let mut level = Level::new(Piece::wazir(), Map::new(Board::new(1, 3).unwrap()))
        .with_costs(costs.clone())
        .unwrap();
    assert_eq!([1, 2].map(|col| level.cost((0, col)).unwrap()), [None, Some(2.0)]);
    assert!(level.unblock((0, 1)).unwrap_err().to_string().contains("set_cost"));
    for bad in [f64::NAN, 2e6] {
        assert!(level.set_cost((0, 1), bad).unwrap_err().to_string().contains("square 0,1"));
    }
    level.set_cost((0, 1), 0.25).unwrap();
    assert_eq!(level.distance((0, 0), (0, 2)).unwrap().map(f64::from), Some(2.25));
    level.set_cost((0, 1), f64::INFINITY).unwrap();
    assert_eq!(level.distance((0, 0), (0, 2)), Ok(None));
    level.unblock((0, 1)).unwrap();
    assert_eq!((level.cost((0, 1)), costs.get((0, 1))), (Ok(Some(0.25)), Ok(None)));
}

#[test]
fn answers_are_refused_in_a_type_that_cannot_hold_them() {
    let corners = [Square::new(0, 0), Square::new(2, 2)];
    let mut level = Level::new(Piece::king(), Map::new(Board::square(3).unwrap()));
    let mut moves = [0; 4];
    level.matrix::<i32>(&corners, &corners, &mut moves).unwrap();
    assert_eq!(moves, [0, 2, 2, 0]);
    level.set_cost((1, 1), 1.5).unwrap();
    assert!(level.matrix(&corners, &corners, &mut moves).unwrap_err().to_string().contains("f64"));
    let mut endless = Level::new(Piece::king(), Map::new(Board::INFINITE));
    assert!(
        endless.matrix(&corners, &corners, &mut moves).unwrap_err().to_string().contains("i64")
    );
    assert!(endless.set_cost((0, 0), 2.0).is_err() && endless.costs().is_none());
}

#[cfg(feature = "builtin")]
#[test]
fn a_long_slice_on_an_empty_board_is_read_and_names_a_bad_query() {
    let (grid, knight) = (Grid::new(30, 41), crate::support::knight());
    let mut level = Level::new(knight.piece, crate::support::map(&grid));
    let mut pairs = Vec::from_iter(grid.squares().map(|to| (Square::new(3, 4), to.into())));
    let expected = Vec::from_iter(
        grid.distances(&knight.moves, (3, 4)).into_iter().map(|it| it.unwrap() as i32),
    );
    let mut found = vec![0; pairs.len()];
    level.distances(&pairs, &mut found).unwrap();
    assert_eq!((&found, level.method()), (&expected, Method::Table));
    pairs[700].1.row = -1;
    assert!(
        level.distances(&pairs, &mut found).unwrap_err().to_string().starts_with("query 700: ")
    );
}

#[test]
fn costs_order_and_add_and_a_reference_is_a_square() {
    let map = Map::new(Board::square(9).unwrap());
    let mut level = Level::new(Piece::king_no_corners(), map)
        .with_costs(Costs::new().diagonal_sqrt2())
        .unwrap();
    let jobs = squares(&[(5, 5), (0, 7), (8, 0)]);
    assert_eq!(jobs.iter().min_by_key(|&job| level.distance((0, 0), job).unwrap()), Some(&jobs[1]));
    let sum: Cost = jobs.iter().filter_map(|job| level.distance((0, 0), job).unwrap()).sum();
    assert_eq!(sum.to_string(), "22.07106781");
    let names = [Piece::wazir(), Piece::king(), Piece::king_no_squeeze(), Piece::hex()]
        .map(|it| it.to_string());
    assert_eq!(names, ["wazir", "king", "king-no-squeeze", "hex"]);
}
