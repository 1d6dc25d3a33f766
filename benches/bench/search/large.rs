//! A board of 25 million squares: the memory of a search across it, and the cost of a short one.

use fastrand::Rng;
use hoptable::{FieldOptions, Map, Piece, Solver};

use super::contest;
use super::scenes::{self, Point, Scene};
use crate::memory;
use crate::report::{self, Amount, Target};

/// Makes this program run [`child`] on the argument that follows.
pub const CHILD_FLAG: &str = "--search-in-child";

const SIDE: i32 = 5_000;
const SMALL_SIDE: i32 = 64;
const PERCENT: u32 = 10;

pub fn run() {
    for query in ["distance", "path", "field"] {
        let (time, peak) = memory::in_child(&[CHILD_FLAG, query]);
        report::figure(&format!("5000x5000, first {query}"), Amount::Seconds(time));
        let what = format!("5000x5000, {query}, peak memory (8 bytes a square)");
        let most = Amount::Bytes(8 * (SIDE * SIDE) as u64);
        match peak {
            Some(peak) => report::budget(&what, Amount::Bytes(peak), most),
            None => report::skipped(&what, "it needs /proc/self/status"),
        }
    }
    short_queries();
}

/// Answers one query that must sweep the board, and prints the time and the process's peak memory.
pub fn child(query: &str) {
    let (from, to) = ((0, SIDE / 2 - 10), (0, SIDE / 2 + 10));
    let mut rng = Rng::with_seed(1);
    let mut map =
        scenes::map(SIDE, |square| Scene::in_long_wall(SIDE, square) || rng.u32(0..100) < PERCENT);
    map.unblock(from).unwrap();
    map.unblock(to).unwrap();
    let (mut solver, knight) = (Solver::new(), Piece::knight());
    memory::report_from_child(|| {
        let moves = match query {
            "distance" => solver.distance(&knight, &map, from, to).unwrap().distance(),
            "path" => solver.path(&knight, &map, from, to).unwrap().answer().distance(),
            _ => {
                let field = solver.field(&knight, &map, &[from.into()], FieldOptions::new());
                field.unwrap().get(to).map(u64::from)
            }
        };
        assert!(moves > Some(SIDE as u64 - 10), "{moves:?} moves do not go round the wall");
    });
}

/// The same queries among the same walls: the large board is tiled with the small one.
fn short_queries() {
    let scene = Scene::scattered(SMALL_SIDE, PERCENT);
    let large =
        scenes::map(SIDE, |(row, col)| !scene.is_open((row % SMALL_SIDE, col % SMALL_SIDE)));
    let small = scene.map();
    let central = |(row, col): Point| (24..40).contains(&row) && (24..40).contains(&col);
    let queries = super::ends(&scene, 5_000, central, central);
    let asker = |map: Map, shift: i32| {
        let (mut solver, knight) = (Solver::new(), Piece::knight());
        let shifted = move |(row, col): Point| (row + shift, col + shift);
        move |from, to| {
            solver.distance(&knight, &map, shifted(from), shifted(to)).unwrap().distance()
        }
    };
    let middle = SIDE / 2 / SMALL_SIDE * SMALL_SIDE;
    let [large, small] = contest(&queries, [&mut asker(large, middle), &mut asker(small, 0)]);
    report::compare("short query, 5000x5000 / 64x64", large, small, Target::Within(1.0));
}
