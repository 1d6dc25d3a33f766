//! What cannot be exact is refused, with the reason and the place.

use std::fmt::Debug;

use hoptable::{Board, Costs, ErrorKind, FieldOptions, Map, Result, Solver, Square};

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
}

fn board() -> Board {
    Board::new(2, 3).unwrap()
}

#[test]
fn a_bad_cost_is_refused_with_its_square() {
    for (value, kind, reason) in [
        (f64::NAN, ErrorKind::Input, "NaN"),
        (1e-300, ErrorKind::Limit, "too small"),
        (1_000_000.001, ErrorKind::Limit, "1000000"),
        (1e300, ErrorKind::Limit, "limit"),
    ] {
        let mut values = [1.0; 24];
        values[5] = value;
        assert_refused(Costs::entering(board(), &values[..6]), kind, &["row 1, column 2", reason]);
        assert_refused(
            Costs::leaving(board(), 4, &values),
            kind,
            &["row 0, column 1, step 1", reason],
        );
    }
    for factor in [f64::NAN, 1.2345, 0.0004, f64::from(0.1_f32), 1_000_000.001] {
        assert_refused(Costs::new().diagonal(factor), ErrorKind::Input, &["diagonal", "round"]);
    }
}

#[test]
fn zero_or_less_or_infinity_is_a_wall_but_no_diagonal() {
    let closed = [0.0, -0.0, -1.23456, f64::INFINITY, f64::NEG_INFINITY];
    let map = Costs::entering(board(), &[&closed[..], &[2.0]].concat()).unwrap().map().unwrap();
    assert_eq!((map.wall_count(), map.is_blocked((1, 2))), (5, false));
    assert_eq!(Costs::leaving(board(), 4, &[0.0; 24]).unwrap().map(), Some(Map::new(board())));
    assert_eq!(Costs::new().diagonal_sqrt2().map(), None);
    for factor in closed {
        assert_refused(Costs::new().diagonal(factor), ErrorKind::Input, &["diagonal", "positive"]);
    }
}

#[test]
fn the_wrong_number_of_costs_is_refused() {
    assert_refused(Costs::entering(board(), &[1.0; 7]), ErrorKind::Input, &["7", "2x3"]);
    assert_refused(Costs::leaving(board(), 4, &[1.0; 6]), ErrorKind::Input, &["6", "4", "2x3"]);
    assert_refused(Costs::leaving::<f64>(board(), 0, &[]), ErrorKind::Input, &["2x3"]);
    assert_refused(Costs::leaving(board(), usize::MAX, &[1.0]), ErrorKind::Input, &["2x3"]);
    assert_refused(Costs::entering(Board::INFINITE, &[1.0]), ErrorKind::Limit, &["infinite"]);
}

/// Pieces, boards and costs that do not go together, with the kind and the words of the refusal.
pub fn mismatches() -> Vec<(&'static str, Board, Costs, ErrorKind, &'static [&'static str])> {
    let (turned, huge) = (Board::new(3, 2).unwrap(), Board::square(1 << 20).unwrap());
    let (entering, leaving) =
        (Costs::entering(board(), &[1; 6]), Costs::leaving(board(), 4, &[1; 24]));
    vec![
        ("wazir", turned, entering.unwrap(), ErrorKind::Input, &["2x3", "3x2"]),
        ("king", board(), leaving.unwrap(), ErrorKind::Input, &["4", "king", "8"]),
        ("rook", board(), Costs::new(), ErrorKind::Input, &["rook", "rides"]),
        ("W2", board(), Costs::new(), ErrorKind::Input, &["range"]),
        ("king", Board::INFINITE, Costs::new(), ErrorKind::Limit, &["infinite"]),
        ("king", huge, Costs::new(), ErrorKind::Limit, &["1048576"]),
    ]
}

#[test]
fn every_query_refuses_costs_that_do_not_suit_its_piece_or_board() {
    let (mut solver, corner) = (Solver::new(), Square::new(0, 0));
    for (name, board, costs, kind, words) in mismatches() {
        let (piece, map, options) = (name.parse().unwrap(), Map::new(board), FieldOptions::new());
        assert_refused(solver.cost(&piece, &map, &costs, corner, corner), kind, words);
        assert_refused(solver.cheapest_path(&piece, &map, &costs, corner, (1, 1)), kind, words);
        assert_refused(solver.cost_field(&piece, &map, &costs, &[corner], options), kind, words);
    }
}

#[test]
fn a_square_off_the_board_or_a_bound_of_the_other_kind_is_refused() {
    let (mut solver, costs, kind) = (Solver::new(), Costs::new(), ErrorKind::Input);
    let (king, map, options) = ("king".parse().unwrap(), Map::new(board()), FieldOptions::new());
    let (on, off) = (Square::new(0, 0), Square::new(2, 0));
    for (from, to) in [(on, off), (off, on)] {
        assert_refused(solver.cost(&king, &map, &costs, from, to), kind, &["2,0"]);
        assert_refused(solver.cheapest_path(&king, &map, &costs, from, to), kind, &["2,0"]);
        assert_refused(
            solver.cost_field(&king, &map, &costs, &[from, to], options),
            kind,
            &["2,0"],
        );
    }
    assert_refused(
        solver.cost_field(&king, &map, &costs, &[on], options.max_moves(1)),
        kind,
        &["moves"],
    );
}
