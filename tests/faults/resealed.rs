//! Damage under repaired checksums. Answers may then be wrong, but every call must return, within
//! bounded memory.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use fastrand::Rng;
use hoptable::{BakedCosts, Board, ErrorKind, FieldOptions, Map, Piece, Solver, Square, Tables};

use crate::allocations::largest_during;
use crate::image::Image;

const MOST_BYTES: usize = 8 << 20;
const HANG: Duration = Duration::from_secs(120);

/// Places in the file, with what to write there.
type Damage = Vec<(usize, Vec<u8>)>;

/// One block for the vector code and one query more. The first joins opposite corners.
fn queries(board: Board, rng: &mut Rng) -> [[u32; 4]; 65] {
    let (rows, cols) = board.size().map(|(rows, cols)| (rows as u32, cols as u32)).unwrap();
    let mut queries = [[rows, cols, rows, cols]; 65].map(|sides| sides.map(|s| rng.u32(0..s)));
    queries[0] = [0, 0, rows - 1, cols - 1];
    queries
}

/// The sources and targets of a matrix as a list of pairs, and as a product.
fn lists(queries: &[[u32; 4]]) -> [[Vec<Square>; 2]; 3] {
    [(1, 9), (9, 1), (25, 25)].map(|(sources, targets)| {
        let from = queries[..sources].iter().map(|&[a, b, ..]| (a, b).into());
        [from.collect(), queries[..targets].iter().map(|&[.., c, d]| (c, d).into()).collect()]
    })
}

fn solve(tables: &Tables, piece: &Piece, mut map: Map, queries: &[[u32; 4]]) {
    let mut solver = Solver::new().with_tables(tables.clone());
    // With one more wall, the table guides a search.
    for &[a, b, c, d] in &queries[..2] {
        _ = solver.distance(piece, &map, (a, b), (c, d));
        _ = solver.path(piece, &map, (a, b), (c, d));
        _ = solver.path(piece, &map, (c, d), (a, b));
        _ = solver.field(piece, &map, &[(a, b).into()], FieldOptions::new());
        map.block((queries[2][0], queries[2][1])).unwrap();
    }
}

fn solve_with_costs(tables: &Tables, baked: &BakedCosts, queries: &[[u32; 4]]) {
    let (piece, mut map, costs) = (baked.piece(), baked.map(), &baked.costs());
    let mut solver = Solver::new().with_tables(tables.clone());
    for &[a, b, c, d] in &queries[..6] {
        _ = solver.cost(piece, &map, costs, (a, b), (c, d));
        _ = solver.cheapest_path(piece, &map, costs, (a, b), (c, d));
        _ = solver.cheapest_path(piece, &map, costs, (c, d), (a, b));
        _ = solver.cost_field(piece, &map, costs, &[(a, b).into()], FieldOptions::new());
        map.block((queries[6][0], queries[6][1])).unwrap();
    }
}

fn query_everything(tables: &Tables, rng: &mut Rng) {
    let mut slice = [0; 65];
    for info in tables.contents() {
        let limit = u64::from(info.limit());
        for (rows, cols) in [(limit, limit), (limit.min(3), limit)] {
            let board = Board::new(rows, cols).unwrap();
            let Ok(lookup) = tables.lookup(info.piece(), board) else { continue };
            let queries = queries(board, rng);
            lookup.distances(&queries, &mut slice).unwrap();
            for [a, b, c, d] in queries {
                lookup.distance((a, b), (c, d)).unwrap();
            }
            solve(tables, info.piece(), Map::new(board), &queries);
        }
    }
    if let Some(baked) = tables.baked() {
        let queries = queries(baked.board(), rng);
        baked.distances(&queries, &mut slice).unwrap();
        for [from, to] in lists(&queries) {
            baked.matrix(&from, &to, &mut vec![0; from.len() * to.len()]).unwrap();
        }
        for &[a, b, c, d] in &queries[..8] {
            let step = baked.next_step((a, b), (c, d)).unwrap();
            assert!(step.is_none_or(|step| baked.board().contains(step)));
        }
        let mut goal = baked.goal((queries[0][2], queries[0][3])).unwrap();
        for &[a, b, ..] in &queries[..8] {
            goal.distance((a, b)).unwrap();
            assert!(goal.neighbours((a, b)).unwrap().all(|(at, _)| baked.board().contains(at)));
        }
        solve(tables, baked.piece(), baked.map(), &queries);
    }
    if let Some(baked) = tables.baked_costs() {
        let queries = queries(baked.board(), rng);
        for [a, b, c, d] in queries {
            _ = baked
                .distance((a, b), (c, d))
                .unwrap()
                .map(|cost| (cost.to_string(), cost.to_f64()));
            let step = baked.next_step((a, b), (c, d)).unwrap();
            assert!(step.is_none_or(|step| baked.board().contains(step)));
        }
        for [from, to] in lists(&queries) {
            baked.matrix(&from, &to, &mut vec![0.0; from.len() * to.len()]).unwrap();
        }
        baked.distances(&queries, &mut [0.0; 65]).unwrap();
        let mut goal = baked.goal((queries[0][2], queries[0][3])).unwrap();
        for &[a, b, ..] in &queries[..8] {
            goal.distance((a, b)).unwrap();
            assert!(goal.neighbours((a, b)).unwrap().all(|(at, _)| baked.board().contains(at)));
        }
        solve_with_costs(tables, &baked, &queries);
    }
}

/// Opens each damaged copy, queries those that open, and verifies one in `verify_one_in` of them.
fn survive(name: &'static str, damage: Damage, verify_one_in: usize) {
    let (started, cases) = channel();
    let worker = std::thread::spawn(move || {
        let (sound, mut rng, mut opened) = (Image::of(name), Rng::with_seed(1), 0);
        for (at, bytes) in &damage {
            let case = format!("{name} with {bytes:?} at {at}");
            started.send(case.clone()).unwrap();
            let file = sound.put(*at, bytes).sealed();
            let work = || match Tables::from_bytes(file) {
                Err(error) => assert_eq!(error.kind(), ErrorKind::Table, "{error}"),
                Ok(tables) => {
                    query_everything(&tables, &mut rng);
                    opened += 1;
                    if opened % verify_one_in == 0 {
                        _ = tables.verify();
                    }
                }
            };
            let largest = catch_unwind(AssertUnwindSafe(|| largest_during(work))).expect(&case);
            assert!(largest <= MOST_BYTES, "{case} allocates {largest} bytes");
        }
        println!("{name}: {} damaged files, of which {opened} opened", damage.len());
        assert!(opened > 0, "no damaged copy of {name} came as far as a query");
    });
    let mut case = String::new();
    loop {
        match cases.recv_timeout(HANG) {
            Ok(next) => case = next,
            Err(RecvTimeoutError::Timeout) => panic!("{case} hangs"),
            Err(RecvTimeoutError::Disconnected) => return worker.join().unwrap(),
        }
    }
}

/// Each field set to the ends of its range, and next to its true value.
fn in_fields(file: &Image) -> Damage {
    let damage = file.fields.iter().flat_map(|(name, field)| {
        let (sound, top) = (file.get(name) as u64, 1 << (8 * field.len() - 1));
        [0, 1, sound.wrapping_sub(1), sound.wrapping_add(1), 1 << 21, top - 1, top, u64::MAX]
            .map(|value| value.to_le_bytes()[..field.len()].to_vec())
            .map(|bytes| (field.start, bytes))
    });
    damage.filter(|(at, bytes)| !file.bytes[*at..].starts_with(bytes)).collect()
}

/// Each way to share an entry's bits between its base and its pattern, and each width of lanes. The
/// records keep their lengths, so such a file opens, and every number in it is misread.
fn in_widths(file: &Image) -> Damage {
    let (at, bits) =
        (file.field("lane bytes").start, file.get("total bits") + file.get("pattern bits"));
    let splits = (0..=bits.min(32)).map(|pattern| [(bits - pattern) as u8, pattern as u8]);
    splits
        .flat_map(|[total, pattern]| [1, 2, 4, 8].map(|lane| (at, vec![lane, total, pattern])))
        .collect()
}

fn in_header(file: &Image) -> Damage {
    let masks = [1, 2, 0x10, 0x80, 0xff];
    (32..file.header_end).flat_map(|at| masks.map(|m| (at, vec![file.bytes[at] ^ m]))).collect()
}

/// Single bytes and longer runs, which may reach into the zeros after the array.
fn in_arrays(file: &Image, each: usize) -> Damage {
    let (mut rng, mut damage) = (Rng::with_seed(2), Damage::new());
    for (_, array) in file.arrays.iter().filter(|(_, array)| !array.is_empty()) {
        for index in 0..each {
            let (at, length) = (rng.usize(array.clone()), rng.usize(1..=32));
            let bytes = match index % 4 {
                0 => vec![file.bytes[at] ^ 1 << rng.u8(0..8)],
                1 => vec![0; length],
                2 => vec![0xff; length],
                _ => (0..length).map(|_| rng.u8(..)).collect(),
            };
            damage.push((at, bytes));
        }
    }
    damage
}

const SMALL: [&str; 13] = [
    "leaper",
    "lopsided",
    "rider",
    "dense",
    "one-way",
    "sqrt2",
    "swamp",
    "lanes",
    "dear",
    "flat-sqrt2",
    "flat-swamp",
    "flat-lanes",
    "flat-dear",
];
const LARGER: [&str; 5] = ["two-byte", "labels", "wide", "flat-labels", "flat-wide"];

#[test]
fn extreme_fields_and_damaged_arrays_do_no_harm() {
    for name in SMALL.into_iter().chain(LARGER) {
        let (file, each) = (Image::of(name), if SMALL.contains(&name) { 8 } else { 2 });
        survive(name, [in_fields(&file), in_arrays(&file, each)].concat(), usize::MAX);
    }
}

#[test]
fn labels_that_are_read_with_other_widths_do_no_harm() {
    for name in ["flat-swamp", "flat-wide"] {
        survive(name, in_widths(&Image::of(name)), 1);
    }
}

#[test]
fn heavy_damage_to_every_header_byte_and_array_does_no_harm() {
    for name in SMALL.into_iter().chain(LARGER) {
        let file = Image::of(name);
        let damage = [in_fields(&file), in_header(&file), in_arrays(&file, 100)].concat();
        survive(name, damage, if SMALL.contains(&name) { 1 } else { 50 });
    }
}
