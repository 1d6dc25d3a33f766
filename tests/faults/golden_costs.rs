//! The golden files that hold costs: one for each form of labels. Their answers are recorded as
//! those of the others are.

use hoptable::{Board, Costs, Piece, Tables};

use crate::dijkstra::{Factor, Network, Prices};
use crate::golden;
use crate::reference::{Grid, Move, symmetric};

pub const NAMES: [&str; 3] = ["sqrt2", "swamp", "lanes"];

/// What a file was baked from, as the crate knows it and as the reference does.
pub fn source(name: &str, grid: &Grid) -> (Piece, Costs, Network) {
    let board = Board::new(grid.rows as u64, grid.cols as u64).unwrap();
    let (wazir, fers) = (symmetric((0, 1), 1), symmetric((1, 1), 1));
    let prices = |each: usize, palette: &[u32]| {
        let places = 0..each * grid.squares().count();
        let prices: Vec<_> = places.map(|at| palette[at * at % 101 % palette.len()]).collect();
        (prices.iter().map(|&price| f64::from(price) / 1e3).collect::<Vec<_>>(), prices)
    };
    let (piece, moves, costs, prices, diagonal) = match name {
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
fn the_files_are_of_every_form() {
    let images = ["sqrt2", "swamp", "lanes", "one-way"].map(crate::image::Image::of);
    let forms = images.map(|image| ["kind", "form", "has costs"].map(|field| image.get(field)));
    assert_eq!(forms, [[3, 0, 1], [3, 1, 1], [3, 2, 1], [3, 2, 0]]);
}
