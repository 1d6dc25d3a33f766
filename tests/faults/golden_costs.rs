//! The golden files that hold costs: of each form of labels and each width of lanes. Their answers
//! are recorded as those of the others are.

use hoptable::{Board, Costs, Piece, Tables};

use crate::dijkstra::{Factor, Network, Prices};
use crate::golden;
use crate::image::Image;
use crate::reference::{Grid, Move, symmetric};

pub const NAMES: [&str; 5] = ["sqrt2", "swamp", "lanes", "dear", "wide"];

/// What a file was baked from, as the crate knows it and as the reference does.
pub fn source(name: &str, grid: &Grid) -> (Piece, Costs, Network) {
    let board = Board::new(grid.rows as u64, grid.cols as u64).unwrap();
    let (wazir, fers) = (symmetric((0, 1), 1), symmetric((1, 1), 1));
    let prices = |each: usize, palette: &[u32]| {
        let places = 0..each * grid.squares().count();
        let prices: Vec<_> = places.map(|at| palette[at * at % 101 % palette.len()]).collect();
        (prices.iter().map(|&price| f64::from(price) / 1e3).collect::<Vec<_>>(), prices)
    };
    let (piece, moves, costs, prices, diagonal) = match golden::subject(name) {
        "sqrt2" => {
            let no_corners =
                |way: Move| Move { via: vec![(way.step.0, 0), (0, way.step.1)], ..way };
            let moves = wazir.into_iter().chain(fers.into_iter().map(no_corners)).collect();
            ("king-no-corners", moves, Costs::new().diagonal_sqrt2(), Prices::Flat, Factor::Sqrt2)
        }
        "swamp" => {
            let (floats, prices) = prices(1, &[1000, 3000, 1000, 500, 1000]);
            let costs = Costs::entering(board, &floats).unwrap();
            ("wazir", wazir, costs, Prices::Entering(prices), Factor::Thousandths(1000))
        }
        "dear" => {
            let (floats, prices) = prices(1, &[1000, 2125, 40_000, 1001]);
            let costs = Costs::entering(board, &floats).unwrap();
            ("wazir", wazir, costs, Prices::Entering(prices), Factor::Thousandths(1000))
        }
        "wide" => {
            let (floats, prices) = prices(1, &[15_000_000, 15_000_001, 22_500_000, 10_500_000]);
            let costs = Costs::entering(board, &floats).unwrap().diagonal_sqrt2();
            ("king", [wazir, fers].concat(), costs, Prices::Entering(prices), Factor::Sqrt2)
        }
        _ => {
            let (floats, prices) = prices(8, &[1000, 0, 2125, 0, 0, 40_000]);
            let costs = Costs::leaving(board, 8, &floats).unwrap().diagonal(1.5).unwrap();
            (
                "king",
                [wazir, fers].concat(),
                costs,
                Prices::Leaving(prices),
                Factor::Thousandths(1500),
            )
        }
    };
    (piece.parse().unwrap(), costs, Network::new(grid, &moves, &prices, diagonal))
}

fn text(cost: Option<impl ToString>) -> Option<String> {
    cost.map(|cost| cost.to_string())
}

/// Compares a file's piece, costs and answers with the recorded ones.
pub fn check(name: &str, tables: &Tables) {
    let baked = tables.baked_costs().unwrap();
    for (grid, from, expected) in golden::answers::<String>(name) {
        let (piece, costs, _) = source(name, &grid);
        assert_eq!((baked.piece(), baked.costs()), (&piece, costs));
        let found: Vec<_> =
            grid.squares().map(|to| text(baked.distance(from, to).unwrap())).collect();
        assert_eq!(found, expected, "{name} from {from:?}");

        let queries: Vec<_> =
            grid.squares().map(|to| [from.0, from.1, to.0, to.1].map(|at| at as u32)).collect();
        let mut slice = vec![f64::NAN; queries.len()];
        baked.distances(&queries, &mut slice).unwrap();
        let single = |to| baked.distance(from, to).unwrap().map_or(-1.0, f64::from);
        assert!(grid.squares().map(single).eq(slice), "{name} from {from:?}");
    }
}

#[test]
fn the_recorded_costs_are_those_of_the_reference() {
    for name in NAMES {
        for (grid, from, recorded) in golden::answers::<String>(name) {
            let expected: Vec<_> =
                source(name, &grid).2.costs(&[from]).into_iter().map(text).collect();
            assert_eq!(recorded, expected, "{name} from {from:?}");
        }
    }
}

#[test]
fn the_files_are_of_every_form_and_width() {
    let shape = |name| ["form", "lane bytes", "has costs"].map(|field| Image::of(name).get(field));
    let with_costs = [[0, 2, 1], [1, 1, 1], [2, 2, 1], [1, 4, 1], [2, 8, 1]];
    assert_eq!(NAMES.map(shape), with_costs);
    let flat = ["flat-sqrt2", "flat-swamp", "flat-lanes", "flat-dear", "flat-wide"];
    assert_eq!(flat.map(shape), with_costs);
    assert_eq!(["one-way", "flat-labels"].map(shape), [[2, 1, 0], [0, 1, 0]]);
    let wide = Image::of("flat-wide");
    assert!(wide.get("total bits") + wide.get("pattern bits") > 64);
}
