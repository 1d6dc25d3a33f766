//! The lengths in the scenarios of the Moving AI benchmark, read from `../shared/cases/maps`.

use hoptable::{Cost, Costs, Map, Piece, Solver};

use crate::cases::read;
use crate::reference::Point;

const NAMES: [&str; 5] =
    ["Berlin_1_256", "den520d", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"];

/// Checks each line of each scenario with the function that `prepare` makes for its map.
pub fn check<F: FnMut(Point, Point) -> Option<Cost>>(prepare: impl Fn(Piece, Map, Costs) -> F) {
    for name in NAMES {
        let map = read(&format!("maps/{name}.map")).parse().unwrap();
        let mut cost =
            prepare("king-no-corners".parse().unwrap(), map, Costs::new().diagonal_sqrt2());
        let scenario = read(&format!("maps/{name}.scen"));
        assert!(scenario.lines().count() > 100);
        for line in scenario.lines().skip(1) {
            let numbers: Vec<f64> = line.split('\t').skip(4).map(|n| n.parse().unwrap()).collect();
            let [x0, y0, x1, y1, length] = numbers[..] else { panic!("not nine fields: {line}") };
            let found = cost((y0 as i64, x0 as i64), (y1 as i64, x1 as i64)).expect(line);
            assert!((found.to_f64() - length).abs() <= 1e-6, "{found} for {line}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_search_gives_every_official_length() {
    check(|piece, map, costs| {
        let mut solver = Solver::new();
        move |from, to| solver.cost(&piece, &map, &costs, from, to).unwrap().distance()
    });
}
