//! A table file with both checksums repaired is refused, or can be queried in every way.

#![no_main]

use hoptable::{BakedCosts, Board, FieldOptions, Map, Piece, Solver, Square, Tables};

const PREAMBLE: usize = 32;

/// The longest side on which paths and fields are asked for, so that one input takes little time.
const SMALL: u32 = 40;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(tables) = Tables::from_bytes(repaired(bytes)) else { return };
    for info in tables.contents().take(3) {
        _ = info.to_string();
        let (limit, side) = (info.limit(), info.limit().min(SMALL));
        for size in [(limit, limit), (side, side.min(3)), (side.min(2), side)] {
            let board = Board::new(size.0.into(), size.1.into()).unwrap();
            if let Ok(lookup) = tables.lookup(info.piece(), board) {
                // A slice may read a cell's mirror image, so on a damaged table the two can differ.
                let (queries, mut answers) = queries(size);
                lookup.distances(&queries, &mut answers).unwrap();
                for [a, b, c, d] in queries {
                    lookup.distance((a, b), (c, d)).unwrap();
                }
            }
        }
        let mut map = Map::new(Board::square(side.into()).unwrap());
        solve(&tables, info.piece(), &map);
        map.block((side / 2, side / 2)).unwrap();
        solve(&tables, info.piece(), &map);
    }
    if let Some(baked) = tables.baked() {
        _ = baked.to_string();
        let (rows, cols) = baked.board().size().unwrap();
        let (queries, mut answers) = queries((rows as u32, cols as u32));
        baked.distances(&queries, &mut answers).unwrap();
        for ([a, b, c, d], answer) in queries.into_iter().zip(answers) {
            assert_eq!(baked.distance((a, b), (c, d)), Ok(u32::try_from(answer).ok()));
            baked.next_step((a, b), (c, d)).unwrap();
            let mut goal = baked.goal((c, d)).unwrap();
            goal.distance((a, b)).unwrap();
            goal.neighbours((a, b)).unwrap().for_each(drop);
        }
        for list in lists(baked.board()) {
            baked.matrix(&list, &list, &mut vec![0; list.len().pow(2)]).unwrap();
        }
        let mut map = baked.map();
        solve(&tables, baked.piece(), &map);
        map.block((rows / 2, cols / 2)).unwrap();
        solve(&tables, baked.piece(), &map);
    }
    if let Some(baked) = tables.baked_costs() {
        _ = baked.to_string();
        let (rows, cols) = baked.board().size().unwrap();
        let queries = queries((rows as u32, cols as u32)).0;
        baked.distances(&queries, &mut vec![0.0; queries.len()]).unwrap();
        for [a, b, c, d] in queries {
            _ = baked
                .distance((a, b), (c, d))
                .unwrap()
                .map(|cost| (cost.to_string(), cost.to_f64()));
            baked.next_step((a, b), (c, d)).unwrap();
            let mut goal = baked.goal((c, d)).unwrap();
            goal.distance((a, b)).unwrap();
            goal.neighbours((a, b)).unwrap().for_each(drop);
        }
        for list in lists(baked.board()) {
            baked.matrix(&list, &list, &mut vec![0.0; list.len().pow(2)]).unwrap();
        }
        let mut map = baked.map();
        solve_with_costs(&tables, &baked, &map);
        map.block((rows / 2, cols / 2)).unwrap();
        solve_with_costs(&tables, &baked, &map);
    }
    // Checking a table for empty boards generates it again, which takes too long here.
    if tables.contents().next().is_none() {
        _ = tables.verify();
    }
});

fn repaired(bytes: &[u8]) -> Vec<u8> {
    let mut file = bytes.to_vec();
    if let Some((preamble, rest)) = file.split_at_mut_checked(PREAMBLE) {
        preamble[16..24].copy_from_slice(&(bytes.len() as u64).to_le_bytes());
        preamble[24..28].copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
        let own = crc32fast::hash(&preamble[..28]);
        preamble[28..].copy_from_slice(&own.to_le_bytes());
    }
    file
}

/// Queries between corners and inner squares, and room for their answers.
fn queries((rows, cols): (u32, u32)) -> (Vec<[u32; 4]>, Vec<i32>) {
    let (bottom, right) = (rows - 1, cols - 1);
    let inner = [(1 % rows, 1 % cols), (rows / 2, cols / 3)];
    let spots = [&[(0, 0), (0, right), (bottom, 0), (bottom, right)][..], &inner].concat();
    let from_each = spots.iter().flat_map(|a| spots.iter().map(|b| [a.0, a.1, b.0, b.1]));
    // Enough to fill a block of the vectorised path, and leave some for the portable one.
    (from_each.cycle().take(72).collect(), vec![0; 72])
}

/// One for a baked map's list of pairs, and one for its product.
const MATRIX_SIDES: [usize; 2] = [2, 26];

/// The squares of each matrix, spread over the board so that their labels part at many depths.
fn lists(board: Board) -> [Vec<Square>; 2] {
    let (rows, cols) = board.size().unwrap();
    MATRIX_SIDES.map(|count| {
        let places = (0..count as u64).map(|index| index * rows * cols / count as u64);
        places.map(|at| Square::from((at / cols, at % cols))).collect()
    })
}

/// A damaged table may give wrong answers or errors, but it has to come back with one of them.
fn solve(tables: &Tables, piece: &Piece, map: &Map) {
    let (rows, cols) = map.board().size().unwrap();
    let ends = [Square::new(0, 0), Square::new(rows as i64 - 1, cols as i64 - 1)];
    let mut solver = Solver::new().with_tables(tables.clone()).cache_bytes(0).work_limit(100_000);
    _ = solver.distance(piece, map, ends[0], ends[1]);
    _ = solver.path(piece, map, ends[0], ends[1]);
    _ = solver.path(piece, map, ends[1], ends[0]);
    for count in MATRIX_SIDES {
        let list = ends.repeat(count / 2);
        _ = solver.matrix(piece, map, &list, &list, &mut vec![0; count * count]);
    }
    _ = solver.field(piece, map, &ends[..1], FieldOptions::new());
    _ = solver.field(piece, map, &ends, FieldOptions::new().toward(true));
}

fn solve_with_costs(tables: &Tables, baked: &BakedCosts, map: &Map) {
    let ((rows, cols), piece, costs) = (map.board().size().unwrap(), baked.piece(), &baked.costs());
    let ends = [Square::new(0, 0), Square::new(rows as i64 - 1, cols as i64 - 1)];
    let mut solver = Solver::new().with_tables(tables.clone());
    _ = solver.cost(piece, map, costs, ends[0], ends[1]);
    _ = solver.cheapest_path(piece, map, costs, ends[0], ends[1]);
    _ = solver.cheapest_path(piece, map, costs, ends[1], ends[0]);
    for count in MATRIX_SIDES {
        let list = ends.repeat(count / 2);
        _ = solver.cost_matrix(piece, map, costs, &list, &list, &mut vec![0.0; count * count]);
    }
    _ = solver.cost_field(piece, map, costs, &ends[..1], FieldOptions::new());
    _ = solver.cost_field(piece, map, costs, &ends, FieldOptions::new().toward(true));
}
