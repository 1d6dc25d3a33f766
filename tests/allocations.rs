//! A warm solver allocates nothing. This is a binary of its own because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fastrand::Rng;
use hoptable::{Bitboard, Board, Costs, FieldOptions, Map, Piece, Solver, Square};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged. The provided `realloc` and
// `alloc_zeroed` call `alloc`, so they are counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Repeats the same queries, with a wall set and cleared between them, on a board whose walls lie
/// in its first `side` rows and columns.
fn check_pieces(
    names: [&str; 2],
    board: Board,
    side: i64,
    ask: impl Fn(&mut Solver, &Piece, &Map, [Square; 3]),
) {
    for piece in names.map(|name| name.parse::<Piece>().unwrap()) {
        for percent in [0, 1, 30, 65] {
            let (mut solver, mut map, mut rng) =
                (Solver::new(), Map::new(board), Rng::with_seed(1));
            let mut pick = || Square::new(rng.i64(0..side), rng.i64(0..side));
            (0..side * side * percent / 100).for_each(|_| map.block(pick()).unwrap());
            let queries = [(); 20].map(|()| [pick(), pick(), pick()]);
            queries.iter().flatten().for_each(|&square| map.unblock(square).unwrap());
            let mut round = || {
                for squares in queries {
                    map.block(squares[2]).unwrap();
                    ask(&mut solver, &piece, &map, squares);
                    map.unblock(squares[2]).unwrap();
                    ask(&mut solver, &piece, &map, squares);
                }
            };
            assert!(allocations(&mut round) > 0, "the counter is not counting");
            // Buffers that swap roles need a second round for each to reach its full size.
            round();
            assert_eq!(allocations(round), 0, "the {piece} on {board}, {percent}% walls");
        }
    }
}

fn check(board: Board, side: i64, ask: impl Fn(&mut Solver, &Piece, &Map, [Square; 3])) {
    check_pieces(["knight", "bishop"], board, side, ask);
}

fn distance_and_path(solver: &mut Solver, piece: &Piece, map: &Map, [from, to, _]: [Square; 3]) {
    solver.distance(piece, map, from, to).unwrap();
    solver.path(piece, map, from, to).unwrap();
}

#[test]
fn warm_distances_and_paths_allocate_nothing() {
    check(Board::square(150).unwrap(), 150, distance_and_path);
}

#[test]
fn warm_distances_and_paths_on_the_infinite_board_allocate_nothing() {
    check(Board::INFINITE, 20, distance_and_path);
}

#[test]
fn a_warm_rider_among_thousands_of_scattered_walls_allocates_nothing() {
    let (rook, mut solver) = ("rook".parse::<Piece>().unwrap(), Solver::new());
    let mut map = Map::new(Board::INFINITE);
    (0..5_000).for_each(|row| map.block((row, 3 * row)).unwrap());
    let mut round = || {
        for row in 1..20 {
            let ends = [(row, -1), (row, 100), (0, 0)].map(Square::from);
            distance_and_path(&mut solver, &rook, &map, ends);
        }
    };
    round();
    round();
    assert_eq!(allocations(round), 0);
}

#[test]
fn a_bitboard_allocates_nothing_from_its_first_query() {
    for (name, rows, cols) in [("knight", 8, 8), ("queen", 8, 10), ("horse+R2", 10, 9)] {
        let board = Board::new(rows, cols).unwrap();
        let handle = Bitboard::new(&name.parse().unwrap(), board).unwrap();
        let made = allocations(|| {
            assert!(handle.distance(0, 63, 0x0042_1000_0400_u64).unwrap().is_some());
            assert!(handle.within(0, 3, 0x0042_1000_0400_u64).unwrap() > 1);
            assert!(handle.distance(0, 128, 0_u64).is_err());
        });
        assert_eq!(made, 0, "{handle:?}");
    }
}

#[test]
fn warm_fields_allocate_nothing() {
    check(Board::square(100).unwrap(), 100, |solver, piece, map, squares| {
        solver.field(piece, map, &squares[..1], FieldOptions::new()).unwrap();
        solver.field(piece, map, &squares, FieldOptions::new().toward(true).max_moves(9)).unwrap();
    });
}

/// Costs for a piece of eight steps, whose totals are narrow, wide and widest.
fn each_kind_of_cost(side: usize) -> [Costs; 4] {
    let (board, mut rng) = (Board::square(side as u64).unwrap(), Rng::with_seed(2));
    let digits: Vec<_> = (0..8 * side * side).map(|_| rng.u8(0..10)).collect();
    let extremes: Vec<_> = (0..side * side).map(|_| [0.001, 7.0, 1e6][rng.usize(0..3)]).collect();
    [
        Costs::new().diagonal_sqrt2(),
        Costs::entering(board, &digits[..side * side]).unwrap(),
        Costs::leaving(board, 8, &digits).unwrap().diagonal(1.5).unwrap(),
        Costs::entering(board, &extremes).unwrap().diagonal_sqrt2(),
    ]
}

#[test]
fn warm_costs_cheapest_paths_and_cost_fields_allocate_nothing() {
    for costs in &each_kind_of_cost(30) {
        let (names, board) = (["king-no-corners", "horse"], Board::square(30).unwrap());
        check_pieces(names, board, 30, |solver, piece, map, squares @ [from, to, _]| {
            solver.cost(piece, map, costs, from, to).unwrap();
            solver.cheapest_path(piece, map, costs, from, to).unwrap();
            let bounded = FieldOptions::new().toward(true).max_cost(9.5);
            solver.cost_field(piece, map, costs, &[from], FieldOptions::new()).unwrap();
            solver.cost_field(piece, map, costs, &squares, bounded).unwrap();
        });
    }
}

#[cfg(feature = "bake")]
#[test]
fn a_lookup_allocates_nothing_even_on_its_slow_path_or_off_the_board() {
    use hoptable::{Baker, Generator, Tables};

    let knight = Piece::knight();
    let tables = Generator::new().table(knight.clone(), 300).generate();
    let tables = Tables::from_bytes(tables.unwrap()).unwrap();
    for (rows, cols) in [(8, 8), (64, 64), (300, 300), (3, 300)] {
        let board = Board::new(rows.into(), cols.into()).unwrap();
        let lookup = tables.lookup(&knight, board).unwrap();
        let baked =
            Baker::new(&knight, &Map::new(Board::new(rows.min(40).into(), 40).unwrap())).bake();
        let baked = Tables::from_bytes(baked.unwrap()).unwrap().baked().unwrap();
        let queries: Vec<_> = (0..rows * cols).map(|at| [0, 0, at / cols, at % cols]).collect();
        let mut answers = vec![0; queries.len()];
        let count = allocations(|| {
            lookup.distances(&queries, &mut answers).unwrap();
            for (&[a, b, c, d], &answer) in queries.iter().zip(&answers) {
                assert_eq!(lookup.distance((a, b), (c, d)), Ok(u32::try_from(answer).ok()));
            }
            assert!(lookup.distance((0, 0), (rows, 0)).is_err());
            assert_eq!(baked.distance((0, 0), (1, 2)), Ok(Some(1)));
            assert_eq!(baked.next_step((0, 0), (1, 2)), Ok(Some(Square::new(1, 2))));
        });
        assert_eq!(count, 0, "on {board}");
    }
}

#[cfg(feature = "bake")]
#[test]
fn baked_costs_allocate_nothing_alone_or_as_a_warm_solvers_guide() {
    use hoptable::{Baker, Tables};

    let (king, open) = ("king".parse().unwrap(), Map::new(Board::square(30).unwrap()));
    for costs in &each_kind_of_cost(30)[..3] {
        let tables =
            Tables::from_bytes(Baker::new(&king, &open).costs(costs).bake().unwrap()).unwrap();
        let baked = tables.baked_costs().unwrap();
        let ends = || (0..30).map(|at| ((0, at), (29, 29 - at)));
        let count = allocations(|| {
            assert!(ends().any(|(from, to)| baked.distance(from, to).unwrap().is_some()));
            assert!(ends().any(|(from, to)| baked.next_step(from, to).unwrap().is_some()));
            assert!(baked.distance((0, 0), (30, 0)).is_err());
        });
        assert_eq!(count, 0, "{costs:?}");

        let (mut solver, costs) = (Solver::new().with_tables(tables), baked.costs());
        let mut maps = [baked.map(), baked.map()];
        (3..27).for_each(|col| maps[1].block((15, col)).unwrap());
        let mut round = || {
            for (map, (from, to)) in maps.iter().flat_map(|map| ends().map(move |ends| (map, ends)))
            {
                solver.cost(&king, map, &costs, from, to).unwrap();
                solver.cheapest_path(&king, map, &costs, from, to).unwrap();
            }
        };
        round();
        round();
        assert_eq!(allocations(round), 0, "{costs:?}");
    }
}

#[cfg(feature = "bake")]
#[test]
fn a_goal_allocates_nothing_from_its_making_on() {
    use hoptable::{Baker, Tables};

    let open = Map::new(Board::square(30).unwrap());
    let squares = || (0..900).map(|at| (at / 30, at % 30));
    let tables = |baker: Baker| Tables::from_bytes(baker.bake().unwrap()).unwrap();
    let [king, rook] = ["king", "rook"].map(|name| name.parse::<Piece>().unwrap());
    for piece in [&king, &rook] {
        let baked = tables(Baker::new(piece, &open)).baked().unwrap();
        let count = allocations(|| {
            let mut goal = baked.goal((3, 4)).unwrap();
            assert!(squares().all(|from| goal.distance(from).unwrap().is_some()));
            assert!(squares().all(|from| goal.neighbours(from).unwrap().count() >= 3));
        });
        assert_eq!(count, 0, "the {piece}");
    }
    for costs in &each_kind_of_cost(30)[..3] {
        let baked = tables(Baker::new(&king, &open).costs(costs)).baked_costs().unwrap();
        let count = allocations(|| {
            let mut goal = baked.goal((3, 4)).unwrap();
            let reached = squares().filter(|&from| goal.distance(from).unwrap().is_some()).count();
            let listed: usize = squares().map(|from| goal.neighbours(from).unwrap().count()).sum();
            assert!(reached > 0 && listed > reached);
        });
        assert_eq!(count, 0, "{costs:?}");
    }
}
