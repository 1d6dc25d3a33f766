//! Generated tables against the reference.

use fastrand::Rng;
use hoptable::{Board, ErrorKind, FieldOptions, Generator, Map, Solver, Tables};

use crate::reference::Grid;
use crate::support::{TABLES, bishop, check_table, knight, sample, solver, tables_to};

#[test]
fn knight_matches_bfs_for_every_pair_on_every_board_to_24() {
    for rows in 1..=24 {
        for cols in 1..=24 {
            let grid = Grid::new(rows, cols);
            check_table(&TABLES, &knight(), &grid, grid.squares());
        }
    }
}

#[test]
fn bishop_matches_bfs_for_every_pair_on_every_square_board_to_24() {
    for side in 1..=24 {
        let grid = Grid::new(side, side);
        check_table(&TABLES, &bishop(), &grid, grid.squares());
    }
}

#[test]
fn knight_matches_bfs_on_large_and_thin_boards() {
    let mut rng = Rng::with_seed(1);
    let large = [(500, 500), (499, 500), (64, 64), (128, 128), (129, 129), (128, 129), (255, 257)];
    let thin = [(1, 500), (2, 500), (3, 499), (4, 500), (5, 500), (2, 128), (3, 128), (4, 129)];
    let turned = thin.map(|(rows, cols)| (cols, rows));
    for (rows, cols) in large.into_iter().chain(thin).chain(turned) {
        let grid = Grid::new(rows, cols);
        let mut sources = sample(&grid, if rows.min(cols) > 5 { 3 } else { 40 }, &mut rng);
        sources.push((1.min(rows - 1), 1.min(cols - 1)));
        check_table(&TABLES, &knight(), &grid, sources);
    }
}

#[test]
fn bishop_matches_bfs_on_large_boards() {
    let mut rng = Rng::with_seed(2);
    for side in [64, 128, 129] {
        let grid = Grid::new(side, side);
        check_table(&TABLES, &bishop(), &grid, sample(&grid, 3, &mut rng));
    }
    check_table(&TABLES, &bishop(), &Grid::new(500, 500), [(0, 499), (137, 402)]);
}

#[test]
fn a_small_limit_is_exact_up_to_its_largest_board() {
    for limit in 1..=10 {
        let tables = tables_to(limit as u32);
        for other in 1..=limit {
            for grid in [Grid::new(limit, other), Grid::new(other, limit)] {
                check_table(&tables, &knight(), &grid, grid.squares());
                check_table(&tables, &bishop(), &grid, grid.squares());
            }
        }
    }
}

#[cfg(feature = "builtin")]
#[test]
fn builtin_tables_match_bfs() {
    let (tables, small) = (Tables::builtin(), Grid::new(8, 8));
    for subject in [knight(), bishop()] {
        check_table(&tables, &subject, &small, small.squares());
        check_table(&tables, &subject, &Grid::new(32, 5), [(0, 0)]);
        check_table(&tables, &subject, &Grid::new(500, 500), [(0, 0)]);
    }
}

#[test]
fn a_board_or_piece_that_no_table_covers_gives_no_lookup() {
    let (knight, bishop) = (knight().piece, bishop().piece);
    for board in [Board::new(501, 8).unwrap(), Board::new(8, (1 << 32) + 8).unwrap()] {
        assert!(TABLES.lookup(&knight, board).is_err(), "{board}");
    }
    assert!(TABLES.lookup(&knight, Board::INFINITE).is_err());
    assert!(TABLES.lookup(&bishop, Board::new(3, 33).unwrap()).is_err());

    let bytes = Generator::new().table(knight, 8).generate().unwrap();
    let error = Tables::from_bytes(bytes).unwrap().lookup(&bishop, Board::square(8).unwrap()).err();
    assert!(error.unwrap().to_string().contains("bishop"));
}

#[test]
fn a_board_without_a_table_is_told_what_it_needs() {
    let (tables, bishop) = (tables_to(8), bishop().piece);
    let mut solver = Solver::new().with_tables(tables.clone()).table_only(true);
    let rook = "rook".parse().unwrap();
    for (piece, (rows, cols), needs) in [
        (&rook, (10, 9), "a new table for the rook with a limit of at least 10"),
        (&rook, (32, 2), "a new table for the rook with a limit of at least 32"),
        (&bishop, (600, 600), "a new table for the bishop with a limit of at least 600"),
        (&bishop, (33, 2), "a search, since past 32x32 a rider's table covers only square boards"),
        (&knight().piece, (2, 8000), "a new table for the knight with a limit of at least 8000"),
        (&knight().piece, (2, 8001), "a search, since tables end at 8000x8000"),
    ] {
        let board = Board::new(rows, cols).unwrap();
        let error = tables.lookup(piece, board).unwrap_err().to_string();
        assert!(error.ends_with(&format!("It needs {needs}")), "{error}");
        let field = solver.field(piece, &Map::new(board), &[(0, 0).into()], FieldOptions::new());
        let error = field.unwrap_err().to_string();
        assert!(error.contains(&format!("(it needs {needs})")), "{error}");
    }
    let walled: Map = "..\n.#".parse().unwrap();
    let error = solver.distance(&rook, &walled, (0, 1), (1, 0)).unwrap_err().to_string();
    assert!(error.contains("it needs a map baked with these walls"), "{error}");
}

#[test]
fn a_square_off_the_board_is_named() {
    let piece = knight().piece;
    for (rows, cols) in [(8, 8), (6, 9), (500, 300)] {
        let board = Board::new(rows as u64, cols as u64).unwrap();
        let lookup = TABLES.lookup(&piece, board).unwrap();
        let wrapping = [(1 << 32, 0), (0, 1 << 32), (i64::MIN, 0), (0, i64::MAX)];
        for off in [(rows, 0), (0, cols), (-1, 0), (0, -1)].into_iter().chain(wrapping) {
            for (from, to) in [(off, (0, 0)), ((0, 0), off), (off, off)] {
                assert_eq!(lookup.distance(from, to).unwrap_err().square(), off.into());
                let error = solver().distance(&piece, &Map::new(board), from, to).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Input);
                assert!(error.to_string().contains(&format!("{},{}", off.0, off.1)), "{error}");
            }
        }
    }
}

#[test]
fn an_empty_board_and_an_unknown_piece_are_named() {
    assert!(Board::new(0, 8).unwrap_err().to_string().contains("0x8"));
    let error = "no such piece".parse::<hoptable::Piece>().unwrap_err();
    assert!(error.to_string().contains("no such piece"), "{error}");
}

#[test]
fn an_impossible_limit_is_refused() {
    for subject in [knight(), bishop()] {
        let refusal = |limit| Generator::new().table(subject.piece.clone(), limit).generate();
        assert_eq!(refusal(0).unwrap_err().kind(), ErrorKind::Input);
        assert_eq!(refusal(u32::MAX).unwrap_err().kind(), ErrorKind::Limit);
    }
}
