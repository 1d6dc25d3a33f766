//! A table serves a map and costs that are equal to the baked ones, wherever they came from.

use hoptable::{Baker, Board, Costs, Level, Map, Method, Piece, Solver, Tables};

fn tables(map: &Map, costs: Option<&Costs>) -> Tables {
    let wazir = Piece::wazir();
    let baker = Baker::new(&wazir, map);
    Tables::from_bytes(costs.map_or(baker.clone(), |costs| baker.costs(costs)).bake().unwrap())
        .unwrap()
}

#[test]
fn an_equal_map_has_the_table_and_one_with_as_many_other_walls_does_not() {
    let (wazir, mut map): (_, Map) = (Piece::wazir(), ".#.\n...\n...".parse().unwrap());
    let tables = tables(&map, None);
    for map in [&mut tables.baked().unwrap().map(), &mut map] {
        let mut solver = Solver::new().with_tables(tables.clone());
        let mut ask = |map: &Map| {
            let answer = solver.distance(&wazir, map, (0, 0), (0, 2)).unwrap();
            (answer.distance(), answer.method())
        };
        for moved_to in [(2, 2), (1, 1), (2, 2)] {
            assert_eq!(ask(map), (Some(4), Method::Table));
            map.unblock((0, 1)).unwrap();
            map.block(moved_to).unwrap();
            assert_eq!(ask(map), (Some(2), Method::Search));
            map.unblock(moved_to).unwrap();
            map.block((0, 1)).unwrap();
        }
    }
}

#[test]
fn equal_costs_have_the_table_whichever_holds_the_walls() {
    let board = Board::new(2, 3).unwrap();
    let entering = |values: [f64; 6]| Costs::entering(board, &values).unwrap();
    let (walled, open): (Map, _) = (".#.\n...".parse().unwrap(), Map::new(board));
    let tables = tables(&walled, Some(&entering([1.0, 7.0, 1.0, 2.0, 2.0, 2.0])));
    let mut solver = Solver::new().with_tables(tables.clone());
    for (map, costs, expected, method) in [
        (&walled, entering([1.0, 0.5, 1.0, 2.0, 2.0, 2.0]), 7.0, Method::Table),
        (&open, entering([1.0, 0.0, 1.0, 2.0, 2.0, 2.0]), 7.0, Method::Table),
        (&open, entering([1.0, 0.5, 1.0, 2.0, 2.0, 2.0]), 1.5, Method::Search),
        (&walled, entering([1.0, 7.0, 1.0, 2.0, 3.0, 2.0]), 8.0, Method::Search),
        (&walled, entering([2.0, 7.0, 2.0, 4.0, 4.0, 4.0]), 14.0, Method::Search),
        (&walled, Costs::new(), 4.0, Method::Search),
    ] {
        let answer = solver.cost(&Piece::wazir(), map, &costs, (0, 0), (0, 2)).unwrap();
        assert_eq!((answer.distance().map(f64::from), answer.method()), (Some(expected), method));
    }

    let mut level = Level::from_tables(&tables).unwrap();
    assert!(level.has_table());
    level.set_cost((1, 1), 0.125).unwrap();
    assert!(!level.has_table());
    level.set_cost((1, 1), 2.0).unwrap();
    assert!(level.has_table());
}

#[test]
fn edited_costs_bake_as_fresh_ones_do() {
    let board = Board::new(1, 3).unwrap();
    let (fresh, mut edited) = (Costs::entering(board, &[2.0, 4.0, 2.0]).unwrap(), Costs::new());
    for (col, cost) in [(1, 0.001), (0, 2.0), (2, 2.0), (1, 4.0)] {
        edited.set(board, (0, col), cost).unwrap();
    }
    assert_eq!(edited, fresh);
    let checksum = |costs| tables(&Map::new(board), Some(costs)).checksum();
    assert_eq!(checksum(&edited), checksum(&fresh));
}
