//! The stable API, as a program that names all of it. The compiler is the check: a release may add
//! to this file, and must not need to change it.

#![allow(dead_code, reason = "nothing here runs")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;

use hoptable::{
    Answer, Baked, Baker, Board, Error, ErrorKind, Field, FieldOptions, Generator, Lookup, Map,
    Method, OffBoard, Piece, Result, Route, Solver, Square, TableInfo, Tables, build,
};

type Looked<T> = std::result::Result<Option<T>, OffBoard>;
type Slices<T> = fn(&T, &[[u32; 4]], &mut [i32]) -> Result<()>;

/// Fails to compile unless each type has these traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(
    Answer, Baked, Baker<'_>, Board, Error, ErrorKind, Field, FieldOptions, Generator, Lookup, Map,
    Method, OffBoard, Piece, Route<'_>, Square, TableInfo, Tables:
    Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
);
implement!(Solver: Debug + Default + Send + Unpin + UnwindSafe);
implement!(Answer, Board, ErrorKind, FieldOptions, Method, OffBoard, Route<'_>, Square: Copy + Eq);
implement!(Board, ErrorKind, Method, Piece, Square: Eq + Hash);
implement!(Baked, Board, Piece, Square, TableInfo: Display);
implement!(Board, Map, Piece, Square: Eq + FromStr<Err = Error>);
implement!(FieldOptions, Generator, Square: Default);
implement!(Error, OffBoard: std::error::Error + Eq + Into<Error>);
implement!(Square: Ord);
implement!(Map: From<Board>);
implement!(
    (i8, i8), (i16, i16), (i32, i32), (i64, i64), (isize, isize), (u8, u8), (u16, u16), (u32, u32),
    (u64, u64), (usize, usize): Into<Square>
);

const WHAT_TO_ASK: fn() = || {
    const CORNER: Square = Square::new(0, 0);
    let Square { row: 0_i64, col: 0_i64 } = CORNER else { return };
    let _: (Board, u64) = (Board::INFINITE, Board::MAX_SIDE);
    let _: fn(u64, u64) -> Result<Board> = Board::new;
    let _: fn(u64) -> Result<Board> = Board::square;
    let _: fn(Board) -> Option<(u64, u64)> = Board::size;
    let _: fn(Board, Square) -> bool = Board::contains;

    let _: fn(Board) -> Map = Map::new;
    let _: fn(&Map) -> Board = Map::board;
    let _: [fn(&mut Map, Square) -> Result<()>; 2] = [Map::block, Map::unblock];
    let _: fn(&Map, Square) -> bool = Map::is_blocked;
    let _: fn(&Map) -> usize = Map::wall_count;
    let _: fn(&Map) -> Box<dyn Iterator<Item = Square>> = |map| Box::new(map.walls());

    let _: fn() -> Piece = Piece::knight;
    let _ = |leaps: &[(i32, i32)]| -> Result<Piece> { Piece::leaper(leaps) };
    let _: Option<&'static str> = Piece::names().next();
    let _: fn(&Piece) -> Piece = Piece::flipped;
    let _: fn(&Piece) -> &[String] = Piece::notes;

    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _ = [ErrorKind::Input, ErrorKind::Limit, ErrorKind::Io, ErrorKind::Table];
    let _: fn(&OffBoard) -> Square = OffBoard::square;
};

const WRITING: fn(&Piece, &Map, PathBuf) = |piece, map, path| {
    let generator: Generator = Generator::new().table(piece.clone(), 8_u32);
    let _: Result<Vec<u8>> = generator.generate();
    let _: Result<()> = generator.write(&path);
    let mut last = 0_f64;
    let _: Result<()> = generator.write_with_progress(&path, |done| last = done);

    let baker: Baker<'_> = Baker::new(piece, map).memory_limit(0_u64).threads(0_usize);
    let _: Result<Vec<u8>> = baker.bake();
    let _: Result<()> = baker.write(&path);
    let _: Result<()> = baker.write_with_progress(&path, |_: f64| {});

    let _: fn(&str, &[&str], u32) -> Result<()> = build::pieces;
    let _: fn(&str, &str, PathBuf) -> Result<()> = build::map;
    let _: &'static Tables = hoptable::include_tables!("builtin");
};

const READING: fn() = || {
    let _: fn() -> Tables = Tables::builtin;
    let _: fn(Vec<u8>) -> Result<Tables> = Tables::from_bytes;
    let _: fn(&'static [u8; 64]) -> Result<Tables> = Tables::from_bytes;
    let _: fn(PathBuf) -> Result<Tables> = Tables::load;
    let _: unsafe fn(PathBuf) -> Result<Tables> = Tables::map;
    let _: fn(&Tables, &Piece, Board) -> Result<Lookup> = Tables::lookup;
    let _: fn(&Tables) -> Option<Baked> = Tables::baked;
    let _: fn(&Tables) -> Option<TableInfo> = |tables| tables.contents().next();
    let _: [fn(&Tables) -> u32; 2] = [Tables::format_version, Tables::checksum];
    let _: fn(&Tables) -> usize = Tables::byte_len;
    let _: fn(&Tables) -> Result<u64> = Tables::verify;

    let _: fn(&TableInfo) -> &Piece = TableInfo::piece;
    let _: fn(&TableInfo) -> u32 = TableInfo::limit;
    let _: fn(&TableInfo) -> bool = TableInfo::covers_rectangles;
    let _: fn(&TableInfo) -> usize = TableInfo::byte_len;

    let _: fn(&Lookup, Square, Square) -> Looked<u32> = Lookup::distance;
    let _: Slices<Lookup> = Lookup::distances;
    let _: fn(&Lookup) -> Board = Lookup::board;

    let _: fn(&Baked, Square, Square) -> Looked<u32> = Baked::distance;
    let _: fn(&Baked, Square, Square) -> Looked<Square> = Baked::next_step;
    let _: Slices<Baked> = Baked::distances;
    let _: fn(&Baked) -> &Piece = Baked::piece;
    let _: fn(&Baked) -> Board = Baked::board;
    let _: fn(&Baked) -> Map = Baked::map;
    let _: fn(&Baked) -> usize = Baked::open_squares;
};

const SOLVING: fn(Tables, &Piece, &Map, Square) -> Result<()> = |tables, piece, map, square| {
    let solver = Solver::new().with_tables(tables).table_only(false);
    let mut solver: Solver = solver.work_limit(0_u64).cache_bytes(0_usize);
    let _: bool = solver.has_table(piece, map);

    let answer: Answer = solver.distance(piece, map, square, square)?;
    let _: (Option<u64>, Method) = (answer.distance(), answer.method());
    let _: [&'static str; 3] = [Method::Table, Method::Formula, Method::Search].map(Method::name);

    let route: Route<'_> = solver.path(piece, map, square, square)?;
    let _: (Answer, Option<&[Square]>) = (route.answer(), route.squares());

    let options: FieldOptions = FieldOptions::new().toward(true).max_moves(0_u32);
    let field: &Field = solver.field(piece, map, &[square], options)?;
    let _: (Option<u32>, &[i32], Method) = (field.get(square), field.as_slice(), field.method());
    let _: (Square, usize, usize) = (field.origin(), field.rows(), field.cols());
    Ok(())
};

#[cfg(feature = "bake")]
const _: fn(&[u8]) -> Result<()> = |bytes| {
    let legend: hoptable::Legend = hoptable::Legend::new().walls("#").open(".");
    let _: [Map; 2] = [legend.read(bytes)?, legend.load("map")?];
    let _: (Map, [Square; 2]) = legend.read_and_find(bytes, ['S', 'E'])?;
    hoptable::build::map_with_legend("name", "wazir", "map", &legend)
};

implement!(
    Answer<hoptable::Cost>, hoptable::Cost, hoptable::CostField, hoptable::Costs,
    Route<'_, hoptable::Cost>: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
);
implement!(hoptable::Cost: Copy + Default + Display + Eq + Hash + Into<f64>);
implement!(hoptable::Costs: Default + Eq);
implement!(
    hoptable::BakedCosts: Clone + Debug + Display + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
);

const BAKED_COSTS: fn(&Piece, &Map, &hoptable::Costs) = |piece, map, costs| {
    use hoptable::{BakedCosts, Cost, Costs};

    let _: Baker<'_> = Baker::new(piece, map).costs(costs);
    let _: fn(&Tables) -> Option<BakedCosts> = Tables::baked_costs;
    let _: fn(&BakedCosts, Square, Square) -> Looked<Cost> = BakedCosts::distance;
    let _: fn(&BakedCosts, Square, Square) -> Looked<Square> = BakedCosts::next_step;
    let _: fn(&BakedCosts) -> &Piece = BakedCosts::piece;
    let _: fn(&BakedCosts) -> Board = BakedCosts::board;
    let _: fn(&BakedCosts) -> Map = BakedCosts::map;
    let _: fn(&BakedCosts) -> Costs = BakedCosts::costs;
    let _: fn(&BakedCosts) -> usize = BakedCosts::open_squares;
};

const COSTS: fn(&mut Solver, &Piece, &Map, Square) -> Result<()> = |solver, piece, map, square| {
    use hoptable::{Cost, CostField, Costs};

    let _: fn(Board, &[f64]) -> Result<Costs> = Costs::entering;
    let _: fn(Board, &[f32]) -> Result<Costs> = Costs::entering;
    let _: fn(Board, usize, &[f64]) -> Result<Costs> = Costs::leaving;
    let _: fn(&Costs, f64) -> Result<Costs> = Costs::diagonal;
    let _: fn(&Costs) -> Option<Map> = Costs::map;
    let _: fn(Cost) -> f64 = Cost::to_f64;
    let costs: Costs = Costs::new().diagonal_sqrt2();

    let answer: Answer<Cost> = solver.cost(piece, map, &costs, square, square)?;
    let _: (Option<Cost>, Method) = (answer.distance(), answer.method());

    let route: Route<'_, Cost> = solver.cheapest_path(piece, map, &costs, square, square)?;
    let _: (Answer<Cost>, Option<&[Square]>) = (route.answer(), route.squares());

    let options: FieldOptions = FieldOptions::new().max_cost(0_f64);
    let field: &CostField = solver.cost_field(piece, map, &costs, &[square], options)?;
    let _: (Option<Cost>, Vec<f64>) = (field.get(square), field.to_vec());
    let _: (usize, usize) = (field.rows(), field.cols());
    Ok(())
};

#[test]
fn a_field_can_be_cropped() {
    let _: fn(FieldOptions, bool) -> FieldOptions = FieldOptions::crop;
    let _: fn(&hoptable::CostField) -> Square = hoptable::CostField::origin;
}

const _: fn(&Baked, &hoptable::BakedCosts, Square) -> Result<()> = |baked, priced, square| {
    use hoptable::{BakedCosts, Cost, Goal};

    let mut goal: Goal = baked.goal(square)?;
    let _: (Square, Option<u32>) = (goal.square(), goal.distance(square)?);
    let _: Option<(Square, u32)> = goal.neighbours(square)?.next();

    let mut goal: Goal<BakedCosts> = priced.goal(square)?;
    let _: (Square, Option<Cost>) = (goal.square(), goal.distance(square)?);
    let _: Option<(Square, Cost)> = goal.neighbours(square)?.next();
    Ok(())
};

type Matrices = fn(&mut Solver, &Piece, &Map, &[Square]) -> Result<[Method; 2]>;
const MATRICES: Matrices = |solver, piece, map, list| {
    use hoptable::{BakedCosts, Costs};

    type Fill<B, T> = fn(&B, &[Square], &[Square], &mut [T]) -> Result<()>;
    let _: Fill<Baked, i32> = Baked::matrix;
    let _: Fill<BakedCosts, f64> = BakedCosts::matrix;
    type Slice<B, T> = fn(&B, &[[u32; 4]], &mut [T]) -> Result<()>;
    let _: Slice<BakedCosts, f64> = BakedCosts::distances;
    let moves = solver.matrix(piece, map, list, list, &mut [0_i64])?;
    Ok([moves, solver.cost_matrix(piece, map, &Costs::new(), list, list, &mut [0_f64])?])
};

#[cfg(feature = "bake")]
const _: fn(&[u8]) -> Result<()> = |bytes| {
    let legend: hoptable::Legend = hoptable::Legend::new().cost("~", 3_f64);
    let _: (Map, hoptable::Costs) = legend.read_with_costs(bytes)?;
    build::map_with_costs("name", "wazir", "map", &legend, &hoptable::Costs::read(bytes)?)
};

#[cfg(feature = "count")]
const _: fn(&mut Solver, &Piece, &Map, Square) -> Result<()> = |solver, piece, map, square| {
    implement!(hoptable::PathCount: Clone + Debug + Display + Eq + Send + Sync);
    let count: hoptable::PathCount = solver.count(piece, map, square, square)?;
    let _: (Answer, Option<u128>, Vec<u8>) = (count.answer(), count.to_u128(), count.to_le_bytes());
    let _: Vec<(i32, i32)> = piece.steps().collect();
    Ok(())
};

implement!(build::Origin: Copy + Debug + Eq);
const ARRAYS: fn(&Map) -> [Result<()>; 2] = |map| {
    [build::Origin::TopLeft, build::Origin::A1].map(|at| build::array("NAME", "knight", map, at))
};

#[test]
fn a_table_says_how_far_its_rectangles_go() {
    let _: fn(&TableInfo) -> Option<u32> = TableInfo::rectangle_limit;
}
const _: fn(&Piece, Board) -> Result<()> = |piece, board| {
    use hoptable::{Bitboard, IndexOffBoard};

    implement!(Bitboard: Clone + Debug + Send + Sync);
    implement!(IndexOffBoard: Copy + Debug + Eq + std::error::Error);
    let handle: Bitboard = Bitboard::new(piece, board)?;
    let _: (&Piece, Board) = (handle.piece(), handle.board());
    let _: Option<u32> = handle.distance(0_usize, 1_usize, 0_u64)?;
    let _: u128 = handle.within(0_usize, 1_u32, 0_u128)?;
    let _: fn(&IndexOffBoard) -> usize = IndexOffBoard::index;
    Ok(())
};

const _: fn(Map, &Tables, hoptable::Costs) -> Result<()> = |map, tables, mut costs| {
    use hoptable::{Cost, Level, LevelField, Path};

    implement!(Level: Clone + Debug + Send);
    implement!(Cost: Ord + std::ops::Add + std::ops::AddAssign + std::iter::Sum + From<u64>);
    let _: [fn() -> Piece; 5] =
        [Piece::wazir, Piece::king, Piece::king_no_corners, Piece::king_no_squeeze, Piece::hex];
    let (board, at) = (map.board(), Square::from(&Square::new(0, 0)));
    costs.set(board, at, 2.0)?;
    let _: (Option<f64>, Option<u64>) = (costs.get(at)?, Cost::default().to_whole());
    let _: Level = Level::from_tables(tables)?.with_solver(Solver::new());
    let mut level: Level = Level::new(Piece::wazir(), map).with_costs(costs)?;
    let _: (&Piece, &Map, Option<&hoptable::Costs>) = (level.piece(), level.map(), level.costs());
    let _: (bool, Method, Option<f64>) = (level.has_table(), level.method(), level.cost(at)?);
    level.block(at).and(level.unblock(at)).and(level.set_cost(at, 1.0))?;
    let _: Option<Cost> = level.with_walls(&[at], |level| level.distance(at, at))?;
    let _: Option<(&[Square], Cost)> =
        level.path(at, at)?.map(|path: Path<'_>| (path.squares(), path.cost()));
    let _: Option<Square> = level.next_step(at, at)?;
    level.distances(&[(at, at)], &mut [0_i32]).and(level.distances(&[(at, at)], &mut [0_i64]))?;
    level.matrix(&[at], &[at], &mut [0.0]).and(level.matrix(&[at], &[at], &mut [None::<Cost>]))?;
    level.next_steps(&[(at, at)], &mut [at])?;
    let field: LevelField<'_> = level.field(&[at], FieldOptions::new())?;
    let _: (Option<Cost>, Square, (usize, usize), Vec<f64>) =
        (field.get(at), field.origin(), field.shape(), field.to_vec()?);
    Ok(())
};
