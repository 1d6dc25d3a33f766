//! Every way of writing and reading a file, once and quickly. tests/it does the same at length;
//! mutation testing has time only for this.

use std::fs;

use hoptable::{Baker, Board, FieldOptions, Generator, Map, Method, Piece, Solver, Square, Tables};

use crate::golden::{self, NAMES};
use crate::reference::{Grid, Move, Point, symmetric};

fn table(piece: &Piece, limit: u32) -> Tables {
    Tables::from_bytes(Generator::new().table(piece.clone(), limit).generate().unwrap()).unwrap()
}

fn bake(baker: Baker<'_>) -> Tables {
    Tables::from_bytes(baker.bake().unwrap()).unwrap()
}

fn leaper(steps: &[Point], (down, across): Point) -> (Piece, Vec<Move>) {
    let steps: Vec<Point> = steps.iter().map(|step| (step.0 * down, step.1 * across)).collect();
    let leaps: Vec<_> = steps.iter().map(|&(rows, cols)| (rows as i32, cols as i32)).collect();
    let moves = steps.iter().map(|&step| Move { step, range: 1, via: Vec::new() }).collect();
    (Piece::leaper(&leaps).unwrap(), moves)
}

/// Lookups, slices, fields and the solver, from a corner and from near the opposite one.
fn check(tables: &Tables, (piece, moves): &(Piece, Vec<Move>), (rows, cols): Point) {
    let (grid, board) = (Grid::new(rows, cols), Board::new(rows as u64, cols as u64).unwrap());
    let (lookup, map) = (tables.lookup(piece, board).unwrap(), Map::new(board));
    let mut solver = Solver::new().with_tables(tables.clone()).table_only(true);
    for from in [(0, 0), (rows - 2, cols - 1)] {
        let expected = grid.distances(moves, from);
        let signed: Vec<i32> = expected.iter().map(|d| d.map_or(-1, |d| d as i32)).collect();
        let queries: Vec<_> =
            grid.squares().map(|to| [from.0, from.1, to.0, to.1].map(|at| at as u32)).collect();
        let mut slice = vec![i32::MIN; queries.len()];
        lookup.distances(&queries, &mut slice).unwrap();
        let field = solver.field(piece, &map, &[from.into()], FieldOptions::new()).unwrap();
        assert!(slice == signed && field.as_slice() == signed, "{piece} on {board} from {from:?}");
        assert!(grid.squares().map(|to| lookup.distance(from, to).unwrap()).eq(expected));

        for (field, side) in [(0, rows), (1, cols), (2, rows), (3, cols)] {
            let (mut bad, at) = (queries.clone(), queries.len() / 3);
            bad[at][field] = side as u32;
            let error = lookup.distances(
                &bad[..queries.len().min(at + 128)],
                &mut slice[..queries.len().min(at + 128)],
            );
            assert!(error.unwrap_err().to_string().starts_with(&format!("query {at}: square")));
            if rows * cols > 1000 {
                break;
            }
        }
    }
}

#[test]
fn a_fresh_file_of_each_kind_gives_the_golden_answers() {
    for name in NAMES.into_iter().filter(|name| golden::subject(name) == *name) {
        let old = Tables::from_bytes(golden::bytes(name)).unwrap();
        let fresh = match (old.baked(), old.baked_costs(), old.contents().next()) {
            (Some(baked), ..) => bake(Baker::new(baked.piece(), &baked.map())),
            (_, Some(baked), _) => {
                bake(Baker::new(baked.piece(), &baked.map()).costs(&baked.costs()))
            }
            (.., info) => info.map(|info| table(info.piece(), info.limit())).unwrap(),
        };
        golden::check(name, &fresh);
    }
}

#[test]
fn each_layout_of_a_lookup_agrees_with_bfs() {
    let knight = (Piece::knight(), symmetric((1, 2), 1));
    let tables = table(&knight.0, 190);
    for size in [(8, 8), (3, 40), (20, 20), (20, 33), (4, 190), (190, 3), (129, 129)] {
        check(&tables, &knight, size);
    }
    // Folded both ways but not transposable, with distances past a byte.
    let slow = leaper(&[(1, 1), (1, -1), (-1, 1), (-1, -1), (3, 0), (-3, 0)], (1, 1));
    check(&table(&slow.0, 270), &slow, (4, 270));
    let crawler = leaper(&[(0, 9), (0, -8), (1, 0)], (1, 1));
    check(&table(&crawler.0, 40), &crawler, (3, 40));
}

#[test]
fn a_table_serves_the_mirror_images_of_its_piece() {
    let steps = [(1, 2), (-2, 1), (0, -1)];
    let tables = table(&leaper(&steps, (1, 1)).0, 24);
    for signs in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
        for size in [(9, 7), (24, 24)] {
            check(&tables, &leaper(&steps, signs), size);
        }
    }
    let error = tables.lookup(&Piece::knight(), Board::square(8).unwrap()).unwrap_err();
    assert!(error.to_string().contains("on all boards up to 24x24"), "{error}");
    assert!(tables.lookup(&leaper(&steps, (1, 1)).0, Board::new(24, 25).unwrap()).is_err());
}

#[test]
fn tables_serve_the_formula_and_guide_a_search() {
    let (camel, moves) = ("camel".parse().unwrap(), symmetric((1, 3), 1));
    let (mut grid, mut map) = (Grid::new(90, 100), Map::new(Board::new(90, 100).unwrap()));
    let compare = |solver: &mut Solver, grid: &Grid, map: &Map, method| {
        for from in [(0, 0), (89, 99), (1, 98)] {
            let expected = grid.distances(&moves, from);
            let near = |to: &Point| to.0.abs_diff(from.0) + to.1.abs_diff(from.1) < 6;
            for to in grid.squares().filter(|to| {
                grid.is_open(*to)
                    && *to != from
                    && (near(to) || grid.index(*to).is_multiple_of(211))
            }) {
                let answer = solver.distance(&camel, map, from, to).unwrap();
                assert_eq!(
                    (answer.distance(), answer.method()),
                    (expected[grid.index(to)].map(u64::from), method)
                );
            }
        }
    };
    compare(&mut Solver::new(), &grid, &map, Method::Formula);
    for wall in [(1, 3), (40, 41), (88, 96)] {
        grid.block(wall);
        map.block(wall).unwrap();
    }
    compare(&mut Solver::new().with_tables(table(&camel, 100)), &grid, &map, Method::Search);
}

#[test]
fn a_file_describes_itself() {
    let rider = Tables::from_bytes(golden::bytes("rider")).unwrap();
    let (info, board) = (rider.contents().next().unwrap(), Board::square(3).unwrap());
    let described = format!("the bishop on square boards up to {0}x{0}", info.limit());
    assert_eq!(format!("{rider:?}"), format!("[TableInfo({described})]"));
    assert!(
        !info.covers_rectangles()
            && (rider.byte_len() - 256..rider.byte_len()).contains(&info.byte_len())
    );
    assert_eq!(format!("{:?}", rider.lookup(info.piece(), board).unwrap()), "Lookup(bishop, 3x3)");
    assert_eq!(info.rectangle_limit(), None);
    let error = rider.lookup(info.piece(), Board::new(2, 3).unwrap()).unwrap_err().to_string();
    assert!(error.ends_with("a new table for the bishop with a limit of at least 3"), "{error}");
}

#[test]
fn the_two_sections_of_a_rider_are_one_table() {
    let old = Tables::from_bytes(golden::bytes(golden::TWO_SECTIONS)).unwrap();
    for tables in [table(&"bishop".parse().unwrap(), 33), old] {
        golden::check(golden::TWO_SECTIONS, &tables);
        assert_eq!(
            format!("{tables:?}"),
            "[TableInfo(the bishop on square boards up to 33x33 and all boards up to 32x32)]"
        );
        let info = tables.contents().next().unwrap();
        assert_eq!((info.limit(), info.rectangle_limit()), (33, Some(32)));
        assert!(!info.covers_rectangles());
        assert!((tables.byte_len() - 512..tables.byte_len()).contains(&info.byte_len()));
    }
}

#[test]
fn a_baked_map_gives_its_walls_and_next_steps() {
    let (wazir, map): (Piece, Map) = ("wazir".parse().unwrap(), "...\n##.\n...".parse().unwrap());
    let tables = Tables::from_bytes(Baker::new(&wazir, &map).bake().unwrap()).unwrap();
    let baked = tables.baked().unwrap();
    assert_eq!(format!("{baked:?}"), "Baked(the wazir on one baked 3x3 map)");
    assert_eq!((baked.map(), baked.open_squares(), baked.is_dense()), (map, 7, true));
    let steps = [(0, 2), (2, 0), (1, 0)].map(|from| baked.next_step(from, (2, 0)).unwrap());
    assert_eq!(steps, [Some(Square::new(1, 2)), None, None]);
    assert!(
        baked.distances(&[[0; 4]], &mut []).is_err() && baked.distance((0, 0), (0, 3)).is_err()
    );

    let (mut solver, mut map) = (Solver::new().with_tables(tables), baked.map());
    assert!(solver.has_table(&wazir, &map));
    map.block((0, 1)).unwrap();
    assert!(!solver.has_table(&wazir, &map));
}

#[test]
fn a_dense_map_holds_a_distance_past_a_byte() {
    let (wazir, line) = ("wazir".parse().unwrap(), Map::new(Board::new(1, 256).unwrap()));
    let baked = Tables::from_bytes(Baker::new(&wazir, &line).bake().unwrap()).unwrap().baked();
    assert_eq!(baked.unwrap().distance((0, 255), (0, 0)), Ok(Some(255)));
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_modes_and_sweeps_only_its_own_litter() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for name in ["real.hop", ".hoptable-1-1.tmp", ".hoptable-notes", "notes.tmp"] {
        fs::write(at(name), "old").unwrap();
    }
    fs::set_permissions(at("real.hop"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.hop", at("link.hop")).unwrap();
    let generator = Generator::new().table(Piece::knight(), 4);
    generator.write(at("link.hop")).unwrap();
    assert!(generator.write(folder.path()).unwrap_err().to_string().contains("not a regular file"));
    assert!(Generator::new().write(at("nothing.hop")).is_err());

    assert_eq!(fs::read(at("real.hop")).unwrap(), generator.generate().unwrap());
    assert_eq!(fs::metadata(at("real.hop")).unwrap().permissions().mode() & 0o777, 0o640);
    let mut left: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, [".hoptable-notes", "link.hop", "notes.tmp", "real.hop"]);
    assert!(Tables::load(at("nothing.hop")).unwrap_err().to_string().contains("it is missing"));
}

#[test]
fn writing_passes_over_taken_names_and_names_a_missing_folder() {
    let (folder, generator) =
        (tempfile::tempdir().unwrap(), Generator::new().table(Piece::knight(), 4));
    for count in 0..64 {
        let name = format!(".hoptable-{}-{count}.tmp", std::process::id());
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    generator.write(folder.path().join("t.hop")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 65);
    let error = generator.write(folder.path().join("missing/t.hop")).unwrap_err().to_string();
    assert!(error.contains("cannot make a file in") && error.contains("missing: "), "{error}");
}
