//! Every kind of search can be stopped midway, and its solver then answers as before.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hoptable::internal::Stop;
use hoptable::{Board, Costs, FieldOptions, Map, Piece, Result, Solver, Square};

#[track_caller]
fn check_stops(query: impl Fn(&mut Solver) -> Result<String>) {
    let expected = query(&mut Solver::new());
    let (mut solver, looks) = (Solver::new(), Arc::new(AtomicU32::new(0)));
    let counted = Arc::clone(&looks);
    solver.set_stop(Stop::when(move || counted.fetch_add(1, Relaxed) < u32::MAX));
    assert_eq!(query(&mut solver).unwrap_err().to_string(), "interrupted");
    assert!(looks.load(Relaxed) <= 3, "it went on after it was told to stop");
    solver.set_stop(Stop::default());
    assert_eq!(query(&mut solver), expected);
}

/// A board whose middle column is a wall, but for its last square.
fn divided(side: u64) -> Map {
    let mut map = Map::new(Board::square(side).unwrap());
    (0..side - 1).for_each(|row| map.block((row, side / 2)).unwrap());
    map
}

#[test]
fn a_search_of_a_grid_stops() {
    let (map, ends) = (divided(2400), [(0, 0), (0, 2399)]);
    for piece in ["wazir", "queen", "W2"].map(|name| name.parse::<Piece>().unwrap()) {
        check_stops(|solver| {
            let field = solver.field(&piece, &map, &[ends[0].into()], FieldOptions::new())?;
            Ok(format!("{:?}", field.get(ends[1])))
        });
    }
    let wazir = "wazir".parse().unwrap();
    check_stops(|solver| Ok(format!("{:?}", solver.distance(&wazir, &map, ends[0], ends[1])?)));
    check_stops(|solver| Ok(format!("{:?}", solver.path(&wazir, &map, ends[0], ends[1])?)));
}

#[test]
fn a_search_for_costs_stops() {
    let (map, costs) = (divided(500), Costs::new().diagonal(2.0).unwrap());
    let (from, to) = (Square::new(0, 0), Square::new(0, 499));
    for piece in ["king", "W+D"].map(|name| name.parse::<Piece>().unwrap()) {
        let to = if piece.to_string() == "king" { to } else { Square::new(499, 499) };
        check_stops(|solver| {
            let field = solver.cost_field(&piece, &map, &costs, &[from], FieldOptions::new())?;
            Ok(format!("{:?}", field.get(to)))
        });
    }
    let king = "king".parse().unwrap();
    check_stops(|solver| Ok(format!("{:?}", solver.cheapest_path(&king, &map, &costs, from, to)?)));
    check_stops(|solver| {
        let mut out = [0.0; 2];
        solver.cost_matrix(&king, &map, &costs, &[from], &[from, to], &mut out)?;
        Ok(format!("{out:?}"))
    });
}

#[test]
fn a_search_of_the_infinite_board_stops() {
    let (piece, mut map) = ("22,23".parse().unwrap(), Map::new(Board::INFINITE));
    map.block((5, 5)).unwrap();
    check_stops(|solver| {
        *solver = std::mem::take(solver).work_limit(2_000_000);
        Ok(format!("{:?}", solver.distance(&piece, &map, (0, 0), (100_000, 3))?))
    });
}

#[test]
fn finding_a_period_stops_and_is_taken_up_again() {
    let (piece, map) = ("6,7".parse().unwrap(), Map::new(Board::INFINITE));
    check_stops(|solver| Ok(format!("{:?}", solver.distance(&piece, &map, (0, 0), (100_000, 3))?)));
}

#[cfg(feature = "count")]
#[test]
fn a_count_stops() {
    let (wazir, map) = ("wazir".parse().unwrap(), Map::new(Board::square(400).unwrap()));
    check_stops(|solver| Ok(solver.count(&wazir, &map, (0, 0), (399, 399))?.to_string()));
}
